// The standard header of kiln.narrow, apart so that its module unit can include it in the global fragment.
#pragma once

#include "kiln/base/config.hpp"

#if KILN_HOSTED
#include <limits>
#endif
