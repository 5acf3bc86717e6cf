"""The headline ratios as a bar chart."""

from collections.abc import Sequence

from . import svg
from .measure import Comparison
from .workload import KILN

_WIDTH, _TOP, _ROW = 720, 80, 28
_BARS_START, _LONGEST_BAR = 230, 350


def ratio_chart(comparisons: Sequence[Comparison]) -> str:
    """One bar for each comparison that has a ratio."""
    bars = [(each, each.ratio) for each in comparisons if each.ratio is not None]
    compilers = dict.fromkeys(each.compiler.name for each, _ in bars)
    largest = max((ratio for _, ratio in bars), default=1)
    shapes = []
    for row, (each, ratio) in enumerate(bars):
        y = _TOP + row * _ROW
        end = _BARS_START + _LONGEST_BAR * ratio / largest
        label = each.workload.title + (f", {each.compiler.name}" if len(compilers) > 1 else "")
        shapes += [
            svg.text((_BARS_START - 10, y), label, size=13, anchor="end"),
            svg.line([(_BARS_START, y), (end, y)], svg.COLOURS[KILN], 18),
            svg.text((end + 8, y), f"{ratio:.1f}x vs {each.fastest_peer}", size=13),
        ]
    return svg.document(
        (_WIDTH, _TOP + len(bars) * _ROW),
        "How many times faster kiln compiles",
        f"The fastest peer's compiler CPU time over kiln's, with {', '.join(compilers)}",
        shapes,
    )
