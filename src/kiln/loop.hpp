// Loops whose index is static, and the step from a run-time value to a static one.
#pragma once
#include "kiln/base/before_import.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/constant.hpp"
#include "kiln/sequence.hpp"
#include "kiln/tuple.hpp"
#include "kiln/array.hpp"
#endif

#include "kiln/loop/result.hpp"
#include "kiln/loop/dispatch.hpp"

namespace kiln {
namespace detail {

inline constexpr index_t max_loop_steps = 1024;

template <long_index_t Steps>
struct loop_length_rule : rule {
    static_assert(Steps >= 0, "kiln::static_for: a count or length must not be negative");
    static_assert(bool{Steps <= max_loop_steps}, "kiln::static_for: the limit is 1,024 steps");
};

KILN_CALLS_USER_CODE
template <class F, index_t... Is>
KILN_INLINE void call_with_each([[maybe_unused]] F& f, sequence<Is...>) {
    KILN_IN_ORDER(f(number<Is>{}));
}

/// A count beyond `long_index_t` is past the limit all the same.
template <class T>
KILN_FUNCTION long_index_t to_step_count(T count) {
    return detail::fits<long_index_t>(count) ? static_cast<long_index_t>(count) : highest<long_index_t>;
}

/// The `number`s of a loop. There are none where a rule will refuse it.
template <long_index_t Begin, long_index_t End, long_index_t Step,
          long_index_t Steps = detail::range_length(Begin, End, Step)>
using loop_indices =
    elements_of<typename expand<(Steps <= max_loop_steps ? Steps : 0)>::template range<Begin, Step>>;

/// The first index stands for all.
template <class F, class Lengths>
concept callable_accepts_a_sequence =
    !of_static_integers<Lengths> || kiln::contains(sequence_t<Lengths>{}, 0) ||
    callable<F, make_uniform_sequence<length_of<Lengths>, 0>>;

template <class Lengths>
struct static_lengths_rule : rule {
    static_assert(bool{of_static_integers<Lengths>},
                  "kiln::static_for_each_index: every length must be a static integer");
};

/// The product of the lengths, held back once it is far past any limit. A negative length is itself the
/// result.
template <index_t N>
KILN_FUNCTION long_index_t step_count(const index_list<N>& lengths) {
    long_index_t count = 1;
    for (index_t i = 0; i < N; ++i) {
        if (lengths.values[i] < 0) {
            return lengths.values[i];
        }
        const long_index_t held_back = count < highest<index_t> ? count : highest<index_t>;
        count = held_back * lengths.values[i];
    }
    return count;
}

/// For each dimension, how many steps pass before its index moves. The loop is not empty.
template <index_t N>
KILN_FUNCTION index_list<N> periods(const index_list<N>& lengths, const index_list<N>& order) {
    index_list<N> result{{}, N};
    index_t period = 1;
    for (index_t i = N - 1; i >= 0; --i) {
        result.values[order.values[i]] = period;
        period *= lengths.values[order.values[i]];
    }
    return result;
}

template <class Lengths, class Periods>
struct index_grid;
template <index_t... Lengths, index_t... Periods>
struct index_grid<sequence<Lengths...>, sequence<Periods...>> {
    template <index_t Step>
    using index = sequence<Step / Periods % Lengths...>;

    KILN_CALLS_USER_CODE
    template <class F, index_t... Steps>
    static KILN_INLINE void walk(F& f, sequence<Steps...>) {
        KILN_IN_ORDER(f(index<Steps>{}));
    }
};

} // namespace detail

/// Calls `f(number<0>{})` up to `f(number<N - 1>{})`, in order.
template <long_index_t N, class F>
    requires detail::callable_accepts_each<F, detail::loop_indices<0, N, 1>>
KILN_INLINE void static_for(F&& f) {
    static_assert(detail::loop_length_rule<N>{}.holds);
    detail::call_with_each(f, make_index_sequence<N>{});
}

/// The same, with the count as a value: `static_for(4_c, f)`.
template <static_integer Count, class F>
    requires detail::callable_accepts_each<
        F, detail::loop_indices<0, detail::to_step_count(detail::integer_t<Count>::value), 1>>
KILN_INLINE void static_for(Count, F&& f) {
    kiln::static_for<detail::to_step_count(detail::integer_t<Count>::value)>(f);
}

/// Calls `f(number<i>{})` for each `i` of `make_range<Begin, End, Step>`, in order.
template <index_t Begin, index_t End, index_t Step = 1, class F>
    requires detail::callable_accepts_each<F, detail::loop_indices<Begin, End, Step>>
KILN_INLINE void static_for(F&& f) {
    constexpr long_index_t steps = detail::range_length(Begin, End, Step);
    static_assert(detail::loop_length_rule<steps>{}.holds);
    detail::call_with_each(f, make_range<Begin, End, Step>{});
}

/// Calls `f(sequence<i, j, ...>{})` for each index below `lengths`, a sequence or a tuple of static integers.
/// Dimension `order[0]` is the outermost loop. No lengths give one call, and a length of 0 gives none.
template <container Lengths, index_sequence Order, class F>
    requires(bool{detail::of_integers<Lengths>} && bool{detail::callable_accepts_a_sequence<F, Lengths>})
KILN_INLINE void static_for_each_index(Lengths, Order, [[maybe_unused]] F&& f) {
    static_assert(detail::static_lengths_rule<Lengths>{}.holds);
    using extents = detail::sequence_t<Lengths>;
    using order = detail::native_t<Order>;
    static_assert(detail::same_length_rule<detail::length_of<extents>, detail::length_of<Order>>{}.holds);
    static_assert(detail::permutation_rule<order>{}.holds);
    constexpr long_index_t steps = detail::step_count(detail::list_of(extents{}));
    static_assert(detail::loop_length_rule<steps>{}.holds);
    if constexpr (steps > 0 && detail::permutes(detail::list_of(order{}))) {
        using periods = detail::lift<detail::periods(detail::list_of(extents{}), detail::list_of(order{}))>;
        detail::index_grid<extents, periods>::walk(f, make_index_sequence<steps>{});
    }
}

/// The same with the last dimension fastest.
template <container Lengths, class F>
    requires(bool{detail::of_integers<Lengths>} && bool{detail::callable_accepts_a_sequence<F, Lengths>})
KILN_INLINE void static_for_each_index(Lengths lengths, F&& f) {
    kiln::static_for_each_index(lengths, detail::positions_of<Lengths>{}, f);
}

KILN_NAMES_ITS_RULE(static_for, callable_accepts_each_index)
KILN_NAMES_ITS_RULE(static_for_each_index, callable_accepts_a_sequence)

} // namespace kiln
