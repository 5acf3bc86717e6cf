// examples/kernels/transpose.hip, with its indexing written by hand.
#include "twins.hpp"

namespace by_hand {
namespace {

__device__ int swizzled(int row, int column) { return row * 64 + (column ^ (row & 31)); }

__global__ void __launch_bounds__(256)
    transpose_kernel(const float* in, float* out, long long rows, long long columns, unsigned tiles_down) {
    __shared__ float staged[64 * 64];
    const long long top = 64LL * (blockIdx.x % tiles_down);
    const long long left = 64LL * (blockIdx.x / tiles_down);
    const int height = part_within(top, 64, rows);
    const int width = part_within(left, 64, columns);
    const auto fast = static_cast<int>(threadIdx.x % 64);
    const auto slow = static_cast<int>(threadIdx.x / 64);

    in += (top + slow) * columns + left + fast;
    GPU_UNROLL
    for (int i = 0; i < 64; i += 4) {
        staged[swizzled(slow + i, fast)] = slow + i < height && fast < width ? in[i * columns] : 0;
    }
    __syncthreads();

    out += (left + slow) * rows + top + fast;
    GPU_UNROLL
    for (int i = 0; i < 64; i += 4) {
        if (slow + i < width && fast < height) {
            out[i * rows] = staged[swizzled(fast, slow + i)];
        }
    }
}

} // namespace

void transpose(const float* in, float* out, long long rows, long long columns) {
    const long long tiles_down = (rows + 63) / 64;
    gpu::launch(transpose_kernel, tiles_down * ((columns + 63) / 64), 256, in, out, rows, columns,
                static_cast<unsigned>(tiles_down));
}

} // namespace by_hand
