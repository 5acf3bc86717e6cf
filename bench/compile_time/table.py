"""Comparisons as a Markdown table."""

from collections.abc import Iterator, Sequence

from .compilers import CLANG
from .measure import Comparison
from .workload import KILN

_TEXT_COLUMNS = ("work", "compiler", "library")
_NUMBER_COLUMNS = ("whole, s", "less header, s", "peak, MiB", "speed-up", "required", "met")


def _verdict(comparison: Comparison) -> list[str]:
    """The last three cells of kiln's row."""
    workload, ratio, peer = comparison.workload, comparison.ratio, comparison.fastest_peer
    if peer is None:
        return []
    required = workload.required_ratio if comparison.compiler is CLANG else 1
    requirement = f"{required:g}x"
    met = ratio is not None and ratio >= required
    if workload.memory_share is not None and comparison.compiler is CLANG:
        ours, theirs = (comparison.timings[library].whole.mebibytes for library in (KILN, peer))
        requirement += f", {workload.memory_share:.0%} of the memory"
        met = met and ours <= workload.memory_share * theirs
    if ratio is None:
        return ["lost in noise", requirement]
    return [f"{ratio:.1f}x", requirement, "yes" if met else "NO"]


def _rows(comparison: Comparison) -> Iterator[list[str]]:
    compiler = comparison.compiler.name
    for side in comparison.workload.sides:
        names = [comparison.workload.title, compiler, side.library]
        if side.library in comparison.failures:
            yield [*names, comparison.failures[side.library].summary]
            continue
        timing = comparison.timings[side.library]
        net = f"{timing.seconds:.3f}" if side.header else ""
        figures = [f"{timing.whole.seconds:.3f}", net, f"{timing.whole.mebibytes:.0f}"]
        yield [*names, *figures, *(_verdict(comparison) if side.library == KILN else [])]
    if build := comparison.module_build:
        yield [
            "building the modules, once",
            compiler,
            KILN,
            f"{build.seconds:.3f}",
            "",
            f"{build.mebibytes:.0f}",
        ]


def markdown_table(comparisons: Sequence[Comparison]) -> str:
    heading = [*_TEXT_COLUMNS, *_NUMBER_COLUMNS]
    rows = [row + [""] * (len(heading) - len(row)) for each in comparisons for row in _rows(each)]
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    is_text = [name in _TEXT_COLUMNS for name in heading]
    rule = ["-" * (width - 1) + ("-" if text else ":") for width, text in zip(widths, is_text, strict=True)]

    def line(row: Sequence[str]) -> str:
        cells = zip(row, widths, is_text, strict=True)
        return (
            "| " + " | ".join(c.ljust(width) if text else c.rjust(width) for c, width, text in cells) + " |"
        )

    return "\n".join(map(line, [heading, rule, *rows]))
