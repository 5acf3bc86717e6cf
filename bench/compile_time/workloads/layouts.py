"""Divides distinct layouts by a tile, composes the result, and evaluates it at a run-time index."""

from dataclasses import dataclass
from math import prod
from random import Random

from ..workload import KILN, Call, Goal, Side, Workload, commas, distinct, driver_of, functions, includes

Modes = tuple[tuple[int, int], ...]  # (extent, stride) pairs, the first fastest.

_INDEX_BITS = 30  # CuTe's static integers are `int`.
_INDICES_CHECKED = 16


def _offset(modes: Modes, index: int) -> int:
    offset = 0
    for extent, stride in modes:
        index, coordinate = divmod(index, extent)
        offset += coordinate * stride
    return offset


def _size(modes: Modes) -> int:
    return prod(extent for extent, _ in modes)


@dataclass(frozen=True)
class _Case:
    """`composition(logical_divide(whole, tile), order)`.

    Extents are powers of two, and each leaf of `tile` and `order` takes its own bits of the index. So
    every division is exact and no sum carries: both steps are lawful.
    """

    whole: Modes
    tile: Modes
    order: Modes
    run_time_mode: int | None  # Its extent is the argument y, and its stride z.

    def reference(self, index: int) -> int:
        ((extent, stride),) = self.tile
        rest = ((stride, 1), (_size(self.whole) // (extent * stride), extent * stride))
        return _offset(self.whole, _offset(self.tile + rest, _offset(self.order, index)))

    def call(self, case: int, index: int) -> Call:
        extent, stride = (0, 0) if self.run_time_mode is None else self.whole[self.run_time_mode]
        return Call(case, (index, extent, stride), self.reference(index))

    def statements(self, namespace: str, constant: str) -> list[str]:
        def layout(modes: Modes, run_time_mode: int | None = None) -> str:
            leaves = [
                ("y", "z") if i == run_time_mode else (constant % extent, constant % stride)
                for i, (extent, stride) in enumerate(modes)
            ]
            parts = (
                part[0] if len(modes) == 1 else f"{namespace}::make_tuple({commas(part)})"
                for part in zip(*leaves, strict=True)
            )
            return f"{namespace}::make_layout({commas(parts)})"

        return [
            f"const auto whole = {layout(self.whole, self.run_time_mode)};",
            f"const auto divided = {namespace}::logical_divide(whole, {layout(self.tile)});",
            f"return {namespace}::composition(divided, {layout(self.order)})(x);",
        ]


def _draw_whole(random: Random, leaves: int) -> Modes:
    """Extents are 4 to 32 where the index has room, and shrink to 2, then 1, where it has not."""
    most = max(1, min(5, _INDEX_BITS // leaves))
    bits = [random.randint(min(2, most), most) if i < _INDEX_BITS else 0 for i in range(leaves)]
    random.shuffle(bits)
    return tuple((2**b, random.randint(1, 999)) for b in bits)


def _layouts(count: int, leaves: int, *, mixed: bool) -> Workload:
    random = Random(3)
    cases = []
    for whole in distinct(count, lambda: _draw_whole(random, leaves)):
        size = _size(whole)
        tile = ((random.choice((2, 4, 8, 16)), random.choice((1, 2))),)
        rows = 2 ** random.randint(1, size.bit_length() - 2)
        order = ((rows, size // rows), (size // rows, 1))
        mode = random.randrange(leaves)
        cases.append(_Case(whole, tile, order, mode if mixed else None))
    calls = [
        case.call(number, index)
        for number, case in enumerate(cases)
        for index in random.sample(range(_size(case.whole)), _INDICES_CHECKED)
    ]

    def side(library: str, header: str, namespace: str, constant: str) -> Side:
        body = functions(case.statements(namespace, constant) for case in cases)
        return Side(library, includes(header), body, driver_of(calls))

    return Workload(
        f"{count} {'mixed' if mixed else 'static'} layouts of {leaves}",
        [
            side(KILN, "kiln/algebra.hpp", "kiln", "kiln::number<%d>{}"),
            side("CuTe", "cute/layout.hpp", "cute", "cute::Int<%d>{}"),
        ],
        expected=[call.result for call in calls],
        goal=Goal(12, 20, memory_share=0.5) if mixed else Goal(30, 50, memory_share=0.5),
    )


def static_layouts(count: int, leaves: int = 3) -> Workload:
    return _layouts(count, leaves, mixed=False)


def mixed_layouts(count: int, leaves: int = 3) -> Workload:
    """The same layouts, with the extent and stride of one mode known only at run time."""
    return _layouts(count, leaves, mixed=True)
