#include <kiln/divide.hpp>

#if CASE_static_zero
// expect: the divisor must not be zero
kiln::fast_divisor<int> d(kiln::number<0>{});
#endif

#if CASE_constant_zero
// expect: must not be zero
constexpr kiln::fast_divisor<int> d(0);
#endif

#if CASE_static_divisor_does_not_fit
// expect: must hold every value of its operands
// expect-clang: constant<-3>
kiln::fast_divisor<unsigned> d(kiln::number<-3>{});
#endif

#if CASE_wider_dividend
// expect: must hold every value of its operands
// expect-clang: <int, long>
auto x = 7L / kiln::fast_divisor(3);
#endif

#if CASE_signed_dividend
// expect: must hold every value of its operands
// expect-clang: <unsigned int, int>
auto x = kiln::divmod(-7, kiln::fast_divisor(3U));
#endif

#if CASE_unsigned_dividend
// expect: must hold every value of its operands
auto x = 7U % kiln::fast_divisor(3);
#endif

#if CASE_plain_mixed_signedness
// expect: must hold every value of its operands
auto x = kiln::divmod(-7, 3U);
#endif

#if CASE_quotient_overflows
// expect: the quotient of {} and {} must fit their type
// expect-clang: -2147483648, -1)
constexpr int x = (-2147483647 - 1) / kiln::fast_divisor(-1);
#endif

#if CASE_narrow_type
// expect: constraint
// expect: integer_of_32_or_64_bits
kiln::fast_divisor<short> d;
#endif
