"""Runs values.cpp under gdb with the installed printers: `test_printers.py GDB PRINTERS PROGRAM`."""

import math
import re
import subprocess
import sys
import unittest
from pathlib import Path

GDB, PRINTERS, PROGRAM = sys.argv[1:]
SOURCE = Path(__file__).with_name("values.cpp").read_text()


def debug(*commands):
    """The output of the program, and of the commands in its `main`."""
    script = [f"source {PRINTERS}", "run", "frame function main", *commands]
    options = [option for command in script for option in ("-ex", command)]
    return subprocess.check_output(
        [GDB, "-batch", "-nx", *options, PROGRAM], stderr=subprocess.STDOUT, text=True
    )


def printed(output):
    return re.findall(r"^\$\d+ = (.*)", output, re.MULTILINE)


class Printers(unittest.TestCase):
    def test_each_variable_shows_as_its_comment_says_and_as_the_library_prints_it(self):
        cases = re.findall(r"// shows: (.*)\n.*?auto (\w+) =", SOURCE)
        self.assertEqual(len(cases), SOURCE.count("// shows:"))
        output = debug(*(f"print {name}" for _, name in cases))
        self.assertNotIn("Python Exception", output)
        by_library = re.findall(r"^library: (.*)", output, re.MULTILINE)[: len(cases)]
        for (expected, name), text, library_text in zip(cases, printed(output), by_library, strict=True):
            with self.subTest(name):
                self.assertEqual(text, expected.replace("<200 zeros>", "0," * 200))
                if name not in ("foreign", "long_array"):
                    self.assertEqual(text, library_text)

    def test_every_narrow_float_shows_as_the_library_decodes_it(self):
        (text,) = printed(debug("set print elements unlimited", "print formats"))
        lists = re.findall(r"\(([^()]+)\)", re.sub(r"-?nan\(\w+\)", "nan", text))
        self.assertEqual(len(lists), 16)
        for codes, floats in zip(lists[::2], lists[1::2], strict=True):
            for shown, decoded in zip(codes.split(","), floats.split(","), strict=True):
                self.assertTrue(
                    shown == decoded or math.isclose(float(shown), float(decoded), rel_tol=1e-5),
                    (shown, decoded),
                )


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
