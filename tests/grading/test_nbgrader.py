"""A course works with nbgrader's own commands, and a handout with none done survives Run All."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest
from downloads import answered, code, dead_links, grade_id, read
from nbclient import NotebookClient

from bfskit.classroom.cli import main
from bfskit.classroom.course import LABS


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assert main(["course", str(folder)]) == 0
    return folder


@pytest.mark.parametrize("lab", LABS)
def test_a_handout_survives_run_all(course, lab):
    paths = sorted((course / "release" / lab).glob("*.ipynb"))
    assert paths and dead_links(course / "release" / lab) == []
    for path in paths:
        notebook = nbformat.read(path, as_version=4)
        asking = code("for number in range(1, 9): hint(NAME, number)", tags=["raises-exception"])
        name = next(grade_id(cell) for cell in notebook.cells if grade_id(cell))
        asking["source"] = asking["source"].replace("NAME", repr(name))
        notebook.cells.append(nbformat.from_dict(asking | {"id": "asking"}))
        NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
        hints = "".join(output.get("text", "") for output in notebook.cells[-1].outputs)
        assert "Hint 1" in hints and f"def {name}" not in hints
        for cell in notebook.cells:
            role = cell.metadata.get("nbgrader", {})
            if role.get("solution"):
                assert re.search(r'"""\s+# YOUR CODE HERE\s+raise NotImplementedError', cell.source)
            if role.get("grade"):
                assert "not attempted" in cell.outputs[0].data["text/plain"]
                assert float(cell.outputs[-1].data["text/plain"]) == 0


def test_the_solutions_in_source_earn_full_marks_from_nbgrader_itself(course, monkeypatch):
    # nbgrader runs `alembic` from PATH, as if the environment were activated.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)

    def nbgrader(*words):
        subprocess.run([sys.executable, "-m", "nbgrader", *words], cwd=course, check=True)

    nbgrader("generate_assignment", "lab1")
    for lab in LABS:
        folder = shutil.copytree(course / "release" / lab, course / "submitted/right" / lab)
        for path in folder.glob("*.ipynb"):
            cells = read(course / "source" / lab / path.name)["cells"]
            solutions = {grade_id(cell): cell["source"] for cell in cells if grade_id(cell)}
            path.write_text(json.dumps(answered(read(path), **solutions)))
    nbgrader("autograde", "*")
    nbgrader("export")
    with (course / "grades.csv").open() as file:
        rows = {row["assignment"]: row for row in csv.DictReader(file) if float(row["max_score"])}
    assert sorted(rows) == sorted(LABS)
    assert all(float(row["score"]) == float(row["max_score"]) > 0 for row in rows.values())
