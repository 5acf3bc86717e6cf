// A range over every coordinate of a shape.
#pragma once

#include "kiln/layout/job.hpp"

namespace kiln {
namespace detail {

/// The size of each top-level mode of a shape or a layout, as the shape of the result.
struct sizing_modes {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        const index_t all = out.open();
        for (index_t i = 0; i < operands[0].rank(); ++i) {
            V size = 1;
            for (const node<V>& n : operands[0][i]) {
                out.require(!(n.extent < 0));
                size = n.is_leaf() ? detail::saturated_product(size, n.extent) : size;
            }
            out.require(size < long_index_t{highest<index_t>} + 1);
            out.add_value(size);
        }
        out.close(all);
    }
};

} // namespace detail

/// The coordinates below `extents`, with the last mode fastest.
template <index_t Rank>
struct coordinate_range {
    struct iterator {
        using value_type = multi_index<Rank>;
        using difference_type = long_index_t;

        multi_index<Rank> extents{};
        multi_index<Rank> coordinate{};
        bool is_past_the_end = true;

        KILN_FUNCTION multi_index<Rank> operator*() const { return coordinate; }

        KILN_FUNCTION iterator& operator++() {
            bool carries = true;
            for (index_t i = Rank - 1; i >= 0; --i) {
                coordinate[i] += carries ? 1 : 0;
                carries = carries && coordinate[i] == extents[i];
                coordinate[i] = carries ? 0 : coordinate[i];
            }
            is_past_the_end = carries;
            return *this;
        }

        KILN_FUNCTION iterator operator++(int) {
            const iterator before = *this;
            ++*this;
            return before;
        }

        friend KILN_FUNCTION bool operator==(const iterator& a, const iterator& b) {
            return a.is_past_the_end == b.is_past_the_end &&
                   (a.is_past_the_end || a.coordinate == b.coordinate);
        }
    };

    multi_index<Rank> extents;

    KILN_FUNCTION iterator begin() const { return {extents, {}, kiln::contains(extents, 0)}; }
    KILN_FUNCTION iterator end() const { return {extents, {}, true}; }
};

template <index_t Rank>
struct detail::text<coordinate_range<Rank>> {
    template <class Sink>
    static KILN_HOST_DEVICE void write(Sink& sink, const coordinate_range<Rank>& range) {
        sink.put("coordinates");
        detail::write_text(sink, range.extents);
    }
};

/// Visits a `multi_index` for each coordinate of a shape or a layout: none if an extent is 0, and one at rank
/// 0. A nested mode takes one integer.
template <class Shape>
    requires integer_tuple<Shape> || strided_layout<Shape>
KILN_INLINE auto coordinates(const Shape& shape) {
    using work = detail::job<detail::sizing_modes, long_index_t, long_index_t, Shape>;
    static_assert(work::may_be_lawful,
                  "kiln::coordinates: the size of each mode must be at least 0, and fit index_t");
    detail::registers_of<work> state;
    state.run(shape);
    if (KILN_CHECKS_ARGUMENTS && !static_cast<bool>(detail::fetch_lawful<work>(state.r))) {
        detail::fail("kiln::coordinates: the size of each mode of {} must be at least 0, and fit index_t",
                     detail::quote_as<Shape>(shape));
    }
    constexpr index_t modes = work::result.nodes[0].modes;
    return coordinate_range<modes>{
        detail::fetch_values<index_t, work, 1>(state.r, make_index_sequence<modes>{})};
}

} // namespace kiln
