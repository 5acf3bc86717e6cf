// A reduction across the threads of a block.
#pragma once

#include "launch.hpp"

namespace gpu {

/// Gives each of a block's `Threads` threads the fold of every thread's `x`. Two calls with the same type
/// of `combine` share their memory, and so need a barrier between them.
template <int Threads, class Combine>
__device__ float block_reduce(float x, Combine combine) {
    GPU_UNROLL
    for (int mask = 16; mask > 0; mask /= 2) {
        x = combine(x, shuffle_xor(x, mask));
    }
    if constexpr (Threads > 32) {
        __shared__ float of_warp[unsigned{Threads} / 32];
        if (threadIdx.x % 32 == 0) {
            of_warp[threadIdx.x / 32] = x;
        }
        __syncthreads();
        x = of_warp[threadIdx.x % (Threads / 32)];
        GPU_UNROLL
        for (int mask = Threads / 64; mask > 0; mask /= 2) {
            x = combine(x, shuffle_xor(x, mask));
        }
    }
    return x;
}

} // namespace gpu
