// Concepts for your own `static_assert`s. Where a plain expression would only fail, these show its values.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#endif

namespace kiln {
namespace detail {

template <class T>
concept checkable = integer<T> || index_sequence<T>;

/// An operand as `all_pairs` reads it: an integer stands at every position.
template <index_t... Values>
KILN_FUNCTION auto check_operand(sequence<Values...> values) {
    return detail::list_of(values);
}

template <integer T>
KILN_FUNCTION wide_t check_operand(T value) {
    return detail::widen(static_cast<value_t<T>>(value));
}

/// Whether `holds` is true at every position. Sequences of unequal lengths fail.
template <class A, class B>
KILN_FUNCTION bool all_pairs(A a, B b, bool (*holds)(wide_t, wide_t)) {
    constexpr index_t length = detail::operands_length<A, conditional_t<is_sequence<B>, B, sequence<0>>>();
    if constexpr (is_sequence<A> && is_sequence<B>) {
        if (length_of<B> != length) {
            return false;
        }
    }
    const auto left = detail::check_operand(a);
    const auto right = detail::check_operand(b);
    for (index_t i = 0; i < length; ++i) {
        if (!holds(detail::operand_at(left, i), detail::operand_at(right, i))) {
            return false;
        }
    }
    return true;
}

KILN_FUNCTION bool values_equal(wide_t a, wide_t b) { return a == b; }
KILN_FUNCTION bool value_at_most(wide_t a, wide_t b) { return a <= b; }
KILN_FUNCTION bool value_divides(wide_t divisor, wide_t n) { return divisor != 0 && n % divisor == 0; }
KILN_FUNCTION bool value_is_power_of_two(wide_t n, wide_t) { return n > 0 && (n & (n - 1)) == 0; }

} // namespace detail

namespace check {

// Compilers quote a failed constraint with its arguments filled in, so each is one plainly named call.

template <detail::checkable A, detail::checkable B>
KILN_FUNCTION bool are_equal(A a, B b) {
    return index_sequence<A> == index_sequence<B> && detail::all_pairs(a, b, detail::values_equal);
}

template <detail::checkable A, detail::checkable B>
KILN_FUNCTION bool is_at_most(A a, B b) {
    return detail::all_pairs(a, b, detail::value_at_most);
}

template <detail::checkable D, detail::checkable N>
KILN_FUNCTION bool is_divisor_of(D divisor, N n) {
    return detail::all_pairs(divisor, n, detail::value_divides);
}

template <detail::checkable N>
KILN_FUNCTION bool is_power_of_two(N n) {
    return detail::all_pairs(n, 0, detail::value_is_power_of_two);
}

/// Two integers, or two sequences, with the same values.
template <auto A, auto B>
concept equal = check::are_equal(A, B);

// The next three go element by element over sequences, and an integer stands for each element.

/// `A <= B`.
template <auto A, auto B>
concept at_most = check::is_at_most(A, B);

/// `D != 0 && N % D == 0`.
template <auto D, auto N>
concept divides = check::is_divisor_of(D, N);

template <auto N>
concept power_of_two = check::is_power_of_two(N);

/// A sequence that holds each of 0 to `size() - 1` once.
template <auto S>
concept permutation = bool(kiln::is_permutation(S));

} // namespace check
} // namespace kiln
