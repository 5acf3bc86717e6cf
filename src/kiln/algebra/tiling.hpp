// Cutting a layout into tiles, and repeating one.
#pragma once

#include "kiln/algebra/complement.hpp"
#include "kiln/algebra/composition.hpp"

namespace kiln {
namespace detail {

struct dividing_one {
    template <class V>
    static KILN_FUNCTION void add(tree<V>& result, const node<V>& a, const node<V>& tile, outcome<V>& out) {
        tree<V> both;
        const index_t opened = both.open();
        both.add(tile);
        detail::add_complement(both, tile, a.size(), out);
        both.close(opened);
        detail::add_composition(result, a, both.root(), out);
    }
};

using dividing = by_mode<dividing_one, true>;

struct dividing_zipped {
    /// Adds the tiles (`half` 0) or the rest (`half` 1) of a divided layout.
    template <class V>
    static KILN_FUNCTION void add_half(tree<V>& result, const node<V>& divided, const node<V>& tiler,
                                       index_t half) {
        if (!tiler.is_list) {
            result.add(divided[half]);
            return;
        }
        const index_t opened = result.open();
        for (index_t i = 0; i < tiler.modes; ++i) {
            add_half(result, divided[i], tiler[i], half);
        }
        result.add_modes(divided, tiler.modes, half == 1 ? divided.rank() : 0);
        result.close(opened);
    }

    template <class V>
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        tree<V> divided;
        dividing::add(divided, operands[0], operands[1], out);
        const index_t opened = out.open();
        add_half<V>(out, divided.root(), operands[1], 0);
        add_half<V>(out, divided.root(), operands[1], 1);
        out.close(opened);
    }
};

/// Adds the offsets at which `pattern` places copies of `block`.
template <class V>
KILN_FUNCTION void add_repetition(tree<V>& result, const node<V>& block, const node<V>& pattern,
                                  outcome<V>& out) {
    tree<V> places;
    const V cosize = detail::cosize_of(pattern);
    detail::add_complement(places, block, detail::saturated_product(block.size(), cosize), out);
    detail::add_composition(result, places.root(), pattern, out);
}

struct multiplying_one {
    template <class V>
    static KILN_FUNCTION void add(tree<V>& result, const node<V>& block, const node<V>& pattern,
                                  outcome<V>& out) {
        const index_t opened = result.open();
        result.add(block);
        detail::add_repetition(result, block, pattern, out);
        result.close(opened);
    }
};

using multiplying = by_mode<multiplying_one, true>;

/// Pairs each mode of the block with that of its repetition. The shorter layout is padded with `1:0`.
template <bool BlockFirst>
struct multiplying_zipped {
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
    static KILN_FUNCTION void run(const node<V>& operands, outcome<V>& out) {
        const index_t rank =
            operands[0].rank() > operands[1].rank() ? operands[0].rank() : operands[1].rank();
        tree<V> block;
        tree<V> pattern;
        tree<V> repetition;
        add_padded(block, operands[0], rank);
        add_padded(pattern, operands[1], rank);
        detail::add_repetition(repetition, block.root(), pattern.root(), out);
        const index_t all = out.open();
        for (index_t i = 0; i < rank; ++i) {
            const index_t pair = out.open();
            out.add((BlockFirst ? block : repetition).root()[i]);
            out.add((BlockFirst ? repetition : block).root()[i]);
            out.close(pair);
        }
        out.close(all);
    }
};

} // namespace detail

/// Whether `logical_divide(a, tile)` and `zipped_divide(a, tile)` succeed.
template <strided_layout A, tiler Tile>
KILN_INLINE auto is_divisible(const A& a, const Tile& tile) {
    return detail::would_succeed<detail::tiler_job<detail::dividing, A, Tile>>(a, tile);
}

/// Two modes, within a tile and which tile: `composition(a, make_layout(tile, complement(tile, size(a))))`.
/// A tuple of tiles splits each mode in place. The last tile may reach past `a`.
template <strided_layout A, tiler Tile>
KILN_INLINE auto logical_divide(const A& a, const Tile& tile) {
    using work = detail::tiler_job<detail::dividing, A, Tile>;
    static_assert(work::may_be_lawful, "kiln::logical_divide: the tile must have a complement, and both must "
                                       "step evenly through the modes of the layout");
    const char* const tile_must_divide_evenly =
        "kiln::logical_divide: {} cannot be divided by {}: the tile must have a complement, both must step "
        "evenly through the modes of the layout, and the offsets must fit";
    return detail::checked_result<work>(tile_must_divide_evenly, a, tile);
}

/// `logical_divide` with all the modes within a tile first, and all the others second.
template <strided_layout A, tiler Tile>
KILN_INLINE auto zipped_divide(const A& a, const Tile& tile) {
    using work = detail::tiler_job<detail::dividing_zipped, A, Tile>;
    static_assert(work::may_be_lawful, "kiln::zipped_divide: the tile must have a complement, and both must "
                                       "step evenly through the modes of the layout");
    const char* const tile_must_divide_evenly =
        "kiln::zipped_divide: {} cannot be divided by {}: the tile must have a complement, both must step "
        "evenly through the modes of the layout, and the offsets must fit";
    return detail::checked_result<work>(tile_must_divide_evenly, a, tile);
}

/// Whether `logical_product(block, pattern)` succeeds and, for two layouts, the other products.
template <strided_layout Block, tiler Pattern>
KILN_INLINE auto has_product(const Block& block, const Pattern& pattern) {
    return detail::would_succeed<detail::tiler_job<detail::multiplying, Block, Pattern>>(block, pattern);
}

/// Two modes, within the block and which copy of it; `pattern` orders the copies.
template <strided_layout Block, tiler Pattern>
KILN_INLINE auto logical_product(const Block& block, const Pattern& pattern) {
    using work = detail::tiler_job<detail::multiplying, Block, Pattern>;
    static_assert(
        work::may_be_lawful,
        "kiln::logical_product: the block must have a complement, through which the pattern steps evenly");
    const char* const block_must_have_a_complement =
        "kiln::logical_product: {} cannot be repeated by {}: the block must have a complement, through which "
        "the pattern steps evenly, and the offsets must fit";
    return detail::checked_result<work>(block_must_have_a_complement, block, pattern);
}

/// Copies of the block side by side: mode `i` is the block's mode `i`, then the repetition's.
template <strided_layout Block, strided_layout Pattern>
KILN_INLINE auto blocked_product(const Block& block, const Pattern& pattern) {
    using work = detail::exact_job<detail::multiplying_zipped<true>, Block, Pattern>;
    static_assert(
        work::may_be_lawful,
        "kiln::blocked_product: the block must have a complement, through which the pattern steps evenly");
    const char* const block_must_have_a_complement =
        "kiln::blocked_product: {} cannot be repeated by {}: the block must have a complement, through which "
        "the pattern steps evenly, and the offsets must fit";
    return detail::checked_result<work>(block_must_have_a_complement, block, pattern);
}

/// Copies of the block interleaved: mode `i` is the repetition's mode `i`, then the block's.
template <strided_layout Block, strided_layout Pattern>
KILN_INLINE auto raked_product(const Block& block, const Pattern& pattern) {
    using work = detail::exact_job<detail::multiplying_zipped<false>, Block, Pattern>;
    static_assert(
        work::may_be_lawful,
        "kiln::raked_product: the block must have a complement, through which the pattern steps evenly");
    const char* const block_must_have_a_complement =
        "kiln::raked_product: {} cannot be repeated by {}: the block must have a complement, through which "
        "the pattern steps evenly, and the offsets must fit";
    return detail::checked_result<work>(block_must_have_a_complement, block, pattern);
}

} // namespace kiln
