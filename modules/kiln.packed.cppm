module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.packed;
export import kiln.narrow;

export extern "C++" {
#include "kiln/packed.hpp"
}
