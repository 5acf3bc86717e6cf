// NVRTC takes a generic lambda for a host function, unless it is given -default-device.
#pragma once

#include <kiln/device.hpp>

extern "C" __global__ void first_failed_line(int three, int* line) {
    const auto doubled = kiln::transform(kiln::tuple{three, kiln::number<4>{}}, [](auto x) { return x + x; });
    int total = 0;
    kiln::static_for<2>([&](auto i) { total += doubled[i]; });
    *line = total == 14 ? 0 : __LINE__;
}
