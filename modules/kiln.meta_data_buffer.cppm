module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.meta_data_buffer;
export import kiln.array;

export extern "C++" {
#include "kiln/meta_data_buffer.hpp"
}
