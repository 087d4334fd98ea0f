"""Writing a course, as far as that goes without nbgrader. tests/grading has the rest."""

import re
from pathlib import Path

import pytest
from downloads import (
    CASES,
    MAZES,
    code,
    contents,
    markdown,
    notebook_of,
    read,
    refusal,
    stub,
    succeed,
    unpack,
    write_lessons,
)

from bfskit.classroom.course import LABS, release, write_course
from bfskit.classroom.course.settings import read_shares
from bfskit.classroom.course.withholding import CodeSieve
from bfskit.classroom.grading.lessons import Lesson
from bfskit.exercises import Shares

FIRST = "00_breadth_first_search.ipynb"


@pytest.fixture(scope="module", autouse=True)
def without_nbgrader():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(release, "HAS_NBGRADER", False)
        yield


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_lessons("mine", {FIRST: MAZES})


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A course of the kit's own lessons."""
    folder = tmp_path_factory.mktemp("course")
    write_course(folder)
    return folder


@pytest.fixture(scope="module")
def lessons(made):
    return [Lesson(path) for path in made.glob("source/*/*.ipynb")]


def test_the_manual_gives_each_labs_points(lessons):
    manual = (CASES.parents[1] / "docs/teaching.md").read_text("utf-8")
    for lab in LABS:
        own = [lesson for lesson in lessons if lesson.path.parent.name == lab]
        points = sum(cell.points for lesson in own for cell in lesson.marked)
        (row,) = [line for line in manual.splitlines() if line.startswith(f"| `{lab}`")]
        assert row.endswith(f"| {points} |")


def test_a_lab_defines_each_exercise_only_in_its_answer_cell(lessons):
    for lesson in lessons:
        for name in lesson.exercises:
            pattern = re.compile(rf"(?m)^def {name}\(")
            assert [cell.grade_id for cell in lesson.cells if pattern.search(cell.source)] == [name]


def test_a_handout_says_how_to_hand_in_and_has_no_spoiler(lessons):
    for lesson in lessons:
        assert ("Handing in" in lesson.cells[1].source) == bool(lesson.exercises)
        for cell in lesson.notebook.cells:
            assert "spoiler" not in cell.metadata.get("tags", [])


def test_a_notebook_is_known_by_its_content(lessons):
    for own in lessons:
        assert max(lessons, key=lambda lesson: lesson.likeness(own.cells)) is own


def test_the_teachers_pages_stay_with_the_teacher():
    links = markdown("[Inputs](../docs/inputs.md) and [marks](../docs/teaching.md#Marks)")
    write_lessons("mine", {FIRST: notebook_of(links)})
    succeed("course", "course", "--from", "mine")
    handed_out = {path.name for path in Path("course/source/lab1/docs").iterdir()}
    kept = {"teaching.md", "contributing.md", "labs.md", "key.md"}
    assert "inputs.md" in handed_out and not handed_out & kept
    assert kept <= {path.name for path in Path("course/teacher").iterdir()}
    (cell,) = read(Path("course/source/lab1", FIRST))["cells"]
    assert cell["source"] == "[Inputs](docs/inputs.md) and marks"


def test_each_course_has_a_seed_of_its_own_that_no_lab_holds(made):
    succeed("course", "course", "--from", "mine")
    seed = Path("course/seed.txt").read_bytes()
    succeed("course", "course")
    assert Path("course/seed.txt").read_bytes() == seed != (made / "seed.txt").read_bytes()
    holders = [path.name for path, text in contents("course").items() if seed.strip() in text]
    assert holders == ["seed.txt"]


def test_the_teachers_shares_reach_the_students_own_checks():
    succeed("course", "course", "--from", "mine")
    assert read_shares(Path("course")).slow == 0.8
    Path("course/shares.toml").write_text("one_slip = 0.9\ntwo_slips = 0\nmost = 0.5\nslow = 1")
    succeed("course", "course")
    test = read(Path("course/source/lab1", FIRST))["cells"][-1]["source"]
    assert "Shares(one_slip=0.9, two_slips=0, most=0.5, slow=1)" in test


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0.6", "60", "from 0 to 1"),
        ("0.6", "0,6", "line 5"),
        ("one_slip", "oneslip", "oneslip"),
        ("slow = 0.8", "", "no share called slow"),
    ],
)
def test_a_slip_in_the_shares_is_named(old, new, cause):
    succeed("course", "course", "--from", "mine")
    path = Path("course/shares.toml")
    path.write_text(path.read_text().replace(old, new))
    assert re.search(f"shares.toml.*{cause}", refusal("course", "course"))


@pytest.mark.parametrize(
    ("tag", "check", "cause"),
    [
        ("points:2", "print(1)", "no check after"),
        ("points:2", "check('degrees', degrees)", "Exercise itself"),
        ("points:two", "check('neighbors', degrees)", "points:two"),
    ],
)
def test_a_slip_in_a_lesson_is_named(tag, check, cause):
    write_lessons("mine", {"own.ipynb": notebook_of(stub("degrees", "graph", tag), code(check))})
    assert re.search(f"own.ipynb.*{cause}", refusal("course", "course", "--from", "mine"))


def test_what_is_dropped_from_the_lessons_is_removed_or_named():
    write_lessons("mine", {"00_extra.ipynb": MAZES, "03_later.ipynb": MAZES})
    succeed("course", "course", "--from", "mine")
    Path("mine/notebooks/00_extra.ipynb").unlink()
    Path("mine/notebooks/03_later.ipynb").unlink()
    printed = succeed("course", "course")
    assert "lab3 is no longer in the lessons" in printed
    assert Path("course/source/lab3/03_later.ipynb").exists()
    assert "00_extra.ipynb" in printed and not Path("course/source/lab1/00_extra.ipynb").exists()


@pytest.mark.parametrize("under_way", ["", "release/lab1", "submitted/a/lab1"])
def test_a_course_of_the_first_release_is_updated_unless_under_way(under_way):
    unpack("first", ".")
    Path("course", under_way).mkdir(parents=True, exist_ok=True)
    succeed("course", "course", "--from", "mine")
    is_updated = b"# Mazes" in Path("course/source/lab1", FIRST).read_bytes()
    assert is_updated == (not under_way)


def test_a_handout_of_the_second_release_stays_if_its_exercises_would_change():
    unpack("second", ".")
    before = contents("course/source") | contents("course/release")
    assert "Left lab1 as it is" in succeed("course", "course", "--from", "mine")
    assert contents("course/source") | contents("course/release") == before


@pytest.mark.parametrize("earlier", ["first", "second", "third"])
def test_an_earlier_course_keeps_its_shares_and_its_settings(earlier):
    unpack(earlier, "old")
    config = Path("old/course/nbgrader_config.py")
    settings = config.read_text()
    succeed("course", "old/course", "--from", "mine")
    assert read_shares(Path("old/course")) == Shares(0.6, 0.4, 0.8, 1)
    assert config.read_text().startswith(settings) and "refuse_autograde" in config.read_text()


def test_what_needs_a_solution_is_left_out_with_it():
    first = "import os, tools\nSIZE = 3\n\n# The trick.\n@cache\ndef solve(n):\n    return n\n"
    second = "%time 1\nBEST = solve(SIZE)\ndef area(solve):\n    return solve\nprint(BEST)"
    sieve = CodeSieve({first: {5}}, secret_modules={"tools"})
    assert sieve.sifted(first) == "SIZE = 3"
    assert sieve.sifted(second) == "%time 1\ndef area(solve):\n    return solve"
    assert not sieve.can_run("assert area(1) == solve(1)")
    sieve.keep("def solve(n): ...")
    assert sieve.can_run("assert area(1) == solve(1)")
