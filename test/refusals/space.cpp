#include <kiln/space.hpp>

using namespace kiln;

using thousand = make_index_sequence<1000>;
using ten = make_index_sequence<10>;

#if CASE_a_billion_points
// expect: the limit is 100,000 points
// expect-clang: 1000000000
auto s = cartesian(ten{}, ten{}, ten{}, ten{}, ten{}, ten{}, ten{}, ten{}, ten{});
#endif

#if CASE_more_points_than_64_bits_count
// expect: the limit is 100,000 points
auto s = cartesian(thousand{}, thousand{}, thousand{}, thousand{}, thousand{}, thousand{}, thousand{});
#endif

#if CASE_one_point_too_many
// expect: the limit is 100,000 points
// expect-clang: 100001
auto s = concat(cartesian(thousand{}, ten{}, ten{}), cartesian());
#endif

#if CASE_too_many_visits
// expect: the limit is 4,096 points instantiated
// expect-clang: 4097
void f() {
    for_each(cartesian(make_index_sequence<17>{}, make_index_sequence<241>{}), [](auto, auto) {});
}
#endif

#if CASE_too_many_cases
// expect: the limit is 4,096 points instantiated
// expect-clang: 10000
void f(int n) {
    dispatch(cartesian(ten{}, ten{}, ten{}, ten{}), array{n, n, n, n}, [](auto...) {});
}
#endif

#if CASE_too_many_signatures
// expect: the limit is 4,096 combinations of types
constexpr auto five = types<char, short, int, long, float>;
auto s = filter(cartesian(five, five, five, five, five, five), [](auto...) { return true; });
#endif

#if CASE_too_long_for_a_tuple
// expect: the limit is 256 elements
auto t = to_tuple(cartesian(ten{}, ten{}, ten{}));
#endif

#if CASE_repeated_integer
// expect: an axis must not repeat a value
// expect-clang: sequence<8, 4, 8>
auto s = cartesian(sequence<8, 4, 8>{});
#endif

#if CASE_equal_values_of_different_types
// expect: an axis must not repeat a value
auto s = cartesian(tuple{sequence<1>{}, constants<1L>});
#endif

#if CASE_index_past_the_end
// expect: less than the size
auto p = cartesian(sequence<1, 2>{})[2_c];
#endif

#if CASE_shard_past_their_number
// expect: less than their number
auto s = shard<2, 2>(cartesian(ten{}));
#endif

#if CASE_type_that_no_point_has
// expect: the key must be in the space
// expect-clang: type_constant<double>
void f(int n) {
    dispatch(cartesian(sequence<1, 2>{}, types<float>), tuple{n, type<double>}, [](auto, auto) {});
}
#endif

#if CASE_predicate_of_too_few_axes
// expect: tests every point
auto s = filter(cartesian(sequence<1, 2>{}, sequence<3>{}), [](int m) { return m > 1; });
#endif

#if CASE_predicate_that_captures
// expect: captures nothing
auto f(int least) {
    return filter(cartesian(sequence<1, 2>{}), [least](int m) { return m > least; });
}
#endif

#if CASE_visitor_of_too_few_axes
// expect: accepts every point
void f() {
    for_each(cartesian(sequence<1, 2>{}, sequence<3>{}), [](auto) {});
}
#endif

#if CASE_instance_of_too_few_axes
// expect: accepts every point
void f(int m) {
    dispatch(cartesian(sequence<1, 2>{}, sequence<3>{}), tuple{m, 3}, [](auto) {});
}
#endif

#if CASE_axis_of_run_time_values
// expect: list of known values
// expect-clang: tuple<int, int>
auto s = cartesian(tuple{64, 128});
#endif
