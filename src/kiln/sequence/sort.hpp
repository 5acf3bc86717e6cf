// Stable sorting.
#pragma once

#include "kiln/sequence/kind.hpp"

namespace kiln {
namespace detail {

/// The fewest steps for a short run, and steps are what constant evaluation costs.
KILN_CALLS_USER_CODE
template <class T, class Before>
KILN_FUNCTION void insertion_sort(T* first, T* last, Before& before) {
    for (T* next = first; next != last; ++next) {
        T item = KILN_MOVE(*next);
        T* hole = next;
        for (; hole != first && before(item, hole[-1]); --hole) {
            *hole = KILN_MOVE(hole[-1]);
        }
        *hole = KILN_MOVE(item);
    }
}

/// A merge sort, to stay within the compilers' step limits. `spare` has room for half of the items.
KILN_CALLS_USER_CODE
template <class T, class Before>
KILN_FUNCTION void merge_sort(T* items, index_t count, T* spare, Before& before) {
    constexpr index_t run = 16;
    for (index_t start = 0; start < count; start += run) {
        detail::insertion_sort(items + start, items + (count - start < run ? count : start + run), before);
    }
    for (index_t width = run; width < count; width *= 2) {
        for (index_t middle = width; middle < count; middle += 2 * width) {
            // Merging from the back sets aside only the right run, which is never the longer.
            index_t right = count - middle < width ? count - middle : width;
            for (index_t i = 0; i < right; ++i) {
                spare[i] = KILN_MOVE(items[middle + i]);
            }
            for (index_t left = middle; right > 0;) {
                T& place = items[left + right - 1];
                const bool takes_left = left > middle - width && before(spare[right - 1], items[left - 1]);
                T& taken = takes_left ? items[--left] : spare[--right];
                place = KILN_MOVE(taken);
            }
        }
    }
}

KILN_CALLS_USER_CODE
template <index_t N, class Before>
KILN_FUNCTION index_list<N> sorted(index_list<N> list, Before before) {
    index_t spare[size_t{N} / 2 + 1];
    detail::merge_sort(list.values, N, spare, before);
    return list;
}

/// Orders positions by the values at them.
template <class Before>
struct by_key {
    const index_t* keys;

    KILN_CALLS_USER_CODE
    KILN_FUNCTION bool operator()(index_t a, index_t b) const { return Before{}(keys[a], keys[b]); }
};

template <index_t Length, class Before>
struct sort_rule : rule {
    static_assert(Length <= 1024, "kiln::sort: the limit is 1,024 elements");
    static_assert(bool{stateless<Before>},
                  "kiln::sort: the comparison must be stateless: a lambda must not capture");
};

} // namespace detail

/// The elements in the order of the stateless `before`; equal ones keep their order.
template <index_t... Values, class Before = detail::less_function>
KILN_FUNCTION auto sort(sequence<Values...>, Before = Before{}) {
    constexpr index_t length = sizeof...(Values);
    static_assert(detail::sort_rule<length, Before>{}.holds);
    static_assert(detail::result_rule<Before, const index_t&, const index_t&>{}.holds);
    return detail::lift<detail::sorted<length>({{Values...}, length}, Before{})>{};
}

/// Where each element of `sort(s, before)` came from: `gather(s, sort_indices(s)) == sort(s)`.
template <index_t... Values, class Before = detail::less_function>
KILN_FUNCTION auto sort_indices(sequence<Values...>, Before = Before{}) {
    static_assert(detail::sort_rule<sizeof...(Values), Before>{}.holds);
    static_assert(detail::result_rule<Before, const index_t&, const index_t&>{}.holds);
    return detail::lift<detail::sorted(
        detail::list_of(make_index_sequence<index_t{sizeof...(Values)}>{}),
        detail::by_key<Before>{detail::list_of(sequence<Values...>{}).values})>{};
}

} // namespace kiln
