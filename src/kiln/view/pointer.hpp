// What a view knows of its pointer: the element type, and how the addresses are aligned.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/packed.hpp"
#include "kiln/algebra.hpp"
#endif

namespace kiln {

/// A built-in pointer, a `packed_pointer`, or any other random-access iterator.
template <class P>
concept element_pointer = requires(P p, long_index_t n) {
    *p;
    p[n];
    P(p + n);
};

template <index_t Bytes>
struct aligned_t {
    static_assert(Bytes > 0 && (Bytes & (Bytes - 1)) == 0 && Bytes <= 1 << 24,
                  "kiln::aligned: the alignment must be a power of two, up to 2^24");
};

/// Promises that a view's base, and each of its run-time strides, is a multiple of `Bytes` bytes.
template <index_t Bytes>
KILN_OBJECT aligned_t<Bytes> aligned{};

/// What a view's type knows: its base address is a multiple of `BaseBits` bits, and each run-time stride a
/// multiple of `StrideElements`. Both are powers of two.
template <index_t BaseBits, index_t StrideElements>
struct alignment {
    static constexpr index_t base_bits = BaseBits;
    static constexpr index_t stride_elements = StrideElements;
};

namespace detail {

enum class storage_kind : unsigned char { other, plain, packed, repeated };

/// The largest power of two that divides `n`.
KILN_FUNCTION index_t power_of_two_in(index_t n) { return n & -n; }

template <class P>
struct pointee {
    using type = remove_cvref_t<decltype(*detail::declval<P&>())>;
};

/// Such an iterator may give proxies.
template <class P>
    requires requires { typename P::value_type; }
struct pointee<P> {
    using type = remove_cvref_t<typename P::value_type>;
};

template <class P>
struct pointer_facts {
    using value_type = typename pointee<P>::type;
    static constexpr storage_kind kind = storage_kind::other;
    static constexpr index_t bits = 8 * index_t{sizeof(value_type)};
    static constexpr index_t natural_alignment = 8;
};

template <class T>
struct pointer_facts<T*> {
    using value_type = remove_cvref_t<T>;
    /// Only plain data, not volatile, can move as bytes.
    static constexpr storage_kind kind =
        __is_trivially_copyable(value_type) && converts_to<T*, const value_type*> ? storage_kind::plain
                                                                                  : storage_kind::other;
    static constexpr index_t bits = 8 * index_t{sizeof(T)};
    static constexpr index_t natural_alignment = 8 * index_t{alignof(T)};
};

template <class T>
struct pointer_facts<packed_pointer<T>> {
    using value_type = remove_const_t<T>;
    static constexpr storage_kind kind = storage_kind::packed;
    static constexpr index_t bits = bits_of<value_type>;
    static constexpr index_t natural_alignment = detail::power_of_two_in(bits);
};

template <class P>
using natural_alignment_of = alignment<pointer_facts<P>::natural_alignment, 1>;

/// The fewest elements that fill a multiple of `Bytes`.
template <class P, index_t Bytes>
inline constexpr index_t elements_aligning = 8 * Bytes / kiln::gcd(8 * Bytes, pointer_facts<P>::bits);

template <class P, index_t Bytes>
using promised_alignment =
    alignment<kiln::max(8 * Bytes, pointer_facts<P>::natural_alignment), elements_aligning<P, Bytes>>;

template <class P>
concept addressable = pointer_facts<P>::kind == storage_kind::packed ||
                      same_as<P, remove_reference_t<decltype(*detail::declval<P&>())>*>;

/// Never a constant expression: a guess would become the value of a `const bool`.
template <class P>
KILN_INLINE bool is_address_aligned(P p, index_t bytes) {
    if constexpr (pointer_facts<P>::kind == storage_kind::packed) {
        return p.bit_offset() == 0 && detail::is_address_aligned(p.bytes(), bytes);
    } else {
        return reinterpret_cast<uint64_t>(p) % static_cast<uint64_t>(bytes) == 0;
    }
}

/// Whether each run-time stride, and the origin within a swizzle, is a multiple of `Elements`.
template <index_t Elements, class Layout>
KILN_FUNCTION bool are_steps_aligned(const Layout& l) {
    using strided = strided_t<Layout>;
    bool all = true;
    if constexpr (swizzled<Layout>) {
        all = l.origin() % Elements == 0;
    }
    constexpr index_t first_stride = form_of<strided>.parts[0].run_time_integers;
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
KILN_FUNCTION bool is_aligned(Pointer pointer, const Layout& l) {
    static_assert(sizeof(aligned_t<Bytes>) == 1);
    return detail::is_address_aligned(pointer, Bytes) &&
           detail::are_steps_aligned<detail::elements_aligning<Pointer, Bytes>>(l);
}

} // namespace kiln
