// The portable harness itself: the other tests are only as good as it is.
#include "support/portable.hpp"

#include <type_traits>

namespace {

struct pair_of_numbers {
    int whole;
    float real;
};

PORTABLE_TEST("opaque keeps the value and the type") {
    EXPECT(opaque(-3) == -3);
    EXPECT(opaque(1LL << 40) == 1LL << 40);
    EXPECT(opaque(true) && !opaque(false));
    EXPECT(opaque(pair_of_numbers{.whole = 1, .real = 2.5F}).real == 2.5F);
    static_assert(std::is_same_v<decltype(opaque('a')), char>);
}

PORTABLE_TEST("a lambda that captures by reference can expect") {
    const auto expect_positive = [&](int x) { EXPECT(opaque(x) > 0); };
    expect_positive(1);
}

PORTABLE_TEST_WITH_SCRATCH("an array is indexed at run time") {
    int squares[64]{};
    for (int i = 0; i < opaque(64); ++i) {
        squares[i] = i * i;
    }
    EXPECT(squares[opaque(7)] == 49);
}

PORTABLE_RUNTIME_TEST("the first failure is the one recorded") {
    kiln_test::outcome result;
    kiln_test::expect(result, opaque(true), 10);
    kiln_test::expect(result, opaque(false), 20);
    kiln_test::expect(result, opaque(false), 30);
    EXPECT(result.expectations == 3);
    EXPECT(result.first_failed_line == 20);
}

} // namespace
