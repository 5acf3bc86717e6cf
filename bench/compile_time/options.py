"""The command-line options that the compile-time commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from .workload import T, Workload


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"{text} is not a positive integer")
    return int(text)


def positive_number(text: str) -> float:
    if not 0 < float(text) < inf:
        raise ArgumentTypeError(f"{text} is not a positive number")
    return float(text)


def add_names(parser: ArgumentParser, kind: str, names: Iterable[str]) -> None:
    choices = list(names)
    parser.add_argument(
        "names", nargs="*", choices=choices, metavar=kind, help=f"any of {', '.join(choices)} (default: all)"
    )


def add_shared_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--repeat", type=positive_integer, default=2, metavar="N", help="take N turns (default: 2)")
    add("--scale", type=positive_number, default=1.0, metavar="X", help="multiply the number of cases by X")
    add("--keep", type=Path, metavar="DIR", help="leave each side's sources and commands.sh under DIR")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--only", metavar="LIBRARY", help="measure one library: kiln, Mp11, Hana, CuTe or std::tuple")
    add("--save", action="store_true", help="record the figures, for `./dev bench report`")


def restrict(workloads: Mapping[T, Workload], library: str | None) -> dict[T, Workload]:
    """Keeps the sides of `library`, and the workloads that have one. None keeps all."""
    wanted = library and library.lower()
    return {
        key: replace(workload, sides=sides)
        for key, workload in workloads.items()
        if (sides := [side for side in workload.sides if wanted in (None, side.library.lower())])
    }


@contextmanager
def work_folder(options: Namespace) -> Iterator[Path]:
    with TemporaryDirectory(prefix="kiln-bench-") as temporary:
        yield Path(options.keep or temporary).resolve()
