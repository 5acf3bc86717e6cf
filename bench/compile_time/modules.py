"""Builds kiln's compiled module interfaces."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

from .compilers import REPOSITORY, Compiler
from .process import Usage, run

_IMPORT = re.compile(r"^(?:export )?import ([\w.]+);", re.MULTILINE)


def build_modules(compiler: Compiler, folder: Path) -> Usage:
    """Builds every module in `folder`, each after those it imports. Gives the total time and the peak."""
    sources = {path.stem: path for path in sorted((REPOSITORY / "modules").glob("*.cppm"))}
    imports = {name: _IMPORT.findall(path.read_text()) for name, path in sources.items()}
    command = [*compiler.command(modules=True), *compiler.interface_flags]
    usages = [
        run([*command, str(REPOSITORY / "modules" / f"{name}.cppm"), "-o", f"{name}.o"], folder)
        for name in TopologicalSorter({"kiln": [], **imports}).static_order()
    ]
    return Usage(sum(usage.seconds for usage in usages), max(usage.mebibytes for usage in usages))
