#include <kiln/view.hpp>

using namespace kiln::literals;
using kiln::row_major;
using kiln::tuple;

extern float floats[64];
constexpr auto matrix = kiln::make_view(floats, row_major(4_c, 8_c));
constexpr auto vector = kiln::make_view(floats, row_major(10_c));

#if CASE_too_many_coordinates
// expect: give one coordinate for each mode, or one for all
// expect-clang: kiln::tuple<int, int, int>
float x = matrix(1, 2, 3);
#endif

#if CASE_slice_past_the_end
// expect: a coordinate must be at least 0 and less than the size of its mode
// expect-clang: kiln::constant<5>
auto row = matrix(5_c, kiln::whole);
#endif

#if CASE_at_a_missing_element
// expect: the coordinate {} is out of bounds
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

#if CASE_threads_of_another_rank
// expect: kiln::partition: the layout of the threads must have the rank of the view
// expect-clang: 1 == 2
auto mine = kiln::partition(matrix, row_major(32_c), 0);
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
// expect: kiln::copy: the target's elements must not be const
// expect-clang: const float *
void f(const float* out) { kiln::copy(vector, kiln::make_view(out, vector.layout())); }
#endif

#if CASE_array_of_run_time_size
// expect: make_tensor_array
// expect-host: known_at_compile_time
auto a = kiln::make_tensor_array<float>(row_major(8));
#endif
