"""Results as SVG charts."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullLocator

from .results import Comparison, Curves, Timing
from .table import figure
from .workload import KILN

# Okabe and Ito's colours, which stay distinct under colour blindness.
_COLOURS = {KILN: "#d55e00", "Mp11": "#0072b2", "Hana": "#cc79a7", "CuTe": "#009e73", "std::tuple": "#56b4e9"}

matplotlib.style.use(
    {
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.axisbelow": True,
        "axes.titlesize": 10,
        "font.size": 9,
        "grid.color": "#e1e4e8",
        "svg.fonttype": "none",
        "svg.hashsalt": KILN,  # The same results give the same file.
    }
)


def _save(chart: Figure, path: Path) -> None:
    chart.savefig(path, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))


def draw_ratios(comparisons: Iterable[Comparison], path: Path) -> None:
    """A bar for each comparison that has a ratio."""
    bars = [(each, each.ratio) for each in comparisons if each.ratio is not None]
    chart = Figure(figsize=(7.5, 1 + 0.24 * len(bars)), layout="constrained")
    chart.suptitle("How many times faster kiln compiles than its fastest peer, on Clang")
    axes = chart.subplots()
    titles = [each.title.replace("`", "") for each, _ in bars]
    drawn = axes.barh(titles, [ratio - 1 for _, ratio in bars], left=1, color=_COLOURS[KILN])
    axes.bar_label(drawn, [f"{figure(ratio)}x {each.peers[0]}" for each, ratio in bars], padding=4)
    axes.set_xscale("log")
    axes.set_xlim(right=2.5 * max(ratio for _, ratio in bars))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(axis="x")
    axes.invert_yaxis()
    _save(chart, path)


class _Reading(NamedTuple):
    amount: float
    is_bound: bool = False  # The true amount is less, and within the noise.


def _time(timing: Timing) -> _Reading:
    return _Reading(max(timing.seconds, timing.least_clear_seconds), not timing.is_clear)


def _memory(timing: Timing) -> _Reading:
    return _Reading(timing.mebibytes)


def _draw_curves(axes: Axes, curves: Curves, read: Callable[[Timing], _Reading]) -> None:
    """Both axes are logarithmic, so equal slopes mean equal orders of growth."""
    for library, colour in reversed(_COLOURS.items()):
        points = {n: read(c.timings[library]) for n, c in curves.comparisons.items() if library in c.timings}
        axes.loglog(list(points), [point.amount for point in points.values()], color=colour)
        for size, point in points.items():
            axes.plot(size, point.amount, "v" if point.is_bound else ".", color=colour)
    for size, comparison in curves.comparisons.items():
        for row, library in enumerate(comparison.failures):
            at_the_top = axes.get_xaxis_transform()
            axes.plot(size, 1 - 0.06 * row, "x", color=_COLOURS[library], transform=at_the_top, clip_on=False)
    sizes = list(curves.comparisons)[::2]
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    axes.grid(axis="y")


def draw_scaling(jobs: Sequence[Curves], path: Path) -> None:
    """A column for each job, with time above and memory below."""
    chart = Figure(figsize=(1 + 1.9 * len(jobs), 5), layout="constrained")
    times, memories = chart.subplots(2, len(jobs), sharex="col", sharey="row", squeeze=False)
    for curves, time, memory in zip(jobs, times, memories, strict=True):
        _draw_curves(time, curves, _time)
        _draw_curves(memory, curves, _memory)
        time.set_title(curves.title)
        memory.set_xlabel(curves.size_name)
    times[0].set_ylabel("Clang's CPU time, s")
    memories[0].set_ylabel("peak memory, MiB")
    memories[0].set_yticks([100, 300, 1000])

    limit = min(curves.cpu_limit for curves in jobs)
    keys = [Line2D([], [], color=colour, label=library) for library, colour in _COLOURS.items()]
    marks = {"v": "at most: within noise", "x": f"fails, or takes over {limit} s"}
    keys += [Line2D([], [], color="grey", marker=m, linestyle="", label=text) for m, text in marks.items()]
    chart.legend(handles=keys, loc="outside upper center", ncols=len(keys), frameon=False)
    _save(chart, path)
