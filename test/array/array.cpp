#include "support/portable.hpp"
#include "support/values.hpp"

#include <cstdint>
#include <type_traits>

#if KILN_TEST_IMPORT
import kiln.array;
#else
#include <kiln/array.hpp>
#endif

namespace {

using namespace kiln;
using namespace kiln_test;

static_assert(std::is_aggregate_v<array<int, 3>> && std::is_trivially_copyable_v<array<int, 3>>);
static_assert(sizeof(array<short, 3>) == 6 && std::is_standard_layout_v<array<int, 3>>);
static_assert(std::is_empty_v<array<move_only, 0>> && std::is_aggregate_v<array<int, 0>>);
static_assert(std::is_same_v<multi_index<2>, array<index_t, 2>>);
static_assert(std::is_same_v<keyed_by<array{1, 2}>, keyed_by<array{1, 2}>>);
static_assert(!std::is_same_v<keyed_by<array{1, 2}>, keyed_by<array{2, 1}>>);

static_assert(same(to_array(sequence<1, 2>{}), array{1, 2}) && same(to_array(sequence<>{}), array<int, 0>{}));
static_assert(same(to_array(tuple{1_c, 2L}), array{1L, 2L}) && same(to_array(tuple{1_c, 2U}), array{1U, 2U}));
constexpr array<long, 2> extents{4, 8};
static_assert(same(to_sequence<extents>(), sequence<4, 8>{}));
static_assert(same(to_sequence<array<int, 0>{}>(), sequence<>{}));

PORTABLE_TEST("an array has the members of std::array") {
    array a{opaque(1), 2, 3};
    EXPECT(a.size() == 3 && a.max_size() == 3 && !a.empty());
    EXPECT(a.front() == 1 && a[1] == 2 && a[1_c] == 2 && a.at(2) == 3 && a.back() == 3 && *a.data() == 1);
    EXPECT(a.end() - a.begin() == 3 && *a.rbegin() == 3 && a.crend()[-1] == 1);
    array<int, 3> b{};
    b.fill(7);
    a.swap(b);
    auto& [x, y, z] = b;
    y = x + z;
    EXPECT(a == array{7, 7, 7} && b == array{1, 4, 3} && get<1>(b) == 4);
}

PORTABLE_TEST("an empty array") {
    array<int, 0> none{};
    none.fill(1);
    EXPECT(none.empty() && none.begin() == none.end() && none.rbegin() == none.rend());
    EXPECT(same(reverse(none), none) && same(none + none, none) && same(sort(none), none) && !(none < none));
    EXPECT(same(push_back(none, opaque(1)), array{1}) && same(pop_back(array{1}), none) &&
           !contains(none, 0));
    EXPECT(same(transform(none, [](int) { return 0.5; }), array<double, 0>{}) &&
           same(concat(none, none), none));
    EXPECT(same(generate_array<0>([](int i) { return i; }), none));
}

PORTABLE_TEST("the vocabulary gives arrays") {
    const array a{opaque(10), 20, 30};
    EXPECT(same(front(a), 10) && same(back(a), 30) && same(reverse(a), array{30, 20, 10}));
    EXPECT(same(push_front(a, 1_c), array{1, 10, 20, 30}) && same(pop_front(a), array{20, 30}));
    EXPECT(same(replace<1>(a, 0), array{10, 0, 30}) && same(slice<0, 2>(a), array{10, 20}));
    EXPECT(same(gather(a, sequence<2, 0, 1>{}), array{30, 10, 20}));
    EXPECT(same(scatter(a, sequence<2, 0, 1>{}), array{20, 30, 10}));
    EXPECT(same(concat(a, array<int, 0>{}, array{1}), array{10, 20, 30, 1}));
    EXPECT(same(transform(a, [](int x) { return x / 4.0; }), array{2.5, 5.0, 7.5}));
    EXPECT(same(transform(a, array{1, 2, 3}, minus), array{9, 18, 27}));
    EXPECT(same(generate_array<3>([](auto i) { return i * i; }), array{0, 1, 4}));
    EXPECT(same(find(a, opaque(20)), 1) && same(find(a, 5), 3) && contains(a, 30_c));
}

PORTABLE_TEST("an array beside another kind gives a tuple") {
    const array a{opaque(1), 2};
    EXPECT(same(concat(a, sequence<3>{}), tuple{1, 2, 3_c}) && same(to_tuple(a), tuple{1, 2}));
    EXPECT(same(transform(a, sequence<0, 2>{}, multiplies), tuple{0_c, 4}));
    EXPECT(a == sequence<1, 2>{} && a == tuple{1_c, 2L} && a != array{1, 2, 3});
    EXPECT(same(flatten(array<array<int, 2>, 2>{a, a}), tuple{1, 2, 1, 2}));
}

PORTABLE_TEST("callables run over an array from left to right") {
    int digits = 0;
    const array a{opaque(1), 2, 3};
    for_each(a, record_digit{digits});
    transform(a, record_digit{digits});
    generate_array<3>(record_digit{digits});
    EXPECT(digits == 123'123'012 && unpack(pop_back(a), append_digit{}) == 12);
}

PORTABLE_TEST("an array moves from rvalues and copies lvalues once") {
    const auto make = [&] { return generate_array<2>([&](int i) { return move_only{opaque(i)}; }); };
    EXPECT(reverse(make())[0].value == 1 && push_back(make(), move_only{7})[2].value == 7);
    EXPECT(concat(make(), make())[3].value == 1 &&
           transform(make(), [](move_only x) { return x; })[1].value == 1);
    const array<copy_counter, 2> counters{};
    EXPECT(reverse(counters)[0].copies == 1 && concat(counters, counters)[3].copies == 1);
}

PORTABLE_TEST("coordinates add, subtract, scale and compare") {
    multi_index<2> i{opaque(1), 2};
    EXPECT(same(i + array{10, 20}, array{11, 22}) && same(i - array{10, 20}, array{-9, -18}));
    EXPECT(same(i * 3, array{3, 6}) && same(3_c * i, array{3, 6}));
    EXPECT(same(i * 4294967296_c, array<long_index_t, 2>{4294967296, 8589934592}));
    (i += array{5, 5}) -= array{1, 0};
    EXPECT(i == array{5, 7} && i < array{5, 8} && i > array{4, 9} && i <= array{5, 7} && !(i >= array{6, 0}));
}

PORTABLE_TEST_WITH_SCRATCH("an array is indexed and sorted at run time") {
    const array a{opaque(3), 1, 2};
    EXPECT(a[opaque(1)] == 1 && a.at(opaque(2U)) == 2);
    EXPECT(same(sort(a), array{1, 2, 3}) && same(sort(a, greater), array{3, 2, 1}));
}

} // namespace
