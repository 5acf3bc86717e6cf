// Cutting a view into tiles, and sharing one among threads. Each element falls to exactly one part.
#pragma once

#include "kiln/view/view.hpp"

namespace kiln {
namespace detail {

/// An integer, or a flat tuple of them.
KILN_FUNCTION bool is_flat(const form& f) {
    bool all = true;
    for (index_t i = 0; i < detail::rank_of(f); ++i) {
        all = all && detail::part_of(f, i).kind != form_kind::tuple;
    }
    return all;
}

template <index_t Rank, class Shape, class Coordinate>
struct tile_rule : rule {
    static_assert(detail::is_flat(form_of<Shape>) && detail::rank_of(form_of<Shape>) <= Rank,
                  "kiln::tile: the tile's shape must be one integer for each of the view's first modes");
    static_assert(detail::is_flat(form_of<Coordinate>) &&
                      detail::rank_of(form_of<Coordinate>) == detail::rank_of(form_of<Shape>),
                  "kiln::tile: the coordinate must have one integer for each extent of the tile");
};

template <index_t ViewRank, index_t ThreadRank, class Values>
struct partition_rule : rule {
    static_assert(ThreadRank == ViewRank,
                  "kiln::partition: the layout of the threads must have the rank of the view");
    static_assert(ThreadRank != ViewRank ||
                      (detail::is_flat(form_of<Values>) && detail::rank_of(form_of<Values>) == ViewRank),
                  "kiln::partition: the values must be one integer for each mode");
};

/// Cutting a nested mode is a composition, which is checked everywhere.
template <class View>
inline constexpr bool has_nested_mode = !detail::is_flat(form_of<typename View::strided_type>.parts[0]);

} // namespace detail

/// Element `i` of the tile is element `coordinate * shape + i` of `v`, mode by mode; further modes stay
/// whole. The tile always has the full `shape`, and `in_bounds` says which of its elements exist.
template <any_view View, integer_tuple Shape, integer_tuple Coordinate>
KILN_INLINE auto tile(const View& v, const Shape& shape, const Coordinate& coordinate) {
    using strided = typename View::strided_type;
    static_assert(detail::tile_rule<detail::layout_rank<strided>, Shape, Coordinate>{}.holds);
    using work = detail::cut_job<detail::tiling, View, Shape, Coordinate>;
    static_assert(work::may_be_lawful, "kiln::tile: the extents must be positive, fit the offset type, and "
                                       "step evenly through a nested mode");
    detail::registers_of<work> state;
    state.run(v.strided(), v.bounds(), shape, coordinate);
    if ((detail::has_nested_mode<View> || KILN_CHECKS_ARGUMENTS) &&
        !static_cast<bool>(detail::fetch_lawful<work>(state.r))) {
        detail::fail("kiln::tile: {} has no tiles of {}: the extents must be positive, fit the offset type, "
                     "and step evenly "
                     "through a nested mode",
                     detail::quote_as<strided>(v.strided()), detail::quote_as<Shape>(shape));
    }
    return detail::fetch_part<work>(v, state.r);
}

/// The share of thread `id`. `threads` maps a coordinate to an id, one to one. In a mode with `T` threads,
/// `V` values and thread coordinate `t`, element `i` of the share is element `(i / V) * T * V + t * V + i %
/// V` of `v`.
template <any_view View, strided_layout Threads, integer Id,
          integer_tuple Values = make_uniform_sequence<detail::layout_rank<typename View::strided_type>, 1>>
KILN_INLINE auto partition(const View& v, const Threads& threads, Id id, const Values& values = Values{}) {
    using strided = typename View::strided_type;
    static_assert(
        detail::partition_rule<detail::layout_rank<strided>, detail::layout_rank<Threads>, Values>{}.holds);
    using work = detail::cut_job<detail::partitioning, View, Threads, Id, Values>;
    static_assert(work::may_be_lawful,
                  "kiln::partition: the threads must be bijective, the id one of theirs, the values "
                  "positive and within the offset type, and all must step evenly through a nested mode");
    detail::registers_of<work> state;
    state.run(v.strided(), v.bounds(), threads, id, values);
    if ((detail::has_nested_mode<View> || KILN_CHECKS_ARGUMENTS) &&
        !static_cast<bool>(detail::fetch_lawful<work>(state.r))) {
        detail::fail("kiln::partition: {} has no share for the threads {}, id {} and values {}: the threads "
                     "must be bijective, the id one of theirs, the values positive and within the offset "
                     "type, and all must step evenly "
                     "through a nested mode",
                     detail::quote_as<strided>(v.strided()), detail::quote_as<Threads>(threads), id,
                     detail::quote_as<Values>(values));
    }
    return detail::fetch_part<work>(v, state.r);
}

} // namespace kiln
