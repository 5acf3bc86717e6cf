#include <kiln/narrow.hpp>

#if CASE_too_many_bits
// expect: kiln: a narrow number must have 1 to 8 bits
// expect-clang: narrow_width_rule<9>
kiln::int_n<9> x;
#endif

#if CASE_float_without_mantissa
// expect: kiln::narrow_float: a format needs 2 exponent bits, 1 mantissa bit
kiln::narrow_float<3, 0, 3, kiln::float_encoding::finite> x;
#endif

#if CASE_other_powers_of_two
// expect: kiln::narrow_float: the only format of powers of two is e8m0
kiln::narrow_float<4, 0, 7, kiln::float_encoding::power_of_two> x;
#endif
