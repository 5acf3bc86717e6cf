module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.base;

export extern "C++" {
#include "kiln/base.hpp"
}
