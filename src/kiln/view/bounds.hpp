// A view's bounds are one limit for each mode: coordinate `i` exists if `i < limit`. Tiles, threads' shares
// and slices all keep that form, since each keeps the order of a mode's coordinates. In every algorithm on
// views, operand 0 is the layout, and operand 1 the limits, which have no modes if the view is full.
#pragma once

#include "kiln/view/pointer.hpp"

namespace kiln::detail {

/// The bounds of a view in which every coordinate of the shape exists.
using no_bounds = layout<tuple<>, tuple<>>;

template <class V>
KILN_FUNCTION bool is_bounded(const node<V>& operands) {
    return operands[1].modes > 0;
}

template <class V>
KILN_FUNCTION V limit_of(const node<V>& operands, index_t mode) {
    return detail::is_bounded(operands) ? operands[1][mode].extent : operands[0][mode].size();
}

/// Where a coordinate, nested or not, lies in one mode.
template <class V>
struct position {
    V index = 0;
    truth_t<V> is_in_shape{true};

    // NOLINTNEXTLINE(misc-no-recursion): as deep as the nesting
    KILN_FUNCTION position(const node<V>& mode, const node<V>& coordinate) {
        if (coordinate.is_leaf()) {
            index = coordinate.extent;
            is_in_shape = detail::is_below(index, mode.size());
            return;
        }
        V step = 1;
        for (index_t i = 0; i < coordinate.modes; ++i) {
            const position inner(mode[i], coordinate[i]);
            index = index + detail::select(inner.is_in_shape, inner.index, 0) * step;
            is_in_shape = is_in_shape && inner.is_in_shape;
            step = step * mode[i].size();
        }
    }
};

/// Whether the coordinate that is operand 2 exists.
struct testing_bounds {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        const node<V>& coordinate = operands[2];
        const index_t rank = operands[0].rank();
        if (coordinate.is_leaf() && !detail::is_bounded(operands)) {
            out.add_value(detail::is_below(coordinate.extent, operands[0].size()));
            return;
        }
        // A tile's size may not fit the offset type, so the last mode takes what remains of one integer.
        truth_t<V> all = !coordinate.is_leaf() || rank == 1 || !(coordinate.extent < 0);
        V rest = coordinate.extent;
        for (index_t m = 0; m < rank; ++m) {
            if (coordinate.is_leaf()) {
                const V index = m + 1 == rank ? rest : detail::remainder(rest, operands[0][m].size());
                all = all && detail::is_below(index, operands[1][m].extent);
                rest = detail::quotient(rest, operands[0][m].size());
            } else {
                const position<V> at(operands[0][m], coordinate[m]);
                all = all && (coordinate[m].is_leaf() || at.is_in_shape) &&
                      detail::is_below(at.index, detail::limit_of(operands, m));
            }
        }
        out.add_value(all);
    }
};

struct testing_fullness {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        truth_t<V> all = true;
        for (index_t m = 0; m < operands[1].modes; ++m) {
            all = all && operands[1][m].extent == operands[0][m].size();
        }
        out.add_value(all);
    }
};

} // namespace kiln::detail
