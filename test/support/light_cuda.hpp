// What kiln needs of <cuda_runtime.h>, for the refusals. nvcc would spend half of each case on that header.
#pragma once

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))

extern "C" {
__host__ __device__ int printf(const char*, ...);
__device__ void __trap();
__device__ unsigned __isLocal(const void*);
}
