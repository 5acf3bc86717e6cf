// The kernel: one source for HIP, CUDA and the CPU.
#include "row_sums.hpp"

#include "gpu.hpp"

#include <kiln/device.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

using kiln::index_t;
using kiln::sequence;

namespace {

/// The work of one block of threads, in two steps with a barrier between them.
template <class Lengths, class Strides>
struct block_sum {
    static constexpr index_t rows = kiln::get<0>(Lengths{});
    static constexpr index_t lanes = kiln::get<1>(Lengths{});
    static constexpr index_t values = kiln::get<2>(Lengths{});
    static constexpr index_t threads = rows * lanes;

    /// What the threads share: a sum from each.
    using partial_sums = kiln::array<kiln::array<std::int64_t, lanes>, rows>;

    /// Each thread adds up its part of one row. Rows and columns past the matrix's edges count as zero.
    static GPU_HOST_DEVICE void accumulate(matrix_view matrix, index_t block, index_t thread,
                                           partial_sums& partial) {
        const index_t row = block * rows + thread / lanes;
        const index_t lane = thread % lanes;

        std::int64_t sum = 0;
        for (index_t tile = 0; tile < matrix.columns; tile += kiln::get<0>(Strides{})) {
            kiln::static_for<values>([&](auto value) {
                const index_t column =
                    tile + lane * kiln::get<1>(Strides{}) + value * kiln::get<2>(Strides{});
                if (row < matrix.rows && column < matrix.columns) {
                    sum += matrix.elements[row * matrix.columns + column];
                }
            });
        }
        partial[thread / lanes][lane] = sum;
    }

    /// The first threads finish a row each.
    static GPU_HOST_DEVICE void finish(matrix_view matrix, index_t block, index_t thread,
                                       const partial_sums& partial, std::int64_t* sums) {
        const index_t row = block * rows + thread;
        if (thread < rows && row < matrix.rows) {
            sums[row] = kiln::reduce(partial[thread], std::int64_t{0}, kiln::plus);
        }
    }
};

template <class Block>
row_sums run_on_cpu(matrix_view matrix, index_t blocks) {
    std::vector<std::int64_t> sums(static_cast<std::size_t>(matrix.rows));
    for (index_t block = 0; block < blocks; ++block) {
        typename Block::partial_sums partial{};
        for (index_t thread = 0; thread < Block::threads; ++thread) {
            Block::accumulate(matrix, block, thread, partial);
        }
        for (index_t thread = 0; thread < Block::threads; ++thread) {
            Block::finish(matrix, block, thread, partial, sums.data());
        }
    }
    return {.sums = sums, .processor = "the CPU"};
}

#if GPU_COMPILER
template <class Block>
__global__ void kernel(matrix_view matrix, std::int64_t* sums) {
    __shared__ typename Block::partial_sums partial;
    const auto block = static_cast<index_t>(blockIdx.x);
    const auto thread = static_cast<index_t>(threadIdx.x);

    Block::accumulate(matrix, block, thread, partial);
    __syncthreads();
    Block::finish(matrix, block, thread, partial, sums);
}

template <class Block>
row_sums run_on_gpu(matrix_view matrix, index_t blocks) {
    const auto rows = static_cast<std::size_t>(matrix.rows);
    const gpu::buffer<int> elements({matrix.elements, rows * static_cast<std::size_t>(matrix.columns)});
    const gpu::buffer<std::int64_t> sums(rows);

    matrix.elements = elements.data();
    kernel<Block><<<static_cast<unsigned>(blocks), Block::threads>>>(matrix, sums.data());
    return {.sums = sums.to_host(), .processor = "the GPU (" + gpu::name() + ")"};
}
#endif

} // namespace

template <class Lengths, class Strides>
row_sums sum_rows(Lengths, Strides, matrix_view matrix) {
    using block = block_sum<Lengths, Strides>;
    const index_t blocks = kiln::ceil_div(matrix.rows, block::rows);
#if GPU_COMPILER
    if (gpu::available()) {
        return run_on_gpu<block>(matrix, blocks);
    }
#endif
    return run_on_cpu<block>(matrix, blocks);
}

// The tiles that main.cpp picks from. A kiln type is the same type whether imported or included.
template row_sums sum_rows(sequence<64, 4, 4>, sequence<16, 4, 1>, matrix_view);
template row_sums sum_rows(sequence<8, 32, 4>, sequence<128, 4, 1>, matrix_view);
template row_sums sum_rows(sequence<2, 128, 4>, sequence<512, 4, 1>, matrix_view);
