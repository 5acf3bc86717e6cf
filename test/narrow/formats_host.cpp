#include "support/host.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <concepts>
#include <cstddef>
#include <limits>
#include <random>
#include <utility>
#include <vector>

#if KILN_TEST_IMPORT
import kiln.narrow;
#else
#include <kiln/narrow.hpp>
#endif

namespace {

using namespace kiln;

static_assert(std::regular<int4_t> && std::totally_ordered<float8_e4m3>);
static_assert((int4_t(-1) <=> int4_t(1)) == std::strong_ordering::less);
static_assert(!std::constructible_from<int4_t, std::byte>);

constexpr double infinity = std::numeric_limits<double>::infinity();

/// A signed format, as its specification gives it.
struct definition {
    int exponent_bits;
    int mantissa_bits;
    int bias;
    double largest;
    bool has_infinity = false;
    bool has_negative_zero = true;

    int sign() const { return 1 << (exponent_bits + mantissa_bits); }

    double value(int code) const {
        const int exponent = code % sign() >> mantissa_bits;
        const double fraction = std::ldexp(code % (1 << mantissa_bits), -mantissa_bits);
        double magnitude = std::ldexp(exponent == 0 ? 2 * fraction : 1 + fraction, exponent - bias);
        if (magnitude > largest || (code == sign() && !has_negative_zero)) {
            magnitude = has_infinity && fraction == 0 ? infinity : std::nan("");
        }
        return code < sign() ? magnitude : -magnitude;
    }

    /// Searches every finite code.
    int nearest(long double x) const {
        const long double magnitude = std::abs(x);
        int code = 0;
        while (value(code) < largest) {
            const long double tie = (value(code) + value(code + 1)) / 2;
            if (magnitude < tie || (magnitude == tie && code % 2 == 0)) {
                break;
            }
            ++code;
        }
        return std::signbit(x) && (code != 0 || has_negative_zero) ? code + sign() : code;
    }
};

template <class F>
void for_each_format(F f) {
    f(float4_e2m1(), definition{2, 1, 1, 6});
    f(float6_e2m3(), definition{2, 3, 1, 7.5});
    f(float6_e3m2(), definition{3, 2, 3, 28});
    f(float8_e4m3(), definition{4, 3, 7, 448});
    f(float8_e5m2(), definition{5, 2, 15, 57344, true});
    f(float8_e4m3_fnuz(), definition{4, 3, 8, 240, false, false});
    f(float8_e5m2_fnuz(), definition{5, 2, 16, 57344, false, false});
}

/// Gives `f` the value `x` and the next on either side, as each built-in float.
template <class F>
void around(double x, F f) {
    const auto visit = [&]<class Float>(Float centre) {
        f(std::nextafter(centre, -std::numeric_limits<Float>::infinity()));
        f(centre);
        f(std::nextafter(centre, std::numeric_limits<Float>::infinity()));
    };
    visit(static_cast<float>(x));
    visit(x);
    visit(static_cast<long double>(x));
}

void check_same(double actual, double expected) {
    CAPTURE(actual, expected);
    CHECK((std::isnan(expected) ? std::isnan(actual)
                                : actual == expected && std::signbit(actual) == std::signbit(expected)));
}

/// The values at which rounding changes or saturates, and some between them.
std::vector<double> landmarks(const definition& format) {
    std::vector<double> points = {0x1p-149, 0x1p-126, 0x1.fffffep127, infinity};
    for (int code = 0; code < format.sign() && format.value(code) <= format.largest; ++code) {
        points.push_back(format.value(code));
        points.push_back((format.value(code) + format.value(code + 1)) / 2);
    }
    std::mt19937 random(1);
    for (int i = 0; i < 500; ++i) {
        points.push_back(std::exp2(std::uniform_real_distribution<double>(-24, 20)(random)));
    }
    std::erase_if(points, [](double x) { return std::isnan(x); });
    return points;
}

TEST_CASE("every float code decodes as its format defines") {
    for_each_format([]<class T>(T, const definition& format) {
        for (int code = 0; code < 2 * format.sign(); ++code) {
            check_same(T::from_bits(code), format.value(code));
        }
    });
}

TEST_CASE("every tie and its neighbours encode to the nearest code") {
    for_each_format([]<class T>(T, const definition& format) {
        const auto check = [&](auto x) {
            CAPTURE(format.largest, x);
            CHECK(T(x).bits() == format.nearest(static_cast<long double>(x)));
        };
        for (const double x : landmarks(format)) {
            around(x, check);
            around(-x, check);
        }
        for (int n = -500; n <= 500; ++n) {
            check(n);
        }
    });
}

TEST_CASE("e8m0 holds powers of two") {
    for (int code = 0; code < 255; ++code) {
        const double power = std::ldexp(1, code - 127);
        check_same(float8_e8m0::from_bits(code), power);
        around(power,
               [&](auto x) { CHECK(float8_e8m0(x).bits() == (x < power ? std::max(code - 1, 0) : code)); });
    }
    CHECK(std::isnan(static_cast<float>(float8_e8m0::from_bits(255))));
    CHECK(float8_e8m0(std::nan("")).bits() == 255);

    for (int bit = 1; bit < 128; ++bit) {
        CHECK(float8_e8m0(__uint128_t{1} << bit).bits() == 127 + bit);
        CHECK(float8_e8m0((__uint128_t{1} << bit) - 1).bits() == 126 + bit);
    }
}

template <class T>
void check_integer(int lowest, int highest) {
    CHECK((std::numeric_limits<T>::lowest() == lowest && std::numeric_limits<T>::max() == highest));
    CHECK((T(-(__int128_t{1} << 100)) == lowest && T(~__uint128_t{0}) == highest));
    for (int n = lowest - 2; n <= highest + 2; ++n) {
        CHECK(T::from_bits(T(n).bits()) == std::clamp(n, lowest, highest));
        around(n + 0.5, [&](auto x) {
            CAPTURE(x);
            CHECK(T(x) == std::clamp(static_cast<int>(std::nearbyint(x)), lowest, highest));
        });
    }
}

TEST_CASE("integers of every width saturate and round") {
    []<int... Below>(std::integer_sequence<int, Below...>) {
        (check_integer<int_n<Below + 1>>(-(1 << Below), (1 << Below) - 1), ...);
        (check_integer<uint_n<Below + 1>>(0, (2 << Below) - 1), ...);
    }(std::make_integer_sequence<int, 8>{});
    check_integer<offset_int4_t>(-8, 7);
}

TEST_CASE("the limits of a float follow from its definition") {
    for_each_format([]<class T>(T, const definition& format) {
        using limits = std::numeric_limits<T>;
        const double smallest = std::ldexp(1, 1 - format.bias);
        check_same(limits::max(), format.largest);
        check_same(limits::lowest(), -format.largest);
        check_same(limits::min(), smallest);
        check_same(limits::denorm_min(), format.value(1));
        check_same(limits::epsilon(), std::ldexp(1, -format.mantissa_bits));
        check_same(limits::infinity(), format.has_infinity ? infinity : 0);
        CHECK(std::isnan(static_cast<float>(limits::quiet_NaN())) == (bits_of<T> == 8));
        CHECK((limits::has_quiet_NaN == (bits_of<T> == 8) && limits::round_style == std::round_to_nearest));
        CHECK((limits::min_exponent == std::ilogb(smallest) + 1 &&
               limits::max_exponent == std::ilogb(format.largest) + 1));
        CHECK((limits::min_exponent10 == std::ceil(std::log10(smallest)) &&
               limits::max_exponent10 == std::floor(std::log10(format.largest))));
    });
}

template <class T, class Ours = numeric_limits<T>, class Theirs = std::numeric_limits<T>>
constexpr bool has_standard_limits =
    Ours::max() == Theirs::max() && Ours::min() == Theirs::min() && Ours::lowest() == Theirs::lowest() &&
    Ours::epsilon() == Theirs::epsilon() && Ours::denorm_min() == Theirs::denorm_min() &&
    Ours::infinity() == Theirs::infinity() && Ours::round_error() == Theirs::round_error() &&
    Ours::digits == Theirs::digits && Ours::digits10 == Theirs::digits10 &&
    Ours::max_digits10 == Theirs::max_digits10 && Ours::min_exponent == Theirs::min_exponent &&
    Ours::max_exponent == Theirs::max_exponent && Ours::min_exponent10 == Theirs::min_exponent10 &&
    Ours::max_exponent10 == Theirs::max_exponent10 && Ours::is_signed == Theirs::is_signed &&
    Ours::is_modulo == Theirs::is_modulo && Ours::is_iec559 == Theirs::is_iec559;
static_assert(has_standard_limits<float> && has_standard_limits<double> && has_standard_limits<bool>);
static_assert(has_standard_limits<signed char> && has_standard_limits<int> && has_standard_limits<long long>);
static_assert(has_standard_limits<unsigned short> && has_standard_limits<unsigned long long>);
static_assert(!numeric_limits<int*>::is_specialized);

} // namespace
