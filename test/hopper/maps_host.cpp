// What tensor maps accept, and the layouts and lanes of `wgmma` against the PTX manual's formulas.
#include "support/host.hpp"

#include <cstdint>
#if KILN_TEST_IMPORT
import kiln.hopper;
#else
#include <kiln/hopper.hpp>
#endif

namespace {

using namespace kiln::literals;
using kiln::float16;
using kiln::make_layout;
using kiln::make_view;
using kiln::row_major;
using kiln::sequence;
using kiln::tuple;

constexpr auto panels = kiln::panel_layout<float16>(sequence<8, 128>{});
alignas(16) float16 data[16];
const float16* const readable = data;

#define CHECK_UNMAPPABLE(view, text)                                                                         \
    CHECK_FALSE(is_mappable(view, panels));                                                                  \
    CHECK_REFUSES(make_tensor_map(view, panels), text)

auto pitched(auto* first, long long rows, long long columns, long long pitch) {
    return make_view(first, make_layout(tuple{rows, columns}, tuple{pitch, 1_c}));
}

TEST_CASE("a view that the hardware would misread is refused, with the limit") {
    CHECK(is_mappable(pitched(+data, 9, 512, 512), panels));
    CHECK_UNMAPPABLE(pitched(readable, 9, 511, 511), "a multiple of 16 bytes from 0 to 2^40, not 1022");
    CHECK_UNMAPPABLE(pitched(readable, 9, 8, -8), "not -16");
    CHECK_UNMAPPABLE(pitched(readable, 9, 8, 1LL << 39), "not 1099511627776");
    CHECK_UNMAPPABLE(pitched(readable, 2, 8, 1LL << 62), "from 0 to 2^40");
    CHECK_UNMAPPABLE(pitched(readable + 1, 9, 8, 8), "must be aligned to 16 bytes");
    CHECK_UNMAPPABLE(pitched(readable, 0, 8, 8), "the first element of");
    CHECK_UNMAPPABLE(pitched(readable, (1LL << 31) + 1, 8, 8), "each extent must be 1 to 2^31");
    CHECK_UNMAPPABLE(make_view(readable, make_layout(tuple{16, 16}, tuple{1, 16})),
                     "but steps by 32 bytes there");
    CHECK(is_mappable(pitched(readable, 1LL << 31, 8, 8), panels));
    CHECK(is_mappable(pitched(readable, 2, 8, (1LL << 39) - 8), panels));
    CHECK(is_mappable(pitched(readable, 1, 511, 511), panels)); // One row has no pitch.
}

TEST_CASE("rows that end within 16 bytes can be loaded, but not stored") {
    CHECK(is_mappable(pitched(readable, 4, 233, 256), panels));
    CHECK_UNMAPPABLE(pitched(+data, 4, 233, 256), "a store would write past rows of 466 bytes");
}

TEST_CASE("a map has the elements of a part that exist") {
    const auto whole = pitched(readable, 1, 16, 16);
    const int zero = 0;
    CHECK(make_tensor_map(window(whole, tuple{8, 64}, tuple{zero, 8}), panels).form.dimensions[0].extent ==
          8);
    CHECK_UNMAPPABLE(window(whole, tuple{8, 64}, tuple{zero, -8}), "does not exist");
    const auto known = make_view(readable, row_major(1_c, 16_c));
    CHECK_UNMAPPABLE(window(known, tuple{1_c, 16_c}, tuple{0_c, -8_c}), "does not exist");
}

TEST_CASE("is_mappable answers for the tile and the kind of view too") {
    const auto v = pitched(readable, 64, 256, 256);
    const auto swizzled = [](auto flip, auto columns) { return composition(flip, row_major(8_c, columns)); };
    CHECK(is_mappable(v, swizzled(kiln::swizzle<3, 3, 3>{}, 64_c)));
    CHECK_FALSE(is_mappable(v, swizzled(kiln::swizzle<3, 3, 3>{}, 128_c)));
    CHECK_FALSE(is_mappable(v, swizzled(kiln::swizzle<3, 3, 3>{}, 32_c)));
    CHECK_FALSE(is_mappable(v, swizzled(kiln::swizzle<3, 4, 3>{}, 64_c)));
    CHECK_FALSE(is_mappable(v, row_major(8_c, 12_c)));
    CHECK_FALSE(is_mappable(v, row_major(8_c, 0_c)));
    CHECK_FALSE(is_mappable(v, make_layout(sequence<8, 64>{}, sequence<72, 1>{})));
    CHECK_FALSE(is_mappable(v, make_layout(sequence<8, 64>{}, sequence<0, 1>{})));
    CHECK_FALSE(is_mappable(v, row_major(2_c, 8_c, 64_c)));
    CHECK_FALSE(is_mappable(kiln::group<0, 2>(make_view(readable, row_major(2, 4, 64))), panels));
}

TEST_CASE("a swizzled array starts where its pattern does") {
    struct storage {
        char before[128];
        kiln::shared_array<float16, decltype(panels)> tile;
    };
    static_assert(alignof(storage) == 1024 && sizeof(storage) == 1024 + 8 * 128 * 2);
}

template <class T, int Width>
void check_panels() {
    constexpr int bytes = sizeof(T);
    constexpr auto l = kiln::panel_layout<T, Width>(sequence<24, 256 / bytes>{});
    for (int m = 0; m < 24; ++m) {
        for (int y = 0; y < 256; y += bytes) {
            const int a = Width * m + y % Width + 24 * Width * (y / Width);
            REQUIRE(l(m, y / bytes) * bytes == (a ^ 16 * (a / 128 % (Width / 16))));
        }
    }
}

TEST_CASE("panels are swizzled as the hardware's addresses are") {
    kiln::for_each(sequence<16, 32, 64, 128>{}, []<int Width>(kiln::number<Width>) {
        check_panels<std::int8_t, Width>();
        check_panels<float16, Width>();
        check_panels<double, Width>();
    });
    static_assert(panels == kiln::panel_layout<float16, 128>(sequence<8, 128>{}));
    static_assert(panels == kiln::panel_layout<float16>(kiln::to_tuple(sequence<8, 128>{})));
    static_assert(kiln::panel_layout<float16>(sequence<8, 48>{}) ==
                  kiln::panel_layout<float16, 32>(sequence<8, 48>{}));
}

template <class T, int N>
void check_lanes() {
    constexpr int p = 4 / sizeof(T);
    constexpr auto i = kiln::mma_instruction<T>(kiln::targets::sm_90a, sequence<64, N, 8 * p>{});
    for (int id = 0; id < 128; ++id) {
        const int top = 16 * (id / 32) + id % 32 / 4;
        const int q = id % 4;
        for (int e = 0; e < N / 2; ++e) {
            REQUIRE(i.c()(id, e) == top + 8 * (e / 2 % 2) + 64 * (8 * (e / 4) + 2 * q + e % 2));
        }
        for (int e = 0; e < 4 * p; ++e) {
            REQUIRE(i.a()(id, e) == top + 8 * (e / p % 2) + 64 * (p * q + e % p + 4 * p * (e / p / 2)));
        }
    }
}

TEST_CASE("wgmma's lanes hold what the manual says, and its sums can be its operand") {
    check_lanes<float16, 8>();
    check_lanes<kiln::bfloat16, 56>();
    check_lanes<std::int8_t, 256>();
    constexpr auto plan =
        make_mma(kiln::mma_instruction<float16>(kiln::targets::sm_90a, sequence<64, 64, 16>{}),
                 sequence<128, 64, 64>{}, row_major(2_c, 1_c));
    static_assert(plan.threads() == 256 && plan.c() == plan.a());
    static_assert(kiln::mma_instruction<float16>(kiln::targets::sm_90a).shape() == sequence<16, 8, 16>{});
    constexpr sequence<64, 24, 16> shape;
    static_assert(kiln::mma_instruction<float16>(kiln::targets::sm_90a, kiln::to_tuple(shape)).shape() ==
                  shape);
}

} // namespace
