"""The command-line options that the compile-time commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from .workload import Workload


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"{text} is not a positive integer")
    return int(text)


def positive_number(text: str) -> float:
    if not 0 < float(text) < inf:
        raise ArgumentTypeError(f"{text} is not a positive number")
    return float(text)


def chart_file(text: str) -> Path:
    """Checked before the run, so that a mistyped folder does not cost minutes of measurements."""
    path = Path(text)
    if path.is_dir() or not path.parent.is_dir():
        raise ArgumentTypeError(f"{text} is not a file in a folder that exists")
    return path


def add_names(parser: ArgumentParser, kind: str, names: Iterable[str]) -> None:
    choices = list(names)
    parser.add_argument(
        "names", nargs="*", choices=choices, metavar=kind, help=f"any of {', '.join(choices)} (default: all)"
    )


def add_shared_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--repeat", type=positive_integer, default=3, metavar="N", help="keep the best of N runs (default: 3)"
    )
    add("--scale", type=positive_number, default=1.0, metavar="X", help="multiply the number of cases by X")
    add("--only", metavar="LIBRARY", help="measure one library: kiln, Mp11, Hana, CuTe or std::tuple")
    add("--keep", type=Path, metavar="DIR", help="leave each side's sources and commands.sh under DIR")
    add("--chart", type=chart_file, metavar="FILE", help="also draw the results as SVG")


def restrict(workloads: Sequence[Workload], library: str | None) -> list[Workload]:
    """Keeps the sides of `library`, and the workloads that have one. None keeps all."""
    wanted = library and library.lower()
    kept = [replace(w, sides=[s for s in w.sides if wanted in (None, s.library.lower())]) for w in workloads]
    return [workload for workload in kept if workload.sides]


@contextmanager
def work_folder(options: Namespace) -> Iterator[Path]:
    with TemporaryDirectory(prefix="kiln-bench-") as temporary:
        yield Path(options.keep or temporary).resolve()
