"""Files that only bring the library in: the price that every user's file pays."""

from ..workload import KILN, Goal, Side, Workload, includes

_CUTE = Side("CuTe", "", includes("cute/tensor.hpp"))


def _only(line: str, goal: Goal) -> Workload:
    sides = [Side(KILN, "", line + "\n"), _CUTE]
    return Workload(
        f"only `{line.removeprefix('#include ')}`", sides, goal=goal, needs_modules="import" in line
    )


IMPORT = _only("import kiln;", Goal(70, 100))
CORE = _only("#include <kiln/core.hpp>", Goal(20, 40))
SHIM = _only("#include <kiln/device.hpp>", Goal(10, 20))
