// Sequences as lists of positions.
#pragma once

#include "kiln/sequence/kind.hpp"

namespace kiln {
namespace detail {

template <index_t N>
KILN_FUNCTION bool all_below(const index_list<N>& ids, index_t bound) {
    for (index_t i = 0; i < ids.size; ++i) {
        if (ids.values[i] < 0 || ids.values[i] >= bound) {
            return false;
        }
    }
    return true;
}

/// For positions that are all below `Bound`.
template <index_t Bound, index_t N>
KILN_FUNCTION bool all_distinct(const index_list<N>& ids) {
    bool seen[size_t{Bound} + 1]{};
    for (index_t i = 0; i < ids.size; ++i) {
        if (seen[ids.values[i]]) {
            return false;
        }
        seen[ids.values[i]] = true;
    }
    return true;
}

template <index_t N>
KILN_FUNCTION bool permutes(const index_list<N>& ids) {
    return detail::all_below(ids, N) && detail::all_distinct<N>(ids);
}

template <index_t N>
KILN_FUNCTION index_list<N> inverted(const index_list<N>& permutation) {
    index_list<N> result{{}, N};
    for (index_t i = 0; i < N; ++i) {
        result.values[permutation.values[i]] = i;
    }
    return result;
}

template <class Ids>
struct permutation_rule : rule {
    static_assert(detail::permutes(detail::list_of(Ids{})),
                  "kiln: a permutation must hold each of 0 to size - 1 exactly once");
};

} // namespace detail

/// Whether the sequence holds each of 0 to `size() - 1` once.
template <index_sequence S>
KILN_FUNCTION auto is_permutation(S) {
    return bool_constant<detail::permutes(detail::list_of(S{}))>{};
}

/// `inverse_permutation(p)[p[i]] == i`.
template <index_sequence Permutation>
KILN_FUNCTION auto inverse_permutation(Permutation) {
    static_assert(detail::permutation_rule<Permutation>{}.holds);
    return detail::lift<detail::inverted(detail::list_of(Permutation{}))>{};
}

} // namespace kiln
