// The kernels of the three examples on matrix instructions, in one object.
#define KERNEL_ONLY
// NOLINTBEGIN(bugprone-suspicious-include)
#include "kernels/attention.hip"
#include "kernels/convolution.hip"
#include "kernels/gemm.hip"
// NOLINTEND(bugprone-suspicious-include)
