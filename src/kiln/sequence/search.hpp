// Finding and keeping elements.
#pragma once

#include "kiln/sequence/kind.hpp"

namespace kiln {
namespace detail {

KILN_CALLS_USER_CODE
template <class Keep, index_t N>
KILN_FUNCTION index_list<N> filtered(const index_list<N>& list) {
    index_list<N> result{};
    Keep keep{}; // NOLINT(misc-const-correctness)
    for (index_t i = 0; i < N; ++i) {
        if (keep(index_t{list.values[i]})) {
            result.values[result.size++] = list.values[i];
        }
    }
    return result;
}

template <index_t N>
KILN_FUNCTION index_list<N> without_repeats(const index_list<N>& list) {
    index_list<N> result{};
    for (index_t i = 0; i < N; ++i) {
        if (i == 0 || list.values[i] != list.values[i - 1]) {
            result.values[result.size++] = list.values[i];
        }
    }
    return result;
}

/// Compares without a table, which a kernel would keep in memory.
template <index_t... Values, index_t... Is, class X>
KILN_FUNCTION index_t position_in(sequence<Values...>, sequence<Is...>, [[maybe_unused]] X x) {
    constexpr index_t absent = sizeof...(Values);
    index_t position = absent; // NOLINT(misc-const-correctness)
    KILN_IN_ORDER(position = position == absent && detail::equal_values(Values, x) ? Is : position);
    return position;
}

/// Has `filter(c, keep)`, `unique(c)`, `find(c, x)` and `contains(c, x)`.
template <class Kind>
struct searching;

template <>
struct searching<sequence_kind> {
    template <class S, class Keep>
    static KILN_FUNCTION auto filter(S, Keep&) {
        static_assert(stateless_rule<Keep>{}.holds);
        return lift<detail::filtered<remove_cvref_t<Keep>>(detail::list_of(native_t<S>{}))>{};
    }

    template <class S>
    static KILN_FUNCTION auto unique(S) {
        return lift<detail::without_repeats(detail::list_of(native_t<S>{}))>{};
    }

    template <class S, class X>
    static KILN_FUNCTION auto find(S, [[maybe_unused]] X x) {
        if constexpr (static_integer<X>) {
            return number<detail::position_in(native_t<S>{}, positions_of<S>{}, integer_t<X>::value)>{};
        } else {
            return detail::position_in(native_t<S>{}, positions_of<S>{}, detail::value_of(x));
        }
    }

    template <class S, class X>
    static KILN_FUNCTION auto contains(S s, X x) {
        return find(s, x) != number<length_of<S>>{};
    }
};

/// Static values of types that have no `==` are unequal.
template <class A, class B>
concept may_be_equal = comparable<A, B> || (stateless<A> && stateless<B>);

template <class X, class Elements>
inline constexpr bool may_equal_each = false;
template <class X, class... Ts>
inline constexpr bool may_equal_each<X, type_list<Ts...>> = (may_be_equal<remove_cvref_t<Ts>, X> && ...);

template <class X, class C>
concept comparable_with_each_element = may_equal_each<X, arguments_of<const C&>>;

template <class Elements>
inline constexpr bool each_equals_itself = false;
template <class... Ts>
inline constexpr bool each_equals_itself<type_list<Ts...>> =
    (may_be_equal<remove_cvref_t<Ts>, remove_cvref_t<Ts>> && ...);

template <class C>
concept of_comparable_elements = each_equals_itself<arguments_of<C>>;

} // namespace detail

/// The elements for which `keep` holds, in order. An array gives an `inplace_vector`. For a sequence `keep`
/// is stateless, and for a tuple its answers follow from the types.
KILN_CALLS_USER_CODE
template <any_list C, class Keep, class = detail::must_be_a_list<C>>
    requires detail::callable_gives_a_truth_for_each<Keep, detail::const_arguments_of<C>>
KILN_FUNCTION auto filter(C&& c, Keep keep) {
    return detail::searching<detail::kind_of<C>>::filter(KILN_FORWARD(c), keep);
}

/// The first of each run of equal neighbours: `<1, 1, 2, 1>` gives `<1, 2, 1>`. An array gives an
/// `inplace_vector`.
KILN_CALLS_USER_CODE
template <any_list C>
    requires(bool{detail::of_comparable_elements<C>})
KILN_FUNCTION auto unique(C&& c) {
    return detail::searching<detail::kind_of<C>>::unique(KILN_FORWARD(c));
}

// A sequence goes by value, since nvcc lets no kernel refer to one at namespace scope.

/// The position of the first element equal to `x`, or `size()`: a `number` where static values decide it.
template <index_sequence S, integer X>
KILN_FUNCTION auto find(S s, X x) {
    return detail::searching<detail::sequence_kind>::find(s, x);
}

KILN_CALLS_USER_CODE
template <any_list C, class X>
    requires(bool{!index_sequence<C> && detail::comparable_with_each_element<X, C>})
KILN_FUNCTION auto find(const C& c, const X& x) {
    return detail::searching<detail::kind_of<C>>::find(c, x);
}

/// `find(c, x) != c.size()`.
template <index_sequence S, integer X>
KILN_FUNCTION auto contains(S s, X x) {
    return detail::searching<detail::sequence_kind>::contains(s, x);
}

KILN_CALLS_USER_CODE
template <any_list C, class X>
    requires(bool{!index_sequence<C> && detail::comparable_with_each_element<X, C>})
KILN_FUNCTION auto contains(const C& c, const X& x) {
    return detail::searching<detail::kind_of<C>>::contains(c, x);
}

KILN_NAMES_ITS_RULE(filter, callable_gives_a_truth_for_each_element)

} // namespace kiln
