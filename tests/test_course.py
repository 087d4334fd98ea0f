"""Handing out and taking in, as far as that goes without nbgrader. tests/grading has the rest."""

import io
import json
import re
import shutil
from pathlib import PurePosixPath

import nbformat
import pytest
from downloads import (
    CASES,
    NEIGHBORS,
    STACK,
    STEPS,
    answered,
    code,
    dead_links,
    first_release,
    grade_id,
    place,
    read,
    second_release,
    zipped,
)

from bfskit.classroom import course
from bfskit.classroom.cli import main
from bfskit.classroom.files import KIT, TEACHERS
from bfskit.classroom.grading import alike, collect
from bfskit.classroom.grading.prepare import Lesson, read_cells
from bfskit.classroom.roster import Student, read_roster
from bfskit.exercises.catalog import EXERCISES, WARM_UPS
from bfskit.exercises.hints import solution_source
from gridlib import InputError

FIRST = "source/lab1/00_breadth_first_search.ipynb"
CANVAS, MOODLE, GERMAN = (
    read_roster((CASES / f"rosters/{name}.csv").read_bytes())
    for name in ("canvas", "moodle", "moodle-german")
)


@pytest.fixture(scope="module", autouse=True)
def without_nbgrader():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(course, "HAS_NBGRADER", False)
        yield


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    course.write_course(folder)
    return folder


def test_the_manual_gives_each_labs_points(made):
    manual = (CASES.parents[1] / "docs/teaching.md").read_text("utf-8")
    for lab in course.LABS:
        cells = [
            cell for path in made.glob(f"source/{lab}/*.ipynb") for cell in read(path)["cells"]
        ]
        points = sum(cell["metadata"].get("nbgrader", {}).get("points", 0) for cell in cells)
        (row,) = [line for line in manual.splitlines() if line.startswith(f"| `{lab}`")]
        assert row.endswith(f"| {points} |")


def test_a_lab_defines_each_exercise_only_in_its_answer_cell(made):
    for lesson in map(Lesson, made.glob("source/*/*.ipynb")):
        cells = read_cells(json.dumps(lesson.notebook))
        for name in lesson.exercises:
            assert [cell.grade_id for cell in cells if f"\ndef {name}(" in f"\n{cell.source}"] == [
                name
            ]


@pytest.mark.parametrize(
    ("check", "cause"),
    [("print(1)", "no check after"), ("check('degrees', degrees)", "Exercise itself")],
)
def test_a_teachers_slip_is_named(tmp_path, capsys, check, cause):
    cells = [code("def degrees(graph): ...", tags=["exercise"]), code(check)]
    (tmp_path / "notebooks").mkdir()
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    (tmp_path / "notebooks/own.ipynb").write_text(json.dumps(notebook))
    assert main(["course", str(tmp_path / "course"), "--from", str(tmp_path)]) == 1
    error = capsys.readouterr().err
    assert "own.ipynb" in error and cause in error


@pytest.mark.parametrize("under_way", ["", "release/lab1", "submitted/a/lab1"])
def test_a_course_of_the_first_release_is_updated_unless_under_way(tmp_path, made, under_way):
    first_release(tmp_path)
    folder = tmp_path / "course"
    (folder / under_way).mkdir(parents=True, exist_ok=True)
    before = (folder / FIRST).read_bytes()
    course.write_course(folder)
    assert (folder / FIRST).read_bytes() == (before if under_way else (made / FIRST).read_bytes())


def test_an_earlier_handout_is_updated_only_if_its_exercises_stay(tmp_path):
    for name, lessons in [("same", "00*"), ("fewer", "00_*")]:
        second_release(tmp_path / name)
        (own := tmp_path / name / "notebooks").mkdir()
        for path in KIT.glob(f"notebooks/{lessons}"):
            shutil.copy(path, own)
        course.write_course(tmp_path / name / "course", tmp_path / name)
        assert (b"Handing in" in (tmp_path / name / "course" / FIRST).read_bytes()) == (
            name == "same"
        )


@pytest.mark.parametrize(
    ("roster", "name", "expected"),
    [
        (CANVAS, "alphalearner_101_9_00_breadth_first_search.ipynb", "Alpha"),
        (CANVAS, "submissions/alphalearner_LATE_102_101_lab (1).ipynb", "Beta"),
        (CANVAS, "alphalearner_555_101_lab.ipynb", ""),
        (CANVAS, "team_a_101_9001_x.ipynb", "Alpha"),
        (CANVAS, "team_1_LATE_102_9001_00_x.ipynb", "Beta"),
        (CANVAS, "team_1_102_9001_00_x.ipynb", "Beta"),
        (CANVAS, "stranger_555_101_00_x.ipynb", ""),
        (CANVAS, "anon_Xy3Zk_9001_x.ipynb", ""),
        (GERMAN, "Ann Alpha_7_assignsubmission_file_/lab.ipynb", "Ann Alpha"),
        (MOODLE, "Participant_7_assignsubmission_file_/lab.ipynb", ""),
        (CANVAS, "101/lab.ipynb", "Alpha"),
        (MOODLE, "betalearner_102_9_lab.ipynb", "Beta"),
        (MOODLE, "Learner Alpha_7_assignsubmission_file_/Learner Beta.ipynb", "Alpha"),
        (MOODLE, "all/Beta Léarner_7_assignsubmission_file/lab.ipynb", "Beta"),
        (MOODLE, "Learner Beta_7_assignsubmission_file_lab.ipynb", "Beta"),
        (MOODLE, "Learner Gamma_7_assignsubmission_file_/Learner Beta.ipynb", ""),
        (MOODLE, "Alpha@example.org/lab.ipynb", "Alpha"),
    ],
)
def test_whose_a_file_is(roster, name, expected):
    found = collect.senders(PurePosixPath(name), roster)
    assert [student.name.replace("Learner", "").strip(", ") for student in found] == [
        expected
    ] * bool(expected)


def test_an_archive_is_never_unpacked_and_has_limits(tmp_path, monkeypatch):
    own = zipped(io.BytesIO(), {"a.ipynb": "1", ".ipynb_checkpoints/a.ipynb": "2"}).getvalue()
    files = {"../up.ipynb": "3", "own.zip": own, "cut.zip": own[:40], "big": " " * 2**21}
    download = zipped(tmp_path / "all.zip", files)
    monkeypatch.setattr(collect, "MAX_FILE_BYTES", 2**20)
    assert {str(name): content for name, content in collect.downloaded(download)} == {
        "../up.ipynb": b"3",
        "own.zip/a.ipynb": b"1",
        "cut.zip": "cannot be read (found no whole zip file; expected a zip file, or a folder)",
        "big": "is over 1 MiB",
    }
    assert list(tmp_path.iterdir()) == [download] and not (tmp_path / "../up.ipynb").exists()
    monkeypatch.setattr(collect, "MAX_ARCHIVE_BYTES", 2**20)
    with pytest.raises(InputError, match="too large an archive"):
        next(collect.downloaded(download))
    download.write_bytes(download.read_bytes()[:-30])
    with pytest.raises(InputError, match="no whole zip"):
        next(collect.downloaded(download))


def copy_the_answer(cells, at):
    cells.insert(at + 1, cells[at])


def mend_a_copy_at_the_end(cells, at):
    cells.append(cells[at])
    cells[at] = cells[at] | {"source": STACK}


def paste_the_stub_again(cells, at):
    stub = "def shortest_steps(a):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    cells.insert(at + 1, cells[at] | {"source": stub})


def type_in_the_test(cells, at):
    cells[at + 1]["source"] = cells[at]["source"]
    del cells[at]


def reuse_the_name(cells, at):
    cells.insert(at + 2, code("def shortest_steps(other): ..."))


def try_it_out(cells, at):
    cells[at]["source"] += "\nprint(\n    shortest_steps(set(), 9, 9, (0, 0), (9, 9))\n)"


def lose_all_roles(cells, at):
    for cell in cells:
        cell["metadata"] = {}


@pytest.mark.parametrize(
    "mishap",
    [
        copy_the_answer,
        mend_a_copy_at_the_end,
        paste_the_stub_again,
        type_in_the_test,
        reuse_the_name,
        try_it_out,
        lose_all_roles,
        lambda cells, at: cells.pop(at + 1),
        lambda cells, at: cells.insert(0, cells.pop(at + 1)),
        lambda cells, at: cells.insert(at + 1, cells[at + 1]),
        lambda cells, at: cells[at + 1].update(source="4"),
    ],
)
def test_the_teachers_test_follows_the_students_answer(made, mishap):
    lesson = Lesson(made / FIRST)
    notebook = answered(read(made / FIRST), neighbors=NEIGHBORS, shortest_steps=STEPS)
    mishap(notebook["cells"], place(notebook, "shortest_steps"))
    result = nbformat.from_dict(lesson.prepared(read_cells(json.dumps(notebook))))
    nbformat.validate(result)
    roles = [sorted(filter(None, map(grade_id, n.cells))) for n in (result, lesson.notebook)]
    assert roles[0] == roles[1]
    at = place(result, "check_shortest_steps")
    assert [c.source for c in result.cells[:at] if "def shortest_steps" in c.source][-1].startswith(
        STEPS
    )
    teachers = lesson.notebook.cells[place(lesson.notebook, "check_shortest_steps")]
    assert result.cells[at].source == teachers.source


def test_a_notebook_is_known_by_its_content(made):
    lessons = list(map(Lesson, made.glob("source/*/*.ipynb")))
    for own in lessons:
        cells = read_cells(json.dumps(own.notebook))
        assert [lesson for lesson in lessons if lesson.likeness(cells)] == [own]


def test_a_handout_says_how_to_hand_in_and_gives_nothing_away(made):
    for lesson in map(Lesson, made.glob("source/*/*.ipynb")):
        assert ("Handing in" in lesson.cells[1].source) == bool(lesson.exercises)
        for cell in lesson.notebook.cells:
            assert "spoiler" not in cell.metadata.get("tags", [])
            if cell.cell_type == "code" and re.search(r"import .*\bhint\b", cell.source):
                assert "withhold_solutions()" in cell.source


def test_the_plans_and_keys_stay_with_the_teacher(made):
    assert (made / "teacher/labs.md").exists()
    for name in TEACHERS:
        assert not list(made.glob(f"source/**/{name.name}"))


def test_no_link_leads_out_of_a_lab_or_the_teachers_folder(made):
    for folder in [made / "teacher", *made.glob("source/*")]:
        assert dead_links(folder) == []


def test_each_course_has_a_seed_of_its_own_that_no_lab_holds(tmp_path, made):
    seed = (made / "seed.txt").read_bytes()
    course.write_course(made)
    course.write_course(tmp_path)
    assert (made / "seed.txt").read_bytes() == seed != (tmp_path / "seed.txt").read_bytes()
    files = [path for path in made.rglob("*") if path.is_file()]
    assert [path.name for path in files if seed.strip() in path.read_bytes()] == ["seed.txt"]


def listed(made, **codes):
    """What the summary would list for students who each wrote one cell."""
    lab = list(map(Lesson, made.glob("source/*/*.ipynb")))
    work = {Student(n, n): read_cells(json.dumps({"cells": [code(c)]})) for n, c in codes.items()}
    return {
        (kind, "".join(map(str, students)), *exercises)
        for (kind, students), exercises in alike.likenesses(work, lab).items()
    }


def disguised(source):
    for old, new in [("queue", "todo"), ("distances", "d"), ("cell", "spot"), ("seen", "been")]:
        source = re.sub(rf"(?<![.\w]){old}\b", new, source)
    return re.sub(r"(?m)^(def .*:)$", r'\1  # mine\n    """Mine."""\n\n    print(1)', source)


def test_every_pasted_solution_is_listed_unless_it_is_small(made):
    pasted = "\n".join(disguised(solution_source(name)) for name in EXERCISES)
    ((kind, _, *exercises),) = listed(made, a=pasted)
    assert kind == "the kit's solution" and not WARM_UPS & set(exercises)
    assert set(exercises) == set(EXERCISES) - WARM_UPS


def test_what_an_earlier_release_showed_is_listed(tmp_path, made):
    first_release(tmp_path)
    second_release(tmp_path / "second")
    cells = read_cells((tmp_path / "course" / FIRST).read_bytes())
    (hinted,) = (cell.source for cell in cells if cell.grade_id == "shortest_steps")
    cells = read_cells((tmp_path / "second/course" / FIRST).read_bytes())
    (suspect,) = (cell.source for cell in cells if cell.source.startswith("def suspect"))
    mended = suspect.replace("(height) for y in range(width)", "(width) for y in range(height)")
    assert mended != suspect
    assert listed(
        made,
        a=disguised(hinted),
        b=mended.replace("suspect", "shortest_steps"),
        c=f"{mended}\nshortest_steps = suspect",
        d=f"{mended}\n{STEPS}",
    ) == {
        ("the kit's solution", "a", "shortest_steps"),
        ("the bug hunt's function, or nearly", "bc", "shortest_steps"),
    }


def test_only_a_match_that_stands_out_is_listed(made):
    common = dict.fromkeys("cdefg", NEIGHBORS + STEPS)
    assert listed(made, a=STACK, b=disguised(STACK), h=NEIGHBORS, **common) == {
        ("the same as each other", "ab", "shortest_steps")
    }
