module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
#include <vector>
export module kiln.buffer;
export import kiln.view;

export extern "C++" {
#include "kiln/buffer.hpp"
}
