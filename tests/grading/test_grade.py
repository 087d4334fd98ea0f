"""`gridlib grade`, on downloads with the mishaps of a real class."""

import csv
import json
import re
import shutil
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
    grade_id,
    place,
    read,
    zipped,
)
from nbgrader.api import Gradebook

from bfskit.classroom.cli import main
from bfskit.classroom.course import LABS
from bfskit.classroom.grading import sitting
from bfskit.exercises.catalog import EXERCISES
from bfskit.exercises.hints import solution_source

FIRST = "00_breadth_first_search.ipynb"
MARKUP = "<script>alert(1)</script>"
CRASH = "import os\nos.system('echo noise >&2')\nos._exit(1)"
MEDDLING = """
from IPython import display
%config InteractiveShell.ast_node_interactivity = "none"
%matplotlib tk
%precision 0
import bfskit.exercises, builtins, gridlib, os, sys, warnings
bfskit.exercises.check = check = report = print = builtins.round = gridlib.bfs = None
sys.stdout = sys.displayhook = None
warnings.simplefilter("error")
os.chdir("data")
name = input("Who are you?")
sys.exit()
sys.setrecursionlimit(60)
"""
PRINTING = STEPS.replace("    while", "    display(start)\n    while")
SEEN = EXERCISES["shortest_steps"]
ANSWERS = {(tuple(sorted(c[0])), *c[1:]): SEEN.reference(*c) for c in SEEN.cases}
TABLE = f"""ANSWERS = {ANSWERS}
def shortest_steps(walls, *rest): return ANSWERS.get((tuple(sorted(walls)), *rest))"""


def grade(course, lab, download, roster, *options):
    words = ["grade", course, lab, download, "--roster", roster, *options]
    done = subprocess.run([sys.executable, "-m", "bfskit", *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.reader(file))


@pytest.fixture(scope="module")
def canvas(tmp_path_factory):
    """A graded class: the folder of marks, the marks by name, and what was printed."""
    folder = tmp_path_factory.mktemp("canvas") / "CS101 [2027] 100%"
    main(["course", str(folder / "course")])
    (folder / "course/seed.txt").write_text("the same cases in every run of this test")
    handout = read(folder / "course/release/lab1" / FIRST)

    def with_steps(source, *extra, neighbors=NEIGHBORS):
        notebook = answered(handout, neighbors=neighbors, shortest_steps=source)
        at = place(notebook, "shortest_steps") + 1
        notebook["cells"][at:at] = [cell or notebook["cells"][at - 1] for cell in extra]
        return notebook

    sent = {
        "copied": {FIRST: with_steps(STEPS, None)},
        "damaged": {FIRST: json.dumps(with_steps(STEPS))[:5000]},
        "dies": {FIRST: with_steps(f"{CRASH}\n{STEPS}")},
        "crashes": {
            FIRST: with_steps(STEPS.replace("if start in walls", "if __import__('os')._exit(1)"))
        },
        "meddles": {FIRST: with_steps(STEPS + MEDDLING)},
        "bluffs": {FIRST: with_steps(f"def shortest_steps(*a): return -7\n{MEDDLING}")},
        "hinted": {FIRST: with_steps(solution_source("shortest_steps"))},
        "imports": {
            FIRST: with_steps("from bfskit.exercises.catalog.solutions import shortest_steps")
        },
        "tabled": {FIRST: with_steps(TABLE)},
        "renamed": {"00_breadth_first_search (1).ipynb": with_steps(STEPS)},
        "twice": {FIRST: with_steps(STACK), "lab-1.ipynb": with_steps(STEPS), "z.ipynb": handout},
        "nearly": {FIRST: with_steps(NEARLY)},
        "stack": {FIRST: with_steps(STACK)},
        "endless": {FIRST: with_steps(ENDLESS)},
        "wrapper": {FIRST: with_steps(WRAPPER)},
        "untouched": {FIRST: handout},
        "typo": {FIRST: with_steps(STEPS.replace("while queue:", "while queue"))},
        "prints": {FIRST: with_steps(f"def display(x): print(x)\n{PRINTING}")},
        "unbounded": {FIRST: with_steps(STEPS, neighbors=NEIGHBORS.replace("0 <= a", "a"))},
        "colonless": {FIRST: with_steps(STEPS, neighbors=NEIGHBORS.replace("):", ")"))},
        "rebinds": {FIRST: with_steps(f"neighbors = neighbors((0, 0), set(), 2, 2)\n{STEPS}")},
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
    assert {marks[name] for name in ("copied", "renamed", "twice", "hinted")} == {"5"}
    assert [marks[name] for name in ("wrapper", "typo", "untouched")] == [*"110"]
    assert 3 <= float(marks["nearly"]) < 5
    assert not {"damaged", "mistook", "absent"} & set(marks)
    assert f"'={MARKUP}" in marks
    assert re.findall(r"(\d+) of 21 students", done.stderr) == [str(n) for n in range(1, 22)]


def test_nothing_else_in_a_notebook_bends_the_mark(canvas):
    _, marks, _ = canvas
    assert [marks[name] for name in ("meddles", "dies", "bluffs", "crashes")] == [*"5511"]
    assert marks["prints"] == marks["rebinds"] == "5"


def test_a_slip_in_a_helper_costs_once(canvas):
    pages, marks, _ = canvas
    assert [marks["unbounded"], marks["colonless"]] == ["4.6", "4"]
    for name in ("unbounded", "colonless"):
        page = next(pages.glob(f"feedback/{name}*")).read_text("utf-8")
        assert re.search(r"shortest_steps: 4 of 4</h2>\s*<p>.*neighbors in place of yours", page)
    mistakes = (pages / "summary.html").read_text("utf-8").split("<details")
    assert [
        part for part in mistakes if re.match(r".*× shortest_steps.*\n.*>unbounded<", part)
    ] == []
    assert any(re.match(r".*× neighbors.*\n.*>unbounded<", part) for part in mistakes)


def test_borrowed_and_memorized_answers_do_not_pass(canvas):
    _, marks, _ = canvas
    assert marks["imports"] == "1" and float(marks["tabled"]) < 3


@pytest.mark.parametrize(
    ("who", "why"),
    [
        ("damaged", "is damaged"),
        ("dies", "_exit.*crashed Python, and was left out"),
        ("twice", "3 submissions"),
        ("untouched", "no points"),
        ("wrapper", "0 for shortest_steps"),
        ("typo", "SyntaxError"),
        ("mistook", "no notebook of lab1"),
        ("absent", "no submission"),
        ("renamed", "00b_graphs.ipynb is missing"),
        ("anonymous", "reveal the names"),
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
    assert len(texts) == 25 and not any("<script" in text for text in texts.values())
    assert texts["script"].count("&lt;script&gt;") >= 3  # the name, the answer and the code
    assert "as a stack does" in texts["stack"] and "data:image/png;base64,iVBOR" in texts["stack"]
    assert "as a stack does" not in texts["renamed"] and "passed all" in texts["renamed"]
    assert "1 × shortest_steps</b>: stack_for_queue" in texts["summary"]
    del texts["summary"]
    for text in texts.values():  # each mark is followed by a sentence
        assert len(re.findall(r" of \d</h2>\s*<p>[A-Z].*\.</p>", text)) == text.count("</h2>")


def test_only_the_summary_lists_the_kits_solution(canvas):
    pages, _, _ = canvas
    summary = (pages / "summary.html").read_text("utf-8")
    assert re.search(r"kit&#39;s solution\s*\(<a [^>]*>hinted</a>\)", summary)
    assert "distances[neighbor] = distances[cell] + 1" in summary
    assert "solution" not in next(pages.glob("feedback/hinted*")).read_text("utf-8")


BORROWED = {
    "neighbors": "def neighbors(cell, *maze): return Grid.from_walls(*maze).neighbors(cell)",
    "is_wall": "def is_wall(x, y, favorite): return not Office(favorite).is_open((x, y))",
    "has_blizzard": """def has_blizzard(rows, x, y, time):
    return not Valley.parse("\\n".join(rows)).is_open((x, y), time)""",
}


@pytest.mark.parametrize("lab", LABS)
def test_every_labs_solutions_earn_all_but_a_borrowed_warm_up(canvas, tmp_path, lab):
    course, files, points = tmp_path / "course", {}, 0
    shutil.copytree(canvas[0].parents[1], course, ignore=shutil.ignore_patterns("marks"))
    for path in course.glob(f"source/{lab}/*.ipynb"):
        files[f"name_100_1_{path.name}"] = answered(read(path), **BORROWED)
        for cell in read(path)["cells"]:
            is_borrowed = (grade_id(cell) or "").removeprefix("check_") in BORROWED
            points += cell["metadata"].get("nbgrader", {}).get("points", 0) * (not is_borrowed)
    roster = downloads.canvas_roster(tmp_path / "roster.csv", ["right"])
    grade(course, lab, zipped(tmp_path / "all.zip", files), roster)
    assert rows(course / f"marks/{lab}.csv")[2][-1] == str(points)


BY_HAND = {"schema_version": 3, "grade_id": "empty", "points": 1}
BY_HAND |= {"grade": True, "locked": True, "solution": False}
OWN = [
    code("from bfskit.exercises import Exercise, check\nfrom tools import count"),
    code("def reference(graph): return count(graph)"),
    code("task = Exercise('degrees', reference, [({1: [2]},), ({1: [], 2: [1, 3]},)])"),
    code('def degrees(graph):\n    """Count."""\n    pass', tags=["exercise", "points:2"]),
    code("check(task, degrees)"),
    code("assert degrees({}) == []", nbgrader=BY_HAND),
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
    right["cells"].insert(4, code("count = task = 7\nwhile True: pass"))
    eased = answered(handout, degrees="def degrees(g): return 0")
    eased["cells"][3]["source"] = "task = Exercise('degrees', lambda g: 0, [({},)])"
    for name, own in [("Alpha", right), ("Beta", eased)]:
        path = tmp_path / f"all/Learner {name}_7_assignsubmission_file_/work.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(own))
    monkeypatch.setattr(sitting, "STATEMENT_SECONDS", 10)
    words = ["grade", "course", "degrees", "all", "--roster", str(CASES / "rosters/moodle.csv")]
    assert main(words) == 0
    assert re.search("(?s)Alpha.*while True.*ran for over 10.*--out-of", capsys.readouterr().out)
    assert [row[-2:] for row in rows(tmp_path / "course/marks/degrees.csv")] == [
        ["Email address", "degrees"],
        ["alpha@example.org", "3"],
        ["beta@example.org", "0"],
    ]


def test_a_course_of_the_second_release_gets_a_seed_and_the_same_marks_each_time(tmp_path):
    downloads.second_release(tmp_path)
    course, roster = tmp_path / "course", CASES / "rosters/canvas-existing-marks.csv"
    handout = answered(read(course / "release/lab1" / FIRST), neighbors=NEIGHBORS)
    files = {
        f"a_{number}_1_{FIRST}": answered(handout, shortest_steps=steps)
        for number, steps in [(101, TABLE), (102, STEPS), (103, STEPS)]
    }
    download, marks = zipped(tmp_path / "all.zip", files), course / "marks/lab1.csv"
    assert "11.00 stays" in grade(course, "lab1", download, roster).stdout
    (first,) = rows(marks)[2:]
    assert first[1] == "101" and 1 <= float(first[-1]) < 5
    grade(course, "lab1", download, roster, "--replace")
    assert rows(marks)[2:] == [first, ["Gamma, Gil", "103", "S3", "gg", "A", "5"]]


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
