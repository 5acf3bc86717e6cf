// How many neighbouring elements two views let a copy move at once.
#pragma once

#include "kiln/view/view.hpp"

namespace kiln::detail {

inline constexpr index_t widest_access_bits = 128;

/// What one side of a copy allows.
struct access_limits {
    index_t bits;
    index_t base_bits;
    index_t stride_elements;
    index_t most_elements;
};

template <class Layout>
inline constexpr index_t unswizzled_run = widest_access_bits;
template <index_t Bits, index_t Base, index_t Shift, class Layout, class Origin>
inline constexpr index_t unswizzled_run<swizzled_layout<swizzle<Bits, Base, Shift>, Layout, Origin>> =
    Bits == 0 || Base > 7 ? widest_access_bits : 1 << Base;

template <class View>
KILN_FUNCTION access_limits limits_of_access() {
    using facts = pointer_facts<typename View::pointer>;
    const index_t most = facts::kind == storage_kind::other ? 1 : widest_access_bits / facts::bits;
    return {facts::bits, View::alignment_type::base_bits, View::alignment_type::stride_elements,
            kiln::min(most, index_t{unswizzled_run<typename View::layout_type>})};
}

/// One side's leaves, from which a contiguous group of elements is peeled by doubling.
template <class V>
struct peeling {
    access_limits limits;
    tree<V> leaves;
    /// For each mode, its first leaf that is not used up, and the end of its leaves.
    index_t next[max_leaves];
    index_t end[max_leaves];

    KILN_FUNCTION peeling(const node<V>& layout, const access_limits& allowed) : limits(allowed) {
        for (index_t m = 0; m < layout.rank(); ++m) {
            next[m] = leaves.count;
            detail::add_coalesced(leaves, layout[m], merging::known, false);
            end[m] = leaves.count;
        }
    }

    /// Whether mode `m` continues a group of `width`. A run-time extent may leave a partial group at its end.
    KILN_FUNCTION bool continues(index_t m, index_t width) const {
        if (next[m] == end[m] || !detail::is_surely(leaves.nodes[next[m]].stride, width)) {
            return false;
        }
        const V& extent = leaves.nodes[next[m]].extent;
        return detail::is_known(extent) ? detail::surely(detail::is_multiple(extent, 2))
                                        : next[m] + 1 == end[m];
    }

    /// Doubles the group along mode `m`, and says whether every such group is aligned.
    KILN_FUNCTION bool double_along(index_t m, index_t doubled) {
        node<V>& leaf = leaves.nodes[next[m]];
        leaf.extent = detail::quotient(leaf.extent, 2);
        leaf.stride = doubled;
        next[m] += detail::is_surely(leaf.extent, 1) ? 1 : 0;
        bool all = doubled <= limits.most_elements &&
                   detail::power_of_two_in(doubled * limits.bits) <= limits.base_bits;
        for (const node<V>& n : leaves) {
            const bool is_aligned = detail::is_known(n.stride)
                                        ? detail::surely(detail::is_multiple(n.stride, doubled))
                                        : limits.stride_elements >= doubled;
            all = all && (is_aligned || detail::is_surely(n.extent, 1));
        }
        return all;
    }
};

/// The operands are the layout and limits of the source, and then those of the target. The result is four
/// lists of one value for each mode: the size, the source's limit, the target's, and the extent of a group.
template <class From, class To>
struct planning_a_copy {
    template <class V>
    static KILN_FUNCTION void add_groups(const node<V>& from, const node<V>& to, outcome<V>& out) {
        peeling<V> source(from, detail::limits_of_access<From>());
        peeling<V> target(to, detail::limits_of_access<To>());
        index_t groups[max_leaves]{};
        for (index_t width = 1;; width *= 2) {
            index_t m = 0;
            while (m < to.rank() && !(source.continues(m, width) && target.continues(m, width))) {
                ++m;
            }
            if (m == to.rank() || !source.double_along(m, 2 * width) || !target.double_along(m, 2 * width)) {
                break;
            }
            ++groups[m];
        }
        for (index_t m = 0; m < to.rank(); ++m) {
            out.add_value(long_index_t{1} << groups[m]);
        }
    }

    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        const index_t rank = operands[0].rank();
        V sizes[max_leaves + 1];
        const index_t all = out.open();
        for (index_t m = 0; m < rank; ++m) {
            const V from = operands[0][m].size();
            const V to = operands[2][m].size();
            out.require(from == to);
            sizes[m] = detail::is_known(from) ? from : to;
            out.add_value(sizes[m]);
        }
        for (index_t side = 1; side < 4; side += 2) {
            for (index_t m = 0; m < rank; ++m) {
                out.add_value(operands[side].modes > 0 ? operands[side][m].extent : sizes[m]);
            }
        }
        add_groups(operands[0], operands[2], out);
        out.close(all);
    }
};

template <index_t FromRank, index_t ToRank>
struct copy_rank_rule : rule {
    static_assert(FromRank == ToRank, "kiln::copy: the views must have the same rank");
};

/// What is static about a copy, as values.
template <index_t Rank>
struct copy_facts {
    index_list<Rank> groups{};
    /// How many groups each mode has, or -1 where that is not known.
    long_index_t counts[size_t{Rank} + 1]{};
    index_t width = 1;
    /// Whether a group can reach past the end of a mode.
    bool has_partial_groups = false;
    bool is_short = true;
    bool has_static_sizes = true;
    bool is_one_group = false;

    KILN_FUNCTION explicit copy_facts(const planned_node* values) {
        constexpr long_index_t most_unrolled = 256;
        long_index_t total = 1;
        for (index_t m = 0; m < Rank; ++m) {
            const source& size = values[m].extent;
            const auto group = static_cast<index_t>(values[3 * Rank + m].extent.value);
            groups.values[groups.size++] = group;
            width *= group;
            counts[m] = size.is_known ? size.value / group : -1;
            has_partial_groups = has_partial_groups || (group > 1 && !size.is_known);
            has_static_sizes = has_static_sizes && size.is_known;
            total = detail::saturated_product(total, size.is_known ? counts[m] : 1);
        }
        is_short = total <= most_unrolled;
        is_one_group = has_static_sizes && total == 1;
    }
};

/// Whether mode 0 starts with a static stride of 1, and so should be the innermost loop.
KILN_FUNCTION bool is_first_mode_contiguous(const form& stride) {
    const form* first = &stride;
    while (first->kind == form_kind::tuple && first->value > 0) {
        first = first->parts;
    }
    return first->kind == form_kind::known && first->value == 1;
}

template <class From, class To>
struct copy_planning {
    using source_layout = typename From::strided_type;
    using target_layout = typename To::strided_type;
    static_assert(copy_rank_rule<layout_rank<source_layout>, layout_rank<target_layout>>{}.holds);

    static constexpr index_t rank = layout_rank<source_layout>;
    using work = narrow_job<planning_a_copy<From, To>, source_layout, typename From::bounds_type,
                            target_layout, typename To::bounds_type>;
    static constexpr copy_facts<rank> facts{work::result.nodes + 1};
    static constexpr bool first_mode_is_fastest =
        detail::is_first_mode_contiguous(form_of<target_layout>.parts[1]);
};

} // namespace kiln::detail
