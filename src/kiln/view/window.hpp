// Windows: ranges, halos and paddings, as a map for `subview`.
#pragma once

#include "kiln/view/view.hpp"

namespace kiln {
namespace detail {

/// `limit - origin`, held within 0 and `extent`.
KILN_FUNCTION long_index_t clamped_distance(long_index_t origin, long_index_t limit, long_index_t extent) {
    const uint64_t distance = static_cast<uint64_t>(limit) - static_cast<uint64_t>(origin);
    const auto most = static_cast<uint64_t>(extent);
    const uint64_t clamped = limit <= origin ? 0 : (distance < most ? distance : most);
    // nvcc does not see for itself that a small extent leaves the upper half 0.
    return static_cast<long_index_t>(most <= highest<uint32_t> ? static_cast<uint32_t>(clamped) : clamped);
}

/// Index `i` is `origin + i`.
template <class V>
struct window_map {
    V extent;
    V origin;

    /// Offsets add up in a nested mode only from the start of a step of its last leaf.
    KILN_FUNCTION V add_mode(tree<V>& modes, const node<V>& mode, outcome<V>& out) const {
        tree<V> leaves;
        detail::add_coalesced(leaves, mode, merging::known, true);
        tree<V> merged;
        merged.add_flat(leaves);
        tree<V> pattern;
        pattern.add_leaf(extent, 1);
        tree<V> stepped;
        detail::add_stepped(stepped, merged.root(), pattern, out);
        modes.add(stepped.root()[0]);

        V inner = 1;
        for (index_t i = 0; i + 1 < leaves.count; ++i) {
            inner = detail::cheap_product(inner, leaves.nodes[i].extent);
        }
        const truth_t<V> misses = !(origin < mode.size()) || !(0 - extent < origin);
        V steps = detail::surely(misses) ? V{0} : origin;
        if (!detail::is_surely(inner, 1)) {
            const truth_t<V> goes_back = steps < 0;
            const V distance = detail::select(goes_back, 0 - steps, steps);
            out.require(detail::is_multiple(distance, inner) || misses);
            steps = detail::quotient(distance, inner) * detail::select(goes_back, -1, 1);
        }
        return detail::cheap_product(steps, leaves.nodes[leaves.count - 1].stride);
    }

    KILN_FUNCTION V count_below(const V& limit) const {
        const bool is_past = detail::is_known(limit) && detail::surely(!(origin < limit));
        return is_past ? V{0} : detail::apply(clamped_distance, origin, limit, extent);
    }

    KILN_FUNCTION bool surely_fills(const box<V>&, index_t, const V& count) const {
        return detail::surely(count == extent);
    }
    KILN_FUNCTION index_t factor() const {
        return detail::common_factor(detail::factor_or(extent, 1), detail::factor_or(origin, 1));
    }
};

/// With static extents, each run-time stride gets an equal share of the room that the static ones leave, so
/// that a kernel only compares it with constants. A static layout widens by itself, but a run-time `offset`
/// does not.
template <class V>
KILN_FUNCTION void require_offsets_fit(outcome<V>& out, const tree<V>& modes, const V& offset) {
    V room = out.highest_index;
    index_t sharers = 0;
    for (const node<V>& n : modes) {
        if (!detail::is_known(n.extent)) {
            tree<V> all;
            all.add_tuple(modes.begin(), modes.end());
            out.require_fit(all.root());
            return;
        }
        if (n.is_leaf() && detail::surely(1 < n.extent)) {
            const V stride = detail::is_known(n.stride) ? n.stride : V{0};
            const V reach =
                detail::saturated_product(n.extent - 1, detail::surely(stride < 0) ? 0 - stride : stride);
            out.require(detail::is_known(offset) || !(room < reach));
            room = detail::surely(reach < room) ? room - reach : V{0};
            sharers += detail::is_known(n.stride) ? 0 : 1;
        }
    }
    for (const node<V>& n : modes) {
        if (!detail::is_known(n.stride) && detail::surely(1 < n.extent)) {
            const V most = detail::quotient(detail::quotient(room, V{sharers}), n.extent - 1);
            out.require(!(most < n.stride) && !(n.stride < 0 - most));
        }
    }
}

struct windowing {
    static constexpr bool is_indexing = false;

    template <class V>
    static KILN_FUNCTION void cut(part_builder<V>& part, const node<V>& shape, const node<V>& origin) {
        bool may_start_outside = false;
        for (index_t m = 0; m < shape.rank(); ++m) {
            const V extent = detail::required_within<V>(part.out, shape[m].extent, 0, part.out.highest_index);
            part.take(m, window_map<V>{extent, origin[m].extent});
            may_start_outside = may_start_outside || !detail::surely(!(origin[m].extent < 0));
        }
        part.keep_from(shape.rank());
        if (may_start_outside) { // Then an element can lie further from coordinate 0 than any of the view's.
            detail::require_offsets_fit(part.out, part.modes, part.offset);
        }
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::window: the extents must not be negative, the offsets must fit, and "
                               "extents and origin must step evenly through a nested mode");
    };

    static KILN_FUNCTION void refuse(auto layout, auto, auto, auto, auto shape, auto origin) {
        constexpr const char* window_must_fit_and_step_evenly =
            "kiln::window: {} has no window of {} at {}: the extents must not be negative, the "
            "offsets must fit, and extents and origin must step evenly through a nested mode";
        detail::fail(window_must_fit_and_step_evenly, layout, shape, origin);
    }
};

template <index_t Rank, index_t Extents, index_t Origins>
struct window_rule {
    static constexpr bool holds = 0 <= Extents && Extents <= Rank && Origins == Extents;
    static_assert(holds,
                  "kiln::window: the shape and the origin must each be one integer for each of the view's "
                  "first modes");
};

} // namespace detail

/// Element `i` of the window is element `origin + i` of `v`, and exists if that does; further modes stay
/// whole. `window(v, 4_c, -1)` of 0 to 9 is: nothing, 0, 1, 2.
template <viewable V, integer_tuple Shape, integer_tuple Origin>
KILN_INLINE auto window(V&& v, Shape shape, Origin origin) {
    using required =
        detail::window_rule<detail::view_rank<V>, detail::flat_length<Shape>, detail::flat_length<Origin>>;
    if constexpr (required{}.holds) {
        return detail::subview<detail::windowing>(kiln::as_view(v), shape, origin);
    }
}

KILN_NAMES_ITS_RULE(window, takes_a_viewable_a_shape_and_an_origin)

} // namespace kiln
