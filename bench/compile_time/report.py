"""Rewrites the tables of docs/compile-time.md, and draws its charts, from the figures that were saved."""

import re
from argparse import ArgumentParser
from collections.abc import Sequence

from .charts import draw_ratios, draw_scaling
from .compilers import CLANG, COMPILERS, REPOSITORY
from .process import BenchError
from .results import Headline, load_scaling
from .table import comparisons_table, modules_table

PAGE = REPOSITORY / "docs/compile-time.md"
PICTURES = REPOSITORY / "docs/pictures"


def _with_table(page: str, name: str, table: str) -> str:
    """The table goes between `<!-- table: name -->` and `<!-- end -->`."""
    place = re.compile(rf"(?<=<!-- table: {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    if not place.search(page):
        raise BenchError("no place", f"{PAGE} lacks <!-- table: {name} -->")
    return place.sub(lambda _: f"\n{table}\n", page)


def main(parser: ArgumentParser, arguments: Sequence[str]) -> int:
    parser.description = __doc__
    parser.parse_args(arguments)
    saved = {name: each for name in COMPILERS if (each := Headline.load(name)).comparisons}
    scaling = load_scaling()
    if not saved and not scaling:
        raise BenchError("no figures", "measure some first, with --save")

    page = PAGE.read_text()
    for name, each in saved.items():
        table = comparisons_table(each.comparisons.values(), with_goals=name == CLANG.name)
        page = _with_table(page, name, table)
    if table := modules_table({COMPILERS[name].title: each for name, each in saved.items()}):
        page = _with_table(page, "modules", table)
    PAGE.write_text(page)

    if CLANG.name in saved:
        draw_ratios(saved[CLANG.name].comparisons.values(), PICTURES / "compile_time.svg")
    if scaling:
        draw_scaling(list(scaling.values()), PICTURES / "scaling.svg")
    return 0
