module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.divide;
export import kiln.array;

export extern "C++" {
#include "kiln/divide.hpp"
}
