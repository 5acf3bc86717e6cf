// Defines `__half`. It is slow to parse, so kernels.hpp only declares it.
#pragma once

#ifdef __HIP__
#include <hip/hip_fp16.h>
#elif defined(__CUDACC__)
#include <cuda_fp16.h>
#endif
