"""A course of each earlier release is graded with the same marks, old imports and all."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from downloads import (
    NEIGHBORS,
    SLOW,
    STACK,
    STEPS,
    answered,
    canvas_roster,
    fill_in,
    posted,
    read,
    succeed,
    unpack,
    zipped,
)
from nbgrader.api import Gradebook

FIRST = "00_breadth_first_search.ipynb"
MARKS = "course/marks/lab1.csv"
# The first two releases' notebooks import `deque` in the same cell as the modules that have moved.
NEEDS_OLD_IMPORT = STEPS.replace("    if start in", "    assert Scene\n    if start in")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def grade(*words):
    return succeed("grade", "course", "lab1", *words, "--roster", "roster.csv")


@pytest.mark.parametrize(
    ("release", "folder", "for_a_slip"), [("first", "source", "1"), ("second", "release", "3.4")]
)
def test_new_work_gets_the_marks_that_its_release_gave(release, folder, for_a_slip):
    unpack(release, ".")
    Path("course/seed.txt").write_text("the same cases in every run of this test")
    handout = read(Path("course", folder, "lab1", FIRST))
    answers = {"right": NEEDS_OLD_IMPORT, "slow": SLOW, "slip": STACK}
    files = {
        f"a_{number}_1_{FIRST}": answered(handout, neighbors=NEIGHBORS, shortest_steps=steps)
        for number, steps in enumerate(answers.values(), start=100)
    }
    canvas_roster("roster.csv", answers)
    grade(zipped("all.zip", files))
    assert posted(MARKS) == {"right": "5", "slow": "5", "slip": for_a_slip}


@pytest.fixture
def earlier_marks():
    unpack("third", ".")
    assert len(posted(MARKS)) == 3
    return posted(MARKS)


@pytest.mark.parametrize("words", [[], ["submissions.zip"], ["submissions.zip", "--again"]])
def test_a_graded_course_keeps_its_marks_and_comments(earlier_marks, words):
    database = Path("course/gradebook.db").read_bytes()
    Path(MARKS).unlink()
    grade(*words)
    assert posted(MARKS) == earlier_marks
    assert Path("course/gradebook.db").read_bytes() == database
    pages = Path("course/marks/lab1/feedback")
    assert "Write the search yourself." in next(pages.glob("gamma*")).read_text("utf-8")
    assert "data:image/png" in next(pages.glob("beta*")).read_text("utf-8")


def test_earlier_marks_follow_a_new_name_but_not_new_work(earlier_marks):
    canvas_roster("roster.csv", ["Omega, Ann", "Beta, Bo", "Gamma, Gil"])
    with zipfile.ZipFile("submissions.zip") as archive:
        gils = json.loads(archive.read("gammagil_102_9102_00_mazes.ipynb"))
    late = {"gammagil_LATE_102_9200_00_mazes.ipynb": answered(gils, shortest_steps=STEPS)}
    printed = grade(zipped("late.zip", late))
    assert posted(MARKS) == {"Omega, Ann": "9.5", "Beta, Bo": earlier_marks["Beta, Bo"]}
    assert re.search("Gamma.*1.5 for shortest_steps was set for earlier work", printed)
    assert "not on this roster" not in printed


def test_the_later_of_the_sheet_and_the_formgrader_counts(earlier_marks):
    grade()
    fill_in("course/marks/lab1/by_hand.csv", "Gamma, Gil", "shortest_steps", points="3")
    grade()
    assert posted(MARKS)["Gamma, Gil"] == "7"
    with Gradebook("sqlite:///course/gradebook.db", "bfs") as gradebook:
        place = ("00_mazes", "lab1", "gamma-gil-37834f2f")
        gradebook.find_grade("check_shortest_steps", *place).manual_score = 0.5
        gradebook.db.commit()
    grade()
    assert posted(MARKS)["Gamma, Gil"] == "4.5"
