// Stores from threads whose elements share bytes.
#pragma once

#include "kiln/packed/reference.hpp"

namespace kiln {
namespace detail {

/// Clears, then sets. Neither step has to retry or to wait for a result, however many neighbours contend.
struct atomic_update {
    static KILN_HOST_DEVICE void apply(unsigned char& byte, uint32_t mask, uint32_t bits) {
#if KILN_NVCC && KILN_ON_DEVICE
        // The hardware has no atomics on single bytes, and none on a thread's own memory. atomicAnd and
        // atomicOr would warn of the latter even behind this test.
        if (__isLocal(&byte) != 0) {
            plain_update::apply(byte, mask, bits);
            return;
        }
        const auto place = static_cast<uint32_t>(reinterpret_cast<uint64_t>(&byte) % 4);
        asm volatile("red.and.b32 [%0], %1; red.or.b32 [%0], %2;"
                     :
                     : "l"(&byte - place), "r"(~((mask & 0xff) << 8 * place)), "r"((bits & 0xff) << 8 * place)
                     : "memory");
#else
        __atomic_fetch_and(&byte, static_cast<unsigned char>(~mask), __ATOMIC_RELAXED);
        __atomic_fetch_or(&byte, static_cast<unsigned char>(bits), __ATOMIC_RELAXED);
#endif
    }
};

} // namespace detail

/// `target = value`, safe while other threads do the same to other elements. It orders nothing, and the
/// element itself must have no other reader or writer. The aligned 32-bit words that it lies in must be
/// allocated.
template <class T, detail::numeric Number>
KILN_FUNCTION void store_atomic(packed_reference<T> target, const Number& value) {
    const T element = detail::to_element<T>(value);
    if (bits_of<T> == 8 || __builtin_is_constant_evaluated()) {
        target = element;
    } else {
        const auto where = target.address();
        detail::store_element<detail::atomic_update>(
            where.bytes(), static_cast<detail::uint32_t>(where.bit_offset()), element);
    }
}

} // namespace kiln
