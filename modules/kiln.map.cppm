module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.map;
export import kiln.array;

export extern "C++" {
#include "kiln/map.hpp"
}
