module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.tuple;
export import kiln.sequence;

export extern "C++" {
#include "kiln/tuple.hpp"
}
