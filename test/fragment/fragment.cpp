// Distributions, and what one thread does with its fragments, on the host and in kernels.
#include "support/portable.hpp"
#include "support/values.hpp"

#include <type_traits>
#if KILN_TEST_IMPORT
import kiln.fragment;
#else
#include <kiln/fragment.hpp>
#endif

namespace {

using namespace kiln::literals;
using kiln::distribute;
using kiln::make_distribution;
using kiln::make_fragment;
using kiln::row_major;
using kiln::sequence;
using kiln::tuple;
using kiln_test::same;

/// Operand A of m16n8k16.
using operand = decltype(distribute(sequence<16, 16>{}, row_major(8_c, 4_c), sequence<1, 2>{}));

/// The element at `(i, j)` of the share is `first + 10 * i + j`.
template <class D>
TEST_FUNCTION auto numbered(D d, int first) {
    auto f = make_fragment<int>(d);
    kiln::for_each(kiln::indices(d.share_shape()), f.local(),
                   [first](kiln::multi_index<2> c, int& x) { x = first + 10 * c[0] + c[1]; });
    return f;
}

PORTABLE_TEST("distributions are equal when each thread holds the same elements") {
    constexpr operand d;
    static_assert(std::is_empty_v<operand> && kiln::known_at_compile_time<operand>);
    EXPECT(same(d.shape(), tuple{16_c, 16_c}) && same(d.threads(), 32_c) && d.share_shape() == tuple{2, 4});

    const auto threads = sequence<4, 8>{};
    const auto by_table = [&](auto value_strides) {
        return make_distribution(d.shape(), kiln::make_layout(tuple{threads, sequence<2, 2, 2>{}},
                                                              tuple{sequence<32, 1>{}, value_strides}));
    };
    EXPECT(same(by_table(sequence<16, 8, 128>{}), d) && by_table(sequence<128, 16, 8>{}) == d);
    EXPECT(same(d != distribute(d.shape(), row_major(8_c, 4_c)), kiln::bool_constant<true>{}));
    EXPECT(distribute(sequence<32, 8>{}, row_major(4_c, 1_c), distribute(sequence<8, 8>{}, row_major(8_c))) ==
           distribute(sequence<32, 8>{}, row_major(32_c)));
    EXPECT(kiln::permute(d, sequence<1, 0>{}) ==
           distribute(d.shape(), kiln::col_major(4_c, 8_c), sequence<2, 1>{}));
}

PORTABLE_TEST("several threads hold an element of a reduced distribution") {
    const auto rows = kiln::reduced<1>(operand{});
    EXPECT(same(rows.shape(), tuple{16_c, 1_c}) && rows.threads() == 32 && rows.owners()(9, 0) == 4);
    const auto share = kiln::partition(kiln::indices(rows.shape()), rows, opaque(7));
    EXPECT(share(0, 0)[0] == 1 && share(1, 0)[0] == 9);
}

PORTABLE_TEST("fragments of one distribution are filled, copied and looped over") {
    auto x = numbered(operand{}, opaque(100));
    auto y = make_fragment<float>(operand{});
    EXPECT(kiln::sum(y.local()) == 0 && y.distribution() == operand{} && sizeof y == 8 * sizeof(float));
    kiln::copy(x, y);
    kiln::fill(x, opaque(2));
    kiln::for_each(y, x, numbered(operand{}, 0),
                   [](float& a, int b, int c) { a += static_cast<float>(b * c); });
    EXPECT(y.local()(0, 0) == 100 && y.local()(1, 3) == 113 + 2 * 13);
}

PORTABLE_TEST("permute, broadcast and redistribute keep each element with its thread") {
    const auto x = numbered(operand{}, opaque(100));
    const auto transposed = kiln::permute(x, sequence<1, 0>{});
    EXPECT(transposed.distribution() == kiln::permute(operand{}, sequence<1, 0>{}));
    EXPECT(transposed.local()(3, 1) == 113 && transposed.local()(2, 0) == 102);

    const auto by_row = kiln::broadcast(numbered(kiln::reduced<1>(operand{}), opaque(5)), operand{});
    EXPECT(by_row.local()(0, 3) == 5 && by_row.local()(1, 2) == 15);
    const auto by_column = kiln::broadcast(numbered(kiln::reduced<0>(operand{}), opaque(5)), operand{});
    EXPECT(by_column.local()(0, 3) == 8 && by_column.local()(1, 2) == 7);

    const auto again = kiln::redistribute(x, operand{});
    EXPECT(again.local()(1, 2) == 112);
}

PORTABLE_TEST("the const in a distribution's decltype does not part two fragments") {
    constexpr operand d;
    kiln::fragment<int, decltype(d)> named = numbered(d, opaque(100));
    const kiln::fragment<int, operand> plain = named;
    named = make_fragment<int>(d, 7);
    EXPECT(plain.local()(1, 2) == 112 && named.local()(1, 2) == 7);
    static_assert(
        !std::is_convertible_v<decltype(named), kiln::fragment<int, decltype(kiln::reduced<0>(d))>>);
}

PORTABLE_TEST("a tile of a fragment is the fragment of that tile") {
    const auto x = numbered(operand{}, opaque(100));
    const auto corner = kiln::tile(x, sequence<8, 8>{}, sequence<1, 1>{});
    EXPECT(corner.distribution() == distribute(sequence<8, 8>{}, row_major(8_c, 4_c), sequence<1, 2>{}));
    EXPECT(corner.local()(0, 0) == 112 && corner.local()(0, 1) == 113);

    auto line = kiln::make_fragment<int>(distribute(128_c, row_major(32_c)));
    line.local()(3) = opaque(7);
    const auto half = kiln::tile(line, 64_c, 1_c);
    EXPECT(half.local()(1) == 7);
}

template <class... Arguments>
concept loops = requires(Arguments... arguments) { kiln::for_each(arguments...); };
template <class From, class To>
concept copies = requires(From from, To to) { kiln::copy(from, to); };
template <class Shape, class Threads>
concept distributes = requires(Shape shape, Threads threads) { distribute(shape, threads); };

using registers = kiln::fragment<int, operand>;
using plain_view = decltype(std::declval<registers&>().local());
static_assert(loops<registers, registers, void (*)(int, int)> && copies<registers, registers>);
static_assert(!loops<registers, plain_view, void (*)(int, int)> && !loops<registers, void (*)(int, int)>);
static_assert(!copies<registers, plain_view> && !copies<plain_view, registers> &&
              !copies<registers, const registers>);
static_assert(distributes<kiln::number<8>, decltype(row_major(4_c))> &&
              !distributes<int, decltype(row_major(4_c))> && !distributes<kiln::number<8>, int>);

} // namespace
