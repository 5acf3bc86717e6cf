// `copy_async` leaves what `copy` leaves, for each kind of element and of view.
#include "support/host.hpp"

#include <cstring>
#include <random>

#if KILN_TEST_IMPORT
import kiln.reindex;
import kiln.simulate;
#else
#include <kiln/reindex.hpp>
#include <kiln/simulate.hpp>
#endif

namespace {

using namespace kiln::literals;
using kiln::tuple;

constexpr tuple tile_shape{4_c, 32_c};
using tile_layout = decltype(kiln::row_major(4_c, 32_c));

template <class Array>
Array random_bytes(unsigned seed) {
    std::minstd_rand random(seed);
    Array all;
    for (auto* byte = reinterpret_cast<unsigned char*>(&all);
         byte != reinterpret_cast<unsigned char*>(&all + 1); ++byte) {
        *byte = static_cast<unsigned char>(random());
    }
    return all;
}

/// From `cut` of a matrix of 6 x 64, with the pad if there is one.
template <class T, int Width>
void check_copy(auto cut, auto... pad) {
    using matrix = kiln::tensor_array<T, decltype(kiln::row_major(6_c, 64_c))>;
    const auto source = random_bytes<matrix>(1);
    const auto from = cut(kiln::make_view(source.view().data(), source.layout(), kiln::aligned<16>));

    using tile = kiln::shared_array<T, tile_layout>;
    static_assert(kiln::copy_width<decltype(from), tile> == Width);
    auto expected = random_bytes<tile>(2);
    const tile before = expected;
    copy(from, expected, pad...);

    kiln::simulate(kiln::targets::sm_80, 1, 1, [&](auto t) {
        auto& s = kiln::shared<tile>(t);
        s = before;
        copy_async(t, from, s, pad...);
        commit_copies(t);
        CHECK(std::memcmp(&s, &before, sizeof s) == 0); // NOLINT(bugprone-suspicious-memory-comparison)
        kiln::wait_copies<0>(t);
        CHECK(std::memcmp(&s, &expected, sizeof s) == 0); // NOLINT(bugprone-suspicious-memory-comparison)
    });
}

auto window_at(int row, int column) {
    return [=](auto v) { return window(v, tile_shape, tuple{row, column}); };
}

TEST_CASE("elements with no alignment but their own, over each edge or past it") {
    for (const int row : {-4, -1, 3}) {
        for (const int column : {-5, 0, 41, 64}) {
            check_copy<kiln::float8_e4m3, 1>(window_at(row, column), 0_c);
            check_copy<kiln::array<short, 3>, 1>(window_at(row, column));
        }
    }
}

TEST_CASE("packed elements in whole vectors") {
    check_copy<kiln::int4_t, 32>([](auto v) { return kiln::tile(v, tile_shape, tuple{1, 1}); }, 0_c);
}

TEST_CASE("a platform's halves move to kiln's") {
    const _Float16 from[] = {static_cast<_Float16>(1.5F), -2};
    kiln::simulate(kiln::targets::sm_80, 1, 1, [&](auto t) {
        auto& s = kiln::shared<kiln::shared_array<kiln::float16, decltype(kiln::row_major(2_c))>>(t);
        copy_async(t, kiln::make_view(from, s.layout()), s);
        commit_copies(t);
        kiln::wait_copies<0>(t);
        CHECK((s(0) == 1.5F && s(1) == -2));
    });
}

constexpr int ids[] = {5, -1, 0, 5};

TEST_CASE("gathered rows, one of which does not exist") {
    const auto gathered = [](auto v) {
        return kiln::tile(kiln::gather<0>(v, kiln::make_view(ids, kiln::row_major(4_c))), tile_shape,
                          tuple{0_c, 1_c});
    };
    check_copy<kiln::float16, 8>(gathered);
    check_copy<double, 2>(gathered, 0_c);
}

} // namespace
