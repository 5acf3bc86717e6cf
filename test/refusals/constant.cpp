#include <kiln/constant.hpp>

using namespace kiln;

#if CASE_product_beyond_64_bits
// expect: the result must fit in 64 bits
// expect-clang: 18446744073709551616
auto x = 4294967296_c * 4294967296_c;
#endif

#if CASE_division_by_zero
// expect: the divisor must not be zero
auto x = 4_c / 0_c;
#endif

#if CASE_run_time_value_modulo_zero
// expect: the divisor must not be zero
int f(int n) { return n % 0_c; }
#endif

#if CASE_ceil_div_by_zero
// expect: the divisor must not be zero
int f(int n) { return ceil_div(n, 0_c); }
#endif

#if CASE_overflow_in_constant_evaluation
// expect: kiln::round_up
// expect-clang: must fit their type
// expect-clang: 2147483647, 2
constexpr int x = round_up(2147483647, 2);
#endif

#if CASE_fractional_literal
// expect: _c takes an integer
auto x = 1.5_c;
#endif

#if CASE_min_of_mixed_signedness
// expect: unsigned int
// expect: of one order and signedness
// expect-clang: <int, unsigned int>
int f(int a, unsigned b) { return kiln::min(a, b); }
#endif

#if CASE_clamp_with_crossed_bounds
// expect: the low bound must not exceed the high bound
// expect-clang: kiln::constant<5>, kiln::constant<2>
int f(int n) { return kiln::clamp(n, 5_c, 2_c); }
#endif
