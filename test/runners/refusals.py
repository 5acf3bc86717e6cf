"""Checks that each case in some files of test/refusals/ fails to compile, and for the reason that it states.

    #if CASE_get_past_the_end
    // expect: the rule, which every compiler must print
    // expect-host: text that Clang and GCC must print
    // expect-clang: the values, which Clang must print
    ...
    #endif

A file must compile with no case chosen. The first error must have those texts. On Clang it must be the only
one, show a line of the case, and keep to a length, which a line `// most-lines: N` overrides.
Elsewhere it may have consequences, but not pages of them.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from structure import CORE, DEVICE, HOST, KERNEL

HEADERS = Path(__file__).resolve().parents[2] / "src"
MOST_LINES_ON_CLANG = 15
MOST_LINES_ELSEWHERE = 300
FEWEST_CASES_TO_PRECOMPILE = 3
PRECOMPILED_HEADER = "leading_includes.hpp"

# nvcc quotes a line above a lone caret; Clang and GCC put a bar in the margin. The calls of a failed constant
# evaluation count as nvcc's own words, since it gives their arguments in no other way.
QUOTED_SOURCE = re.compile(r"(?<!called from:\n)^.*\n *\^$|^ *\d* \|.*$", re.MULTILINE)
# These notes name a constraint or a declaration only by quoting its line, so that line counts too.
QUOTED_RULE = re.compile(
    r"(?:type constraint failed for|concept is false for|atomic constraint evaluates to false"  # nvcc
    r"|declared private here|candidate function has been explicitly deleted).*\n.*"  # Clang
)
ERROR_LINE = re.compile(r"\berror: ")
LEADING_INCLUDES = re.compile(r"(?:(?:#include <.*|//.*|)\n)*")
KILN_INCLUDE = re.compile(r"#include <kiln/(\w+)\.hpp>")
NOT_COUNTED = re.compile(
    r"^(\d+ (error|warning).* generated\."  # Clang's count of errors
    rf"|In file included from .*/{PRECOMPILED_HEADER}:\d+:"  # the step that precompiling adds
    r"|In module '.*)\n",  # the chain of imports, which the rule's author cannot shorten
    re.MULTILINE,
)


@dataclass
class Case:
    name: str
    source: Path
    span: range  # of line numbers
    most_lines: int
    expected: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by keyword


@dataclass
class Outcome:
    case: Case
    diagnostics: str
    faults: list[str]

    @property
    def lines(self) -> int:
        return len(self.diagnostics.splitlines())


class Compiler:
    def __init__(self, program: str, flags: list[str]) -> None:
        version = subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout
        self.is_clang = "clang" in version
        self.is_nvcc = "nvcc" in version
        self.keywords = ["expect"]
        if not self.is_nvcc:
            self.keywords += ["expect-host", "expect-clang"] if self.is_clang else ["expect-host"]
        # The cheapest mode of each that runs the whole front end.
        self.mode = ["-x", "cu", "--ptx", "-o", os.devnull] if self.is_nvcc else ["-fsyntax-only"]
        self.command = [program, "-std=c++20", f"-I{HEADERS}", *flags]

    def precompile_includes(self, source: Path, folder: Path) -> None:
        """Reads the includes at the start of `source` once, for all that is compiled later."""
        leading = LEADING_INCLUDES.match(source.read_text())
        if self.is_nvcc or not leading or "#include" not in leading[0]:
            return
        header = folder / PRECOMPILED_HEADER
        header.write_text(leading[0])
        precompiled = f"{header}.gch"
        command = [*self.command, "-c", "-x", "c++-header", str(header), "-o", precompiled]
        if subprocess.run(command, capture_output=True, check=False).returncode == 0:
            self.command += ["-include-pch", precompiled] if self.is_clang else ["-include", str(header)]

    def compile(self, source: Path, *flags: str) -> tuple[bool, str]:
        """Whether the source compiles, and the diagnostics."""
        result = subprocess.run(
            [*self.command, *self.mode, *flags, str(source)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | {"LC_ALL": "C"},
            check=False,
        )
        return result.returncode == 0, NOT_COUNTED.sub("", result.stdout)


def read_cases(source: Path, most_lines: int) -> list[Case]:
    cases: list[Case] = []
    is_open = False
    for number, line in enumerate(map(str.strip, source.read_text().splitlines()), start=1):
        if start := re.fullmatch(r"#\s*(?:el)?if CASE_(\w+)", line):
            if any(case.name == start[1] for case in cases):
                sys.exit(f"{source}:{number}: there is already a case named {start[1]}")
            cases.append(Case(start[1], source, range(number, number), most_lines))
            is_open = True
        elif is_open and (text := re.fullmatch(r"// (expect(?:-host|-clang)?): (.+)", line)):
            cases[-1].expected[text[1]].append(text[2])
        elif is_open and (limit := re.fullmatch(r"// most-lines: (\d+)", line)):
            cases[-1].most_lines = int(limit[1])
        elif re.match(r"#.*\bCASE_|// expect[\w-]*:", line):
            sys.exit(f"{source}:{number}: neither a case nor an expectation within one: {line}")
        elif line == "#endif":
            is_open = False
        elif is_open:
            cases[-1].span = range(cases[-1].span.start, number + 1)
    if not cases:
        sys.exit(f"{source} has no `#if CASE_name`")
    return cases


def first_error_in(diagnostics: str, source: Path) -> str:
    """With its context and its notes."""
    lines = diagnostics.splitlines()
    errors = [number for number, line in enumerate(lines) if ERROR_LINE.search(line)]
    later = errors[1:]
    if errors and "no matching function" in lines[errors[0]]:  # GCC rejects a candidate with a further error.
        later = [number for number in later if f"{source.name}:" in lines[number].partition(" ")[0]]
    return "\n".join(lines[: min(later, default=len(lines))])


def faults_of(case: Case, diagnostics: str, compiler: Compiler) -> list[str]:
    """What is wrong with the diagnostics of a case that failed to compile."""
    own_words = QUOTED_SOURCE.sub(
        "", QUOTED_RULE.sub(lambda note: note[0].replace("\n", " ") + "\n", diagnostics)
    )
    first_error = first_error_in(own_words, case.source)
    texts = [text for keyword in compiler.keywords for text in case.expected[keyword]]
    spellings = first_error + first_error.replace("_", " ")  # A name may state the rule.
    faults = [f"missing: {text}" for text in texts if text not in spellings]
    if not case.expected["expect"]:
        faults.append("it has no `// expect:` line")
    if compiler.is_clang:
        if (errors := len(ERROR_LINE.findall(own_words))) != 1:
            faults.append(f"{errors} errors instead of one")
        if not any(re.search(rf"{case.source.name}:{line}:\d+: ", first_error) for line in case.span):
            faults.append("it shows no line of the case")
        if len(diagnostics.splitlines()) > case.most_lines:
            faults.append(f"more than {case.most_lines} lines")
    elif len(diagnostics.splitlines()) > MOST_LINES_ELSEWHERE:
        faults.append(f"more than {MOST_LINES_ELSEWHERE} lines")
    return faults


def import_for(header: re.Match[str]) -> str:
    """What a user would most likely import: the smallest set of modules that has the header's."""
    name = header[1]
    if name in ("core", *CORE):
        return "import kiln.core;"
    if name in ("device", *DEVICE, *HOST):
        return "import kiln;"
    return "import kiln.kernel;" if name in KERNEL else f"import kiln.{name};"


def importing_copy(source: Path, folder: Path) -> Path:
    """The source with an import for each of kiln's headers, which must be the last that it includes."""
    copy = folder / source.name
    copy.write_text(KILN_INCLUDE.sub(import_for, source.read_text()))
    return copy


def run_cases(source: Path, cases: list[Case], arguments: argparse.Namespace) -> Iterator[Outcome]:
    compiler = Compiler(arguments.compiler, arguments.flag)
    with tempfile.TemporaryDirectory() as folder:
        compiled = importing_copy(source, Path(folder)) if arguments.by == "import" else source
        if len(cases) >= FEWEST_CASES_TO_PRECOMPILE and arguments.by == "include":
            compiler.precompile_includes(source, Path(folder))
        compiles, diagnostics = compiler.compile(compiled)
        if not compiles:
            sys.exit(f"{source} must compile with no case chosen:\n{diagnostics}")
        for case in cases:
            compiles, diagnostics = compiler.compile(compiled, f"-DCASE_{case.name}")
            faults = ["it compiles"] if compiles else faults_of(case, diagnostics, compiler)
            yield Outcome(case, diagnostics, faults)


def report(outcome: Outcome, *, with_diagnostics: bool) -> None:
    verdict, faults = ("FAILED", f": {'; '.join(outcome.faults)}") if outcome.faults else ("ok", "")
    print(
        f"{verdict:6} {outcome.lines:3} lines  {outcome.case.source.stem} {outcome.case.name}{faults}",
        flush=True,
    )
    if with_diagnostics:
        print(outcome.diagnostics, flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sources", nargs="+", type=Path)
    parser.add_argument(
        "-k", "--cases", default="", metavar="PATTERN", help="only the cases whose names match"
    )
    parser.add_argument("-c", "--compiler", default="clang++", help="clang++ (default), g++ or nvcc")
    parser.add_argument("-f", "--flag", action="append", default=[], help="a compiler flag: --flag=-DX")
    parser.add_argument(
        "--by",
        choices=("include", "import"),
        default="include",
        help="to import, the flags must find the modules",
    )
    parser.add_argument(
        "--most-lines",
        type=int,
        default=MOST_LINES_ON_CLANG,
        metavar="N",
        help="on Clang (default: %(default)s)",
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("-v", "--verbose", action="store_true", help="print every case's diagnostics")
    output.add_argument(
        "-q", "--quiet", action="store_true", help="print none, not even of a case that fails"
    )
    return parser.parse_intermixed_args()


def main() -> int:
    arguments = parse_arguments()
    outcomes: list[Outcome] = []
    for source in arguments.sources:
        cases = [
            case for case in read_cases(source, arguments.most_lines) if re.search(arguments.cases, case.name)
        ]
        for outcome in run_cases(source, cases, arguments) if cases else []:
            report(
                outcome, with_diagnostics=arguments.verbose or bool(outcome.faults and not arguments.quiet)
            )
            outcomes.append(outcome)
    if not outcomes:
        sys.exit(f"no case matches '{arguments.cases}'")

    passed = sum(not outcome.faults for outcome in outcomes)
    lines = [outcome.lines for outcome in outcomes]
    print(f"Lines: median {statistics.median(lines):g}, most {max(lines)}.")
    print(f"{passed} of {len(outcomes)} cases passed")
    return 0 if passed == len(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
