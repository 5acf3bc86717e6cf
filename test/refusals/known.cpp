#include <kiln/known.hpp>

using namespace kiln;

#if CASE_run_time_part
// expect: static assertion failed
// expect-host: known_at_compile_time
// expect-clang: tuple<number<1>, int>
static_assert(known_at_compile_time<tuple<number<1>, int>>);
#endif
