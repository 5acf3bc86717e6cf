// The including side of the boundary. Its function links only if a tuple has one name on both sides.
#include "gpu.hpp"

#include <kiln/device.hpp>

#include <cstdint>

namespace {

template <class Extents>
__global__ void multiply(Extents extents, std::int64_t* result) {
    *result = kiln::product(extents);
}

} // namespace

/// The product of the extents, from a kernel if there is a GPU.
// NOLINTNEXTLINE(misc-use-internal-linkage): caller.cpp declares it with the imported types.
std::int64_t volume(kiln::tuple<int, kiln::number<4>, kiln::tuple<kiln::number<2>, std::int64_t>> extents) {
    if (!gpu::available()) {
        return kiln::product(extents);
    }
    const gpu::buffer<std::int64_t> result(1);
    multiply<<<1, 1>>>(extents, result.data());
    return result.to_host().front();
}
