// Uses each module of the shim, in a kernel for run-time compilers. They get nothing but the include path.
#pragma once

#include <kiln/device.hpp>

#define EXPECT(...) *line = *line != 0 || (__VA_ARGS__) ? *line : __LINE__

extern "C" __global__ void first_failed_line(int three, int* line) {
    using namespace kiln::literals;
    *line = 0;

    static_assert(kiln::sort(kiln::sequence<3, 1, 2>{}) == kiln::sequence<1, 2, 3>{});
    static_assert(kiln::check::divides<4, 12>);
    EXPECT(kiln::ceil_div(7_c, three) == 3);

    const kiln::tuple extents{4_c, three};
    const auto [rows, columns] = extents;
    static_assert(kiln::known_at_compile_time<decltype(rows)>);
    EXPECT(columns == 3 && kiln::product(extents) == 12);
    EXPECT(kiln::inclusive_scan(kiln::array{1, 2, three}, 0, kiln::plus) == kiln::array{1, 3, 6});

    int total = 0;
    kiln::static_for<4>([&](int i) { total += i * three; });
    EXPECT(total == 18);
}
