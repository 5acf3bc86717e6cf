"""Checks that modules depend only on earlier ones, and that the shim is the device modules' includes."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A module may depend on a lower floor, or on a module to its left.
FLOORS = [
    ["base"],
    ["constant", "sequence", "tuple", "array"],
    ["known", "reduce", "loop"],
    ["check", "map", "meta_data_buffer", "narrow", "packed", "divide"],
    ["layout", "algebra", "view", "print"],
    ["buffer", "format"],
]
DEVICE_MODULES = [module for floor in FLOORS[1:5] for module in floor]
# The shim and the umbrella come last, since nothing may depend on them.
ORDER = [*(module for floor in FLOORS for module in floor), "device", "kiln"]

INCLUDE = re.compile(r'^\s*#\s*include\s*(?:<(kiln/[^>]+)>|"([^"]+)")', re.MULTILINE)
IMPORT = re.compile(r"^\s*(?:export\s+)?import\s+(kiln[\w.]*)\s*;", re.MULTILINE)


def module_of(path: Path, root: Path) -> str:
    """`tuple` for modules/kiln.tuple.cppm, src/kiln/tuple.hpp and src/kiln/tuple/get.hpp."""
    if path.suffix == ".cppm":
        return path.stem.removeprefix("kiln.")
    return path.relative_to(root / "src/kiln").parts[0].removesuffix(".hpp")


def dependencies_of(path: Path, root: Path) -> set[str]:
    text = path.read_text()
    found = {name.removeprefix("kiln.") for name in IMPORT.findall(text)}
    for angled, quoted in INCLUDE.findall(text):
        name = angled or quoted
        header = root / "src" / name if name.startswith("kiln/") else path.parent / name
        found.add(module_of(header.resolve(), root))
    return found


def order_faults(root: Path) -> Iterator[str]:
    for path in sorted([*root.glob("src/kiln/**/*.hpp"), *root.glob("modules/*.cppm")]):
        module = module_of(path, root)
        if module not in ORDER:
            yield f"{path}: the module {module} is on no floor; add it to {Path(__file__).name}"
            continue
        for later in sorted(dependencies_of(path, root) - set(ORDER[: ORDER.index(module) + 1])):
            yield f"{path}: {module} may not depend on {later}"


def shim_faults(root: Path) -> Iterator[str]:
    shim = root / "src/kiln/device.hpp"
    for line in shim.read_text().splitlines():
        if not re.fullmatch(r'(#pragma once|#include [<"]kiln/\w+\.hpp[>"])?\s*(//.*)?', line):
            yield f"{shim}: not an include of a module: {line}"

    wanted = {module for module in DEVICE_MODULES if (root / f"src/kiln/{module}.hpp").exists()}
    included = dependencies_of(shim, root)
    yield from (f"{shim}: {module} is missing" for module in sorted(wanted - included))
    yield from (f"{shim}: {module} is not for kernels" for module in sorted(included - wanted))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    root = parser.parse_args().root.resolve()
    faults = [*order_faults(root), *shim_faults(root)]
    print("\n".join(faults) or "The modules and the shim are in order.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
