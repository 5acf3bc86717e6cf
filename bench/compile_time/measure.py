"""Times the sides of a workload against each other, and checks their results."""

import re
import sys
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from .compilers import Compiler
from .modules import build_modules
from .process import BenchError, Usage, output_of, run
from .workload import KILN, Side, Workload


@dataclass(frozen=True)
class Timing:
    whole: Usage
    header_seconds: float

    @property
    def seconds(self) -> float:
        return self.whole.seconds - self.header_seconds


@dataclass
class Comparison:
    """Each library that ran has a timing or a failure."""

    workload: Workload
    compiler: Compiler
    timings: dict[str, Timing] = field(default_factory=dict)
    failures: dict[str, BenchError] = field(default_factory=dict)
    module_build: Usage | None = None

    @property
    def fastest_peer(self) -> str | None:
        peers = [library for library in self.timings if library != KILN]
        return min(peers, key=lambda library: self.timings[library].seconds, default=None)

    @property
    def ratio(self) -> float | None:
        """The fastest peer's time over kiln's. None if either is missing, or lost in its header's noise."""
        if KILN not in self.timings or self.fastest_peer is None:
            return None
        ours, theirs = self.timings[KILN].seconds, self.timings[self.fastest_peer].seconds
        return theirs / ours if min(ours, theirs) > 0 else None


def folder_for(root: Path, *names: str) -> Path:
    folder = root.joinpath(*(re.sub(r"\W+", "_", name).strip("_").lower() for name in names))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_sources(side: Side, folder: Path) -> None:
    (folder / "header.cpp").write_text(side.header)
    (folder / "work.cpp").write_text(side.header + side.body)
    (folder / "driver.cpp").write_text(side.driver)


@dataclass(frozen=True)
class Bench:
    """Measures with one compiler, in the folders `root/compiler/workload/library`."""

    compiler: Compiler
    root: Path
    repeat: int
    cpu_limit: int | None = None

    def compare(self, workload: Workload) -> Comparison:
        """The sides take turns, so that a busy spell hits them alike; each file keeps its least time."""
        result = Comparison(workload, self.compiler)
        for turn in range(1, self.repeat + 1):
            for side in workload.sides:
                if side.library in result.failures:
                    continue
                step = f"{self.compiler.name}, {workload.title}, {side.library} ({turn}/{self.repeat})"
                print(f"{step}: ", end="", file=sys.stderr, flush=True)
                try:
                    print(f"{self._take_turn(side, result).seconds:.3f} s", file=sys.stderr)
                except BenchError as error:
                    print(error, file=sys.stderr)
                    result.timings.pop(side.library, None)
                    result.failures[side.library] = error
        return result

    def _take_turn(self, side: Side, result: Comparison) -> Timing:
        workload = result.workload
        folder = folder_for(self.root, self.compiler.name, workload.title, side.library)
        imports = workload.needs_modules and side.library == KILN
        command = self.compiler.command(cuda=workload.needs_cuda, modules=imports)
        earlier = result.timings.get(side.library)
        if earlier is None:
            write_sources(side, folder)
            if imports:
                result.module_build = build_modules(self.compiler, folder)

        whole = run([*command, "work.cpp", "-o", "work.o"], folder, self.cpu_limit)
        header = run([*command, "header.cpp", "-o", "header.o"], folder).seconds if side.header else 0.0
        if earlier is not None:
            result.timings[side.library] = Timing(
                min(whole, earlier.whole), min(header, earlier.header_seconds)
            )
        else:
            if workload.expected:
                self._check_results(workload, folder)
            result.timings[side.library] = Timing(whole, header)
        return Timing(whole, header)

    def _check_results(self, workload: Workload, folder: Path) -> None:
        run([*self.compiler.command(), "driver.cpp", "-o", "driver.o"], folder)
        run([self.compiler.program, "work.o", "driver.o", "-o", "program"], folder)
        printed = map(int, output_of(folder / "program").split())
        for position, (got, wanted) in enumerate(zip_longest(printed, workload.expected)):
            if got != wanted:
                raise BenchError("wrong result", f"value {position} is {got}, and the reference has {wanted}")
