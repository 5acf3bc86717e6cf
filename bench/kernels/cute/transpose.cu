// examples/kernels/transpose.hip, written with CuTe.
#include "../../../examples/kernels/launch.hpp"

#include <cute/tensor.hpp>

namespace with_cute {
namespace {

using namespace cute;

using tile_shape = Shape<_64, _64>;
using staging = decltype(composition(Swizzle<5, 0, 6>{}, Layout<tile_shape, Stride<_64, _1>>{}));

template <class From, class To>
__global__ void __launch_bounds__(256) transpose_kernel(From from, To to, unsigned tiles_down) {
    __shared__ float storage[cosize_v<staging>];
    const Tensor staged = make_tensor(make_smem_ptr(storage), staging{});
    const auto place = make_coord(blockIdx.x % tiles_down, blockIdx.x / tiles_down);
    const Tensor coordinates = make_identity_tensor(tile_shape{});
    const auto valid = make_coord(int(cute::min(size<0>(from) - 64LL * get<0>(place), 64LL)),
                                  int(cute::min(size<1>(from) - 64LL * get<1>(place), 64LL)));

    constexpr Layout<Shape<_4, _64>, Stride<_64, _1>> along_rows;
    const Tensor source = local_partition(local_tile(from, tile_shape{}, place), along_rows, threadIdx.x);
    const Tensor read = local_partition(coordinates, along_rows, threadIdx.x);
    Tensor inward = local_partition(staged, along_rows, threadIdx.x);
    GPU_UNROLL
    for (int i = 0; i < size(source); ++i) {
        inward(i) = elem_less(read(i), valid) ? source(i) : 0;
    }
    __syncthreads();

    constexpr Layout<Shape<_64, _4>> down_columns;
    const Tensor outward = local_partition(staged, down_columns, threadIdx.x);
    const Tensor written = local_partition(coordinates, down_columns, threadIdx.x);
    Tensor target = local_partition(local_tile(to, tile_shape{}, place), down_columns, threadIdx.x);
    GPU_UNROLL
    for (int i = 0; i < size(target); ++i) {
        if (elem_less(written(i), valid)) {
            target(i) = outward(i);
        }
    }
}

} // namespace

void transpose(const float* in, float* out, long long rows, long long columns) {
    Tensor from = make_tensor(make_gmem_ptr(in), make_shape(rows, columns), LayoutRight{});
    Tensor to = make_tensor(make_gmem_ptr(out), make_shape(rows, columns), LayoutLeft{});
    const long long tiles_down = ceil_div(rows, 64);
    gpu::launch(transpose_kernel<decltype(from), decltype(to)>, tiles_down * ceil_div(columns, 64), 256, from,
                to, static_cast<unsigned>(tiles_down));
}

} // namespace with_cute
