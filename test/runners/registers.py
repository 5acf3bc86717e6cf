"""Compares each example kernel with its hand-indexed twin: no scratch memory, and hardly more registers.

That is at most 2 more, or as many once rounded up to the groups of 8 in which both vendors allot them.
A file holds a few variants of one kernel. They are paired by a part of their names.
"""

import argparse
import re
import sys
from pathlib import Path

from scratch import Kernel, amd_kernels, nvidia_kernels, output_of

MOST_EXTRA_REGISTERS = 2
ALLOTTED_TOGETHER = 8

# The patterns that pick each variant from the example's kernels, and from the twin's.
VARIANTS = {
    "stencil": ("stencil_kernel", "stencil_kernel"),
    "transpose": ("::transposing,", "transpose_kernel"),
    "nchw_to_nhwc, 4 channels": ("nhwc_kernel<4,", "nhwc_kernel<4>"),
    "nchw_to_nhwc, 32 channels": ("nhwc_kernel<32,", "nhwc_kernel<32>"),
    "int4, aligned": ("dequantise_kernel<128,.*alignment<128,", "int4_format, true"),
    "int4, misaligned": ("dequantise_kernel<128,.*alignment<8,", "int4_format, false"),
    "mxfp4, aligned": ("dequantise_kernel<32,.*alignment<128,", "mxfp4_format, true"),
    "mxfp4, misaligned": ("dequantise_kernel<32,.*alignment<8,", "mxfp4_format, false"),
    "softmax, tile 256": ("softmax_of_rows<256>", "softmax_kernel<32>"),
    "softmax, tile 2048": ("softmax_of_rows<2048>", "softmax_kernel<256>"),
    "softmax, tile 4096": ("softmax_of_rows<4096>", "softmax_kernel<512>"),
    "sgemm, aligned": ("sgemm_kernel<.*alignment<128,", "sgemm_kernel<true>"),
    "sgemm, misaligned": ("sgemm_kernel<.*alignment<32,", "sgemm_kernel<false>"),
    "max_pool, aligned": ("max_pool_kernel<4,", "max_pool_kernel<4>"),
    "max_pool, misaligned": ("max_pool_kernel<1,", "max_pool_kernel<1>"),
    "paged_gather, aligned": ("paged_gather_kernel<8,", "paged_gather_kernel<(?!unsigned short>)"),
    "paged_gather, misaligned": ("paged_gather_kernel<1,", "paged_gather_kernel<unsigned short>"),
}
WITHOUT_TWINS = "multiplying|attending"  # In their mangled names too, which c++filt may find too long.


def take(kernels: dict[str, Kernel], pattern: str) -> Kernel:
    [name] = (name for name in kernels if re.search(pattern, name))
    return kernels.pop(name)


def main() -> int:
    readers = {"HIP": amd_kernels, "CUDA": nvidia_kernels}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=readers)
    parser.add_argument("--ours", type=Path, nargs="+", required=True)
    parser.add_argument("--twins", type=Path, nargs="+", required=True)
    arguments = parser.parse_args()

    ours, twins = (
        {output_of("c++filt", k.name): k for file in files for k in readers[arguments.language](file)}
        for files in (arguments.ours, arguments.twins)
    )
    passed = True
    for variant, (our_pattern, twin_pattern) in VARIANTS.items():
        kernel, twin = take(ours, our_pattern), take(twins, twin_pattern)
        allotted = twin.registers + -twin.registers % ALLOTTED_TOGETHER
        most = max(twin.registers + MOST_EXTRA_REGISTERS, allotted)
        holds = not kernel.uses_scratch and kernel.registers <= most
        passed &= holds
        print(
            f"{'ok    ' if holds else 'FAILED'} {variant} on {kernel.architecture}: {kernel.registers} "
            f"registers, by hand {twin.registers}; {'some' if kernel.uses_scratch else 'no'} scratch memory"
        )
    ours = {name: kernel for name, kernel in ours.items() if not re.search(WITHOUT_TWINS, name)}
    for name in ours:
        print(f"FAILED: no twin for {name}")
    return 0 if passed and not ours else 1


if __name__ == "__main__":
    sys.exit(main())
