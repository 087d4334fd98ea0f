"""The checker on a sample of tests/learners. benchmarks/checking.py runs them all."""

import json
from pathlib import Path
from runpy import run_path

import pytest
from attempts import build, first_finding

from bfskit.exercises import check, step_into

FOLDER = Path(__file__).with_name("learners")
SETS = {path.stem: run_path(str(path)) for path in sorted(FOLDER.glob("set_*.py"))}
GRADED = json.loads((FOLDER / "set_d.json").read_text("utf-8"))
ATTEMPTS = SETS["set_d"]["ATTEMPTS"]
USEFUL = {ATTEMPTS[int(n)][0]: n for n, each in GRADED.items() if each["grade"] == "useful"}


@pytest.mark.parametrize("name", USEFUL)
def test_a_finding_that_was_graded_useful_is_still_given(name):
    """If its words have changed, read it beside the attempt, and grade it again."""
    source = ATTEMPTS[int(USEFUL[name])][2]
    assert first_finding(check(name, build(name, source))) == GRADED[USEFUL[name]]["finding"]


@pytest.mark.parametrize("title", SETS)
def test_attempts_get_their_labels_verdict_and_can_be_stepped_through(title):
    for name, fault, source in SETS[title]["ATTEMPTS"][::30]:
        assert check(name, build(name, source)).passed == (fault is None), (name, fault)
        assert step_into(name, build(name, source)).line, (name, fault)


def test_an_answer_with_no_search_earns_next_to_nothing():
    for name, source in SETS["set_d"]["NO_SEARCH"][::4]:
        assert check(name, build(name, source), seed=0).score <= 0.15, source
