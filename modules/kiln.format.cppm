module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
#include "kiln/format/standard.hpp"
export module kiln.format;
export import kiln.algebra;
export import kiln.print;

export extern "C++" {
#include "kiln/format.hpp"
}

// An importer that includes <format> finds the formatter above only if the module names the template.
#ifdef __cpp_lib_format
export namespace std {
using std::formatter;
} // namespace std
#endif
