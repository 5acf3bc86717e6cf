// Products and tensor copies of exact data, element by element: on the GPU or, in a host build, in the
// simulator.
#include "kernels/run_on_hopper.hpp"

#include "kernels/check.hpp"

#include <cstdint>

namespace {

using namespace kiln::literals;
using example::operand;
using kiln::bfloat16;
using kiln::float16;
using kiln::sequence;
using kiln::tuple;
using kiln::targets::sm_90a;

// Products.

enum class place : unsigned char { k_major, mn_major, registers };

/// Where an operand of `Rows` x `Depth` is, and how wide its panels are.
template <place Place, int Width = 0>
struct held {
    template <class T, int Rows, int Depth>
    using array =
        kiln::shared_array<T, decltype(kiln::panel_layout<T, Width>(
                                  std::conditional_t<Place == place::mn_major, sequence<Depth, Rows>,
                                                     sequence<Rows, Depth>>{}))>;

    /// Ordinary stores fill the array, so `sync_threads` must fence them.
    static KILN_FUNCTION auto fetch(auto t, auto from, auto& to, [[maybe_unused]] auto d) {
        if constexpr (Place == place::registers) {
            return load(t, from, d);
        } else {
            const auto staged =
                permute(to, std::conditional_t<Place == place::mn_major, sequence<1, 0>, sequence<0, 1>>{});
            for (int i = t.id(); i < kiln::size(staged); i += t.threads()) {
                staged(i) = from(i);
            }
            sync_threads(t);
            return staged;
        }
    }
};

/// With `Slices` above 1, each is a product of its own, of views whose origin is known only at run time.
template <class T, int N, class Tile, class Warps, class A, class B, int Slices>
struct product {
    static constexpr int m = kiln::get<0>(Tile{});
    static constexpr int n = kiln::get<1>(Tile{});
    static constexpr int k = kiln::get<2>(Tile{});
    static constexpr int depth = 32 / sizeof(T);
    using instruction = decltype(kiln::mma_instruction<T>(sm_90a, sequence<64, N, depth>{}));
    using sum = typename instruction::sum_type;
    using plan = decltype(make_mma(instruction{}, sequence<m, n, k / Slices>{}, Warps{}));
    static constexpr int threads = plan::threads();

    template <class>
    struct shared {
        char shift[16]; // An array need not start the memory.
        typename A::template array<T, m, k> a;
        typename B::template array<T, n, k> b;
    };

    static KILN_FUNCTION void run(auto t, auto& s, const T* a, const T* b, sum* c, int slices) {
        const auto left = A::fetch(t, make_view(a, row_major(sequence<m, k>{})), s.a, plan::a());
        const auto right = B::fetch(t, make_view(b, row_major(sequence<n, k>{})), s.b, plan::b());
        auto sums = kiln::make_fragment<sum>(plan::c(), 1);
        if constexpr (Slices == 1) {
            multiply_add(t, plan{}, left, right, sums);
        } else {
            for (int i = 0; i < slices; ++i) {
                multiply_add(t, plan{}, tile(left, plan::a().shape(), tuple{0_c, i}),
                             tile(right, plan::b().shape(), tuple{0_c, i}), sums);
            }
        }
        store(t, sums, make_view(c, row_major(sequence<m, n>{})));
    }
};

using one_group = decltype(kiln::row_major(1_c, 1_c));

template <class T, int N, class Tile, class A, class B, class Warps = one_group, int Slices = 1>
void check_product() {
    using body = product<T, N, Tile, Warps, A, B, Slices>;
    const operand<T> a(body::m * body::k, 0, example::small_integer);
    const operand<T> b(body::n * body::k, 0, example::small_integer);
    const operand<typename body::sum> c(body::m * body::n, 0, [] { return -1000; });
    gpu::run_on_hopper<body>(1, a.data(), b.data(), c.data(), Slices);
    c.expect([&](int i) {
        float sum = 1;
        for (int j = 0; j < body::k; ++j) {
            sum += static_cast<float>(a[i / body::n * body::k + j]) *
                   static_cast<float>(b[i % body::n * body::k + j]);
        }
        return sum;
    });
}

template <int Width>
using k_major = held<place::k_major, Width>;
template <int Width>
using mn_major = held<place::mn_major, Width>;
using in_registers = held<place::registers>;

void check_products() {
    // Each operand in both orders, under each swizzle.
    check_product<float16, 24, sequence<64, 48, 128>, mn_major<128>, k_major<16>>();
    check_product<float16, 40, sequence<64, 40, 64>, mn_major<64>, k_major<32>>();
    check_product<bfloat16, 56, sequence<128, 56, 64>, mn_major<32>, k_major<64>>();
    check_product<float16, 8, sequence<64, 16, 128>, mn_major<16>, k_major<128>>();
    check_product<bfloat16, 256, sequence<64, 256, 32>, k_major<16>, mn_major<128>>();
    check_product<float16, 96, sequence<64, 96, 32>, k_major<32>, mn_major<64>>();
    check_product<float16, 48, sequence<64, 96, 64>, k_major<64>, mn_major<32>>();
    check_product<float16, 24, sequence<64, 24, 64>, k_major<128>, mn_major<16>>();

    // Blocks that start within a panel's width.
    check_product<float16, 16, sequence<64, 64, 32>, in_registers, mn_major<128>>();
    check_product<float16, 40, sequence<64, 40, 128>, k_major<128>, k_major<64>, one_group, 8>();

    // Several groups of warps.
    check_product<bfloat16, 56, sequence<256, 56, 64>, in_registers, k_major<128>,
                  decltype(kiln::row_major(2_c, 1_c))>();
    check_product<float16, 24, sequence<256, 96, 32>, k_major<64>, k_major<64>,
                  decltype(kiln::col_major(2_c, 2_c))>();

    check_product<std::int8_t, 24, sequence<64, 24, 128>, k_major<128>, k_major<32>>();
    check_product<std::int8_t, 48, sequence<64, 48, 64>, in_registers, k_major<16>>();
    check_product<kiln::float8_e4m3, 40, sequence<64, 40, 64>, in_registers, k_major<64>>();
    check_product<kiln::float8_e5m2, 56, sequence<64, 56, 32>, k_major<32>, k_major<32>>();
}

// Tensor copies.

template <class T, class Tile>
struct round_trip {
    static constexpr int threads = 64;

    template <class>
    struct shared {
        kiln::async_barrier filled;
        alignas(128) alignas(kiln::shared_array<T, Tile>) kiln::shared_array<T, Tile> tile;
    };

    /// Each thread shows what came, by the layout, and adds 1 to it.
    static KILN_FUNCTION void run(auto t, auto& s, const auto& from, auto source, const auto& to, auto target,
                                  T* seen) {
        open_barrier(t, s.filled, 1);
        if (t.id() == 0) {
            copy_async(t, from, source, s.tile, s.filled);
            arrive(t, s.filled);
        }
        wait(t, s.filled, 0);
        for (int i = t.id(); i < kiln::size(s.tile); i += threads) {
            seen[i] = s.tile(i);
            s.tile(i) = static_cast<T>(seen[i] + 1);
        }
        sync_threads(t);
        if (t.id() == threads - 1) {
            copy_async(t, s.tile, to, target);
            kiln::wait_stores<0>(t);
        }
    }
};

template <int Rank>
using integers = kiln::array<int, Rank>;

/// The offset of element `i` of a tile at `origin`, first mode fastest, or -1 where it does not exist.
template <int Rank>
int offset_of(int i, integers<Rank> tile, integers<Rank> origin, integers<Rank> extents,
              integers<Rank> strides) {
    int offset = 0;
    for (int m = 0; m < Rank; i /= tile[m++]) {
        const int index = origin[m] + i % tile[m];
        if (index < 0 || index >= extents[m]) {
            return -1;
        }
        offset += index * strides[m];
    }
    return offset;
}

/// The source lacks the last `shorter` elements of the target's contiguous mode.
template <class T, int Rank, class Tile>
void check_copies(Tile tile, integers<Rank> sizes, integers<Rank> extents, integers<Rank> strides,
                  int shorter, integers<Rank> source, integers<Rank> target) {
    integers<Rank> source_extents = extents;
    int span = 0;
    for (int m = 0; m < Rank; ++m) {
        source_extents[m] -= strides[m] == 1 ? shorter : 0;
        span += extents[m] * strides[m];
    }
    const int count = kiln::size(tile);
    const operand<T> in(span, 0, example::uniform(1, 100));
    const operand<T> out(span, 0, [] { return 111; });
    const operand<T> seen(count, 0, [] { return 111; });
    const T* const readable = in.data();
    gpu::run_on_hopper<round_trip<T, Tile>>(
        1, make_tensor_map(make_view(readable, kiln::make_layout(source_extents, strides)), tile), source,
        make_tensor_map(make_view(out.data(), kiln::make_layout(extents, strides)), tile), target,
        seen.data());

    const auto loaded = [&](int i) {
        const int offset = offset_of(i, sizes, source, source_extents, strides);
        return offset < 0 ? T{0} : in[offset];
    };
    seen.expect(loaded);
    std::vector<T> expected(static_cast<std::size_t>(span), T{111});
    for (int i = 0; i < count; ++i) {
        if (const int offset = offset_of(i, sizes, target, extents, strides); offset >= 0) {
            expected.begin()[offset] = static_cast<T>(loaded(i) + 1);
        }
    }
    out.expect([&](int i) { return expected.begin()[i]; });
}

/// Rows of 466 bytes in a pitch of 512. The tile hangs over each edge.
template <int Width>
void check_panels() {
    constexpr auto tile = kiln::panel_layout<short, Width>(sequence<16, 128>{});
    check_copies<short, 2>(tile, {16, 128}, {21, 240}, {256, 1}, 7, {-3, -8}, {0, 0});
    check_copies<short, 2>(tile, {16, 128}, {21, 240}, {256, 1}, 7, {9, 136}, {11, 144});
    check_copies<short, 2>(tile, {16, 128}, {21, 240}, {256, 1}, 7, {21, 0}, {4, 240});
}

void check_all_copies() {
    check_panels<16>();
    check_panels<32>();
    check_panels<64>();
    check_panels<128>();
    // A swizzled box that starts within the pattern.
    constexpr auto low_panels =
        kiln::make_layout(tuple{3_c, sequence<64, 2>{}}, tuple{64_c, sequence<1, 192>{}});
    check_copies<short, 2>(composition(kiln::swizzle<3, 3, 3>{}, low_panels), {3, 128}, {5, 240}, {256, 1}, 7,
                           {1, 8}, {2, 16});
    // Longer than a box; column-major; padded rows; further modes, in another order than the tile's.
    check_copies<float, 1>(kiln::row_major(sequence<640>{}), {640}, {1000}, {1}, 1, {-4}, {400});
    check_copies<std::uint8_t, 2>(kiln::col_major(16_c, 272_c), {16, 272}, {32, 300}, {1, 48}, 3, {16, 40},
                                  {0, 31});
    check_copies<double, 2>(kiln::make_layout(sequence<3, 6>{}, sequence<16, 1>{}), {3, 6}, {5, 8}, {10, 1},
                            1, {3, 2}, {1, 4});
    check_copies<int, 3>(kiln::row_major(2_c, 8_c), {2, 8, 1}, {3, 12, 4}, {48, 1, 12}, 0, {2, 8, 3},
                         {0, 0, 1});
    check_copies<int, 4>(kiln::col_major(4_c, 2_c, 1_c, 3_c), {4, 2, 1, 3}, {4, 3, 2, 4}, {1, 32, 4, 8}, 0,
                         {0, -1, 1, 2}, {0, 2, 0, 0});
    check_copies<int, 5>(kiln::row_major(2_c, 2_c, 3_c, 2_c, 4_c), {2, 2, 3, 2, 4}, {2, 3, 3, 2, 8},
                         {144, 48, 16, 8, 1}, 2, {1, -1, 0, 0, 4}, {0, 2, 1, 0, 0});
}

} // namespace

int main() {
    return example::run_checks("kiln.hopper", [] {
        check_products();
        check_all_copies();
    });
}
