// A view in global memory, described for the engine that copies tiles of it.
#pragma once

#include "kiln/hopper/box.hpp"

namespace kiln {
namespace detail {
namespace exposed {

/// What the driver encodes, and what the simulator reads. The first dimension is contiguous.
struct tensor_description {
    struct dimension {
        long_index_t extent;
        long_index_t stride_bytes;
        index_t box;
    };

    void* data;
    index_t rank;
    index_t element_bytes;
    index_t swizzle_width;
    dimension dimensions[most_map_modes];
};

/// What the hardware reads.
struct alignas(128) encoded_description {
    unsigned char bytes[128];
};

} // namespace exposed

template <class View, class Tile>
struct mapping {
    using pointer = typename View::pointer;
    using element =
        conditional_t<writes<pointer>, typename View::value_type, const typename View::value_type>;
    static constexpr index_t rank = view_rank<View>;
    using boxes = boxes_of<stored_bits<typename View::value_type> / 8, Tile, rank>;

    static constexpr bool has_sound_elements =
        pointer_facts<pointer>::kind != storage_kind::other && word_sized<typename View::value_type> &&
        pointer_facts<pointer>::bits == stored_bits<typename View::value_type>;
    static constexpr bool has_sound_view =
        !View::bounds_type::has_guards && !View::alignment_type::is_in_array &&
        swizzle_of<typename View::layout_type>.period == 1 && kiln::depth(typename View::strided_type{}) <= 1;
    static constexpr bool has_sound_rank =
        layout_rank<strided_t<Tile>> <= rank && 0 < rank && rank <= most_map_modes;

    /// A static pitch that the hardware cannot take, in bytes, or 0.
    template <index_t... Modes>
    static KILN_FUNCTION long_index_t odd_pitch(sequence<Modes...>) {
        const auto pitch = []<class Extent, class Stride>(index_t m, layout<Extent, Stride>) -> long_index_t {
            if constexpr (static_integer<Stride> && !same_as<Extent, number<1>>) {
                const long_index_t bytes = long_index_t{Stride::value} * boxes::element_bytes;
                return m == boxes::plan.dimensions[0].mode || bytes % chunk_bytes == 0 ? 0 : bytes;
            } else {
                return 0;
            }
        };
        long_index_t found = 0;
        ((found = found != 0 ? found
                             : pitch(Modes, decltype(kiln::mode<Modes>(typename View::strided_type{})){})),
         ...);
        return found;
    }

    template <index_t... Modes>
    static KILN_INLINE tensor_description describe(const View& v, sequence<Modes...>) {
        const long_index_t sizes[] = {kiln::get<Modes>(v.valid_shape())...};
        const long_index_t strides[] = {kiln::mode<Modes>(v.strided()).stride()...};
        constexpr box_plan plan = boxes::plan;
        tensor_description result{nullptr, rank, boxes::element_bytes, boxes::width, {}};
        for (index_t i = 0; i < rank; ++i) {
            const index_t m = plan.dimensions[i].mode;
            const long_index_t stride =
                sizes[m] > 1 ? strides[m] : index_t{i == 0};      // One index takes no step.
            constexpr long_index_t bound = long_index_t{1} << 56; // No product overflows.
            result.dimensions[i] = {sizes[m],
                                    (kiln::max)(-bound, (kiln::min)(stride, bound)) * boxes::element_bytes,
                                    plan.dimensions[i].extent};
        }
        return result;
    }

    /// Gives `refuse(message, values...)` for the first limit that is broken.
    static KILN_FUNCTION bool is_within_limits(const tensor_description& map, auto refuse) {
        for (index_t i = 0; i < rank; ++i) {
            const auto [extent, stride, box] = map.dimensions[i];
            if (extent < 1 || extent > long_index_t{1} << 31) {
                return refuse("kiln::make_tensor_map: each extent must be 1 to 2^31, not {}", extent);
            }
            if (i == 0 && stride != map.element_bytes) {
                return refuse("kiln::make_tensor_map: the tile's contiguous mode must be the view's too, but "
                              "steps by {} bytes there",
                              stride);
            }
            if (i > 0 && (stride < 0 || stride % chunk_bytes != 0 || stride >= long_index_t{1} << 40)) {
                return refuse(
                    "kiln::make_tensor_map: each pitch must be a multiple of 16 bytes from 0 to 2^40, not {}",
                    stride);
            }
        }
        const long_index_t row_bytes = map.dimensions[0].extent * map.element_bytes;
        return !writes<pointer> || row_bytes % chunk_bytes == 0 ||
               refuse(
                   "kiln::make_tensor_map: a store would write past rows of {} bytes, to a multiple of 16; "
                   "to load, map a view of const elements",
                   row_bytes);
    }

    static KILN_INLINE bool describe(const View& v, tensor_description& map, auto refuse) {
        const auto has_first = v.in_bounds(make_uniform_sequence<rank, 0>{});
        if (!has_first) {
            return refuse("kiln::make_tensor_map: the first element of {} does not exist", v);
        }
        const auto first = v.data() + static_cast<long_index_t>(detail::origin_of(v.layout()));
        if constexpr (!same_as<decltype(has_first),
                               const bool_constant<false>>) { // Else it has no valid_shape.
            map = describe(v, make_index_sequence<rank>{});
        }
        // NOLINTNEXTLINE(*-const-cast): the driver takes it so, and the map's type keeps the const.
        map.data = const_cast<void*>(static_cast<const void*>(detail::address_of(first)));
        return detail::is_address_aligned(first, chunk_bytes)
                   ? is_within_limits(map, refuse)
                   : refuse("kiln::make_tensor_map: the first element must be aligned to {} bytes",
                            chunk_bytes);
    }
};

struct failing {
    KILN_INLINE bool operator()(const char* message, auto value) const {
        detail::fail(message, value);
        return false;
    }
};

struct denying {
    KILN_INLINE bool operator()(const char*, const auto&) const { return false; }
};

template <bool HasSoundElements, bool HasSoundView, bool HasSoundRank>
struct mapped_view_rule : rule {
    static_assert(HasSoundElements,
                  "kiln::make_tensor_map: the elements must be plain, of 1, 2, 4 or 8 bytes");
    static_assert(HasSoundView,
                  "kiln::make_tensor_map: the view must be of global memory, with one stride for "
                  "each mode, and neither swizzled nor regrouped");
    static_assert(HasSoundRank,
                  "kiln::make_tensor_map: the view must have 1 to 5 modes, and the tile no more");
};

} // namespace detail

/// What `make_tensor_map` gives: a view of `Rank` modes, to be copied in tiles whose layout in shared memory
/// is `Tile`. With a const `T` it can only be read. A real kernel takes what `for_device` makes of it.
template <class T, any_layout Tile, index_t Rank, class Form = detail::tensor_description>
struct tensor_map {
    Form form;
};

/// What `for_device` gives, and a real kernel takes.
template <class T, any_layout Tile, index_t Rank>
using device_tensor_map = tensor_map<T, detail::remove_const_t<Tile>, Rank, detail::encoded_description>;

/// Whether `make_tensor_map` accepts them.
template <viewable V, any_layout Tile>
    requires known_at_compile_time<Tile>
KILN_INLINE bool is_mappable([[maybe_unused]] V&& v, Tile) {
    using work = detail::mapping<detail::view_t<V>, Tile>;
    if constexpr (work::has_sound_elements && work::has_sound_view && work::has_sound_rank) {
        if constexpr (work::boxes::fits && work::odd_pitch(make_index_sequence<work::rank>{}) == 0) {
            detail::tensor_description map{};
            return work::describe(kiln::as_view(v), map, detail::denying{});
        }
    }
    return false;
}

/// The boxes and the swizzle follow from `tile`, which stands for the first modes of `v`.
template <viewable V, any_layout Tile>
    requires known_at_compile_time<Tile>
KILN_INLINE auto make_tensor_map(V&& v, Tile) {
    using view = detail::view_t<V>;
    using work = detail::mapping<view, Tile>;
    static_assert(
        detail::mapped_view_rule<work::has_sound_elements, work::has_sound_view, work::has_sound_rank>{}
            .holds);
    using boxes = typename work::boxes;
    static_assert(boxes::has_sound_tile,
                  "kiln::make_tensor_map: the tile must have elements, each at its own offset from 0 up");
    static_assert(bool{boxes::width != 0}, "kiln::make_tensor_map: the hardware swizzles only 16-byte "
                                           "chunks, in rows of 32, 64 or 128 bytes; take panel_layout");
    static_assert(!boxes::has_sound_tile || boxes::has_rows,
                  "kiln::make_tensor_map: the tile's contiguous rows must be a multiple of 16 bytes");
    static_assert(!boxes::has_rows || detail::suits_swizzle<boxes::plan.row_bytes, boxes::width>,
                  "kiln::make_tensor_map: the tile's contiguous rows must be as wide as its swizzle; take "
                  "panel_layout");
    static_assert(bool{!boxes::has_rows || !detail::suits_swizzle<boxes::plan.row_bytes, boxes::width> ||
                       boxes::plan.misaligned_byte == 0},
                  "kiln::make_tensor_map: the tile takes several boxes, and each must start at a multiple of "
                  "128 bytes");
    constexpr long_index_t odd_pitch = work::odd_pitch(make_index_sequence<work::rank>{});
    static_assert(bool{!boxes::fits || odd_pitch == 0},
                  "kiln::make_tensor_map: each pitch must be a multiple of 16 bytes, but along the tile's "
                  "contiguous mode");
    tensor_map<typename work::element, Tile, work::rank> map{};
    work::describe(kiln::as_view(v), map.form, detail::failing{});
    return map;
}

} // namespace kiln
