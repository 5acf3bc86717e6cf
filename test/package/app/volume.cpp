#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#include <kiln/device.hpp>

#if defined(__HIP__) || defined(__CUDACC__)
__global__ void volume_kernel(kiln::tuple<kiln::number<4>, int> extents, int* result) {
    *result = kiln::product(extents);
}
#endif

// NOLINTNEXTLINE(misc-use-internal-linkage): main.cpp declares it with the imported types.
int volume(kiln::tuple<kiln::number<4>, int> extents) { return kiln::product(extents); }
