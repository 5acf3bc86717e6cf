#include <kiln/sequence.hpp>

using namespace kiln;

#if CASE_index_past_the_end
// expect: less than the size
// expect-clang: <2, 2>
auto x = sequence<4, 5>{}[2_c];
#endif

#if CASE_index_in_constant_evaluation
// expect: is out of range
// expect-clang: -1, 2
constexpr int x = sequence<4, 5>{}[-1];
#endif

#if CASE_front_of_nothing
// expect: must not be empty
auto x = front(sequence<>{});
#endif

#if CASE_slice_past_the_end
// expect: 0 <= Begin <= End <= size
// expect-clang: <1, 3, 2>
auto x = slice<1, 3>(sequence<4, 5>{});
#endif

#if CASE_gather_past_the_end
// expect: every position must be at least 0 and less than the size
// expect-clang: sequence<0, 2>, 2>
auto x = gather(sequence<4, 5>{}, sequence<0, 2>{});
#endif

#if CASE_scatter_by_no_permutation
// expect: a permutation must hold each
// expect-clang: sequence<1, 1>
auto x = scatter(sequence<4, 5>{}, sequence<1, 1>{});
#endif

#if CASE_push_a_run_time_value
// expect: a static integer is needed
// expect-clang: <int>
auto x = push_back(sequence<4>{}, 5);
#endif

#if CASE_sum_of_unequal_lengths
// expect: must have the same length
// expect-clang: <2, 1>
auto x = sequence<4, 5>{} + sequence<1>{};
#endif

#if CASE_zero_among_the_divisors
// expect: the divisor must not be zero
// expect-clang: sequence<2, 0>
auto x = sequence<4, 5>{} / sequence<2, 0>{};
#endif

#if CASE_element_overflow
// expect: every element must fit index_t
// expect-clang: 4295098369
auto x = transform(sequence<65537>{}, sequence<65537>{}, multiplies);
#endif

#if CASE_capturing_lambda
// expect: a lambda must not capture
auto f(int n) {
    return transform(sequence<4>{}, [n](int x) { return x * n; });
}
#endif

#if CASE_predicate_for_a_comparison
// expect: sort
// expect: callable compares two elements
auto x = sort(sequence<5, 4>{}, [](int a) { return a > 0; });
#endif

#if CASE_filter_that_returns_nothing
// expect: filter
// expect: callable gives a truth for each
auto x = filter(sequence<4>{}, [](int) {});
#endif

#if CASE_range_with_no_step
// expect: the step must not be zero
make_range<0, 4, 0> x;
#endif

#if CASE_one_past_the_limit
// expect: the limit is 4,096 elements
// expect-clang: 4097
auto x = push_back(make_index_sequence<4096>{}, 0_c);
#endif

#if CASE_a_billion_elements
// expect: the limit is 4,096 elements
// expect-clang: 1000000000
make_uniform_sequence<1'000'000'000, 0> x;
#endif

#if CASE_sort_past_the_limit
// expect: the limit is 1,024 elements
// expect-clang: 1025
auto x = sort(make_index_sequence<1025>{});
#endif

#if CASE_generator_that_returns_a_float
// expect: callable gives an integer for each index
auto x = generate_sequence<2>([](int i) { return i * 0.5; });
#endif
