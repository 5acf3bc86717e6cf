"""Whole kernel files, less a file with only the vendor's header. Checking their results takes a GPU."""

from ..compilers import REPOSITORY
from ..workload import KILN, Goal, Side, Workload, includes


def _kernel(title: str, name: str, goal: Goal) -> Workload:
    paths = {KILN: f"examples/kernels/{name}.hip", "CuTe": f"bench/kernels/cute/{name}.cu"}
    sides = [
        Side(library, includes("cuda_runtime.h"), f'#define KERNEL_ONLY\n#include "{REPOSITORY / path}"\n')
        for library, path in paths.items()
    ]
    return Workload(title, sides, goal=goal, needs_cuda=True)


KERNELS = {
    "transpose": _kernel("transpose kernel", "transpose", Goal(5)),
    "sgemm": _kernel("SGEMM kernel", "sgemm", Goal(5)),
    "gemm": _kernel("tensor-core GEMM kernel", "gemm", Goal(10, 20)),
}
