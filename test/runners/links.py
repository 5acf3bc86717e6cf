"""Checks that each relative link in the Markdown pages leads to a file, and to a heading if it names one."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
CODE = re.compile(r"`[^`\n]*`")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]*))?\)")


def anchors_of(page: Path) -> set[str]:
    headings = HEADING.findall(BLOCK.sub("", page.read_text()))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults_of(page: Path) -> Iterator[str]:
    for path, anchor in LINK.findall(CODE.sub("", BLOCK.sub("", page.read_text()))):
        target = page.parent / path if path else page
        if not target.exists():
            yield f"{page}: there is no {path}"
        elif anchor and anchor not in anchors_of(target):
            yield f"{page}: {target.name} has no heading #{anchor}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    root = parser.parse_args().root
    pages = sorted([*root.glob("*.md"), *root.glob("docs/**/*.md")])
    faults = [fault for page in pages for fault in faults_of(page)]
    print("\n".join(faults) or f"The links of {len(pages)} pages hold.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
