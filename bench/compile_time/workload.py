"""A job, written once for each library, and the results that it must give."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

KILN = "kiln"

T = TypeVar("T")


@dataclass(frozen=True)
class Side:
    """One library's version of a job. Its cost is that of `header + body`, less that of `header`."""

    library: str
    header: str
    body: str
    driver: str = ""  # A `main` that prints the results. It is linked to the timed object, and is not timed.


@dataclass(frozen=True)
class Goal:
    """The fastest peer's time over kiln's, on Clang. Elsewhere kiln need only be ahead."""

    required: float = 1
    aim: float | None = None
    memory_share: float = 1  # The most of that peer's peak memory that kiln may use.


@dataclass(frozen=True)
class Workload:
    title: str
    sides: Sequence[Side]
    expected: Sequence[int] = ()  # What each driver must print, computed in Python.
    goal: Goal = field(default_factory=Goal)
    needs_modules: bool = False
    needs_cuda: bool = False
    is_brief: bool = False  # Whether kiln's side takes little more than the compiler needs to start.


@dataclass(frozen=True)
class Call:
    """A call of the generated function `case_<case>`, with the value that it must return."""

    case: int
    arguments: tuple[int, int, int]
    result: int


def includes(*headers: str) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


def commas(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def distinct(count: int, draw: Callable[[], T]) -> list[T]:
    """The first `count` different values of `draw()`. A compiler would get a repeated one for nothing."""
    found: dict[T, None] = {}
    for _ in range(100 * count):
        found[draw()] = None
        if len(found) == count:
            return list(found)
    raise ValueError(f"there are not {count} distinct inputs of this size")


def signature(case: int) -> str:
    return f"long long case_{case}(int x, int y, int z)"


def functions(bodies: Iterable[Sequence[str]]) -> str:
    """One external function for each list of statements. Its arguments are the job's run-time values."""
    return "".join(
        signature(case) + " {\n" + "".join(f"    {line}\n" for line in body) + "}\n"
        for case, body in enumerate(bodies)
    )


def driver_of(calls: Sequence[Call]) -> str:
    declarations = "".join(f"{signature(case)};\n" for case in sorted({call.case for call in calls}))
    prints = "".join(f'    std::printf("%lld\\n", case_{c.case}({commas(c.arguments)}));\n' for c in calls)
    return f"{includes('cstdio')}{declarations}int main() {{\n{prints}}}\n"
