// Picking and regrouping modes. None of these changes which offsets a mode has.
#pragma once

#include "kiln/layout/job.hpp"

namespace kiln {
namespace detail {

template <class Layout>
inline constexpr index_t layout_rank = detail::rank_of(form_of<Layout>.parts[0]);

template <index_t I>
struct picking {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        out.add(operands[0][I]);
    }
};

template <index_t... Ids>
struct permuting {
    template <class V>
    static KILN_FUNCTION void run([[maybe_unused]] const node<V>& operands, outcome<V>& out) {
        const index_t all = out.open();
        (out.add(operands[0][Ids]), ...);
        out.close(all);
    }
};

template <index_t Begin, index_t End>
struct grouping {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        const node<V>& l = operands[0];
        const index_t all = out.open();
        out.add_modes(l, 0, Begin);
        const index_t group = out.open();
        out.add_modes(l, Begin, End);
        out.close(group);
        out.add_modes(l, End, l.rank());
        out.close(all);
    }
};

struct flattening {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        if (operands[0].is_leaf()) {
            out.add(operands[0]);
            return;
        }
        const index_t all = out.open();
        out.add_leaves(operands[0]);
        out.close(all);
    }
};

template <index_t Index, index_t Rank>
struct mode_rule : rule {
    static_assert(0 <= Index && Index < Rank,
                  "kiln::mode: the index must be at least 0 and less than the rank");
};

template <index_t Begin, index_t End, index_t Rank>
struct group_rule : rule {
    static_assert(0 <= Begin && Begin <= End && End <= Rank,
                  "kiln::group: the bounds must satisfy 0 <= Begin <= End <= rank");
};

} // namespace detail

/// The number of top-level modes. A layout of one bare leaf has 1.
template <class Shape, class Stride>
KILN_INLINE auto rank(const layout<Shape, Stride>&) {
    return number<detail::layout_rank<layout<Shape, Stride>>>{};
}

template <class Shape, class Stride>
KILN_INLINE auto depth(const layout<Shape, Stride>&) {
    return number<detail::nesting<Shape>::depth>{};
}

/// Mode `I` as a layout of its own; `mode<I, J>(l)` is `mode<J>(mode<I>(l))`.
template <index_t I, index_t... Deeper, strided_layout Layout>
KILN_INLINE auto mode(const Layout& l) {
    static_assert(detail::mode_rule<I, detail::layout_rank<Layout>>{}.holds);
    if constexpr (sizeof...(Deeper) == 0) {
        return detail::rearranged<detail::picking<I>>(l);
    } else {
        return kiln::mode<Deeper...>(kiln::mode<I>(l));
    }
}

/// `mode<i>(permute(l, ids)) == mode<ids[i]>(l)`, for a permutation `ids`.
template <strided_layout Layout, index_t... Ids>
KILN_INLINE auto permute(const Layout& l, sequence<Ids...>) {
    static_assert(detail::same_length_rule<detail::layout_rank<Layout>, sizeof...(Ids)>{}.holds);
    static_assert(detail::permutation_rule<sequence<Ids...>>{}.holds);
    return detail::rearranged<detail::permuting<Ids...>>(l);
}

/// Nests modes `Begin` up to `End` in one: `group<1, 3>` of `(2,3,4)` has the shape `(2,(3,4))`.
template <index_t Begin, index_t End, strided_layout Layout>
KILN_INLINE auto group(const Layout& l) {
    static_assert(detail::group_rule<Begin, End, detail::layout_rank<Layout>>{}.holds);
    return detail::rearranged<detail::grouping<Begin, End>>(l);
}

/// Makes each leaf a mode.
template <strided_layout Layout>
KILN_INLINE auto flatten(const Layout& l) {
    return detail::rearranged<detail::flattening>(l);
}

} // namespace kiln
