module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.narrow;
export import kiln.array;

export extern "C++" {
#include "kiln/narrow.hpp"
}
