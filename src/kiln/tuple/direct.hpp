// The commonest calls on tuples, in one function each. The shared vocabulary takes two, as its parameter can
// give the argument's value category or its leaves, but not both; here the category is known, or has no
// effect.
#pragma once

#include "kiln/tuple/kind.hpp"

namespace kiln {
namespace detail {

template <class... Ts>
inline constexpr bool transforms_directly<const tuple<Ts...>&> = true;

template <class Leaves>
concept copies_trivially = __is_trivially_copyable(Leaves) && __is_constructible(Leaves, const Leaves&);

template <class A, class B>
    requires copies_trivially<typename A::leaves> && copies_trivially<typename B::leaves>
inline constexpr bool concatenates_directly<A, B> = true;

} // namespace detail

#define KILN_READ(Leaf, t) static_cast<typename Leaf::from_const>(static_cast<const Leaf&>(t).value)

/// `transform` of a const tuple.
KILN_CALLS_USER_CODE
template <class Owner, class... Leaves, class F>
KILN_INLINES_CALLS auto transform([[maybe_unused]] const detail::leaves<Owner, Leaves...>& t,
                                  [[maybe_unused]] F&& f) {
    using first = typename detail::first_of<Leaves...>::type::from_const;
    static_assert(detail::if_called<index_t{sizeof...(Leaves)}, detail::result_rule<F, first>>{}.holds);
    return tuple<
        typename detail::kept<decltype(f(KILN_READ(Leaves, t))), typename Leaves::from_const>::type...>{
        f(KILN_READ(Leaves, t))...};
}

#undef KILN_READ

/// `concat` of two tuples whose elements a move would only copy.
template <class OwnerA, class... As, class OwnerB, class... Bs>
KILN_INLINE auto concat([[maybe_unused]] detail::leaves<OwnerA, As...> a,
                        [[maybe_unused]] detail::leaves<OwnerB, Bs...> b) {
    static_assert(detail::tuple_length_rule<index_t{sizeof...(As) + sizeof...(Bs)}>{}.holds);
    using result = tuple<typename As::type..., typename Bs::type...>;
    if constexpr (detail::made_by_cast<OwnerA> && detail::made_by_cast<OwnerB>) {
        return KILN_CAST_TO(result, static_cast<const As&>(a).value..., static_cast<const Bs&>(b).value...);
    } else {
        return result(static_cast<const As&>(a).value..., static_cast<const Bs&>(b).value...);
    }
}

} // namespace kiln
