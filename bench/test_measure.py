"""The benchmark gives a time only to a side that builds and is right. $CXX names the compiler."""

import os
import tempfile
import unittest
from pathlib import Path
from unittest.mock import patch

from compile_time.compilers import Compiler
from compile_time.measure import Bench
from compile_time.workload import KILN, Side, Workload

DRIVER = 'extern "C" int printf(const char*, ...);\nint answer();\nint main() { printf("%d", answer()); }\n'
TURNS = 2


def side(library, answer):
    return Side(library, "using result = int;\n", f"result answer() {{ return {answer}; }}\n", DRIVER)


def compare(*sides, module_flags=None, **options):
    compiler = Compiler("any", os.environ.get("CXX", "c++"), module_flags=module_flags)
    with tempfile.TemporaryDirectory() as root:
        return Bench(compiler, Path(root), TURNS).compare(Workload("job", sides, expected=[7], **options))


class Measure(unittest.TestCase):
    def check_only_the_right_sides_are_timed(self, **options):
        sides = side(KILN, 7), side("right", "3 + 4"), side("wrong", 8), side("broken", "undeclared")
        result = compare(*sides, **options)
        self.assertEqual(result.failures, {"wrong": "wrong result", "broken": "fails"})
        self.assertEqual(result.timings.keys(), {KILN, "right"})
        for timing in result.timings.values():
            self.assertEqual((len(timing.whole), len(timing.header)), (TURNS, TURNS))

    def test_sides_at_once(self):
        cores = os.sched_getaffinity(0)
        self.check_only_the_right_sides_are_timed()
        self.assertEqual(os.sched_getaffinity(0), cores)

    @patch.multiple("compile_time.measure", _SPELLS=1, _SPELL_SECONDS=0)
    def test_sides_that_alternate(self):
        self.check_only_the_right_sides_are_timed(is_brief=True)

    def test_modules_that_do_not_build_fail_only_their_side(self):
        result = compare(
            side(KILN, 7), side("right", 7), module_flags=("--no-such-flag",), needs_modules=True
        )
        self.assertEqual((result.failures, result.timings.keys()), ({KILN: "fails"}, {"right"}))


if __name__ == "__main__":
    unittest.main()
