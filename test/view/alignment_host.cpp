// What parts of a view keep of its alignment, as `copy_width` shows it.
#include "support/host.hpp"

#include <type_traits>
#if KILN_TEST_IMPORT
import kiln.view;
#else
#include <kiln/view.hpp>
#endif

namespace {

using namespace kiln::literals;
using kiln::aligned;
using kiln::is_aligned;
using kiln::make_layout;
using kiln::make_view;
using kiln::row_major;
using kiln::tile;
using kiln::tuple;
using kiln::whole;

template <class View>
constexpr int width(const View&) {
    return kiln::copy_width<View, View>;
}

alignas(32) float floats[256];
alignas(16) unsigned char bytes[64];

constexpr auto matrix = make_view(floats, row_major(8, 16), aligned<16>);
constexpr auto plain = make_view(floats, row_major(8, 16));
static_assert(width(matrix) == 4 && width(plain) == 1);
static_assert(kiln::copy_width<decltype(matrix), decltype(plain)> == 1);
static_assert(std::is_convertible_v<decltype(matrix), decltype(plain)>);
static_assert(!std::is_convertible_v<decltype(plain), decltype(matrix)>);
static_assert(width(make_view(floats, row_major(16), aligned<32>)) == 4);

// A row starts a whole stride on, and a tile or a share a whole number of its extents on.
static_assert(width(matrix(3, whole)) == 4 && width(matrix(whole, 4)) == 1);
static_assert(width(tile(matrix, tuple{3_c, 8_c}, tuple{1, 1})) == 4);
static_assert(width(tile(matrix, tuple{3_c, 6_c}, tuple{1, 1})) == 2);
static_assert(width(tile(matrix, tuple{3_c, 8}, tuple{1, 1})) == 1);
static_assert(width(kiln::partition(matrix, row_major(2_c, 2_c), 1, tuple{1_c, 2_c})) == 2);

// What a part has lost, its own parts do not regain.
constexpr auto vector = make_view(floats, row_major(40_c), aligned<16>);
static_assert(width(tile(tile(vector, 10_c, 1), 4_c, 1)) == 2);
static_assert(width(tile(tile(vector, 10_c, 2_c), 4_c, 1)) == 4);

// Static strides are judged by their values.
constexpr auto padded = make_view(floats, make_layout(tuple{4_c, 4_c}, tuple{6_c, 1_c}), aligned<16>);
static_assert(width(padded) == 2 && width(padded(1, whole)) == 2 && width(padded(2_c, whole)) == 4);
static_assert(width(make_view(floats, row_major(7_c), aligned<16>)) == 1);
static_assert(width(make_view(floats + 7, make_layout(8_c, -1_c), aligned<4>)) == 1);

// A swizzle leaves runs of 2^Base elements whole.
constexpr auto swizzled =
    make_view(floats, kiln::composition(kiln::swizzle<2, 1, 3>{}, row_major(8_c, 8_c)), aligned<16>);
static_assert(width(swizzled) == 2 && width(tile(swizzled, tuple{1_c, 4_c}, tuple{1, 1})) == 2);

// A packed part may start inside a byte.
constexpr auto nibbles = make_view(kiln::packed_pointer<kiln::int4_t>(bytes), row_major(128_c), aligned<16>);
static_assert(width(nibbles) == 32 && width(tile(nibbles, 8_c, 1)) == 8);
static_assert(width(tile(tile(nibbles, 9_c, 1), 8_c, 0_c)) == 1);

TEST_CASE("is_aligned asks of the pointer and of each run-time stride") {
    CHECK(is_aligned<16>(floats, row_major(3, 8)));
    CHECK_FALSE(is_aligned<16>(floats + 2, row_major(3, 8)));
    CHECK_FALSE(is_aligned<16>(floats, row_major(3, 6)));
    CHECK(is_aligned<8>(floats + 2, row_major(3, 6)));
    CHECK(is_aligned<16>(floats, row_major(3, 6_c)));

    const bool is_guessed = is_aligned<16>(floats + 1, row_major(4_c)); // The compiler tries to fold this.
    CHECK_FALSE(is_guessed);

    const kiln::packed_pointer<kiln::int_n<3>> triples(bytes);
    CHECK(is_aligned<2>(triples + 16, row_major(3, 16)));
    CHECK_FALSE(is_aligned<2>(triples + 1, row_major(3, 16)));
    CHECK_FALSE(is_aligned<2>(triples, row_major(3, 8)));

    CHECK(is_aligned<16>(floats, swizzled(1, whole).layout()));
    CHECK_FALSE(is_aligned<16>(floats, swizzled(whole, 1).layout()));
}

TEST_CASE("a false promise is refused") {
    CHECK_REFUSES(make_view(floats + 1, row_major(3, 8), aligned<16>),
                  "the pointer must be aligned to 16 bytes");
    CHECK_REFUSES(make_view(floats, row_major(3, 6), aligned<16>), "each run-time stride of (3,6):(6,_1)");
}

} // namespace
