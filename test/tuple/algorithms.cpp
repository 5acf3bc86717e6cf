#include "support/portable.hpp"
#include "support/values.hpp"

#include <type_traits>

#if KILN_TEST_IMPORT
import kiln.tuple;
#else
#include <kiln/tuple.hpp>
#endif

namespace {

using namespace kiln;
using namespace kiln_test;

static_assert(same(to_tuple(sequence<1, 2>{}), tuple{1_c, 2_c}) && same(to_tuple(sequence<>{}), tuple<>{}));
static_assert(same(to_sequence(tuple{1_c, long_number<2>{}}), sequence<1, 2>{}));
static_assert(same(to_sequence(tuple<>{}), sequence<>{}));
static_assert(same(depth(1), 0_c) && same(depth(tuple<>{}), 1_c) &&
              same(depth(tuple{1, sequence<2>{}}), 2_c));

// The limit.
static_assert(same(back(to_tuple(make_index_sequence<256>{})), 255_c));

PORTABLE_TEST("the vocabulary keeps each element's type") {
    const tuple t{opaque(1), 2_c, 3.0};
    EXPECT(same(front(t), 1) && same(back(t), 3.0));
    EXPECT(same(push_front(t, 'a'), tuple{'a', 1, 2_c, 3.0}) &&
           same(push_back(t, 4_c), tuple{1, 2_c, 3.0, 4_c}));
    EXPECT(same(pop_front(t), tuple{2_c, 3.0}) && same(pop_back(t), tuple{1, 2_c}));
    EXPECT(same(replace<1>(t, 'a'), tuple{1, 'a', 3.0}) && same(slice<1, 2>(t), tuple{2_c}));
    EXPECT(same(reverse(t), tuple{3.0, 2_c, 1}));
    EXPECT(same(gather(t, sequence<2, 0, 1>{}), tuple{3.0, 1, 2_c}));
    EXPECT(same(scatter(t, sequence<2, 0, 1>{}), tuple{2_c, 3.0, 1}));
    EXPECT(same(concat(t, tuple<>{}, sequence<4>{}), tuple{1, 2_c, 3.0, 4_c}));
    EXPECT(same(transform(t, [](auto x) { return x * 2_c; }), tuple{2, 4_c, 6.0}));
    EXPECT(same(transform(t, sequence<5, 5, 5>{}, minus), tuple{-4, -3_c, -2.0}));
    EXPECT(same(zip(pop_back(t), sequence<7, 8>{}), tuple{tuple{1, 7_c}, tuple{2_c, 8_c}}));
    EXPECT(same(generate_tuple<2>([](auto i) { return i * 3_c; }), tuple{0_c, 3_c}));
    EXPECT(same(unpack(pop_back(t), append_digit{}), 12));
}

PORTABLE_TEST("no elements, and one") {
    const tuple<> none;
    const tuple one{opaque(1)};
    int digits = 0;
    EXPECT(same(reverse(none), none) && same(concat(none, none), none) && same(zip(none, none), none));
    EXPECT(same(transform(none, record_digit{digits}), none) &&
           same(generate_tuple<0>(record_digit{digits}), none));
    for_each(none, record_digit{digits});
    EXPECT(digits == 0 && unpack(none, [] { return true; }) && same(flatten(none), none));
    EXPECT(same(push_back(none, 1), one) && same(pop_front(one), none) && same(reverse(one), one));
    // A tuple as the only element is not taken for a copy.
    EXPECT(same(reverse(push_back(none, one)), kiln::make_tuple(one)) &&
           same(zip(one), kiln::make_tuple(one)));
}

PORTABLE_TEST("callables run from left to right") {
    const tuple t{opaque(1), 2_c, 3};
    int digits = 0;
    const record_digit record{digits};
    for_each(t, record);
    transform(t, record);
    generate_tuple<3>(record);
    EXPECT(digits == 123'123'012);
    digits = 0;
    transform(t, t, [&](int x, int) { return record(x); });
    transform_leaves(tuple{t, 4, tuple{5}}, record);
    EXPECT(digits == 123'123'45);
}

PORTABLE_TEST("references stay references") {
    int x = 0;
    const int y = opaque(1);
    auto joined = concat(kiln::tie(x), kiln::make_tuple(2.0));
    static_assert(std::is_same_v<decltype(joined), tuple<int&, double>>);
    static_assert(std::is_same_v<decltype(reverse(kiln::tie(x, y))), tuple<const int&, int&>>);
    static_assert(std::is_same_v<decltype(flatten(tuple{joined, 1})), tuple<int&, double, int>>);
    joined[0_c] = 5;
    zip(joined, joined)[0_c][1_c] += y;
    for_each(kiln::tie(x), [](int& element) { element *= 2; });
    transform(kiln::tie(x), [](int& element) -> int& { return element; })[0_c] += 1;
    const auto tied = kiln::tie(x);
    transform(tied, [](int& element) -> int& { return element; })[0_c] += 1;
    static_assert(std::is_same_v<decltype(concat(kiln::forward_as_tuple(1), tied)), tuple<int&&, int&>>);
    EXPECT(x == 14);
}

PORTABLE_TEST("numbers of any size, and pointers, keep their values") {
    const int x = opaque(7);
    const auto padded = kiln::make_tuple(true, 2_c, 0.5, static_cast<char>(x), -3LL);
    const auto pointing = kiln::make_tuple(1_c, &x);
    EXPECT(same(concat(padded, padded), tuple{true, 2_c, 0.5, '\7', -3LL, true, 2_c, 0.5, '\7', -3LL}));
    EXPECT(same(concat(kiln::make_tuple(1_c), kiln::make_tuple(1_c, 2_c)), tuple{1_c, 1_c, 2_c}));
    EXPECT(*back(concat(padded, pointing)) == 7);
}

struct token {
    token() = default;
    token(token&&) = default;
    token& operator=(token&&) = default;
    token(const token&) = delete;
    token& operator=(const token&) = delete;
    ~token() = default;
};
static_assert(back(reverse(concat(tuple{1, token{}}, tuple{token{}}))) == 1, "empty, but cannot be copied");

PORTABLE_TEST("rvalues are moved from") {
    const auto make = [&] { return tuple{move_only{opaque(1)}, move_only{2}}; };
    EXPECT(front(reverse(make())).value == 2 && back(push_back(make(), move_only{3})).value == 3);
    EXPECT(get<2>(concat(make(), make(), make())).value == 1 && zip(make(), make())[1_c][0_c].value == 2);
    EXPECT(get<3>(concat(make(), make())).value == 2 && scatter(make(), sequence<1, 0>{})[0_c].value == 2);
    EXPECT(transform(make(), [](move_only x) { return x; })[1_c].value == 2);
    EXPECT(unflatten(flatten(tuple{make(), 0}), tuple{0, tuple{0, 0}})[1_c][0_c].value == 2);
}

/// Its copy is trivial, and its move is not.
struct marks_moves {
    bool was_moved = false;

    marks_moves() = default;
    marks_moves(const marks_moves&) = default;
    TEST_FUNCTION marks_moves(marks_moves&& other) noexcept { other.was_moved = true; }
};

PORTABLE_TEST("concat moves what it could have copied trivially") {
    tuple<marks_moves> source;
    EXPECT(concat(source, tuple{opaque(1)})[1_c] == 1 && !source[0_c].was_moved);
    concat(static_cast<tuple<marks_moves>&&>(source), tuple{1});
    EXPECT(source[0_c].was_moved);
}

struct extents : tuple<int, number<2>> {};

PORTABLE_TEST("a derived class and const elements serve as any tuple does") {
    const auto doubled = [](auto x) { return x * 2_c; };
    const extents derived{{opaque(1), 2_c}};
    const tuple<const int, const number<2>> fixed{opaque(1), 2_c};
    EXPECT(same(transform(derived, doubled), tuple{2, 4_c}) &&
           same(transform(fixed, doubled), tuple{2, 4_c}));
    EXPECT(same(concat(derived, fixed), tuple<int, number<2>, const int, const number<2>>{1, 2_c, 1, 2_c}));
}

PORTABLE_TEST("lvalues are copied once, and so is an element that is taken twice") {
    tuple t{copy_counter{}, 0};
    EXPECT(back(reverse(t)).copies == 1 && front(concat(t, t, t)).copies == 1 &&
           zip(t, t)[0_c][0_c].copies == 1);
    EXPECT(front(concat(t, t)).copies == 1 && front(concat(tuple<copy_counter>{}, t)).copies == 0);
    EXPECT(front(flatten(kiln::tie(t))).copies == 1 && back(push_back(t, t[0_c])).copies == 1);
    const auto twice = gather(tuple<copy_counter>{}, sequence<0, 0>{});
    EXPECT(twice[0_c].copies == 1 && twice[1_c].copies == 1);
}

PORTABLE_TEST("nested tuples flatten, and come back") {
    const tuple nested{opaque(1), tuple{tuple{2_c}, tuple<>{}, 3.0}, tuple{4_c, 5}};
    EXPECT(same(depth(nested), 3_c) && same(flatten(nested), tuple{1, 2_c, 3.0, 4_c, 5}));
    EXPECT(same(unflatten(flatten(nested), nested), nested));
    EXPECT(same(flatten(tuple{sequence<1, 2>{}, 3}), tuple{1_c, 2_c, 3}));
    const auto negated = [](auto x) { return -x; };
    EXPECT(same(transform_leaves(nested, negated),
                tuple{-1, tuple{tuple{-2_c}, tuple<>{}, -3.0}, tuple{-4_c, -5}}));
    EXPECT(same(transform_leaves(2_c, negated), -2_c) && same(unflatten(tuple{7}, 0), 7));
}

} // namespace
