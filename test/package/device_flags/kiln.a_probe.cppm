// The test adds this to the package. Its name sorts before the module that it imports.
module;
#include "settings.hpp"
export module kiln.a_probe;
export import kiln.constant;

export inline constexpr const char* settings_of_the_interface = SETTINGS;

export extern "C++" {
#include "revision.hpp"
}
