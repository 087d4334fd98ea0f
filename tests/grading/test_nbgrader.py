"""Run the real nbgrader on a right, a wrong and an untouched submission."""

import csv
import os
import re
import shutil
import subprocess
import sys
import sysconfig

import nbformat
from attempts import QUEUE

from gridlib.classroom.course import LABS
from gridlib.cli import main


def test_marks(tmp_path, monkeypatch):
    # nbgrader runs `alembic` from PATH, as if the environment were activated.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)

    def nbgrader(*words):
        subprocess.run([sys.executable, "-m", "nbgrader", *words], cwd=tmp_path, check=True)

    main(["course", str(tmp_path)])
    for lab in LABS:
        nbgrader("generate_assignment", lab)
        for student in ("right", "wrong", "untouched"):
            folder = shutil.copytree(
                tmp_path / "release" / lab, tmp_path / "submitted" / student / lab
            )
            for path in folder.glob("*.ipynb"):
                fill_in(path, nbformat.read(tmp_path / "source" / lab / path.name, 4), student)
        nbgrader("autograde", lab)
    nbgrader("export")
    with (tmp_path / "grades.csv").open() as file:
        rows = list(csv.DictReader(file))
    marks = {(row["student_id"], row["assignment"]): float(row["score"]) for row in rows}
    assert [marks["right", lab] for lab in LABS] == [5, 9, 5]
    assert [marks["wrong", lab] for lab in LABS] == [1, 1, 1]  # the warm-ups alone
    assert [marks["untouched", lab] for lab in LABS] == [0, 0, 0]


WRONG = {
    "shortest_steps": QUEUE.replace("popleft", "pop"),
    "first_blocker": "def first_blocker(cells, size): return cells[-1]",
    "count_within": "def count_within(favorite, limit): return 127",
    "crossing_time": "def crossing_time(rows): return len(rows) + len(rows[0]) - 4",
}


def fill_in(path, source, student):
    notebook = nbformat.read(path, 4)
    for cell, original in zip(notebook.cells, source.cells, strict=True):
        if cell.metadata.get("nbgrader", {}).get("solution"):
            assert re.search(
                r'"""\s+# YOUR CODE HERE\s+raise NotImplementedError\(\)$', cell.source
            )
            if student != "untouched":
                wrong = WRONG.get(cell.metadata.nbgrader.grade_id) if student == "wrong" else None
                cell.source = wrong or original.source
    nbformat.write(notebook, path)
