// Stable sorting.
#pragma once

#include "kiln/sequence/kind.hpp"

namespace kiln {
namespace detail {

/// The most items that are sorted by insertion.
inline constexpr index_t short_run = 16;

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

/// The same in the default order, where a call for each comparison would double the cost.
// NOLINTNEXTLINE(*-non-const-parameter): as the template has it, so that this overload is chosen
KILN_FUNCTION void insertion_sort(index_t* first, index_t* last, less_function&) {
    for (index_t* next = first; next != last; ++next) {
        const index_t item = *next;
        index_t* hole = next;
        for (; hole != first && item < hole[-1]; --hole) {
            *hole = hole[-1];
        }
        *hole = item;
    }
}

/// A merge sort, to stay within the compilers' step limits. `spare` has room for half of the items.
KILN_CALLS_USER_CODE
template <class T, class Before>
KILN_FUNCTION void merge_sort(T* items, index_t count, T* spare, Before& before) {
    for (index_t start = 0; start < count; start += short_run) {
        const index_t end = count - start < short_run ? count : start + short_run;
        detail::insertion_sort(items + start, items + end, before);
    }
    for (index_t width = short_run; width < count; width *= 2) {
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

/// Orders positions by the values at them.
template <class Key, class Before>
struct by_key {
    const Key* keys;
    Before& before;

    KILN_CALLS_USER_CODE
    KILN_FUNCTION bool operator()(index_t a, index_t b) const {
        return static_cast<bool>(before(keys[a], keys[b]));
    }
};

struct values_in_order {
    KILN_CALLS_USER_CODE
    template <class Before, index_t N>
    static KILN_FUNCTION index_list<N> of(index_list<N> list) {
        Before before{};
        if constexpr (N <= short_run) {
            detail::insertion_sort(list.values, list.values + N, before);
        } else {
            index_t spare[size_t{N} / 2];
            detail::merge_sort(list.values, N, spare, before);
        }
        return list;
    }
};

struct positions_in_order {
    KILN_CALLS_USER_CODE
    template <class Before, index_t N>
    static KILN_FUNCTION index_list<N> of(const index_list<N>& keys) {
        index_list<N> positions = detail::list_of(make_index_sequence<N>{});
        index_t spare[size_t{N} / 2 + 1];
        Before before{};
        const by_key<index_t, Before> order{keys.values, before};
        detail::merge_sort(positions.values, N, spare, order);
        return positions;
    }
};

/// `Result` is one of the two above.
template <class Result, class Sequence, class Before>
struct sorted_sequence;
template <class Result, index_t... Values, class Before>
struct sorted_sequence<Result, sequence<Values...>, Before> {
    static_assert(sizeof...(Values) <= 1024, "kiln::sort: the limit is 1,024 elements");
    static_assert(is_stateless<Before>,
                  "kiln::sort: the comparison must be stateless: a lambda must not capture");
    using type = typename expand<index_t{sizeof...(Values)}>::template values<
        Result::template of<Before, sizeof...(Values)>({{Values...}, sizeof...(Values)})>;
};

/// Has `sort(c, before)` and `sort_indices(c, before)`, for the kinds that hold objects.
template <class Kind>
struct sorting;

template <class Before, class Elements>
inline constexpr bool callable_compares_two_elements = false;
template <class Before, class... Ts>
inline constexpr bool callable_compares_two_elements<Before, type_list<Ts...>> =
    (gives_a_truth<Before, Ts, Ts> && ...);

} // namespace detail

/// The elements in the order of `before`; equal ones keep their order. For a sequence `before` is stateless,
/// and for a tuple its answers follow from the types.
KILN_CALLS_USER_CODE
template <any_list C, class Before = detail::less_function>
    requires detail::callable_compares_two_elements<Before, detail::const_arguments_of<C>>
[[nodiscard]] KILN_FUNCTION auto sort([[maybe_unused]] C&& c, [[maybe_unused]] Before before = Before{}) {
    if constexpr (detail::is_sequence_kind<detail::kind_of<C>>) {
        return typename detail::sorted_sequence<detail::values_in_order, detail::native_t<C>, Before>::type{};
    } else {
        return detail::sorting<detail::kind_of<C>>::sort(KILN_FORWARD(c), before);
    }
}

/// Where each element of `sort(c, before)` came from: `gather(c, sort_indices(c)) == sort(c)`.
KILN_CALLS_USER_CODE
template <any_list C, class Before = detail::less_function>
    requires detail::callable_compares_two_elements<Before, detail::const_arguments_of<C>>
KILN_FUNCTION auto sort_indices([[maybe_unused]] const C& c, [[maybe_unused]] Before before = Before{}) {
    if constexpr (detail::is_sequence_kind<detail::kind_of<C>>) {
        return
            typename detail::sorted_sequence<detail::positions_in_order, detail::native_t<C>, Before>::type{};
    } else {
        return detail::sorting<detail::kind_of<C>>::sort_indices(c, before);
    }
}

KILN_NAMES_ITS_RULE(sort, callable_compares_two_elements)
KILN_NAMES_ITS_RULE(sort_indices, callable_compares_two_elements)

} // namespace kiln
