#include "support/portable.hpp"
#include "support/values.hpp"

#include <cstdint>
#include <type_traits>

#if KILN_TEST_IMPORT
import kiln.reduce;
#else
#include <kiln/reduce.hpp>
#endif

namespace {

using namespace kiln;
using namespace kiln_test;

static_assert(same(inclusive_scan(sequence<1, 2, 3>{}, 0_c, append_digit{}), sequence<1, 12, 123>{}));
static_assert(same(reverse_exclusive_scan(sequence<2, 3, 4>{}, 1_c, multiplies), sequence<12, 4, 1>{}));
static_assert(back(inclusive_scan(make_uniform_sequence<4096, 1>{}, 0_c, plus)) == 4096);

// An exclusive scan never forms the total, which would overflow here.
static_assert(same(exclusive_scan(sequence<65537, 65537>{}, 1_c, multiplies), sequence<1, 65537>{}));
static_assert(same(exclusive_scan(array{65537, 65537}, 1, multiplies), array{1, 65537}));

PORTABLE_TEST("the four scans agree on every kind") {
    const int one = opaque(1);
    const append_digit f;
    for_each(tuple{sequence<1, 2, 3>{}, tuple{one, 2_c, 3}, array{one, 2, 3}}, [&](auto c) {
        EXPECT(inclusive_scan(c, 4_c, f) == array{41, 412, 4123});
        EXPECT(exclusive_scan(c, 4_c, f) == array{4, 41, 412});
        EXPECT(reverse_inclusive_scan(c, 4_c, f) == array{4321, 432, 43});
        EXPECT(reverse_exclusive_scan(c, 4_c, f) == array{432, 43, 4});
    });
}

PORTABLE_TEST("a scan of no elements has none, and a scan of one has one") {
    const append_digit f;
    for_each(tuple{sequence<>{}, tuple<>{}, array<int, 0>{}}, [&](auto none) {
        EXPECT(same(inclusive_scan(none, 4_c, f), none) && same(reverse_inclusive_scan(none, 4_c, f), none));
        EXPECT(same(exclusive_scan(none, 4_c, f), none) && same(reverse_exclusive_scan(none, 4_c, f), none));
        const auto one = push_back(none, 1_c);
        EXPECT(inclusive_scan(one, 4_c, f) == array{41} && reverse_inclusive_scan(one, 4_c, f) == array{41});
        EXPECT(exclusive_scan(one, 4_c, f) == array{4} && reverse_exclusive_scan(one, 4_c, f) == array{4});
    });
}

PORTABLE_TEST("a scan keeps the kind, and what is static") {
    const int n = opaque(5);
    EXPECT(same(reverse_exclusive_scan(tuple{2_c, n, 3_c, 4_c}, 1_c, multiplies), tuple{60, 12_c, 4_c, 1_c}));
    EXPECT(same(inclusive_scan(tuple{1_c, n, 0.5}, 0_c, plus), tuple{1_c, 6, 6.5}));
    EXPECT(same(exclusive_scan(array{n, n}, 1_c, multiplies), array{1, 5}));
    EXPECT(same(inclusive_scan(array{opaque(0.5), 0.25}, 0, plus), array{0.5, 0.75}));
    EXPECT(same(inclusive_scan(array{opaque(65537), 65537}, 1L, multiplies), array{65537L, 4'295'098'369L}));
}

PORTABLE_TEST("a scan calls f once for each value that it holds, in order") {
    int digits = 0;
    const auto f = [&](int, int x) { return record_digit{digits}(x); };
    inclusive_scan(array{opaque(1), 2, 3}, 0, f);
    reverse_exclusive_scan(array{1, 2, 3}, 0, f);
    exclusive_scan(tuple{1, 2_c, 3}, 0, f);
    EXPECT(digits == 123'32'12);
}

} // namespace
