"""Times the sides of a workload against each other, and checks their results."""

import re
import sys
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from .compilers import Compiler
from .modules import build_modules
from .process import BenchError, Usage, output_of, run
from .results import Comparison, Timing
from .workload import KILN, Side, Workload


def folder_for(root: Path, *names: str) -> Path:
    folder = root.joinpath(*(re.sub(r"\W+", "_", name).strip("_").lower() for name in names))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_sources(side: Side, folder: Path) -> None:
    (folder / "header.cpp").write_text(side.header)
    (folder / "work.cpp").write_text(side.header + side.body)
    (folder / "driver.cpp").write_text(side.driver)


@dataclass
class Bench:
    """Measures with one compiler, in the folders `root/compiler/workload/library`."""

    compiler: Compiler
    root: Path
    repeat: int
    cpu_limit: int | None = None
    module_builds: dict[str, Usage] = field(default_factory=dict)  # Filled in by a workload that imports.

    def compare(self, workload: Workload) -> Comparison:
        """The sides take turns, so that a busy spell hits them alike."""
        result = Comparison(workload.title, workload.goal)
        for turn in range(1, self.repeat + 1):
            for side in workload.sides:
                if side.library in result.failures:
                    continue
                step = f"{self.compiler.name}, {workload.title}, {side.library} ({turn}/{self.repeat})"
                print(f"{step}: ", end="", file=sys.stderr, flush=True)
                try:
                    timing = self._take_turn(workload, side, is_first=turn == 1)
                except BenchError as error:
                    print(error, file=sys.stderr)
                    result.timings.pop(side.library, None)
                    result.failures[side.library] = error.summary
                    continue
                print(f"{timing.seconds:.3f} s", file=sys.stderr)
                so_far = result.timings.setdefault(side.library, Timing([], [], timing.mebibytes))
                so_far.whole += timing.whole
                so_far.header += timing.header
        return result

    def _take_turn(self, workload: Workload, side: Side, *, is_first: bool) -> Timing:
        folder = folder_for(self.root, self.compiler.name, workload.title, side.library)
        imports = workload.needs_modules and side.library == KILN
        command = self.compiler.command(cuda=workload.needs_cuda, modules=imports)
        if is_first:
            write_sources(side, folder)
            if imports:
                self.module_builds = build_modules(self.compiler, folder)

        whole = run([*command, "work.cpp", "-o", "work.o"], folder, self.cpu_limit)
        header = [run([*command, "header.cpp", "-o", "header.o"], folder).seconds] if side.header else []
        if is_first and workload.expected:
            self._check_results(workload, folder)
        return Timing([whole.seconds], header, whole.mebibytes)

    def _check_results(self, workload: Workload, folder: Path) -> None:
        run([*self.compiler.command(), "driver.cpp", "-o", "driver.o"], folder)
        run([self.compiler.program, "work.o", "driver.o", "-o", "program"], folder)
        printed = map(int, output_of(folder / "program").split())
        for position, (got, wanted) in enumerate(zip_longest(printed, workload.expected)):
            if got != wanted:
                raise BenchError("wrong result", f"value {position} is {got}, and the reference has {wanted}")
