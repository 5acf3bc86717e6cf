// Reads a tile's columns from shared memory, with and without a swizzle, and prints what `bank_conflicts`
// predicts for each. measure.py compares that with the counters of Nsight Compute.
#include "gpu.hpp"

#include <kiln/view.hpp>

#include <cstdio>

namespace {

using namespace kiln::literals;

/// One warp, whose every load takes one column.
template <class Layout>
__global__ void read_columns(float* out, int columns) {
    __shared__ kiln::tensor_array<float, Layout> staged;
    fill(staged(kiln::whole, threadIdx.x), threadIdx.x);
    __syncthreads();
    float sum = 0;
#pragma unroll 1
    for (int column = 0; column < columns; ++column) {
        sum += staged(threadIdx.x, column);
    }
    out[threadIdx.x] = sum;
}

template <class Layout>
void run(const char* name, Layout l) {
    const gpu::buffer<float> out(32);
    read_columns<Layout><<<1, 32>>>(out.data(), 32);
    gpu::synchronize();
    std::printf("predicted %d for %s\n", int{kiln::bank_conflicts<sizeof(float)>(kiln::mode<0>(l))}, name);
}

} // namespace

int main() {
    constexpr auto plain = kiln::row_major(32_c, 64_c);
    run("no swizzle", plain);
    run("swizzle<3, 0, 6>", composition(kiln::swizzle<3, 0, 6>{}, plain));
    run("swizzle<5, 0, 6>", composition(kiln::swizzle<5, 0, 6>{}, plain));
}
