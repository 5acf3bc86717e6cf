// A matrix transpose through swizzled shared memory, so that both the reads and the writes are contiguous.
#include "launch.hpp"

#include <kiln/view.hpp>

namespace example {
namespace {

using namespace kiln::literals;

constexpr int block_threads = 256;
using tile_shape = kiln::sequence<64, 64>;

// Without the swizzle, all of a column would lie in one bank.
using staging = decltype(composition(kiln::swizzle<5, 0, 6>{}, kiln::row_major(tile_shape{})));
static_assert(kiln::bank_conflicts<sizeof(float)>(kiln::mode<0>(staging{})) == 1, "down a column");
static_assert(kiln::bank_conflicts<sizeof(float)>(kiln::mode<1>(staging{})) == 1, "along a row");

/// `to(i, j) = from(i, j)`, where `from` is contiguous along its rows and `to` down its columns.
template <class From, class To>
__global__ void __launch_bounds__(block_threads) transpose_kernel(From from, To to, unsigned tiles_down) {
    __shared__ kiln::tensor_array<float, staging> staged;
    const unsigned thread = threadIdx.x;
    const kiln::tuple place{blockIdx.x % tiles_down, blockIdx.x / tiles_down};

    constexpr auto along_rows = kiln::row_major(4_c, 64_c);
    copy(partition(tile(from, tile_shape{}, place), along_rows, thread),
         partition(staged.view(), along_rows, thread), 0);
    __syncthreads();

    constexpr auto down_columns = kiln::col_major(64_c, 4_c);
    copy(partition(staged.view(), down_columns, thread),
         partition(tile(to, tile_shape{}, place), down_columns, thread));
}

} // namespace

/// `out[j * rows + i] = in[i * columns + j]`.
void transpose(const float* in, float* out, long long rows, long long columns) {
    const auto from = kiln::make_view(in, kiln::row_major(rows, columns));
    const auto to = kiln::make_view(out, kiln::col_major(rows, columns));
    const auto tiles_down = kiln::ceil_div(rows, kiln::get<0>(tile_shape{}));
    const auto tiles_across = kiln::ceil_div(columns, kiln::get<1>(tile_shape{}));
    gpu::launch(transpose_kernel<decltype(from), decltype(to)>, tiles_down * tiles_across, block_threads,
                from, to, static_cast<unsigned>(tiles_down));
}

} // namespace example

#ifndef KERNEL_ONLY
#include "check.hpp"

namespace {

void check(int rows, int columns, int shift) {
    using namespace example;
    const operand<float> in(rows * columns, shift, uniform(-4, 4));
    const operand<float> out(rows * columns, shift, poison);
    transpose(in.data(), out.data(), rows, columns);
    out.expect([&](int i) { return in[i % rows * columns + i / rows]; });
}

} // namespace

int main() {
    return example::run_checks("transpose", [](int shift) {
        check(0, 5, shift);
        check(1, 1, shift);
        check(128, 64, shift);
        check(67, 131, shift);
    });
}
#endif
