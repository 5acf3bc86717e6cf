#include <kiln/reduce.hpp>

using namespace kiln;

#if CASE_arguments_in_the_order_of_ck
// expect: reduce
// expect: callable accepts accumulator and element
auto x = reduce(tuple{1, 2}, plus, 0);
#endif

#if CASE_step_that_returns_nothing
// expect: reduce
// expect: callable accepts accumulator and element
auto x = reduce(array{1, 2}, 0, [](int, int) {});
#endif

#if CASE_scan_with_a_unary_callable
// expect: inclusive_scan
// expect: callable accepts accumulator and element
auto x = inclusive_scan(tuple{1, 2}, 0, [](int a) { return a; });
#endif

#if CASE_predicate_of_two
// expect: all_of
// expect: callable gives a truth for each
auto x = all_of(tuple{1, 2}, less);
#endif

#if CASE_sequence_scan_from_a_run_time_value
// expect: needs a static initial value
// expect-clang: <int>
auto x = exclusive_scan(sequence<2, 3>{}, 1, multiplies);
#endif

#if CASE_stride_overflow
// expect: every element must fit index_t
// expect-clang: 4295098369
auto x = reverse_exclusive_scan(sequence<2, 65537, 65537>{}, 1_c, multiplies);
#endif

#if CASE_minimum_of_nothing
// expect: must not be empty
auto x = min_of(array<int, 0>{});
#endif

#if CASE_maximum_of_mixed_signedness
// expect: max_of
// expect: elements of one order and signedness
// expect-clang: <int, unsigned int>
auto x = max_of(tuple{1, 2U});
#endif

#if CASE_dot_of_unequal_lengths
// expect: must have the same length
// expect-clang: <2, 3>
auto x = dot(array{1, 2}, sequence<1, 2, 3>{});
#endif

#if CASE_changing_accumulator_past_the_limit
// expect: the limit is 256 elements when the accumulator changes type
// expect-clang: 257
auto x = reduce(array<int, 257>{}, tuple<>{}, [](auto t, int e) { return push_back(t, e); });
#endif

#if CASE_overflow_in_constant_evaluation
// expect: the product of
// expect-clang: 70000, 70000
constexpr int x = multiplies(70000, 70000);
#endif

#if CASE_container_reduce_with_a_unary_callable
// expect: callable accepts element and accumulator
auto x = container_reduce(tuple{1, 2}, [](int a) { return a; }, 0);
#endif
