#include <kiln/loop.hpp>

using namespace kiln;

#if CASE_body_without_an_index
// expect: static_for
// expect: callable accepts each
void f() {
    static_for<3>([] {});
}
#endif

#if CASE_one_past_the_limit
// expect: the limit is 1,024 steps
// expect-clang: 1025
void f() {
    static_for<1, 1026>([](auto) {});
}
#endif

#if CASE_a_billion_steps
// expect: the limit is 1,024 steps
// expect-clang: 1000000000
void f() {
    static_for<1'000'000'000>([](auto) {});
}
#endif

#if CASE_a_billion_indices
// expect: the limit is 1,024 steps
// expect-clang: 1000000000
void f() {
    static_for_each_index(sequence<1000, 1000, 1000>{}, [](auto) {});
}
#endif

#if CASE_run_time_length
// expect: every length must be a static integer
void f(int n) {
    static_for_each_index(tuple{2_c, n}, [](auto) {});
}
#endif

#if CASE_order_that_is_no_permutation
// expect: a permutation must hold each
// expect-clang: sequence<1, 2>
void f() {
    static_for_each_index(sequence<2, 3>{}, sequence<1, 2>{}, [](auto) {});
}
#endif

#if CASE_body_that_takes_separate_indices
// expect: callable accepts a sequence
void f() {
    static_for_each_index(sequence<2, 3>{}, [](int, int) {});
}
#endif
