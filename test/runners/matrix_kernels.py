"""Checks that an object file has so many AMD kernels, each with matrix instructions and no scratch memory."""

import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path

from scratch import amd_kernels, output_of


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("object", type=Path)
    parser.add_argument("count", type=int)
    arguments = parser.parse_args()
    kernels = list(amd_kernels(arguments.object))
    passed = len(kernels) == arguments.count
    with tempfile.TemporaryDirectory() as directory:
        output_of("llvm-objdump", "--offloading", shutil.copy(arguments.object, directory))
        [code_object] = Path(directory).glob("*amdgcn*")
        for kernel in kernels:
            listing = output_of("llvm-objdump", f"--disassemble-symbols={kernel.name}", code_object)
            products = len(re.findall(r"\tv_(?:mfma|wmma)_", listing))
            passed &= products > 0 and not kernel.uses_scratch
            scratch = "scratch memory" if kernel.uses_scratch else "no scratch memory"
            print(f"{kernel.architecture}: {products} products, {kernel.registers} registers, {scratch}")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
