// What a portable test needs of HIP under -nogpuinc: a launch of one thread. Reading the vendor's headers
// would take nine tenths of its compile time. The other kernel tests do read them.
#pragma once
#pragma clang system_header

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))

#include <stddef.h>

// Clang's <new> refers to these.
extern "C" __device__ void* malloc(size_t);
extern "C" __device__ void free(void*);

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
        : x(width), y(height), z(depth) {}
};

// Clang turns a launch into calls of these.
extern "C" int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, void* stream = nullptr);
extern "C" int hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                               void* stream);

#define threadIdx (dim3{__builtin_amdgcn_workitem_id_x()})
