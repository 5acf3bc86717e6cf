module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.layout;
export import kiln.known;
export import kiln.reduce;

export extern "C++" {
#include "kiln/layout.hpp"
}
