// Built-in integers: their ranges, and comparisons that go by value whatever the signedness.
#pragma once

#include "kiln/base/traits.hpp"

namespace kiln {

using index_t = int;
using long_index_t = detail::conditional_t<sizeof(long) == 8, long, long long>;

namespace detail {

using size_t = decltype(sizeof(0));
using ptrdiff_t = long_index_t;
using uint32_t = unsigned;
using uint64_t = conditional_t<sizeof(long) == 8, unsigned long, unsigned long long>;

/// Holds exact results at compile time. NVRTC has 128 bits only on request; without them, what would not
/// fit fails as an overflow.
#if defined(__CUDACC_RTC__) && !defined(__CUDACC_RTC_INT128__)
using wide_t = long long;
#else
using wide_t = __int128_t;
#endif

/// Spelled out, since a lookup costs a tenth of what a disjunction does.
template <class T>
inline constexpr bool is_builtin_integer = false;
// clang-format off
template <> inline constexpr bool is_builtin_integer<char> = true;
template <> inline constexpr bool is_builtin_integer<signed char> = true;
template <> inline constexpr bool is_builtin_integer<unsigned char> = true;
template <> inline constexpr bool is_builtin_integer<short> = true;
template <> inline constexpr bool is_builtin_integer<unsigned short> = true;
template <> inline constexpr bool is_builtin_integer<int> = true;
template <> inline constexpr bool is_builtin_integer<unsigned> = true;
template <> inline constexpr bool is_builtin_integer<long> = true;
template <> inline constexpr bool is_builtin_integer<unsigned long> = true;
template <> inline constexpr bool is_builtin_integer<long long> = true;
template <> inline constexpr bool is_builtin_integer<unsigned long long> = true;
// clang-format on

template <class T>
concept builtin_integer = is_builtin_integer<T>;

template <class T>
concept arithmetic = builtin_integer<T> || floating_point<T> || same_as<T, bool>;

template <class T>
inline constexpr bool is_signed = static_cast<T>(-1) < static_cast<T>(0);

/// The unsigned type of 32 or 64 bits in which a `T`'s absolute value fits.
template <class T>
using magnitude_t = conditional_t<sizeof(T) <= 4, uint32_t, uint64_t>;

template <class T>
inline constexpr T highest = static_cast<T>(~uint64_t{0} >> (64 - 8 * sizeof(T) + is_signed<T>));

template <class T>
inline constexpr T lowest = static_cast<T>(~highest<T>);

template <class T>
KILN_FUNCTION bool is_negative([[maybe_unused]] T x) {
    if constexpr (is_signed<T>) {
        return x < 0;
    } else {
        return false;
    }
}

template <class Unsigned, class T>
KILN_FUNCTION Unsigned magnitude(T x) {
    return detail::is_negative(x) ? Unsigned{0} - static_cast<Unsigned>(x) : static_cast<Unsigned>(x);
}

template <class A, class B>
KILN_FUNCTION bool equal_values(A a, B b) {
    using common = decltype(a + b);
    return detail::is_negative(a) == detail::is_negative(b) &&
           static_cast<common>(a) == static_cast<common>(b);
}

template <class A, class B>
KILN_FUNCTION bool less_value(A a, B b) {
    using common = decltype(a + b);
    if constexpr (!is_signed<common>) {
        if (detail::is_negative(a) != detail::is_negative(b)) {
            return detail::is_negative(a);
        }
    }
    return static_cast<common>(a) < static_cast<common>(b);
}

/// Whether converting `x` to `To` keeps its value.
template <class To, class From>
KILN_FUNCTION bool fits(From x) {
    return detail::equal_values(static_cast<To>(x), x);
}

/// The position of the highest set bit of `x`, which is not 0.
KILN_FUNCTION index_t highest_bit(uint64_t x) {
#ifdef __CUDACC_RTC__ // has no count of leading zeros that is constexpr
    index_t position = 0;
    for (index_t half = 32; half > 0; half /= 2) {
        position += (x >> (position + half)) != 0 ? half : 0;
    }
    return position;
#else
    return 63 - __builtin_clzll(x);
#endif
}

} // namespace detail
} // namespace kiln
