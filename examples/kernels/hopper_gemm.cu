// The product of two matrices of halves, on sm_90a. Each block stays on its multiprocessor, and makes one
// tile after another. One thread fetches the operands into a ring of stages, and two groups of four warps
// multiply.
#include "run_on_hopper.hpp"

namespace example {
namespace {

using namespace kiln::literals;
using kiln::sequence;
using kiln::tuple;
using kiln::targets::sm_90a;

template <class Half, int Rows>
using tile_layout = decltype(kiln::panel_layout<Half>(sequence<Rows, 64>{}));

template <class Half>
struct multiplying {
    static constexpr int groups = 2;
    static constexpr int rows = 64; // of each group
    static constexpr int columns = 256;
    static constexpr int depth = 64;
    using plan = decltype(make_mma(kiln::mma_instruction<Half>(sm_90a, sequence<rows, columns, 16>{}),
                                   sequence<rows, columns, depth>{}, row_major(1_c, 1_c)));
    static constexpr int consumers = groups * plan::threads();
    static constexpr int threads = consumers + 32;

    using square = kiln::shared_array<Half, tile_layout<Half, rows>>;
    struct stage {
        square a[groups];
        kiln::shared_array<Half, tile_layout<Half, columns>> b;
    };
    template <class>
    struct shared {
        kiln::ring<stage, 4> operands;
        square results[groups][2]; // One is filled while the other is stored.
    };

    /// The first row and column of a tile. The tiles go down bands of 16, so that blocks which run together
    /// share their operands in the cache.
    static KILN_FUNCTION tuple<int, int> corner_of(int i, int down, int across) {
        const int top = i / across / 16 * 16;
        const int height = kiln::min(16, down - top);
        const int in_band = i - top * across;
        return {(top + in_band % height) * groups * rows, in_band / height * columns};
    }

    static KILN_FUNCTION void run(kiln::gpu_thread auto t, auto& s, const auto& a, const auto& b,
                                  const auto& c, int blocks, int down, int across, int steps) {
        auto stages = open_ring(t, s.operands, 1, consumers);
        const int turns = (down * across - t.block() - 1) / blocks + 1;
        for (int turn = 0; t.id() == consumers && turn < turns; ++turn) {
            const auto [row, column] = corner_of(turn * blocks + t.block(), down, across);
            for (int step = 0; step < steps; ++step) {
                stage& next = acquire(t, stages);
                for (int g = 0; g < groups; ++g) {
                    copy_async(t, a, tuple{row + g * rows, step * depth}, next.a[g], stages.barrier());
                }
                copy_async(t, b, tuple{column, step * depth}, next.b, stages.barrier());
                commit(t, stages);
            }
        }
        if (t.id() >= consumers) {
            return;
        }

        const auto g = kiln::in_group<plan::threads()>(t);
        for (int turn = 0; turn < turns; ++turn) {
            auto sums = kiln::make_fragment<float>(plan::c());
            for (int step = 0; step < steps; ++step) {
                const stage& now = wait(g, stages);
                multiply_add(g, plan{}, now.a[g.group()], now.b, sums);
                release(g, stages);
            }
            const tuple corner = corner_of(turn * blocks + t.block(), down, across);
            kiln::static_for<columns / rows>([&](auto j) {
                square& part = s.results[g.group()][j % 2];
                kiln::wait_stores<1>(g);
                sync_threads(g);
                store(g, tile(sums, part.shape(), tuple{0_c, j}), part);
                sync_threads(g);
                if (g.id() == 0) {
                    copy_async(g, part, c, corner + tuple{g.group() * rows, j * rows});
                }
            });
        }
        kiln::wait_stores<0>(g);
    }
};

template <class Half>
void multiply(const Half* a, const Half* b, Half* c, int m, int n, int k) {
    using body = multiplying<Half>;
    const auto map = [](auto* data, long long rows, long long columns, auto tile) {
        return make_tensor_map(make_view(data, kiln::row_major(rows, columns)), tile);
    };
    const int down = kiln::ceil_div(m, body::groups * body::rows);
    const int across = kiln::ceil_div(n, body::columns);
    const int blocks = kiln::min(kiln::multiplies(down, across), gpu::multiprocessors());
    gpu::run_on_hopper<body>(
        blocks, map(a, m, k, body::square::layout()), map(b, n, k, tile_layout<Half, body::columns>{}),
        map(c, m, n, body::square::layout()), blocks, down, across, kiln::ceil_div(k, body::depth));
}

} // namespace

/// `c` is `m` x `n`, `a` is `m` x `k` and `b` is `n` x `k`, all row by row. Refused unless the three are
/// aligned to 16 bytes and not empty, and `n` and `k` are multiples of 8.
void hopper_gemm(const kiln::float16* a, const kiln::float16* b, kiln::float16* c, int m, int n, int k) {
    multiply(a, b, c, m, n, k);
}

void hopper_gemm_bf16(const kiln::bfloat16* a, const kiln::bfloat16* b, kiln::bfloat16* c, int m, int n,
                      int k) {
    multiply(a, b, c, m, n, k);
}

} // namespace example

#ifndef KERNEL_ONLY
#include "check.hpp"

namespace {

template <class Half>
void check(void (*multiply)(const Half*, const Half*, Half*, int, int, int), int m, int n, int k) {
    using namespace example;
    const operand<Half> a(m * k, 0, small_integer);
    const operand<Half> b(n * k, 0, small_integer);
    const operand<Half> c(m * n, 0, poison);
    multiply(a.data(), b.data(), c.data(), m, n, k);
    c.expect([&](int i) {
        float sum = 0;
        for (int j = 0; j < k; ++j) {
            sum += a[i / n * k + j] * b[i % n * k + j];
        }
        return Half{sum};
    });
}

} // namespace

int main() {
    return example::run_checks("hopper_gemm", [] {
        check(example::hopper_gemm, 1, 8, 8);
        check(example::hopper_gemm, 131, 264, 136);
        check(example::hopper_gemm_bf16, 5, 72, 328);
    });
}
#endif
