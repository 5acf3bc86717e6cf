module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.algebra;
export import kiln.layout;

export extern "C++" {
#include "kiln/algebra.hpp"
}
