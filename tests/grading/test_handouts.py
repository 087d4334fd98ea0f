"""The kit's real hand-outs: they run, give nothing away, and can be graded by gridlib alone."""

import ast
import os
import re
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest
from downloads import (
    answered,
    canvas_roster,
    contents,
    dead_links,
    grade_id,
    posted,
    read,
    succeed,
    zipped,
)
from nbclient import NotebookClient

from bfskit.classroom.course import LABS
from bfskit.classroom.files import lessons
from bfskit.classroom.grading.lessons import Lesson
from bfskit.exercises.hints import solution_source

BORROWED = {
    "neighbors": """def neighbors(cell, *maze):
    return __import__("gridlib").Grid.from_walls(*maze).neighbors(cell)""",
    "is_wall": """def is_wall(x, y, favorite):
    return not __import__("gridlib").Office(favorite).is_open((x, y))""",
}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    return folder, succeed("course", folder)


@pytest.fixture
def course(written):
    return written[0]


def test_no_statement_of_a_lesson_needs_a_spoiler(written):
    assert "leaves out" not in written[1]


def test_no_link_leads_out_of_a_handout_or_the_teachers_folder(course):
    for folder in [course / "teacher", *course.glob("release/*")]:
        assert dead_links(folder) == []


@pytest.mark.parametrize("lab", LABS)
def test_a_handout_survives_run_all(course, lab, tmp_path):
    folder = shutil.copytree(course / "release" / lab, tmp_path / lab)
    paths = sorted(folder.glob("*.ipynb"))
    assert paths
    for path in paths:
        notebook = nbformat.read(path, as_version=4)
        name = next(filter(None, map(grade_id, notebook.cells)))
        asking = nbformat.v4.new_code_cell(f"for n in range(1, 9): hint({name!r}, n)")
        asking.metadata.tags = ["raises-exception"]
        notebook.cells.append(asking)
        NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
        hints = "".join(output.get("text", "") for output in asking.outputs)
        assert "Hint 1" in hints and f"def {name}" not in hints
        for cell in notebook.cells:
            role = cell.metadata.get("nbgrader", {})
            if role.get("solution"):
                assert re.search(r"# YOUR CODE HERE\s+raise NotImplementedError", cell.source)
            if role.get("grade"):
                assert "not attempted" in cell.outputs[0].data["text/plain"]
                assert float(cell.outputs[-1].data["text/plain"]) == 0


def bodies(source):
    """The text of each longer function in some code, without its first line and its spaces."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    texts = [ast.get_source_segment(source, node).partition("\n")[2] for node in functions]
    return ["".join(text.split()) for text in texts if text.count("\n") > 3]


def test_no_handout_holds_a_solution_of_its_exercises(course):
    for path in course.glob("release/*/*.ipynb"):
        lesson = Lesson(path)
        (original,) = [lesson for lesson in lessons() if lesson.name == path.name]
        solutions = [body for name in lesson.exercises for body in bodies(solution_source(name))]
        for cell in read(original)["cells"]:
            if cell["cell_type"] == "code" and "spoiler" in cell["metadata"].get("tags", []):
                solutions += bodies("".join(cell["source"]))
        assert solutions or not lesson.exercises
        texts = [cell.source for cell in lesson.cells]
        texts += [text.decode() for name, text in contents(path.parent).items() if name != path]
        handed_out = "".join("".join(texts).split())
        assert [body for body in solutions if body in handed_out] == []


@pytest.mark.parametrize("lab", LABS)
def test_every_labs_solutions_earn_all_but_a_borrowed_warm_up(course, tmp_path, lab):
    course = shutil.copytree(course, tmp_path / "course")
    files = {}
    points = 0
    for path in course.glob(f"source/{lab}/*.ipynb"):
        files[f"name_100_1_{path.name}"] = answered(read(path), **BORROWED)
        for cell in Lesson(path).marked:
            if cell.grade_id.removeprefix("check_") not in BORROWED:
                points += cell.points
    roster = canvas_roster(tmp_path / "roster.csv", ["right"])
    succeed("grade", course, lab, zipped(tmp_path / "all.zip", files), "--roster", roster)
    assert posted(course / f"marks/{lab}.csv") == {"right": str(points)}


def test_nbgrader_hands_out_but_refuses_to_mark(course, tmp_path, monkeypatch):
    course = shutil.copytree(course, tmp_path / "course")
    # nbgrader runs `alembic` from PATH, as if the environment were activated.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)

    def python(*words):
        return subprocess.run([sys.executable, *words], cwd=course, capture_output=True, text=True)

    assert python("-m", "nbgrader", "generate_assignment", "lab3").returncode == 0
    shutil.copytree(course / "release/lab3", course / "submitted/student/lab3")
    refused = python("-m", "nbgrader", "autograde", "lab3")
    assert refused.returncode != 0 and "gridlib grade" in refused.stderr
    as_the_formgrader = (
        "from nbgrader.apps import NbGrader, NbGraderAPI; app = NbGrader(); app.load_config_file();"
        "print(NbGraderAPI(config=app.config).autograde('lab3', 'student'))"
    )
    printed = python("-c", as_the_formgrader).stdout
    assert "'success': False" in printed and "gridlib grade" in printed
    assert not list(course.glob("autograded/**/*.ipynb"))
