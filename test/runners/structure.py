"""Checks that modules depend only on earlier ones, and that each shim includes its floors."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A module may depend on a lower floor, or on a module to its left.
FLOORS = [
    ["base"],
    ["constant", "sequence", "tuple", "array"],
    ["known", "reduce", "loop", "check", "space"],
    ["map", "meta_data_buffer", "narrow", "packed", "divide"],
    ["layout", "algebra", "view", "reindex", "print"],
    ["gpu", "fragment", "mma", "hopper"],
    ["buffer", "format", "interop", "simulate"],
]
CORE, DEVICE, KERNEL = (
    [module for floor in part for module in floor] for part in (FLOORS[1:3], FLOORS[3:5], FLOORS[5:6])
)
HOST = [module for module in FLOORS[6] if module != "simulate"]
SHIMS = {"core": CORE, "device": CORE + DEVICE, "kernel": ["device", *KERNEL]}
UMBRELLAS = {"kiln.core": CORE, "kiln": ["core", *DEVICE, *HOST], "kiln.kernel": ["core", *DEVICE, *KERNEL]}
# All of `import kiln;` comes before floor 5, so that its users parse and build none of that.
ORDER = ["base", *CORE, "core", *DEVICE, "device", *HOST, "kiln", *KERNEL, "kernel"]
ORDER += ["cuda_driver", "simulate"]
# An internal unit holds the code of all modules up to this one.
INTERNAL_UNITS = {
    "internal.core": "core",
    "internal.device": "device",
    "internal.host": HOST[-1],
    "internal.kernel": "kernel",
    "internal.simulate": "simulate",
}

INCLUDE = re.compile(r'^\s*#\s*include\s*(?:<(kiln/[^>]+)>|"([^"]+)")', re.MULTILINE)
IMPORT = re.compile(r"^\s*(?:export\s+)?import\s+(kiln[\w.]*)\s*;", re.MULTILINE)
SHIM_LINE = re.compile(r'(#pragma once|#ifndef KILN_BUILDING_MODULE|#endif|#include "kiln/\w+\.hpp")?(//.*)?')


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


def internal_unit_of(module: str) -> str:
    return next(unit for unit, last in INTERNAL_UNITS.items() if ORDER.index(module) <= ORDER.index(last))


def order_faults(root: Path) -> Iterator[str]:
    for path in sorted([*root.glob("src/kiln/**/*.hpp"), *root.glob("modules/*.cppm")]):
        module = module_of(path, root)
        last = INTERNAL_UNITS.get(module, module)
        if last not in ORDER:
            yield f"{path}: the module {module} is on no floor; add it to {Path(__file__).name}"
            continue
        allowed = ORDER[: ORDER.index(last) + 1]
        if last in (*KERNEL, "kernel"):
            allowed = [each for each in allowed if each not in (*HOST, "kiln")]
        allowed += [internal_unit_of(each) for each in allowed if each != "kiln"]
        for later in sorted(dependencies_of(path, root) - set(allowed)):
            yield f"{path}: {module} may not depend on {later}"
        if "export import kiln.internal" in path.read_text():
            yield f"{path}: it exports an internal unit"


def membership_faults(path: Path, members: list[str], root: Path) -> Iterator[str]:
    wanted = {module for module in members if (root / f"src/kiln/{module}.hpp").exists()}
    found = dependencies_of(path, root)
    yield from (f"{path}: {module} is missing" for module in sorted(wanted - found))
    yield from (f"{path}: {module} does not belong here" for module in sorted(found - wanted))


def shim_faults(root: Path) -> Iterator[str]:
    for name, members in SHIMS.items():
        shim = root / f"src/kiln/{name}.hpp"
        for line in shim.read_text().splitlines():
            if not SHIM_LINE.fullmatch(line):
                yield f"{shim}: not an include of a module: {line}"
        yield from membership_faults(shim, members, root)
    for name, members in UMBRELLAS.items():
        yield from membership_faults(root / f"modules/{name}.cppm", members, root)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    root = parser.parse_args().root.resolve()
    faults = [*order_faults(root), *shim_faults(root)]
    print("\n".join(faults) or "The modules and the shims are in order.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
