"""Builds kiln's compiled module interfaces."""

import re
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from pathlib import Path

from .compilers import REPOSITORY, Compiler
from .process import Usage, run

_IMPORT = re.compile(r"^(?:export )?import ([\w.]+);", re.MULTILINE)


def _needed_by(module: str, imports: Mapping[str, list[str]]) -> set[str]:
    return {module}.union(*(_needed_by(each, imports) for each in imports[module]))


def _total(usages: Iterable[Usage]) -> Usage:
    seconds, mebibytes = zip(*((usage.seconds, usage.mebibytes) for usage in usages), strict=True)
    return Usage(round(sum(seconds), 3), max(mebibytes))


def build_modules(compiler: Compiler, folder: Path) -> dict[str, Usage]:
    """Builds every module in `folder`. Gives the time and the peak of all that each CMake target needs."""
    sources = {path.stem: path for path in sorted((REPOSITORY / "modules").glob("*.cppm"))}
    imports = {name: _IMPORT.findall(path.read_text()) for name, path in sources.items()}
    command = [*compiler.command(modules=True), *compiler.interface_flags]
    usages = {
        name: run([*command, str(sources[name]), "-o", f"{name}.o"], folder)
        for name in TopologicalSorter(imports).static_order()
    }
    targets = {
        "kiln::core": _needed_by("kiln.core", imports),
        "kiln::kiln": _needed_by("kiln", imports),
        "kiln::kernel": set(sources),
    }
    return {target: _total(usages[name] for name in names) for target, names in targets.items()}
