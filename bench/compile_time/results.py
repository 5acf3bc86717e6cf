"""What was measured, as plain data that is kept as JSON. The tables and charts are made from it alone."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from .process import Usage
from .workload import KILN, Goal

FOLDER = Path(__file__).resolve().with_name("measured")

_LEAST_NOISE = 0.05  # of a file's time, however well its runs agree
_CLEAR_MARGIN = 3  # A time counts if it is this many times its noise.


def _noise_of(runs: Sequence[float]) -> float:
    """How far the least of these times may be off: the gap to the next."""
    least, *others = sorted(runs) or [0.0]
    return max(min(others, default=least) - least, _LEAST_NOISE * least)


@dataclass
class Timing:
    """One library's runs of one job, in CPU seconds."""

    whole: list[float]
    header: list[float]  # Those of the header alone. Empty if the header is the job.
    mebibytes: float

    @property
    def seconds(self) -> float:
        return min(self.whole) - min(self.header, default=0)

    @property
    def noise(self) -> float:
        return _noise_of(self.whole) + _noise_of(self.header)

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
        """The fastest peer's time over kiln's. None if either, or their difference, is within the noise."""
        if self.rivals is None:
            return None
        ours, theirs = self.rivals
        differ = abs(ours.seconds - theirs.seconds) > ours.noise + theirs.noise
        return theirs.seconds / ours.seconds if ours.is_clear and theirs.is_clear and differ else None

    @property
    def least_ratio(self) -> float | None:
        """A bound above 1 for the ratio, where only kiln's time is too short to tell."""
        if self.rivals is None:
            return None
        ours, theirs = self.rivals
        bound = (theirs.seconds - theirs.noise) / ours.least_clear_seconds
        return bound if theirs.is_clear and not ours.is_clear and bound > 1 else None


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
