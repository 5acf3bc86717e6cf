module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.print;
export import kiln.array;

export extern "C++" {
#include "kiln/print.hpp"
}
