"""The command lines of Clang, GCC and nvcc. Every library gets the same one."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from .process import BenchError
from .workload import Workload

REPOSITORY = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Compiler:
    title: str
    program: str
    cpp_flags: tuple[str, ...] = ()
    cuda_flags: tuple[str, ...] | None = None  # None: it compiles no kernels.
    module_flags: tuple[str, ...] | None = None  # None: it has no modules.
    interface_flags: tuple[str, ...] = ()  # What turns a module's source into its compiled interface.

    @property
    def name(self) -> str:
        return self.title.lower()

    def prefix(self) -> Path:
        """The toolchain's root, which also holds the peers and the CUDA toolkit."""
        found = shutil.which(self.program)
        if found is None:
            raise BenchError("no compiler", f"{self.program} is not on PATH; `./dev bench` provides it")
        return Path(found).parents[1]

    def supports(self, workload: Workload) -> bool:
        return not (workload.needs_cuda and self.cuda_flags is None) and not (
            workload.needs_modules and self.module_flags is None
        )

    def command(self, *, cuda: bool = False, modules: bool = False) -> list[str]:
        """All of a compile command but its input and output."""
        prefix = self.prefix()
        toolkits = [*prefix.glob("targets/*/include"), *prefix.glob("targets/*/include/cccl")]
        command = [self.program, "-std=c++20", "-O2", "-c"]
        # All are system headers, as installed libraries are. Clang spares those some of its analyses.
        for folder in [REPOSITORY / "src", prefix / "include", *toolkits]:
            command += ["-isystem", str(folder)]
        flags = [*(self.cuda_flags or ())] if cuda else [*self.cpp_flags]
        if modules:
            flags += self.module_flags or ()
        return command + [flag.format(prefix=prefix, repository=REPOSITORY) for flag in flags]


CLANG = Compiler(
    "Clang",
    "clang++",
    cuda_flags=(
        *("-x", "cuda", "--offload-arch=sm_90", "--cuda-path={prefix}", "-Wno-unknown-cuda-version"),
        *("-idirafter", "{repository}/bench/compile_time/clang_cuda"),
    ),
    module_flags=("-fprebuilt-module-path=.",),
    interface_flags=("-fmodule-output",),
)
GCC = Compiler("GCC", "g++", module_flags=("-fmodules",), interface_flags=("-x", "c++"))

# nvcc compiles every workload as CUDA source, as it does a user's file. CuTe asks for the last flag.
_NVCC_FLAGS = ("-x", "cu", "-arch=sm_90", "--expt-relaxed-constexpr")
NVCC = Compiler("nvcc", "nvcc", cpp_flags=_NVCC_FLAGS, cuda_flags=_NVCC_FLAGS)

COMPILERS = {compiler.name: compiler for compiler in (CLANG, GCC, NVCC)}
