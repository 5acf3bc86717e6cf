// Running reductions. The result has the kind and length of the input, and `f` is called only for the values
// that it holds: an exclusive scan never forms the total.
#pragma once

#include "kiln/reduce/fold.hpp"

namespace kiln {
namespace detail {

template <bool Inclusive, bool FromRight>
struct scan_order {
    static constexpr bool is_inclusive = Inclusive;
    static constexpr bool is_from_right = FromRight;

    /// How many times `f` is called.
    static KILN_FUNCTION index_t steps(index_t length) {
        return Inclusive || length == 0 ? length : length - 1;
    }

    /// The position that comes `i`-th.
    static KILN_FUNCTION index_t position(index_t i, index_t length) {
        return FromRight ? length - 1 - i : i;
    }
};

/// Has `scan<Order>(c, init, f)`, and `accepts<Order, C, Init, F>`, for the kinds that hold objects.
template <class Kind>
struct scanning;

// Sequences.

/// Works in place, and stops at the first value that is no `index_t`.
KILN_CALLS_USER_CODE
template <bool Inclusive, bool FromRight, class F, index_t N, class Accumulator>
KILN_FUNCTION index_list<N> scan_list(index_list<N> list, Accumulator accumulator) {
    F f{};                                 // NOLINT(misc-const-correctness)
    [[maybe_unused]] index_t previous = 0; // NOLINT(misc-const-correctness)
    wide_t next = accumulator;
    for (index_t step = 0; step < N; ++step) {
        index_t& slot = list.values[FromRight ? N - 1 - step : step];
        if constexpr (Inclusive) {
            next = f(+accumulator, +slot);
        } else {
            next = step == 0 ? next : f(+accumulator, +previous);
            previous = slot;
        }
        slot = static_cast<index_t>(next);
        accumulator = static_cast<Accumulator>(next);
        if (slot != next || accumulator != next) {
            list.misfit =
                detail::fits<long_index_t>(next) ? static_cast<long_index_t>(next) : highest<long_index_t>;
            break;
        }
    }
    return list;
}

template <class F, class Init>
inline constexpr bool scans_integers = integer<Init> && gives_an_integer<F, index_t, index_t>;

template <class Order, class Sequence, class Init, class F>
struct scanned_sequence;
template <bool Inclusive, bool FromRight, index_t... Values, class Init, class F>
struct scanned_sequence<scan_order<Inclusive, FromRight>, sequence<Values...>, Init, F> {
    static_assert(meaning_of<Init>::is_static,
                  "kiln: a sequence's scan needs a static initial value, such as 0_c");
    static_assert(is_stateless<remove_cvref_t<F>>,
                  "kiln: the callable of a sequence's scan must be stateless: a lambda must not capture");
    using type = typename lifted<detail::scan_list<Inclusive, FromRight, on_values_t<F>, sizeof...(Values)>(
        {{Values...}, sizeof...(Values)}, +Init::value)>::type;
};

// Tuples.

/// The accumulator of a `Scan` after this many steps.
template <class Scan, index_t Steps>
struct accumulated {
    using type = typename Scan::template result<typename accumulated<Scan, Steps - 1>::type, Steps - 1>;

    type value;

    KILN_DESTROYS_USER_TYPES(accumulated)
};
template <class Scan>
struct accumulated<Scan, 0> {
    using type = typename Scan::first;

    type value;

    KILN_DESTROYS_USER_TYPES(accumulated)
};

template <class Order, class C, class Init, class F>
struct tuple_scan {
    using first = Init;

    template <index_t Step>
    static constexpr index_t input = Order::position(Step, length_of<C>);

    template <class Accumulator, index_t Step>
    using result = call_result_t<F, const Accumulator&, argument_t<input<Step>, C>>;
};

/// All the accumulators. Each is made from the base before it, and none moves until the end.
template <class Scan, class Steps>
struct trail;
template <class Scan, index_t... Steps>
struct trail<Scan, sequence<Steps...>> : accumulated<Scan, 0>, accumulated<Scan, Steps + 1>... {
    template <index_t Step>
    using after = accumulated<Scan, Step>;

    KILN_CALLS_USER_CODE
    template <class C, class F>
    KILN_INLINE trail([[maybe_unused]] C&& c, typename Scan::first& init, [[maybe_unused]] F& f)
        : accumulated<Scan, 0>{KILN_MOVE(init)},
          accumulated<Scan, Steps + 1>{f(static_cast<const after<Steps>&>(*this).value,
                                         KILN_ELEMENT(Scan::template input<Steps>, c))}... {}

    /// The results, in the order of the positions `Is`.
    KILN_CALLS_USER_CODE
    template <class Order, index_t... Is>
    KILN_INLINE auto take(sequence<Is...>) {
        return take_after(
            sequence<(Order::position(Is, sizeof...(Is)) + (Order::is_inclusive ? 1 : 0))...>{});
    }

    KILN_CALLS_USER_CODE
    template <index_t... Chosen>
    KILN_INLINE auto take_after(sequence<Chosen...>) {
        return tuple<typename after<Chosen>::type...>(static_cast<after<Chosen>&&>(*this).value...);
    }
};

/// `F`, as a scan calls it. For constraints only.
template <class F>
struct keeping_its_accumulator {
    template <class Accumulator, class Element>
    KILN_HOST_DEVICE call_result_t<F, const Accumulator&, Element> operator()(const Accumulator&, Element&&);
};

template <>
struct scanning<tuple_kind> {
    template <class Order, index_t Length>
    using inputs = make_range<Order::position(0, Length), Order::position(Order::steps(Length), Length),
                              (Order::is_from_right ? -1 : 1)>;

    template <class Order, class C, class Init, class F>
    static constexpr bool accepts =
        steps_chain<keeping_its_accumulator<F>, Init, arguments_at<C, inputs<Order, length_of<C>>>>;

    KILN_CALLS_USER_CODE
    template <class Order, class C, class Init, class F>
    static KILN_INLINE auto scan(C&& c, Init& init, F& f) {
        using all = trail<tuple_scan<Order, C, Init, F>, make_index_sequence<Order::steps(length_of<C>)>>;
        return all(KILN_FORWARD(c), init, f).template take<Order>(positions_of<C>{});
    }
};

// Arrays and vectors.

template <class F, class Init, class Element>
struct array_scan_rule : rule {
    using accumulator = call_result_t<F, const Init&, Element>;
    static_assert(bool{same_as<call_result_t<F, const accumulator&, Element>, accumulator>},
                  "kiln: the accumulator of an array's scan must keep its type");
};

/// A generator of the results, in the order of the steps. `running` starts as the first.
template <class Order>
struct running_scan {
    KILN_CALLS_USER_CODE
    template <class Accumulator, class C, class Init, class F>
    static KILN_INLINE const Accumulator& at(index_t i, Accumulator& running, C&& c, const Init& init, F& f) {
        const index_t step = Order::is_inclusive ? i : i - 1;
        if (i > 0) {
            auto& element = c.data()[Order::position(step, c.size())];
            running = step == 0 ? f(init, static_cast<array_element_t<C>>(element))
                                : f(static_cast<const Accumulator&>(running),
                                    static_cast<array_element_t<C>>(element));
        }
        return running;
    }
};

template <of_one_type Kind>
struct scanning<Kind> {
    template <class Order, class C, class Init, class F>
    static constexpr bool accepts = requires {
        requires gives_a_value<F, const Init&, array_element_t<C>> &&
                     gives_a_value<F, const call_result_t<F, const Init&, array_element_t<C>>&,
                                   array_element_t<C>>;
    };

    KILN_CALLS_USER_CODE
    template <class Order, class Accumulator, class C, class Init, class F>
    static KILN_INLINE Accumulator first_result([[maybe_unused]] C&& c, const Init& init,
                                                [[maybe_unused]] F& f) {
        if constexpr (Order::is_inclusive) {
            return f(init, static_cast<array_element_t<C>>(c.data()[Order::position(0, c.size())]));
        } else {
            return static_cast<Accumulator>(detail::value_for<Accumulator>(init));
        }
    }

    KILN_CALLS_USER_CODE
    template <class Order, class C, class Init, class F>
    static KILN_FUNCTION auto scan(C&& c, const Init& init, F& f) {
        static_assert(array_scan_rule<F, Init, array_element_t<C>>{}.holds);
        using accumulator = typename array_scan_rule<F, Init, array_element_t<C>>::accumulator;
        using result = conditional_t<container<C>, array<accumulator, length_of<C>>,
                                     inplace_vector<accumulator, length_of<C>>>;
        if constexpr (!container<C> || length_of<C> == 0) {
            if (c.empty()) {
                return result{};
            }
        }
        accumulator running = first_result<Order, accumulator>(KILN_FORWARD(c), init, f);
        result steps = Kind::template build<accumulator, length_of<C>, running_scan<Order>>(
            c.size(), running, KILN_FORWARD(c), init, f);
        if constexpr (Order::is_from_right) {
            return kiln::reverse(KILN_MOVE(steps));
        } else {
            return steps;
        }
    }
};

template <class F, class Init, class C, class Order, class Kind = kind_of<C>>
inline constexpr bool callable_accepts_accumulator_and_element_of_scan =
    scanning<Kind>::template accepts<Order, C, Init, F>;
template <class F, class Init, class C, class Order>
inline constexpr bool callable_accepts_accumulator_and_element_of_scan<F, Init, C, Order, sequence_kind> =
    scans_integers<F, Init>;

using inclusive = scan_order<true, false>;
using exclusive = scan_order<false, false>;
using reverse_inclusive = scan_order<true, true>;
using reverse_exclusive = scan_order<false, true>;

} // namespace detail

// A sequence needs a static `init` and a stateless `f`, which is given plain integers.

/// `r[i]` reduces `c[0]` to `c[i]`: `<1, 2, 3>` from 0 with `plus` gives `<1, 3, 6>`.
KILN_CALLS_USER_CODE
template <any_list C, class Init, class F>
    requires detail::callable_accepts_accumulator_and_element_of_scan<F, Init, C, detail::inclusive>
KILN_FUNCTION auto inclusive_scan([[maybe_unused]] C&& c, [[maybe_unused]] Init init,
                                  [[maybe_unused]] F&& f) {
    if constexpr (detail::is_sequence_kind<detail::kind_of<C>>) {
        return typename detail::scanned_sequence<detail::inclusive, detail::native_t<C>, Init, F>::type{};
    } else {
        return detail::scanning<detail::kind_of<C>>::template scan<detail::inclusive>(KILN_FORWARD(c), init,
                                                                                      f);
    }
}

/// `r[i]` reduces what comes before `c[i]`: `<1, 2, 3>` from 0 with `plus` gives `<0, 1, 3>`.
KILN_CALLS_USER_CODE
template <any_list C, class Init, class F>
    requires detail::callable_accepts_accumulator_and_element_of_scan<F, Init, C, detail::exclusive>
KILN_FUNCTION auto exclusive_scan([[maybe_unused]] C&& c, [[maybe_unused]] Init init,
                                  [[maybe_unused]] F&& f) {
    if constexpr (detail::is_sequence_kind<detail::kind_of<C>>) {
        return typename detail::scanned_sequence<detail::exclusive, detail::native_t<C>, Init, F>::type{};
    } else {
        return detail::scanning<detail::kind_of<C>>::template scan<detail::exclusive>(KILN_FORWARD(c), init,
                                                                                      f);
    }
}

/// `r[i]` reduces from the last element down to `c[i]`: `<1, 2, 3>` from 0 with `plus` gives `<6, 5, 3>`.
KILN_CALLS_USER_CODE
template <any_list C, class Init, class F>
    requires detail::callable_accepts_accumulator_and_element_of_scan<F, Init, C, detail::reverse_inclusive>
KILN_FUNCTION auto reverse_inclusive_scan([[maybe_unused]] C&& c, [[maybe_unused]] Init init,
                                          [[maybe_unused]] F&& f) {
    if constexpr (detail::is_sequence_kind<detail::kind_of<C>>) {
        return typename detail::scanned_sequence<detail::reverse_inclusive, detail::native_t<C>, Init,
                                                 F>::type{};
    } else {
        return detail::scanning<detail::kind_of<C>>::template scan<detail::reverse_inclusive>(KILN_FORWARD(c),
                                                                                              init, f);
    }
}

/// `r[i]` reduces what comes after `c[i]`. Extents `<2, 3, 4>` from 1 with `multiplies` give the strides
/// `<12, 4, 1>`.
KILN_CALLS_USER_CODE
template <any_list C, class Init, class F>
    requires detail::callable_accepts_accumulator_and_element_of_scan<F, Init, C, detail::reverse_exclusive>
KILN_FUNCTION auto reverse_exclusive_scan([[maybe_unused]] C&& c, [[maybe_unused]] Init init,
                                          [[maybe_unused]] F&& f) {
    if constexpr (detail::is_sequence_kind<detail::kind_of<C>>) {
        return typename detail::scanned_sequence<detail::reverse_exclusive, detail::native_t<C>, Init,
                                                 F>::type{};
    } else {
        return detail::scanning<detail::kind_of<C>>::template scan<detail::reverse_exclusive>(KILN_FORWARD(c),
                                                                                              init, f);
    }
}

KILN_NAMES_ITS_RULE(inclusive_scan, callable_accepts_accumulator_and_element)
KILN_NAMES_ITS_RULE(exclusive_scan, callable_accepts_accumulator_and_element)
KILN_NAMES_ITS_RULE(reverse_inclusive_scan, callable_accepts_accumulator_and_element)
KILN_NAMES_ITS_RULE(reverse_exclusive_scan, callable_accepts_accumulator_and_element)

} // namespace kiln
