#include <cstdio>

import kiln;

__global__ void volume(kiln::tuple<kiln::number<4>, int> extents, int* result) {
    *result = kiln::product(extents);
}

int main() { std::printf("%d\n", kiln::product(kiln::tuple{kiln::number<4>{}, 3})); }
