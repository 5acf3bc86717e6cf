#include "support/portable.hpp"
#include "support/values.hpp"

#include <type_traits>
#include <utility>

#if KILN_TEST_IMPORT
import kiln.tuple;
#else
#include <kiln/tuple.hpp>
#endif

namespace {

using namespace kiln;
using namespace kiln_test;

struct tag {};

// Static elements take no room, at any depth.
static_assert(std::is_empty_v<tuple<>> && std::is_empty_v<tuple<number<1>, number<1>, tag, sequence<2>>>);
static_assert(sizeof(tuple<number<1>, tuple<number<1>, tuple<number<1>>>>) == 1);
static_assert(sizeof(tuple<number<1>, tuple<number<1>, int>>) == sizeof(int));
static_assert(sizeof(tuple<tuple<tag, int>, tuple<tag, int>, tag>) == 2 * sizeof(int));
static_assert(sizeof(tuple<int, tag, tag>) == sizeof(int) && sizeof(tuple<char, double>) == 16);

static_assert(std::is_trivially_copyable_v<tuple<int, float>> &&
              std::is_trivially_copyable_v<tuple<int, float, tuple<number<1>, char>>>);
static_assert(std::is_trivially_default_constructible_v<tuple<int, tag>>);
static_assert(!std::is_copy_constructible_v<tuple<move_only>> &&
              std::is_nothrow_move_constructible_v<tuple<move_only>>);
static_assert(!std::is_default_constructible_v<tuple<move_only>> &&
              !std::is_default_constructible_v<tuple<int&>>);
static_assert(!std::is_copy_assignable_v<tuple<const int&>> && !std::is_copy_assignable_v<tuple<const int>>);
static_assert(!std::is_constructible_v<tuple<int, int>, tuple<int>> &&
              !std::is_assignable_v<tuple<int>&, tuple<tag>>);

// A conversion never binds a reference to a temporary of its own making.
static_assert(std::is_constructible_v<tuple<const int&, int>, tuple<int&, int>>);
static_assert(!std::is_constructible_v<tuple<const long&, int>, tuple<int, int>&>);

static_assert(tuple<>::size() == 0 && tuple<int, tag>::size() == 2 &&
              std::tuple_size_v<tuple<int, tag>> == 2);
static_assert(std::is_same_v<std::tuple_element_t<1, tuple<int, const char&>>, const char&>);

// `get` keeps constness and value category, and gives static elements by value.
template <class Tuple, class Expected>
constexpr bool gives = std::is_same_v<decltype(get<0>(std::declval<Tuple>())), Expected> &&
                       std::is_same_v<decltype(std::declval<Tuple>()[0_c]), Expected>;
static_assert(gives<tuple<int>&, int&> && gives<const tuple<int>&, const int&> && gives<tuple<int>, int&&>);
static_assert(gives<const tuple<int&>&, int&> && gives<tuple<int&>, int&>);
static_assert(gives<tuple<int&&>&, int&> && gives<tuple<int&&>, int&&>);
static_assert(gives<tuple<tag>&, tag> && gives<const tuple<number<1>>&, number<1>>);

constexpr tuple key{1, 2_c, tuple{'a'}};
static_assert(std::is_same_v<keyed_by<key>, keyed_by<tuple{1, 2_c, tuple{'a'}}>>);
static_assert(!std::is_same_v<keyed_by<key>, keyed_by<tuple{1, 2_c, tuple{'b'}}>>);

PORTABLE_TEST("a tuple is made, read and written") {
    const int n = opaque(1);
    tuple t{n, 2_c, 0.5};
    static_assert(std::is_same_v<decltype(t), tuple<int, number<2>, double>>);
    EXPECT(same(kiln::make_tuple(n, 2_c, 0.5), t) && same(kiln::make_tuple(), tuple<>{}));
    EXPECT(same(kiln::make_tuple(t)[0_c], t) && same(tuple<int, float>{}, tuple{0, 0.0F}));
    auto& [first, second, third] = t;
    first = 4;
    t[2_c] = 1.5;
    EXPECT(same(get<0>(t), 4) && same(second, 2_c) && same(third, 1.5));
}

PORTABLE_TEST("equality is static wherever static parts decide it") {
    const int n = opaque(1);
    EXPECT(same(tuple{n, 2_c} == tuple{1L, 2}, true) && same(tuple{n, 2} != tuple{1, 3}, true));
    EXPECT(same(tuple{n, 2_c} == tuple{n, 3_c}, bool_constant<false>{}));
    EXPECT(same(tuple{n} == tuple{n, n}, bool_constant<false>{}));
    EXPECT(same(tuple{1_c, 2_c} == sequence<1, 2>{}, bool_constant<true>{}));
    EXPECT(tuple{n, tuple{n, 2}} == tuple{1, sequence<1, 2>{}} && tuple{-n} != tuple{~0U});
}

PORTABLE_TEST("a tuple of references writes through") {
    int a = 0;
    int b = 0;
    kiln::tie(a) = kiln::make_tuple(opaque(1));
    kiln::tie(b) = kiln::tie(a);
    EXPECT(a == 1 && b == 1);
    kiln::tie(a, b) = tuple{3_c, 4};
    kiln::tie(a, b) = tuple{b, a};
    EXPECT(a == 4 && b == 3);
    static_assert(std::is_same_v<decltype(kiln::forward_as_tuple(a, 1)), tuple<int&, int&&>>);
}

PORTABLE_TEST("a tuple converts element by element, and moves from an rvalue") {
    const tuple<long, double> wide = tuple{opaque(1), 2_c};
    EXPECT(same(wide, tuple{1L, 2.0}));
    tuple<move_only, long> owner = tuple{move_only{opaque(5)}, 1};
    EXPECT(owner[0_c].value == 5);
    owner = tuple{move_only{6}, 2};
    EXPECT(owner[0_c].value == 6 && owner[1_c] == 2);
}

PORTABLE_TEST("making a tuple copies an lvalue once and an rvalue never") {
    copy_counter original;
    const auto made = kiln::make_tuple(original, copy_counter{});
    EXPECT(made[0_c].copies == 1 && made[1_c].copies == 0);
    tuple<copy_counter> target;
    target = kiln::forward_as_tuple(copy_counter{});
    EXPECT(target[0_c].copies == 0 && kiln::tie(original)[0_c].copies == 0);
}

} // namespace
