// The platform's float of 16 bits.
#pragma once

#ifdef __HIP__
#include <hip/hip_fp16.h>
#elif defined(__CUDACC__)
#include <cuda_fp16.h>
#endif

namespace example {

#if defined(__HIP__) || defined(__CUDACC__)
using half = __half;
#else
using half = _Float16;
#endif

} // namespace example
