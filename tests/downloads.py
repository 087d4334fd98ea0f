"""Submissions and gradebook downloads, made up for the tests and the grading benchmark."""

import copy
import csv
import io
import json
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bfskit.classroom.cli import main

CASES = Path(__file__).with_name("classroom_cases")

NEIGHBORS = """
def neighbors(cell, walls, width, height):
    x, y = cell
    beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in beside if 0 <= a < width and 0 <= b < height and (a, b) not in walls]
"""
STEPS = """
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    seen, queue = {start}, deque([(start, 0)])
    while queue:
        cell, steps = queue.popleft()
        if cell == goal:
            return steps
        for other in neighbors(cell, walls, width, height):
            if other not in seen:
                seen.add(other)
                queue.append((other, steps + 1))
"""
SLOW = (
    STEPS.replace("{start}, deque([(start, 0)])", "[start], [(start, 0)]")
    .replace("popleft()", "pop(0)")
    .replace("seen.add", "seen.append")
)
NEARLY = STEPS.replace("if start in walls", "if False")
STACK = STEPS.replace("popleft", "pop")
ENDLESS = STEPS.replace("if other not in seen", "if True")
WRAPPER = """
def shortest_steps(walls, width, height, start, goal):
    route = Grid.from_walls(walls, width, height).route(start, goal)
    return None if route is None else len(route) - 1
"""


@dataclass
class Ran:
    status: int
    printed: str


def unpack(release, folder):
    """What the first, second or third release wrote. classroom_cases/README.md describes it."""
    with zipfile.ZipFile(CASES / f"{release}_release.zip") as archive:
        archive.extractall(folder)


def read(path):
    return json.loads(path.read_bytes())


def grade_id(cell):
    return cell["metadata"].get("nbgrader", {}).get("grade_id")


def place(notebook, name):
    return [grade_id(cell) for cell in notebook["cells"]].index(name)


def answered(notebook, **answers):
    notebook = copy.deepcopy(notebook)
    for cell in notebook["cells"]:
        cell["source"] = answers.get(grade_id(cell), cell["source"])
    return notebook


def code(source, **metadata):
    empty = {"outputs": [], "execution_count": None}
    return {"cell_type": "code", "metadata": metadata, "source": source, **empty}


def markdown(source, **metadata):
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def stub(name, parameters, *tags):
    source = f'def {name}({parameters}):\n    """Write this."""\n    raise NotImplementedError'
    return code(source, tags=["exercise", *tags])


def role(name, points, **roles):
    """The metadata that nbgrader's own tools give to a cell that earns points."""
    usual = {"schema_version": 3, "grade": True, "locked": False, "solution": False, "task": False}
    return usual | {"grade_id": name, "points": points} | roles


def notebook_of(*cells):
    return {"cells": list(cells), "metadata": {}, "nbformat": 4, "nbformat_minor": 4}


# A lesson of the tests' own, so that they do not depend on the wording of the real ones.
MAZES = notebook_of(
    markdown("# Mazes"),
    code("from collections import deque\n\nfrom bfskit.exercises import check, hint"),
    code("from gridlib import Grid"),
    stub("neighbors", "cell, walls, width, height"),
    code('check("neighbors", neighbors)'),
    stub("shortest_steps", "walls, width, height, start, goal"),
    code('check("shortest_steps", shortest_steps)'),
)
WHY = markdown("Why a queue?", nbgrader=role("why", 2, solution=True))


def write_lessons(folder, files):
    """A teacher's own folder of lessons, with these notebooks and modules."""
    for name, content in files.items():
        path = Path(folder, "notebooks", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return folder


def gridlib(*words):
    """Run the command in this process. The result has its status and all that it printed."""
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        status = main([str(word) for word in words])
    return Ran(status, printed.getvalue())


def succeed(*words):
    ran = gridlib(*words)
    assert ran.status == 0, ran.printed
    return ran.printed


def refusal(*words):
    ran = gridlib(*words)
    assert ran.status == 1, ran.printed
    return ran.printed


def sheet(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def posted(path):
    """The marks in a file for Canvas, by name."""
    return {row["Student"]: list(row.values())[-1] for row in sheet(path)[1:]}


def fill_in(path, student, answer, **cells):
    """Type in by_hand.csv, as the teacher would."""
    rows = sheet(path)
    (row,) = [row for row in rows if row["student"] == student and row["answer"] == answer]
    row.update(cells)
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(row))
        writer.writeheader()
        writer.writerows(rows)


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return path


def canvas_roster(path, names):
    """The students' IDs count from 100."""
    rows = [f'"{name}",{100 + n},S{n},login{n},A' for n, name in enumerate(names)]
    path = Path(path)
    path.write_text("\n".join(["Student,ID,SIS User ID,SIS Login ID,Section", *rows]), "utf-8")
    return path


def dead_links(folder):
    """The links and pictures of a folder's pages and notebooks that lead to no file in it."""
    from bs4 import BeautifulSoup
    from nbconvert.filters import markdown2html  # slow to load

    dead = []
    for path in [*folder.rglob("*.md"), *folder.rglob("*.ipynb")]:
        texts = [path.read_text("utf-8")]
        if path.suffix == ".ipynb":
            cells = read(path)["cells"]
            texts = ["".join(c["source"]) for c in cells if c["cell_type"] == "markdown"]
        for text in texts:
            for tag in BeautifulSoup(markdown2html(text), "html.parser").select("a[href], img"):
                link = urlsplit(tag.get("href") or tag["src"])
                target = (path.parent / unquote(link.path)).resolve()
                if not link.scheme and not (target.exists() and target.is_relative_to(folder)):
                    dead.append((path.name, link.path))
    return dead
