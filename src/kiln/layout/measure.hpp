// Questions about a layout. Each answer is a constant wherever static parts decide it.
#pragma once

#include "kiln/layout/modes.hpp"

namespace kiln {
namespace detail {

struct sizing {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        out.add_value(operands[0].size());
    }
};

/// The highest offset, or the lowest, of a layout that is not empty.
template <class V>
KILN_FUNCTION V reach_of(const node<V>& l, bool upward) {
    V total = 0;
    for (const node<V>& n : l) {
        if (n.is_leaf()) {
            const truth_t<V> goes_that_way = upward ? 0 < n.stride : n.stride < 0;
            total = total + detail::cheap_product(n.extent - 1, detail::select(goes_that_way, n.stride, 0));
        }
    }
    return total;
}

template <class V>
KILN_FUNCTION V cosize_of(const node<V>& l) {
    const truth_t<V> is_empty = l.size() == 0;
    return detail::surely(is_empty)
               ? V{0}
               : detail::select(is_empty, 0, detail::reach_of(l, true) - detail::reach_of(l, false) + 1);
}

struct cosizing {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        out.add_value(detail::cosize_of(operands[0]));
    }
};

struct comparing {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        const node<V>* a = &operands[0];
        const node<V>* b = &operands[1];
        truth_t<V> same = a->span == b->span;
        for (index_t i = 0; i < a->span && a->span == b->span; ++i) {
            same =
                same && a[i].modes == b[i].modes && a[i].extent == b[i].extent && a[i].stride == b[i].stride;
        }
        out.add_value(same);
    }
};

/// Drops extents of 1 and merges contiguous neighbours, which leaves one spelling for each function.
/// Gives the new count, or -1 for an empty layout.
KILN_FUNCTION index_t normalise(plain_mode* modes, index_t count) {
    index_t kept = 0;
    for (index_t i = 0; i < count; ++i) {
        if (modes[i].extent == 0) {
            return -1;
        }
        if (kept > 0 &&
            modes[i].stride == detail::saturated_product(modes[kept - 1].extent, modes[kept - 1].stride)) {
            modes[kept - 1].extent *= modes[i].extent;
        } else if (modes[i].extent != 1) {
            modes[kept++] = modes[i];
        }
    }
    return kept;
}

template <index_t N, index_t M>
KILN_FUNCTION bool same_offsets(plain_modes<N> a, plain_modes<M> b) {
    const index_t count = detail::normalise(a.at, N);
    bool same = count == detail::normalise(b.at, M);
    for (index_t i = 0; same && i < count; ++i) {
        same = a.at[i].extent == b.at[i].extent && a.at[i].stride == b.at[i].stride;
    }
    return same;
}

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

struct inverting_an_offset {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        const V& offset = operands[1].extent;
        out.require(detail::is_onto_its_size(operands[0]) && detail::is_below(offset, operands[0].size()));
        out.add(operands[0]);
        for (index_t i = 0; i < out.count; ++i) {
            out.nodes[i].extent =
                out.nodes[i].is_leaf() ? detail::leaf_coordinate(out.nodes[i], offset) : V{0};
            out.nodes[i].stride = 0;
        }
    }
};

} // namespace detail

/// The number of coordinates: a constant, or a `long_index_t`. `size<I>(l)` is `size(mode<I>(l))`.
template <index_t... Path, strided_layout Layout>
KILN_INLINE auto size(const Layout& l) {
    if constexpr (sizeof...(Path) == 0) {
        return detail::measured<long_index_t, detail::sizing>(l);
    } else {
        return kiln::size(kiln::mode<Path...>(l));
    }
}

/// The highest offset minus the lowest, plus 1; 0 for an empty layout.
template <strided_layout Layout>
KILN_INLINE auto cosize(const Layout& l) {
    return detail::measured<long_index_t, detail::cosizing>(l);
}

/// The same nesting, extents and strides, static or not.
template <class ShapeA, class StrideA, class ShapeB, class StrideB>
KILN_INLINE auto operator==(const layout<ShapeA, StrideA>& a, const layout<ShapeB, StrideB>& b) {
    return detail::measured<bool, detail::comparing>(a, b);
}

template <class ShapeA, class StrideA, class ShapeB, class StrideB>
KILN_INLINE auto operator!=(const layout<ShapeA, StrideA>& a, const layout<ShapeB, StrideB>& b) {
    return !(a == b);
}

/// The same size, and `a(i) == b(i)` for every `i`.
template <strided_layout A, strided_layout B>
KILN_FUNCTION auto equivalent([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
    if constexpr (known_at_compile_time<A> && known_at_compile_time<B>) {
        return bool_constant<detail::same_offsets(detail::modes_of(A{}), detail::modes_of(B{}))>{};
    } else {
        return detail::same_offsets(detail::modes_of(a), detail::modes_of(b));
    }
}

/// The coordinate, nested as the shape is, with `l(coordinate) == offset`. `l` must be bijective.
template <strided_layout Layout, integer Offset>
KILN_INLINE auto coordinate_of(const Layout& l, Offset offset) {
    using work = detail::narrow_job<detail::inverting_an_offset, Layout, Offset>;
    static_assert(work::may_be_lawful,
                  "kiln::coordinate_of: the layout must be bijective, and the offset one of its own");
    using coordinate = typename detail::lifted_node<work, work::result.nodes[0]>::shape;
    detail::registers_of<work> state;
    state.run(l, offset);
    if (KILN_CHECKS_ARGUMENTS && !static_cast<bool>(detail::fetch_lawful<work>(state.r))) {
        detail::fail("kiln::coordinate_of: the layout {} must be bijective, and the offset {} one of its own",
                     detail::quote_as<Layout>(l), offset);
    }
    typename work::index
        values[static_cast<detail::size_t>(detail::form_of<coordinate>.run_time_integers) + 1]{};
    detail::copy_registers(values, state.r, detail::outputs_of<work, 0, coordinate>{});
    const typename work::index* next = values;
    return detail::integer_reader<coordinate>::next(next);
}

} // namespace kiln
