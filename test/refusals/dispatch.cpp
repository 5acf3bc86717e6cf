#include <kiln/loop.hpp>

using namespace kiln;

#if CASE_static_value_that_is_no_choice
// expect: must be one of the choices
// expect-clang: sequence<16, 32>, kiln::constant<24>
void f() {
    dispatch(sequence<16, 32>{}, 24_c, [](auto) {});
}
#endif

#if CASE_no_choices
// expect: must be one of the choices
void f(int n) {
    dispatch(sequence<>{}, n, [](auto) {});
}
#endif

#if CASE_results_of_unlike_types
// expect: must return the same type for every choice
auto f(int n) {
    return dispatch(sequence<1, 2>{}, n, [](auto i) { return array<int, i>{}; });
}
#endif

#if CASE_otherwise_that_would_narrow
// expect: and so must otherwise()
auto f(int n) {
    return dispatch(sequence<1, 2>{}, n, [](auto) { return 1U; }, [] { return -1; });
}
#endif

#if CASE_callable_without_the_choice
// expect: accepts every choice
void f(int n) {
    dispatch(sequence<1, 2>{}, n, [] {});
}
#endif
