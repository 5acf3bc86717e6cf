module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.constant;
export import kiln.base;

export extern "C++" {
#include "kiln/constant.hpp"
}
