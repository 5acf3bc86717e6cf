// From sequences to lists of values, and back.
#pragma once

#include "kiln/sequence/sequence.hpp"

namespace kiln::detail {

template <index_t... Values>
KILN_FUNCTION index_list<sizeof...(Values)> list_of(sequence<Values...>) {
    return {{Values...}, sizeof...(Values)};
}

/// The list of some built-in integers, of any types.
template <class... Integers>
KILN_FUNCTION auto list_from(Integers... values) {
    index_list<sizeof...(Integers)> result{};
    KILN_IN_ORDER(result.push(detail::widen(values)));
    return result;
}

template <wide_t Misfit>
struct element_fits_rule : rule {
    static_assert(Misfit == 0, "kiln::sequence: every element must fit index_t");
};

template <auto List, long_index_t Misfit = List.misfit>
struct lifted {
    static_assert(Misfit == 0, "kiln::sequence: every element must fit index_t");
    using type = typename expand<List.size>::template values<List>;
};

/// The sequence of a list's values. A misfit is refused.
template <auto List>
using lift = typename lifted<List>::type;

#if KILN_HOSTED
template <builtin_integer T, T... Values>
struct native<std::integer_sequence<T, Values...>> {
    using type = lift<detail::list_from(Values...)>;
};
#endif

/// `type` is the sequence of a container of static integers.
template <class C>
struct static_integers {};
template <index_t... Values>
struct static_integers<sequence<Values...>> {
    using type = sequence<Values...>;
};

template <class C>
using sequence_t = typename static_integers<native_t<C>>::type;

/// A sequence, or a tuple of static integers.
template <class C>
concept of_static_integers = requires { typename sequence_t<C>; };

} // namespace kiln::detail
