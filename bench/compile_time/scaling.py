"""Measures compile time against size, up to ten times the usual, and prints a Markdown table."""

from argparse import ArgumentParser
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

from .compilers import CLANG, COMPILERS
from .measure import Bench
from .options import add_names, add_shared_options, positive_integer, restrict, work_folder
from .results import Comparison, Curves, save_scaling
from .table import comparisons_table
from .workload import KILN, Workload
from .workloads.layouts import static_layouts
from .workloads.loops import loops
from .workloads.sequences import sequences
from .workloads.spaces import SIZES, spaces
from .workloads.tuples import tuples


@dataclass(frozen=True)
class _Sweep:
    title: str  # `{}` stands for the number of cases.
    size_name: str
    make: Callable[[int, int], Workload]  # From the number of cases, and the size of each.
    count: int
    sizes: tuple[int, ...]


_SWEEPS = {
    "sequences": _Sweep("{} sequences", "length", sequences, 50, (8, 16, 32, 56, 80)),
    "tuples": _Sweep("{} tuples", "length", tuples, 10, (6, 12, 24, 42, 60)),
    "loops": _Sweep("{} static loops", "steps", loops, 20, (32, 64, 128, 224, 320)),
    "layouts": _Sweep("{} static layouts", "leaves", static_layouts, 4, (3, 6, 12, 20, 32)),
    "spaces": _Sweep("a space", "points", lambda _, points: spaces(points), 1, SIZES),
}


def _climb(bench: Bench, workloads: Mapping[int, Workload]) -> dict[int, Comparison]:
    """A library that fails at one size is not tried at larger ones."""
    curves = {}
    failed: set[str] = set()
    for size, workload in workloads.items():
        sides = [side for side in workload.sides if side.library not in failed]
        curves[size] = bench.compare(replace(workload, sides=sides))
        failed |= curves[size].failures.keys()
    return curves


def main(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    """Fails if kiln does. A peer that gives up is a finding, and shows in the table and the chart."""
    parser.description = __doc__
    add_names(parser, "job", _SWEEPS)
    parser.add_argument("--compiler", choices=COMPILERS, default=CLANG.name, help="default: clang")
    parser.add_argument(
        "--timeout",
        type=positive_integer,
        default=60,
        metavar="S",
        help="CPU seconds a compile (default: 60)",
    )
    add_shared_options(parser)
    options = parser.parse_args(arguments)
    if options.save and options.compiler != CLANG.name:
        parser.error("only Clang's figures are saved")

    jobs = {}
    with work_folder(options) as root:
        bench = Bench(COMPILERS[options.compiler], root, options.repeat, options.timeout)
        for name in options.names or _SWEEPS:
            sweep = _SWEEPS[name]
            count = ceil(sweep.count * options.scale)
            if workloads := restrict({size: sweep.make(count, size) for size in sweep.sizes}, options.only):
                curves = _climb(bench, workloads)
                jobs[name] = Curves(sweep.title.format(count), sweep.size_name, options.timeout, curves)
    if not jobs:
        parser.error(f"none of these jobs has a side for {options.only}")
    if options.save:
        save_scaling(jobs)
    comparisons = [each for job in jobs.values() for each in job.comparisons.values()]
    print(comparisons_table(comparisons), end="")
    return int(any(KILN in each.failures for each in comparisons))
