// Which extents and strides make a layout.
#pragma once

#include "kiln/layout/leaves.hpp"

namespace kiln::detail {

/// `total + a * b`, as long as that fits `Offset` and none of them is negative. Otherwise it is a value
/// outside `Offset`'s, which stays outside. For 32 bits that is one multiplication, with the high bits as the
/// mark.
template <class Offset>
KILN_INLINE long_index_t accumulate(long_index_t total, long_index_t a, long_index_t b) {
    if constexpr (sizeof(Offset) == 4) {
        const uint64_t low =
            static_cast<uint32_t>(total) + uint64_t{static_cast<uint32_t>(a)} * static_cast<uint32_t>(b);
        return static_cast<long_index_t>(low) | ((total | a | b) >> 32 << 32);
    } else {
        const long_index_t more = detail::saturated_product(a, b);
        return more >= 0 && more < highest<long_index_t> - total ? total + more : highest<long_index_t>;
    }
}

// One leaf's effect on the size, and on how far the offsets reach above and below 0. An extent of 0 counts as
// 1, so that every part of a valid layout is valid.

template <class Offset>
KILN_FUNCTION long_index_t grow_size(long_index_t size, long_index_t extent, long_index_t /*unused*/) {
    return detail::accumulate<Offset>(0, size, extent == 0 ? 1 : extent);
}

template <class Offset>
KILN_FUNCTION long_index_t grow_above(long_index_t reach, long_index_t extent, long_index_t stride) {
    return extent > 1 && stride > 0 ? detail::accumulate<Offset>(reach, extent - 1, stride) : reach;
}

template <class Offset>
KILN_FUNCTION long_index_t grow_below(long_index_t reach, long_index_t extent, long_index_t stride) {
    const long_index_t down = stride < -highest<long_index_t> ? highest<long_index_t> : -stride;
    return detail::grow_above<Offset>(reach, extent, down);
}

/// A layout is valid if no extent is negative, its size and offsets fit the offset type, whose highest value
/// is `limit`, and its cosize fits 64 bits.
template <class V>
KILN_FUNCTION truth_t<V> totals_fit(const V& size, const V& above, const V& below, long_index_t limit) {
    constexpr long_index_t most = highest<long_index_t>;
    return limit == most ? size < most && above < most - below
                         : detail::is_below(size, limit + 1) && detail::is_below(above, limit + 1) &&
                               detail::is_below(below, limit + 2);
}

template <class Offset>
struct leaf_totals {
    long_index_t size = 1;
    long_index_t above = 0;
    long_index_t below = 0;

    KILN_FUNCTION void add(long_index_t extent, long_index_t stride) {
        size = detail::grow_size<Offset>(size, extent, 0);
        above = stride > 0 ? detail::grow_above<Offset>(above, extent, stride) : above;
        below = stride < 0 ? detail::grow_below<Offset>(below, extent, stride) : below;
    }

    KILN_FUNCTION bool fit(long_index_t limit) const { return detail::totals_fit(size, above, below, limit); }
};

template <class Offset>
KILN_SHARED_ON_HOST bool is_valid(const plain_leaf* all, index_t count) {
    leaf_totals<Offset> totals;
    bool strides_fit = true; // The offsets do not show this for an extent below 2.
    for (const plain_leaf* n = all; n != all + count; ++n) {
        totals.add(n->extent, n->stride);
        strides_fit =
            strides_fit && static_cast<Offset>(n->stride) == n->stride && n->stride < highest<long_index_t>;
    }
    return strides_fit && totals.fit(highest<Offset>);
}

template <class Offset, index_t Capacity>
KILN_INLINE bool is_valid(const plain_leaves<Capacity>& all) {
    return detail::is_valid<Offset>(all.nodes, all.count);
}

/// For a layout in the making. Its known leaves go first, since those then cost no instruction. If it has no
/// gaps, its size bounds its offsets.
template <class Offset, class V>
KILN_FUNCTION V is_valid(const node<V>& l, bool has_gaps) {
    V size = 1;
    V above = 0;
    V below = 0;
    for (index_t pass = 0; pass < 2; ++pass) {
        for (const node<V>* n = &l; n != &l + l.span; ++n) {
            if (n->modes < 0 && n->extent.is_known == (pass == 0)) {
                size = detail::apply(grow_size<Offset>, size, n->extent, n->extent);
            }
            if (n->modes < 0 && has_gaps && (n->extent.is_known && n->stride.is_known) == (pass == 0)) {
                if (!n->stride.is_known || n->stride.value > 0) {
                    above = detail::apply(grow_above<Offset>, above, n->extent, n->stride);
                }
                if (!n->stride.is_known || n->stride.value < 0) {
                    below = detail::apply(grow_below<Offset>, below, n->extent, n->stride);
                }
            }
        }
    }
    return detail::totals_fit(size, above, below, highest<Offset>);
}

} // namespace kiln::detail
