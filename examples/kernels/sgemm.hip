// C = A * B for row-major floats. A block walks along a strip of A and of B, through shared memory, and each
// thread keeps its part of C in registers.
#include "kernels.hpp"
#include "launch.hpp"

#include <kiln/check.hpp>
#include <kiln/loop.hpp>
#include <kiln/view.hpp>

namespace example {
namespace {

using namespace kiln::literals;
using kiln::number;
using kiln::sequence;

/// A block computes `M` by `N` of C, `K` terms at a step, and a thread `ThreadM` by `ThreadN` of that.
template <int M, int N, int K, int ThreadM, int ThreadN>
struct configuration {
    static constexpr int m = M;
    static constexpr int n = N;
    static constexpr int k = K;
    static constexpr int threads = (M / ThreadM) * (N / ThreadN);

    static_assert(kiln::check::divides<4, sequence<K, ThreadM, ThreadN>{}>, "floats move in fours");
    static_assert(kiln::check::divides<sequence<ThreadM, ThreadN>{}, sequence<M, N>{}>, "threads share C");
    static_assert(kiln::check::divides<sequence<K / 4, N / 4>{}, threads>, "threads load whole rows");
    static_assert(kiln::check::divides<4 * threads, sequence<M * K, N * K>{}>, "threads load equal shares");
    static_assert(kiln::check::at_most<threads, 1024>);
    static_assert(kiln::check::at_most<sizeof(float) * (M + 4 + N) * K, 48 * 1024>, "shared memory");

    // A is transposed on its way in, so that a thread reads neighbours. The gap spreads the stores over
    // banks.
    using a_staging = decltype(kiln::make_layout(sequence<M, K>{}, sequence<1, M + 4>{}));
    using b_staging = decltype(kiln::col_major(sequence<N, K>{}));

    using a_threads = decltype(kiln::row_major(sequence<threads / (K / 4), K / 4>{}));
    using b_threads = decltype(kiln::col_major(sequence<N / 4, threads / (N / 4)>{}));
    using c_threads = decltype(kiln::row_major(sequence<M / ThreadM, N / ThreadN>{}));
};

/// Registers for the elements of a view.
template <class View>
__device__ auto fragment_like(const View& v) {
    return kiln::make_tensor_array<float>(kiln::col_major(kiln::size<0>(v), kiln::size<1>(v)));
}

/// `sums(i, j) += a(i, k) * b(j, k)` for each `k`, with each operand read once.
template <class A, class B, class Sums>
__device__ void multiply_add(const A& a, const B& b, Sums& sums) {
    auto x = kiln::make_tensor_array<float>(kiln::row_major(kiln::size<0>(a)));
    auto y = kiln::make_tensor_array<float>(kiln::row_major(kiln::size<0>(b)));

#ifdef __HIP__
#pragma unroll 4 // More would take registers enough to cost a wave.
#else
    GPU_UNROLL
#endif
    for (int k = 0; k < kiln::size<1>(a); ++k) {
        copy(a(kiln::whole, k), x.view());
        copy(b(kiln::whole, k), y.view());
        GPU_UNROLL
        for (int i = 0; i < kiln::size<0>(a); ++i) {
            GPU_UNROLL
            for (int j = 0; j < kiln::size<0>(b); ++j) {
                sums(i, j) += x(i) * y(j);
            }
        }
    }
}

/// `c(i, j)` is the sum of `a(i, k) * b(j, k)`.
template <class Config, class A, class B, class C>
__global__ void __launch_bounds__(Config::threads, 2) sgemm_kernel(A a, B b, C c, unsigned tiles_across) {
    __shared__ kiln::tensor_array<float, typename Config::a_staging> a_staged;
    __shared__ kiln::tensor_array<float, typename Config::b_staging> b_staged;
    const unsigned thread = threadIdx.x;
    const unsigned down = blockIdx.x / tiles_across;
    const unsigned across = blockIdx.x % tiles_across;
    const auto c_tile = tile(c, sequence<Config::m, Config::n>{}, kiln::tuple{down, across});
    const int terms = kiln::get<1>(a.shape());
    const int steps = kiln::ceil_div(terms, Config::k);
    const int whole_steps = is_full(c_tile) ? terms / Config::k : 0;

    // What this thread carries to shared memory: runs of four neighbours.
    const auto a_share = [thread](const auto& v) {
        return partition(v, typename Config::a_threads{}, thread, sequence<1, 4>{});
    };
    const auto b_share = [thread](const auto& v) {
        return partition(v, typename Config::b_threads{}, thread, sequence<4, 1>{});
    };
    const auto a_strip = a_share(tile(a, number<Config::m>{}, down));
    const auto b_strip = b_share(tile(b, number<Config::n>{}, across));
    auto a_next = fragment_like(a_share(a_staged.view()));
    auto b_next = fragment_like(b_share(b_staged.view()));
    const auto fetch = [&](int step) {
        const auto a_part = tile(a_strip, a_next.shape(), kiln::tuple{0_c, step});
        const auto b_part = tile(b_strip, b_next.shape(), kiln::tuple{0_c, step});
        // At an edge, a wide copy branches to a narrow one. Far from any, one test saves all of that.
        if (kiln::copy_width<decltype(a_part), decltype(a_next.view())> > 1 && step < whole_steps) {
            copy(assume_full(a_part), a_next.view());
            copy(assume_full(b_part), b_next.view());
        } else { // Zeros past an edge.
            copy(a_part, a_next.view(), 0);
            copy(b_part, b_next.view(), 0);
        }
    };

    // What it multiplies: the operands of its part of C.
    constexpr typename Config::c_threads c_threads;
    const auto [row, column] = coordinate_of(c_threads, thread);
    const auto a_mine =
        partition(a_staged.view(), row_major(kiln::size<0>(c_threads), 1_c), row, sequence<4, 1>{});
    const auto b_mine =
        partition(b_staged.view(), row_major(kiln::size<1>(c_threads), 1_c), column, sequence<4, 1>{});
    auto sums = kiln::make_tensor_array<float>(row_major(kiln::size<0>(a_mine), kiln::size<0>(b_mine)));

    fetch(0);
    for (int step = 0; step < steps; ++step) {
        copy(a_next.view(), a_share(a_staged.view()));
        copy(b_next.view(), b_share(b_staged.view()));
        __syncthreads();
        fetch(step + 1); // It arrives during the multiplication.
        multiply_add(a_mine, b_mine, sums);
        __syncthreads();
    }
    copy(sums.view(), partition(c_tile, c_threads, thread, sequence<4, 4>{}));
}

} // namespace

void sgemm(const float* a, const float* b, float* c, int m, int n, int k) {
    using config = configuration<128, 128, 8, 8, 8>;
    const auto a_layout = kiln::row_major(m, k);
    const auto b_layout = kiln::col_major(n, k);
    const auto c_layout = kiln::row_major(m, n);
    const bool is_wide = kiln::is_aligned<16>(a, a_layout) && kiln::is_aligned<16>(b, b_layout) &&
                         kiln::is_aligned<16>(c, c_layout);
    const int tiles_across = kiln::ceil_div(n, config::n);

    kiln::dispatch(sequence<4, 16>{}, is_wide ? 16 : 4, [&]<int Bytes>(kiln::constant<Bytes>) {
        const auto from_a = make_view(a, a_layout, kiln::aligned<Bytes>);
        const auto from_b = make_view(b, b_layout, kiln::aligned<Bytes>);
        const auto to_c = make_view(c, c_layout, kiln::aligned<Bytes>);
        gpu::launch(sgemm_kernel<config, decltype(from_a), decltype(from_b), decltype(to_c)>,
                    kiln::ceil_div(m, config::m) * tiles_across, config::threads, from_a, from_b, to_c,
                    static_cast<unsigned>(tiles_across));
    });
}

} // namespace example
