"""Compares kiln's compile time with its peers', and prints Markdown tables."""

from argparse import ArgumentParser
from collections.abc import Sequence

from .compilers import CLANG, COMPILERS
from .measure import Bench
from .options import add_names, add_shared_options, restrict, work_folder
from .results import Headline
from .table import comparisons_table, modules_table
from .workloads import all_workloads


def main(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    """Fails if a side does not build or gives a wrong result. A missed goal only shows in the table."""
    parser.description = __doc__
    add_names(parser, "workload", all_workloads())
    parser.add_argument("--compiler", nargs="+", action="extend", choices=COMPILERS, help="default: clang")
    add_shared_options(parser)
    options = parser.parse_args(arguments)

    known = all_workloads(options.scale)
    workloads = restrict({name: known[name] for name in options.names or known}, options.only)
    compilers = [COMPILERS[name] for name in options.compiler or [CLANG.name]]
    if not any(compiler.supports(each) for compiler in compilers for each in workloads.values()):
        parser.error("none of these workloads applies to this library and compiler")

    results = {}
    with work_folder(options) as root:
        for compiler in compilers:
            bench = Bench(compiler, root, options.repeat)
            comparisons = {name: bench.compare(w) for name, w in workloads.items() if compiler.supports(w)}
            results[compiler.title] = Headline(comparisons, bench.module_builds)
            if options.save:
                results[compiler.title].save(compiler.name)
    for title, each in results.items():
        print(f"\n{title}\n\n{comparisons_table(each.comparisons.values(), with_goals=title == CLANG.title)}")
    print(modules_table(results), end="")
    return int(any(c.failures for each in results.values() for c in each.comparisons.values()))
