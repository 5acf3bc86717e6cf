"""The workloads, by the names that the command line takes."""

from math import ceil

from ..workload import Workload
from .headers import CORE, EMPTY, IMPORT, SHIM
from .kernels import KERNELS
from .layouts import mixed_layouts, static_layouts
from .sequences import sequences
from .spaces import spaces
from .tuples import tuples


def all_workloads(scale: float = 1) -> dict[str, Workload]:
    """`scale` multiplies the number of cases in each generated workload."""
    return {
        "empty": EMPTY,
        "import": IMPORT,
        "core": CORE,
        "shim": SHIM,
        "sequences": sequences(ceil(200 * scale)),
        "tuples": tuples(ceil(100 * scale)),
        "mutable-tuples": tuples(ceil(100 * scale), const=False),
        "static-layouts": static_layouts(ceil(60 * scale)),
        "mixed-layouts": mixed_layouts(ceil(60 * scale)),
        "spaces": spaces(),
        **KERNELS,
    }
