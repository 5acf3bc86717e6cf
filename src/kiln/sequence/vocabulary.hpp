// The algorithms that serve sequence, tuple and array alike. Each gives a container of its argument's kind,
// and moves from an rvalue.
#pragma once

#include "kiln/sequence/kind.hpp"
#include "kiln/sequence/permutation.hpp"

namespace kiln {
namespace detail {

template <index_t Begin, index_t End, index_t Size>
struct slice_rule : rule {
    static_assert(0 <= Begin && Begin <= End && End <= Size,
                  "kiln::slice: the bounds must satisfy 0 <= Begin <= End <= size");
};

template <class Ids, index_t Size>
struct gather_rule : rule {
    static_assert(detail::all_below(detail::list_of(Ids{}), Size),
                  "kiln::gather: every position must be at least 0 and less than the size");
};

// Set for the arguments that tuple/direct.hpp serves at less cost.
template <class C>
inline constexpr bool transforms_directly = false;
template <class... Cs>
inline constexpr bool concatenates_directly = false;

} // namespace detail

/// Element `I`. A sequence gives a `number`, and a tuple gives its static elements by value.
template <index_t I, container C>
KILN_INLINE decltype(auto) get(C&& c) {
    static_assert(detail::index_rule<I, detail::length_of<C>>{}.holds);
    return KILN_ELEMENT(I, c);
}

template <container C>
KILN_INLINE decltype(auto) front(C&& c) {
    static_assert(detail::not_empty_rule<detail::length_of<C>>{}.holds);
    return KILN_ELEMENT(0, c);
}

template <container C>
KILN_INLINE decltype(auto) back(C&& c) {
    static_assert(detail::not_empty_rule<detail::length_of<C>>{}.holds);
    return KILN_ELEMENT(detail::length_of<C> - 1, c);
}

KILN_CALLS_USER_CODE
template <container C, class X>
KILN_INLINE auto push_front(C&& c, X&& x) {
    return detail::kind_of<C>::splice(KILN_FORWARD(c), sequence<>{}, KILN_FORWARD(x),
                                      detail::positions_of<C>{});
}

KILN_CALLS_USER_CODE
template <container C, class X>
KILN_INLINE auto push_back(C&& c, X&& x) {
    return detail::kind_of<C>::splice(KILN_FORWARD(c), detail::positions_of<C>{}, KILN_FORWARD(x),
                                      sequence<>{});
}

/// `c` with `x` in place of element `I`.
KILN_CALLS_USER_CODE
template <index_t I, container C, class X>
KILN_INLINE auto replace(C&& c, X&& x) {
    static_assert(detail::index_rule<I, detail::length_of<C>>{}.holds);
    return detail::kind_of<C>::splice(KILN_FORWARD(c), make_index_sequence<I>{}, KILN_FORWARD(x),
                                      make_range<I + 1, detail::length_of<C>>{});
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
template <container C>
KILN_INLINE auto reverse(C&& c) {
    return detail::kind_of<C>::select(KILN_FORWARD(c), detail::reversed_positions_of<C>{});
}

/// Repeats `sequence_kind::select`, to save an instantiation for each sequence.
template <index_t... Values>
KILN_INLINE auto reverse(sequence<Values...>) {
    using backward = detail::expansion<make_range<index_t{sizeof...(Values)} - 1, -1, -1>>;
    return typename backward::template values<detail::index_list<sizeof...(Values)>{{Values...}, 0}>{};
}

/// Picks elements by position: `gather(c, ids)[i] == c[ids[i]]`.
/// `gather(sequence<10, 20, 30>{}, sequence<2, 0>{})` is `sequence<30, 10>`.
KILN_CALLS_USER_CODE
template <container C, index_sequence Ids>
KILN_INLINE auto gather(C&& c, Ids ids) {
    static_assert(detail::gather_rule<Ids, detail::length_of<C>>{}.holds);
    // An element that is taken twice cannot be moved.
    using source =
        detail::conditional_t<detail::all_distinct<detail::length_of<C>>(detail::list_of(Ids{})), C&&, C&>;
    return detail::kind_of<C>::select(static_cast<source>(c), ids);
}

/// Sends elements to positions: `scatter(c, p)[p[i]] == c[i]`.
/// `scatter(sequence<10, 20, 30>{}, sequence<2, 0, 1>{})` is `sequence<20, 30, 10>`.
KILN_CALLS_USER_CODE
template <container C, index_sequence Permutation>
KILN_INLINE auto scatter(C&& c, Permutation permutation) {
    static_assert(detail::same_length_rule<detail::length_of<C>, detail::length_of<Permutation>>{}.holds);
    static_assert(detail::permutation_rule<Permutation>{}.holds);
    return detail::kind_of<C>::select(KILN_FORWARD(c), kiln::inverse_permutation(permutation));
}

/// All elements in order. Containers of different kinds give a tuple, and none give `sequence<>`.
KILN_CALLS_USER_CODE
template <container... Cs>
    requires(!detail::concatenates_directly<detail::remove_cvref_t<Cs>...>)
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
template <container C, class F>
    requires(!detail::transforms_directly<C>)
KILN_INLINE auto transform(C&& c, F&& f) {
    return detail::kind_of<C>::transform(f, detail::parts_of<C>{}, KILN_FORWARD(c));
}

/// `transform(a, b, f)[i] == f(a[i], b[i])`. Containers of different kinds give a tuple.
KILN_CALLS_USER_CODE
template <container A, container B, class F>
KILN_INLINE auto transform(A&& a, B&& b, F&& f) {
    static_assert(detail::same_length_rule<detail::length_of<A>, detail::length_of<B>>{}.holds);
    return detail::common_kind<A, B>::transform(f, detail::positions_of<A>{}, KILN_FORWARD(a),
                                                KILN_FORWARD(b));
}

/// `generate_sequence<N>(f)[i] == f(i)`, for a stateless `f`.
template <long_index_t N, class F>
KILN_INLINE auto generate_sequence(F f) {
    return detail::sequence_kind::transform(f, make_index_sequence<N>{}, make_index_sequence<N>{});
}

/// Whether the lengths and all elements are equal: a `bool_constant` whenever static parts decide it.
template <container A, container B>
KILN_INLINE auto operator==([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
    if constexpr (detail::length_of<A> == detail::length_of<B>) {
        return detail::common_kind<A, B>::equal(a, b);
    } else {
        return bool_constant<false>{};
    }
}

template <container A, container B>
KILN_INLINE auto operator!=(const A& a, const B& b) {
    return !(a == b);
}

namespace detail {

/// `(_1,2,(3,4))`.
template <container C>
struct text<C> {
    template <class Sink, index_t... Is>
    static KILN_HOST_DEVICE void write_elements([[maybe_unused]] Sink& sink, [[maybe_unused]] const C& c,
                                                sequence<Is...>) {
        KILN_IN_ORDER(sink.put(Is == 0 ? "" : ","), detail::write_text(sink, KILN_ELEMENT(Is, c)));
    }

    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const C& c) {
        sink.put("(");
        if constexpr (requires { c.data(); }) {
            for (index_t i = 0; i < length_of<C>; ++i) {
                sink.put(i == 0 ? "" : ",");
                detail::write_text(sink, c[i]);
            }
        } else {
            write_elements(sink, c, positions_of<C>{});
        }
        sink.put(")");
    }
};

} // namespace detail
} // namespace kiln
