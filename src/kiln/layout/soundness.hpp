// Which extents and strides make a layout.
#pragma once

#include "kiln/layout/term.hpp"

namespace kiln::detail {

inline constexpr index_t max_leaves = 32;

struct plain_mode {
    long_index_t extent;
    long_index_t stride;
};

// One leaf's effect on the size, and on how far the offsets reach above and below 0. All saturate. An extent
// of 0 counts as 1, so that every part of a sound layout is sound.

KILN_FUNCTION long_index_t grow_size(long_index_t size, long_index_t extent, long_index_t /*stride*/) {
    return extent < 0 ? highest<long_index_t> : detail::saturated_product(size, extent > 1 ? extent : 1);
}

KILN_FUNCTION long_index_t grow_above(long_index_t reach, long_index_t extent, long_index_t stride) {
    const long_index_t more = extent > 1 && stride > 0 ? detail::saturated_product(extent - 1, stride) : 0;
    return more < highest<long_index_t> - reach ? reach + more : highest<long_index_t>;
}

KILN_FUNCTION long_index_t grow_below(long_index_t reach, long_index_t extent, long_index_t stride) {
    return stride >= 0
               ? reach
               : detail::grow_above(reach, extent,
                                    stride < -highest<long_index_t> ? highest<long_index_t> : -stride);
}

/// A layout is sound if no extent is negative, its size and offsets fit the offset type, and its cosize 64
/// bits.
template <class V>
struct soundness {
    V size = 1;
    V above = 0;
    V below = 0;

    KILN_FUNCTION void add(const V& extent, const V& stride) {
        size = detail::apply(grow_size, size, extent, extent);
        if (!detail::is_known(stride) || detail::surely(0 < stride)) {
            above = detail::apply(grow_above, above, extent, stride);
        }
        if (!detail::is_known(stride) || detail::surely(stride < 0)) {
            below = detail::apply(grow_below, below, extent, stride);
        }
    }

    /// `limit` is the offset type's highest value.
    KILN_FUNCTION auto holds(long_index_t limit) const {
        constexpr long_index_t most = highest<long_index_t>;
        return limit == most ? size < most && above < most - below
                             : size < limit + 1 && above < limit + 1 && below < limit + 2;
    }
};

KILN_SHARED_ON_HOST bool is_sound(const plain_mode* modes, index_t count, long_index_t limit) {
    soundness<long_index_t> totals;
    bool strides_fit = true; // The offsets do not show this for an extent below 2.
    for (index_t i = 0; i < count; ++i) {
        totals.add(modes[i].extent, modes[i].stride);
        const long_index_t stride = modes[i].stride;
        strides_fit =
            strides_fit && -limit - 1 <= stride && stride <= limit && stride < highest<long_index_t>;
    }
    return strides_fit && totals.holds(limit);
}

} // namespace kiln::detail
