"""kiln's benchmarks. The first argument may name a command; the default is the compile-time table."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module

from compile_time.process import BenchError

# Each has a `main` that adds its options to a parser, runs, and gives the exit status. Only the chosen one is
# imported: a child's peak memory counts that of this process, which the plotting library would swell.
COMMANDS = {
    "compile": "compile_time.headline",
    "scaling": "compile_time.scaling",
    "report": "compile_time.report",
    "instantiations": "compile_time.instantiations",
    "decode": "runtime.decode",
    "dispatch": "runtime.dispatch",
}


def main(arguments: Sequence[str]) -> int:
    name, *rest = arguments if arguments and arguments[0] in COMMANDS else ["compile", *arguments]
    epilog = f"Commands, each with its own --help: {', '.join(COMMANDS)}. The default is compile."
    parser = ArgumentParser(prog=f"./dev bench {name}", epilog=epilog)
    return int(import_module(COMMANDS[name]).main(parser, rest))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (BenchError, OSError) as error:
        sys.exit(f"bench: {error}")
