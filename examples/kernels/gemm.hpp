// A matrix product of halves on the matrix instructions of any target. Its operands are any views of those.
#pragma once

#include "tiles.hpp"

#include <kiln/space.hpp>

#include <cstdio>
#include <cstdlib>

namespace example {

inline constexpr int stages = 3;

/// A block makes one tile of M x N. It takes K columns of the operands at a time, and fetches ahead.
template <class Target, int M, int N, int K>
struct multiplying {
    using instruction = decltype(kiln::mma_instruction<float16>(Target{}));
    static constexpr int slice = kiln::get<2>(instruction::shape());
    static constexpr int slices = K / slice;
    template <int Depth>
    using plan = decltype(make_mma(instruction{}, sequence<M, N, Depth>{}, col_major(2_c, 2_c)));
    static constexpr auto threads = plan<K>::threads();

    struct stage {
        staged<in_vectors<M, K, threads>, decltype(plan<K>::a()), Target> a;
        staged<in_vectors<N, K, threads>, decltype(plan<K>::b()), Target> b;
    };
    template <class>
    union shared {
        stage operands[stages];
        staged<decltype(plan<K>::c()), in_vectors<M, N, threads>, Target> result;
    };

    static KILN_FUNCTION void run(kiln::gpu_thread auto t, auto& s, auto a, auto b, auto c, int tiles_down,
                                  int steps) {
        const int i = t.block() % tiles_down;
        const int j = t.block() / tiles_down;
        const auto fetch_a = [&](int step, stage& to) { // Past the last step, nothing exists.
            fetch(t, a, tuple{i, step}, to.a, in_vectors<M, K, threads>{});
        };
        const auto fetch_b = [&](int step, stage& to) {
            fetch(t, b, tuple{j, step}, to.b, in_vectors<N, K, threads>{});
            commit_copies(t);
        };
        kiln::static_for<stages - 1>([&](int step) {
            fetch_a(step, s.operands[step]);
            fetch_b(step, s.operands[step]);
        });

        int now = stages - 1;
        const auto read = [&](auto k) {
            if (k == 0) { // Once the next stage has arrived, all have left the one before.
                kiln::wait_copies<stages - 2>(t);
                sync_threads(t);
                now = now == stages - 1 ? 0 : now + 1;
            }
            return tuple{
                load(t, tile(s.operands[now].a, sequence<M, slice>{}, tuple{0_c, k}), plan<slice>::a()),
                load(t, tile(s.operands[now].b, sequence<N, slice>{}, tuple{0_c, k}), plan<slice>::b())};
        };

        auto sums = kiln::make_fragment<float>(plan<K>::c());
        auto next = read(0_c);
        for (int step = 0; step < steps; ++step) {
            stage& left_behind = s.operands[now == 0 ? stages - 1 : now - 1];
            kiln::static_for<slices>([&](auto k) {
                const auto [left, right] = next;
                if (k == (slices - 1) / 2) { // The copies are spread among the products.
                    fetch_a(step + stages - 1, left_behind);
                }
                if (k == slices / 2) {
                    fetch_b(step + stages - 1, left_behind);
                }
                next = read((k + 1_c) % number<slices>{});
                multiply_add(t, plan<slice>{}, left, right, sums);
            });
        }

        kiln::wait_copies<0>(t);
        sync_threads(t);
        store(t, sums, s.result);
        sync_threads(t);
        store(t, load(t, s.result, in_vectors<M, N, threads>{}), tile(c, sequence<M, N>{}, tuple{i, j}));
    }
};

/// `c(m, n)` becomes the sum of `a(m, k) * b(n, k)` over `k`. The tiles are the largest that fit the device.
void multiply(kiln::any_view auto a, kiln::any_view auto b, kiln::any_view auto c) {
    static_assert(std::is_same_v<kiln::half_for<typename decltype(c)::value_type>, float16>,
                  "multiply: the result leaves through a tile of float16");
    if (kiln::size<0>(a) != kiln::size<0>(c) || kiln::size<0>(b) != kiln::size<1>(c) ||
        kiln::size<1>(a) != kiln::size<1>(b)) {
        std::fprintf(stderr, "multiply: a must be M x K, b N x K, and c M x N\n");
        std::abort();
    }
    gpu::on_target([&]<class Target>(Target target) {
        constexpr auto shapes = cartesian(sequence<128, 64>{}, sequence<128, 64>{}, sequence<64, 32>{});
        constexpr auto fitting = filter(shapes, [](int m, int n, int k) {
            // A thread holds its sums, and two slices of the operands. A register has two halves.
            constexpr auto i = kiln::mma_instruction<float16>(Target{});
            const int operands = (m / kiln::get<0>(i.shape()) * kiln::size<1>(i.a()) +
                                  n / kiln::get<1>(i.shape()) * kiln::size<1>(i.b())) /
                                 2;
            return stages * (m + n) * k * int{sizeof(float16)} <= Target::shared_bytes() &&
                   m * n / (4 * Target::lanes()) + operands <= 200;
        });
        unpack(fitting[0_c], [&]<int M, int N, int K>(number<M>, number<N>, number<K>) {
            const auto tiles_down = static_cast<int>(kiln::ceil_div(kiln::size<0>(c), M));
            const auto steps = static_cast<int>(kiln::ceil_div(kiln::size<1>(a), K));
            gpu::start<multiplying<Target, M, N, K>>(
                target, tiles_down * kiln::ceil_div(1LL * kiln::size<1>(c), N), a, b, c, tiles_down, steps);
        });
    });
}

} // namespace example
