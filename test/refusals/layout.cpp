#include <kiln/layout.hpp>

using namespace kiln::literals;
using kiln::make_layout;
using kiln::tuple;

#if CASE_not_congruent
// expect: the shape and the stride must be nested alike
// expect-clang: tuple<int, int, int>
auto l = make_layout(tuple{2, 3}, tuple{1, 2, 6});
#endif

#if CASE_negative_extent
// expect: extents must not be negative
// expect-clang: -3
auto l = kiln::row_major(2_c, -3_c);
#endif

#if CASE_too_large_in_constant_evaluation
// most-lines: 18
// expect: strides and offsets must fit
// expect-clang: 65537
constexpr auto l = kiln::row_major(65537, 65537);
#endif

#if CASE_too_many_leaves
// expect: the limit is 32 leaves
auto l = kiln::row_major(kiln::make_uniform_sequence<33, 1>{});
#endif

#if CASE_wrong_number_of_coordinates
// expect: give one coordinate for each mode, or one for all
// expect-clang: int, int, int
int x = kiln::row_major(2, 3)(0, 1, 2);
#endif

#if CASE_coordinate_out_of_range
// expect: a coordinate must be at least 0 and less than the size of its mode
// expect-clang: constant<7>
int x = kiln::row_major(2, 3_c)(0, 7_c);
#endif

#if CASE_mode_past_the_rank
// expect: kiln::mode: the index must be at least 0 and less than the rank
// expect-clang: 2 < 2
auto l = kiln::mode<2>(kiln::row_major(2, 3));
#endif

#if CASE_bad_permutation
// expect: permutation
// expect-clang: sequence<1, 1>
auto l = permute(kiln::row_major(2, 3), kiln::sequence<1, 1>{});
#endif

#if CASE_coordinate_of_with_gaps
// expect: kiln::coordinate_of: the layout must be bijective
// expect-clang: constant<4>, kiln::constant<2>
auto c = coordinate_of(make_layout(4_c, 2_c), 2);
#endif
