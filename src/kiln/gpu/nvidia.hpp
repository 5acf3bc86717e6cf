// The instructions behind a thread, in a pass that compiles for NVIDIA.
#pragma once

#include "kiln/gpu/thread.hpp"

#ifdef __CUDA_ARCH__
namespace kiln::detail::hardware {

/// Whether this pass compiles for a chip that runs the code of `c`.
KILN_FUNCTION bool runs(chip c) {
    const chip_facts facts = detail::facts_of_chip(c);
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    if (c == chip::sm_90a) {
        return true;
    }
#endif
    return facts.has_successors && 10 * facts.capability <= __CUDA_ARCH__;
}

KILN_DEVICE_INLINE bool has_lanes(index_t lanes) { return lanes == 32; }

#if KILN_NVCC
KILN_DEVICE_INLINE uint32_t thread_id() { return threadIdx.x; }
KILN_DEVICE_INLINE uint32_t block_id() {
    return blockIdx.x & uint32_t{highest<index_t>};
} // Spares sign extensions.
KILN_DEVICE_INLINE uint32_t block_width() { return blockDim.x; }
KILN_DEVICE_INLINE bool is_block_flat() { return (blockDim.y | blockDim.z) == 1; }

KILN_DEVICE_INLINE uint32_t shuffle_xor(uint32_t word, index_t mask) {
    return __shfl_xor_sync(~0U, word, mask);
}

/// nvcc 13.0 folds `__isShared` to false for some addresses in a ring of stages.
KILN_DEVICE_INLINE bool is_shared(const void* p) { return __isLocal(p) == 0 && __isGlobal(p) == 0; }

/// What an instruction on shared memory takes for an address.
KILN_DEVICE_INLINE uint32_t shared_address(const void* p) {
    return static_cast<uint32_t>(__cvta_generic_to_shared(p));
}
#else
KILN_DEVICE_INLINE uint32_t thread_id() { return static_cast<uint32_t>(__nvvm_read_ptx_sreg_tid_x()); }
KILN_DEVICE_INLINE uint32_t block_id() { return static_cast<uint32_t>(__nvvm_read_ptx_sreg_ctaid_x()); }
KILN_DEVICE_INLINE uint32_t block_width() { return static_cast<uint32_t>(__nvvm_read_ptx_sreg_ntid_x()); }
KILN_DEVICE_INLINE bool is_block_flat() {
    return (__nvvm_read_ptx_sreg_ntid_y() | __nvvm_read_ptx_sreg_ntid_z()) == 1;
}

KILN_DEVICE_INLINE uint32_t shuffle_xor(uint32_t word, index_t mask) {
    constexpr int last_lane = 31;
    return static_cast<uint32_t>(__nvvm_shfl_sync_bfly_i32(~0U, static_cast<int>(word), mask, last_lane));
}

KILN_DEVICE_INLINE bool is_shared(const void* p) { return __nvvm_isspacep_shared(p); }

KILN_DEVICE_INLINE uint32_t shared_address(const void* p) {
    using in_shared = const __attribute__((address_space(3))) void*;
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wold-style-cast" // No other cast changes the address space.
    return static_cast<uint32_t>(reinterpret_cast<uint64_t>((in_shared)p));
#pragma clang diagnostic pop
}
#endif

/// `wgmma` and tensor copies are ordered with a thread's own accesses of shared memory only by this fence.
KILN_DEVICE_INLINE void publish_to_async_units() {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
#endif
}

KILN_DEVICE_INLINE void barrier() { __syncthreads(); }

/// How much dynamic shared memory the launch gave.
KILN_DEVICE_INLINE uint32_t shared_bytes() {
    uint32_t bytes = 0;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(bytes));
    return bytes;
}

/// Whether `Bytes` can move in the background.
template <size_t Bytes>
inline constexpr bool copies_async = Bytes >= 4 && __CUDA_ARCH__ >= 800;

/// Only 16 bytes can go past the first cache.
template <size_t Bytes>
KILN_DEVICE_INLINE void start_copy(const void* from, void* to, bool exists) {
    const uint32_t read = exists ? Bytes : 0; // The rest become zeros.
    if constexpr (Bytes == 16) {
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(hardware::shared_address(to)),
                     "l"(from), "r"(read)
                     : "memory");
    } else {
        asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(hardware::shared_address(to)),
                     "l"(from), "n"(static_cast<int>(Bytes)), "r"(read)
                     : "memory");
    }
}

KILN_DEVICE_INLINE void commit_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

template <index_t Pending>
KILN_DEVICE_INLINE void wait_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(Pending) : "memory");
#endif
}

} // namespace kiln::detail::hardware
#endif
