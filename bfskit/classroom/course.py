"""Derive an nbgrader course from the lessons, so that there is no second copy to maintain.

A lesson's cell tagged "exercise" holds a stub, and the next cell checks it. The stub becomes
nbgrader's answer cell and the check becomes its test.
"""

import ast
import json
import re
import textwrap
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from bfskit.classroom.files import kit_files, lessons, read_notebook
from bfskit.classroom.writer import RECORDS, Writer
from gridlib.errors import InputError, naming, quote, unexpected

Cell = dict[str, Any]

LABS = {"lab1": ("00",), "lab2": ("01", "02"), "lab3": ("03",)}
WARM_UP_POINTS, EXERCISE_POINTS = 1, 4
CONFIG = """c = get_config()
c.CourseDirectory.course_id = "bfs"
c.ExecutePreprocessor.timeout = 120  # seconds; diagnosing an endless loop takes a while
c.GenerateAssignment.force = True  # release/ is already there
"""
TEST = """import bfskit.exercises

report = bfskit.exercises.check({arguments}, own_search=True)
display(report)
{points} * report.score  # your points, out of {points}"""
NEEDS_NBGRADER = 'handing out and grading need nbgrader: in a clone, pip install -e ".[grading]"'


def has_nbgrader() -> bool:
    return find_spec("nbgrader") is not None


def write_course(folder: Path, source: Path | None = None) -> Writer:
    labs: dict[str, dict[str, str]] = {}
    for path in lessons(source):
        named = (lab for lab, numbers in LABS.items() if path.name.startswith(numbers))
        lab = next(named, re.sub(r"\W+", "_", path.stem))
        with naming(path):
            labs.setdefault(lab, {})[path.name] = _as_source(read_notebook(path))
    writer = Writer(folder, offers=False)  # nbgrader would hand out a second version as well
    writer.write("nbgrader_config.py", CONFIG)
    for lab, notebooks in labs.items():
        if _is_under_way(folder, lab):
            writer.notes.append(f"Left {lab} as it is, since students already have it.")
            continue
        for name, text in notebooks.items():
            writer.write(Path("source", lab, name), text)
        for place, path in kit_files(source).items():
            is_unused = place.parts[0] == "docs" and "docs/" not in "".join(notebooks.values())
            if path.suffix != ".ipynb" and not is_unused:
                inner = place.as_posix().removeprefix("notebooks/")
                writer.write(Path("source", lab, inner), path.read_bytes())
        if has_nbgrader():
            from bfskit.classroom.grading.engine import handout

            for place, content in handout(folder, lab).items():
                writer.write(Path("release", lab, place), content)
    ready = f"Hand out a folder of {folder / 'release'}: {', '.join(labs)}."
    writer.notes.insert(0, ready if has_nbgrader() else f"No release/ yet: {NEEDS_NBGRADER}")
    return writer


def _is_under_way(folder: Path, lab: str) -> bool:
    """Whether the lab has submissions, or a handout that the teacher made with nbgrader."""
    handed_out, stamped = (place / "release" / lab for place in (folder, folder / RECORDS))
    return any(folder.glob(f"submitted/*/{lab}")) or (handed_out.exists() and not stamped.exists())


def _as_source(notebook: Any) -> str:
    notebook.cells = cells = [cell for cell in notebook.cells if not _is_worked_solution(cell)]
    for cell in cells:
        # An assignment is one folder: its data is inside it, and the other lessons are not.
        text = re.sub(r"\.\./(data|docs)/", r"\1/", cell.source)
        cell.source = re.sub(r"\[([^]]+)\]\(\w+\.ipynb(#[^)]*)?\)", r"*\1*", text)
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    for number, stub in enumerate(cells):
        if "exercise" in stub.metadata.get("tags", []):
            later = (cell for cell in cells[number + 1 :] if cell.cell_type == "code")
            exercise = _make_graded(stub, next(later, {"source": ""}))
            for cell in cells[:number]:  # a student's changes to a teacher's cases do not count
                if re.search(rf"^{re.escape(exercise)} *=", cell.source, re.M):
                    cell.metadata.setdefault("nbgrader", _role(f"cases_{number}", locked=True))
    return json.dumps(notebook, indent=1)


def _is_worked_solution(cell: Cell) -> bool:
    return "solution" in cell["metadata"].get("tags", []) and "\ndef " in cell["source"]


def _make_graded(stub: Cell, test: Cell) -> str:
    """Give the two cells their roles, and return the exercise as the check names it."""
    from bfskit.exercises.catalog import WARM_UPS, find  # slow to load: it brings matplotlib
    from bfskit.exercises.hints import solution_source

    setup, exercise, name = _checked_in(test["source"], stub["source"])
    points, solution = EXERCISE_POINTS, "    raise NotImplementedError\n"
    if isinstance(exercise, ast.Constant):
        try:
            own = find(str(exercise.value))
        except ValueError as error:
            raise InputError(
                f"{error}. Give check your own Exercise itself, not its name"
            ) from None
        points = WARM_UP_POINTS if own.name in WARM_UPS else points
        solution = _as_body(solution_source(own))
    for tag in stub["metadata"]["tags"]:
        points = int(stated[1]) if (stated := re.fullmatch(r"points:(\d+)", tag)) else points
    if "BEGIN SOLUTION" not in stub["source"]:
        region = f"    ### BEGIN SOLUTION\n{solution}    ### END SOLUTION"
        before, *after = re.split(r"\n +raise NotImplementedError.*", stub["source"], maxsplit=1)
        stub["source"] = f"{before}\n{region}{''.join(after)}"
    stub["metadata"]["nbgrader"] = _role(name, solution=True)
    test["source"] = setup + TEST.format(
        arguments=f"{ast.unparse(exercise)}, {name}", points=points
    )
    test["metadata"]["nbgrader"] = _role(f"check_{name}", grade=True, locked=True, points=points)
    return ast.unparse(exercise)


def _checked_in(test: str, stub: str) -> tuple[str, ast.expr, str]:
    """The code before a cell's `check(exercise, function)`, the exercise and the function."""
    with suppress(SyntaxError):
        for statement in ast.parse(test).body:
            for node in ast.walk(statement):
                match node:
                    case ast.Call(
                        ast.Name("check") | ast.Attribute(_, "check"), [task, ast.Name(name)]
                    ):
                        return "".join(test.splitlines(True)[: statement.lineno - 1]), task, name
    found = f"no check after the exercise {quote(stub)}"
    raise unexpected(found, "check(exercise, function) in the next code cell")


def _as_body(solution: str) -> str:
    """A solution's imports and helpers, and then its last function's body, as one body."""
    function, lines = ast.parse(solution).body[-1], solution.splitlines(keepends=True)
    assert isinstance(function, ast.FunctionDef)
    helpers = textwrap.indent("".join(lines[: function.lineno - 1]), "    ")
    return helpers + "".join(lines[function.body[0].lineno - 1 :]).rstrip() + "\n"


def _role(grade_id: str, **role: int) -> dict[str, Any]:
    flags = dict.fromkeys(["grade", "locked", "solution", "task"], False)
    return {"schema_version": 3, "grade_id": grade_id, **flags, **role}
