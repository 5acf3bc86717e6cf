#include <kiln/tuple.hpp>

using namespace kiln;

#if CASE_get_past_the_end
// expect: less than the size
// expect-clang: <3, 2>
auto x = get<3>(tuple{1, 2});
#endif

#if CASE_run_time_index
// expect: the index must be a static integer
// expect-clang: <int, 2>
int f(tuple<int, int> t, int i) { return t[i]; }
#endif

#if CASE_zip_of_unequal_lengths
// expect: must have the same length
// expect-clang: <2, 1>
auto x = zip(tuple{1, 2}, tuple{3});
#endif

#if CASE_transform_that_returns_nothing
// expect: transform
// expect: callable gives a value for each
auto x = transform(tuple{1, 2.0}, [](auto) {});
#endif

#if CASE_for_each_with_the_wrong_parameter
// expect: for_each
// expect: callable accepts each
void f(tuple<char*, int> t) {
    for_each(t, [](int) {});
}
#endif

#if CASE_unpack_into_too_few
// expect: unpack
// expect: callable accepts all elements
auto x = unpack(tuple{1, 2}, [](int a) { return a; });
#endif

#if CASE_run_time_element_to_sequence
// expect: every element must be a static integer
// expect-clang: int>
auto x = to_sequence(tuple{1_c, 2});
#endif

#if CASE_unflatten_of_too_few
// expect: one element for each leaf
// expect-clang: <2, 3>
auto x = unflatten(tuple{1, 2}, tuple{0, tuple{0, 0}});
#endif

#if CASE_one_past_the_limit
// expect: the limit is 256 elements
// expect-clang: 257
auto x = to_tuple(make_index_sequence<257>{});
#endif

#if CASE_a_billion_elements
// expect: the limit is 256 elements
// expect-clang: 1000000000
auto x = generate_tuple<1'000'000'000>([](auto i) { return i; });
#endif

#if CASE_plain_index_in_generate_sequence
// expect: declare the parameter as 'static_integer auto'
// The mistake is inside a generic lambda, so the constraint that calls it is quoted too.
// most-lines: 30
constexpr tuple<sequence<1, 2>, sequence<3>> lists;
auto x = generate_sequence<2>([](auto i) { return lists[i].size(); });
#endif

#if CASE_filter_by_run_time_values
// expect: the answer must follow from the types
auto x = filter(tuple{1, 2}, [](int n) { return n > 1; });
#endif

#if CASE_sort_by_run_time_values
// expect: the answer must follow from the types
auto x = sort(tuple{2, 1});
#endif

#if CASE_replace_one_position_twice
// expect: the positions must be distinct
// expect-clang: sequence<0, 0>, 2>
auto x = replace(tuple{1, 2}, sequence<0, 0>{}, tuple{3, 4});
#endif

#if CASE_static_zero_among_the_divisors
// expect: the divisor must not be zero
auto x = tuple{1, 2} / tuple{3, 0_c};
#endif

#if CASE_generator_without_an_index
// expect: callable gives a value for each
auto x = generate_tuple<2>([] { return 1; });
#endif

#if CASE_leaf_that_the_callable_cannot_take
// expect: callable gives a value for each leaf
auto x = transform_leaves(tuple{1, tuple{nullptr, 2}}, [](int n) { return n; });
#endif
