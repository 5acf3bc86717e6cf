#include <kiln/array.hpp>

using namespace kiln;

#if CASE_static_index_past_the_end
// expect: less than the size
// expect-clang: <2, 2>
int f(array<int, 2> a) { return a[2_c]; }
#endif

#if CASE_index_in_constant_evaluation
// expect: is out of range
// expect-clang: 5, 2
constexpr int x = array{1, 2}[5];
#endif

#if CASE_concat_of_unlike_elements
// expect: must have the same element type
// expect-clang: <int, float>
auto x = concat(array{1}, array{1.0F});
#endif

#if CASE_sum_of_unequal_lengths
// expect: must have the same length
// expect-clang: <2, 3>
auto x = array{1, 2} + array{1, 2, 3};
#endif

#if CASE_generator_that_returns_nothing
// expect: generate_array
// expect: gives a value
auto x = generate_array<2>([](auto) {});
#endif

#if CASE_generated_element_that_would_narrow
// expect: generate_array
// expect: first result holds the rest
constexpr tuple extents{32_c, 5'000'000'000L};
auto x = generate_array<2>([](auto i) { return extents[i]; });
#endif

#if CASE_recast_to_part_of_an_element
// expect: must make whole elements
// expect-clang: recast<double, int, 3>
auto x = recast<double>(array{1, 2, 3});
#endif
