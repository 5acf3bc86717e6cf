// Breaks the scratch rule, to show that the scratch test can fail and that `opaque` hides its argument.
#include "support/portable.hpp"

namespace {

PORTABLE_TEST("an array indexed at run time") {
    int values[256]{};
    values[opaque(1)] = 1;
    values[opaque(2)] = 2;
    EXPECT(values[opaque(3)] == 0);
}

} // namespace
