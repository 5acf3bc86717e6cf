// The real thread.
#pragma once

#include "kiln/gpu/amd.hpp"
#include "kiln/gpu/nvidia.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/view.hpp"
#endif

#if KILN_ON_DEVICE
namespace kiln::detail {

KILN_DEVICE_INLINE void* dynamic_shared_memory() {
    extern __attribute__((shared, aligned(shared_alignment))) unsigned char kiln_shared_memory[];
    return kiln_shared_memory;
}

/// An object as whole words, which is what lanes exchange.
template <class X>
struct padded_to_words {
    uint32_t words[(sizeof(X) + 3) / 4];
};

template <class X, class Mask>
KILN_DEVICE_INLINE X shuffle_words(const X& x, Mask mask) {
    padded_to_words<X> padded{};
    KILN_MEMCPY(&padded, &x, sizeof(X));
    KILN_UNROLL
    for (uint32_t& word : padded.words) {
        word = hardware::shuffle_xor(word, mask);
    }
    if constexpr (sizeof(X) % 4 == 0) {
        return __builtin_bit_cast(X, padded);
    } else {
        object_bytes<X> exact;
        KILN_MEMCPY(&exact, &padded, sizeof(X));
        return __builtin_bit_cast(X, exact);
    }
}

} // namespace kiln::detail

#define KILN_ON_HARDWARE(...) __VA_ARGS__
#else
// The host's pass parses a kernel too, but no real thread exists there.
#define KILN_ON_HARDWARE(...) __builtin_trap()
#endif

namespace kiln::detail::exposed {

struct real_hopper_primitives;

struct real_primitives {
    using hopper = real_hopper_primitives;

    template <class Thread>
    static KILN_INLINE_IN_KERNELS void barrier(Thread, call_site) {
#ifdef __CUDA_ARCH__
        if constexpr (decltype(Thread::target)::chip == chip::sm_90a) {
            hardware::publish_to_async_units();
        }
#endif
        KILN_ON_HARDWARE(hardware::barrier());
    }

    template <class X>
    static KILN_INLINE_IN_KERNELS X shuffle_xor(auto, [[maybe_unused]] const X& x, [[maybe_unused]] auto mask,
                                                call_site) {
        KILN_ON_HARDWARE(return detail::shuffle_words(x, mask));
    }

    /// Only a chip that runs the target's code has its instructions. On another, `this_thread` has refused.
    template <class Thread>
    static KILN_INLINE_IN_KERNELS void collective(Thread, [[maybe_unused]] auto& work, call_site) {
#if KILN_ON_DEVICE
        if constexpr (hardware::runs(decltype(Thread::target)::chip)) {
            work.issue();
        }
#endif
    }

    static KILN_INLINE_IN_KERNELS void* shared_memory(auto, [[maybe_unused]] index_t bytes) {
#if KILN_ON_DEVICE
        if (hardware::shared_bytes() < static_cast<uint32_t>(bytes)) {
            detail::fail("kiln::shared: the kernel must be launched with {} bytes of shared memory", bytes);
        }
#endif
        KILN_ON_HARDWARE(return detail::dynamic_shared_memory());
    }

    template <size_t Bytes>
    static KILN_INLINE_IN_KERNELS void start_copy(auto, [[maybe_unused]] const void* from,
                                                  [[maybe_unused]] void* to, [[maybe_unused]] bool exists) {
#if KILN_ON_DEVICE
        if constexpr (hardware::copies_async<Bytes>) {
            hardware::start_copy<Bytes>(from, to, exists);
        } else {
            using piece = aligned_words<Bytes, Bytes>;
            detail::store_bytes(to, exists ? detail::load_bytes<piece>(from) : piece{});
        }
#endif
    }

    static KILN_INLINE_IN_KERNELS void commit_copies(auto) { KILN_ON_HARDWARE(hardware::commit_copies()); }

    template <index_t Pending>
    static KILN_INLINE_IN_KERNELS void wait_copies(auto, call_site) {
        KILN_ON_HARDWARE(hardware::wait_copies<Pending>());
    }
};

/// What `this_thread` gives. It is empty.
template <gpu_target Target>
struct real_thread {
    using primitives = real_primitives;
    static constexpr Target target{};

    KILN_INLINE_IN_KERNELS index_t id() const {
        KILN_ON_HARDWARE(return static_cast<index_t>(hardware::thread_id()));
    }
    KILN_INLINE_IN_KERNELS index_t threads() const {
        KILN_ON_HARDWARE(return static_cast<index_t>(hardware::block_width()));
    }
    KILN_INLINE_IN_KERNELS index_t block() const {
        KILN_ON_HARDWARE(return static_cast<index_t>(hardware::block_id()));
    }
};

} // namespace kiln::detail::exposed

#undef KILN_ON_HARDWARE

namespace kiln {

/// The thread that runs the kernel. Refused, when it runs, if the kernel was compiled for a chip that cannot
/// run the target's code, or if the block has more than one dimension.
template <gpu_target Target>
KILN_INLINE_IN_KERNELS detail::real_thread<Target> this_thread(Target target) {
#if KILN_ON_DEVICE
    if (!bool_constant<detail::hardware::runs(Target::chip)>{} ||
        !detail::hardware::has_lanes(Target::lanes())) {
        detail::fail("kiln::this_thread: this kernel is for {}, and was compiled for another GPU", target);
    }
    if (!detail::hardware::is_block_flat()) {
        detail::fail("kiln::this_thread: the block must have one dimension");
    }
    const auto id = detail::hardware::thread_id();
    const auto threads = detail::hardware::block_width();
    __builtin_assume(id < threads);
    return {};
#else
    detail::fail("kiln::this_thread: only a kernel has one; on the host, simulate {}", target);
#endif
}

} // namespace kiln
