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

using yes = bool_constant<true>;
using no = bool_constant<false>;

struct is_even {
    template <class X>
    TEST_FUNCTION auto operator()(X x) const {
        return x % 2_c == 0_c;
    }
};

constexpr sequence<1, 2, 3> digits;
static_assert(same(reduce(digits, 4_c, append_digit{}), 4123_c));
static_assert(same(reduce_right(digits, 4_c, append_digit{}), 4321_c));
static_assert(same(container_reduce(digits, minus, 10_c), -8_c) && same(reduce(digits, 10_c, minus), 4_c));
static_assert(same(reduce(sequence<>{}, 4_c, plus), 4_c) && same(reduce(sequence<1>{}, 4_c, minus), 3_c));
static_assert(same(sum(digits), 6_c) && same(product(sequence<2, 3, 4>{}), 24_c) &&
              same(dot(digits, digits), 14_c));
static_assert(same(product(sequence<65537, 65537>{}), 4'295'098'369_c));
static_assert(same(sum(sequence<INT32_MAX, 1>{}), 2147483648_c));
static_assert(same(min_of(sequence<2, -1, 3>{}), -1_c) && same(max_of(sequence<2>{}), 2_c));
static_assert(same(any_of(digits, is_even{}), yes{}) && same(all_of(digits, is_even{}), no{}));
static_assert(same(none_of(digits, is_even{}), no{}) && same(count_if(digits, is_even{}), 1_c));

template <class C>
constexpr bool sums_up_nothing = same(sum(C{}), 0_c) && same(product(C{}), 1_c) && same(dot(C{}, C{}), 0_c) &&
                                 same(all_of(C{}, is_even{}), yes{}) && same(any_of(C{}, is_even{}), no{}) &&
                                 same(none_of(C{}, is_even{}), yes{}) && same(count_if(C{}, is_even{}), 0_c);
static_assert(sums_up_nothing<sequence<>> && sums_up_nothing<tuple<>> && sums_up_nothing<array<int, 0>>);

// The limits.
static_assert(same(sum(make_index_sequence<4096>{}), number<4095 * 2048>{}));
static_assert(sum(array<int, 5000>{1, 2}) == 3 && count_if(array<int, 5000>{1, 2}, is_even{}) == 4999);
static_assert(decltype(sum(to_tuple(make_uniform_sequence<256, 1>{})))::value == 256);

PORTABLE_TEST("reductions call f(accumulator, element) on every kind") {
    const int one = opaque(1);
    for_each(tuple{sequence<1, 2, 3>{}, tuple{one, 2_c, 3}, array{one, 2, 3}}, [&](auto c) {
        EXPECT(same(reduce(c, 4 * one, append_digit{}), 4123));
        EXPECT(same(reduce_right(c, 4 * one, append_digit{}), 4321));
        EXPECT(same(container_reduce(c, minus, 10 * one), -8));
        EXPECT(sum(c) == 6 && product(c) == 6 && min_of(c) == 1 && max_of(c) == 3);
        EXPECT(dot(c, array{100, 10, one}) == 123 && count_if(c, is_even{}) == 1);
        EXPECT(any_of(c, is_even{}) && !all_of(c, is_even{}) && !none_of(c, is_even{}) && all_of(c));
        EXPECT(count_if(c, [&](int x) { return x > one; }) == 2);
    });
}

PORTABLE_TEST("the accumulator may change type") {
    const auto append = [](auto list, auto x) { return push_back(list, x); };
    EXPECT(same(reduce_right(tuple{opaque(1), 2_c}, tuple<>{}, append), tuple{2_c, 1}));
    EXPECT(same(reduce_right(sequence<1, 2>{}, sequence<>{}, append), sequence<2, 1>{}));
    EXPECT(same(reduce(array{opaque(1), 2}, tuple<>{}, append), tuple{1, 2}));
    EXPECT(same(reduce(array{opaque(0.5), 0.25}, 0, plus), 0.75));
}

PORTABLE_TEST("a reduction moves its accumulator, and the elements of an rvalue") {
    const auto absorb = [](move_only total, move_only x) { return move_only{total.value + x.value}; };
    EXPECT(reduce(tuple{move_only{opaque(1)}, move_only{2}}, move_only{4}, absorb).value == 7);
    EXPECT(reduce(array{move_only{opaque(1)}, move_only{2}}, move_only{4}, absorb).value == 7);
    EXPECT(reduce(tuple{1, 2}, copy_counter{}, [](copy_counter c, int) { return c; }).copies == 0);
}

PORTABLE_TEST("sums and products go over all leaves, and keep what is static") {
    const int n = opaque(5);
    const tuple nested{2_c, tuple{n, sequence<3, 4>{}}, array{1, n}};
    EXPECT(same(sum(nested), 20) && same(product(nested), 600) && same(dot(nested, nested), 80));
    EXPECT(same(product(tuple{n, 0_c, n}), 0_c) && same(dot(tuple{n, 2_c}, sequence<0, 3>{}), 6_c));
    EXPECT(same(any_of(tuple{n, 2_c}, is_even{}), yes{}) && same(all_of(tuple{n, 1_c}, is_even{}), no{}));
    EXPECT(same(sum(array{opaque(1U), 2U}), 3U) && same(product(array{opaque(0.5F), 3.0F}), 1.5F));
    EXPECT(same(sum(array<std::uint8_t, 2>{200, 200}), 400) && same(max_of(tuple{n, 7L}), 7L));
}

PORTABLE_TEST("a tuple's sum and product are exact while they are static") {
    const int n = opaque(5);
    constexpr number<INT32_MAX> most;
    EXPECT(same(sum(tuple{2_c, n, -3_c, 4L}), 8L) && same(product(tuple{2_c, n, -3_c, 4L}), -120L));
    EXPECT(same(sum(tuple{2_c, -3_c}), -1_c) && same(reduce(tuple{2_c, -3_c}, 4_c, multiplies), -24_c));
    EXPECT(same(reduce(tuple{2_c, 3_c}, n, plus), 10) && same(reduce(tuple<>{}, n, multiplies), 5));
    EXPECT(same(sum(tuple{most, 0_c}), most) && same(sum(tuple{most, 1_c, n}), long_index_t{INT32_MAX} + 6));
    EXPECT(same(sum(tuple{most, 1_c, -1_c}), long_number<INT32_MAX>{}));
    EXPECT(same(product(tuple{32768_c, 32768_c}), number<1 << 30>{}));
    EXPECT(same(product(tuple{65536_c, 32768_c, n}), long_index_t{5} << 31));
}

struct plus_up_to_nine : std::remove_const_t<decltype(plus)> {
    TEST_FUNCTION int operator()(int a, int b) const { return kiln::min(a + b, 9); }
};

PORTABLE_TEST("a callable derived from plus is called") {
    EXPECT(reduce(tuple{opaque(7), 8_c}, 0, plus_up_to_nine{}) == 9);
}

PORTABLE_TEST("any_of asks no more once it knows") {
    int asked = 0;
    EXPECT(any_of(array{opaque(1), 2, 3}, [&](int x) { return record_digit{asked}(x) == 2; }));
    EXPECT(asked == 12);
}

} // namespace
