// Reductions from the left and from the right.
#pragma once

#include "kiln/reduce/wrapping.hpp"

namespace kiln {
namespace detail {

/// A namespace of its own, so that each step of a fold has one operator to consider.
namespace folding {

/// `Element` is a reference, or static.
template <class F, class Element>
struct step {
    F& f;
    Element element;
};

/// For unevaluated operands. Unlike `declval`, it leaves no move constructor to be looked for.
template <class F, class Element>
KILN_HOST_DEVICE step<F, Element> any_step();

/// The operator is `->*`, for which compilers try the fewest built-in meanings.
KILN_CALLS_USER_CODE
template <class Accumulator, class F, class Element>
KILN_INLINE call_result_t<F, Accumulator, Element> operator->*(Accumulator accumulator,
                                                               step<F, Element> next) {
    return next.f(KILN_MOVE(accumulator), static_cast<Element&&>(next.element));
}

} // namespace folding

/// Whether each step takes the result of the one before, and gives a value.
template <class F, class Init, class Elements>
inline constexpr bool steps_chain = false;
template <class F, class Init, class... Elements>
inline constexpr bool steps_chain<F, Init, type_list<Elements...>> =
    requires { sizeof(decltype((detail::declval<Init>()->*...->*folding::any_step<F, Elements>()))&); };

template <bool FromRight, class C>
using visiting_order = conditional_t<FromRight, reversed_positions_of<C>, positions_of<C>>;

template <class C, class Positions>
using arguments_at = typename readings<C, Positions>::type;

/// Whether the accumulator keeps the type that the first step gives it.
template <class F, class Init, class Element>
concept settles =
    same_as<call_result_t<F, call_result_t<F, Init, Element>, Element>, call_result_t<F, Init, Element>> &&
    __is_assignable(call_result_t<F, Init, Element>&, call_result_t<F, Init, Element>);

template <class T>
concept plain_number = builtin_integer<T> || same_as<T, bool>;

template <class F, class Init>
concept folds_statically =
    is_constant<integer_t<Init>> && integer_or_bool<Init> && stateless<remove_cvref_t<F>> &&
    plain_number<unwrapped_t<call_result_t<remove_cvref_t<F>, value_t<Init>, index_t>>>;

/// Each reduction takes the cheapest way that serves.
enum class fold_way : unsigned char {
    /// There is no element.
    none,
    /// A constexpr loop over a sequence.
    static_loop,
    /// A sequence gives plain integers to a number, and `number`s to an accumulator that could make use of
    /// them.
    as_an_array,
    /// A plain loop, while the accumulator keeps its type.
    loop,
    /// A fold expression, which instantiates each step.
    expression,
};

template <class C, class Init, class F>
KILN_FUNCTION fold_way way_to_fold() {
    if constexpr (!container<C>) {
        return fold_way::loop;
    } else if constexpr (length_of<C> == 0) {
        return fold_way::none;
    } else if constexpr (any_array<C>) {
        return requires {
            requires length_of<C> != 1 && settles<F, Init, array_element_t<C>>;
        } ? fold_way::loop : fold_way::expression;
    } else if constexpr (any_tuple<C>) {
        return fold_way::expression;
    } else if constexpr (folds_statically<F, Init>) {
        return fold_way::static_loop;
    } else if constexpr (arithmetic<value_t<Init>>) {
        return fold_way::as_an_array;
    } else {
        return requires {
            requires(length_of<C> > max_tuple_length) && settles<F, Init, element_t<0, C>>;
        } ? fold_way::as_an_array : fold_way::expression;
    }
}

template <bool FromRight, class C, class Init, class F>
KILN_FUNCTION bool can_fold() {
    constexpr fold_way way = detail::way_to_fold<C, Init, F>();
    if constexpr (way == fold_way::as_an_array) {
        return detail::can_fold<FromRight, multi_index<length_of<C>>, Init, F>();
    } else if constexpr (!container<C>) {
        return requires {
            requires settles<F, Init, array_element_t<C>> &&
                         __is_constructible(call_result_t<F, Init, array_element_t<C>>, Init);
        };
    } else if constexpr (way != fold_way::expression) {
        return true;
    } else if constexpr (length_of<C> > max_tuple_length) {
        return gives_a_value<F, Init, argument_t<0, C>>; // A rule refuses the length.
    } else {
        return steps_chain<F, Init, arguments_at<C, visiting_order<FromRight, C>>>;
    }
}

template <class F, class Init, class C, bool FromRight = false, class Kind = kind_of<C>>
inline constexpr bool callable_accepts_accumulator_and_element = detail::can_fold<FromRight, C, Init, F>();

/// From the left, a tuple's leaves are at hand.
template <class F, class Init, class C>
inline constexpr bool callable_accepts_accumulator_and_element<F, Init, C, false, tuple_kind> =
    steps_chain<F, Init, elements_of<C>>;

template <index_t Length>
struct changing_accumulator_rule : rule {
    static_assert(bool{Length <= max_tuple_length},
                  "kiln::reduce: the limit is 256 elements when the accumulator changes type");
};

KILN_CALLS_USER_CODE
template <class C, class Init, class F, index_t... Is>
KILN_INLINE auto fold_types([[maybe_unused]] C&& c, Init& init, [[maybe_unused]] F& f, sequence<Is...>) {
    return (KILN_MOVE(init)->*...->*folding::step<F, decltype(KILN_ELEMENT(Is, c))>{f, KILN_ELEMENT(Is, c)});
}

KILN_CALLS_USER_CODE
template <class C, class Init, class F, class Owner, class... Leaves>
KILN_INLINE auto fold_types([[maybe_unused]] C&& c, Init& init, [[maybe_unused]] F& f,
                            const leaves<Owner, Leaves...>*) {
    using read = passed_as<C>;
    return (KILN_MOVE(init)
                ->*...->*folding::step<F, typename read::template of<Leaves>>{f, KILN_LEAF(Leaves, read, c)});
}

KILN_CALLS_USER_CODE
template <bool FromRight, class C, class Init, class F>
KILN_FUNCTION auto fold_values(C&& c, Init& init, F& f) {
    using accumulator = call_result_t<F, Init, array_element_t<C>>;
    if constexpr (!container<C>) {
        if (c.empty()) {
            return static_cast<accumulator>(detail::value_for<accumulator>(KILN_MOVE(init)));
        }
    }
    const index_t last = c.size() - 1;
    accumulator result = f(KILN_MOVE(init), static_cast<array_element_t<C>>(c.data()[FromRight ? last : 0]));
    for (index_t i = 1; i <= last; ++i) {
        result = f(KILN_MOVE(result), static_cast<array_element_t<C>>(c.data()[FromRight ? last - i : i]));
    }
    return result;
}

KILN_CALLS_USER_CODE
template <class F, index_t N, class Init>
KILN_FUNCTION auto fold_list(const index_list<N>& list, Init init, bool from_right) {
    on_values_t<F> f{}; // NOLINT(misc-const-correctness)
    unwrapped_t<call_result_t<on_values_t<F>, Init, index_t>> accumulator =
        f(Init{init}, index_t{list.values[from_right ? N - 1 : 0]});
    for (index_t i = 1; i < N; ++i) {
        accumulator = f(KILN_MOVE(accumulator), index_t{list.values[from_right ? N - 1 - i : i]});
    }
    return accumulator;
}

KILN_CALLS_USER_CODE
template <bool FromRight, class C, class Init, class F>
KILN_INLINE auto fold([[maybe_unused]] C&& c, Init& init, [[maybe_unused]] F& f) {
    constexpr fold_way way = detail::way_to_fold<C, Init, F>();
    if constexpr (way == fold_way::none) {
        return KILN_MOVE(init);
    } else if constexpr (way == fold_way::static_loop) {
        constexpr auto result =
            detail::fold_list<F>(detail::list_of(native_t<C>{}), integer_t<Init>::value, FromRight);
        if constexpr (exact_arithmetic<remove_cvref_t<F>>) {
            return exact_constant<decltype(value_t<Init>{} + 0), result>{};
        } else {
            return constant<result>{};
        }
    } else if constexpr (way == fold_way::as_an_array) {
        return detail::fold<FromRight>(kiln::to_array(c), init, f);
    } else if constexpr (way == fold_way::loop) {
        return detail::fold_values<FromRight>(KILN_FORWARD(c), init, f);
    } else {
        static_assert(changing_accumulator_rule<length_of<C>>{}.holds);
        // GCC and nvcc go on after a refusal, so they get no steps to take.
        using order =
            conditional_t<(length_of<C> > max_tuple_length), sequence<>, visiting_order<FromRight, C>>;
        return detail::fold_types(KILN_FORWARD(c), init, f, order{});
    }
}

template <class F>
struct flipped : wrapping<F> {
    KILN_CALLS_USER_CODE
    template <class A, class B>
    KILN_INLINE call_result_t<F, B, A> operator()(A&& a, B&& b) const {
        return this->call(KILN_FORWARD(b), KILN_FORWARD(a));
    }
};

/// `f(x, accumulator)` as `f(accumulator, x)`. Sums and products stay as they are, and so stay exact.
template <class C, class F>
using accumulator_first =
    conditional_t<index_sequence<C> && one_of<remove_cvref_t<F>, plus_function, multiplies_function>,
                  remove_cvref_t<F>, flipped<remove_reference_t<F>>>;

template <class F, class Init, class C>
concept callable_accepts_element_and_accumulator =
    callable_accepts_accumulator_and_element<accumulator_first<C, F>, Init, C>;

} // namespace detail

/// `f(f(f(init, c[0]), c[1]), c[2])`. The accumulator may change type.
/// A sequence with a static `init` and a stateless `f` gives a constant.
KILN_CALLS_USER_CODE
template <any_list C, class Init, class F, class = detail::must_be_a_list<C>>
    requires detail::callable_accepts_accumulator_and_element<F, Init, C>
KILN_INLINE auto reduce(C&& c, Init init, F&& f) {
    if constexpr (any_tuple<C>) {
        return detail::fold_types(KILN_FORWARD(c), init, f, detail::parts_of<C>{});
    } else {
        return detail::fold<false>(KILN_FORWARD(c), init, f);
    }
}

/// `f(f(f(init, c[2]), c[1]), c[0])`.
KILN_CALLS_USER_CODE
template <any_list C, class Init, class F>
    requires detail::callable_accepts_accumulator_and_element<F, Init, C, true>
KILN_INLINE auto reduce_right(C&& c, Init init, F&& f) {
    return detail::fold<true>(KILN_FORWARD(c), init, f);
}

/// `f(c[2], f(c[1], f(c[0], init)))`: Composable Kernel's order of arguments, for code ported from it.
KILN_CALLS_USER_CODE
template <any_list C, class F, class Init>
    requires(bool{detail::callable_accepts_element_and_accumulator<F, Init, C>})
KILN_INLINE auto container_reduce(C&& c, F&& f, Init init) {
    return kiln::reduce(KILN_FORWARD(c), KILN_MOVE(init), detail::wrap<detail::accumulator_first<C, F>>(f));
}

KILN_NAMES_ITS_RULE(reduce, callable_accepts_accumulator_and_element)
KILN_NAMES_ITS_RULE(reduce_right, callable_accepts_accumulator_and_element)
KILN_NAMES_ITS_RULE(container_reduce, callable_accepts_element_and_accumulator)

} // namespace kiln
