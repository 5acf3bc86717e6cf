#include <kiln/view.hpp>

using namespace kiln::literals;
using kiln::row_major;
using kiln::tuple;

extern float floats[64];
constexpr auto matrix = kiln::make_view(floats, row_major(4_c, 8_c));
constexpr auto vector = kiln::make_view(floats, row_major(10_c));

#if CASE_too_many_coordinates
// expect: give one coordinate for each mode, or one for all
// expect-clang: operator()<int, int, int>
float x = matrix(1, 2, 3);
#endif

#if CASE_slice_past_the_end
// expect: a coordinate must be at least 0 and less than the size of its mode
// expect-clang: kiln::constant<5>
auto row = matrix(5_c, kiln::whole);
#endif

#if CASE_at_a_missing_element
// expect: is out of bounds
// expect-clang: the coordinate {} is out of bounds
constexpr float* x = &kiln::tile(vector, 8_c, 1).at(2);
#endif

#if CASE_alignment_of_twelve
// expect: kiln::aligned: the alignment must be a power of two
// expect-clang: aligned_t<12>
auto v = kiln::make_view(floats, row_major(8_c), kiln::aligned<12>);
#endif

#if CASE_one_coordinate_for_two_extents
// expect: kiln::tile: the coordinate must have one integer for each extent of the tile
// expect-clang: 1 == 2
auto t = kiln::tile(matrix, tuple{2_c, 2_c}, 1);
#endif

#if CASE_tile_across_a_nested_mode
// expect: step evenly through a nested mode
// expect-clang: kiln::constant<6>
constexpr auto nested = kiln::make_layout(tuple{tuple{6_c, 2_c}, 2_c}, tuple{tuple{1_c, 12_c}, 6_c});
auto t = kiln::tile(kiln::make_view(floats, nested), 4_c, 0);
#endif

#if CASE_threads_of_a_higher_rank
// expect: kiln::partition: the layout of the threads must not have more modes than the view
// expect-clang: 2 <= 1
auto mine = kiln::partition(vector, row_major(4_c, 8_c), 0);
#endif

#if CASE_threads_with_gaps
// expect: kiln::partition: the threads must be bijective
// expect-clang: kiln::layout<kiln::constant<4>, kiln::constant<2>>
auto mine = kiln::partition(vector, kiln::make_layout(4_c, 2_c), 0);
#endif

#if CASE_assuming_a_ragged_tile_full
// expect: kiln::assume_full: the view must be full
// expect-clang: kiln::constant<2>
auto t = kiln::assume_full(kiln::tile(vector, 8_c, 1_c));
#endif

#if CASE_copy_between_ranks
// expect: kiln::copy: the views must have the same rank
// expect-clang: 2 == 1
void f() { kiln::copy(matrix, vector); }
#endif

#if CASE_copy_between_sizes
// expect: kiln::copy: the modes of the views must have the same sizes
// expect-clang: kiln::constant<12>
void f() { kiln::copy(vector, kiln::make_view(floats, row_major(12_c))); }
#endif

#if CASE_copy_into_const
// expect: target is writable and takes the elements
void f(const float* out) { kiln::copy(vector, kiln::make_view(out, vector.layout())); }
#endif

#if CASE_copy_with_a_pad_that_is_no_element
// expect: target takes the pad
void f() { kiln::copy(vector, vector, "zero"); }
#endif

#if CASE_assignment_to_a_slice
// expect: UseCopyOrFillToAssignElements
void f() { matrix(0, kiln::whole) = matrix(1, kiln::whole); }
#endif

#if CASE_window_with_one_origin_for_two_extents
// expect: kiln::window: the shape and the origin must each be one integer for each
auto w = kiln::window(matrix, tuple{2_c, 2_c}, 1);
#endif

#if CASE_window_whose_run_time_origin_may_not_fit
// expect: kiln::window: the extents must not be negative, the offsets must fit
auto w = kiln::window(matrix, 300'000'000_c, -299'999'999);
#endif

#if CASE_promise_of_groups_that_static_sizes_break
// expect: kiln::assume_multiple: the elements must exist in whole groups
auto v = kiln::assume_multiple(vector, 4_c);
#endif

#if CASE_vectors_without_alignment
// expect: kiln::for_each_vector: static strides and the promised alignment must prove
void f() {
    kiln::for_each_vector<4>(matrix, [](auto) {});
}
#endif

#if CASE_vectors_that_lack_their_first_elements
// expect: kiln::for_each_vector: the elements of a vector that exist must be its first
constexpr auto pairs = kiln::make_layout(tuple{2_c, 1_c}, tuple{2_c, 1_c});
constexpr auto square =
    kiln::tile(kiln::make_view(floats, pairs, kiln::aligned<16>), tuple{2_c, 2_c}, tuple{0_c, 0_c});
void f() {
    kiln::for_each_vector<4>(square, [](auto) {});
}
#endif

#if CASE_valid_shape_after_regrouping
// expect: a view that was regrouped or reindexed has none
auto s = kiln::group<0, 2>(kiln::tile(matrix, 3_c, 1)).valid_shape();
#endif

#if CASE_recast_to_a_size_that_does_not_divide
// expect: kiln::recast: the size of one element must be a multiple of the other's
auto v = kiln::recast<kiln::int_n<3>>(vector);
#endif

#if CASE_array_of_run_time_size
// expect: known_at_compile_time
auto a = kiln::make_tensor_array<float>(row_major(8));
#endif

#if CASE_loop_body_that_takes_one_element_of_two
// expect: callable comes last and takes one argument for each view
void f() {
    kiln::for_each(matrix, matrix, [](float&) {});
}
#endif

#if CASE_vector_body_that_takes_an_element
// expect: callable comes last and takes one argument for each view
void f() {
    kiln::for_each_vector<1>(matrix, [](float) {});
}
#endif

#if CASE_fold_that_takes_no_accumulator
// expect: callable takes the total and an element
float x = kiln::reduce(matrix, 0.F, [](float y) { return y; });
#endif

#if CASE_predicate_that_gives_nothing
// expect: predicate gives a truth for an element
auto n = kiln::count_if(matrix, [](float) {});
#endif

#if CASE_a_view_of_a_shape
// expect: any layout
auto v = kiln::make_view(floats, tuple{4, 8});
#endif

#if CASE_a_tile_of_a_layout
// expect: viewable
auto t = kiln::tile(matrix.layout(), tuple{2_c, 2_c}, tuple{0, 0});
#endif

#if CASE_a_window_of_a_pointer
// expect: viewable
auto w = kiln::window(&floats[0], tuple{2_c}, tuple{1});
#endif

#if CASE_a_count_in_place_of_the_threads
// expect: strided layout
auto p = kiln::partition(vector, 32, 3);
#endif
