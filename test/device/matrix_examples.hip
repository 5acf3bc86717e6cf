// The kernels of the three examples on matrix instructions, in one object.
#define KERNEL_ONLY
#include "kernels/attention.hip"
#include "kernels/convolution.hip"
#include "kernels/gemm.hip"
