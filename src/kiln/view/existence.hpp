// Whether one coordinate of a view exists, and whether all do.
#pragma once

#include "kiln/view/bounds.hpp"

namespace kiln::detail {

/// The index in one mode of a coordinate, nested or not. A nested one that lies outside the mode gives -1.
template <class V>
KILN_FUNCTION V index_in(const node<V>& mode, const node<V>& coordinate) {
    if (coordinate.is_leaf()) {
        return coordinate.extent;
    }
    V index = 0;
    V step = 1;
    truth_t<V> all_inside = true;
    for (index_t i = 0; i < coordinate.modes; ++i) {
        const V inner = detail::index_in(mode[i], coordinate[i]);
        const truth_t<V> is_inside = detail::is_below(inner, mode[i].size());
        index = index + detail::select(is_inside, inner, 0) * step;
        step = step * mode[i].size();
        all_inside = all_inside && is_inside;
    }
    return detail::select(all_inside, index, -1);
}

/// A coordinate as one index for each mode. An index may yet lie outside its mode.
template <class V>
struct mode_indices : tree<V> {
    truth_t<V> is_well_formed{true};

    KILN_FUNCTION mode_indices(const node<V>& layout, const node<V>& coordinate) {
        const index_t rank = layout.rank();
        if (coordinate.is_leaf()) {
            // A tile's size may not fit the offset type, so it is never multiplied out.
            is_well_formed = rank == 0 ? coordinate.extent == 0 : rank == 1 || !(coordinate.extent < 0);
            splitter<V> digits{coordinate.extent};
            for (index_t m = 0; m < rank; ++m) {
                this->add_leaf(digits.take(layout[m].size(), m + 1 == rank), 0);
            }
            return;
        }
        for (index_t m = 0; m < rank; ++m) {
            this->add_leaf(detail::index_in(layout[m], coordinate[m]), 0);
        }
    }

    KILN_FUNCTION const V& operator[](index_t m) const { return this->nodes[m].extent; }
};

struct testing_box : box_operation<testing_box> {
    template <class V>
    static KILN_FUNCTION truth_result apply(outcome<V>& out, const box<V>& view, const node<V>& coordinate) {
        const mode_indices<V> indices(view.layout, coordinate);
        truth_t<V> all = indices.is_well_formed;
        for (index_t m = 0; m < view.rank(); ++m) {
            all = all && view.holds(m, indices[m]);
        }
        return out.give_truth(all);
    }
};

/// A coordinate as an array with one index for each mode.
struct indexing_modes : operation {
    template <class V>
    static KILN_FUNCTION array_result run(outcome<V>& out, const node<V>& layout, const node<V>& coordinate) {
        return out.give_array(mode_indices<V>(layout, coordinate));
    }
};

template <class Layout, class Bounds, class Coordinate>
KILN_INLINE bool passes_guards(const Layout& l, const Bounds& bounds, const Coordinate& c) {
    using word = sum_t<typename Bounds::guards_type>;
    return detail::follow_guards<word>(bounds.guards(), detail::evaluate<indexing_modes>(l, c)).passes;
}

template <class Layout, class Bounds, class Coordinate>
KILN_INLINE auto exists(const Layout& l, const Bounds& bounds, const Coordinate& c) {
    const auto is_in_box = detail::evaluate_on<testing_box>(l, bounds, c);
    if constexpr (!Bounds::has_guards) {
        return is_in_box;
    } else if constexpr (stateless<Layout> && stateless<Bounds> && stateless<Coordinate>) {
        return kiln::logical_and(is_in_box,
                                 bool_constant<detail::passes_guards(Layout{}, Bounds{}, Coordinate{})>{});
    } else {
        return kiln::logical_and(is_in_box, detail::passes_guards(l, bounds, c));
    }
}

struct testing_full_box : box_operation<testing_full_box> {
    template <class V>
    static KILN_FUNCTION truth_result apply(outcome<V>& out, const box<V>& view) {
        truth_t<V> all = true;
        for (index_t m = 0; m < view.rank(); ++m) {
            all = all && view.begin(m) == 0 &&
                  (view.surely_ends_at_size(m) ? truth_t<V>{true} : view.end(m) == view.layout[m].size());
        }
        return out.give_truth(all);
    }
};

/// Whether every coordinate of the shape passes.
template <class Guard>
KILN_INLINE auto passes_all(const Guard& g) {
    const auto room = kiln::minus(g.limit(), g.origin());
    return kiln::logical_and(!kiln::less(g.origin(), number<0>{}),
                             !kiln::less(room, kiln::cosize(g.layout())));
}

/// The ends of a box that starts at 0 in each mode.
struct measuring_prefix : box_operation<measuring_prefix> {
    template <class V>
    static KILN_FUNCTION tuple_result apply(outcome<V>& out, const box<V>& view) {
        tree<V> ends;
        for (index_t m = 0; m < view.rank(); ++m) {
            out.require(view.begin(m) == 0);
            ends.add_leaf(view.end(m), 0);
        }
        return out.give_tuple(ends);
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::tensor_view::valid_shape: the elements must start at 0 in each mode");
    };

    static KILN_FUNCTION void refuse(auto /*layout*/, auto begins, auto /*ends*/, auto /*factors*/) {
        constexpr const char* elements_must_start_at_zero =
            "kiln::tensor_view::valid_shape: the elements must start at 0 in each mode, not at {}";
        detail::fail(elements_must_start_at_zero, begins);
    }
};

} // namespace kiln::detail
