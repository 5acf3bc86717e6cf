#include "support/host.hpp"
#include "support/values.hpp"

#include <bit>
#include <cstdint>
#include <limits>
#include <random>
#include <utility>
#include <vector>

#if KILN_TEST_IMPORT
import kiln.constant;
#else
#include <kiln/constant.hpp>
#endif

namespace {

using namespace kiln;
using namespace kiln_test;

using exact = __int128_t;

/// Both ends of the type, what lies about zero, and seeded values of every width.
template <class T>
std::vector<T> samples() {
    using limits = std::numeric_limits<T>;
    std::vector<T> values;
    for (T i = 0; i < 4; ++i) {
        values.insert(values.end(), {i, static_cast<T>(0 - i), static_cast<T>(limits::min() + i),
                                     static_cast<T>(limits::max() - i)});
    }
    std::mt19937_64 random(sizeof(T)); // NOLINT(*-random-generator-seed): repeatable
    for (int i = 0; i < 40; ++i) {
        const auto bits = random();
        const auto size = bits >> (random() % 64);
        values.push_back(static_cast<T>(i % 2 == 0 ? size : 0 - size));
    }
    return values;
}

exact exact_abs(exact a) { return a < 0 ? -a : a; }
exact exact_floor(exact a, exact b) { return (a - (a % b + b) % b) / b; }
exact exact_ceil(exact a, exact b) { return -exact_floor(-a, b); }
exact exact_gcd(exact a, exact b) {
    while (b != 0) {
        a = std::exchange(b, a % b);
    }
    return exact_abs(a);
}

/// Whether `call` gives `expected`, where its type holds that.
template <class Call>
bool agrees(Call call, exact expected) {
    using limits = std::numeric_limits<decltype(call())>;
    return expected < limits::min() || expected > limits::max() || call() == expected;
}

template <class A, class B>
void check_pair(A a, B b) {
    CAPTURE(+a, +b);
    const exact divisor = exact_gcd(a, b);
    REQUIRE(agrees([&] { return kiln::gcd(a, b); }, divisor));
    REQUIRE((less(a, b) == std::cmp_less(a, b) && equal_to(a, b) == std::cmp_equal(a, b)));
    if (b != 0) {
        const exact step = exact_abs(b);
        const exact factor = exact_abs(a) / divisor;
        REQUIRE(agrees([&] { return floor_div(a, b); }, exact_floor(a, b)));
        REQUIRE(agrees([&] { return ceil_div(a, b); }, exact_ceil(a, b)));
        REQUIRE(agrees([&] { return round_up(a, b); }, exact_ceil(a, step) * step));
        REQUIRE((factor > UINT64_MAX / step || agrees([&] { return kiln::lcm(a, b); }, factor * step)));
    }
}

template <class A, class B>
void check_pairs() {
    for (const A a : samples<A>()) {
        for (const B b : samples<B>()) {
            check_pair(a, b);
        }
    }
}

template <class T>
void check_singles() {
    for (const T a : samples<T>()) {
        CAPTURE(+a);
        exact power = 1;
        while (power < a) {
            power *= 2;
        }
        REQUIRE(agrees([&] { return kiln::abs(a); }, exact_abs(a)));
        REQUIRE(agrees([&] { return next_power_of_two(a); }, power));
        REQUIRE(is_power_of_two(a) == (power == a));
        REQUIRE((a <= 0 || log2_floor(a) == 63 - std::countl_zero(static_cast<std::uint64_t>(a))));
    }
}

TEST_CASE("functions of two integers agree with 128-bit arithmetic") {
    check_pairs<int, int>();
    check_pairs<int, unsigned>();
    check_pairs<unsigned, std::int64_t>();
    check_pairs<std::int64_t, std::int64_t>();
    check_pairs<std::uint64_t, int>();
    check_pairs<std::int16_t, std::uint8_t>();
}

TEST_CASE("functions of one integer agree with 128-bit arithmetic") {
    check_singles<std::int16_t>();
    check_singles<int>();
    check_singles<unsigned>();
    check_singles<std::int64_t>();
    check_singles<std::uint64_t>();
}

TEST_CASE("what has no result is refused, with its values") {
    CHECK_REFUSES(floor_div(7, 0), "kiln::floor_div: the divisor of 7 must not be zero");
    CHECK_REFUSES(ceil_div(7_c, 0), "kiln::ceil_div: the divisor of 7 must not be zero");
    CHECK_REFUSES(round_up(7, 0), "kiln::round_up: the step for 7 must not be zero");
    CHECK_REFUSES(log2_floor(0), "kiln::log2_floor: the argument 0 must be positive");
    CHECK_REFUSES(kiln::clamp(1, 5, 2), "the low bound 5 must not exceed the high bound 2");
}

TEST_CASE("a result that its type cannot hold is refused") {
    CHECK_REFUSES(floor_div(INT32_MIN, -1), "-2147483648 and -1 must fit");
    CHECK_REFUSES(floor_div(-7, 2U), "-7 and 2 must fit");
    CHECK_REFUSES(round_up(INT32_MAX, 2), "2147483647 rounded up to a multiple of 2 must fit");
    CHECK_REFUSES(round_up(UINT64_MAX, 2), "18446744073709551615 rounded up");
    CHECK_REFUSES(kiln::gcd(INT32_MIN, 0), "kiln::gcd");
    CHECK_REFUSES(kiln::lcm(65537, 65536), "65537 and 65536 must fit");
    CHECK_REFUSES(kiln::abs(INT64_MIN), "-9223372036854775808 must fit");
    CHECK_REFUSES(next_power_of_two(INT32_MAX), "2147483647 must fit");
    CHECK_REFUSES(next_power_of_two(UINT32_MAX), "4294967295 must fit");
}

} // namespace
