// The coordinates of a layout: the one at an offset, and a range over them all.
#pragma once

#include "kiln/layout/size.hpp"

namespace kiln {
namespace detail {

/// Whether the offsets are 0 to size - 1, each once: in order of stride, each leaf starts where the last
/// ended.
template <class V>
KILN_FUNCTION truth_t<V> is_onto_its_size(const node<V>& l) {
    V covered = 1;
    truth_t<V> all = true;
    for (const node<V>& n : sorted_leaves<V>(l)) {
        all = all && (n.extent == 1 || n.stride == covered);
        covered = detail::cheap_product(covered, n.extent);
    }
    return all || l.size() == 0;
}

/// The coordinate of `offset` in one leaf of a bijective layout.
template <class V>
KILN_FUNCTION V leaf_coordinate(const node<V>& leaf, const V& offset) {
    return detail::remainder(detail::quotient(offset, leaf.stride), leaf.extent);
}

struct inverting_an_offset : operation {
    template <class V>
    static KILN_FUNCTION tuple_result run(outcome<V>& out, const node<V>& l, const node<V>& offset) {
        out.require(detail::is_onto_its_size(l) && detail::is_below(offset.extent, l.size()));
        tree<V> coordinate;
        coordinate.add(l);
        for (node<V>* n = coordinate.nodes; n != coordinate.end(); ++n) {
            n->extent = n->is_leaf() ? detail::leaf_coordinate(*n, offset.extent) : V{0};
        }
        return out.give_tuple(coordinate.root());
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold,
                      "kiln::coordinate_of: the layout must be bijective, and the offset one of its own");
    };

    static KILN_FUNCTION void refuse(auto l, auto offset) {
        detail::fail("kiln::coordinate_of: the layout {} must be bijective, and the offset {} one of its own",
                     l, offset);
    }
};

/// The size of each top-level mode of a shape or a layout.
struct measuring_modes : operation {
    template <class...>
    using index = index_t;

    template <class V>
    static KILN_FUNCTION array_result run(outcome<V>& out, const node<V>& shape) {
        tree<V> sizes;
        for (index_t i = 0; i < shape.rank(); ++i) {
            sizes.add_leaf(detail::required_size(out, shape[i], highest<index_t>), 0);
        }
        return out.give_array(sizes);
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold,
                      "kiln::coordinates: the size of each mode must be at least 0, and fit index_t");
    };

    static KILN_FUNCTION void refuse(auto shape) {
        detail::fail("kiln::coordinates: the size of each mode of {} must be at least 0, and fit index_t",
                     shape);
    }
};

} // namespace detail

/// The coordinate, nested as the shape is, with `l(coordinate) == offset`. `l` must be bijective.
template <strided_layout Layout, integer Offset>
KILN_INLINE auto coordinate_of(Layout l, Offset offset) {
    return detail::evaluate<detail::inverting_an_offset>(l, offset);
}

/// The coordinates below `extents`, with the last mode fastest.
template <index_t Rank>
    requires(Rank >= 0)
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
    requires integer_tuple<Shape> || any_layout<Shape>
KILN_INLINE auto coordinates(Shape shape) {
    const auto sizes = detail::evaluate<detail::measuring_modes>(shape);
    return coordinate_range<decltype(sizes)::size()>{sizes};
}

} // namespace kiln
