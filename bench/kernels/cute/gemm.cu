// examples/kernels/gemm.hpp with CuTe: the same tiles, warps and stages, and the order of work that is
// fastest for it. It tests no bounds, so it takes only whole tiles.
#include <cute/tensor.hpp>

namespace with_cute {
namespace {

using namespace cute;

using stages = _3;
constexpr int block_threads = 128;

using stage_rows = decltype(composition(Swizzle<3, 3, 3>{}, Layout<Shape<_8, _64>, Stride<_64, _1>>{}));
using operand_layout = decltype(tile_to_shape(stage_rows{}, Shape<_128, _64, stages>{}));
using result_layout =
    decltype(composition(Swizzle<3, 3, 4>{}, Layout<Shape<_128, _128>, Stride<_128, _1>>{}));

__global__ void __launch_bounds__(block_threads)
    gemm_kernel(const half_t* a, const half_t* b, half_t* c, int m, int n, int k) {
    extern __shared__ __align__(1024) half_t memory[];
    const auto matrix = [](auto* data, int rows, int columns) {
        return make_tensor(make_gmem_ptr(data), make_shape(rows, columns),
                           make_stride(int64_t{columns}, _1{}));
    };
    const int i = blockIdx.x % (m / 128);
    const int j = blockIdx.x / (m / 128);
    const auto strip_a = local_tile(matrix(a, m, k), Shape<_128, _64>{}, make_coord(i, _));
    const auto strip_b = local_tile(matrix(b, n, k), Shape<_128, _64>{}, make_coord(j, _));
    const auto staged_a = make_tensor(make_smem_ptr(memory), operand_layout{});
    const auto staged_b = make_tensor(make_smem_ptr(memory + cosize_v<operand_layout>), operand_layout{});

    const auto fetcher = make_tiled_copy(Copy_Atom<SM80_CP_ASYNC_CACHEGLOBAL<uint128_t>, half_t>{},
                                         Layout<Shape<_16, _8>, Stride<_8, _1>>{}, Layout<Shape<_1, _8>>{});
    const auto own = fetcher.get_slice(threadIdx.x);
    const auto from_a = own.partition_S(strip_a);
    const auto from_b = own.partition_S(strip_b);
    const auto to_a = own.partition_D(staged_a);
    const auto to_b = own.partition_D(staged_b);
    const int steps = k / 64;
    // Past the end they read the last step again, and need no branch.
    const auto fetch_a = [&](int step, int stage) {
        copy(fetcher, from_a(_, _, _, min(step, steps - 1)), to_a(_, _, _, stage));
    };
    const auto fetch_b = [&](int step, int stage) {
        copy(fetcher, from_b(_, _, _, min(step, steps - 1)), to_b(_, _, _, stage));
        cp_async_fence();
    };
    CUTE_UNROLL
    for (int step = 0; step < stages{} - 1; ++step) {
        fetch_a(step, step);
        fetch_b(step, step);
    }

    const auto mma =
        make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN{}, Layout<Shape<_2, _2>>{}, Tile<_32, _32, _16>{});
    const auto lane = mma.get_slice(threadIdx.x);
    auto left = lane.partition_fragment_A(staged_a(_, _, 0));
    auto right = lane.partition_fragment_B(staged_b(_, _, 0));
    auto sums = partition_fragment_C(mma, Shape<_128, _128>{});
    clear(sums);

    const Copy_Atom<SM75_U32x4_LDSM_N, half_t> matrices;
    const auto reader_a = make_tiled_copy_A(matrices, mma).get_slice(threadIdx.x);
    const auto reader_b = make_tiled_copy_B(matrices, mma).get_slice(threadIdx.x);
    const auto rows_a = reader_a.partition_S(staged_a);
    const auto rows_b = reader_b.partition_S(staged_b);
    auto words_a = reader_a.retile_D(left);
    auto words_b = reader_b.retile_D(right);

    constexpr int slices = 4;
    int now = stages{} - 1;
    const auto read = [&](int slice) {
        if (slice == 0) {
            cp_async_wait<stages{} - 2>();
            __syncthreads();
            now = now == stages{} - 1 ? 0 : now + 1;
        }
        copy(matrices, rows_a(_, _, slice, now), words_a(_, _, slice));
        copy(matrices, rows_b(_, _, slice, now), words_b(_, _, slice));
    };
    read(0);
    CUTE_NO_UNROLL
    for (int step = 0; step < steps; ++step) {
        CUTE_UNROLL
        for (int slice = 0; slice < slices; ++slice) {
            const int left_behind = now == 0 ? stages{} - 1 : now - 1;
            read((slice + 1) % slices);
            if (slice == 0) {
                fetch_a(step + stages{} - 1, left_behind);
            }
            if (slice == 1) {
                fetch_b(step + stages{} - 1, left_behind);
            }
            cute::gemm(mma, left(_, _, slice), right(_, _, slice), sums);
        }
    }

    cp_async_wait<0>();
    __syncthreads();
    const auto result = make_tensor(make_smem_ptr(memory), result_layout{});
    auto halves = make_fragment_like<half_t>(sums);
    CUTE_UNROLL
    for (int e = 0; e < size(sums); ++e) {
        halves(e) = half_t(sums(e));
    }
    copy(AutoVectorizingCopyWithAssumedAlignment<32>{}, halves, lane.partition_C(result));
    __syncthreads();
    const auto writer = make_tiled_copy(Copy_Atom<UniversalCopy<uint128_t>, half_t>{},
                                        Layout<Shape<_8, _16>, Stride<_16, _1>>{}, Layout<Shape<_1, _8>>{});
    const auto rows = writer.get_slice(threadIdx.x);
    copy(writer, rows.partition_S(result),
         rows.partition_D(local_tile(matrix(c, m, n), Shape<_128, _128>{}, make_coord(i, j))));
}

} // namespace

void gemm(const cute::half_t* a, const cute::half_t* b, cute::half_t* c, int m, int n, int k) {
    constexpr int bytes = 2 * cute::cosize_v<operand_layout> * sizeof(cute::half_t);
    cudaFuncSetAttribute(gemm_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    gemm_kernel<<<m / 128 * (n / 128), block_threads, bytes>>>(a, b, c, m, n, k);
}

} // namespace with_cute
