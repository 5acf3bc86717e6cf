// Lexicographic order, and the arithmetic of coordinates.
#pragma once

#include "kiln/array/kind.hpp"

namespace kiln {

KILN_CALLS_USER_CODE
template <class T, index_t N>
KILN_FUNCTION bool operator<(const array<T, N>& a, const array<T, N>& b) {
    for (index_t i = 0; i < N; ++i) {
        if (!(a[i] == b[i])) {
            return a[i] < b[i];
        }
    }
    return false;
}

template <class T, index_t N>
KILN_FUNCTION bool operator>(const array<T, N>& a, const array<T, N>& b) {
    return b < a;
}

template <class T, index_t N>
KILN_FUNCTION bool operator<=(const array<T, N>& a, const array<T, N>& b) {
    return a < b || a == b;
}

template <class T, index_t N>
KILN_FUNCTION bool operator>=(const array<T, N>& a, const array<T, N>& b) {
    return b <= a;
}

#if KILN_HOSTED
/// For host code, where it lets a class that holds an array default its own `<=>`.
template <class T, index_t N>
constexpr std::compare_three_way_result_t<T> operator<=>(const array<T, N>& a, const array<T, N>& b) {
    for (index_t i = 0; i < N; ++i) {
        if (const auto order = a[i] <=> b[i]; order != 0) {
            return order;
        }
    }
    return std::strong_ordering::equal;
}
#endif

// Results keep the element type.

template <detail::builtin_integer T, index_t N, index_t M = N>
KILN_FUNCTION array<T, N>& operator+=(array<T, N>& a, const array<T, M>& b) {
    static_assert(detail::same_length_rule<N, M>{}.holds);
    for (index_t i = 0; i < N; ++i) {
        a[i] = static_cast<T>(a[i] + b[i]);
    }
    return a;
}

template <detail::builtin_integer T, index_t N, index_t M = N>
KILN_FUNCTION array<T, N>& operator-=(array<T, N>& a, const array<T, M>& b) {
    static_assert(detail::same_length_rule<N, M>{}.holds);
    for (index_t i = 0; i < N; ++i) {
        a[i] = static_cast<T>(a[i] - b[i]);
    }
    return a;
}

template <detail::builtin_integer T, index_t N, index_t M = N>
KILN_FUNCTION array<T, N> operator+(array<T, N> a, const array<T, M>& b) {
    static_assert(detail::same_length_rule<N, M>{}.holds);
    return a += b;
}

template <detail::builtin_integer T, index_t N, index_t M = N>
KILN_FUNCTION array<T, N> operator-(array<T, N> a, const array<T, M>& b) {
    static_assert(detail::same_length_rule<N, M>{}.holds);
    return a -= b;
}

/// A 64-bit factor widens the elements, as it would a single one.
template <detail::builtin_integer T, index_t N, integer Factor>
KILN_FUNCTION auto operator*(const array<T, N>& a, Factor factor) {
    using scalar = detail::value_t<Factor>;
    using product = decltype(T{} * scalar{});
    using element =
        detail::conditional_t<(sizeof(scalar) > sizeof(T) && sizeof(scalar) > sizeof(index_t)), product, T>;
    array<element, N> result{};
    for (index_t i = 0; i < N; ++i) {
        result[i] = static_cast<element>(static_cast<product>(a[i]) * static_cast<product>(factor));
    }
    return result;
}

template <integer Factor, detail::builtin_integer T, index_t N>
KILN_FUNCTION auto operator*(Factor factor, const array<T, N>& a) {
    return a * factor;
}

} // namespace kiln
