// examples/kernels/sgemm.hip, written with CuTe.
#include "../../../examples/kernels/launch.hpp"

#include <cute/tensor.hpp>

#include <cstdint>

namespace with_cute {
namespace {

using namespace cute;

/// A thread's runs of four along the rows of a tile: (4, runs down, runs across).
template <int Across, class Tile>
__device__ auto share(Tile&& t) {
    using threads = Layout<Shape<Int<256 / Across>, Int<Across>>, Stride<Int<Across>, _1>>;
    const auto tiled =
        make_tiled_copy(Copy_Atom<UniversalCopy<float>, float>{}, threads{}, Layout<Shape<_1, _4>>{});
    return tiled.get_slice(threadIdx.x).partition_S(t);
}

/// Copies the elements whose coordinates lie in `shape`. If `Wide`, they are aligned runs of four, each
/// wholly in or out.
template <bool Wide, class Coordinates, class Shape, class From, class To>
__device__ void copy_within(const Coordinates& coordinates, const Shape& shape, const From& from, To&& to) {
    GPU_UNROLL
    for (int i = 0; i < size(from); i += Wide ? 4 : 1) {
        if (elem_less(coordinates(i), shape)) {
            using unit = conditional_t<Wide, float4, float>;
            reinterpret_cast<unit&>(to(i)) = reinterpret_cast<const unit&>(from(i));
        }
    }
}

template <bool Wide, class In, class Out>
__global__ void __launch_bounds__(256, 2) sgemm_kernel(In a, In b, Out c, unsigned tiles_across) {
    using a_staging = Layout<Shape<_128, _8>, Stride<_1, Int<132>>>;
    using b_staging = Layout<Shape<_8, _128>, Stride<_128, _1>>;
    alignas(16) __shared__ float a_storage[cosize_v<a_staging>];
    alignas(16) __shared__ float b_storage[cosize_v<b_staging>];
    Tensor a_staged = make_tensor(make_smem_ptr(a_storage), a_staging{});
    Tensor b_staged = make_tensor(make_smem_ptr(b_storage), b_staging{});
    const int down = blockIdx.x / tiles_across;
    const int across = blockIdx.x % tiles_across;

    // Each of 16 by 16 threads has runs of four rows and of four columns.
    using runs = Layout<Shape<_16, _4>, Stride<_4, _1>>;
    const auto mma = make_tiled_mma(UniversalFMA<float>{}, Layout<Shape<_16, _16, _1>, Stride<_16, _1, _0>>{},
                                    Tile<runs, runs, _1>{});
    const auto mine = mma.get_slice(threadIdx.x);
    const Tensor a_rows = mine.partition_A(a_staged);
    const Tensor b_columns = mine.partition_B(make_tensor(b_staged.data(), select<1, 0>(b_staging{})));
    const auto c_share = [&](auto&& t) {
        return mine.partition_C(local_tile(t, Shape<_128, _128>{}, make_coord(down, across)));
    };
    Tensor sums = make_fragment_like(c_share(c));
    clear(sums);

    const auto a_share = [&](auto&& t) {
        return share<2>(local_tile(t, shape(a_staged), make_coord(down, _)));
    };
    const auto b_share = [&](auto&& t) {
        return share<32>(local_tile(t, shape(b_staged), make_coord(_, across)));
    };
    const Tensor a_strip = a_share(a);
    const Tensor b_strip = b_share(b);
    const Tensor a_coordinates = a_share(make_identity_tensor(shape(a)));
    const Tensor b_coordinates = b_share(make_identity_tensor(shape(b)));
    Tensor a_next = make_fragment_like(a_strip(_, _, _, 0));
    Tensor b_next = make_fragment_like(b_strip(_, _, _, 0));
    const auto fetch = [&](int step) {
        clear(a_next);
        clear(b_next);
        copy_within<Wide>(a_coordinates(_, _, _, step), shape(a), a_strip(_, _, _, step), a_next);
        copy_within<Wide>(b_coordinates(_, _, _, step), shape(b), b_strip(_, _, _, step), b_next);
    };
    const auto stage = [&] {
        copy(a_next, share<2>(a_staged));
        copy_aligned(b_next, share<32>(b_staged));
    };

    fetch(0);
    const int steps = size<3>(a_strip);
    stage();
    for (int step = 0; step < steps; ++step) {
        __syncthreads();
        fetch(step + 1);
        // What `gemm` does, in the order that ran fastest: to and fro, but for aligned matrices.
        GPU_UNROLL
        for (int k = 0; k < 8; ++k) {
            Tensor x = make_fragment_like(a_rows(_, _, 0));
            Tensor y = make_fragment_like(b_columns(_, _, 0));
            copy(b_columns(_, _, k), y);
            copy(a_rows(_, _, k), x);
            GPU_UNROLL
            for (int i = 0; i < 8; ++i) {
                GPU_UNROLL
                for (int turn = 0; turn < 8; ++turn) {
                    const int j = !Wide && i % 2 == 0 ? 7 - turn : turn;
                    sums(0, i, j) += x(0, i) * y(0, j);
                }
            }
        }
        __syncthreads();
        stage();
    }

    // The columns first, so that a run is four neighbours.
    const auto by_rows = [](auto&& t) { return make_tensor(t.data(), select<2, 1>(t.layout())); };
    copy_within<Wide>(by_rows(c_share(make_identity_tensor(shape(c)))), shape(c), by_rows(sums),
                      by_rows(c_share(c)));
}

bool is_aligned(const float* p) { return reinterpret_cast<std::uintptr_t>(p) % 16 == 0; }

} // namespace

void sgemm(const float* a, const float* b, float* c, int m, int n, int k) {
    Tensor from_a = make_tensor(make_gmem_ptr(a), make_shape(m, k), LayoutRight{});
    Tensor from_b = make_tensor(make_gmem_ptr(b), make_shape(k, n), LayoutRight{});
    Tensor to_c = make_tensor(make_gmem_ptr(c), make_shape(m, n), LayoutRight{});
    using in = decltype(from_a);
    using out = decltype(to_c);
    const bool is_wide = is_aligned(a) && is_aligned(b) && is_aligned(c) && n % 4 == 0 && k % 4 == 0;
    const int tiles_across = ceil_div(n, 128);
    gpu::launch(is_wide ? sgemm_kernel<true, in, out> : sgemm_kernel<false, in, out>,
                ceil_div(m, 128) * tiles_across, 256, from_a, from_b, to_c,
                static_cast<unsigned>(tiles_across));
}

} // namespace with_cute
