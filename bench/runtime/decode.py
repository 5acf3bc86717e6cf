"""Times the bulk decoding of int4 to float on the host, beside a loop over CuTe's array_subbyte."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from compile_time.compilers import CLANG, GCC
from compile_time.process import output_of, run

SOURCE = Path(__file__).resolve().with_suffix(".cpp")


def main(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    parser.description = __doc__
    parser.add_argument(
        "--flag", action="append", default=[], help="one more compiler flag after -O2: --flag=-march=native"
    )
    flags = parser.parse_args(arguments).flag
    with TemporaryDirectory(prefix="kiln-bench-") as temporary:
        folder = Path(temporary)
        for compiler in (CLANG, GCC):
            run([*compiler.command(), *flags, str(SOURCE), "-o", "decode.o"], folder)
            run([compiler.program, *flags, "decode.o", "-o", "decode"], folder)
            print(f"{compiler.name}: {output_of(folder / 'decode')}", end="")
    return 0
