// Reading and writing one element, or a group of aligned neighbours in one access.
#pragma once

#include "kiln/view/pointer.hpp"

namespace kiln::detail {

/// A pointer at whose every position is the same value: the source of a `fill`.
template <class T>
struct repeating_pointer {
    T value;

    KILN_INLINE const T& operator*() const { return value; }
    KILN_INLINE const T& operator[](long_index_t) const { return value; }
    KILN_INLINE const repeating_pointer& operator+(long_index_t) const { return *this; }
};

template <class T>
struct pointer_facts<repeating_pointer<T>> {
    using value_type = T;
    static constexpr storage_kind kind = storage_kind::repeated;
    static constexpr index_t bits = 1;
    static constexpr index_t natural_alignment = 1;
};

/// The unit in which `Bytes` move, at an address that is a multiple of the largest power of two in them. It
/// may alias any type; `memcpy` would say the same, but nvcc turns that into single bytes.
template <size_t Bytes>
struct __attribute__((may_alias, aligned(Bytes & (0 - Bytes)))) aligned_words {
    using word =
        conditional_t<Bytes % 4 == 0, uint32_t, conditional_t<Bytes % 2 == 0, unsigned short, unsigned char>>;
    word words[Bytes / sizeof(word)];
};

template <class Group>
KILN_HOST_DEVICE inline Group load_aligned(const void* address) {
    const aligned_words<sizeof(Group)> words = *static_cast<const aligned_words<sizeof(Group)>*>(address);
    return __builtin_bit_cast(Group, words);
}

template <class Group>
KILN_HOST_DEVICE inline void store_aligned(void* address, const Group& group) {
    static_assert(sizeof(aligned_words<sizeof(Group)>) == sizeof(Group)); // nvcc 12.4 needs it instantiated.
    *static_cast<aligned_words<sizeof(Group)>*>(address) =
        __builtin_bit_cast(aligned_words<sizeof(Group)>, group);
}

/// `Width` neighbours, which start at a multiple of `Width`.
template <class Pointer, index_t Width, storage_kind Kind = pointer_facts<Pointer>::kind>
struct group_access {
    static constexpr bool is_whole_bytes = false;
};

template <class Pointer, index_t Width>
struct group_access<Pointer, Width, storage_kind::plain> {
    static constexpr bool is_whole_bytes = Width > 1;
    using type = array<typename pointer_facts<Pointer>::value_type, Width>;

    static KILN_INLINE Pointer address(Pointer p) { return p; }
};

template <class Pointer, index_t Width>
struct group_access<Pointer, Width, storage_kind::packed> {
    static constexpr bool is_whole_bytes = Width * pointer_facts<Pointer>::bits % 8 == 0;
    using type = packed_array<typename pointer_facts<Pointer>::value_type, Width>;

    static KILN_INLINE auto address(Pointer p) { return p.bytes(); }
};

/// `*to = static_cast<its type>(x)`. In a kernel, another thread may own the rest of a packed element's
/// bytes.
KILN_CALLS_USER_CODE
template <class Pointer, class X>
KILN_INLINE void store_one(Pointer to, const X& x) {
    using element = typename pointer_facts<Pointer>::value_type;
    if constexpr (KILN_ON_DEVICE && pointer_facts<Pointer>::kind == storage_kind::packed) {
        kiln::store_atomic(*to, detail::element_as<element>(x));
    } else {
        *to = detail::element_as<element>(x);
    }
}

KILN_CALLS_USER_CODE
template <class Target, class Source, index_t... Is>
KILN_INLINE Target convert_group(const Source& source, sequence<Is...>) {
    if constexpr (same_as<Target, Source>) {
        return source;
    } else {
        return Target{detail::element_as<typename Target::value_type>(source[Is])...};
    }
}

/// Stores `source[0]` to `source[Width - 1]` from `to` on.
KILN_CALLS_USER_CODE
template <index_t Width, class Source, class To>
KILN_HOST_DEVICE inline void store_group(const Source& source, To to) {
    using target = group_access<To, Width>;
    if constexpr (target::is_whole_bytes) {
        detail::store_aligned(target::address(to), detail::convert_group<typename target::type>(
                                                       source, make_index_sequence<Width>{}));
    } else {
        KILN_UNROLL
        for (index_t i = 0; i < Width; ++i) {
            detail::store_one(To(to + i), source[i]);
        }
    }
}

/// Not for constant evaluation, which cannot look at bytes.
KILN_CALLS_USER_CODE
template <index_t Width, class From, class To>
KILN_HOST_DEVICE inline void move_group(From from, To to) {
    using origin = group_access<From, Width>;
    if constexpr (origin::is_whole_bytes) {
        detail::store_group<Width>(detail::load_aligned<typename origin::type>(origin::address(from)), to);
    } else if constexpr (pointer_facts<From>::kind == storage_kind::packed) {
        detail::store_group<Width>(packed_pointer<const typename pointer_facts<From>::value_type>(from), to);
    } else {
        detail::store_group<Width>(from, to);
    }
}

} // namespace kiln::detail
