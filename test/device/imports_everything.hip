// `import kiln;` on both sides of a launch. The host-only modules bring standard headers of their own.
#include "gpu.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <format>
#include <string>
#include <vector>

import kiln;

namespace {

template <class Layout>
__global__ void locate(Layout layout, int* result) {
    *result = layout(2, 3);
}

} // namespace

int main() try {
    const gpu::buffer<int> result(1);
    const auto matrix = kiln::row_major(4, kiln::number<8>{});
    locate<<<1, 1>>>(matrix, result.data());
    const std::string text = std::format("{} {}", matrix, result.to_host().front());
    if (text != "(4,_8):(_8,_1) 19") {
        std::printf("FAILED: %s\n", text.c_str());
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::printf("FAILED: %s\n", error.what());
    return EXIT_FAILURE;
}
