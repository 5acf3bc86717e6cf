// Tiles: a map from the indices of a part to those of the view, mode by mode, for `subview`.
#pragma once

#include "kiln/view/view.hpp"

namespace kiln {
namespace detail {

/// Index `i` is `which * extent + i`.
template <class V>
struct tile_map {
    V extent;
    V which;

    /// A tile that lies outside is empty.
    KILN_FUNCTION truth_t<V> starts_below(const V& limit) const {
        return detail::is_below(which, detail::quotient_up(limit, extent));
    }

    /// Run-time products wrap, but static ones must not overflow.
    KILN_FUNCTION V which_if(const truth_t<V>& is_inside) const {
        return detail::is_known(is_inside) ? detail::select(is_inside, which, 0) : which;
    }

    KILN_FUNCTION V add_mode(tree<V>& modes, const node<V>& mode, outcome<V>& out) const {
        tree<V> pattern;
        pattern.add_leaf(extent, 1);
        pattern.add_leaf(mode.is_leaf() ? V{2} : detail::quotient_up(mode.size(), extent), extent);
        tree<V> divided;
        detail::add_stepped(divided, mode, pattern, out);
        modes.add(divided.root()[0]);
        return detail::offset_of(divided.root()[1],
                                 detail::is_known(which) ? which_if(starts_below(mode.size())) : which);
    }

    KILN_FUNCTION V count_below(const V& limit) const {
        if (detail::is_surely(limit, 0)) {
            return 0;
        }
        const truth_t<V> is_inside = starts_below(limit);
        const V rest = limit - which_if(is_inside) * extent;
        // Compared without sign, so that the optimiser sees how small the result is.
        const V left = detail::surely(detail::is_multiple(limit, extent))
                           ? extent
                           : detail::select(detail::is_below(rest, extent), rest, extent);
        return detail::select(is_inside, left, 0);
    }

    KILN_FUNCTION bool surely_fills(const box<V>&, index_t, const V& count) const {
        return detail::surely(count == extent);
    }
    KILN_FUNCTION index_t factor() const { return detail::factor_or(extent, 1); }
};

struct tiling {
    static constexpr bool is_indexing = false;

    template <class V>
    static KILN_FUNCTION void cut(part_builder<V>& part, const node<V>& shape, const node<V>& coordinate) {
        for (index_t m = 0; m < shape.rank(); ++m) {
            const V extent = detail::required_within<V>(part.out, shape[m].extent, 1, part.out.highest_index);
            part.take(m, tile_map<V>{extent, coordinate[m].extent});
        }
        part.keep_from(shape.rank());
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::tile: the extents must be positive, fit the offset type, and step "
                               "evenly through a nested mode");
    };

    static KILN_FUNCTION void refuse(auto layout, auto, auto, auto, auto shape, auto /*coordinate*/) {
        constexpr const char* extents_must_be_positive_and_step_evenly =
            "kiln::tile: {} has no tiles of {}: the extents must be positive, fit the offset type, "
            "and step evenly through a nested mode";
        detail::fail(extents_must_be_positive_and_step_evenly, layout, shape);
    }
};

template <index_t Rank, index_t Extents, index_t Coordinates>
struct tile_rule {
    static constexpr bool shape_fits = 0 <= Extents && Extents <= Rank;
    static constexpr bool holds = shape_fits && Coordinates == Extents;
    static_assert(shape_fits,
                  "kiln::tile: the tile's shape must be one integer for each of the view's first modes");
    static_assert(bool{!shape_fits || Coordinates == Extents},
                  "kiln::tile: the coordinate must have one integer for each extent of the tile");
};

} // namespace detail

/// Element `i` of the tile is element `coordinate * shape + i` of `v`, mode by mode; further modes stay
/// whole. The tile always has the full `shape`, and `in_bounds` says which of its elements exist.
template <viewable V, integer_tuple Shape, integer_tuple Coordinate>
KILN_INLINE auto tile(V&& v, Shape shape, Coordinate coordinate) {
    using required =
        detail::tile_rule<detail::view_rank<V>, detail::flat_length<Shape>, detail::flat_length<Coordinate>>;
    if constexpr (required{}.holds) {
        return detail::subview<detail::tiling>(kiln::as_view(v), shape, coordinate);
    }
}

KILN_NAMES_ITS_RULE(tile, takes_a_viewable_a_shape_and_a_coordinate)

} // namespace kiln
