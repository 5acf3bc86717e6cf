// Every instruction in the simulator, against a plain loop, and its maps against the vendors' formulas.
#include "support/host.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>
#if KILN_TEST_IMPORT
import kiln.mma;
import kiln.simulate;
#else
#include <kiln/mma.hpp>
#include <kiln/simulate.hpp>
#endif

#include "support/mma_bodies.hpp"

namespace {

using namespace kiln::literals;
using kiln::float16;
using kiln::mma_instruction;
using kiln::sequence;
using kiln_test::route;
namespace targets = kiln::targets;

template <route Route, class Instruction>
void check_product(Instruction instruction) {
    using body = kiln_test::product<Instruction, Route>;
    CAPTURE(kiln::name_of(instruction.target()).c_str(), kiln::name_of(instruction.shape()).c_str(),
            kiln::name_of(kiln::type<typename body::input>).c_str(), Route);
    const auto in = body::template inputs<std::vector<int>>();
    const auto expected = body::template expected<std::vector<int>>();
    std::vector<int> out(expected.size());
    kiln::simulate(instruction.target(), 1, body::threads,
                   [&](auto t) { body::run(t, in.data(), out.data()); });
    CHECK(out == expected);
}

template <class F>
void for_each_row(F f) {
    const auto of = [](auto target) { return kiln_test::instructions_of(target); };
    kiln::for_each(
        kiln::concat(of(targets::sm_90), of(targets::gfx950), of(targets::gfx1100), of(targets::gfx1201)), f);
    f(mma_instruction<signed char>(targets::gfx90a));
    f(mma_instruction<kiln::float8_e4m3_fnuz>(targets::gfx942));
    f(mma_instruction<kiln::float8_e5m2_fnuz>(targets::gfx942));
}

TEST_CASE("each instruction multiplies a tile") {
    int rows = 0;
    for_each_row([&](auto instruction) {
        check_product<route::direct>(instruction);
        ++rows;
    });
    CHECK(rows == 22);
}

TEST_CASE("operands come through shared memory in either order, as matrices where those fit") {
    const auto halves = mma_instruction<float16>(targets::sm_90);
    const auto bytes = mma_instruction<signed char>(targets::sm_90);
    check_product<route::through_rows>(halves);
    check_product<route::through_columns>(halves);
    check_product<route::through_rows>(bytes);
    check_product<route::through_columns>(bytes);
    check_product<route::through_rows>(mma_instruction<float16>(targets::gfx942));

    constexpr sequence<32, 32> square;
    const auto access = [&]<class Instruction>(Instruction i, auto l) {
        const auto plan = kiln::make_mma(i, sequence<32, 32, 32>{}, kiln::row_major(1_c, 1_c));
        return kiln::shared_access<typename Instruction::input_type>(l, plan.a(), i.target());
    };
    CHECK(access(halves, kiln::row_major(square)).is_matrix_load);
    CHECK(access(halves, kiln::col_major(square)).is_matrix_load);
    CHECK(access(bytes, kiln::row_major(square)).is_matrix_load);
    CHECK(access(bytes, kiln::col_major(square)).bytes == 1); // No instruction transposes bytes.
    CHECK(access(halves, kiln::make_layout(square, sequence<36, 1>{})).bytes == 4);
}

TEST_CASE("renumbering K gives wider loads, and the same sums") {
    check_product<route::renumbered>(mma_instruction<float16>(targets::sm_80));
    check_product<route::renumbered>(mma_instruction<float16>(targets::gfx1201));
    check_product<route::renumbered>(mma_instruction<float>(targets::gfx942));

    const auto i = mma_instruction<float16>(targets::gfx942);
    const auto bytes = [&](auto... option) {
        const auto plan = kiln::make_mma(i, sequence<16, 16, 32>{}, kiln::row_major(1_c, 1_c), option...);
        return kiln::shared_access<float16>(kiln::row_major(16_c, 32_c), plan.b(), i.target()).bytes;
    };
    CHECK(bytes() == 8);
    CHECK(bytes(kiln::renumber_k) == 16);
}

using place = std::pair<int, int>;

/// `formula(l, e)` is the place in a matrix with so many rows.
template <class Map, class Formula>
void check_map(Map map, int rows, Formula formula) {
    for (int l = 0; l < kiln::size<0>(map); ++l) {
        for (int e = 0; e < kiln::size<1>(map); ++e) {
            REQUIRE(place{map(l, e) % rows, map(l, e) / rows} == formula(l, e));
        }
    }
}

TEST_CASE("the maps are those of the vendors' manuals") {
    for_each_row([]<class Instruction>(Instruction i) {
        const int m = kiln::get<0>(i.shape());
        const int n = kiln::get<1>(i.shape());
        const int k = kiln::get<2>(i.shape());
        if (i.target().is_nvidia()) {
            const int p = std::max(k / 8, 1);
            check_map(i.a(), m, [&](int l, int e) {
                return place{l / 4 + 8 * (e / p % 2), p * (l % 4) + e % p + 4 * p * (e / p / 2)};
            });
            check_map(i.b(), n,
                      [&](int l, int e) { return place{l / 4, p * (l % 4) + e % p + 4 * p * (e / p)}; });
            check_map(i.c(), m, [](int l, int e) { return place{l / 4 + 8 * (e / 2), 2 * (l % 4) + e % 2}; });
            return;
        }
        const bool is_gfx11 = i.target() == targets::gfx1100;
        const bool is_gfx12 = i.target() == targets::gfx1201;
        const auto input = [&](int l, int e) {
            return place{
                l % m,
                is_gfx11 ? e : (is_gfx12 ? 8 * (e / 4) + 4 * (l / 16) + e % 4 : m * k / 64 * (l / m) + e)};
        };
        check_map(i.a(), m, input);
        check_map(i.b(), n, input);
        check_map(i.c(), m, [&](int l, int e) {
            return place{is_gfx11 ? 2 * e + l / 16
                                  : (is_gfx12 ? 8 * (l / 16) + e : 8 * (e / 4) + 4 * (l / m) + e % 4),
                         l % m};
        });
    });
}

TEST_CASE("a transposed instruction multiplies too, and on AMD its sums are the next operand A") {
    check_product<route::direct>(transposed(mma_instruction<float16>(targets::sm_80)));
    const auto i = transposed(mma_instruction<float16>(targets::gfx942));
    check_product<route::direct>(i);
    const auto plan = kiln::make_mma(i, sequence<32, 32, 32>{}, kiln::row_major(2_c, 1_c));
    CHECK(plan.c() == plan.a());
}

TEST_CASE("an accumulator is the next operand A at 16 bits, and not at 8") {
    const auto plan_for = []<class Input>(kiln::type_constant<Input>) {
        return kiln::make_mma(mma_instruction<Input>(targets::sm_80), sequence<64, 32, 32>{},
                              kiln::row_major(4_c, 1_c));
    };
    CHECK(plan_for(kiln::type<float16>).c() == plan_for(kiln::type<float16>).a());
    CHECK(plan_for(kiln::type<signed char>).c() != plan_for(kiln::type<signed char>).a());
    CHECK(plan_for(kiln::type<float16>).shape() == sequence<64, 32, 32>{});
}

template <class Body>
std::string fault_of(Body body) {
    try {
        kiln::simulate(targets::sm_80, 1, 32, body);
    } catch (const kiln::simulation_error& error) {
        return error.what();
    }
    return "";
}

TEST_CASE("a product that some lanes skip, a sum that would wrap, and a matrix load too early are faults") {
    const auto plan = kiln::make_mma(mma_instruction<signed char>(targets::sm_80), sequence<16, 8, 32>{},
                                     kiln::row_major(1_c, 1_c));
    const auto multiply = [&](auto t, int start) {
        auto c = kiln::make_fragment<int>(plan.c(), start);
        kiln::multiply_add(t, plan, kiln::make_fragment<signed char>(plan.a(), 1),
                           kiln::make_fragment<signed char>(plan.b(), 1), c);
    };
    CHECK(fault_of([&](auto t) { multiply(t, 2147483647 - 32); }).empty());
    CHECK(fault_of([&](auto t) {
              multiply(t, 2147483647 - 31);
          }).ends_with("the sum 2147483648 does not fit an int"));
    CHECK(fault_of([&](auto t) {
              if (t.id() != 9) {
                  multiply(t, 0);
              }
          }).ends_with("waits at a matrix instruction for thread 9, which has finished"));
    CHECK(fault_of([&](auto t) {
              auto& staged =
                  kiln::shared<kiln::shared_array<signed char, decltype(kiln::row_major(16_c, 32_c))>>(t);
              kiln::load(t, staged, plan.a());
          }).find("which no thread has written") != std::string::npos);
}

constexpr auto slice = kiln::make_mma(mma_instruction<float16>(targets::sm_90, kiln::tuple{16_c, 8_c, 16_c}),
                                      sequence<16, 8, 16>{}, kiln::row_major(1_c, 1_c))
                           .a();
template <int Columns>
using slices = kiln::shared_array<float16, decltype(composition(kiln::swizzle<1, 3, 3>{},
                                                                kiln::row_major(sequence<16, Columns>{})))>;

TEST_CASE("a tile at a run-time coordinate is loaded and stored whole, ragged, or not at all") {
    constexpr int columns = 40;
    const auto number = [](int row, int column) { return row * columns + column; };
    for (const int i : {-1, 0, 1, 2, 3}) {
        kiln::simulate(targets::sm_90, 1, 32, [&](auto t) {
            auto& s = kiln::shared<slices<columns>>(t);
            if (t.id() == 0) {
                for_each(kiln::indices(s.shape()), s,
                         [&](auto c, float16& x) { x = float16(number(c[0], c[1])); });
            }
            sync_threads(t);
            const auto part = tile(s, slice.shape(), kiln::tuple{0_c, i});
            auto f = kiln::load<float>(t, part, slice, -1);
            for_each(f, load(t, kiln::indices(slice.shape()), slice), [&](float& x, auto c) {
                const int column = 16 * i + c[1];
                REQUIRE(static_cast<int>(x) == (0 <= column && column < columns ? number(c[0], column) : -1));
                x = -x;
            });
            sync_threads(t);
            store(t, f, part);
            sync_threads(t);
            if (t.id() == 0) {
                for_each(kiln::indices(s.shape()), s, [&](auto c, float16 x) {
                    REQUIRE(static_cast<int>(x) == (c[1] / 16 == i ? -1 : 1) * number(c[0], c[1]));
                });
            }
        });
    }
}

TEST_CASE("lanes that give different tiles to a move of matrices are reported") {
    const auto load_by = [](int lanes_together) {
        return fault_of([&](auto t) {
            auto& s = kiln::shared<slices<32>>(t);
            if (t.id() == 0) {
                fill(s, 0);
            }
            sync_threads(t);
            load(t, tile(s, slice.shape(), kiln::tuple{0_c, t.id() / lanes_together}), slice);
        });
    };
    CHECK(load_by(32).empty());
    CHECK(load_by(16).ends_with("kiln::load: lanes 0 and 16 of a warp give different views"));
}

} // namespace
