// `import kiln;` on both sides of a launch. The host-only modules bring standard headers of their own.
#include "gpu.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

import kiln;

namespace {

template <class Extents>
__global__ void multiply(Extents extents, int* result) {
    *result = kiln::product(extents);
}

} // namespace

int main() {
    const gpu::buffer<int> result(1);
    multiply<<<1, 1>>>(kiln::tuple{kiln::number<4>{}, 3}, result.data());
    if (result.to_host().front() != 12) {
        std::puts("FAILED: the kernel's product is not 12");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
