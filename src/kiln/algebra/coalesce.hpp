// Merging modes that continue one another.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/layout.hpp"
#endif

namespace kiln {
namespace detail {

enum class merging : unsigned char {
    /// Only where it is known at compile time that two modes merge.
    known,
    /// Also at run time, where that makes no static value a run-time one.
    keeping_static,
    /// Wherever the values allow. A mode that merges at run time leaves an extent of 1 in its place.
    always,
};

/// The leaves of `source` with extents of 1 dropped, and `e:s` followed by `f:e*s` merged into `e*f:s`.
/// If `extends`, offsets past the size are kept too, so the last leaf stays even with an extent of 1.
template <class V, class Nodes>
KILN_FUNCTION void add_coalesced(tree<V>& out, const Nodes& source, merging policy, bool extends) {
    const node<V>* last = nullptr;
    for (const node<V>& n : source) {
        last = n.is_leaf() ? &n : last;
    }
    V extent = 1;
    V stride = 0;
    for (const node<V>& n : source) {
        const bool must_stay = extends && &n == last;
        if (!n.is_leaf() || (!must_stay && detail::is_surely(n.extent, 1))) {
            continue;
        }
        truth_t<V> absorbs = false; // The mode so far takes this one in.
        truth_t<V> vanishes = true; // The mode so far has extent 1.
        if (!detail::is_surely(extent, 1)) {
            absorbs = n.stride == detail::saturated_product(extent, stride);
            vanishes = false;
            const bool loses_nothing =
                !detail::is_known(extent) && !detail::is_known(n.extent) && !detail::is_known(n.stride);
            const bool may_wait =
                policy == merging::always || (policy == merging::keeping_static && loses_nothing);
            if (may_wait && !detail::surely(absorbs)) {
                absorbs = must_stay ? absorbs : absorbs || n.extent == 1;
                vanishes = extent == 1;
            } else {
                absorbs = detail::surely(absorbs);
            }
        }
        const V left_behind = detail::select(absorbs || vanishes, 1, extent);
        if (!detail::is_surely(left_behind, 1)) {
            out.add_leaf(left_behind, stride);
        }
        extent = detail::is_surely(absorbs, 0)
                     ? n.extent
                     : detail::cheap_product(detail::select(absorbs, extent, 1), n.extent);
        stride = detail::select(absorbs && !vanishes, stride, n.stride);
    }
    if (extends || !detail::is_surely(extent, 1)) {
        out.add_leaf(extent, stride);
    }
}

/// Adds a list of leaves as one mode, as short as static knowledge can make it.
template <class V>
KILN_FUNCTION void add_simplified(tree<V>& out, const tree<V>& list) {
    tree<V> merged;
    detail::add_coalesced(merged, list, merging::known, false);
    out.add_flat(merged);
}

struct coalescing {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        tree<V> merged;
        detail::add_coalesced(merged, operands[0], merging::keeping_static, false);
        out.add_flat(merged);
    }
};

} // namespace detail

/// The equivalent flat layout with the fewest modes: `(2,(1,6)):(1,(7,2))` gives `12:1`. Run-time modes that
/// merge leave an extent of 1 behind. No merge is tried that would make a static value a run-time one.
template <strided_layout Layout>
KILN_INLINE auto coalesce(const Layout& l) {
    return detail::rearranged<detail::coalescing>(l);
}

} // namespace kiln
