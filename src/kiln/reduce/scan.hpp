// Running reductions. The result has the kind and length of the input, and `f` is called only for the values
// that it holds: an exclusive scan never forms the total.
#pragma once

#include "kiln/reduce/fold.hpp"

namespace kiln {
namespace detail {

template <class Init>
struct sequence_scan_rule : rule {
    static_assert(bool{static_integer<Init>},
                  "kiln: a sequence's scan needs a static initial value, such as 0_c");
};

/// A sequence's scan, in place. It stops at the first value that is no `index_t`.
KILN_CALLS_USER_CODE
template <bool Inclusive, bool FromRight, class Init, class F, index_t N>
KILN_FUNCTION auto scan_list(index_list<N> list) {
    static_assert(sequence_scan_rule<Init>{}.holds);
    static_assert(stateless_rule<F>{}.holds);
    static_assert(result_rule<remove_cvref_t<F>, index_t, index_t>{}.holds);
    static_assert(integer_result_rule<call_result_t<remove_cvref_t<F>, index_t, index_t>>{}.holds);
    on_values_t<F> f{}; // NOLINT(misc-const-correctness)
    decltype(Init::value + 0) accumulator = Init::value;
    [[maybe_unused]] index_t previous = 0; // NOLINT(misc-const-correctness)
    for (index_t step = 0; step < N; ++step) {
        index_t& slot = list.values[FromRight ? N - 1 - step : step];
        wide_t next = 0;
        if constexpr (Inclusive) {
            next = f(+accumulator, +slot);
        } else {
            next = step == 0 ? wide_t{accumulator} : f(+accumulator, +previous);
            previous = slot;
        }
        accumulator = slot = static_cast<index_t>(next);
        if (slot != next) {
            list.misfit =
                detail::fits<long_index_t>(next) ? static_cast<long_index_t>(next) : highest<long_index_t>;
            break;
        }
    }
    return list;
}

/// The accumulators of a tuple's scan so far. Each step derives from the last, so it adds one class.
template <class Earlier, index_t I, class Accumulator>
struct trail : Earlier, leaf<I, Accumulator, Earlier> {
    using latest = leaf<I, Accumulator, Earlier>;
    static constexpr index_t next = I + 1;
};

struct trail_start {};

template <class F, class Element>
using scan_step = fold_step<F, Element, keeping::all>;

KILN_CALLS_USER_CODE
template <class Trail, class F, class Element>
KILN_FUNCTION auto operator->*(Trail&& earlier, scan_step<F, Element> step) {
    auto accumulator = step.f(Trail::latest::read(static_cast<const Trail&>(earlier), 0),
                              static_cast<Element&&>(step.element));
    return trail<Trail, Trail::next, decltype(accumulator)>{KILN_MOVE(earlier), {KILN_MOVE(accumulator)}};
}

/// Runs `f` over the elements at `Inputs`, and keeps the accumulators at `Outputs`; accumulator 0 is `init`.
KILN_CALLS_USER_CODE
template <class C, class Init, class F, index_t... Inputs, index_t... Outputs>
KILN_FUNCTION auto scan_types([[maybe_unused]] C&& c, Init init, [[maybe_unused]] F& f, sequence<Inputs...>,
                              sequence<Outputs...>) {
    using start = trail<trail_start, 0, Init>;
    [[maybe_unused]] auto all =
        (start{{}, {KILN_MOVE(init)}}
             ->*...->*scan_step<F, decltype(KILN_ELEMENT(Inputs, c))>{f, KILN_ELEMENT(Inputs, c)});
    return tuple<typename leaf_at<Outputs, decltype(all)>::type...>(
        leaf_at<Outputs, decltype(all)>::read(KILN_MOVE(all), 0)...);
}

template <class F, class Init, class Element>
struct array_scan_rule : rule {
    using accumulator = call_result_t<F, const Init&, Element>;
    static_assert(bool{same_as<call_result_t<F, const accumulator&, Element>, accumulator>},
                  "kiln: the accumulator of an array's scan must keep its type");
};

/// As `scan_types`, in the order of the steps.
KILN_CALLS_USER_CODE
template <bool Inclusive, class C, class Init, class F, index_t First, index_t... Inputs>
KILN_FUNCTION auto scan_values(C&& c, const Init& init, F& f, sequence<First, Inputs...>) {
    using accumulator = typename array_scan_rule<F, Init, array_element_t<C>>::accumulator;
    constexpr index_t length = length_of<C>;
    accumulator running = f(init, KILN_ELEMENT(First, c)); // NOLINT(misc-const-correctness)
    const accumulator& last = running;
    if constexpr (Inclusive) {
        return array<accumulator, length>{last, (running = f(last, KILN_ELEMENT(Inputs, c)))...};
    } else {
        return array<accumulator, length>{static_cast<accumulator>(init), last,
                                          (running = f(last, KILN_ELEMENT(Inputs, c)))...};
    }
}

template <class C>
using last_argument_t =
    argument_t<(length_of<C> > 0 ? length_of<C> - 1 : 0), conditional_t<length_of<C> == 0, sequence<0>, C>>;

KILN_CALLS_USER_CODE
template <bool Inclusive, bool FromRight, class C, class Init, class F>
KILN_FUNCTION auto scan_elements([[maybe_unused]] C&& c, [[maybe_unused]] Init& init, [[maybe_unused]] F& f) {
    constexpr index_t length = length_of<C>;
    constexpr index_t steps = Inclusive || length == 0 ? length : length - 1;
    using inputs =
        conditional_t<FromRight, make_range<length - 1, length - 1 - steps, -1>, make_index_sequence<steps>>;
    if constexpr (any_tuple<C>) {
        using given = conditional_t<FromRight, last_argument_t<C>, first_argument_t<C>>;
        static_assert(if_called<steps, result_rule<F, const Init&, given>>{}.holds);
        constexpr index_t first = Inclusive ? 1 : 0;
        using outputs = conditional_t<FromRight, make_range<first + length - 1, first - 1, -1>,
                                      make_range<first, first + length>>;
        return detail::scan_types(KILN_FORWARD(c), KILN_MOVE(init), f, inputs{}, outputs{});
    } else {
        static_assert(result_rule<F, const Init&, array_element_t<C>>{}.holds);
        static_assert(array_scan_rule<F, Init, array_element_t<C>>{}.holds);
        using accumulator = typename array_scan_rule<F, Init, array_element_t<C>>::accumulator;
        if constexpr (length == 0) {
            return array<accumulator, 0>{};
        } else if constexpr (steps == 0) {
            return array<accumulator, 1>{static_cast<accumulator>(KILN_MOVE(init))};
        } else if constexpr (FromRight) {
            return kiln::reverse(detail::scan_values<Inclusive>(KILN_FORWARD(c), init, f, inputs{}));
        } else {
            return detail::scan_values<Inclusive>(KILN_FORWARD(c), init, f, inputs{});
        }
    }
}

template <class C>
concept tuple_or_array = __is_base_of(container_kind, kind_of<C>) && !__is_base_of(sequence_kind, kind_of<C>);

} // namespace detail

/// `r[i]` reduces `c[0]` to `c[i]`: `<1, 2, 3>` from 0 with `plus` gives `<1, 3, 6>`.
KILN_CALLS_USER_CODE
template <detail::tuple_or_array C, class Init, class F>
KILN_FUNCTION auto inclusive_scan(C&& c, Init init, F&& f) {
    return detail::scan_elements<true, false>(KILN_FORWARD(c), init, f);
}

/// `r[i]` reduces what comes before `c[i]`: `<1, 2, 3>` from 0 with `plus` gives `<0, 1, 3>`.
KILN_CALLS_USER_CODE
template <detail::tuple_or_array C, class Init, class F>
KILN_FUNCTION auto exclusive_scan(C&& c, Init init, F&& f) {
    return detail::scan_elements<false, false>(KILN_FORWARD(c), init, f);
}

/// `r[i]` reduces from the last element down to `c[i]`: `<1, 2, 3>` from 0 with `plus` gives `<6, 5, 3>`.
KILN_CALLS_USER_CODE
template <detail::tuple_or_array C, class Init, class F>
KILN_FUNCTION auto reverse_inclusive_scan(C&& c, Init init, F&& f) {
    return detail::scan_elements<true, true>(KILN_FORWARD(c), init, f);
}

/// `r[i]` reduces what comes after `c[i]`. Extents `<2, 3, 4>` from 1 with `multiplies` give the strides
/// `<12, 4, 1>`.
KILN_CALLS_USER_CODE
template <detail::tuple_or_array C, class Init, class F>
KILN_FUNCTION auto reverse_exclusive_scan(C&& c, Init init, F&& f) {
    return detail::scan_elements<false, true>(KILN_FORWARD(c), init, f);
}

// A sequence needs a static `init` and a stateless `f`, which is given plain integers.

template <index_t... Values, class Init, class F>
KILN_FUNCTION auto inclusive_scan(sequence<Values...>, Init, F&&) {
    return detail::lift<detail::scan_list<true, false, Init, F, sizeof...(Values)>(
        {{Values...}, sizeof...(Values)})>{};
}

template <index_t... Values, class Init, class F>
KILN_FUNCTION auto exclusive_scan(sequence<Values...>, Init, F&&) {
    return detail::lift<detail::scan_list<false, false, Init, F, sizeof...(Values)>(
        {{Values...}, sizeof...(Values)})>{};
}

template <index_t... Values, class Init, class F>
KILN_FUNCTION auto reverse_inclusive_scan(sequence<Values...>, Init, F&&) {
    return detail::lift<detail::scan_list<true, true, Init, F, sizeof...(Values)>(
        {{Values...}, sizeof...(Values)})>{};
}

template <index_t... Values, class Init, class F>
KILN_FUNCTION auto reverse_exclusive_scan(sequence<Values...>, Init, F&&) {
    return detail::lift<detail::scan_list<false, true, Init, F, sizeof...(Values)>(
        {{Values...}, sizeof...(Values)})>{};
}

} // namespace kiln
