// Concepts for your own `static_assert`s. Where a plain expression would only fail, these show its values.
// An operand that a check cannot judge is an error, never a reason to say no.
#pragma once
#include "kiln/base/before_import.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/constant.hpp"
#include "kiln/sequence.hpp"
#include "kiln/tuple.hpp"
#include "kiln/array.hpp"
#endif

namespace kiln {
namespace detail {

/// The integers of a list, as an error shows them. Clang would name a `sequence` by the alias that first made
/// it.
template <auto... Values>
struct values {};

template <class T>
inline constexpr bool is_shown_list = false;
template <auto... Values>
inline constexpr bool is_shown_list<values<Values...>> = true;

/// Whether a `T` is an integer, or a list of those at any depth.
template <class T>
inline constexpr bool has_only_integers = integer<T>;
template <class... Ts>
inline constexpr bool has_only_integers<type_list<Ts...>> = (has_only_integers<remove_cvref_t<Ts>> && ...);
template <any_list C>
inline constexpr bool has_only_integers<C> = has_only_integers<arguments_of<C>>;

template <auto... Operands>
struct integers_rule : rule {
    static_assert((has_only_integers<remove_const_t<decltype(Operands)>> && ...),
                  "kiln::check: an operand must be an integer, or a list of integers");
};

/// Counts the integers that it is given, at any depth, and keeps the first `Capacity`.
template <index_t Capacity>
struct integer_collector {
    wide_t integers[size_t{Capacity} + 1]{};
    index_t count = 0;

    template <class T>
    KILN_FUNCTION void operator()(const T& x) {
        if constexpr (index_sequence<T>) {
            kiln::for_each(kiln::to_array(x), *this);
        } else if constexpr (any_list<T>) {
            kiln::for_each(x, *this);
        } else {
            integers[count < Capacity ? count : Capacity] = detail::widen(detail::value_of(x));
            ++count;
        }
    }
};

template <index_t Capacity, class T>
KILN_FUNCTION integer_collector<Capacity> integers_in(const T& x) {
    integer_collector<Capacity> collector;
    collector(x);
    return collector;
}

/// The narrowest of `index_t`, `long_index_t` and `uint64_t` that holds the value, so that it reads plainly.
template <wide_t Value>
using shown_t = conditional_t<fits<index_t>(Value), index_t,
                              conditional_t<fits<long_index_t>(Value), long_index_t, uint64_t>>;

/// Its result is spelled with the values, and not with the expressions that gave them.
template <auto... Values>
KILN_FUNCTION values<Values...> spelled_out(values<Values...>) {
    return {};
}

template <auto List, index_t... Is>
KILN_FUNCTION auto shown_list(sequence<Is...>) {
    [[maybe_unused]] constexpr auto all = detail::integers_in<sizeof...(Is)>(List);
    return detail::spelled_out(values<static_cast<shown_t<all.integers[Is]>>(all.integers[Is])...>{});
}

/// An integer as its value, and a list as the `values` of its leaves.
template <auto Operand>
KILN_FUNCTION auto shown() {
    if constexpr (any_list<decltype(Operand)>) {
        return detail::shown_list<Operand>(make_index_sequence<detail::integers_in<0>(Operand).count>{});
    } else {
        return detail::value_of(Operand);
    }
}

template <class T>
concept integer_or_flat_list = integer<T> || (any_list<T> && of_integers<T>);

template <class A, class B>
struct equality_rule : rule {
    static constexpr bool shows_values = integer_or_flat_list<A> && integer_or_flat_list<B>;
    static_assert(bool{shows_values || comparable<A, B>}, "kiln::check::equal: the operands must have an ==");
};

/// The same for one operand of `equal`, to which nesting matters, and which takes any other value as it is.
template <auto Operand, class Rule>
KILN_FUNCTION auto shown_for_equal() {
    if constexpr (Rule{}.shows_values) {
        return detail::shown<Operand>();
    } else {
        return Operand;
    }
}

template <auto A, auto B>
using equality_of = equality_rule<remove_const_t<decltype(A)>, remove_const_t<decltype(B)>>;

/// A shown operand's integers. A lone one stands at every position.
template <index_t Count>
struct check_operand {
    wide_t integers[size_t{Count} + 1];
    bool is_list;

    KILN_FUNCTION wide_t operator[](index_t i) const { return integers[is_list ? i : 0]; }
};

template <auto... Values>
KILN_FUNCTION check_operand<sizeof...(Values)> operand_of(values<Values...>) {
    return {{detail::widen(Values)...}, true};
}

template <builtin_integer T>
KILN_FUNCTION check_operand<1> operand_of(T value) {
    return {{detail::widen(value)}, false};
}

template <index_t CountA, index_t CountB>
KILN_FUNCTION bool hold_throughout(const check_operand<CountA>& a, const check_operand<CountB>& b,
                                   bool (*holds)(wide_t, wide_t)) {
    bool all = !a.is_list || !b.is_list || CountA == CountB;
    for (index_t i = 0; all && i < (a.is_list ? CountA : CountB); ++i) {
        all = holds(a[i], b[i]);
    }
    return all;
}

/// Whether `holds` is true at every position. Lists of unequal lengths fail.
template <class A, class B>
KILN_FUNCTION bool all_pairs(A a, B b, bool (*holds)(wide_t, wide_t)) {
    return detail::hold_throughout(detail::operand_of(a), detail::operand_of(b), holds);
}

KILN_FUNCTION bool value_at_most(wide_t a, wide_t b) { return a <= b; }
KILN_FUNCTION bool value_divides(wide_t divisor, wide_t n) { return divisor != 0 && n % divisor == 0; }
KILN_FUNCTION bool value_is_power_of_two(wide_t n, wide_t) { return n > 0 && (n & (n - 1)) == 0; }

/// Equal `values` are one type.
KILN_CALLS_USER_CODE
template <class A, class B>
KILN_FUNCTION bool are_equal([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
    if constexpr (comparable<A, B> && !is_shown_list<A> && !is_shown_list<B>) {
        return static_cast<bool>(equal_to_function{}(a, b));
    } else {
        return same_as<A, B>;
    }
}

template <auto... Values>
KILN_FUNCTION bool is_a_permutation(values<Values...>) {
    const auto list = detail::list_from(Values...);
    return list.misfit == 0 && detail::permutes(list);
}

template <class T>
KILN_FUNCTION bool is_a_permutation(T) {
    static_assert(is_shown_list<T>, "kiln::check::permutation: the operand must be a list of integers");
    return true;
}

// Clang shows the arguments of a class whose constraint fails, as values and in one line.

template <auto A, auto B>
    requires(detail::are_equal(A, B))
struct must_be_equal;

template <auto Value, auto Limit>
    requires(detail::all_pairs(Value, Limit, value_at_most))
struct must_be_at_most;

template <auto Divisor, auto N>
    requires(detail::all_pairs(Divisor, N, value_divides))
struct must_divide;

template <auto N>
    requires(detail::all_pairs(N, 0, value_is_power_of_two))
struct must_be_a_power_of_two;

template <auto S>
    requires(detail::is_a_permutation(S))
struct must_be_a_permutation;

} // namespace detail

namespace check {

/// `A == B`, for any two values that have an `==`. Integers, and flat lists of them, compare by value.
template <auto A, auto B>
concept equal = detail::equality_of<A, B>::holds && requires {
    typename detail::must_be_equal<detail::shown_for_equal<A, detail::equality_of<A, B>>(),
                                   detail::shown_for_equal<B, detail::equality_of<A, B>>()>;
};

// The next three go leaf by leaf over lists, and an integer stands for each leaf.

/// `A <= B`.
template <auto A, auto B>
concept at_most = detail::integers_rule<A, B>::holds &&
                  requires { typename detail::must_be_at_most<detail::shown<A>(), detail::shown<B>()>; };

/// `D != 0 && N % D == 0`.
template <auto D, auto N>
concept divides = detail::integers_rule<D, N>::holds &&
                  requires { typename detail::must_divide<detail::shown<D>(), detail::shown<N>()>; };

template <auto N>
concept power_of_two = detail::integers_rule<N>::holds &&
                       requires { typename detail::must_be_a_power_of_two<detail::shown<N>()>; };

/// A list that holds each of 0 to `size() - 1` once.
template <auto S>
concept permutation = detail::integers_rule<S>::holds &&
                      requires { typename detail::must_be_a_permutation<detail::shown<S>()>; };

} // namespace check
} // namespace kiln
