// In a kernel, `copy` sees that a view from `make_view` lies in a `tensor_array`.
#include "gpu.hpp"

#include <kiln/gpu.hpp>

#include <cstdio>
#include <cstdlib>
#include <exception>

namespace {

using namespace kiln::literals;

using line = kiln::tensor_array<int, decltype(kiln::row_major(8_c))>;

/// `step` is -1, so each copy reverses the array in place.
__device__ void reverse(auto& a, int step, bool is_source, int* out) {
    for (int i = 0; i < 8; ++i) {
        a(i) = i;
    }
    const auto backwards = kiln::make_view(&a(7), kiln::make_layout(8_c, step));
    if (is_source) {
        kiln::copy(a, backwards);
    } else {
        kiln::copy(backwards, a);
    }
    kiln::copy(a, kiln::make_view(out, kiln::make_layout(8_c, -step)));
}

__global__ void reverse_each(int step, int* out) {
    __shared__ line shared;
    __shared__ kiln::shared_array<int, line::layout_type> staged;
    line own;
    reverse(shared, step, true, out);
    reverse(shared, step, false, out + 8);
    reverse(own, step, true, out + 16);
    reverse(own, step, false, out + 24);
    reverse(staged, step, true, out + 32);
    reverse(staged, step, false, out + 40);
}

} // namespace

int main() try {
    const gpu::buffer<int> out(48);
    reverse_each<<<1, 1>>>(-1, out.data());
    for (int i = 0; const int x : out.to_host()) {
        if (x != 7 - i++ % 8) {
            std::fprintf(stderr, "element %d is %d\n", i - 1, x);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
