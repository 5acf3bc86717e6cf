// As run.hpp, for a body of sm_90a whose arguments include tensor maps.
#pragma once

#include "run.hpp"

#include <kiln/hopper.hpp>
#ifdef __CUDACC__
#include <kiln/cuda_driver.hpp>
#endif

namespace gpu {

#ifdef __CUDACC__
inline int multiprocessors() { return attribute(cudaDevAttrMultiProcessorCount); }

/// The maps are read where they are. nvcc 13.0 takes no pack of such parameters.
template <class Body, class Arguments>
__global__ void __launch_bounds__(int{Body::threads}) hopper_kernel(const __grid_constant__ Arguments all) {
    kiln::unpack(all, [](const auto&... each) { run_thread<Body>(kiln::this_thread(sm_90a), each...); });
}

auto as_parameter(const auto& x) {
    if constexpr (requires { kiln::for_device(x); }) {
        return kiln::for_device(x);
    } else {
        return x;
    }
}

template <class Body>
void run_on_hopper(int blocks, const auto&... arguments) {
    const auto all = kiln::make_tuple(as_parameter(arguments)...);
    const auto kernel = hopper_kernel<Body, std::decay_t<decltype(all)>>;
    constexpr int bytes = sizeof(shared_for<Body, std::decay_t<decltype(sm_90a)>>);
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                         bytes); // If this fails, so does the launch.
    kernel<<<static_cast<unsigned>(blocks), int{Body::threads}, bytes>>>(all);
}
#else
/// So few that a block of the simulator has several turns.
inline int multiprocessors() { return 3; }

template <class Body>
void run_on_hopper(int blocks, const auto&... arguments) {
    start<Body>(sm_90a, blocks, arguments...);
}
#endif

} // namespace gpu
