// One thread's share of a view, by a distribution.
#pragma once

#include "kiln/fragment/distribution.hpp"

namespace kiln {
namespace detail {

/// A mode of a layout, parted into one mode for each digit of a distribution's.
template <class V>
struct digit_split {
    tree<V> digits;
    tree<V> parts;

    KILN_FUNCTION digit_split(const node<V>& mode, const node<V>& owners, outcome<V>& out) {
        digits.add_leaves(owners);
        tree<V> pattern;
        V step = 1;
        for (const node<V>& d : digits) {
            pattern.add_leaf(d.extent, step);
            step = step * d.extent;
        }
        detail::add_stepped(parts, mode, pattern, out);
    }

    KILN_FUNCTION const node<V>& part(index_t i) const { return parts.root()[i]; }
};

/// Index `i` is the `i`-th of those whose digits agree with `id`. `owners` is a mode of a distribution's.
template <class V>
struct held_map {
    const node<V>& owners;
    V id;

    KILN_FUNCTION V add_mode(tree<V>& modes, const node<V>& mode, outcome<V>& out) const {
        const digit_split<V> split(mode, owners, out);
        tree<V> own;
        V offset = 0;
        for (index_t i = 0; i < split.digits.count; ++i) {
            const node<V>& d = split.digits.nodes[i];
            if (detail::is_surely(d.stride, 0)) {
                own.add_leaves(split.part(i));
            } else {
                offset = offset + detail::offset_of(split.part(i), detail::leaf_coordinate(d, id));
            }
        }
        detail::add_simplified(modes, own);
        return offset;
    }

    /// Each digit of threads shares out what the more significant ones left. The first of all has one round.
    KILN_FUNCTION V count_below(V limit) const {
        V round = owners.size();
        for (const node<V>* d = owners.end(); d != owners.begin();) {
            if ((--d)->is_leaf()) {
                const V values = detail::quotient(round, d->extent);
                if (!detail::is_surely(d->stride, 0) && !detail::is_surely(limit, 0)) {
                    const V thread = detail::leaf_coordinate(*d, id);
                    limit = d + 1 == owners.end() && !detail::surely(limit == round)
                                ? detail::select(thread * values < limit,
                                                 detail::smaller<V>(limit - thread * values, values), 0)
                                : share_map<V>{d->extent, thread, values, round}.count_below(limit);
                }
                round = values;
            }
        }
        return limit;
    }

    KILN_FUNCTION bool surely_fills(const box<V>& view, index_t m, const V&) const {
        return view.surely_ends_at_size(m);
    }

    KILN_FUNCTION index_t factor() const {
        const node<V>& lowest = owners[0];
        return detail::is_surely(lowest.stride, 0) ? detail::factor_or(lowest.extent, 1) : 1;
    }
};

template <index_t Threads>
struct sharing {
    static constexpr bool is_indexing = false;

    template <class V>
    static KILN_FUNCTION void cut(part_builder<V>& part, const node<V>& owners, const node<V>& id) {
        part.out.require(detail::is_below(id.extent, V{Threads}));
        for (index_t m = 0; m < owners.rank(); ++m) {
            const truth_t<V> fits = part.view.layout[m].size() == owners[m].size();
            part.out.require(fits);
            if (detail::surely(!fits)) {
                part.keep(m);
            } else {
                part.take(m, held_map<V>{owners[m], id.extent});
            }
        }
        part.keep_from(owners.rank());
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::partition: the id must be one of the distribution's, whose digits must "
                               "step evenly through a nested mode");
    };

    static KILN_FUNCTION void refuse(auto layout, auto, auto, auto, auto owners, auto id) {
        constexpr const char* view_must_have_the_shape_and_id_be_a_thread =
            "kiln::partition: {} has no share for the owners {} and id {} of {}: the view must have the "
            "distribution's shape, the id be one of its threads, and its digits step evenly through a nested "
            "mode";
        detail::fail(view_must_have_the_shape_and_id_be_a_thread, layout, owners, id, Threads);
    }
};

/// -1 stands for a size that is not static.
template <index_t Mode, long_index_t ViewSize, long_index_t TileSize>
struct tile_size_rule {
    static constexpr bool holds = ViewSize < 0 || ViewSize == TileSize;
    static_assert(holds,
                  "kiln: the view must have the shape of the distribution's tile, and this mode does not");
};

/// The first mode in which the view surely differs from the tile, or else the tile's last.
template <class View, class D>
KILN_FUNCTION index_t first_misfit() {
    index_t m = 0;
    while (m + 1 < digits_of<D>.rank &&
           (survey_of<View>.modes[m].size < 0 || survey_of<View>.modes[m].size == digits_of<D>.size_of(m))) {
        ++m;
    }
    return m;
}

template <class View, class D, index_t Mode = detail::first_misfit<View, D>()>
using tile_shape_rule = tile_size_rule<Mode, survey_of<View>.modes[Mode].size, digits_of<D>.size_of(Mode)>;

template <index_t ViewRank, index_t TileRank>
struct tile_rank_rule : rule {
    static_assert(TileRank <= ViewRank, "kiln: the view must have each mode of the distribution's tile");
};

} // namespace detail

/// The elements of `v` that thread `id` holds, in the order of each mode. The first modes of `v` have the
/// sizes of `d.shape()`, and further ones stay whole.
template <viewable V, any_distribution D, integer Id>
KILN_INLINE auto partition(V&& v, D, Id id) {
    static_assert(detail::tile_rank_rule<detail::view_rank<V>, detail::digits_of<D>.rank>{}.holds);
    if constexpr (detail::tile_shape_rule<detail::view_t<V>, D>{}.holds) {
        return detail::subview<detail::sharing<detail::digits_of<D>.threads>>(kiln::as_view(v), D::owners(),
                                                                              detail::as_integer(id));
    }
}

} // namespace kiln
