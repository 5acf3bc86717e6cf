// pinned-hip.cmake puts this before every HIP source. The 5.2 headers build `__syncthreads` and
// `__threadfence` on a function that the pinned device libraries no longer have.
#pragma once
#pragma clang system_header

#include <hip/amd_detail/device_library_decls.h>

extern "C" __device__ inline void __atomic_work_item_fence(__cl_mem_fence_flags, __memory_order,
                                                           __memory_scope scope) {
    if (scope == __memory_scope_work_group) {
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
    } else {
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
    }
}
