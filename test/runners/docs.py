"""Writes each C++ block of some Markdown pages to a source file, and lists them for test/docs.cmake."""

import argparse
import re
from pathlib import Path

CPP_BLOCK = re.compile(r"^ *```(?:cpp|c\+\+|cuda|hip)\b[^\n]*\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
COMMENT = re.compile(r"//.*")


def languages_of(code: str) -> str:
    """A kernel is built for both vendors, unless it includes one's header."""
    if "#include <hip/" in code:
        return "HIP"
    if "#include <cuda" in code:
        return "CUDA"
    return "HIP CUDA" if "__global__" in code else "CXX"


def traits_of(block: str) -> str:
    """The arguments of `add_docs_block` after the name."""
    code = COMMENT.sub("", block)
    patterns = {"MAIN": r"\bint main\(", "IMPORTS": r"^ *import "}
    traits = [trait for trait, pattern in patterns.items() if re.search(pattern, code, re.MULTILINE)]
    return " ".join([*traits, "LANGUAGES", languages_of(code)])


def write_if_changed(path: Path, text: str) -> None:
    """An untouched file is not rebuilt."""
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("pages", type=Path, nargs="*")
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)

    calls = []
    for page in arguments.pages:
        text = page.read_text()
        page_name = re.sub(r"\W", "_", str(page.relative_to(arguments.root).with_suffix("")))
        for number, block in enumerate(CPP_BLOCK.finditer(text), start=1):
            name = f"{page_name}_{number}"
            line = text.count("\n", 0, block.start(1)) + 1
            write_if_changed(arguments.output / f"{name}.cpp", f'#line {line} "{page}"\n{block[1]}')
            calls.append(f"add_docs_block({name} {traits_of(block[1])})\n")
    write_if_changed(arguments.output / "blocks.cmake", "".join(calls))


if __name__ == "__main__":
    main()
