#include <kiln/print.hpp>

#if CASE_foreign_type
// expect: point
// expect-clang: 'point' does not satisfy 'printable'
struct point {};
void show() { kiln::print(point{}); }
#endif
