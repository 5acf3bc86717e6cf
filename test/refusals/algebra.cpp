#include <kiln/algebra.hpp>

using namespace kiln::literals;
using kiln::make_layout;
using kiln::tuple;

constexpr auto uneven = make_layout(tuple{4_c, 6_c, 8_c}, tuple{2_c, 3_c, 5_c});
constexpr auto ragged = make_layout(tuple{2_c, 2_c}, tuple{1_c, 3_c});

#if CASE_composition
// expect: kiln::composition: each leaf of the second layout must step evenly
// expect-clang: constant<4>, kiln::constant<6>, kiln::constant<8>
// expect-clang: layout<kiln::constant<6>, kiln::constant<3>>
auto l = composition(uneven, make_layout(6_c, 3_c));
#endif

#if CASE_composition_in_constant_evaluation
// most-lines: 18
// expect: must step evenly
// expect-clang: cannot be composed with
// expect-clang: {6, 3
constexpr auto l = composition(uneven, make_layout(6, 3));
#endif

#if CASE_complement
// expect: kiln::complement: each stride must be a positive multiple
// expect-clang: constant<1>, kiln::constant<3>
auto l = complement(ragged, 12);
#endif

#if CASE_divide
// expect: kiln::logical_divide: the tile must have a complement
// expect-clang: constant<7>
auto l = logical_divide(uneven, 7_c);
#endif

#if CASE_too_many_tiles
// expect: a tuple of tiles must not be longer than the rank of the layout
auto l = zipped_divide(ragged, tuple{2_c, 2_c, 2_c});
#endif

#if CASE_product
// expect: kiln::blocked_product: the block's modes must not interleave
auto l = blocked_product(make_layout(tuple{2_c, 2_c}, tuple{2_c, 3_c}), kiln::row_major(2, 2));
#endif

#if CASE_left_inverse
// expect: kiln::left_inverse: the layout must be injective
// expect-clang: constant<4>, kiln::constant<0>
auto l = left_inverse(make_layout(4_c, 0_c));
#endif

#if CASE_overlapping_swizzle
// expect: kiln::swizzle: Shift must be at least Bits
// expect-clang: swizzle<3, 0, 2>
auto l = composition(kiln::swizzle<3, 0, 2>{}, ragged);
#endif

template <int Leaves>
constexpr auto run_time = kiln::to_dynamic(kiln::row_major(kiln::make_uniform_sequence<Leaves, 1>{}));

#if CASE_too_many_leaves_to_sort
// expect: too many run-time leaves
auto l = complement(run_time<32>);
#endif

#if CASE_too_many_leaves_to_compose
// expect: too many run-time leaves
auto l = composition(run_time<32>, run_time<32>);
#endif

#if CASE_too_many_leaves_to_invert
// expect: too many run-time leaves
auto l = right_inverse(run_time<24>);
#endif

#if CASE_endless_search
// expect: kiln::is_injective: the leaves interleave too finely
auto yes = is_injective(make_layout(kiln::sequence<30'000, 30'000, 30'000>{},
                                    tuple{100'000'000'003_c, 100'003'000'019_c, 100'090'001'237_c}));
#endif

#if CASE_too_many_lanes
// expect: kiln::bank_conflicts: the limit is 65,536 static lanes
auto most = kiln::bank_conflicts<4>(kiln::row_major(1024_c, 1024_c));
#endif

#if CASE_too_many_leaves_to_invert_from_the_left
// expect: too many run-time leaves
auto l = left_inverse(run_time<32>);
#endif
