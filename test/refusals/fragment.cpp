#include <kiln/fragment.hpp>

using namespace kiln::literals;
using kiln::row_major;
using kiln::sequence;
using kiln::tuple;

constexpr sequence<16, 16> square;
constexpr auto pairs = kiln::distribute(square, row_major(8_c, 4_c), sequence<1, 2>{});
constexpr auto fours = kiln::distribute(square, row_major(8_c, 4_c), sequence<1, 4>{});
constexpr auto one_row = kiln::distribute(64_c, row_major(64_c));

using thread = decltype(kiln::this_thread(kiln::targets::sm_90));
extern const thread t;
extern float floats[1024];

#if CASE_a_table_that_misses_elements
// expect: kiln::make_distribution: the layout misses these elements of the tile
// expect-clang: missed_elements_rule<160, 255>
auto d = kiln::make_distribution(
    256_c, kiln::make_layout(tuple{sequence<4, 8>{}, 8_c}, tuple{sequence<32, 1>{}, 8_c}));
#endif

#if CASE_a_table_that_leaves_the_tile
// expect: the layout must map (thread, value) to elements within it
auto d = kiln::make_distribution(square, kiln::col_major(32_c, 16_c));
#endif

#if CASE_shares_that_are_no_rows_by_columns
// expect: each share must be some rows by some columns
auto d = kiln::make_distribution(sequence<6, 4>{}, kiln::col_major(4_c, 6_c));
#endif

#if CASE_a_tile_that_the_threads_do_not_divide
// expect: each extent must be a multiple of its threads times their values
// expect-clang: dealing_rule<true, 20, 8>
auto d = kiln::distribute(sequence<16, 20>{}, row_major(8_c, 4_c), sequence<1, 2>{});
#endif

#if CASE_threads_that_share_an_id
// expect: the threads bijective
auto d = kiln::distribute(square, kiln::make_layout(sequence<4, 4>{}, sequence<1, 2>{}));
#endif

#if CASE_a_copy_between_distributions
// expect: the fragments must have the same distribution
// expect-clang: kiln::sequence<2, 4, 2>
// expect-clang: kiln::sequence<4, 4>
void f(kiln::fragment<float, decltype(pairs)>& a, kiln::fragment<float, decltype(fours)>& b) {
    kiln::copy(a, b);
}
#endif

#if CASE_a_loop_over_two_distributions
// expect: the fragments must have the same distribution
void f(kiln::fragment<float, decltype(pairs)>& a, kiln::fragment<float, decltype(fours)>& b) {
    kiln::for_each(a, a, b, [](float& x, float y, float z) { x = y * z; });
}
#endif

#if CASE_an_accumulator_as_an_operand_of_8_bits
// expect: store the fragment, and load it by the other distribution
auto f = kiln::redistribute(kiln::make_fragment<float>(pairs), fours);
#endif

#if CASE_a_part_of_a_share_without_the_thread
// expect: pass the thread first
auto f = kiln::redistribute(
    kiln::broadcast(kiln::make_fragment<int>(kiln::reduced<0>(one_row)),
                    kiln::make_distribution(64_c, kiln::make_layout(sequence<64, 64>{}, sequence<0, 1>{}))),
    one_row);
#endif

#if CASE_a_broadcast_from_other_threads
// expect: the fragment must have the distribution that reducing the other one gives
auto f = kiln::broadcast(kiln::make_fragment<float>(kiln::reduced<0>(fours)), pairs);
#endif

#if CASE_a_tile_of_a_fragment_that_leaves_threads_out
// expect: in parts that its threads hold alike
auto f = kiln::tile(kiln::make_fragment<float>(pairs), sequence<4, 16>{}, sequence<0, 0>{});
#endif

#if CASE_a_tile_outside_a_fragment
// expect: the coordinate must be that of a part of the fragment's tile
auto f = kiln::tile(kiln::make_fragment<float>(pairs), sequence<8, 16>{}, sequence<2, 0>{});
#endif

#if CASE_a_load_of_another_shape
// expect: the view must have the shape of the distribution's tile
// expect-clang: tile_size_rule<1, 8, 16>
auto f = kiln::load(t, kiln::make_view(floats, row_major(16_c, 8_c)), pairs);
#endif

#if CASE_a_store_to_another_rank
// expect: the view must have the rank of the distribution's tile
void f() { kiln::store(t, kiln::make_fragment<float>(pairs), kiln::make_view(floats, row_major(256_c))); }
#endif

#if CASE_a_line_across_warps_without_a_workspace
// expect: pass a reduction_workspace in shared memory
auto f = kiln::reduce_along<0>(t, kiln::make_fragment<float>(one_row), kiln::plus);
#endif

#if CASE_a_workspace_of_another_type
// expect: the workspace must be for the result's type
auto f(kiln::reduction_workspace<int, decltype(one_row), 0>& workspace) {
    return kiln::reduce_along<0>(t, kiln::make_fragment<float>(one_row), kiln::plus, workspace);
}
#endif

#if CASE_reducing_a_missing_mode
// expect: the mode must be one of the distribution's
auto d = kiln::reduced<2>(pairs);
#endif

#if CASE_staging_for_banks_that_nobody_measured
// expect: nobody has measured the banks
auto l = kiln::staging_layout<float>(pairs, fours, kiln::targets::gfx90a);
#endif

#if CASE_staging_half_bytes
// expect: banks are modelled for elements of 1, 2, 4, 8 or 16 bytes
auto l = kiln::staging_layout<kiln::int4_t>(pairs, fours, kiln::targets::sm_90);
#endif

#if CASE_a_shape_of_run_time_size
// expect: known at compile time
// expect-clang: tuple<int, int>
auto f(int rows) { return kiln::distribute(tuple{rows, 16}, row_major(8_c, 4_c)); }
#endif

#if CASE_a_reduction_by_a_value
// expect: combines in any order
// expect-clang: Operation = float
auto f() { return kiln::reduce_along<1>(t, kiln::make_fragment<float>(pairs), 0.0F); }
#endif

#if CASE_a_fragment_of_a_layout
// expect: any distribution
auto f = kiln::make_fragment<float>(row_major(16_c, 16_c));
#endif

#if CASE_a_load_from_a_pointer
// expect: a view
auto f = kiln::load(t, &floats[0], one_row);
#endif

#if CASE_a_store_with_the_view_first
// expect: any fragment
void f() { kiln::store(t, kiln::make_view(floats, row_major(64_c)), kiln::make_fragment<float>(one_row)); }
#endif

#if CASE_a_copy_from_a_fragment_to_a_view
// expect: viewable
void f() { kiln::copy(kiln::make_fragment<float>(one_row), kiln::make_view(floats, row_major(64_c))); }
#endif
