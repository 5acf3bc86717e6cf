// Element-wise arithmetic between two sequences, or a sequence and a static integer on either side.
#pragma once

#include "kiln/sequence/kind.hpp"

namespace kiln {
namespace detail {

template <class T>
concept sequence_or_integer = is_sequence<T> || integer<T>;

/// Element `i` of an operand; a static integer stands at every position.
template <index_t N>
KILN_FUNCTION wide_t operand_at(const index_list<N>& list, index_t i) {
    return list.values[i];
}
KILN_FUNCTION wide_t operand_at(wide_t value, index_t) { return value; }

template <class T>
KILN_FUNCTION auto operand_values() {
    if constexpr (is_sequence<T>) {
        return detail::list_of(T{});
    } else {
        return detail::widen(T::value);
    }
}

template <class A, class B>
KILN_FUNCTION index_t operands_length() {
    return length_of<conditional_t<is_sequence<A>, A, B>>;
}

template <index_t Length, class A, class B>
KILN_FUNCTION index_list<Length> combined(char operation, const A& a, const B& b) {
    index_list<Length> result{};
    for (index_t i = 0; i < Length; ++i) {
        const wide_t x = detail::operand_at(a, i);
        const wide_t y = detail::operand_at(b, i);
        switch (operation) {
        case '+':
            result.push(x + y);
            break;
        case '-':
            result.push(x - y);
            break;
        case '*':
            result.push(x * y);
            break;
        case '/':
            result.push(x / y);
            break;
        default:
            result.push(x % y);
            break;
        }
    }
    return result;
}

template <class T>
KILN_FUNCTION bool has_zero() {
    constexpr auto values = detail::operand_values<T>();
    for (index_t i = 0; i < detail::operands_length<T, sequence<0>>(); ++i) {
        if (detail::operand_at(values, i) == 0) {
            return true;
        }
    }
    return false;
}

template <class Divisors>
struct divisors_rule : rule {
    static_assert(!detail::has_zero<Divisors>(), "kiln: the divisor must not be zero");
};

template <char Operation, class A, class B>
KILN_INLINE auto combine() {
    constexpr index_t length = detail::operands_length<A, B>();
    static_assert(conditional_t<is_sequence<A>, rule, static_value_rule<A>>{}.holds);
    static_assert(conditional_t<is_sequence<B>, rule, static_value_rule<B>>{}.holds);
    static_assert(same_length_rule<length, detail::operands_length<B, A>()>{}.holds);
    constexpr bool divides = Operation == '/' || Operation == '%';
    static_assert(conditional_t<divides, divisors_rule<B>, rule>{}.holds);
    constexpr auto list =
        detail::combined<length>(Operation, detail::operand_values<A>(), detail::operand_values<B>());
    return lift<list>{};
}

} // namespace detail

// The signatures name `sequence`, so that arithmetic on constants rejects them at a glance.

template <index_t... Values, detail::sequence_or_integer B>
KILN_FUNCTION auto operator+(sequence<Values...>, B) {
    return detail::combine<'+', sequence<Values...>, B>();
}

template <integer A, index_t... Values>
KILN_FUNCTION auto operator+(A, sequence<Values...>) {
    return detail::combine<'+', A, sequence<Values...>>();
}

template <index_t... Values, detail::sequence_or_integer B>
KILN_FUNCTION auto operator-(sequence<Values...>, B) {
    return detail::combine<'-', sequence<Values...>, B>();
}

template <integer A, index_t... Values>
KILN_FUNCTION auto operator-(A, sequence<Values...>) {
    return detail::combine<'-', A, sequence<Values...>>();
}

template <index_t... Values, detail::sequence_or_integer B>
KILN_FUNCTION auto operator*(sequence<Values...>, B) {
    return detail::combine<'*', sequence<Values...>, B>();
}

template <integer A, index_t... Values>
KILN_FUNCTION auto operator*(A, sequence<Values...>) {
    return detail::combine<'*', A, sequence<Values...>>();
}

template <index_t... Values, detail::sequence_or_integer B>
KILN_FUNCTION auto operator/(sequence<Values...>, B) {
    return detail::combine<'/', sequence<Values...>, B>();
}

template <integer A, index_t... Values>
KILN_FUNCTION auto operator/(A, sequence<Values...>) {
    return detail::combine<'/', A, sequence<Values...>>();
}

template <index_t... Values, detail::sequence_or_integer B>
KILN_FUNCTION auto operator%(sequence<Values...>, B) {
    return detail::combine<'%', sequence<Values...>, B>();
}

template <integer A, index_t... Values>
KILN_FUNCTION auto operator%(A, sequence<Values...>) {
    return detail::combine<'%', A, sequence<Values...>>();
}

} // namespace kiln
