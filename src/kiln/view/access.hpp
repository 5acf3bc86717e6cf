// Reading and writing a vector of aligned neighbours, in as few accesses as their bytes allow.
#pragma once

#include "kiln/view/pointer.hpp"

namespace kiln::detail {

/// The unit in which `Bytes` move, at an address that is a multiple of `Alignment`. It may alias any type;
/// `memcpy` would say the same, but nvcc turns that into single bytes.
template <size_t Bytes, size_t Alignment>
struct __attribute__((may_alias, aligned(Alignment))) aligned_words {
    using word = conditional_t<Alignment % 4 == 0, uint32_t,
                               conditional_t<Alignment % 2 == 0, unsigned short, unsigned char>>;
    word words[Bytes / sizeof(word)];
};

/// A vector is aligned to the largest power of two in its size, up to the widest access.
template <class Vector>
inline constexpr size_t vector_alignment = (sizeof(Vector) | 16) & (0 - (sizeof(Vector) | 16));

template <class T, size_t Alignment = vector_alignment<T>>
KILN_HOST_DEVICE inline T load_bytes(const void* address) {
    const aligned_words<sizeof(T), Alignment> words =
        *static_cast<const aligned_words<sizeof(T), Alignment>*>(address);
    return __builtin_bit_cast(T, words);
}

template <class T, size_t Alignment = vector_alignment<T>>
KILN_HOST_DEVICE inline void store_bytes(void* address, const T& x) {
    using words = aligned_words<sizeof(T), Alignment>;
    *static_cast<aligned_words<sizeof(T), Alignment>*>(address) = __builtin_bit_cast(words, x);
}

/// nvcc stores a class word by word where it can prove the index a multiple of the vector's width. One
/// integer stays whole, but would cost an array registers.
template <bool IsInArray, class Vector>
KILN_HOST_DEVICE inline void store_whole(void* address, const Vector& x) {
#if KILN_NVCC && KILN_ON_DEVICE && defined(__SIZEOF_INT128__)
    if constexpr (sizeof(Vector) == 16 && !IsInArray) {
        struct __attribute__((may_alias)) whole {
            __uint128_t bits;
        };
        const auto [words] = __builtin_bit_cast(aligned_words<16, 16>, x);
        const auto pair = [](uint64_t high, uint32_t low) { return high << 32 | low; };
        static_cast<whole*>(address)->bits =
            __uint128_t{pair(words[3], words[2])} << 64 | pair(words[1], words[0]);
        return;
    }
#endif
    detail::store_bytes(address, x);
}

/// The values of `Width` neighbours, which start at a multiple of `Width`.
template <class Pointer, index_t Width,
          bool IsPacked = packed_storage_pointer<Pointer> && (Width * pointer_facts<Pointer>::bits) % 8 == 0>
struct vector_of {
    static constexpr bool moves_as_bytes = Width > 1 && pointer_facts<Pointer>::kind == storage_kind::plain;
    using type = array<typename pointer_facts<Pointer>::value_type, Width>;
};

template <class Pointer, index_t Width>
struct vector_of<Pointer, Width, true> {
    static constexpr bool moves_as_bytes = true;
    using type = packed_array<typename pointer_facts<Pointer>::value_type, Width>;
};

/// `*p`, as a `T`.
KILN_CALLS_USER_CODE
template <class T, class Pointer>
KILN_INLINE T load_as(Pointer p) {
    return detail::element_as<T>(static_cast<typename pointer_facts<Pointer>::value_type>(*p));
}

/// The elements from `from` on, converted. Constant evaluation cannot look at bytes.
KILN_CALLS_USER_CODE
template <class Vector, class Pointer, index_t... Is>
KILN_INLINE Vector load_vector(Pointer from, sequence<Is...> members) {
    using stored = vector_of<Pointer, sizeof...(Is)>;
    if constexpr (stored::moves_as_bytes) {
        if (!__builtin_is_constant_evaluated()) {
            return detail::elements_as<Vector>(
                detail::load_bytes<typename stored::type>(detail::address_of(from)), members);
        }
    }
    return Vector{detail::load_as<typename Vector::value_type>(Pointer(from + long_index_t{Is}))...};
}

KILN_CALLS_USER_CODE
template <bool IsInArray, class Pointer, class Vector, index_t... Is>
KILN_INLINE void store_vector(Pointer to, const Vector& values, sequence<Is...>) {
    if constexpr (vector_of<Pointer, sizeof...(Is)>::moves_as_bytes) {
        if (!__builtin_is_constant_evaluated()) {
            detail::store_whole<IsInArray>(detail::address_of(to), values);
            return;
        }
    }
    KILN_IN_ORDER(to[long_index_t{Is}] = values.data()[Is]);
}

} // namespace kiln::detail
