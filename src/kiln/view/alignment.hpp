// What a view's type knows of its addresses, and how a caller promises it.
#pragma once

#include "kiln/view/home.hpp"
#include "kiln/view/origin.hpp"
#include "kiln/view/pointer.hpp"

namespace kiln {

template <index_t Bytes>
struct aligned_t {
    static_assert(bool{Bytes > 0 && (Bytes & (Bytes - 1)) == 0 && Bytes <= 1 << 24},
                  "kiln::aligned: the alignment must be a power of two, up to 2^24");
};

/// Promises that a view's base, and each of its run-time strides, is a multiple of `Bytes` bytes.
template <index_t Bytes>
KILN_OBJECT aligned_t<Bytes> aligned{};

/// A view's base address is a multiple of `BaseBits` bits, and each run-time stride a multiple of
/// `StrideElements`. Both are powers of two. `Home` says where the elements live.
template <index_t BaseBits, index_t StrideElements, class Home = detail::anywhere>
struct alignment {
    static constexpr index_t base_bits = BaseBits;
    static constexpr index_t stride_elements = StrideElements;
    using home = Home;
    static constexpr bool is_in_array = Home::is_array;
};

namespace detail {

template <class P>
using natural_alignment_of = alignment<pointer_facts<P>::natural_alignment, 1>;

/// The fewest elements that fill a multiple of `Bytes`.
template <class P, index_t Bytes>
inline constexpr index_t elements_aligning = 8 * Bytes / kiln::gcd(8 * Bytes, pointer_facts<P>::bits);

template <class P, index_t Bytes, class Home = anywhere>
using promised_alignment =
    alignment<(8 * Bytes > pointer_facts<P>::natural_alignment ? 8 * Bytes
                                                               : pointer_facts<P>::natural_alignment),
              elements_aligning<P, Bytes>, Home>;

/// Never a constant expression: a guess would become the value of a `const bool`.
template <class P>
KILN_INLINE bool is_address_aligned(P p, index_t bytes) {
    return detail::bit_offset_of(p) == 0 &&
           reinterpret_cast<uint64_t>(detail::address_of(p)) % static_cast<uint64_t>(bytes) == 0;
}

/// Whether each run-time stride, and the origin within a swizzle, is a multiple of `Elements`.
template <index_t Elements, class Layout>
KILN_FUNCTION bool are_steps_aligned(const Layout& l) {
    using strided = strided_t<Layout>;
    bool all = long_index_t{detail::origin_of(l)} % Elements == 0;
    constexpr index_t first_stride = form_of<typename strided::shape_type>.run_time_integers;
    constexpr index_t end = form_of<strided>.run_time_integers;
    const strided values = detail::strided_part(l);
    for (index_t i = first_stride; i < end; ++i) {
        all = all && values.first_value()[i] % Elements == 0;
    }
    return all;
}

} // namespace detail

/// Whether `make_view(pointer, l, aligned<Bytes>)` would be a true promise.
template <index_t Bytes, detail::addressable Pointer, any_layout Layout>
KILN_FUNCTION bool is_aligned(Pointer pointer, Layout l) {
    static_assert(sizeof(aligned_t<Bytes>) == 1);
    return detail::is_address_aligned(pointer, Bytes) &&
           detail::are_steps_aligned<detail::elements_aligning<Pointer, Bytes>>(l);
}

} // namespace kiln
