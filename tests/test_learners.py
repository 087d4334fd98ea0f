"""The checker on the attempts in tests/learners."""

import pytest
from attempts import SETS, read_set

from bfskit.exercises import check


@pytest.mark.thorough
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_right_attempts_pass_and_failures_are_explained_and_can_be_stepped_through(path):
    for attempt in read_set(path):
        report = check(attempt.exercise, attempt.function())
        assert report.passed or attempt.verdict == "wrong", attempt
        assert report.scales is False or report.passed == (attempt.verdict != "wrong"), attempt
        if not report.passed:
            assert report.findings, attempt
            assert report.stepper().line, attempt
