"""`gridlib grade`, on a download with the mishaps of a real class."""

import io
import json
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from downloads import (
    ENDLESS,
    MAZES,
    NEARLY,
    NEIGHBORS,
    STACK,
    STEPS,
    WRAPPER,
    answered,
    canvas_roster,
    code,
    markdown,
    notebook_of,
    place,
    posted,
    read,
    role,
    succeed,
    write_lessons,
    zipped,
)

from bfskit.classroom.running import runner
from bfskit.exercises.catalog import EXERCISES
from bfskit.exercises.hints import solution_source

MARKUP = "<script>alert(1)</script>"
CRASH = "import os\nos.write(2, b'noise')\nos._exit(1)"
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
SEEN = EXERCISES["shortest_steps"]
ANSWERS = {(tuple(sorted(case[0])), *case[1:]): SEEN.reference(*case) for case in SEEN.cases}
TABLE = f"""ANSWERS = {ANSWERS}
def shortest_steps(walls, *rest): return ANSWERS.get((tuple(sorted(walls)), *rest))"""
SECOND_LESSON = notebook_of(code("x = 1"), code("assert x == 1", nbgrader=role("x", 0)))


@dataclass
class GradedClass:
    folder: Path
    marks: dict
    printed: str

    def page(self, name):
        return next(self.folder.glob(f"**/{name}*.html")).read_text("utf-8")


def submissions(handout):
    def with_steps(source, neighbors=NEIGHBORS):
        return answered(handout, neighbors=neighbors, shortest_steps=source)

    copied = with_steps(STEPS)
    at = place(copied, "shortest_steps")
    copied["cells"].insert(at, copied["cells"][at])
    notebooks = {
        "copied": copied,
        "damaged": json.dumps(with_steps(STEPS))[:500],
        "dies": with_steps(f"{CRASH}\n{STEPS}"),
        "hangs": with_steps(f"import time\ntime.sleep(600)\n{STEPS}"),
        "crashes": with_steps(STEPS.replace("if start in walls", "if __import__('os')._exit(1)")),
        "meddles": with_steps(STEPS + MEDDLING),
        "bluffs": with_steps(f"def shortest_steps(*a): return -7\n{MEDDLING}"),
        "hinted": with_steps(solution_source("shortest_steps")),
        "imports": with_steps("from bfskit.exercises.catalog.solutions import shortest_steps"),
        "tabled": with_steps(TABLE),
        "nearly": with_steps(NEARLY),
        "stack": with_steps(STACK),
        "endless": with_steps(ENDLESS),
        "wrapper": with_steps(WRAPPER),
        "untouched": handout,
        "typo": with_steps(STEPS.replace("while queue:", "while queue")),
        "unbounded": with_steps(STEPS, neighbors=NEIGHBORS.replace("0 <= a", "a")),
        "colonless": with_steps(STEPS, neighbors=NEIGHBORS.replace("):", ")")),
        "rebinds": with_steps(f"neighbors = neighbors((0, 0), set(), 2, 2)\n{STEPS}"),
        "mistook": notebook_of(markdown("Another lab")),
        f"={MARKUP}": with_steps(STEPS.replace("return steps", f"return {MARKUP!r}")),
    }
    sent = {name: {"00.ipynb": notebook} for name, notebook in notebooks.items()}
    sent["twice"] = {"a.ipynb": with_steps(STACK), "b.ipynb": with_steps(STEPS), "z.ipynb": handout}
    sent["zips"] = {"w.zip": zipped(io.BytesIO(), {"my (1).ipynb": with_steps(STEPS)}).getvalue()}
    sent["absent"] = {}
    return sent


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("canvas") / "CS101 [2027] 100%"
    course = folder / "course"
    write_lessons(folder, {"00.ipynb": MAZES, "00b.ipynb": SECOND_LESSON})
    succeed("course", course, "--from", folder)
    (course / "seed.txt").write_text("the same cases in every run of this test")
    sent = submissions(read(course / "release/lab1/00.ipynb"))
    files = {"stranger_999_1_lab.ipynb": MAZES}
    for number, own in enumerate(sent.values(), start=100):
        for upload, (name, content) in enumerate(own.items(), start=1):
            files[f"name_{number}_{upload}_{name}"] = content
    roster = canvas_roster(folder / "roster.csv", sent)
    download = zipped(folder / "all.zip", files)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runner, "STATEMENT_SECONDS", 8)
        printed = succeed("grade", course, "lab1", download, "--roster", roster)
    return GradedClass(course / "marks/lab1", posted(course / "marks/lab1.csv"), printed)


@pytest.mark.parametrize(
    ("mark", "names"),
    [
        ("5", ["copied", "twice", "zips", "hinted", "meddles", "dies", "hangs", "rebinds"]),
        ("4.6", ["unbounded"]),  # a slip in a helper costs only once
        ("4", ["colonless"]),
        ("3.4", ["stack"]),
        ("1", ["wrapper", "imports", "typo", "bluffs", "crashes"]),
        ("0", ["untouched"]),
        (None, ["damaged", "mistook", "absent"]),
    ],
)
def test_marks(graded, mark, names):
    assert {name: graded.marks.get(name) for name in names} == dict.fromkeys(names, mark)


def test_a_near_miss_earns_much_and_a_table_of_answers_little(graded):
    assert 3.4 <= float(graded.marks["nearly"]) < 5
    assert float(graded.marks["tabled"]) < 3
    assert 1 <= float(graded.marks["endless"]) <= 3.4


@pytest.mark.parametrize(
    ("who", "why"),
    [
        ("damaged", "is damaged"),
        ("dies", "_exit.*crashed Python, and was left out"),
        ("hangs", "sleep.*ran for over 8 seconds"),
        ("copied", "more than once"),
        ("twice", "3 submissions"),
        ("untouched", "no points"),
        ("wrapper", "0 for shortest_steps"),
        ("typo", "SyntaxError"),
        ("mistook", "no notebook of lab1"),
        ("absent", "no submission"),
        ("zips", "00b.ipynb is missing"),
        ("stranger", "nobody on the roster"),
    ],
)
def test_each_mishap_is_listed(graded, who, why):
    for text in (graded.printed, graded.page("summary")):
        assert re.search(f"{who}.*{why}", text)


def test_a_students_text_stays_text(graded):
    assert f"'={MARKUP}" in graded.marks
    assert not any("<script" in path.read_text("utf-8") for path in graded.folder.rglob("*.html"))
    assert graded.page("script").count("&lt;script&gt;") >= 3  # the name, the answer and the code


def test_a_page_explains_its_own_marks(graded):
    page = graded.page("stack")
    assert "60% of 4 is 2.4" in page and "data:image/png;base64,iVBOR" in page
    assert re.search(r"all \d+ cases", graded.page("zips"))
    assert "1 × neighbors" in graded.page("summary")


def test_only_the_summary_lists_the_courses_solution(graded):
    assert re.search(r"course&#39;s solution\s*\(<a [^>]*>hinted</a>\)", graded.page("summary"))
    assert "solution" not in graded.page("hinted")


def test_feedback_has_the_type_of_the_upload_that_it_answers(graded):
    with zipfile.ZipFile(graded.folder / "feedback.zip") as archive:
        assert len(archive.namelist()) == len(graded.marks)
        (name,) = [name for name in archive.namelist() if name.endswith("_w.zip")]
        assert zipfile.ZipFile(archive.open(name)).namelist() == ["feedback.html"]
