#include "support/host.hpp"
#include "support/values.hpp"

#include <cstdint>

#if KILN_TEST_IMPORT
import kiln.loop;
#else
#include <kiln/loop.hpp>
#endif

namespace {

using namespace kiln;
using namespace kiln_test;

TEST_CASE("dispatch refuses a value that is no choice") {
    const sequence<-1, 16, 32> choices;
    const auto ignore = [](auto) {};
    CHECK_REFUSES(dispatch(choices, 24, ignore), "the value 24 is not one of the choices (_-1,_16,_32)");
    CHECK_REFUSES(dispatch(choices, UINT32_MAX, ignore), "the value 4294967295 is not");
    CHECK_REFUSES(dispatch(choices, 4294967312, ignore), "the value 4294967312 is not");
}

} // namespace
