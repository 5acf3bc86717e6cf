#include <kiln/check.hpp>

using namespace kiln;

#if CASE_unequal
// expect: static assertion failed
// expect-host: equal
// expect-clang: A = 12, B = 16
static_assert(check::equal<3 * 4, 16>);
#endif

#if CASE_too_large
// expect: static assertion failed
// expect-host: at_most
// expect-clang: Value = 65536, Limit = 49152
static_assert(check::at_most<128 * 128 * 4, 48 * 1024>);
#endif

#if CASE_no_divisor
// expect: static assertion failed
// expect-host: divides
// expect-clang: Divisor = 8, N = values<16, 12>
constexpr auto lengths = sequence<4, 3>{} * 4_c;
static_assert(check::divides<8, lengths>);
#endif

#if CASE_no_power_of_two
// expect: static assertion failed
// expect-host: power_of_two
// expect-clang: N = 48
static_assert(check::power_of_two<16_c * 3_c>);
#endif

#if CASE_no_permutation
// expect: static assertion failed
// expect-host: permutation
// expect-clang: values<1, 1>
constexpr sequence<1, 1> order;
static_assert(check::permutation<order>);
#endif

#if CASE_constraint_of_a_class
// expect: at_most
// expect: 2048
template <int Threads>
    requires check::at_most<Threads, 1024>
struct config {};
config<2048> chosen;
#endif

#if CASE_operand_that_is_no_integer
// expect: an operand must be an integer, or a list of integers
constexpr bool x = check::divides<2, array{2.0F}>;
#endif

#if CASE_operands_with_no_equality
// expect: the operands must have an ==
enum class pipe : char { v1 };
constexpr bool x = check::equal<pipe::v1, 0>;
#endif
