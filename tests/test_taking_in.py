"""From a download to the cells that are graded, and whose they are."""

import io
import json
import re
from pathlib import PurePosixPath

import pytest
from downloads import (
    CASES,
    MAZES,
    NEIGHBORS,
    STACK,
    STEPS,
    answered,
    code,
    place,
    read,
    write_lessons,
    zipped,
)

from bfskit.classroom.course import release, write_course
from bfskit.classroom.grading import alike, download
from bfskit.classroom.grading.lessons import Lesson, read_cells
from bfskit.classroom.grading.register import Register
from bfskit.classroom.grading.senders import Senders
from bfskit.classroom.roster import Student, read_roster
from bfskit.classroom.running.messages import AnswerResult, SittingReply, read_reply
from bfskit.exercises.hints import solution_source
from gridlib import InputError


def saved_roster(name):
    return read_roster((CASES / f"rosters/{name}.csv").read_bytes())


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(release, "HAS_NBGRADER", False)
        write_course(folder / "course", write_lessons(folder, {"00.ipynb": MAZES}))
    return Lesson(folder / "course/source/lab1/00.ipynb")


@pytest.mark.parametrize(
    ("roster", "name", "sender"),
    [
        ("canvas", "alphalearner_101_9_00_breadth_first_search.ipynb", "Alpha"),
        ("canvas", "submissions/alphalearner_LATE_102_101_lab (1).ipynb", "Beta"),
        ("canvas", "alphalearner_555_101_lab.ipynb", None),
        ("canvas", "team_a_101_9001_x.ipynb", "Alpha"),
        ("canvas", "team_1_LATE_102_9001_00_x.ipynb", "Beta"),
        ("canvas", "team_1_102_9001_00_x.ipynb", "Beta"),
        ("canvas", "stranger_555_101_00_x.ipynb", None),
        ("canvas", "anon_Xy3Zk_9001_x.ipynb", None),
        ("canvas", "101/lab.ipynb", "Alpha"),
        ("canvas", "S02/lab.ipynb", "Beta"),
        ("moodle-german", "Ann Alpha_7_assignsubmission_file_/lab.ipynb", "Alpha"),
        ("moodle", "Participant_7_assignsubmission_file_/lab.ipynb", None),
        ("moodle", "betalearner_102_9_lab.ipynb", "Beta"),
        ("moodle", "Learner Alpha_7_assignsubmission_file_/Learner Beta.ipynb", "Alpha"),
        ("moodle", "all/Beta Léarner_7_assignsubmission_file/lab.ipynb", "Beta"),
        ("moodle", "Learner Beta_7_assignsubmission_file_lab.ipynb", "Beta"),
        ("moodle", "Learner Beta_7_assignsubmission_file_A_8_assignsubmission_.ipynb", "Beta"),
        ("moodle", "Learner Gamma_7_assignsubmission_file_/Learner Beta.ipynb", None),
        ("moodle", "Alpha@example.org/lab.ipynb", "Alpha"),
        ("moodle-worksheet", "Participant_4102_assignsubmission_file/lab.ipynb", "Beta"),
        ("moodle-worksheet", "Learner Alpha_9_assignsubmission_file/lab.ipynb", None),
    ],
)
def test_whose_a_file_is(roster, name, sender):
    students = Senders(saved_roster(roster), {}).of(PurePosixPath(name))
    assert [sender in student.name for student in students] == ([True] if sender else [])


def keys_after(folder, *rosters):
    """The keys of the last roster's students, when each is used in a run of its own."""
    for text in rosters:
        register = Register(folder)
        keys = register.enrol(read_roster(text), "lab1")
        register.save()
    return list(keys.values())


MOODLE = "First name,Last name,ID number,Email address\nAnn,Alpha,01,a@x.org\nBo,Beta,02,b@x.org"


@pytest.mark.parametrize(
    "later",
    [
        MOODLE.replace("Alpha", "Omega"),
        MOODLE.replace("Alpha,01,a@", "Omega,01,o@"),
        MOODLE.replace(",0", ","),
        MOODLE + "\nGil,Gamma,,g@x.org",
        MOODLE + "\nAnn,Alpha,03,other@x.org",
        "Name,Email\nAnn Omega,A@x.org\nBo Beta,new@x.org",
        "Alpha, Ann\nBeta, Bo",
    ],
)
def test_a_student_keeps_one_key_however_the_roster_changes(tmp_path, later):
    first = keys_after(tmp_path, MOODLE)
    keys = keys_after(tmp_path, later)
    assert keys[:2] == first and len(set(keys)) == len(keys)


def test_a_namesake_with_another_id_is_another_student(tmp_path):
    assert keys_after(tmp_path, "id,name\n1,Ann") != keys_after(tmp_path, "id,name\n2,Ann")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("id,name\n1,Ann\n2,Gil", "id,name\n1,Ann\n2,Bo\n3,Gil"),
        ("id,name\n1,Ann\n2,Bo\n3,Gil", "id,name\n1,Ann\n2,Gil"),
        (MOODLE, MOODLE.replace("01", "02").replace("Beta,02", "Beta,01")),
        ("id,name\n1,Ann\n2,Ann", "Ann\nBo"),
    ],
)
def test_ids_that_have_passed_to_other_students_are_not_trusted(tmp_path, first, later):
    with pytest.raises(InputError, match="--column"):
        keys_after(tmp_path, first, later)


def test_an_archive_is_never_unpacked_and_has_limits(tmp_path, monkeypatch):
    own = zipped(io.BytesIO(), {"a.ipynb": "1", ".ipynb_checkpoints/a.ipynb": "2"}).getvalue()
    files = {"../up.ipynb": "3", "own.zip": own, "cut.zip": own[:40], "big": " " * 2**21}
    path = zipped(tmp_path / "all.zip", files)
    monkeypatch.setattr(download, "MAX_FILE_BYTES", 2**20)
    assert {str(file.name): file.content or file.trouble for file in download.downloaded(path)} == {
        "../up.ipynb": b"3",
        "own.zip/a.ipynb": b"1",
        "cut.zip": "cannot be read (found no whole zip file; expected a zip file, or a folder)",
        "big": "is over 1 MiB",
    }
    assert list(tmp_path.iterdir()) == [path] and not (tmp_path / "../up.ipynb").exists()
    monkeypatch.setattr(download, "MAX_ARCHIVE_BYTES", 2**20)
    with pytest.raises(InputError, match="too large an archive"):
        next(download.downloaded(path))
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="no whole zip"):
        next(download.downloaded(path))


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
        lose_all_roles,
        lambda cells, at: cells.pop(at + 1),
        lambda cells, at: cells.insert(0, cells.pop(at + 1)),
        lambda cells, at: cells.insert(at + 1, cells[at + 1]),
        lambda cells, at: cells[at + 1].update(source="4"),
    ],
)
def test_the_teachers_test_follows_the_students_answer(lesson, mishap):
    notebook = answered(read(lesson.path), neighbors=NEIGHBORS, shortest_steps=STEPS)
    mishap(notebook["cells"], place(notebook, "shortest_steps"))
    prepared = lesson.prepared(read_cells(json.dumps(notebook)))
    assert [cell for cell in prepared if cell.is_test] == lesson.marked
    above = prepared[: prepared.index(lesson.marked[-1])]
    assert [cell.source for cell in above if "def shortest_steps" in cell.source][-1] == STEPS


def test_only_a_change_to_what_is_marked_makes_a_new_version(lesson):
    notebook = answered(read(lesson.path), shortest_steps=STEPS)

    def version(notebook):
        return lesson.version_of(read_cells(json.dumps(notebook)))

    run_again = notebook | {"cells": [*notebook["cells"], code("")], "metadata": {"new": 1}}
    assert version(run_again) == version(notebook)
    assert version(answered(notebook, shortest_steps=STACK)) != version(notebook)


@pytest.mark.parametrize(
    "change",
    [{"share": 1.5}, {"share": float("nan")}, {"share": "1"}, {"reason": ["a"]}, {"picture": "x"}],
)
def test_only_plain_data_is_taken_from_a_sitting(change):
    reply = SittingReply("result", "test", result=AnswerResult(1, "It is right."))
    assert read_reply(reply.as_line()) == reply
    parts = json.loads(reply.as_line())
    parts["result"] |= change
    with pytest.raises(ValueError):
        read_reply(json.dumps(parts).encode())


def listed(lesson, **codes):
    """What the summary would list for students who each wrote one cell."""
    work = {
        Student(name, name): read_cells(json.dumps({"cells": [code(source)]}))
        for name, source in codes.items()
    }
    return {
        (match.kind, "".join(map(str, match.students)), *match.codes)
        for match in alike.likenesses(work, [lesson])
    }


def disguised(source):
    for old, new in [("queue", "todo"), ("distances", "d"), ("cell", "spot"), ("seen", "been")]:
        source = re.sub(rf"(?<![.\w]){old}\b", new, source)
    return re.sub(r"(?m)^(def .*:)$", r'\1  # mine\n    """Mine."""\n\n    print(1)', source)


def test_the_courses_solution_is_listed_and_an_honest_answer_is_not(lesson):
    pasted = disguised(solution_source("shortest_steps"))
    assert listed(lesson, a=pasted, b=NEIGHBORS + STEPS) == {
        (alike.SOLUTION, "a", "shortest_steps")
    }


def test_only_a_match_that_stands_out_is_listed(lesson):
    common = dict.fromkeys("cdefg", NEIGHBORS + STEPS)
    assert listed(lesson, a=STACK, b=disguised(STACK), h=NEIGHBORS, **common) == {
        (alike.EACH_OTHER, "ab", "shortest_steps")
    }
