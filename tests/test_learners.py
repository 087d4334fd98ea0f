"""The checker on the attempts in tests/learners."""

import pytest
from attempts import SETS, read_set

from bfskit.exercises import check, step_into


@pytest.mark.thorough
@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_attempts_get_their_labels_verdict_and_can_be_stepped_through(path):
    for attempt in read_set(path):
        report = check(attempt.exercise, attempt.function())
        assert report.passed == (attempt.verdict != "wrong"), attempt
        assert step_into(attempt.exercise, attempt.function()).line, attempt
