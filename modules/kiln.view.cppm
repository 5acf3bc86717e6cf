module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.view;
export import kiln.packed;
export import kiln.algebra;

export extern "C++" {
#include "kiln/view.hpp"
}
