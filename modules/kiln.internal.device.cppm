// The code of floors 3 and 4. See kiln.internal.core.
module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
#include "kiln/narrow/standard.hpp"
export module kiln.internal.device;
import kiln.internal.core;

// GCC 15 does not import a using-directive.
namespace kiln::detail {
using namespace exposed;
} // namespace kiln::detail

export extern "C++" {
#include "kiln/device.hpp"
}
