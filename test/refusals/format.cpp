#include <kiln/format.hpp>

#if CASE_table_of_rank_3
// expect: only a layout of rank 2 can be drawn
// expect-clang: 3 == 2
auto table = to_table(kiln::row_major(2, 3, 4));
#endif
