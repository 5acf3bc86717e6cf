"""Fails when kiln's side of a workload needs over 3% more template instantiations than its baseline.

Clang's count of class and function instantiations is the same on every run, so CI can gate on it.
"""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .compilers import CLANG
from .measure import write_sources
from .options import add_names
from .process import run
from .workload import KILN, Workload
from .workloads import all_workloads
from .workloads.loops import loops

BASELINE = Path(__file__).with_suffix(".json")
ALLOWED_PERCENT = 3

_WITHOUT_TEMPLATES = ("empty", "import")

_TRACE_EVERYTHING = (
    "-fsyntax-only",
    "-Xclang",
    "-ftime-trace=trace.json",
    "-Xclang",
    "-ftime-trace-granularity=0",
)


def _count_in(source: str, workload: Workload, folder: Path) -> int:
    one_pass = ["--cuda-device-only"] if workload.needs_cuda else []
    run([*CLANG.command(cuda=workload.needs_cuda), *one_pass, *_TRACE_EVERYTHING, source], folder)
    events = json.loads((folder / "trace.json").read_text())["traceEvents"]
    return sum(event["name"] in ("InstantiateClass", "InstantiateFunction") for event in events)


def count_instantiations(workload: Workload) -> int:
    """Those of kiln's header count too, as every user pays for them. Those of the vendor's do not."""
    with TemporaryDirectory(prefix="kiln-bench-") as temporary:
        folder = Path(temporary)
        write_sources(next(side for side in workload.sides if side.library == KILN), folder)
        vendors = _count_in("header.cpp", workload, folder) if workload.needs_cuda else 0
        return _count_in("work.cpp", workload, folder) - vendors


def complaint(name: str, count: int, baseline: Mapping[str, int]) -> str | None:
    if name not in baseline:
        return f"{name} has no baseline"
    if 100 * count > (100 + ALLOWED_PERCENT) * baseline[name]:
        return f"{name} grew from {baseline[name]} to {count} instantiations, over {ALLOWED_PERCENT}%"
    return None


def main(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    workloads = {name: w for name, w in all_workloads().items() if name not in _WITHOUT_TEMPLATES}
    workloads["loops"] = loops(20)
    parser.description = __doc__
    add_names(parser, "workload", workloads)
    parser.add_argument("--update", action="store_true", help=f"record the counts in {BASELINE.name}")
    options = parser.parse_args(arguments)

    baseline: dict[str, int] = json.loads(BASELINE.read_text()) if BASELINE.exists() else {}
    counts = {}
    for name in options.names or workloads:
        counts[name] = count_instantiations(workloads[name])
        print(f"{name:16}{counts[name]:8}   baseline {baseline.get(name, 'none')}", flush=True)
    if options.update:
        BASELINE.write_text(json.dumps(baseline | counts, indent=2, sort_keys=True) + "\n")
    elif complaints := [text for name, count in counts.items() if (text := complaint(name, count, baseline))]:
        sys.exit("\n".join([*complaints, "If that is intended, run ./dev bench instantiations --update."]))
    return 0
