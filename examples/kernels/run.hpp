// Runs a kernel's body on the GPU that is there or, in a host build, in the simulator.
//
// A body is a class with `threads`, the type `shared<Target>` of its shared memory, and
// `run(t, shared, arguments...)`.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#include <kiln/fragment.hpp>

#if !defined(__HIP__) && !defined(__CUDACC__)
#include <kiln/simulate.hpp>

#include <cstdlib>
#endif
#include <cstdio>
#include <type_traits>

// The targets to compile for, separated by commas, which nvcc's `-D` wants escaped. With HIP, name those of
// `--offload-arch`, to save time.
#if !defined(GPU_TARGETS) && defined(__HIP__)
#define GPU_TARGETS gfx90a, gfx942, gfx950, gfx1100, gfx1201
#elif !defined(GPU_TARGETS)
#define GPU_TARGETS sm_80 // Its code runs on the later chips too.
#endif

namespace gpu {

using namespace kiln::targets;

/// Nobody has measured the banks of gfx90a, so it borrows its successor's layouts.
template <class Target>
using with_banks = std::conditional_t<Target{} == gfx90a, std::decay_t<decltype(gfx942)>, Target>;

template <class Body, class Target>
using shared_for = typename Body::template shared<with_banks<Target>>;

template <class Body, class Thread, class... Arguments>
KILN_FUNCTION void run_thread(Thread t, const Arguments&... arguments) {
    Body::run(t, kiln::shared<shared_for<Body, std::decay_t<decltype(Thread::target)>>>(t), arguments...);
}

#if defined(__HIP__) || defined(__CUDACC__)
template <class Body, class Target, class... Arguments>
__global__ void __launch_bounds__(int{Body::threads}) kernel(Arguments... arguments) {
    run_thread<Body>(kiln::this_thread(Target{}), arguments...);
}

/// The runtime reports a grid that is too large for it.
template <class Body, class Target, class... Arguments>
void start(Target, long long blocks, Arguments... arguments) {
    constexpr int bytes = sizeof(shared_for<Body, Target>);
#ifndef __HIP__
    if (bytes > 48 * 1024) { // If this fails, so does the launch.
        cudaFuncSetAttribute(kernel<Body, Target, Arguments...>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             bytes);
    }
#endif
    if (blocks > 0) {
        const auto grid = static_cast<unsigned>(kiln::min(blocks, 0xFFFF'FFFFLL));
        kernel<Body, Target><<<grid, int{Body::threads}, bytes>>>(arguments...);
    }
}
#else
template <class Body, class Target, class... Arguments>
void start(Target target, long long blocks, Arguments... arguments) {
    kiln::simulate(target, blocks, Body::threads, [&](auto t) { run_thread<Body>(t, arguments...); });
}
#endif

#ifdef __CUDACC__
/// Of the current device, or 0 if there is none. Asking for all its properties would outlast a kernel.
inline int attribute(cudaDeviceAttr which) {
    int device = 0;
    int value = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&value, which, device);
    return value;
}
#endif

/// Calls `f` with the target for the current device. Without a device no name is found, and that is refused.
template <class F>
void on_target(F f) {
    constexpr kiln::tuple choices{GPU_TARGETS};
#ifdef __HIP__
    int device = 0;
    hipDeviceProp_t found{};
    static_cast<void>(hipGetDevice(&device));
    static_cast<void>(hipGetDeviceProperties(&found, device));
    kiln::dispatch(choices, found.gcnArchName, f);
#elif defined(__CUDACC__)
    char name[16];
    std::snprintf(name, sizeof name, "sm_%d%d", attribute(cudaDevAttrComputeCapabilityMajor),
                  attribute(cudaDevAttrComputeCapabilityMinor));
    kiln::dispatch(choices, name, f);
#else
    const char* const chosen = std::getenv("SIMULATED_TARGET"); // NOLINT(concurrency-mt-unsafe)
    kiln::dispatch(choices, chosen != nullptr ? chosen : name_of(front(choices)).c_str(), f);
#endif
}

/// For a body that is the same on every target.
template <class Body, class... Arguments>
void run(long long blocks, Arguments... arguments) {
    on_target([&](auto target) { start<Body>(target, blocks, arguments...); });
}

} // namespace gpu
