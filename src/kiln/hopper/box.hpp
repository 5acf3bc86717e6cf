// How a tile in shared memory parts into the boxes that one tensor copy moves.
#pragma once

#include "kiln/hopper/panels.hpp"

namespace kiln::detail {

inline constexpr index_t most_map_modes = 5;
inline constexpr index_t most_box_extent = 256;
inline constexpr index_t box_alignment = 128;

/// The hardware's dimensions are the modes in the order that a box has in shared memory, without gaps.
struct box_plan {
    struct dimension {
        index_t mode = 0;
        index_t extent = 1;
        index_t boxes = 1;
        /// What a step along the mode adds to the one integer that the layout takes for all modes.
        index_t index_step = 0;
    };

    dimension dimensions[most_map_modes]{};
    index_t boxes = 1;
    /// Of the tile's neighbours along its contiguous mode.
    index_t row_bytes = 0;
    /// A box that starts where the hardware cannot start one, or 0.
    index_t misaligned_byte = 0;

    /// The view's `rank` modes may be more than the tile's. A box has one index of each further one.
    template <class Strided, index_t... Modes>
    KILN_FUNCTION box_plan(Strided tile, sequence<Modes...>, index_t rank, index_t element_bytes) {
        if (kiln::size(tile) == 0) {
            return;
        }
        const index_t sizes[most_map_modes] = {kiln::size<Modes>(tile)...};
        for (index_t m = 0, step = 1; m < rank; step *= dimensions[m++].boxes) {
            dimensions[m] = {m, 1, m < index_t{sizeof...(Modes)} ? sizes[m] : 1, step};
        }
        for (index_t placed = 0, stride = 1; placed < rank; stride *= dimensions[placed++].extent) {
            index_t next = placed;
            while (next < rank &&
                   (dimensions[next].boxes == 1 || tile(dimensions[next].index_step) != stride)) {
                ++next;
            }
            if (next == rank) {
                break;
            }
            dimension d = dimensions[next];
            index_t run = 2;
            while (run < d.boxes && tile(run * d.index_step) == run * stride) {
                ++run;
            }
            d.extent = longest_part(run, stride * element_bytes);
            d.boxes /= d.extent;
            row_bytes = placed == 0 ? run * element_bytes : row_bytes;
            dimensions[next] = dimensions[placed];
            dimensions[placed] = d;
        }
        for (const dimension& d : dimensions) {
            boxes *= d.boxes;
            for (index_t i = 1; i < d.boxes && misaligned_byte == 0; ++i) {
                const index_t byte = tile(i * d.extent * d.index_step) * element_bytes;
                misaligned_byte = byte % box_alignment == 0 ? 0 : byte;
            }
        }
    }

private:
    /// All of a run, if it can be one extent. Else the longest part of it after which a box can start.
    static KILN_FUNCTION index_t longest_part(index_t run, index_t step_bytes) {
        index_t part = (kiln::min)(run, most_box_extent);
        while (part < run && part > 1 && (run % part != 0 || part * step_bytes % box_alignment != 0)) {
            --part;
        }
        return part;
    }
};

template <index_t RowBytes, index_t SwizzleBytes>
inline constexpr bool suits_swizzle = SwizzleBytes <= chunk_bytes || RowBytes == SwizzleBytes;

template <index_t ElementBytes, class Layout, index_t Rank>
struct boxes_of {
    static constexpr index_t element_bytes = ElementBytes;
    static constexpr index_t width = swizzle_width<Layout, element_bytes>;
    static constexpr bool
        has_sound_tile = kiln::size(Layout{}) > 0 &&
                         detail::starts_at_zero(Layout{}) && kiln::is_injective(strided_t<Layout>{});
    static constexpr box_plan plan{strided_t<Layout>{}, make_index_sequence<layout_rank<strided_t<Layout>>>{},
                                   Rank, element_bytes};
    static constexpr bool has_rows = plan.row_bytes > 0 && plan.row_bytes % chunk_bytes == 0;
    static constexpr bool fits = has_sound_tile && width != 0 && has_rows &&
                                 suits_swizzle<plan.row_bytes, width> && plan.misaligned_byte == 0;
};

} // namespace kiln::detail
