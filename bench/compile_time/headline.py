"""Compares kiln's compile time with its peers', and prints a Markdown table."""

from argparse import ArgumentParser
from collections.abc import Sequence

from .compilers import CLANG, COMPILERS
from .measure import Bench
from .options import add_names, add_shared_options, restrict, work_folder
from .ratio_chart import ratio_chart
from .table import markdown_table
from .workloads import all_workloads


def main(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    """Fails if a side does not build or gives a wrong result. A missed ratio only shows in the table."""
    parser.description = __doc__
    add_names(parser, "workload", all_workloads())
    parser.add_argument("--compiler", nargs="+", action="extend", choices=COMPILERS, help="default: clang")
    add_shared_options(parser)
    options = parser.parse_args(arguments)

    known = all_workloads(options.scale)
    workloads = restrict([known[name] for name in options.names or known], options.only)
    compilers = [COMPILERS[name] for name in options.compiler or [CLANG.name]]
    jobs = [(compiler, each) for compiler in compilers for each in workloads if compiler.supports(each)]
    if not jobs:
        parser.error("none of these workloads applies to this library and compiler")
    with work_folder(options) as root:
        comparisons = [Bench(compiler, root, options.repeat).compare(each) for compiler, each in jobs]
    print(markdown_table(comparisons))
    if options.chart:
        options.chart.write_text(ratio_chart(comparisons))
    return int(any(comparison.failures for comparison in comparisons))
