// The algebra on views. Each call acts on the layout, and in the same way on each guard.
#pragma once

#include "kiln/view/view.hpp"

namespace kiln {
namespace detail {

template <index_t... Ids>
struct reordering {
    static constexpr bool is_indexing = false;

    template <class V>
    static KILN_FUNCTION void cut([[maybe_unused]] part_builder<V>& part) {
        (part.keep(Ids), ...);
    }
};

template <class View, index_t... Ids>
KILN_INLINE auto reordered(const View& v, sequence<Ids...>) {
    return detail::subview<reordering<Ids...>>(v);
}

struct guard_result {
    layout_result layout;
    integer_result origin;
    integer_result limit;
    bool is_mode_whole;
    index_t grain;
};

/// The guard that passes the coordinates whose index in one mode lies in the box.
template <index_t Mode>
struct guarding_mode : box_operation<guarding_mode<Mode>> {
    template <class V>
    static KILN_FUNCTION guard_result apply(outcome<V>& out, const box<V>& view) {
        tree<V> modes;
        for (index_t m = 0; m < view.rank(); ++m) {
            modes.add_leaf(view.layout[m].size(), m == Mode ? 1 : 0);
        }
        const V begin = view.begin(Mode);
        const V end = view.end(Mode);
        const V count = detail::is_surely(begin, 0) ? end : detail::select(begin < end, end - begin, 0);
        return {out.give_layout(modes), out.give_integer(0 - begin), out.give_integer(count),
                view.is_surely_whole(Mode), view.factor(Mode)};
    }
};

/// That guard in a tuple, or nothing if the mode is whole and will not be overrun.
template <index_t Mode, bool MayOverrun, class View>
KILN_INLINE auto guard_of_mode(const View& v) {
    [[maybe_unused]] const auto found = detail::evaluate_on<guarding_mode<Mode>>(v.strided(), v.bounds());
    if constexpr (decltype(found)::results.is_mode_whole && !MayOverrun) {
        return tuple<>{};
    } else {
        return kiln::make_tuple(detail::make_guard<decltype(found)::results.grain>(
            detail::read<&guard_result::layout>(found), detail::read<&guard_result::origin>(found),
            detail::read<&guard_result::limit>(found)));
    }
}

/// The bounds as guards alone. The first `Overrun` modes get one even if they are whole.
template <index_t Overrun, class View, index_t... Modes>
KILN_INLINE auto as_guards(const View& v, sequence<Modes...>) {
    return kiln::concat(v.bounds().guards(), detail::guard_of_mode<Modes, (Modes < Overrun)>(v)...);
}

/// `g` with the layout `l`, in a tuple; or nothing if it surely passes every coordinate.
template <class Guard, class Layout>
KILN_INLINE auto unless_idle([[maybe_unused]] const Guard& g, [[maybe_unused]] const Layout& l) {
    using moved = decltype(detail::make_guard(l, g.origin(), g.limit()));
    if constexpr (statically<decltype(detail::passes_all(detail::declval<moved>())), true>) {
        return tuple<>{};
    } else {
        return kiln::make_tuple(detail::make_guard(l, g.origin(), g.limit()));
    }
}

template <class Operation, class Guards, index_t... Is, class... Operands>
KILN_INLINE auto regroup_guards([[maybe_unused]] const Guards& guards, sequence<Is...>,
                                [[maybe_unused]] const Operands&... operands) {
    return kiln::concat(tuple<>{}, detail::unless_idle(kiln::get<Is>(guards),
                                                       detail::evaluate<Operation>(
                                                           kiln::get<Is>(guards).layout(), operands...))...);
}

/// The view of the same pointer through `l`, with `Operation` applied to the layout of each of `guards`.
template <class Operation, index_t StrideFactor, class View, class Layout, class Guards, class... Operands>
KILN_INLINE auto regrouped(const View& v, const Layout& l, const Guards& guards,
                           const Operands&... operands) {
    using known = typename View::alignment_type;
    const auto kept =
        detail::regroup_guards<Operation>(guards, make_index_sequence<length_of<Guards>>{}, operands...);
    return detail::view_of<alignment<known::base_bits, StrideFactor, typename known::home>>(
        v.data(), l, detail::make_bounds<tuple<>>(tuple<>{}, tuple<>{}, kept));
}

/// A tile's size may not fit its offset type, but that of each mode must. Only a view with guards can fail.
template <index_t Begin, index_t End>
struct grouping_guard : operation {
    template <class V>
    static KILN_FUNCTION void run(outcome<V>& out, const node<V>& l) {
        grouping<Begin, End>::run(out, l);
        out.require_fit(out.root()[Begin], /*has_gaps=*/false);
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::group: the size of the new mode must fit the offset type");
    };

    static KILN_FUNCTION void refuse(auto l) {
        detail::fail("kiln::group: the size of the new mode must fit the offset type: {}", l);
    }
};

struct stride_facts {
    index_t factor;
};

/// What `Operation` keeps of the factor of the run-time strides.
template <class Operation, index_t StrideFactor>
struct following_strides : operation {
    template <class V>
    static KILN_FUNCTION stride_facts run(outcome<V>& out, const node<V>& l, const node<V>& tiler) {
        Operation::run(out, l, tiler);
        return stride_facts{detail::sure_stride_factor<V>(out, l, StrideFactor)};
    }
};

template <class Tiler>
struct view_tiler_rule : rule {
    static_assert(detail::is_flat(form_of<Tiler>),
                  "kiln: a view takes one tile, or a flat tuple of them; flatten it to cut within a mode");
};

/// `Operation` on a view and a tiler. It may reach past the view, where no element exists.
template <class Operation, bool KeepsOtherModes, class View, class Tiler>
KILN_INLINE auto tiled_by(const View& v, const Tiler& tiles) {
    using strided = typename View::strided_type;
    constexpr index_t rank = layout_rank<strided>;
    constexpr index_t factor =
        results_of<following_strides<Operation, View::alignment_type::stride_elements>, strided, Tiler>.factor;
    const auto l = detail::evaluate<Operation>(v.layout(), tiles);

    if constexpr (form_of<Tiler>.kind == form_kind::tuple) {
        constexpr index_t overrun = KeepsOtherModes ? detail::rank_of(form_of<Tiler>) : rank;
        return detail::regrouped<Operation, factor>(
            v, l, detail::as_guards<overrun>(v, make_index_sequence<rank>{}), tiles);
    } else {
        const auto all = kiln::size(v.strided());
        const auto guards = kiln::concat(
            detail::as_guards<0>(v, make_index_sequence<rank>{}),
            kiln::make_tuple(detail::make_guard(kiln::make_layout(all, number<1>{}), number<0>{}, all)));
        // Composed with one leaf, each layout would split it in its own way. So it is split first, as in `l`.
        constexpr bool is_leaf =
            form_of<Tiler>.kind != form_kind::layout || form_of<Tiler>.parts[0].kind != form_kind::tuple;
        if constexpr (is_leaf && !KeepsOtherModes) {
            return detail::regrouped<composing, factor>(
                v, l, guards, detail::evaluate<composing>(tiles, kiln::col_major(l.shape())));
        } else {
            return detail::regrouped<Operation, factor>(v, l, guards, tiles);
        }
    }
}

template <class View, class Tiler>
struct tiled_view_rule : tiler_rule<has_modes_for<typename View::strided_type, Tiler>>,
                         view_tiler_rule<Tiler> {
    static constexpr bool holds = true;
};

} // namespace detail

/// The same elements with the modes reordered: `permute(v, sequence<1, 0>{})` is the transpose.
template <viewable V, index_sequence Ids>
KILN_INLINE auto permute(V&& v, Ids) {
    using ids = decltype(kiln::to_sequence(Ids{}));
    static_assert(detail::same_length_rule<detail::view_rank<V>, detail::length_of<ids>>{}.holds);
    static_assert(detail::permutation_rule<ids>{}.holds);
    return detail::reordered(kiln::as_view(v), ids{});
}

/// Nests modes `Begin` up to `End` in one.
template <index_t Begin, index_t End, strided_view V>
KILN_INLINE auto group(V&& v) {
    const auto all = kiln::as_view(v);
    return detail::regrouped<detail::grouping_guard<Begin, End>,
                             decltype(all)::alignment_type::stride_elements>(
        all, kiln::group<Begin, End>(all.layout()),
        detail::as_guards<0>(all, make_index_sequence<detail::view_rank<V>>{}));
}

/// Makes each leaf a mode.
template <strided_view V>
KILN_INLINE auto flatten(V&& v) {
    const auto all = kiln::as_view(v);
    if constexpr (detail::is_flat(detail::form_of<typename decltype(all)::strided_type::shape_type>)) {
        return all;
    } else {
        const auto l = kiln::flatten(all.layout());
        return detail::regrouped<detail::composing, decltype(all)::alignment_type::stride_elements>(
            all, l, detail::as_guards<0>(all, make_index_sequence<detail::view_rank<V>>{}),
            kiln::col_major(l.shape()));
    }
}

/// Element `i` is `v(b(i))`, and exists if that does.
template <strided_view V, tiler B>
KILN_INLINE auto composition(V&& v, B b) {
    static_assert(detail::tiled_view_rule<detail::view_t<V>, B>{}.holds);
    return detail::tiled_by<detail::composing, false>(kiln::as_view(v), b);
}

/// As on the layout. Where the last tile reaches past `v`, no element exists.
template <strided_view V, tiler Tile>
KILN_INLINE auto logical_divide(V&& v, Tile tile) {
    static_assert(detail::tiled_view_rule<detail::view_t<V>, Tile>{}.holds);
    return detail::tiled_by<detail::dividing, true>(kiln::as_view(v), tile);
}

template <strided_view V, tiler Tile>
KILN_INLINE auto zipped_divide(V&& v, Tile tile) {
    static_assert(detail::tiled_view_rule<detail::view_t<V>, Tile>{}.holds);
    return detail::tiled_by<detail::dividing_zipped, true>(kiln::as_view(v), tile);
}

} // namespace kiln
