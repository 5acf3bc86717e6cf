#include <kiln/mma.hpp>

using namespace kiln::literals;
using kiln::float16;
using kiln::make_fragment;
using kiln::sequence;

constexpr auto halves = kiln::mma_instruction<float16>(kiln::targets::sm_80);
constexpr auto plan = kiln::make_mma(halves, sequence<32, 16, 64>{}, kiln::row_major(2_c, 2_c));

using thread = decltype(kiln::this_thread(kiln::targets::sm_80));
constexpr thread t;
constexpr auto a = make_fragment<float16>(plan.a());
constexpr auto b = make_fragment<float16>(plan.b());
using sums = kiln::fragment<float, decltype(plan.c())>;

#if CASE_a_shape_that_the_target_lacks
// expect: the target has only these other shapes
// expect-clang: kiln::sequence<16, 16, 16>, kiln::sequence<32, 32, 8>
auto i = kiln::mma_instruction<float16>(kiln::targets::gfx942, sequence<16, 16, 32>{});
#endif

#if CASE_an_input_that_the_target_lacks
// expect: the target has instructions only for these other types of input
// expect-clang: signed char
auto i = kiln::mma_instruction<kiln::float8_e4m3>(kiln::targets::gfx90a);
#endif

#if CASE_a_tile_that_the_warps_do_not_divide
// expect: the tile must be a multiple of the instruction's shape times the warps
// expect-clang: kiln::sequence<32, 16, 16>
auto p = kiln::make_mma(halves, sequence<48, 16, 16>{}, kiln::row_major(2_c, 2_c));
#endif

#if CASE_warps_in_one_mode
// expect: the layout of the warps must have two modes
auto p = kiln::make_mma(halves, sequence<64, 16, 16>{}, kiln::row_major(4_c));
#endif

#if CASE_four_steps_in_k_for_a_product_with_eight
// expect: this operand must have the plan's distribution
// expect-clang: operand_distribution_rule<'a'
void f(sums& c) {
    multiply_add(t, kiln::make_mma(halves, sequence<32, 16, 128>{}, kiln::row_major(2_c, 2_c)), a, b, c);
}
#endif

#if CASE_an_operand_of_floats
// expect: this operand must have the instruction's type of element
// expect-clang: operand_type_rule<'b', float
void f(sums& c) { multiply_add(t, plan, a, make_fragment<float>(plan.b()), c); }
#endif

#if CASE_a_plan_for_another_target
// expect: the plan must be for the thread's target
void f(decltype(kiln::this_thread(kiln::targets::gfx1100)) other, sums& c) {
    multiply_add(other, plan, a, b, c);
}
#endif

#if CASE_warps_that_share_a_number
// expect: the layout must number the warps one to one
auto p = kiln::make_mma(halves, plan.shape(), kiln::make_layout(sequence<2, 2>{}, sequence<1, 1>{}));
#endif

#if CASE_more_warps_than_a_block_has
// expect: a block have room for them
auto p = kiln::make_mma(halves, sequence<128, 64, 16>{}, kiln::row_major(8_c, 8_c));
#endif

#if CASE_warps_that_are_counted_at_run_time
// expect: and be static
auto p = kiln::make_mma(halves, kiln::tuple{32_c, 16_c, 16_c}, kiln::row_major(2, 1));
#endif

#if CASE_a_shape_in_place_of_the_instruction
// expect: any matrix instruction
auto p = kiln::make_mma(sequence<16, 8, 16>{}, sequence<32, 16, 64>{}, kiln::row_major(2_c, 2_c));
#endif
