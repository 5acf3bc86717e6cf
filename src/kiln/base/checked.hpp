// Conversions that keep the value or refuse, and the tests for overflow.
#pragma once

#include "kiln/base/failure.hpp"

namespace kiln::detail {

/// Whether `To` holds every value of `From`.
template <class To, class From>
inline constexpr bool holds_every = detail::fits<To>(lowest<From>) && detail::fits<To>(highest<From>);

template <builtin_integer To, builtin_integer From>
KILN_INLINE To checked_cast(From x) {
    if constexpr (!holds_every<To, From>) {
        if (!detail::fits<To>(x)) {
            detail::fail("kiln: the value {} must fit its new type, which holds {} to {}", x, lowest<To>,
                         highest<To>);
        }
    }
    return static_cast<To>(x);
}

/// `x` without its fraction.
template <builtin_integer To, floating_point From>
KILN_FUNCTION To checked_truncation(From x) {
    // Both bounds are 0 or powers of two, so a `From` holds them exactly.
    constexpr auto least = static_cast<From>(lowest<To>);
    constexpr auto past_most = 2 * static_cast<From>(highest<To> / 2 + 1); // NOLINT(*-integer-division)
    const bool is_in_range = x - least > -1 && x < past_most;              // NaN is not.
    if (!is_in_range) {
        detail::fail("kiln: the value {} must fit its new type, which holds {} to {}", x, lowest<To>,
                     highest<To>);
    }
    return static_cast<To>(x);
}

// Each gives `result` the low bits of the exact value, and says whether those are not all of it.
#if KILN_HAS_OVERFLOW_BUILTINS
template <class T>
KILN_INLINE bool sum_overflows(T a, T b, T& result) {
    return __builtin_add_overflow(a, b, &result);
}

template <class T>
KILN_INLINE bool difference_overflows(T a, T b, T& result) {
    return __builtin_sub_overflow(a, b, &result);
}

template <class T>
KILN_INLINE bool product_overflows(T a, T b, T& result) {
    return __builtin_mul_overflow(a, b, &result);
}
#else
template <class T>
KILN_INLINE bool sum_overflows(T a, T b, T& result) {
    result = static_cast<T>(static_cast<magnitude_t<T>>(a) + static_cast<magnitude_t<T>>(b));
    return (result < a) != detail::is_negative(b);
}

template <class T>
KILN_INLINE bool difference_overflows(T a, T b, T& result) {
    result = static_cast<T>(static_cast<magnitude_t<T>>(a) - static_cast<magnitude_t<T>>(b));
    return (a < result) != detail::is_negative(b);
}

template <class T>
KILN_INLINE bool product_overflows(T a, T b, T& result) {
    result = static_cast<T>(static_cast<magnitude_t<T>>(a) * static_cast<magnitude_t<T>>(b));
    if constexpr (sizeof(T) < sizeof(uint64_t)) {
        using twice_as_wide = conditional_t<is_signed<T>, long_index_t, uint64_t>;
        return twice_as_wide{a} * b != result;
    } else if constexpr (sizeof(T) < sizeof(wide_t) && is_signed<T>) {
        return wide_t{a} * b != result;
    } else {
        const bool is_negative = detail::is_negative(a) != detail::is_negative(b);
        const auto most = detail::magnitude<uint64_t>(is_negative ? lowest<T> : highest<T>);
        return b != 0 && detail::magnitude<uint64_t>(a) > most / detail::magnitude<uint64_t>(b);
    }
}
#endif

} // namespace kiln::detail
