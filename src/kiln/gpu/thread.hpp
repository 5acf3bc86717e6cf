// What a kernel's body does through its thread. Each call checks its arguments, and leaves the rest to one
// of the thread's primitives.
#pragma once

#include "kiln/gpu/target.hpp"

namespace kiln {
namespace detail {
namespace exposed {

/// As a default argument, the caller's place in the source. The simulator reports it, and a GPU drops it.
struct call_site {
    const char* file = nullptr;
    index_t line = 0;

    static KILN_INLINE call_site here(const char* file_name = __builtin_FILE(),
                                      index_t line_number = __builtin_LINE()) {
        return {file_name, line_number};
    }
};

} // namespace exposed

/// The alignment of a block's dynamic shared memory: the longest period of a swizzle that hardware applies.
inline constexpr index_t shared_alignment = 1024;

template <class T>
concept shuffles = __is_trivially_copyable(T);

/// An object that need have no default constructor, as plain bytes.
template <class X>
struct object_bytes {
    unsigned char bytes[sizeof(X)];
};

} // namespace detail

/// One thread of a block: a real one, or a simulated one. `T::primitives` is the part that differs:
/// - `barrier(t, site)` and `shuffle_xor(t, x, mask, site)`;
/// - `collective(t, work, site)`, for instructions that `Work::warps` warps run together. `work` is one
///   lane's operands. A real thread calls its `issue()`. A simulated one calls `before_exchange()` and
///   `after_exchange()`, and between them a static `exchange(lanes)` runs once, on every lane's;
/// - `shared_memory(t, bytes)`;
/// - `start_copy<Bytes>(t, from, to, exists)`, `commit_copies(t)` and `wait_copies<N>(t, site)`;
/// - `hopper`, a class with those of kiln.hopper.
template <class T>
concept gpu_thread = requires(const T& t) {
    typename T::primitives;
    requires gpu_target<decltype(T::target)>;
    { t.id() } -> detail::same_as<index_t>;
    { t.threads() } -> detail::same_as<index_t>;
    { t.block() } -> detail::same_as<index_t>;
};

/// Waits for every thread of the block. Each then sees what the others wrote before.
template <gpu_thread T>
KILN_INLINE void sync_threads(T t, detail::call_site site = detail::call_site::here()) {
    T::primitives::barrier(t, site);
}

/// The `x` of thread `t.id() ^ mask`, where `0 <= mask < lanes()`. Every thread of the warp calls it.
template <gpu_thread T, detail::shuffles X, integer Mask>
KILN_INLINE X shuffle_xor(T t, const X& x, [[maybe_unused]] Mask mask,
                          detail::call_site site = detail::call_site::here()) {
    constexpr index_t lanes = decltype(T::target)::lanes();
    if constexpr (static_integer<Mask>) {
        constexpr index_t known = detail::fits<index_t>(Mask::value) ? static_cast<index_t>(Mask::value) : -1;
        static_assert(bool{0 <= known && known < lanes},
                      "kiln::shuffle_xor: the mask must be at least 0, and less than the target's lanes");
        return T::primitives::shuffle_xor(t, x, number<known>{}, site);
    } else {
        const auto value = detail::value_of(mask);
        if (detail::is_negative(value) || !detail::less_value(value, lanes)) {
            detail::fail("kiln::shuffle_xor: the mask {} must be at least 0, and less than {}", value, lanes);
        }
        return T::primitives::shuffle_xor(t, x, static_cast<index_t>(value), site);
    }
}

/// The block's dynamic shared memory, uninitialised. Launch the kernel with `sizeof(S)` bytes of it.
template <class S, gpu_thread T>
KILN_INLINE S& shared(T t) {
    constexpr index_t most_bytes = decltype(T::target)::shared_bytes();
    static_assert(
        __is_trivially_constructible(S) && KILN_TRIVIALLY_DESTRUCTIBLE(S),
        "kiln::shared: no constructor or destructor runs in shared memory, so both must be trivial");
    static_assert(sizeof(S) <= detail::size_t{most_bytes},
                  "kiln::shared: the type must fit the target's shared memory");
    static_assert(alignof(S) <= detail::shared_alignment,
                  "kiln::shared: the alignment must be at most 1,024 bytes");
    return *static_cast<S*>(T::primitives::shared_memory(t, index_t{sizeof(S)}));
}

} // namespace kiln
