// Algorithms that hand a container's elements to a callable, or make tuples. All go from left to right.
#pragma once

#include "kiln/tuple/direct.hpp"

namespace kiln {
namespace detail {

KILN_CALLS_USER_CODE
template <class F, index_t... Is>
KILN_INLINE auto generate_elements([[maybe_unused]] F& f, sequence<Is...>) {
    return tuple<kept_t<decltype(f(number<Is>{}))>...>{f(number<Is>{})...};
}

KILN_CALLS_USER_CODE
template <class C, class F, index_t... Is>
KILN_INLINE void visit_elements([[maybe_unused]] C&& c, [[maybe_unused]] F& f, sequence<Is...>) {
    KILN_IN_ORDER(f(KILN_ELEMENT(Is, c)));
}

KILN_CALLS_USER_CODE
template <class C, class F, class Owner, class... Leaves>
KILN_INLINE void visit_elements([[maybe_unused]] C&& c, [[maybe_unused]] F& f,
                                const leaves<Owner, Leaves...>*) {
    KILN_IN_ORDER(f(KILN_LEAF(Leaves, passed_as<C>, c)));
}

KILN_CALLS_USER_CODE
template <class C, class F, index_t... Is>
KILN_INLINE decltype(auto) unpack_elements([[maybe_unused]] C&& c, F&& f, sequence<Is...>) {
    // The rule speaks only if the call fails, since it knows no callable that must be an rvalue.
    constexpr bool accepts = requires { KILN_FORWARD(f)(KILN_ELEMENT(Is, c)...); };
    static_assert(conditional_t<accepts, rule, call_rule<F, argument_t<Is, C>...>>{}.holds);
    return KILN_FORWARD(f)(KILN_ELEMENT(Is, c)...);
}

KILN_CALLS_USER_CODE
template <index_t I, class... Cs>
KILN_INLINE auto zip_row(Cs&&... cs) {
    return tuple<element_t<I, Cs>...>{static_cast<element_t<I, Cs>>(KILN_ELEMENT(I, cs))...};
}

KILN_CALLS_USER_CODE
template <index_t... Is, class... Cs>
KILN_INLINE auto zip_rows(sequence<Is...>, [[maybe_unused]] Cs&&... cs) {
    return tuple<decltype(detail::zip_row<Is>(KILN_FORWARD(cs)...))...>{
        detail::zip_row<Is>(KILN_FORWARD(cs)...)...};
}

template <class... Integers>
KILN_FUNCTION auto checked_list(Integers... values) {
    index_list<sizeof...(Integers)> result{};
    KILN_IN_ORDER(result.push(detail::widen(values)));
    return result;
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
KILN_INLINE auto generate_tuple(F&& f) {
    static_assert(detail::if_called<N, detail::result_rule<F, number<0>>>{}.holds);
    return detail::generate_elements(f, typename detail::tuple_length_rule<N>::positions{});
}

/// Calls `f(c[0])`, `f(c[1])`, and so on. A sequence gives `number`s.
template <container C, class F>
KILN_INLINE void for_each(C&& c, F&& f) {
    static_assert(
        detail::if_called<detail::length_of<C>, detail::call_rule<F, detail::first_argument_t<C>>>{}.holds);
    detail::visit_elements(KILN_FORWARD(c), f, detail::parts_of<C>{});
}

/// `f(c[0], c[1], ...)`. A sequence gives `number`s.
KILN_CALLS_USER_CODE
template <container C, class F>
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
template <class... Ts>
KILN_INLINE auto to_sequence(const tuple<Ts...>&) {
    static_assert(detail::static_elements_rule<Ts...>{}.holds);
    return detail::lift<detail::checked_list(detail::remove_cvref_t<Ts>::value...)>{};
}

template <index_t... Values>
KILN_INLINE sequence<Values...> to_sequence(sequence<Values...>) {
    return {};
}

} // namespace kiln
