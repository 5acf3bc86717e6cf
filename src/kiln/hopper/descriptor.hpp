// How `wgmma` finds an operand in shared memory.
#pragma once

#include "kiln/hopper/panels.hpp"

namespace kiln::detail {

/// One instruction takes this much of each row of an operand.
inline constexpr index_t depth_bytes = 32;

/// An operand is lines of `width` bytes, which run along K unless it `is_transposed`. Eight follow each other
/// without a gap. All is in bytes.
struct matrix_descriptor {
    bool is_transposed = false;
    index_t width = chunk_bytes;
    /// From eight lines to the next eight.
    index_t next_lines = 0;
    /// From a line to the one that continues it.
    index_t next_part = 0;

    /// Before the swizzle.
    KILN_FUNCTION index_t offset_of(index_t row, index_t k, index_t element_bytes) const {
        const index_t line = is_transposed ? k : row;
        const index_t byte = (is_transposed ? row : k) * element_bytes;
        return line % swizzle_rows * width + line / swizzle_rows * next_lines + byte % width +
               byte / width * next_part;
    }

    /// The 64 bits for an operand at address 0. The lowest 14 take an address, in chunks.
    KILN_FUNCTION uint64_t encoded() const {
        const auto chunks = [](index_t bytes) { return static_cast<uint64_t>(bytes / chunk_bytes); };
        const uint64_t swizzle_code = width == chunk_bytes ? 0 : (width == 128 ? 1 : (width == 64 ? 2 : 3));
        const bool is_swapped = is_transposed && width == chunk_bytes;
        const bool has_parts = is_transposed || width == chunk_bytes;
        const index_t leading = is_swapped ? next_lines : (has_parts ? next_part : chunk_bytes);
        return chunks(leading) << leading_bit | chunks(is_swapped ? next_part : next_lines) << stride_bit |
               swizzle_code << swizzle_bit;
    }

    static KILN_FUNCTION matrix_descriptor decoded(uint64_t bits, bool is_transposed) {
        const index_t width = bits >> swizzle_bit == 0 ? chunk_bytes : 256 >> (bits >> swizzle_bit);
        const index_t leading = address_in(bits >> leading_bit);
        const index_t stride = address_in(bits >> stride_bit);
        return is_transposed && width == chunk_bytes
                   ? matrix_descriptor{true, width, leading, stride}
                   : matrix_descriptor{is_transposed, width, stride, leading};
    }

    static KILN_FUNCTION index_t address_in(uint64_t bits) {
        return static_cast<index_t>(bits & field_mask) * chunk_bytes;
    }

    static constexpr uint32_t field_mask = 0x3FFF;
    static constexpr index_t leading_bit = 16;
    static constexpr index_t stride_bit = 32;
    static constexpr index_t swizzle_bit = 62;
};

/// The descriptor that reads each block of `rows` by 32 bytes as `tile` lays it out, if there is one.
struct described_tile {
    matrix_descriptor descriptor;
    bool fits = true;
    /// How far into a line some block reaches, if the tile starts at the start of one.
    index_t reach = 0;

    template <class Strided>
    KILN_FUNCTION described_tile(Strided tile, index_t rows, index_t element_bytes, index_t width) {
        const index_t depth = depth_bytes / element_bytes;
        const index_t in_line = width / element_bytes;
        const bool is_transposed = tile(0, 1) != 1;
        const index_t lines = is_transposed ? depth : rows;
        const index_t length = is_transposed ? rows : depth;
        const auto byte_at = [&](index_t line, index_t i) {
            return element_bytes * (is_transposed ? tile(i, line) : tile(line, i));
        };
        descriptor = {is_transposed, width, lines > swizzle_rows ? byte_at(swizzle_rows, 0) : 0,
                      length > in_line ? byte_at(0, in_line) : 0};

        fits = descriptor.next_lines % period() == 0 && descriptor.next_part % period() == 0;
        follow(tile, kiln::size<0>(tile), rows, {1, 0}, element_bytes);
        follow(tile, kiln::size<1>(tile), depth, {0, 1}, element_bytes);
        reach += (kiln::min)(length * element_bytes, width);
        fits = fits && can_start_at(0);
    }

    /// Each block must start in the first of eight lines, and stay within its width.
    KILN_FUNCTION bool can_start_at(index_t byte) const {
        const index_t width = descriptor.width;
        return byte % chunk_bytes == 0 &&
               (width == chunk_bytes || (byte & (swizzle_rows * width - 1)) + reach <= width);
    }

private:
    struct direction {
        index_t down;
        index_t across;
    };

    KILN_FUNCTION index_t period() const {
        return descriptor.width == chunk_bytes ? chunk_bytes : swizzle_rows * descriptor.width;
    }

    /// Compares the tile with the descriptor along one mode, in each `block` of its indices.
    template <class Strided>
    KILN_FUNCTION void follow(Strided tile, index_t size, index_t block, direction step,
                              index_t element_bytes) {
        index_t furthest = 0;
        for (index_t i = 0, start = 0; fits && i < size; ++i) {
            const index_t byte = element_bytes * tile(i * step.down, i * step.across);
            const index_t within = i % block;
            start = within == 0 ? byte : start;
            furthest = (kiln::max)(furthest, start % period());
            fits =
                byte >= 0 && start % chunk_bytes == 0 &&
                byte - start == descriptor.offset_of(within * step.down, within * step.across, element_bytes);
        }
        reach += furthest;
    }
};

template <class Strided, index_t Rows, index_t ElementBytes, index_t Width>
inline constexpr described_tile described{Strided{}, Rows, ElementBytes, Width};

} // namespace kiln::detail
