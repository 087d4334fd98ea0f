"""Make of whatever a student handed in a notebook to grade.

The code is the student's, in the student's order. Roles and tests are the teacher's.
"""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from nbformat.v4 import new_code_cell, new_notebook

from bfskit.classroom.files import read_notebook


@dataclass(frozen=True)
class NotebookCell:
    is_code: bool
    source: str
    grade_id: str = ""
    is_answer: bool = False
    points: float | None = None  # if it is a test

    def holds(self, name: str) -> bool:
        defines = self.is_code and re.search(rf"^def +{re.escape(name)}\b", self.source, re.M)
        return bool(defines) or self.grade_id == name

    @property
    def is_stub(self) -> bool:
        body = re.sub(r'(?s)""".*?"""|#[^\n]*', "", self.source).strip()
        return bool(re.fullmatch(r"(def .*:\s+raise NotImplementedError(\(\))?)?", body))


# Each of a student's files, with its cells or else the reason why it has none.
StudentsFiles = dict[PurePosixPath, list[NotebookCell] | str]


def read_cells(content: bytes | str) -> list[NotebookCell]:
    """Empty unless `content` is a notebook. Only what grading needs has to be intact."""
    try:
        return list(map(_read_cell, json.loads(content)["cells"]))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []


def _read_cell(cell: Any) -> NotebookCell:
    role, is_code = cell.get("metadata", {}).get("nbgrader") or {}, cell["cell_type"] == "code"
    name, is_answer = str(role.get("grade_id", "")), bool(role.get("solution"))
    points = role.get("points") if is_code and role.get("grade") and not is_answer else None
    return NotebookCell(is_code, "".join(cell["source"]), name, is_answer, points)


class Lesson:
    """One notebook of a lab, as the teacher has it in source/."""

    def __init__(self, path: Path) -> None:
        self.path, self.notebook = path, read_notebook(path)
        self.cells = read_cells(json.dumps(self.notebook))
        self.roles = {c.grade_id: n for c, n in zip(self.cells, self.notebook.cells) if c.grade_id}
        self.exercises = [cell.grade_id for cell in self.cells if cell.is_answer]
        self._texts = {cell.source.strip() for cell in self.cells}

    def likeness(self, cells: list[NotebookCell]) -> float:
        """Above 0 if `cells` may be this lesson. A file's name says nothing: students rename."""
        held = [any(cell.holds(name) for cell in cells) for name in self.exercises]
        shared = len(self._texts & {cell.source.strip() for cell in cells}) / len(self._texts)
        return sum(held) / len(held) + shared if any(held) else shared * (shared > 0.5)

    def answers(self, cells: list[NotebookCell]) -> dict[str, list[int]]:
        """Where each exercise is answered, if it is."""
        answers = {}
        for name in self.exercises:
            written = [n for n, cell in enumerate(cells) if cell.holds(name) and not cell.is_stub]
            # A helper elsewhere may have the same name, but other arguments.
            heading = self.roles[name].source.partition("\n")[0]
            alike = [n for n in written if cells[n].grade_id == name or heading in cells[n].source]
            if written:
                answers[name] = alike or written
        return answers

    def prepared(self, cells: list[NotebookCell]) -> dict[str, Any]:
        """The notebook to grade. It ends with the last test."""
        answered, cells, latest = self.answers(cells), [*cells, NotebookCell(False, "")], 0
        slots: list[list[Any]] = []  # each of the student's cells, and the teacher's after it
        for cell in cells:
            is_test = cell.grade_id in self.roles and not any(map(cell.holds, self.exercises))
            is_spare_stub = cell.is_stub and any(map(cell.holds, answered))
            is_run = cell.is_code and cell.source.strip() and not (is_test or is_spare_stub)
            slots.append([new_code_cell(cell.source) if is_run else None])
        for name, role in self.roles.items():
            held = [n for n, cell in enumerate(cells) if cell.holds(name)]
            if name in self.exercises:
                latest = (answered.get(name) or held or [len(cells) - 1])[-1]
                slots[latest][0] = role | {"source": cells[latest].source}
            else:
                slots[max([latest, *held[:1]])].append(role)
        result = [cell | {"id": new_code_cell().id} for slot in slots for cell in slot if cell]
        while result and "nbgrader" not in result[-1]["metadata"]:
            result.pop()
        return {**new_notebook(metadata=self.notebook.metadata), "cells": result}


def choose(
    files: StudentsFiles, lessons: list[Lesson], lab: str
) -> tuple[dict[Lesson, list[NotebookCell]], list[str]]:
    """The cells to grade for each lesson that was handed in, and what needs a look."""
    notebooks = {name: cells for name, cells in files.items() if isinstance(cells, list)}
    # A later upload has a higher file number in Canvas, and elsewhere a suffix such as (1).
    numbers = {name: [*map(int, re.findall(r"\d{1,20}", str(name)))] for name in notebooks}
    versions: dict[Lesson, list[PurePosixPath]] = defaultdict(list)
    chosen, notes = {}, [] if files else ["no submission"]
    for name, cells in files.items():
        if isinstance(cells, str):
            if not notebooks or name.suffix.lower() in (".ipynb", ".zip"):
                notes.append(f"{name.name!r} {cells}")
        elif (likest := max(lessons, key=partial(Lesson.likeness, cells=cells))).likeness(cells):
            versions[likest].append(name)
        else:
            notes.append(f"{name.name!r} is no notebook of {lab}")
    for lesson in lessons if versions else []:
        if names := versions[lesson]:
            best = max(names, key=lambda n: (len(lesson.answers(notebooks[n])), numbers[n]))
            chosen[lesson] = notebooks[best]
            if len(names) > 1:
                notes.append(f"{len(names)} submissions; {best.name!r} counts")
            for exercise, places in lesson.answers(notebooks[best]).items():
                if len(places) > 1:
                    notes.append(f"{exercise} is written more than once; the last counts")
        elif lesson.exercises:
            notes.append(f"{lesson.path.name} is missing")
    return chosen, notes
