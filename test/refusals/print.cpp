#include <kiln/print.hpp>

#if CASE_foreign_type
// expect: point
// expect: printable
// expect-clang: 'point' does not
struct point {};
void show() { kiln::print(point{}); }
#endif
