// Containers within containers. A leaf is whatever is no sequence, tuple or array. Recursion here follows
// the nesting, never a length.
#pragma once

#include "kiln/tuple/algorithm.hpp"

namespace kiln {
namespace detail {

/// What the nesting of a type looks like.
template <class T>
struct nesting {
    static constexpr index_t depth = 0;
    static constexpr long_index_t leaf_count = 1;
};

template <class T>
using nesting_of = nesting<remove_cvref_t<T>>;

KILN_FUNCTION index_t largest(const index_t* values, index_t count) {
    index_t result = 0;
    for (index_t i = 0; i < count; ++i) {
        result = values[i] > result ? values[i] : result;
    }
    return result;
}

/// Of `Length` elements. Where there is one type, it stands for them all.
template <index_t Length, class Elements>
struct nesting_below;
template <index_t Length, class... Ts>
struct nesting_below<Length, type_list<Ts...>> {
    static constexpr index_t depths[] = {nesting_of<Ts>::depth..., 0};
    static constexpr index_t depth = 1 + (Length == 0 ? 0 : detail::largest(depths, sizeof...(Ts)));
    static constexpr long_index_t leaf_count =
        (sizeof...(Ts) == 1 ? Length : 1) * (0 + ... + nesting_of<Ts>::leaf_count);
};

template <container C>
struct nesting<C> : nesting_below<length_of<C>, arguments_of<C>> {};

/// Whether `F` gives a value for each leaf of an `X`. A sequence's are plain integers.
template <class F, class X>
inline constexpr bool maps_leaves = gives_a_value<F, X>;
template <class F, class... Ts>
inline constexpr bool maps_leaves<F, type_list<Ts...>> = (maps_leaves<F, Ts> && ...);
template <class F, any_list C>
inline constexpr bool maps_leaves<F, C> = maps_leaves<F, arguments_of<C>>;

template <class F, class X>
concept callable_gives_a_value_for_each_leaf = maps_leaves<F, X>;

// A path leads from a container to a part of it. `reach` follows it, and `passed` is what that gives.

template <class C>
struct root_path {
    using passed = C&&;

    static KILN_INLINE passed reach(C&& c) { return KILN_FORWARD(c); }
};

template <class Parent, index_t Index, class C>
struct element_path {
    using read = reader<Index, typename Parent::passed>;
    using passed = argument_t<Index, typename Parent::passed>;

    static KILN_FUNCTION passed reach(C&& c) { return read::read(Parent::reach(KILN_FORWARD(c)), Index); }
};

/// The paths to the leaves at or below `Path`, in order.
template <class Path, class C, class Positions = void>
struct leaf_paths {
    using type = type_list<Path>;
};
template <class Path, class C>
    requires container<typename Path::passed>
struct leaf_paths<Path, C, void> : leaf_paths<Path, C, positions_of<typename Path::passed>> {};
template <class Path, class C, index_t... Is>
struct leaf_paths<Path, C, sequence<Is...>> {
    using type = decltype((type_list<>{} | ... | typename leaf_paths<element_path<Path, Is, C>, C>::type{}));
};

KILN_CALLS_USER_CODE
template <class C, class... Paths>
KILN_INLINE auto gather_leaves([[maybe_unused]] C&& c, type_list<Paths...>) {
    return tuple<typename Paths::read::type...>(
        static_cast<typename Paths::read::type>(Paths::reach(KILN_FORWARD(c)))...);
}

/// How many leaves come before each element.
template <class C, index_t... Is>
KILN_FUNCTION auto leaf_starts(sequence<Is...>) {
    index_list<sizeof...(Is)> result{};
    [[maybe_unused]] long_index_t start = 0; // NOLINT(misc-const-correctness)
    KILN_IN_ORDER(result.push(start), start += nesting_of<element_t<Is, C>>::leaf_count);
    return result;
}

/// The part of an unflattened tuple that is shaped like `Like`, and whose leaves begin at `Start`.
template <class Like, index_t Start, class Positions = void, class Starts = void>
struct unflattener {
    template <class Flat>
    using type = element_t<Start, Flat>;

    KILN_CALLS_USER_CODE
    template <class Flat>
    static KILN_INLINE type<Flat> take(Flat&& flat) {
        return static_cast<type<Flat>>(KILN_ELEMENT(Start, flat));
    }
};

template <container Like, index_t Start>
struct unflattener<Like, Start, void, void>
    : unflattener<Like, Start, positions_of<Like>, lift<detail::leaf_starts<Like>(positions_of<Like>{})>> {};

template <container Like, index_t Start, index_t... Is, index_t... Starts>
struct unflattener<Like, Start, sequence<Is...>, sequence<Starts...>> {
    template <class Flat>
    using type = tuple<
        typename unflattener<remove_cvref_t<element_t<Is, Like>>, Start + Starts>::template type<Flat>...>;

    KILN_CALLS_USER_CODE
    template <class Flat>
    static KILN_INLINE type<Flat> take([[maybe_unused]] Flat&& flat) {
        return type<Flat>(
            unflattener<remove_cvref_t<element_t<Is, Like>>, Start + Starts>::take(KILN_FORWARD(flat))...);
    }
};

template <index_t Elements, long_index_t Leaves>
struct unflatten_rule : rule {
    static_assert(Elements == Leaves,
                  "kiln::unflatten: there must be one element for each leaf of the pattern");
};

template <class F>
struct on_leaves {
    F& f;

    KILN_CALLS_USER_CODE
    template <class X>
    KILN_INLINE decltype(auto) operator()(X&& x) const {
        if constexpr (!any_list<X>) {
            return f(KILN_FORWARD(x));
        } else if constexpr (index_sequence<X>) {
            return kiln::transform(x, f);
        } else {
            return kiln::transform(KILN_FORWARD(x), *this);
        }
    }
};

} // namespace detail

/// Levels of nesting: 0 for a leaf, and 1 for a container of leaves or of nothing.
template <class T>
KILN_INLINE auto depth(const T&) {
    return number<detail::nesting<T>::depth>{};
}

/// All leaves, from left to right: `(1, ((2), 3))` gives the tuple `(1, 2, 3)`. What is flat keeps its kind.
KILN_CALLS_USER_CODE
template <container C>
KILN_INLINE auto flatten(C&& c) {
    if constexpr (detail::nesting_of<C>::depth == 1) {
        return detail::kind_of<C>::select(KILN_FORWARD(c), detail::positions_of<C>{});
    } else {
        static_assert(detail::tuple_length_rule<detail::nesting_of<C>::leaf_count>{}.holds);
        return detail::gather_leaves(KILN_FORWARD(c),
                                     typename detail::leaf_paths<detail::root_path<C>, C>::type{});
    }
}

/// The elements of `flat` in tuples nested as `like` is: `unflatten(flatten(t), t) == t`.
KILN_CALLS_USER_CODE
template <container Flat, class Like>
KILN_INLINE auto unflatten(Flat&& flat, const Like&) {
    static_assert(detail::unflatten_rule<detail::length_of<Flat>, detail::nesting<Like>::leaf_count>{}.holds);
    return detail::unflattener<Like, 0>::take(KILN_FORWARD(flat));
}

/// `f` of each leaf, from left to right, in the same nesting. `x` may be a leaf itself.
KILN_CALLS_USER_CODE
template <class X, class F>
    requires(bool{detail::callable_gives_a_value_for_each_leaf<F, X>})
KILN_INLINE auto transform_leaves(X&& x, F&& f) {
    return detail::on_leaves<detail::remove_reference_t<F>>{f}(KILN_FORWARD(x));
}

KILN_NAMES_ITS_RULE(transform_leaves, callable_gives_a_value_for_each_leaf)

} // namespace kiln
