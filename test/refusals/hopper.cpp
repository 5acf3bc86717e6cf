#include <kiln/hopper.hpp>

using namespace kiln::literals;
using kiln::float16;
using kiln::row_major;
using kiln::sequence;
using kiln::targets::sm_90a;

constexpr decltype(kiln::this_thread(sm_90a)) t;
constexpr auto panels = kiln::panel_layout<float16>(sequence<64, 64>{});
using tile = kiln::shared_array<float16, decltype(panels)>;
using matrix = decltype(kiln::make_view(static_cast<float16*>(nullptr), row_major(1, 1)));
using map = decltype(kiln::make_tensor_map(matrix{}, panels));

constexpr auto wgmma = kiln::mma_instruction<float16>(sm_90a, sequence<64, 64, 16>{});
constexpr auto plan = kiln::make_mma(wgmma, sequence<64, 64, 64>{}, row_major(1_c, 1_c));
using sums = kiln::fragment<float, decltype(plan.c())>;

#if CASE_a_thread_of_another_target
// expect: only a thread of targets::sm_90a can do this
void f(decltype(kiln::this_thread(kiln::targets::sm_90)) other, kiln::async_barrier& b) { arrive(other, b); }
#endif

#if CASE_a_group_of_two_warps
// expect: a group has 32, 128, 256 or 512 threads
auto g = kiln::in_group<64>(t);
#endif

#if CASE_panels_that_do_not_divide_a_row
// expect: a row's bytes of the panel's width
auto l = kiln::panel_layout<float16, 128>(sequence<8, 96>{});
#endif

#if CASE_a_box_wider_than_its_swizzle
// expect: the tile's contiguous rows must be as wide as its swizzle
// expect-clang: suits_swizzle<256, 128>
auto m = make_tensor_map(matrix{}, composition(kiln::swizzle<3, 3, 3>{}, row_major(8_c, 128_c)));
#endif

#if CASE_a_swizzle_of_bytes_over_halves
// expect: the hardware swizzles only 16-byte chunks
auto m = make_tensor_map(matrix{}, composition(kiln::swizzle<3, 4, 3>{}, row_major(8_c, 64_c)));
#endif

#if CASE_rows_of_24_bytes
// expect: the tile's contiguous rows must be a multiple of 16 bytes
auto m = make_tensor_map(matrix{}, row_major(8_c, 12_c));
#endif

#if CASE_an_empty_tile
// expect: the tile must have elements
auto m = make_tensor_map(matrix{}, row_major(0_c, 64_c));
#endif

#if CASE_padded_rows
// expect: each must start at a multiple of 128 bytes
auto m = make_tensor_map(matrix{}, kiln::make_layout(sequence<8, 64>{}, sequence<72, 1>{}));
#endif

#if CASE_a_static_pitch_of_1022_bytes
// expect: each pitch must be a multiple of 16 bytes
auto f(const float16* data) { return make_tensor_map(make_view(data, row_major(64_c, 511_c)), panels); }
#endif

#if CASE_a_map_of_shared_memory
// expect: the view must be of global memory
auto f(tile& s) { return make_tensor_map(s, panels); }
#endif

#if CASE_a_copy_to_another_layout
// expect: the array must have the elements and the layout that the map was made for
void f(map m, kiln::shared_array<float16, decltype(row_major(64_c, 64_c))>& s, kiln::async_barrier& b) {
    copy_async(t, m, kiln::tuple{0, 0}, s, b);
}
#endif

#if CASE_a_map_that_the_driver_has_not_seen
// expect: a real thread takes for_device(map)
void f(map m, tile& s) { copy_async(t, s, m, kiln::tuple{0, 0}); }
#endif

#if CASE_a_store_to_const_elements
// expect: a map of const elements can only be loaded from
void f(const kiln::device_tensor_map<const float16, decltype(panels), 2>& m, tile& s) {
    copy_async(t, s, m, kiln::tuple{0, 0});
}
#endif

#if CASE_an_n_of_20
// expect: wgmma's N is 8 to 256 in steps of 8
auto i = kiln::mma_instruction<float16>(sm_90a, sequence<64, 20, 16>{});
#endif

#if CASE_an_n_of_40_integers
// expect: for integers, of 16 above 32
auto i = kiln::mma_instruction<signed char>(sm_90a, sequence<64, 40, 32>{});
#endif

#if CASE_renumbered_k
// expect: it is neither transposed nor renumbered
auto p = kiln::make_mma(wgmma, plan.shape(), row_major(1_c, 1_c), kiln::renumber_k);
#endif

#if CASE_b_in_registers
// expect: wgmma takes B, and A unless it is a fragment, as a view of a shared_array
void f(tile& s, kiln::fragment<float16, decltype(plan.a())>& b, sums& c) { multiply_add(t, plan, s, b, c); }
#endif

#if CASE_b_in_global_memory
// expect: as a view of a shared_array
void f(tile& s, sums& c) { multiply_add(t, plan, s, matrix{}, c); }
#endif

#if CASE_half_of_k
// expect: this operand must have the plan's shape
void f(tile& s, sums& c) { multiply_add(t, plan, s, kiln::tile(s, sequence<64, 32>{}, sequence<0, 0>{}), c); }
#endif

#if CASE_rows_without_a_swizzle
// expect: no descriptor of wgmma reads this layout
void f(kiln::shared_array<float16, decltype(row_major(64_c, 64_c))>& s, sums& c) {
    multiply_add(t, plan, s, s, c);
}
#endif

#if CASE_bytes_across_k
// expect: wgmma reads an operand of 8 bits only where K is contiguous
constexpr auto bytes = kiln::make_mma(kiln::mma_instruction<signed char>(sm_90a, sequence<64, 64, 32>{}),
                                      plan.shape(), row_major(1_c, 1_c));
void f(kiln::shared_array<signed char, decltype(kiln::panel_layout<signed char>(sequence<64, 64>{}))>& s,
       kiln::fragment<int, decltype(bytes.c())>& c) {
    multiply_add(t, bytes, s, permute(s, sequence<1, 0>{}), c);
}
#endif
