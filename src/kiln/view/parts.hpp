// The geometry of a view's parts: tiles, threads' shares and slices.
#pragma once

#include "kiln/view/bounds.hpp"
#include "kiln/view/multiples.hpp"

namespace kiln::detail {

/// Collects a part mode by mode.
template <class V>
struct part {
    /// The highest value of the view's offset type, which each extent must fit.
    long_index_t most;
    tree<V> modes;
    tree<V> limits;
    V offset = 0;
    bool is_full = true;

    KILN_FUNCTION explicit part(long_index_t highest_offset) : most(highest_offset) {}

    KILN_FUNCTION void keep_mode(const node<V>& operands, index_t mode) {
        modes.add(operands[0][mode]);
        limits.add_leaf(detail::limit_of(operands, mode), 0);
        is_full = is_full && (!detail::is_bounded(operands) ||
                              detail::surely(operands[1][mode].extent == operands[0][mode].size()));
    }

    /// The result's modes are the layout, the limits, the offset, the sure zeros of the offset and of the
    /// run-time strides, and whether the part has any element. If it has none, the offset may have wrapped.
    KILN_FUNCTION void finish(const node<V>& operands, index_t stride_zeros, outcome<V>& out) const {
        const index_t all = out.open();
        out.add_tuple(modes.begin(), modes.end());
        out.add_tuple(limits.begin(), is_full ? limits.begin() : limits.end());
        out.add_value(offset);
        out.add_value(detail::sure_zeros(offset, operands[0], stride_zeros));
        index_t fewest = 63;
        for (const node<V>& n : modes) {
            fewest = detail::is_known(n.stride)
                         ? fewest
                         : kiln::min(fewest, detail::sure_zeros(n.stride, operands[0], stride_zeros));
        }
        out.add_value(fewest == 63 ? 0 : fewest);
        truth_t<V> has_elements = true;
        for (const node<V>& limit : limits) {
            has_elements = has_elements && 0 < limit.extent;
        }
        out.add_value(has_elements);
        out.close(all);
    }
};

/// Adds `mode` composed with `pattern`. A leaf needs no more than a product for each stride, and no check.
template <class V>
KILN_FUNCTION void add_stepped(tree<V>& result, const node<V>& mode, const tree<V>& pattern,
                               outcome<V>& out) {
    tree<V> steps;
    steps.add_tuple(pattern.begin(), pattern.end());
    if (!mode.is_leaf()) {
        detail::add_composition(result, mode, steps.root(), out);
        return;
    }
    for (index_t i = 1; i < steps.count; ++i) {
        steps.nodes[i].stride = detail::cheap_product(steps.nodes[i].stride, mode.stride);
    }
    result.add(steps.root());
}

/// Operands 2 and 3 are the tile's shape and its coordinate.
struct tiling {
    template <class V>
    static KILN_FUNCTION void cut(const node<V>& operands, part<V>& result, outcome<V>& out) {
        for (index_t m = 0; m < operands[0].rank(); ++m) {
            if (m >= operands[2].rank()) {
                result.keep_mode(operands, m);
                continue;
            }
            const node<V>& mode = operands[0][m];
            const V& wanted = operands[2][m].extent;
            const V& which = operands[3][m].extent;
            out.require(0 < wanted && !(result.most < wanted));
            const V extent = detail::surely(wanted < 1) ? V{1} : wanted;

            tree<V> pattern;
            pattern.add_leaf(extent, 1);
            pattern.add_leaf(mode.is_leaf() ? V{2} : detail::quotient_up(mode.size(), extent), extent);
            tree<V> divided;
            detail::add_stepped(divided, mode, pattern, out);
            result.modes.add(divided.root()[0]);

            // A tile that lies outside is empty. Run-time products wrap, but static ones must not overflow.
            const V limit = detail::limit_of(operands, m);
            const truth_t<V> is_inside = detail::is_below(which, detail::quotient_up(limit, extent));
            const V safe = detail::is_known(is_inside) ? detail::select(is_inside, which, 0) : which;
            const V rest = limit - safe * extent;
            // Compared without sign, so that the optimiser sees how small the result is.
            const V left = detail::surely(detail::is_multiple(limit, extent))
                               ? extent
                               : detail::select(detail::is_below(rest, extent), rest, extent);
            const V valid = detail::select(is_inside, left, 0);
            result.limits.add_leaf(valid, 0);
            result.is_full = result.is_full && detail::surely(valid == extent);
            result.offset = result.offset + detail::offset_of(divided.root()[1], safe);
        }
    }
};

/// Operands 2 to 4 are the layout of the threads, the id, and the values for each thread.
struct partitioning {
    /// The coordinate of `id` in one mode of the threads' layout.
    template <class V>
    static KILN_FUNCTION V thread_in(const node<V>& mode, const V& id) {
        V coordinate = 0;
        V step = 1;
        for (const node<V>& n : mode) {
            if (n.is_leaf()) {
                coordinate = coordinate + detail::leaf_coordinate(n, id) * step;
                step = step * n.extent;
            }
        }
        return coordinate;
    }

    /// How many coordinates below `limit` fall to the thread that has `values` of each round, from `first`
    /// on.
    template <class V>
    static KILN_FUNCTION V count_below(const V& limit, const V& round, const V& values, const V& first) {
        const V rest = detail::remainder(limit, round);
        if (detail::is_surely(rest, 0)) {
            return detail::quotient(limit, round) * values;
        }
        if (detail::is_surely(values, 1)) {
            return detail::quotient(limit + (round - 1 - first), round);
        }
        return detail::quotient(limit, round) * values +
               detail::select(first < rest, detail::smaller<V>(rest - first, values), 0);
    }

    template <class V>
    static KILN_FUNCTION void cut(const node<V>& operands, part<V>& result, outcome<V>& out) {
        const node<V>& threads = operands[2];
        const V& id = operands[3].extent;
        out.require(detail::is_onto_its_size(threads) && detail::is_below(id, threads.size()));
        for (index_t m = 0; m < operands[0].rank(); ++m) {
            const node<V>& mode = operands[0][m];
            const V& wanted = operands[4][m].extent;
            out.require(0 < wanted && !(detail::quotient(result.most, threads[m].size()) < wanted));
            const V values = detail::surely(wanted < 1) ? V{1} : wanted;
            const V thread = thread_in(threads[m], id);
            const V round = threads[m].size() * values;
            const V rounds = detail::quotient_up(mode.size(), round);
            // Only a lone thread's share can outgrow the mode.
            out.require(1 < threads[m].size() || !(detail::quotient(result.most, values) < rounds));

            tree<V> pattern;
            pattern.add_leaf(values, 1);
            pattern.add_leaf(threads[m].size(), values);
            pattern.add_leaf(rounds, round);
            tree<V> divided;
            detail::add_stepped(divided, mode, pattern, out);
            tree<V> own;
            own.add_leaves(divided.root()[0]);
            own.add_leaves(divided.root()[2]);
            detail::add_simplified(result.modes, own);

            const V limit = detail::limit_of(operands, m);
            result.limits.add_leaf(count_below(limit, round, values, thread * values), 0);
            result.is_full = result.is_full && detail::is_surely(detail::remainder(limit, round), 0) &&
                             (!detail::is_bounded(operands) || detail::surely(limit == mode.size()));
            result.offset = result.offset + detail::offset_of(divided.root()[1], thread);
        }
    }
};

/// Operand 2 is the coordinate; the modes marked `Whole` stay.
template <bool... Whole>
struct slicing {
    template <class V>
    static KILN_FUNCTION void cut(const node<V>& operands, part<V>& result, outcome<V>& out) {
        constexpr bool stays[] = {Whole...};
        truth_t<V> is_inside = true;
        for (index_t m = 0; m < operands[0].rank(); ++m) {
            if (stays[m]) {
                result.keep_mode(operands, m);
                continue;
            }
            const position<V> at(operands[0][m], operands[2][m]);
            out.require(at.is_in_shape);
            if (detail::is_bounded(operands) &&
                !detail::surely(operands[1][m].extent == operands[0][m].size())) {
                is_inside = is_inside && at.index < operands[1][m].extent;
            }
            result.offset = result.offset + detail::offset_of(operands[0][m], at.index);
        }
        result.limits.nodes[0].extent = detail::select(is_inside, result.limits.nodes[0].extent, 0);
        result.is_full = result.is_full && detail::surely(is_inside);
    }
};

template <class Cut, class Index, index_t StrideElements>
struct cutting {
    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        part<V> result(highest<Index>);
        Cut::cut(operands, result, out);
        result.finish(operands, detail::highest_bit(StrideElements), out);
    }
};

} // namespace kiln::detail
