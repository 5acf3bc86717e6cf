// The algorithms that serve sequence, tuple and array alike. Each gives a container of its argument's kind,
// and moves from an rvalue.
#pragma once

#include "kiln/sequence/kind.hpp"

namespace kiln {
namespace detail {

template <index_t Begin, index_t End, index_t Size>
struct slice_rule : rule {
    static_assert(0 <= Begin && Begin <= End && End <= Size,
                  "kiln::slice: the bounds must satisfy 0 <= Begin <= End <= size");
};

template <class... Cs>
concept of_kinds_that_join = sizeof...(Cs) == 0 || requires { typename common_kind<Cs...>; };

/// A callable that takes no plain integer is given static ones.
template <class F, class Positions>
inline constexpr bool generates_from_numbers = false;
template <class F, index_t... Is>
inline constexpr bool generates_from_numbers<F, sequence<Is...>> =
    requires(F& f) { in_order{(static_cast<void>(f(number<Is>{}) % 2), '\0')..., '\0'}; };

template <class F>
inline constexpr bool takes_an_index = requires(F& f) { f(index_t{}); };

template <class F, long_index_t N, bool TakesIntegers>
inline constexpr bool callable_gives_an_integer_for_each_index = gives_an_integer<F, index_t>;
template <class F, long_index_t N>
inline constexpr bool callable_gives_an_integer_for_each_index<F, N, false> =
    generates_from_numbers<F, make_index_sequence<(0 <= N && N <= max_sequence_length ? N : 1)>>;

KILN_CALLS_USER_CODE
template <class F, index_t... Is>
KILN_FUNCTION auto generate_list(sequence<Is...>) {
    [[maybe_unused]] F f{}; // NOLINT(misc-const-correctness)
    return detail::list_from(detail::exact_result(f(number<Is>{}))...);
}

} // namespace detail

/// Element `Index`. A sequence gives a `number`, and a tuple gives its static elements by value.
template <index_t Index, container C>
KILN_INLINE decltype(auto) get(C&& c) {
    static_assert(detail::index_rule<Index, detail::length_of<C>>{}.holds);
    return KILN_ELEMENT(Index, c);
}

template <any_list C>
KILN_INLINE decltype(auto) front(C&& c) {
    if constexpr (container<C>) {
        static_assert(detail::not_empty_rule<detail::length_of<C>>{}.holds);
        return KILN_ELEMENT(0, c);
    } else {
        return static_cast<detail::argument_t<0, C>>(c.front());
    }
}

template <any_list C>
KILN_INLINE decltype(auto) back(C&& c) {
    if constexpr (container<C>) {
        static_assert(detail::not_empty_rule<detail::length_of<C>>{}.holds);
        return KILN_ELEMENT(detail::length_of<C> - 1, c);
    } else {
        return static_cast<detail::argument_t<0, C>>(c.back());
    }
}

KILN_CALLS_USER_CODE
template <container C, detail::element_for<C> X>
KILN_INLINE auto push_front(C&& c, X x) {
    return detail::kind_of<C>::splice(KILN_FORWARD(c), sequence<>{}, KILN_MOVE(x), detail::positions_of<C>{});
}

KILN_CALLS_USER_CODE
template <container C, detail::element_for<C> X>
KILN_INLINE auto push_back(C&& c, X x) {
    return detail::kind_of<C>::splice(KILN_FORWARD(c), detail::positions_of<C>{}, KILN_MOVE(x), sequence<>{});
}

/// `c` with `x` in place of element `Index`.
KILN_CALLS_USER_CODE
template <index_t Index, container C, detail::element_for<C> X>
KILN_INLINE auto replace(C&& c, X x) {
    static_assert(detail::index_rule<Index, detail::length_of<C>>{}.holds);
    return detail::kind_of<C>::splice(KILN_FORWARD(c), make_index_sequence<Index>{}, KILN_MOVE(x),
                                      make_range<Index + 1, detail::length_of<C>>{});
}

KILN_CALLS_USER_CODE
template <container C>
KILN_INLINE auto pop_front(C&& c) {
    static_assert(detail::not_empty_rule<detail::length_of<C>>{}.holds);
    return detail::kind_of<C>::select(KILN_FORWARD(c), make_range<1, detail::length_of<C>>{});
}

KILN_CALLS_USER_CODE
template <container C>
KILN_INLINE auto pop_back(C&& c) {
    static_assert(detail::not_empty_rule<detail::length_of<C>>{}.holds);
    return detail::kind_of<C>::select(KILN_FORWARD(c), make_index_sequence<detail::length_of<C> - 1>{});
}

/// The elements from `Begin` up to `End`, which is left out.
KILN_CALLS_USER_CODE
template <index_t Begin, index_t End, container C>
KILN_INLINE auto slice(C&& c) {
    static_assert(detail::slice_rule<Begin, End, detail::length_of<C>>{}.holds);
    return detail::kind_of<C>::select(KILN_FORWARD(c), make_range<Begin, End>{});
}

KILN_CALLS_USER_CODE
template <any_list C>
KILN_INLINE auto reverse(C&& c) {
    if constexpr (container<C>) {
        return detail::kind_of<C>::select(KILN_FORWARD(c), detail::reversed_positions_of<C>{});
    } else {
        return detail::kind_of<C>::reverse(KILN_FORWARD(c));
    }
}

/// All elements in order. Containers of different kinds give a tuple, and none give `sequence<>`.
KILN_CALLS_USER_CODE
template <any_list... Cs>
    requires(bool{detail::of_kinds_that_join<Cs...>})
KILN_INLINE auto concat(Cs&&... cs) {
    if constexpr (sizeof...(Cs) == 0) {
        return sequence<>{};
    } else {
        return detail::common_kind<Cs...>::concat(KILN_FORWARD(cs)...);
    }
}

/// `transform(c, f)[i] == f(c[i])`, from left to right. On a sequence, `f` is stateless and gets plain
/// integers.
KILN_CALLS_USER_CODE
template <any_list C, class F>
    requires detail::callable_gives_a_value_for_each<F, detail::arguments_of<C>> &&
             detail::results_suit_the_kind<detail::kind_of<C>, F, index_t>
KILN_INLINE auto transform(C&& c, F&& f) {
    return detail::kind_of<C>::transform(f, detail::parts_of<C>{}, KILN_FORWARD(c));
}

/// `transform(a, b, f)[i] == f(a[i], b[i])`. Containers of different kinds give a tuple.
KILN_CALLS_USER_CODE
template <container A, container B, class F>
    requires(bool{detail::callable_gives_a_value_for_each_pair<F, A, B>}) &&
            detail::results_suit_the_kind<detail::common_kind<A, B>, F, index_t, index_t>
KILN_INLINE auto transform(A&& a, B&& b, F&& f) {
    static_assert(detail::same_length_rule<detail::length_of<A>, detail::length_of<B>>{}.holds);
    return detail::common_kind<A, B>::transform(f, detail::positions_of<A>{}, KILN_FORWARD(a),
                                                KILN_FORWARD(b));
}

/// `generate_sequence<N>(f)[i] == f(i)`, for a stateless `f`. It is given plain integers or, if it takes
/// none, `number`s: `[](static_integer auto i)`.
template <long_index_t N, class F>
    requires detail::callable_gives_an_integer_for_each_index<F, N, detail::takes_an_index<F>>
KILN_INLINE auto generate_sequence([[maybe_unused]] F f) {
    static_assert(detail::sequence_length_rule<N>{}.holds);
    static_assert(detail::stateless_rule<F>{}.holds);
    if constexpr (detail::gives_an_integer<F, index_t>) {
        return detail::sequence_kind::transform(f, make_index_sequence<N>{}, make_index_sequence<N>{});
    } else {
        constexpr auto list = detail::generate_list<F>(make_index_sequence<N>{});
        return detail::lift<list>{};
    }
}

KILN_NAMES_ITS_RULE(transform, callable_gives_a_value_for_each_element)
KILN_NAMES_ITS_RULE(generate_sequence, callable_gives_an_integer_for_each_index)

} // namespace kiln
