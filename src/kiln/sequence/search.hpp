// Finding and keeping elements.
#pragma once

#include "kiln/sequence/kind.hpp"

namespace kiln {
namespace detail {

KILN_CALLS_USER_CODE
template <class Keep, index_t N>
KILN_FUNCTION index_list<N> filtered(const index_list<N>& list) {
    index_list<N> result{};
    Keep keep{};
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

} // namespace detail

/// The elements for which the stateless `keep` holds.
template <index_sequence S, class Keep>
KILN_FUNCTION auto filter(S, Keep) {
    static_assert(detail::stateless_rule<Keep>{}.holds);
    static_assert(detail::result_rule<Keep, index_t>{}.holds);
    return detail::lift<detail::filtered<Keep>(detail::list_of(S{}))>{};
}

/// One element of each run of equal neighbours: `<1, 1, 2, 1>` gives `<1, 2, 1>`.
template <index_sequence S>
KILN_FUNCTION auto unique(S) {
    return detail::lift<detail::without_repeats(detail::list_of(S{}))>{};
}

/// The position of the first `x`, or `size()` if there is none: a `number` for a static `x`.
template <index_sequence S, integer X>
KILN_FUNCTION auto find([[maybe_unused]] S s, [[maybe_unused]] X x) {
    if constexpr (static_integer<X>) {
        return number<detail::position_in(S{}, detail::positions_of<S>{}, X::value)>{};
    } else {
        return detail::position_in(s, detail::positions_of<S>{}, x);
    }
}

/// `find(s, x) != s.size()`.
template <index_sequence S, integer X>
KILN_FUNCTION auto contains(S s, X x) {
    return kiln::find(s, x) != number<detail::length_of<S>>{};
}

} // namespace kiln
