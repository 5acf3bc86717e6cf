module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.array;
export import kiln.tuple;

export extern "C++" {
#include "kiln/array.hpp"
}
