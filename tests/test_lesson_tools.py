"""Bug hunts, on cases that no lesson has."""

import pytest

from bfskit.exercises import bug_hunt


@pytest.mark.parametrize(
    ("name", "case", "words"),
    [
        ("shortest_steps", (set(), 2, 2, (0, 0), (5, 1)), "goal (5, 1) is off the map"),
        ("shortest_steps", ({(9, 9)}, 2, 2, (0, 0), (1, 1)), "a wall at 9,9"),
        ("shortest_steps", (set(), 2), "height"),
        ("first_blocker", ([(3, 0)], 3), "3,0"),
        ("count_within", (10, -1), "-1"),
        ("crossing_time", (["#.##", "#..#", "#.#", "##.#"],), "line 3"),
    ],
)
def test_a_case_that_breaks_the_rules_fools_nobody(name, case, words):
    hunt = bug_hunt(name, lambda *_: "always wrong", *case)
    assert not hunt.fooled and words in hunt.detail


def test_a_suspect_is_fooled_by_a_crash_but_not_by_another_right_answer():
    case = set(), 2, 2, (0, 0), (1, 1)
    assert "ZeroDivisionError" in bug_hunt("shortest_steps", lambda *_: 1 / 0, *case).detail
    for corner in [(0, 1), (1, 0)]:
        assert not bug_hunt(
            "shortest_route", lambda *_, c=corner: [(0, 0), c, (1, 1)], *case
        ).fooled
