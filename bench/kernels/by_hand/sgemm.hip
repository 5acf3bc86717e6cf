// examples/kernels/sgemm.hip, with its indexing written by hand.
#include "twins.hpp"

namespace by_hand {
namespace {

constexpr int side = 128;
constexpr int depth = 8;

/// The four floats at `p`, of which the first `count` exist; zeros for the rest. If `Wide`, they are
/// aligned, and all or none exist.
template <bool Wide>
__device__ float4 load_four(const float* p, int count) {
    if constexpr (Wide) {
        return count > 0 ? *reinterpret_cast<const float4*>(p) : make_float4(0, 0, 0, 0);
    } else {
        return make_float4(count > 0 ? p[0] : 0, count > 1 ? p[1] : 0, count > 2 ? p[2] : 0,
                           count > 3 ? p[3] : 0);
    }
}

__device__ void store_four(float* p, int offset, int count, const float* values) {
    GPU_UNROLL
    for (int i = 0; i < 4; ++i) {
        if (i < count) {
            p[offset + i] = values[i];
        }
    }
}

/// Two runs of four, half a tile apart.
__device__ void read_eight(const float* staged, float (&values)[8]) {
    const float4 low = *reinterpret_cast<const float4*>(staged);
    const float4 high = *reinterpret_cast<const float4*>(staged + side / 2);
    values[0] = low.x, values[1] = low.y, values[2] = low.z, values[3] = low.w;
    values[4] = high.x, values[5] = high.y, values[6] = high.z, values[7] = high.w;
}

template <bool Wide>
__global__ void __launch_bounds__(256, 2)
    sgemm_kernel(const float* a, const float* b, float* c, int m, int n, int k, unsigned tiles_across) {
    alignas(16) __shared__ float a_staged[depth][side + 4];
    alignas(16) __shared__ float b_staged[depth][side];
    const int top = static_cast<int>(blockIdx.x / tiles_across) * side;
    const int left = static_cast<int>(blockIdx.x % tiles_across) * side;
    const auto thread = static_cast<int>(threadIdx.x);
    const int a_row = thread / 2;
    const int a_column = thread % 2 * 4;
    const int b_row = thread / 32;
    const int b_column = thread % 32 * 4;
    const int row = thread / 16 * 4;
    const int column = thread % 16 * 4;

    float sums[8][8]{};
    float4 a_next;
    float4 b_next;
    a += 1LL * (top + a_row) * k + a_column;
    b += 1LL * b_row * n + left + b_column;
    const int a_terms = top + a_row < m ? k - a_column : 0;
    const int b_terms = k - b_row;
    const int b_count = n - left - b_column;
    const auto fetch = [&](int first) {
        a_next = load_four<Wide>(a, a_terms - first);
        b_next = load_four<Wide>(b, first < b_terms ? b_count : 0);
        a += depth;
        b += 1LL * depth * n;
    };
    const auto stage = [&] {
        a_staged[a_column][a_row] = a_next.x;
        a_staged[a_column + 1][a_row] = a_next.y;
        a_staged[a_column + 2][a_row] = a_next.z;
        a_staged[a_column + 3][a_row] = a_next.w;
        *reinterpret_cast<float4*>(&b_staged[b_row][b_column]) = b_next;
    };

    fetch(0);
    stage();
    for (int first = 0; first < k; first += depth) {
        __syncthreads();
        fetch(first + depth);
        GPU_UNROLL
        for (int term = 0; term < depth; ++term) {
            // In the order that ran fastest: to and fro, by columns if aligned and otherwise by rows.
            float x[8];
            float y[8];
            if constexpr (Wide) {
                read_eight(&a_staged[term][row], x);
                read_eight(&b_staged[term][column], y);
            } else {
                read_eight(&b_staged[term][column], y);
                read_eight(&a_staged[term][row], x);
            }
            GPU_UNROLL
            for (int turn = 0; turn < 64; ++turn) {
                const int line = turn / 8;
                const int place = line % 2 == 1 ? 7 - turn % 8 : turn % 8;
                const int i = Wide ? place : line;
                const int j = Wide ? line : place;
                sums[i][j] += x[i] * y[j];
            }
        }
        __syncthreads();
        stage();
    }

    GPU_UNROLL
    for (int i = 0; i < 8; ++i) {
        const int c_row = top + row + i / 4 * 64 + i % 4;
        GPU_UNROLL
        for (int j = 0; j < 8; j += 4) {
            const int c_column = left + column + j * 16;
            store_four(c, c_row * n + c_column, c_row < m ? n - c_column : 0, &sums[i][j]);
        }
    }
}

} // namespace

void sgemm(const float* a, const float* b, float* c, int m, int n, int k) {
    const bool is_wide = is_aligned(a) && is_aligned(b) && n % 4 == 0 && k % 4 == 0;
    const long long tiles_across = (n + side - 1) / side;
    gpu::launch(is_wide ? sgemm_kernel<true> : sgemm_kernel<false>, (m + side - 1) / side * tiles_across, 256,
                a, b, c, m, n, k, static_cast<unsigned>(tiles_across));
}

} // namespace by_hand
