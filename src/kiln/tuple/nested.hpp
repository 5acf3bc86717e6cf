// Containers within containers. A leaf is whatever is no sequence, tuple or array. Recursion here follows
// the nesting, never a length.
#pragma once

#include "kiln/tuple/algorithm.hpp"

namespace kiln {
namespace detail {

/// What the nesting of a type looks like.
template <class T, class Positions = void>
struct nesting {
    static constexpr index_t depth = 0;
    static constexpr index_t leaf_count = 1;
};

template <class T>
using nesting_of = nesting<remove_cvref_t<T>>;

template <container C>
struct nesting<C, void> : nesting<C, positions_of<C>> {};

KILN_FUNCTION index_t largest(const index_t* values, index_t count) {
    index_t result = 0;
    for (index_t i = 0; i < count; ++i) {
        result = values[i] > result ? values[i] : result;
    }
    return result;
}

KILN_FUNCTION index_t total(const index_t* values, index_t count) {
    index_t result = 0;
    for (index_t i = 0; i < count; ++i) {
        result += values[i];
    }
    return result;
}

template <container C, index_t... Is>
struct nesting<C, sequence<Is...>> {
    static constexpr index_t depths[] = {nesting_of<element_t<Is, C>>::depth..., 0};
    static constexpr index_t leaf_counts[] = {nesting_of<element_t<Is, C>>::leaf_count..., 0};
    static constexpr index_t depth = 1 + detail::largest(depths, sizeof...(Is));
    static constexpr index_t leaf_count = detail::total(leaf_counts, sizeof...(Is));
    /// How many leaves come before each element.
    using starts = sequence<detail::total(leaf_counts, Is)...>;
};

struct flattener {
    /// The leaves of an element declared as `Declared`, in a tuple.
    KILN_CALLS_USER_CODE
    template <class Declared, class X>
    static KILN_INLINE auto leaves_of(X&& x) {
        if constexpr (nesting_of<X>::depth == 0) {
            return tuple<Declared>(static_cast<Declared>(KILN_FORWARD(x)));
        } else if constexpr (nesting_of<X>::depth == 1) {
            return kiln::to_tuple(KILN_FORWARD(x));
        } else {
            return leaves_of_each(KILN_FORWARD(x), positions_of<X>{});
        }
    }

    KILN_CALLS_USER_CODE
    template <class C, index_t... Is>
    static KILN_INLINE auto leaves_of_each(C&& c, sequence<Is...>) {
        return tuple_kind::concat(leaves_of<element_t<Is, C>>(KILN_ELEMENT(Is, c))...);
    }
};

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
    : unflattener<Like, Start, positions_of<Like>, typename nesting<Like>::starts> {};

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

template <index_t Elements, index_t Leaves>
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
        if constexpr (!container<X>) {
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
        return detail::flattener::leaves_of_each(KILN_FORWARD(c), detail::positions_of<C>{});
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
KILN_INLINE auto transform_leaves(X&& x, F&& f) {
    return detail::on_leaves<detail::remove_reference_t<F>>{f}(KILN_FORWARD(x));
}

} // namespace kiln
