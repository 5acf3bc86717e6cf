"""Runs a command, and reads what it used from the operating system."""

import os
import resource
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


class BenchError(Exception):
    """A step failed. `summary` fits a table cell, and the message has the details."""

    def __init__(self, summary: str, details: str) -> None:
        super().__init__(f"{summary}: {details}")
        self.summary = summary


@dataclass(frozen=True)
class Usage:
    seconds: float  # User and system CPU time, child processes included.
    mebibytes: float  # The peak resident memory of the largest process.


def run(command: Sequence[str], folder: Path, cpu_limit: int | None = None) -> Usage:
    """Runs `command` in `folder`, and adds it to commands.sh there. `cpu_limit` is in seconds a process."""
    line = shlex.join(command)
    script = folder / "commands.sh"
    earlier = script.read_text().splitlines() if script.exists() else []
    script.write_text("\n".join(dict.fromkeys([*earlier, line])) + "\n")

    log = folder / "last.log"
    with log.open("w") as output:
        child = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
    if cpu_limit is not None:
        resource.prlimit(child.pid, resource.RLIMIT_CPU, (cpu_limit, cpu_limit))
    _, status, used = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    usage = Usage(round(used.ru_utime + used.ru_stime, 3), round(used.ru_maxrss / 1024))
    if child.returncode == 0:
        return usage
    # The limit is enforced by clock ticks, which differ a little from the time that is reported.
    if cpu_limit is not None and usage.seconds > 0.95 * cpu_limit:
        raise BenchError(f"over {cpu_limit} s", line)
    printed = log.read_text(errors="replace").splitlines()
    first_error = next((number for number, text in enumerate(printed) if "error" in text), 0)
    raise BenchError("fails", "\n".join([line, *(text[:300] for text in printed[first_error:][:20])]))


def output_of(program: Path) -> str:
    run([f"./{program.name}"], program.parent)
    return (program.parent / "last.log").read_text()
