"""`gridlib grade`, on downloads with the mishaps of a real class."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import downloads
import pytest
from downloads import (
    CASES,
    ENDLESS,
    NEARLY,
    NEIGHBORS,
    STACK,
    STEPS,
    WRAPPER,
    answered,
    code,
    place,
    read,
    zipped,
)
from nbgrader.api import Gradebook

from bfskit.classroom.cli import main
from bfskit.classroom.grading import engine

FIRST = "00_breadth_first_search.ipynb"
MARKUP = "<script>alert(1)</script>"


def grade(course, lab, download, roster):
    words = ["grade", course, lab, download, "--roster", roster]
    done = subprocess.run([sys.executable, "-m", "gridlib", *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.reader(file))


@pytest.fixture(scope="module")
def canvas(tmp_path_factory):
    """A graded class: the folder of marks, the marks by name, and what was printed."""
    folder = tmp_path_factory.mktemp("canvas")
    main(["course", str(folder / "course")])
    handout = read(folder / "course/release/lab1" / FIRST)

    def with_steps(source, *extra):
        notebook = answered(handout, neighbors=NEIGHBORS, shortest_steps=source)
        at = place(notebook, "shortest_steps") + 1
        notebook["cells"][at:at] = [cell or notebook["cells"][at - 1] for cell in extra]
        return notebook

    sent = {
        "copied": {FIRST: with_steps(STEPS, None)},
        "damaged": {FIRST: json.dumps(with_steps(STEPS))[:5000]},
        "dies": {
            FIRST: with_steps(STEPS, code("import os\nos.system('echo noise >&2')\nos._exit(1)"))
        },
        "renamed": {"00_breadth_first_search (1).ipynb": with_steps(STEPS)},
        "twice": {FIRST: with_steps(STACK), "lab-1.ipynb": with_steps(STEPS), "z.ipynb": handout},
        "nearly": {FIRST: with_steps(NEARLY)},
        "stack": {FIRST: with_steps(STACK)},
        "endless": {FIRST: with_steps(ENDLESS)},
        "wrapper": {FIRST: with_steps(WRAPPER)},
        "untouched": {FIRST: handout},
        "typo": {FIRST: with_steps(STEPS.replace("while queue:", "while queue"))},
        "mistook": {FIRST: read(next(folder.glob("course/release/lab3/*.ipynb")))},
        "absent": {},
        f"={MARKUP}": {FIRST: with_steps(STEPS.replace("return steps", f"return {MARKUP!r}"))},
    }
    files = {"stranger_999_1_lab.ipynb": handout}
    for number, own in enumerate(sent.values(), start=100):
        for upload, (name, content) in enumerate(own.items()):
            files[f"name_{number}_{upload}_{name}"] = content
    roster = downloads.canvas_roster(folder / "roster.csv", sent)
    done = grade(folder / "course", "lab1", zipped(folder / "all.zip", files), roster)
    marks = {row[0]: row[-1] for row in rows(folder / "course/marks/lab1.csv")}
    return folder / "course/marks/lab1", marks, done


def test_marks(canvas):
    _, marks, done = canvas
    assert [marks[name] for name in ("copied", "renamed", "twice")] == ["5"] * 3
    assert [marks[name] for name in ("endless", "wrapper", "typo", "untouched")] == [*"1110"]
    assert 1 < float(marks["nearly"]) < 5
    assert [marks[name] for name in ("damaged", "dies", "mistook", "absent")] == [""] * 4
    assert f"'={MARKUP}" in marks and done.stderr.split("\n")[1:-1] == [
        f"{number} of 11 students" for number in range(1, 12)
    ]


@pytest.mark.parametrize(
    ("who", "why"),
    [
        ("damaged", "is damaged"),
        ("dies", "could not be run"),
        ("twice", "3 submissions"),
        ("untouched", "no points"),
        ("wrapper", "0 for shortest_steps"),
        ("typo", "SyntaxError"),
        ("mistook", "no notebook of lab1"),
        ("absent", "no submission"),
        ("renamed", "00b_graphs.ipynb is missing"),
        ("stranger", "nobody on the roster"),
    ],
)
def test_each_mishap_is_listed(canvas, who, why):
    pages, _, done = canvas
    for text in (done.stdout, (pages / "summary.html").read_text("utf-8")):
        assert re.search(f"{who}.*{why}", text)


def test_the_pages_have_the_students_own_reports_as_text(canvas):
    pages, _, _ = canvas
    texts = {path.stem.split("-")[0]: path.read_text("utf-8") for path in pages.rglob("*.html")}
    assert len(texts) == 15 and not any("<script" in text for text in texts.values())
    assert texts["script"].count("&lt;script&gt;") >= 3  # the name, the answer and the code
    assert "stack_for_queue" in texts["stack"] and "data:image/png" in texts["stack"]
    assert "stack_for_queue" not in texts["renamed"] and "passed all" in texts["renamed"]
    assert "1 × shortest_steps</b>: stack_for_queue" in texts["summary"]


OWN = [
    code("from bfskit.exercises import Exercise, check\nfrom tools import count"),
    code("task = Exercise('degrees', count, [({1: [2]},), ({1: [], 2: [1, 3]},)])"),
    code('def degrees(graph):\n    """Count."""\n    pass', tags=["exercise", "points:2"]),
    code("check(task, degrees)"),
]


def test_a_teachers_exercise_from_a_moodle_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (notebooks := tmp_path / "mine/notebooks").mkdir(parents=True)
    notebook = {"cells": OWN, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    (notebooks / "degrees.ipynb").write_text(json.dumps(notebook))
    (notebooks / "tools.py").write_text("def count(graph): return list(map(len, graph.values()))")
    assert main(["course", "course", "--from", "mine"]) == 0
    handout = read(tmp_path / "course/release/degrees/degrees.ipynb")
    right = answered(handout, degrees="def degrees(g): return [len(g[v]) for v in g]")
    right["cells"].insert(2, code("while True: pass"))
    eased = answered(handout, degrees="def degrees(g): return 0")
    eased["cells"][1]["source"] = "task = Exercise('degrees', lambda g: 0, [({},)])"
    for name, own in [("Alpha", right), ("Beta", eased)]:
        path = tmp_path / f"all/Learner {name}_7_assignsubmission_file_/work.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(own))
    monkeypatch.setattr(engine, "CELL_SECONDS", 15)
    words = ["grade", "course", "degrees", "all", "--roster", str(CASES / "rosters/moodle.csv")]
    assert main(words) == 0
    assert re.search("Alpha.*CellTimeoutError", capsys.readouterr().out)
    assert [row[-2:] for row in rows(tmp_path / "course/marks/degrees.csv")] == [
        ["Email address", "degrees"],
        ["alpha@example.org", "2"],
        ["beta@example.org", "0"],
    ]


def test_a_course_of_the_first_release_is_graded_and_graded_again(tmp_path):
    downloads.first_release(tmp_path)
    course, roster = tmp_path / "course", CASES / "rosters/canvas.csv"
    for steps, expected in [(STACK, "1"), (STEPS, "4.5")]:
        own = answered(read(course / "source/lab1" / FIRST), shortest_steps=steps)
        files = {f"alphalearner_LATE_101_1_{FIRST}": answered(own, neighbors=NEIGHBORS)}
        done = grade(course, "lab1", zipped(tmp_path / "all.zip", files), roster)
        assert rows(course / "marks/lab1.csv")[2][-1] == expected and "): late" in done.stdout
        if steps == STACK:  # the teacher overrules nbgrader on the warm-up
            with Gradebook(f"sqlite:///{course}/gradebook.db", "bfs") as gradebook:
                (submission,) = gradebook.assignment_submissions("lab1")
                where = Path(FIRST).stem, "lab1", submission.student.id
                gradebook.find_grade("check_neighbors", *where).manual_score = 0.5
                gradebook.db.commit()
