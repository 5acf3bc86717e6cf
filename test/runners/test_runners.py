"""The runners must notice each fault that they are there for."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

RUNNERS = Path(__file__).resolve().parent
COMPILER = os.environ.get("CXX", "clang++")


class RunnerTest(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.root = Path(directory.name)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def expect(self, command, status, *texts):
        runner, *arguments = command
        result = subprocess.run(
            [sys.executable, RUNNERS / runner, *arguments], capture_output=True, text=True, check=False
        )
        output = result.stdout + result.stderr
        self.assertEqual(result.returncode, status, output)
        for text in texts:
            self.assertIn(text, output)

    def expect_refusal(self, body, status, text, prelude=""):
        source = self.write("cases.cpp", f"{prelude}\n#if CASE_only\n{body}\n#endif\n")
        self.expect(["refusals.py", source, "--compiler", COMPILER], status, text)

    def test_a_refusal_must_fail_for_its_reason(self):
        failure = 'static_assert(false, "the rule"); // in a quoted line'
        self.expect_refusal(f"// expect: the rule\n{failure}", 0, "1 of 1")
        self.expect_refusal(f"// expect: in a quoted line\n{failure}", 1, "missing: in a quoted line")
        self.expect_refusal(f"// expect: the rule\n// expect-host: law\n{failure}", 1, "missing: law")
        self.expect_refusal(failure, 1, "no `// expect:` line")
        self.expect_refusal("// expect: the rule", 1, "it compiles")
        self.expect_refusal("// expect: the rule", 1, "with no case chosen", prelude=failure)
        self.expect_refusal(f"// expect-gcc: the rule\n{failure}", 1, "neither a case nor an expectation")

    def test_a_refusal_does_not_go_on_for_pages(self):
        failure = '// expect: the rule\nstatic_assert(false, "the rule");\n'
        self.expect_refusal(failure * 200, 1, "more than ")

    if "clang" in COMPILER:

        def test_a_refusal_on_clang_is_one_short_error(self):
            failure = '// expect: the rule\nstatic_assert(false, "the rule");\n'
            self.expect_refusal(failure * 2, 1, "2 errors instead of one")
            self.expect_refusal(f"// most-lines: 2\n{failure}", 1, "more than 2 lines")
            self.expect_refusal(failure * 7, 1, "; more than ")
            self.expect_refusal(f"// expect-clang: 3 < 2\n{failure}", 1, "missing: 3 < 2")

        def test_a_quoted_declaration_may_state_the_rule(self):
            prelude = "class owner {\nprivate: static void g(); // the rule\n};"
            self.expect_refusal("// expect: the rule\nauto x = &owner::g;", 0, "1 of 1", prelude)

        def test_a_refusal_on_clang_shows_its_own_line(self):
            elsewhere = '#ifdef WRONG\nstatic_assert(false, "the rule");\n#endif'
            source = self.write(
                "cases.cpp", f"#if CASE_only\n// expect: the rule\n#define WRONG\n#endif\n{elsewhere}\n"
            )
            self.expect(["refusals.py", source, "--compiler", COMPILER], 1, "it shows no line of the case")

    def test_structure(self):
        self.write("src/kiln/device.hpp", "#pragma once\n#include <kiln/format.hpp>\nint x;\n")
        self.write("src/kiln/tuple.hpp", '#include "kiln/array.hpp"\n')
        self.write("src/kiln/sequence/sort.hpp", '#include "../loop.hpp"\n')
        self.write("src/kiln/stray.hpp", "")
        self.write("src/kiln/core.hpp", "")
        self.write("src/kiln/kernel.hpp", "")
        self.write("modules/kiln.kernel.cppm", "")
        self.write("modules/kiln.known.cppm", "export import kiln.reduce;\nimport kiln.internal.device;\n")
        self.write("modules/kiln.core.cppm", "export import kiln.internal.core;\n")
        self.write("modules/kiln.cppm", "")
        self.expect(
            ["structure.py", self.root],
            1,
            "tuple may not depend on array",
            "sequence may not depend on loop",
            "known may not depend on reduce",
            "stray is on no floor",
            "not an include of a module: int x;",
            "known may not depend on internal.device",
            "it exports an internal unit",
            "device.hpp: tuple is missing",
            "core.hpp: tuple is missing",
            "kiln.core.cppm: tuple is missing",
            "format does not belong here",
        )

    def test_links(self):
        self.write("docs/a.md", "# A `page`, here\n[up](../README.md) `[](auto)`\n```sh\n# code\n```\n")
        self.write("README.md", "[a](docs/a.md#a-page-here) [far](https://example.org)")
        self.expect(["links.py", self.root], 0)
        self.write("README.md", "[a](docs/a.md#code) ![b](b.svg)")
        self.expect(["links.py", self.root], 1, "a.md has no heading #code", "there is no b.svg")

    def test_docs(self):
        blocks = ["import kiln; // no __global__\nint main() {}", "__global__ void kernel() {}"]
        page = self.write("page.md", "```sh\nls\n```\n" + "".join(f"```cpp\n{b}\n```\n" for b in blocks))
        self.expect(["docs.py", self.root, self.root, page], 0)
        self.assertEqual(
            (self.root / "blocks.cmake").read_text(),
            "add_docs_block(page_1 MAIN IMPORTS LANGUAGES CXX)\nadd_docs_block(page_2 LANGUAGES HIP CUDA)\n",
        )
        self.assertEqual((self.root / "page_1.cpp").read_text(), f'#line 5 "{page}"\n{blocks[0]}\n')

    def test_a_reference_page_is_also_built_by_import(self):
        page = self.write(
            "reference/a.md", "```cpp\n#include <kiln/tuple.hpp>\n#include <map>\nint x;\n```\n"
        )
        self.expect(["docs.py", self.root, self.root, page], 0)
        source = (self.root / "reference_a_1_import.cpp").read_text()
        self.assertEqual(source, f'#line 2 "{page}"\n#include <map>\nimport kiln.tuple;\nint x;\n')

    if "clang" in COMPILER:

        def test_exports(self):
            header = (
                "namespace kiln {\nnamespace detail { int hidden; }\nstruct listed {};\nint unlisted();\n}\n"
            )
            self.write("src/kiln/constant.hpp", header)
            names = "using kiln::detail::hidden;\nusing kiln::listed;\n"
            unit = f"export namespace kiln {{\n{names}}} // namespace kiln\n"
            self.write("modules/kiln.constant.cppm", unit)
            self.write("docs/reference/constant.md", "`unlisted()`, and listed outside code.")
            command = ["exports.py", self.root, "--clang", COMPILER]
            faults = [
                "unlisted is not exported",
                "hidden is not a public name",
                "listed is exported, but not",
            ]
            self.expect(command, 1, *faults)
            self.write("docs/reference/constant.md", "`listed`, `unlisted()`")
            self.expect([*command, "--write"], 0)
            self.expect(command, 0, "kiln.constant: listed unlisted\n")


if __name__ == "__main__":
    unittest.main()
