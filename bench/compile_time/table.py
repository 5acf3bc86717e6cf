"""Results as Markdown tables."""

from collections.abc import Iterable, Mapping, Sequence

from .results import Comparison, Headline, Timing
from .workload import KILN, Goal


def figure(value: float) -> str:
    """Two significant digits, which is as many as a rerun keeps; but no digit before the point is lost."""
    return f"{value:.0f}" if value >= 9.95 else f"{value:#.2g}"


def _markdown(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["--:"] * (len(heading) - 1)]
    return "".join(f"| {' | '.join(row)} |\n" for row in [heading, rule, *rows])


def _seconds(timing: Timing) -> str:
    return figure(timing.seconds) if timing.is_clear else f"under {figure(timing.least_clear_seconds)}"


def _ratio(comparison: Comparison) -> str:
    if comparison.ratio is not None:
        return f"**{figure(comparison.ratio)}**"
    if comparison.least_ratio is not None:
        return f"over {figure(comparison.least_ratio)}"
    return "within noise" if comparison.rivals else ""


def _goal(comparison: Comparison) -> list[str]:
    """The ratios that are required and aimed at, and the higher of the two that is met."""
    goal, ratio, met = comparison.goal, comparison.ratio, ""
    if goal == Goal():
        return ["", "", ""]
    if ratio is not None and comparison.rivals:
        ours, theirs = comparison.rivals
        if ratio < goal.required or ours.mebibytes > goal.memory_share * theirs.mebibytes:
            met = "no"
        else:
            met = "aim" if goal.aim is not None and ratio >= goal.aim else "required"
    return [f"{goal.required:g}", "" if goal.aim is None else f"{goal.aim:g}", met]


def _row(comparison: Comparison) -> list[str]:
    timings, failures, peers = comparison.timings, comparison.failures, comparison.peers
    theirs = [f"{peer} {_seconds(timings[peer])}" for peer in peers]
    theirs += [f"{library} {failure}" for library, failure in failures.items() if library != KILN]
    return [
        comparison.title,
        _seconds(timings[KILN]) if KILN in timings else failures.get(KILN, ""),
        "; ".join(theirs),
        _ratio(comparison),
        f"{timings[KILN].mebibytes:.0f}" if KILN in timings else "",
        f"{timings[peers[0]].mebibytes:.0f}" if peers else "",
    ]


def comparisons_table(comparisons: Iterable[Comparison], *, with_goals: bool = False) -> str:
    heading = ["work", "kiln, s", "peers, s", "times faster", "kiln, MiB", "peer, MiB"]
    if with_goals:
        return _markdown([*heading, "required", "aim", "met"], (_row(c) + _goal(c) for c in comparisons))
    return _markdown(heading, map(_row, comparisons))


def modules_table(by_compiler: Mapping[str, Headline]) -> str:
    """Empty if no compiler built the modules."""
    builds = {name: each.module_builds for name, each in by_compiler.items() if each.module_builds}
    if not builds:
        return ""
    heading = ["modules of", *(f"{name}, {unit}" for name in builds for unit in ("s", "MiB"))]
    rows = [[f"`{target}`"] for target in next(iter(builds.values()))]
    for usages in builds.values():
        for row, usage in zip(rows, usages.values(), strict=True):
            row += [figure(usage.seconds), f"{usage.mebibytes:.0f}"]
    return _markdown(heading, rows)
