// Repeating a layout.
#pragma once

#include "kiln/algebra/complement.hpp"
#include "kiln/algebra/composition.hpp"

namespace kiln {
namespace detail {

/// Adds the offsets at which `pattern` places copies of `block`: first in its gaps, and then after it. So a
/// padded block keeps its padding.
template <class V>
KILN_FUNCTION void add_repetition(tree<V>& result, const node<V>& block, const node<V>& pattern,
                                  outcome<V>& out) {
    tree<V> list;
    const V covered = detail::add_places_within(list, block, gaps::may_remain, out);
    V within = 1;
    for (const node<V>& n : list) {
        within = detail::cheap_product(within, n.extent);
    }
    list.add_leaf(detail::quotient_up(detail::cosize_of(pattern), within), covered);
    tree<V> places;
    detail::add_simplified(places, list);
    detail::add_composition(result, places.root(), pattern, out);
}

struct multiplying : by_mode<multiplying, true> {
    template <class V>
    static KILN_FUNCTION void add(tree<V>& result, const node<V>& block, const node<V>& pattern,
                                  outcome<V>& out) {
        const index_t opened = result.open();
        result.add(block);
        detail::add_repetition(result, block, pattern, out);
        result.close(opened);
    }

    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::logical_product: the block's modes must not interleave, the pattern "
                               "must step evenly through the places for its copies");
    };

    static KILN_FUNCTION void refuse(auto block, auto pattern) {
        constexpr const char* copies_must_not_interleave =
            "kiln::logical_product: {} cannot be repeated by {}: the block's modes must not interleave, the "
            "pattern must step evenly through the places for its copies, and the offsets must fit";
        detail::fail(copies_must_not_interleave, block, pattern);
    }
};

/// Pairs each mode of the block with that of its repetition. The shorter layout is padded with `1:0`.
template <bool BlockFirst>
struct multiplying_zipped : operation {
    template <class V>
    static KILN_FUNCTION void add_padded(tree<V>& result, const node<V>& l, index_t rank) {
        const index_t opened = result.open();
        result.add_modes(l, 0, l.rank());
        for (index_t i = l.rank(); i < rank; ++i) {
            result.add_leaf(1, 0);
        }
        result.close(opened);
    }

    template <class V>
    static KILN_FUNCTION void run(outcome<V>& out, const node<V>& a, const node<V>& b) {
        const index_t rank = a.rank() > b.rank() ? a.rank() : b.rank();
        tree<V> block;
        tree<V> pattern;
        tree<V> repetition;
        add_padded(block, a, rank);
        add_padded(pattern, b, rank);
        detail::add_repetition(repetition, block.root(), pattern.root(), out);
        const index_t all = out.open();
        for (index_t i = 0; i < rank; ++i) {
            const index_t pair = out.open();
            out.add((BlockFirst ? block : repetition).root()[i]);
            out.add((BlockFirst ? repetition : block).root()[i]);
            out.close(pair);
        }
        out.close(all);
        out.require_fit(out.root());
    }
};

struct multiplying_blocked : multiplying_zipped<true> {
    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::blocked_product: the block's modes must not interleave, the pattern "
                               "must step evenly through the places for its copies");
    };

    static KILN_FUNCTION void refuse(auto block, auto pattern) {
        constexpr const char* copies_must_not_interleave =
            "kiln::blocked_product: {} cannot be repeated by {}: the block's modes must not interleave, the "
            "pattern must step evenly through the places for its copies, and the offsets must fit";
        detail::fail(copies_must_not_interleave, block, pattern);
    }
};

struct multiplying_raked : multiplying_zipped<false> {
    template <bool MayHold>
    struct static_rule {
        static_assert(MayHold, "kiln::raked_product: the block's modes must not interleave, the pattern must "
                               "step evenly through the places for its copies");
    };

    static KILN_FUNCTION void refuse(auto block, auto pattern) {
        constexpr const char* copies_must_not_interleave =
            "kiln::raked_product: {} cannot be repeated by {}: the block's modes must not interleave, the "
            "pattern must step evenly through the places for its copies, and the offsets must fit";
        detail::fail(copies_must_not_interleave, block, pattern);
    }
};

} // namespace detail

/// Whether `logical_product(block, pattern)` succeeds and, for two layouts, the other products.
template <any_layout Block, tiler Pattern>
KILN_INLINE auto has_product(Block block, Pattern pattern) {
    static_assert(detail::tiler_rule<detail::has_modes_for<Block, Pattern>>{}.holds);
    return detail::is_lawful<detail::multiplying>(block, pattern);
}

/// Two modes, within the block and which copy of it; `pattern` orders the copies.
template <any_layout Block, tiler Pattern>
KILN_INLINE auto logical_product(Block block, Pattern pattern) {
    static_assert(detail::tiler_rule<detail::has_modes_for<Block, Pattern>>{}.holds);
    return detail::evaluate<detail::multiplying>(block, pattern);
}

/// Copies of the block side by side: mode `i` is the block's mode `i`, then the repetition's.
template <any_layout Block, strided_layout Pattern>
KILN_INLINE auto blocked_product(Block block, Pattern pattern) {
    return detail::evaluate<detail::multiplying_blocked>(block, pattern);
}

/// Copies of the block interleaved: mode `i` is the repetition's mode `i`, then the block's.
template <any_layout Block, strided_layout Pattern>
KILN_INLINE auto raked_product(Block block, Pattern pattern) {
    return detail::evaluate<detail::multiplying_raked>(block, pattern);
}

} // namespace kiln
