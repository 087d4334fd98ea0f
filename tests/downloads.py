"""Submissions and gradebook downloads, made up for the tests and the grading benchmark."""

import copy
import json
import zipfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html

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
NEARLY = STEPS.replace("if start in walls", "if False")
STACK = STEPS.replace("popleft", "pop")
ENDLESS = STEPS.replace("if other not in seen", "if True")
WRAPPER = """
def shortest_steps(walls, width, height, start, goal):
    route = Grid.from_walls(walls, width, height).route(start, goal)
    return None if route is None else len(route) - 1
"""


def first_release(folder):
    with zipfile.ZipFile(CASES / "first_release.zip") as archive:
        archive.extractall(folder)


def second_release(folder):
    with zipfile.ZipFile(CASES / "second_release.zip") as archive:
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


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return path


def canvas_roster(path, names):
    """The students' IDs count from 100."""
    rows = [f'"{name}",{100 + n},S{n},login{n},A' for n, name in enumerate(names)]
    path.write_text("\n".join(["Student,ID,SIS User ID,SIS Login ID,Section", *rows]), "utf-8")
    return path


def dead_links(folder):
    """The links and pictures of a folder's pages and notebooks that lead to no file in it."""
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
