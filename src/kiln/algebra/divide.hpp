// Cutting a layout into tiles.
#pragma once

#include "kiln/algebra/complement.hpp"
#include "kiln/algebra/composition.hpp"

namespace kiln {
namespace detail {

struct dividing : by_mode<dividing, true> {
    template <class V>
    static KILN_FUNCTION void add(tree<V>& result, const node<V>& a, const node<V>& tile, outcome<V>& out) {
        tree<V> both;
        const index_t opened = both.open();
        both.add(tile);
        detail::add_complement(both, tile, a.size(), out);
        both.close(opened);
        detail::add_composition(result, a, both.root(), out);
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::logical_divide: the tile must have a complement, both must step evenly "
                               "through the modes of the layout");
    };

    static KILN_FUNCTION void refuse(auto a, auto tile) {
        constexpr const char* tile_must_divide_evenly =
            "kiln::logical_divide: {} cannot be divided by {}: the tile must have a complement, both must "
            "step evenly through the modes of the layout, and the offsets must fit";
        detail::fail(tile_must_divide_evenly, a, tile);
    }
};

struct dividing_zipped : operation {
    /// Adds the tiles (`half` 0) or the rest (`half` 1) of a divided layout.
    template <class V>
    static KILN_FUNCTION void add_half(tree<V>& result, const node<V>& divided, const node<V>& tiler,
                                       index_t half) {
        if (!tiler.is_list) {
            result.add(divided[half]);
            return;
        }
        const index_t opened = result.open();
        for (index_t i = 0; i < tiler.modes; ++i) {
            add_half(result, divided[i], tiler[i], half);
        }
        result.add_modes(divided, tiler.modes, half == 1 ? divided.rank() : 0);
        result.close(opened);
    }

    template <class V>
    static KILN_FUNCTION void run(outcome<V>& out, const node<V>& a, const node<V>& tiler) {
        tree<V> divided;
        dividing::add_each(divided, a, tiler, out);
        const index_t opened = out.open();
        add_half<V>(out, divided.root(), tiler, 0);
        add_half<V>(out, divided.root(), tiler, 1);
        out.close(opened);
        out.require_fit(out.root());
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::zipped_divide: the tile must have a complement, both must step evenly "
                               "through the modes of the layout");
    };

    static KILN_FUNCTION void refuse(auto a, auto tile) {
        constexpr const char* tile_must_divide_evenly =
            "kiln::zipped_divide: {} cannot be divided by {}: the tile must have a complement, both must "
            "step evenly through the modes of the layout, and the offsets must fit";
        detail::fail(tile_must_divide_evenly, a, tile);
    }
};

} // namespace detail

/// Whether `logical_divide(a, tile)` and `zipped_divide(a, tile)` succeed.
template <any_layout A, tiler Tile>
KILN_INLINE auto is_divisible(A a, Tile tile) {
    static_assert(detail::tiler_rule<detail::has_modes_for<A, Tile>>{}.holds);
    return detail::is_lawful<detail::dividing>(a, tile);
}

/// Two modes, within a tile and which tile: `composition(a, make_layout(tile, complement(tile, size(a))))`.
/// A tuple of tiles splits each mode in place. The last tile may reach past `a`.
template <any_layout A, tiler Tile>
KILN_INLINE auto logical_divide(A a, Tile tile) {
    static_assert(detail::tiler_rule<detail::has_modes_for<A, Tile>>{}.holds);
    return detail::evaluate<detail::dividing>(a, tile);
}

/// `logical_divide` with all the modes within a tile first, and all the others second.
template <any_layout A, tiler Tile>
KILN_INLINE auto zipped_divide(A a, Tile tile) {
    static_assert(detail::tiler_rule<detail::has_modes_for<A, Tile>>{}.holds);
    return detail::evaluate<detail::dividing_zipped>(a, tile);
}

} // namespace kiln
