#include "support/portable.hpp"
#include "support/values.hpp"

#include <cstdint>
#include <type_traits>

#if KILN_TEST_IMPORT
import kiln.constant;
#else
#include <kiln/constant.hpp>
#endif

namespace {

using namespace kiln;
using namespace kiln_test;

using yes = bool_constant<true>;
using no = bool_constant<false>;

static_assert(std::is_same_v<index_t, std::int32_t> && std::is_same_v<long_index_t, std::int64_t>);
static_assert(std::is_empty_v<number<4>> && std::is_trivially_copyable_v<number<4>>);
static_assert(number<4>::value == 4 && std::is_same_v<long_number<4>::value_type, long_index_t>);
static_assert(std::is_same_v<integral_constant<unsigned, 4>, constant<4U>>);
static_assert(!std::is_same_v<constant<4>, constant<4L>> && same(constant<4>{} == constant<4L>{}, yes{}));

static_assert(static_integer<number<1>> && static_integer<const long_number<1>&>);
static_assert(!static_integer<int> && !static_integer<yes> && !static_integer<void>);
static_assert(integer<int> && integer<const std::uint8_t&> && integer<number<1>>);
static_assert(!integer<bool> && !integer<float> && !integer<int*>);

// Literals.
static_assert(same(0_c, number<0>{}) && same(0x2f_c, number<47>{}) && same(0XAB_c, number<171>{}));
static_assert(same(1'024_c, number<1024>{}) && same(0b101_c, number<5>{}) && same(017_c, number<15>{}));
static_assert(same(2147483647_c, number<INT32_MAX>{}) && same(2147483648_c, long_number<2147483648>{}));
static_assert(same(9223372036854775807_c, long_number<INT64_MAX>{}));

// Two constants give a constant.
static_assert(same(7_c + 2_c, 9_c) && same(2_c - 7_c, number<-5>{}) && same(7_c * 2_c, 14_c));
static_assert(same(-7_c / 2_c, -3_c) && same(-7_c % 2_c, -1_c) && same(+7_c, 7_c));
static_assert(same(6_c & 3_c, 2_c) && same(6_c | 3_c, 7_c) && same(6_c ^ 3_c, 5_c) && same(~0_c, -1_c));
static_assert(same(3_c << 2_c, 12_c) && same(-7_c >> 1_c, -4_c) && same(-7_c >> 100_c, -1_c));
static_assert(same(2_c && 0_c, no{}) && same(2_c || 0_c, yes{}) && same(!2_c, no{}));
static_assert(same(1_c < 2_c, yes{}) && same(2_c < 2_c, no{}) && same(2_c <= 2_c, yes{}));
static_assert(same(1_c > 2_c, no{}) && same(2_c >= 2_c, yes{}) && same(1_c != 2_c, yes{}));
static_assert(same(-1_c < constant<1U>{}, yes{}) && same(-1_c == constant<UINT32_MAX>{}, no{}));

// The built-in operator's type if the exact value fits it, and a long_number if not.
static_assert(same(1_c + long_number<1>{}, long_number<2>{}) && same(1_c + constant<1U>{}, constant<2U>{}));
static_assert(same(constant<short{2}>{} * constant<short{3}>{}, 6_c) && same(yes{} + yes{}, 2_c));
static_assert(same(65537_c * 65537_c, long_number<4'295'098'369>{}));
static_assert(same(number<INT32_MAX>{} + 1_c, 2147483648_c) && same(-number<INT32_MIN>{}, 2147483648_c));
static_assert(same(number<INT32_MIN>{} / -1_c, 2147483648_c) && same(number<INT32_MIN>{} % -1_c, 0_c));
static_assert(same(1_c << 31_c, 2147483648_c) && same(0_c << 1000_c, 0_c));
static_assert(same(constant<1U>{} - constant<2U>{}, long_number<-1>{}));
static_assert(same(-6_c / constant<2U>{}, long_number<-3>{}));
static_assert(same(-1_c << 63_c, long_number<INT64_MIN>{}));
static_assert(same(constant<UINT64_MAX>{} - 1_c, constant<UINT64_MAX - 1>{}));

// So do the functions.
static_assert(same(floor_div(-7_c, 2_c), -4_c) && same(ceil_div(-7_c, 2_c), -3_c));
static_assert(same(ceil_div(number<INT32_MAX>{}, 2_c), 1'073'741'824_c));
static_assert(same(floor_div(number<INT32_MIN>{}, -1_c), 2147483648_c));
static_assert(same(round_up(-7_c, 4_c), -4_c) && same(round_up(number<INT32_MAX>{}, 2_c), 2147483648_c));
static_assert(same(kiln::gcd(12_c, -18_c), 6_c) && same(kiln::gcd(0_c, 0_c), 0_c));
static_assert(same(kiln::lcm(-4_c, 6_c), 12_c) && same(kiln::lcm(65537_c, 65536_c), 4'295'032'832_c));
static_assert(same(kiln::min(1_c, 2_c), 1_c) && same(kiln::max(3_c, long_number<2>{}), long_number<3>{}));
static_assert(same(kiln::clamp(7_c, 1_c, 5_c), 5_c) && same(kiln::abs(number<INT32_MIN>{}), 2147483648_c));
static_assert(same(is_power_of_two(64_c), yes{}) && same(is_power_of_two(number<INT32_MIN>{}), no{}));
static_assert(same(next_power_of_two(0_c), 1_c) &&
              same(next_power_of_two(number<INT32_MAX>{}), 2147483648_c));
static_assert(same(log2_floor(1_c), 0_c) && same(log2_floor(constant<UINT64_MAX>{}), 63_c));

// And the function objects.
static_assert(same(plus(2_c, 3_c), 5_c) && same(minus(2_c, 3_c), -1_c) && same(multiplies(2_c, 3_c), 6_c));
static_assert(same(minimum(2_c, 3_c), 2_c) && same(maximum(2_c, 3_c), 3_c));
static_assert(same(less(2_c, 3_c), yes{}) && same(greater(2_c, 3_c), no{}) &&
              same(equal_to(2_c, 2_c), yes{}));
static_assert(same(logical_and(yes{}, no{}), no{}) && same(logical_or(yes{}, no{}), yes{}));

enum class colour : std::uint8_t { red, green };
static_assert(same(constant<colour::red>{} == constant<colour::green>{}, no{}));

PORTABLE_TEST("a constant beside a run-time value acts as its value") {
    const int n = opaque(7);
    EXPECT(same(n + 2_c, 9) && same(2_c - n, -5) && same(n * 2_c, 14) && same(n / 2_c, 3));
    EXPECT(same(n % 4_c, 3) && same(n << 1_c, 14) && same(n & 2_c, 2) && same(n > 2_c, true));
    EXPECT(same(n * long_number<INT32_MAX>{}, 15'032'385'529) && same(opaque(0.5) * 2_c, 1.0));
}

PORTABLE_TEST("one static operand can decide the result") {
    const int n = opaque(7);
    EXPECT(same(0_c * n, 0_c) && same(n * 0_c, 0_c) && same(n % 1_c, 0_c));
    EXPECT(same(0_c * long_index_t{n}, long_number<0>{}) && same(0_c * opaque(1.5), 0.0));
    EXPECT(same(kiln::gcd(n, 1_c), 1_c) && same(kiln::lcm(0_c, n), 0_c));
    EXPECT(same(logical_and(n == 7, no{}), no{}) && same(logical_or(yes{}, n == 0), yes{}));
}

PORTABLE_TEST("the functions are right for negatives and at the ends of a type") {
    EXPECT(same(ceil_div(opaque(INT32_MAX), opaque(2)), 1'073'741'824));
    EXPECT(same(floor_div(opaque(-7), 2_c), -4) && same(ceil_div(-7_c, opaque(2)), -3));
    EXPECT(same(ceil_div(opaque(UINT32_MAX), 2_c), 2'147'483'648U));
    EXPECT(same(round_up(opaque(-7), 4_c), -4) && same(round_up(opaque(INT32_MAX - 3), 4), INT32_MAX - 3));
    EXPECT(same(kiln::gcd(opaque(INT32_MIN), 6), 2) && same(kiln::lcm(opaque(-4), 6_c), 12));
    EXPECT(same(kiln::abs(opaque(-INT32_MAX)), INT32_MAX) && same(kiln::abs(opaque(-1.5F)), 1.5F));
    EXPECT(same(kiln::min(opaque(3), 2_c), 2) &&
           same(kiln::max(opaque(3), long_index_t{2}), long_index_t{3}));
    EXPECT(same(kiln::clamp(opaque(7), 1_c, 5_c), 5) && same(kiln::clamp(opaque(-7), 1, 5), 1));
    EXPECT(is_power_of_two(opaque(1)) && !is_power_of_two(opaque(0)) && !is_power_of_two(opaque(INT32_MIN)));
    EXPECT(same(next_power_of_two(opaque(5)), 8) && same(log2_floor(opaque(UINT64_MAX)), 63));
}

PORTABLE_TEST("function objects take run-time values, and compare integers by value") {
    const int n = opaque(-1);
    EXPECT(same(plus(n, 3_c), 2) && same(minus(n, 3), -4) && same(multiplies(n, 0.5), -0.5));
    EXPECT(same(minus(opaque(3U), 1_c), 2U) && same(multiplies(0_c, opaque(3U)), constant<0U>{}));
    EXPECT(same(minimum(n, 3), -1) && same(maximum(n, 3_c), 3));
    EXPECT(less(n, 1U) && greater(1U, n) && !equal_to(n, UINT32_MAX) && equal_to(n, -1_c));
    EXPECT(same(logical_and(n, yes{}), true) && same(logical_or(n == 0, no{}), false));
}

PORTABLE_RUNTIME_TEST("a NaN wins on either side") {
    const float nan = opaque(__builtin_bit_cast(float, 0x7fc00000));
    const auto is_nan = [](float x) { return !(x < 0) && !(x >= 0); };
    EXPECT(is_nan(minimum(nan, 1.0F)) && is_nan(minimum(1.0F, nan)));
    EXPECT(is_nan(maximum(nan, 1.0F)) && is_nan(maximum(1.0F, nan)));
}

} // namespace
