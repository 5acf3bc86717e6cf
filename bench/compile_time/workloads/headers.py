"""Files that only bring the library in: the price that every user's file pays."""

from ..workload import KILN, Goal, Side, Workload, includes

_CUTE = Side("CuTe", "", includes("cute/tensor.hpp"))


def _only(line: str, goal: Goal) -> Workload:
    sides = [Side(KILN, "", line + "\n"), _CUTE]
    title = f"only `{line.removeprefix('#include ')}`"
    imports = line.startswith("import")
    return Workload(title, sides, goal=goal, needs_modules=imports, is_brief=imports)


# What no library can beat.
EMPTY = Workload("an empty file", [Side(KILN, "", ""), _CUTE], is_brief=True)
IMPORT = _only("import kiln;", Goal(70, 100))
CORE = _only("#include <kiln/core.hpp>", Goal(20, 40))
SHIM = _only("#include <kiln/device.hpp>", Goal(10, 20))
