"""Times the sides of a workload against each other, and checks their results.

A shared machine's speed can halve from one second to the next. So in a *turn* all sides compile at once, on
one core, and the quick ones repeat until the slowest is done: each then meets the same conditions. Sharing
the caches slows all compiles alike but the briefest, which it would flatter. Those alternate instead.
"""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from statistics import fmean
from time import monotonic

from .compilers import Compiler
from .modules import build_modules
from .process import BenchError, Usage, output_of, run
from .results import Comparison, Timing
from .workload import KILN, Side, Workload

_SPELLS = 10  # for each side, in a turn that alternates
_SPELL_SECONDS = 1


def folder_for(root: Path, *names: str) -> Path:
    folder = root.joinpath(*(re.sub(r"\W+", "_", name).strip("_").lower() for name in names))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_sources(side: Side, folder: Path) -> None:
    (folder / "header.cpp").write_text(side.header)
    (folder / "work.cpp").write_text(side.header + side.body)
    (folder / "driver.cpp").write_text(side.driver)


@dataclass
class _Runs:
    """One side's compiles in one turn."""

    side: Side
    command: list[str]
    folder: Path
    cpu_limit: int | None
    whole: list[Usage] = field(default_factory=list)
    header: list[Usage] = field(default_factory=list)
    error: BenchError | None = None

    def add(self) -> None:
        try:
            self.whole.append(run([*self.command, "work.cpp", "-o", "work.o"], self.folder, self.cpu_limit))
            if self.side.header:
                self.header.append(run([*self.command, "header.cpp", "-o", "header.o"], self.folder))
        except BenchError as error:
            self.error = error

    def timing(self) -> Timing:
        if self.error:
            raise self.error
        whole, header = ([each.seconds for each in runs] or [0] for runs in (self.whole, self.header))
        return Timing([round(fmean(whole), 4)], [round(fmean(header), 4)], self.whole[0].mebibytes)


def _compile_at_once(sides: list[_Runs]) -> None:
    unfinished = {runs.side.library for runs in sides}

    def repeat(runs: _Runs) -> None:
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # This thread's, which its children inherit.
        while unfinished and not runs.error:
            try:
                runs.add()
            finally:
                unfinished.discard(runs.side.library)

    with ThreadPoolExecutor(len(sides)) as pool:
        list(pool.map(repeat, sides))


def _compile_alternately(sides: list[_Runs]) -> None:
    for runs in sides * _SPELLS:
        end = monotonic() + _SPELL_SECONDS
        while not runs.error and (not runs.whole or monotonic() < end):
            runs.add()


def _record_failure(result: Comparison, library: str, error: BenchError) -> None:
    print(f"{library}: {error}", file=sys.stderr)
    result.timings.pop(library, None)
    result.failures[library] = error.summary


@dataclass
class Bench:
    """Measures with one compiler, in the folders `root/compiler/workload/library`."""

    compiler: Compiler
    root: Path
    repeat: int
    cpu_limit: int | None = None
    module_builds: dict[str, Usage] = field(default_factory=dict)  # Filled in by a workload that imports.

    def compare(self, workload: Workload) -> Comparison:
        result = Comparison(workload.title, workload.goal)
        for side in workload.sides:
            write_sources(side, self._folder(workload, side))
            if workload.needs_modules and side.library == KILN:
                try:
                    self.module_builds = build_modules(self.compiler, self._folder(workload, side))
                except BenchError as error:
                    _record_failure(result, KILN, error)
        for turn in range(1, self.repeat + 1):
            if sides := [side for side in workload.sides if side.library not in result.failures]:
                print(f"{self.compiler.name}, {workload.title} ({turn}/{self.repeat})", file=sys.stderr)
                self._take_turn(workload, sides, result, checks=turn == 1)
        return result

    def _folder(self, workload: Workload, side: Side) -> Path:
        return folder_for(self.root, self.compiler.name, workload.title, side.library)

    def _no_runs(self, workload: Workload, side: Side) -> _Runs:
        imports = workload.needs_modules and side.library == KILN
        command = self.compiler.command(cuda=workload.needs_cuda, modules=imports)
        return _Runs(side, command, self._folder(workload, side), self.cpu_limit)

    def _take_turn(self, workload: Workload, sides: list[Side], result: Comparison, *, checks: bool) -> None:
        all_runs = [self._no_runs(workload, side) for side in sides]
        (_compile_alternately if workload.is_brief else _compile_at_once)(all_runs)
        for runs in all_runs:
            library = runs.side.library
            try:
                result.add_turn(library, runs.timing())
                if checks and workload.expected:
                    self._check_results(workload, runs.folder)
            except BenchError as error:
                _record_failure(result, library, error)

    def _check_results(self, workload: Workload, folder: Path) -> None:
        run([*self.compiler.command(), "driver.cpp", "-o", "driver.o"], folder)
        run([self.compiler.program, "work.o", "driver.o", "-o", "program"], folder)
        printed = map(int, output_of(folder / "program").split())
        for position, (got, wanted) in enumerate(zip_longest(printed, workload.expected)):
            if got != wanted:
                raise BenchError("wrong result", f"value {position} is {got}, and the reference has {wanted}")
