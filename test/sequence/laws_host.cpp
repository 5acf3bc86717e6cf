#include "support/host.hpp"
#include "support/values.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#if KILN_TEST_IMPORT
import kiln.reduce;
#else
#include <kiln/reduce.hpp>
#endif

namespace {

using namespace kiln;
using namespace kiln_test;

using list = std::vector<int>;

template <index_t... Values>
list listed(sequence<Values...>) {
    return {Values...};
}

/// Values from -20 to 29, so that a long sequence has repeats.
template <unsigned Seed>
struct seeded {
    constexpr int operator()(int i) const {
        const unsigned mixed = (static_cast<unsigned>(i) + 977 * Seed) * 2654435761U;
        return static_cast<int>((mixed ^ (mixed >> 15)) * 2246822519U >> 16) % 50 - 20;
    }
};

constexpr auto by_tens = [](int a, int b) { return a / 10 < b / 10; };
constexpr auto is_negative = [](int x) { return x < 0; };

/// What kiln makes of one sequence, as run-time lists.
struct results {
    list input, sorted, order, gathered, scattered, reversed, negatives, distinct, sums, earlier_sums;
    int total;
};

void compare_with_the_standard(const results& got) {
    CAPTURE(got.input.size());
    list expected = got.input;
    std::stable_sort(expected.begin(), expected.end(), by_tens);
    CHECK((got.sorted == expected && got.gathered == expected && got.scattered == got.input));
    expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
    CHECK((got.distinct == expected));

    expected = got.input;
    std::iota(expected.begin(), expected.end(), 0);
    std::stable_sort(expected.begin(), expected.end(),
                     [&](int a, int b) { return by_tens(got.input.begin()[a], got.input.begin()[b]); });
    CHECK((got.order == expected));

    std::inclusive_scan(got.input.begin(), got.input.end(), expected.begin());
    CHECK((got.sums == expected));
    std::exclusive_scan(got.input.begin(), got.input.end(), expected.begin(), 0);
    CHECK((got.earlier_sums == expected));
    CHECK(got.total == std::accumulate(got.input.begin(), got.input.end(), 0));

    expected = got.input;
    std::erase_if(expected, std::not_fn(is_negative));
    CHECK((got.negatives == expected && got.reversed == list(got.input.rbegin(), got.input.rend())));
}

TEST_CASE("seeded sequences agree with the standard algorithms") {
    for_each(sequence<0, 1, 2, 7, 16, 17, 33, 100>{}, [](auto length) {
        const auto s = generate_sequence<length>(seeded<length>{});
        const auto sorted = sort(s, by_tens);
        const auto order = sort_indices(s, by_tens);
        compare_with_the_standard({listed(s), listed(sorted), listed(order), listed(gather(s, order)),
                                   listed(scatter(sorted, order)), listed(reverse(s)),
                                   listed(filter(s, is_negative)), listed(unique(sorted)),
                                   listed(inclusive_scan(s, 0_c, plus)), listed(exclusive_scan(s, 0_c, plus)),
                                   sum(s)});
    });
}

#ifdef KILN_CHECKS
TEST_CASE("a sequence refuses an index out of range") {
    const sequence<4, 5> s;
    CHECK_REFUSES(s[2], "kiln::sequence: index 2 is out of range for size 2");
    CHECK_REFUSES(s[-1], "index -1 is out of range");
}
#endif

} // namespace
