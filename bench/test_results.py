"""What the benchmark publishes must follow from what it measured."""

import tempfile
import unittest
from pathlib import Path

from compile_time.process import Usage
from compile_time.results import Comparison, Curves, Headline, Timing, load_scaling, save_scaling
from compile_time.table import comparisons_table, figure, modules_table
from compile_time.workload import KILN, Goal


def against(ours, theirs, goal=None):
    """Each side is its turns, and its header takes a second."""
    timings = {
        KILN: Timing(ours, [1.0] * len(ours), 100),
        "Mp11": Timing(theirs, [1.0] * len(ours), 300),
        "Hana": Timing([99] * len(ours), [1.0] * len(ours), 9),
    }
    return Comparison("job", goal or Goal(), timings)


def last_row(comparison):
    return comparisons_table([comparison], with_goals=True).splitlines()[-1]


class Results(unittest.TestCase):
    def test_a_ratio_is_of_the_means_less_the_header(self):
        # The machine was slower in the second turn, for both sides alike.
        row = last_row(against([2.5, 3.5], [16.0, 26.0], Goal(5, 20)))
        self.assertEqual(row, "| job | 2.0 | Mp11 20; Hana 98 | **10** | 100 | 300 | 5 | 20 | required |")

    def test_a_difference_within_the_noise_gives_no_ratio(self):
        for comparison in (against([5.0], [5.2]), against([5.0, 5.0], [4.8, 6.0])):
            self.assertIn("| within noise |", last_row(comparison))

    def test_a_time_too_short_to_tell_gives_a_bound(self):
        # The noise is 3% of each file's time: 0.063 for kiln, and 0.66 for the peer.
        row = last_row(against([1.1], [21.0]))
        self.assertIn("| under 0.19 |", row)
        self.assertIn("| over 102 |", row)

    def test_turns_that_disagree_give_a_bound(self):
        self.assertIn("| over 9.2 |", last_row(against([2.0, 3.0], [21.0, 21.0])))

    def test_goals(self):
        for goal, met in ((Goal(11), "no"), (Goal(5, 10), "aim"), (Goal(5, memory_share=0.3), "no")):
            self.assertTrue(last_row(against([3.0], [21.0], goal)).endswith(f"| {met} |"))

    def test_figures(self):
        self.assertEqual([figure(x) for x in (0.0312, 1, 9.96, 123.4)], ["0.031", "1.0", "10", "123"])

    def test_saving_adds_to_what_was_saved(self):
        first, second = against([3.0], [21.0]), Comparison("other", failures={KILN: "fails"})
        builds = {"kiln::core": Usage(1.5, 120)}
        curves = Curves("job", "length", 15, {8: first, 80: second})
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            Headline({"a": second}, builds).save("clang", folder)
            Headline({"a": first, "b": second}).save("clang", folder)
            save_scaling({"a": curves}, folder)
            save_scaling({"b": curves}, folder)
            self.assertEqual(Headline.load("clang", folder), Headline({"a": first, "b": second}, builds))
            self.assertEqual(load_scaling(folder), {"a": curves, "b": curves})
        self.assertIn("| `kiln::core` | 1.5 | 120 |", modules_table({"Clang": Headline({}, builds)}))


if __name__ == "__main__":
    unittest.main()
