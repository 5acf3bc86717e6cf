// The swizzles that tensor copies and `wgmma` apply, and the layout that suits both.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/fragment.hpp"
#endif

namespace kiln {
namespace detail {

/// A swizzle moves chunks of this many bytes.
inline constexpr index_t chunk_bytes = 16;
/// It repeats after this many rows.
inline constexpr index_t swizzle_rows = 8;

/// Where the hardware puts the byte at `address`, in rows of `width` bytes. A width of 16 is no swizzle.
KILN_FUNCTION index_t swizzled_address(index_t address, index_t width) {
    return address ^ chunk_bytes * (address / 128 % (width / chunk_bytes));
}

/// The width of the hardware's swizzle that equals the layout's, or 0 if none does.
template <class Layout, index_t ElementBytes>
inline constexpr index_t swizzle_width = chunk_bytes;
template <index_t Bits, index_t Base, index_t Shift, class Strided, class Origin, index_t ElementBytes>
    requires(Bits > 0)
inline constexpr index_t
    swizzle_width<swizzled_layout<swizzle<Bits, Base, Shift>, Strided, Origin>, ElementBytes> =
        Bits <= 3 && Shift == 3 && (long_index_t{ElementBytes} << Base) == chunk_bytes ? chunk_bytes << Bits
                                                                                       : 0;

/// Whether the hardware's copies can move `T`s.
template <class T>
concept word_sized = __is_trivially_copyable(T) && stored_bits<T> >= 8 && 64 % stored_bits<T> == 0;

template <index_t Rows, index_t RowBytes, index_t Width>
struct panel_rule : rule {
    static_assert(Width == 16 || Width == 32 || Width == 64 || Width == 128,
                  "kiln::panel_layout: a panel is 16, 32, 64 or 128 bytes wide");
    static_assert(
        bool{Rows > 0 && Rows % swizzle_rows == 0 && RowBytes > 0 && Width > 0 && RowBytes % Width == 0},
        "kiln::panel_layout: the rows must be a multiple of 8, and a row's bytes of the panel's width");
};

} // namespace detail

/// A tile of `T`s cut into panels of `Width` bytes by all its rows. Each is row-major, under the hardware's
/// swizzle of that width. The default is the widest that divides a row.
/// `panel_layout<float16>(sequence<8, 128>{})` is `swizzle<3, 3, 3>` over `(8,(64,2)):(64,(1,512))`.
template <detail::word_sized T, index_t Width = 0, index_t Rows, index_t Columns>
KILN_INLINE auto panel_layout(sequence<Rows, Columns>) {
    constexpr index_t bytes = detail::stored_bits<T> / 8;
    constexpr index_t width =
        Width != 0 ? Width : (kiln::max)(detail::chunk_bytes, kiln::gcd(Columns * bytes, 128));
    static_assert(detail::panel_rule<Rows, Columns * bytes, width>{}.holds);
    constexpr index_t across = width / bytes;
    using columns = detail::conditional_t<across == Columns, number<across>,
                                          tuple<number<across>, number<Columns / across>>>;
    using steps =
        detail::conditional_t<across == Columns, number<1>, tuple<number<1>, number<Rows * across>>>;
    using strided = layout<tuple<number<Rows>, columns>, tuple<number<across>, steps>>;
    if constexpr (width == detail::chunk_bytes) {
        return strided{};
    } else {
        using flip = swizzle<kiln::log2_floor(width / detail::chunk_bytes),
                             kiln::log2_floor(detail::chunk_bytes / bytes), 3>;
        return swizzled_layout<flip, strided, number<0>>{};
    }
}

/// The same for a shape that is spelt as a tuple, as a distribution's is.
template <detail::word_sized T, index_t Width = 0, static_integer Rows, static_integer Columns>
KILN_INLINE auto panel_layout(tuple<Rows, Columns> shape) {
    return kiln::panel_layout<T, Width>(kiln::to_sequence(shape));
}

} // namespace kiln
