"""What was measured, as plain data that is kept as JSON. The tables and charts are made from it alone."""

import json
from dataclasses import asdict, dataclass, field
from math import hypot
from pathlib import Path
from statistics import fmean
from typing import Any

from .process import Usage
from .workload import KILN, Goal

FOLDER = Path(__file__).resolve().with_name("measured")

_NOISE = 0.03  # of a file's time
_CLEAR_MARGIN = 3  # A figure counts if it is this many times its noise.


@dataclass
class Timing:
    """One library's CPU seconds for one job: for each turn, the mean of its runs."""

    whole: list[float]
    header: list[float]  # Those of the header alone, or 0 if the header is the job.
    mebibytes: float

    @property
    def turns(self) -> list[float]:
        return [whole - header for whole, header in zip(self.whole, self.header, strict=True)]

    @property
    def seconds(self) -> float:
        return fmean(self.turns)

    @property
    def noise(self) -> float:
        return _NOISE * (fmean(self.whole) + fmean(self.header))

    @property
    def least_clear_seconds(self) -> float:
        return _CLEAR_MARGIN * self.noise

    @property
    def is_clear(self) -> bool:
        return self.seconds >= self.least_clear_seconds


@dataclass
class Comparison:
    """Each library that ran has a timing, or a few words on its failure."""

    title: str
    goal: Goal = field(default_factory=Goal)
    timings: dict[str, Timing] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    def add_turn(self, library: str, turn: Timing) -> None:
        so_far = self.timings.setdefault(library, Timing([], [], turn.mebibytes))
        so_far.whole += turn.whole
        so_far.header += turn.header

    @property
    def peers(self) -> list[str]:
        """Those with a timing, the fastest first."""
        return sorted(self.timings.keys() - {KILN}, key=lambda library: self.timings[library].seconds)

    @property
    def rivals(self) -> tuple[Timing, Timing] | None:
        """kiln's timing and the fastest peer's."""
        if KILN not in self.timings or not self.peers:
            return None
        return self.timings[KILN], self.timings[self.peers[0]]

    @property
    def ratio(self) -> float | None:
        """The fastest peer's time over kiln's. None if it, or its distance from 1, is within the noise."""
        if self.rivals is None or not all(timing.is_clear for timing in self.rivals):
            return None
        ours, theirs = self.rivals
        ratio = theirs.seconds / ours.seconds
        by_turn = [their / our for our, their in zip(ours.turns, theirs.turns, strict=True)]
        noise = max(max(by_turn) - min(by_turn), ratio * hypot(*(t.noise / t.seconds for t in self.rivals)))
        return ratio if ratio >= _CLEAR_MARGIN * noise and abs(ratio - 1) > noise else None

    @property
    def least_ratio(self) -> float | None:
        """A bound above 1 for the ratio, where the noise hides the ratio itself."""
        if self.rivals is None or self.ratio is not None:
            return None
        ours, theirs = self.rivals
        bound = min(
            (their - theirs.noise) / max(our + ours.noise, ours.least_clear_seconds)
            for our, their in zip(ours.turns, theirs.turns, strict=True)
        )
        return bound if bound > 1 else None


def _comparison_of(data: dict[str, Any]) -> Comparison:
    timings = {library: Timing(**timing) for library, timing in data["timings"].items()}
    return Comparison(data["title"], Goal(**data["goal"]), timings, data["failures"])


def _read(path: Path) -> dict[str, Any]:
    data: dict[str, Any] = json.loads(path.read_text()) if path.exists() else {}
    return data


def _write(path: Path, data: dict[str, Any]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(data, indent=1) + "\n")


@dataclass
class Headline:
    """One compiler's figures at the usual size."""

    comparisons: dict[str, Comparison] = field(default_factory=dict)  # by workload
    module_builds: dict[str, Usage] = field(default_factory=dict)  # by CMake target

    @staticmethod
    def load(compiler: str, folder: Path = FOLDER) -> "Headline":
        data = _read(folder / f"{compiler}.json")
        return Headline(
            {name: _comparison_of(each) for name, each in data.get("comparisons", {}).items()},
            {target: Usage(**usage) for target, usage in data.get("module_builds", {}).items()},
        )

    def save(self, compiler: str, folder: Path = FOLDER) -> None:
        """Keeps what was saved earlier of other workloads."""
        earlier = Headline.load(compiler, folder)
        merged = Headline(earlier.comparisons | self.comparisons, earlier.module_builds | self.module_builds)
        _write(folder / f"{compiler}.json", asdict(merged))


@dataclass
class Curves:
    """One job at several sizes."""

    title: str
    size_name: str
    cpu_limit: int
    comparisons: dict[int, Comparison]  # by size


def load_scaling(folder: Path = FOLDER) -> dict[str, Curves]:
    return {
        job: Curves(
            **data | {"comparisons": {int(n): _comparison_of(c) for n, c in data["comparisons"].items()}}
        )
        for job, data in _read(folder / "scaling.json").items()
    }


def save_scaling(jobs: dict[str, Curves], folder: Path = FOLDER) -> None:
    """Keeps what was saved earlier of other jobs."""
    _write(
        folder / "scaling.json", {job: asdict(each) for job, each in (load_scaling(folder) | jobs).items()}
    )
