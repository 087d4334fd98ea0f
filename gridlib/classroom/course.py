"""Derive an nbgrader course from the lessons, so that there is no second copy to maintain.

A lesson's cell tagged "exercise" holds a stub, and the next cell checks it. The stub becomes
nbgrader's answer cell and the check becomes its test.
"""

import inspect
import json
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from gridlib.classroom.files import KIT, Writer, data_files, lessons

LABS = {"lab1": ("00",), "lab2": ("01", "02"), "lab3": ("03",)}
WARM_UP_POINTS, EXERCISE_POINTS = 1, 4
CONFIG = """c = get_config()
c.CourseDirectory.course_id = "bfs"
c.ExecutePreprocessor.timeout = 120  # seconds; diagnosing an endless loop takes a while
"""


def write_course(folder: Path) -> Writer:
    writer = Writer(folder)
    writer.write("nbgrader_config.py", CONFIG)
    for lab, numbers in LABS.items():
        for path in lessons():
            if path.name.startswith(numbers):
                notebook = _as_source(json.loads(path.read_bytes()))
                writer.write(f"source/{lab}/{path.name}", json.dumps(notebook, indent=1))
        for path in data_files():
            writer.write(Path("source", lab, path.relative_to(KIT)), path.read_bytes())
    return writer


def _as_source(notebook: dict[str, Any]) -> dict[str, Any]:
    cells = notebook["cells"]
    for cell in cells:
        # An assignment is one folder: its data is inside it, and the other lessons are not.
        text = "".join(cell["source"]).replace("../data/", "data/")
        cell["source"] = re.sub(r"\[([^]]+)\]\(\w+\.ipynb\)", r"*\1*", text)
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    for stub, test in pairwise(cells):
        if "exercise" in stub["metadata"].get("tags", []):
            _make_graded(stub, test)
    return notebook


def _make_graded(stub: dict[str, Any], test: dict[str, Any]) -> None:
    from gridlib.exercises.catalog import find, warm_ups  # slow to load: it brings matplotlib

    name = re.findall(r"def (\w+)", stub["source"])[0]
    exercise = find(name)
    body = re.split(r":\n", inspect.getsource(exercise.reference), maxsplit=1)[1]
    solution = f"    ### BEGIN SOLUTION\n{body}    ### END SOLUTION"
    stub["source"] = re.sub(r" +raise NotImplementedError.*", lambda _: solution, stub["source"])
    stub["metadata"]["nbgrader"] = _role(name, is_test=False)
    test["source"] = f'report = check("{name}", {name})\ndisplay(report)\nassert report.passed'
    points = WARM_UP_POINTS if exercise in warm_ups.EXERCISES else EXERCISE_POINTS
    test["metadata"]["nbgrader"] = _role(f"check_{name}", is_test=True) | {"points": points}


def _role(grade_id: str, *, is_test: bool) -> dict[str, Any]:
    flags = {"grade": is_test, "locked": is_test, "solution": not is_test, "task": False}
    return {"schema_version": 3, "grade_id": grade_id, **flags}
