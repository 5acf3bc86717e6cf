// Algorithms that hand a container's elements to a callable, or make tuples. All go from left to right.
#pragma once

#include "kiln/tuple/kind.hpp"

namespace kiln {
namespace detail {

KILN_CALLS_USER_CODE
template <class F, index_t... Is>
KILN_INLINE auto generate_elements([[maybe_unused]] F& f, sequence<Is...>) {
    return tuple<typename kept_result<decltype(f(number<Is>{}))>::type...>{f(number<Is>{})...};
}

/// Has `for_each(c, f, parts)`.
template <class Kind>
struct visiting {
    KILN_CALLS_USER_CODE
    template <class C, class F, index_t... Is>
    static KILN_INLINE void for_each([[maybe_unused]] C&& c, [[maybe_unused]] F& f, sequence<Is...>) {
        KILN_IN_ORDER(f(KILN_ELEMENT(Is, c)));
    }

    KILN_CALLS_USER_CODE
    template <class C, class F, class Owner, class... Leaves>
    static KILN_INLINE void for_each([[maybe_unused]] C&& c, [[maybe_unused]] F& f,
                                     const leaves<Owner, Leaves...>*) {
        KILN_IN_ORDER(f(KILN_LEAF(Leaves, passed_as<C>, c)));
    }
};

KILN_CALLS_USER_CODE
template <class C, class F, index_t... Is>
KILN_INLINE decltype(auto) unpack_elements([[maybe_unused]] C&& c, F&& f, sequence<Is...>) {
    return KILN_FORWARD(f)(KILN_ELEMENT(Is, c)...);
}

template <class F, class Arguments>
inline constexpr bool callable_accepts_all_elements = false;
template <class F, class... Args>
inline constexpr bool callable_accepts_all_elements<F, type_list<Args...>> =
    requires { detail::declval<F>()(detail::declval<Args>()...); };

/// The `number`s below `N`. There are none where a rule will refuse that many.
template <long_index_t N, index_t Limit>
using numbers_below = elements_of<make_index_sequence<(0 <= N && N <= Limit ? N : 0)>>;

KILN_CALLS_USER_CODE
template <index_t Index, class... Cs>
KILN_INLINE auto zip_row(Cs&&... cs) {
    return tuple<element_t<Index, Cs>...>{static_cast<element_t<Index, Cs>>(KILN_ELEMENT(Index, cs))...};
}

KILN_CALLS_USER_CODE
template <index_t... Is, class... Cs>
KILN_INLINE auto zip_rows(sequence<Is...>, [[maybe_unused]] Cs&&... cs) {
    return tuple<decltype(detail::zip_row<Is>(KILN_FORWARD(cs)...))...>{
        detail::zip_row<Is>(KILN_FORWARD(cs)...)...};
}

template <class... Ts>
struct static_elements_rule : rule {
    static_assert(bool{(static_integer<Ts> && ...)},
                  "kiln::to_sequence: every element must be a static integer");
};

} // namespace detail

/// `generate_tuple<N>(f)[i] == f(number<i>{})`.
KILN_CALLS_USER_CODE
template <long_index_t N, class F>
    requires detail::callable_gives_a_value_for_each<F, detail::numbers_below<N, detail::max_tuple_length>>
KILN_INLINE auto generate_tuple(F&& f) {
    return detail::generate_elements(f, typename detail::tuple_length_rule<N>::positions{});
}

/// Calls `f(c[0])`, `f(c[1])`, and so on. A sequence gives `number`s.
KILN_CALLS_USER_CODE
template <any_list C, class F, class = detail::must_be_a_list<C>>
    requires detail::callable_accepts_each<F, detail::elements_of<C>>
KILN_INLINE void for_each(C&& c, F&& f) {
    detail::visiting<detail::kind_of<C>>::for_each(KILN_FORWARD(c), f, detail::parts_of<C>{});
}

/// `f(c[0], c[1], ...)`. A sequence gives `number`s.
KILN_CALLS_USER_CODE
template <container C, class F>
    requires detail::callable_accepts_all_elements<F, detail::tuple_kind::elements<C>>
KILN_INLINE decltype(auto) unpack(C&& c, F&& f) {
    return detail::unpack_elements(KILN_FORWARD(c), KILN_FORWARD(f), detail::positions_of<C>{});
}

/// A tuple of tuples: `zip(a, b)[i] == tuple{a[i], b[i]}`.
KILN_CALLS_USER_CODE
template <container C, container... Cs>
KILN_INLINE auto zip(C&& c, Cs&&... cs) {
    static_assert(detail::same_length_rule<detail::length_of<C>, detail::length_of<Cs>...>{}.holds);
    return detail::zip_rows(typename detail::tuple_length_rule<detail::length_of<C>>::positions{},
                            KILN_FORWARD(c), KILN_FORWARD(cs)...);
}

/// The same elements in a tuple: `sequence<1, 2>` gives `tuple<number<1>, number<2>>`.
KILN_CALLS_USER_CODE
template <container C>
KILN_INLINE auto to_tuple(C&& c) {
    return detail::tuple_kind::select(KILN_FORWARD(c),
                                      typename detail::tuple_length_rule<detail::length_of<C>>::positions{});
}

/// The sequence of a tuple of static integers.
template <integer... Ts>
KILN_INLINE auto to_sequence(const tuple<Ts...>&) {
    static_assert(detail::static_elements_rule<Ts...>{}.holds);
    return detail::sequence_t<tuple<Ts...>>{};
}

template <index_sequence S>
KILN_INLINE detail::native_t<S> to_sequence(S) {
    return {};
}

KILN_NAMES_ITS_RULE(generate_tuple, callable_gives_a_value_for_each_index)
KILN_NAMES_ITS_RULE(for_each, callable_accepts_each_element)
KILN_NAMES_ITS_RULE(unpack, callable_accepts_all_elements)

} // namespace kiln
