// The standard headers of kiln.format, apart so that its module unit can include them in the global fragment.
#pragma once

#include <charconv>
#include <ostream>
#include <string>
#include <string_view>
#include <version>

#ifdef __cpp_lib_format
#include <format>
#endif
