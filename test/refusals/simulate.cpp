#include <kiln/simulate.hpp>

#if CASE_body_that_takes_no_thread
// expect: callable
// expect: simulated thread
void f() {
    kiln::simulate(kiln::targets::sm_90, 1, 32, [] {});
}
#endif
