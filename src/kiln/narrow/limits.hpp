// The limits of number types, derived from their formats.
#pragma once

#include "kiln/narrow/standard.hpp"
#include "kiln/narrow/traits.hpp"

namespace kiln {
namespace detail {

/// floor(log10(2^n)), for 0 <= n <= 1,100.
KILN_FUNCTION int decimal_digits(int n) { return n * 30'103 / 100'000; }

/// floor(log10(x)), for a positive `x`.
template <class T>
KILN_FUNCTION int decimal_exponent(T x) {
    int exponent = 0;
    while (x >= 10) {
        x /= 10;
        ++exponent;
    }
    while (x < 1) {
        x *= 10;
        --exponent;
    }
    return exponent;
}

template <class T, class Code>
KILN_FUNCTION T float_with_code(Code code) {
    if constexpr (is_narrow<T>) {
        return T::from_bits(code);
    } else if constexpr (any_half<T>) {
        return __builtin_bit_cast(T, static_cast<unsigned short>(code));
    } else {
        return __builtin_bit_cast(T, code);
    }
}

namespace exposed {

template <class T, int Digits, bool Signed>
struct integer_limits {
    static constexpr bool is_specialized = true;
    static constexpr bool is_signed = Signed;
    static constexpr bool is_integer = true;
    static constexpr bool is_exact = true;
    static constexpr bool is_bounded = true;
    static constexpr bool is_modulo = builtin_integer<T> && !Signed;
    static constexpr bool is_iec559 = false;
    static constexpr bool has_infinity = false;
    static constexpr bool has_quiet_NaN = false; // NOLINT(readability-identifier-naming)
    static constexpr int radix = 2;
    static constexpr int digits = Digits;
    static constexpr int digits10 = detail::decimal_digits(Digits);
    static constexpr int max_digits10 = 0;
    static constexpr int min_exponent = 0;
    static constexpr int max_exponent = 0;
    static constexpr int min_exponent10 = 0;
    static constexpr int max_exponent10 = 0;

    static KILN_FUNCTION T(max)() noexcept { return static_cast<T>(largest); }
    static KILN_FUNCTION T lowest() noexcept {
        return static_cast<T>(Signed ? static_cast<long_index_t>(~largest) : 0);
    }
    static KILN_FUNCTION T(min)() noexcept { return lowest(); }
    static KILN_FUNCTION T denorm_min() noexcept { return static_cast<T>(0); }
    static KILN_FUNCTION T epsilon() noexcept { return static_cast<T>(0); }
    static KILN_FUNCTION T round_error() noexcept { return static_cast<T>(0); }
    static KILN_FUNCTION T infinity() noexcept { return static_cast<T>(0); }
    static KILN_FUNCTION T quiet_NaN() noexcept { return static_cast<T>(0); } // NOLINT(*-identifier-naming)

private:
    static constexpr uint64_t largest = Digits == 0 ? 0 : ~uint64_t{0} >> (64 - Digits) % 64;
};

/// `Constant` has the format of `T`, and can be read in constant evaluation.
template <class T, class Fields, class Constant = T>
struct float_limits {
    static KILN_FUNCTION T(max)() noexcept { return with(Fields::largest); }
    static KILN_FUNCTION T lowest() noexcept { return with(is_signed ? Fields::sign | Fields::largest : 0); }
    static KILN_FUNCTION T(min)() noexcept { return with(Fields::smallest_normal); }
    static KILN_FUNCTION T denorm_min() noexcept { return with(is_signed ? 1 : 0); }
    static KILN_FUNCTION T epsilon() noexcept { return static_cast<T>(1.0F / float{Fields::exponent_unit}); }
    static KILN_FUNCTION T round_error() noexcept { return static_cast<T>(is_signed ? 0.5F : 1.0F); }
    static KILN_FUNCTION T infinity() noexcept { return with(has_infinity ? Fields::largest + 1 : 0); }
    static KILN_FUNCTION T quiet_NaN() noexcept { // NOLINT(readability-identifier-naming)
        return with(has_quiet_NaN ? Fields::nan : 0);
    }

    static constexpr bool is_specialized = true;
    static constexpr bool is_signed = Fields::has_sign;
    static constexpr bool is_integer = false;
    static constexpr bool is_exact = false;
    static constexpr bool is_bounded = true;
    static constexpr bool is_modulo = false;
    static constexpr bool is_iec559 = floating_point<T>;
    static constexpr bool has_infinity = Fields::has_infinity;
    static constexpr bool has_quiet_NaN = Fields::has_nan; // NOLINT(readability-identifier-naming)
    static constexpr int radix = 2;
    static constexpr int digits = Fields::mantissa_bits + 1;
    static constexpr int digits10 = detail::decimal_digits(digits - 1);
    static constexpr int max_digits10 = detail::decimal_digits(digits) + 2;
    static constexpr int min_exponent = (is_signed ? 2 : 1) - Fields::bias;
    static constexpr int max_exponent = int{Fields::largest >> Fields::mantissa_bits} + 1 - Fields::bias;
    static constexpr int min_exponent10 = min_exponent > 1 ? 1 : -detail::decimal_digits(1 - min_exponent);
    static constexpr int max_exponent10 =
        detail::decimal_exponent(+detail::float_with_code<Constant>(Fields::largest));

private:
    static KILN_FUNCTION T with(typename Fields::code_type code) { return detail::float_with_code<T>(code); }
};

struct no_limits {
    static constexpr bool is_specialized = false;
};

} // namespace exposed

template <class T>
struct limits_of {
    using type = no_limits;
};
template <builtin_integer T>
struct limits_of<T> {
    using type = integer_limits<T, bits_of<T> - (is_signed<T> ? 1 : 0), is_signed<T>>;
};
template <>
struct limits_of<bool> {
    using type = integer_limits<bool, 1, false>;
};
template <>
struct limits_of<float> {
    using type = float_limits<float, float_fields<8, 23, 127, float_encoding::ieee>>;
};
template <>
struct limits_of<double> {
    using type = float_limits<double, float_fields<11, 52, 1023, float_encoding::ieee>>;
};
template <index_t Bits, integer_encoding Encoding>
struct limits_of<narrow_integer<Bits, Encoding>> {
    static constexpr bool has_sign = Encoding != integer_encoding::plain;
    using type = integer_limits<narrow_integer<Bits, Encoding>, Bits - (has_sign ? 1 : 0), has_sign>;
};
template <index_t ExponentBits, index_t MantissaBits, index_t Bias, float_encoding Encoding>
struct limits_of<narrow_float<ExponentBits, MantissaBits, Bias, Encoding>> {
    using type = float_limits<narrow_float<ExponentBits, MantissaBits, Bias, Encoding>,
                              float_fields<ExponentBits, MantissaBits, Bias, Encoding>>;
};
template <any_half T>
struct limits_of<T> {
    using type = float_limits<T, half_fields<half_exponent_bits<T>>, half_for<T>>;
};

} // namespace detail

/// `std::numeric_limits` for kernels: of narrow numbers, halves, `bool`, built-in integers, `float` and
/// `double`.
template <class T>
struct numeric_limits : detail::limits_of<detail::remove_const_t<T>>::type {};

#if KILN_HOSTED
namespace detail::exposed {

/// Adds the members that only the standard's class has.
template <class T, bool Rounds>
struct standard_limits : numeric_limits<T> {
    // NOLINTBEGIN(readability-identifier-naming)
    static constexpr bool has_signaling_NaN = false;
    static KILN_FUNCTION T signaling_NaN() noexcept { return numeric_limits<T>::quiet_NaN(); }
    // NOLINTEND(readability-identifier-naming)
    static constexpr bool traps = false;
    static constexpr bool tinyness_before = false;
    static constexpr std::float_round_style round_style =
        Rounds ? std::round_to_nearest : std::round_toward_zero;
#if __cplusplus <= 202002L // Deprecated since.
    static constexpr std::float_denorm_style has_denorm = Rounds ? std::denorm_present : std::denorm_absent;
    static constexpr bool has_denorm_loss = false;
#endif
};

} // namespace detail::exposed
#endif

} // namespace kiln

#if KILN_HOSTED
template <kiln::index_t Bits, kiln::integer_encoding Encoding>
struct std::numeric_limits<kiln::narrow_integer<Bits, Encoding>>
    : kiln::detail::standard_limits<kiln::narrow_integer<Bits, Encoding>, false> {};

template <kiln::index_t ExponentBits, kiln::index_t MantissaBits, kiln::index_t Bias,
          kiln::float_encoding Encoding>
struct std::numeric_limits<kiln::narrow_float<ExponentBits, MantissaBits, Bias, Encoding>>
    : kiln::detail::standard_limits<kiln::narrow_float<ExponentBits, MantissaBits, Bias, Encoding>,
                                    Encoding != kiln::float_encoding::power_of_two> {};

template <kiln::index_t ExponentBits>
struct std::numeric_limits<kiln::basic_half<ExponentBits>>
    : kiln::detail::standard_limits<kiln::basic_half<ExponentBits>, true> {};
#endif
