// The example kernels. Each function starts one on the default stream, with pointers to device memory.
// Any size will do, 0 too, and no pointer need be aligned beyond its type.
#pragma once

#if defined(__HIP__) || defined(__CUDACC__)
struct __half; // NOLINT(bugprone-reserved-identifier, readability-identifier-naming): the vendors' name
#endif

namespace example {

#if defined(__HIP__) || defined(__CUDACC__)
using half = __half;
#else
using half = _Float16;
#endif

/// `out[j * rows + i] = in[i * columns + j]`.
void transpose(const float* in, float* out, long long rows, long long columns);

/// Moves the channel from the second place to the last. `pixels` is the height times the width.
void nchw_to_nhwc(const float* in, float* out, long long images, long long channels, long long pixels);

/// `out[i] = codes[i] * scales[i / 128]`, for signed codes of four bits, two to a byte.
void dequantise_int4(const unsigned char* codes, const half* scales, half* out, long long count);

/// `out[i] = codes[i] * scales[i / 32]`, for e2m1 codes, two to a byte, and e8m0 scales.
void dequantise_mxfp4(const unsigned char* codes, const unsigned char* scales, half* out, long long count);

/// Each row of `out` is the softmax of that row of `in`.
void softmax(const float* in, float* out, long long rows, long long columns);

/// `c = a * b` for row-major matrices of `m` by `k` and `k` by `n`. Refuses one of 2^31 elements or more.
void sgemm(const float* a, const float* b, float* c, int m, int n, int k);

} // namespace example
