"""Make of whatever a student handed in a notebook that nbgrader can grade.

The code is the student's, in the student's order. Roles and tests are the teacher's.
"""

import ast
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gridlib import exercises, widgets

# A cell that only calls these leaves nothing that an answer could need, and takes most of the time.
FOR_SHOW = {*widgets.__all__, *exercises.__all__, "print", "display"}
# Follows each test, so that the summary counts the student's answers and no other report.
VERDICT = "__import__('sys').stdout.write(report.mistake or report.headline);"


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    grade_id: str

    def defines(self, name: str) -> bool:
        pattern = rf"^(def\s+{name}\s*\(|{name}\s*=[^=]|from\s.*\b{name}\s*$)"
        return self.is_code and bool(re.search(pattern, self.source, re.M))

    def answers(self, name: str) -> bool:
        """Whether it defines `name` as more than a stub."""
        body = re.sub(r'(?s)""".*?"""|#[^\n]*', "", self.source)
        is_stub = re.fullmatch(r"\s*def .*:\s+raise NotImplementedError(\(\))?\s*", body)
        return self.defines(name) and not is_stub


def read_cells(content: bytes) -> list[Cell] | None:
    """None unless `content` is a notebook. Only what grading needs has to be intact."""
    try:
        return [
            Cell(
                cell["cell_type"] == "code",
                "".join(cell["source"]),
                str(_role(cell).get("grade_id")),
            )
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _role(cell: dict[str, Any]) -> dict[str, Any]:
    return dict(cell.get("metadata", {}).get("nbgrader") or {})


class Lesson:
    """One notebook of a lab, as the teacher has it in source/."""

    def __init__(self, path: Path) -> None:
        self.file_name, self.notebook = path.name, nbformat.read(path, as_version=4)
        self._roles = {
            _role(c)["grade_id"]: c for c in self.notebook.cells if "grade_id" in _role(c)
        }
        self.exercises = [name for name, cell in self._roles.items() if _role(cell)["solution"]]
        self._texts = {cell.source.strip() for cell in self.notebook.cells} - {""}

    def likeness(self, cells: list[Cell]) -> float:
        """Above 0 if `cells` may be this lesson. A file's name says nothing: students rename."""
        has = [any(c.grade_id == name or c.defines(name) for c in cells) for name in self.exercises]
        shared = len(self._texts & {cell.source.strip() for cell in cells}) / len(self._texts)
        return sum(has) / len(has) + shared if any(has) else shared * (shared > 0.5)

    def answered(self, cells: list[Cell]) -> int:
        return sum(any(cell.answers(name) for cell in cells) for name in self.exercises)

    def prepared(self, cells: list[Cell]) -> tuple[str, list[str]]:
        """The notebook to grade, and what the teacher should know about it."""
        places, notes = self._places(cells)
        answered = [name for name in self.exercises if any(c.answers(name) for c in cells)]
        result = []
        for place, cell in enumerate([*cells, Cell(False, "", "")]):
            is_spare_stub = any(cell.defines(name) and not cell.answers(name) for name in answered)
            here = [name for name in self._roles if places[name] == place]
            answer = next((name for name in here if name in self.exercises), None)
            if answer or (cell.is_code and not is_spare_stub and self._is_needed(cell)):
                role = {"nbgrader": _role(self._roles[answer])} if answer else {}
                is_prose = answer and self._roles[answer].cell_type == "markdown"
                new_cell: Any = new_markdown_cell if is_prose else new_code_cell
                result.append(new_cell(cell.source, metadata=role))
            for teachers in (self._roles[name] for name in here if name not in self.exercises):
                result.append({**teachers, "id": new_code_cell().id})
                if _role(teachers)["grade"]:
                    result.append(new_code_cell(VERDICT if "report = " in teachers.source else ""))
            if place >= max(places.values(), default=0):
                break
        notebook = {**new_notebook(metadata=self.notebook.metadata), "cells": result}
        return json.dumps(notebook, indent=1), notes

    def _places(self, cells: list[Cell]) -> tuple[dict[str, int], list[str]]:
        """Which cell is each answer, and after which cell each of the teacher's own goes."""
        places, notes, latest = {}, [], 0
        for name in self._roles:
            marked = [n for n, cell in enumerate(cells) if cell.grade_id == name]
            if name not in self.exercises:
                places[name] = max([latest, *marked[:1]])
                continue
            written = [n for n, cell in enumerate(cells) if cell.answers(name)]
            written = [
                n for n in written if cells[n].source.strip() not in self._texts or n in marked
            ]
            stubs = [n for n, cell in enumerate(cells) if cell.defines(name)]
            places[name] = latest = (written[-1:] or marked or stubs or [len(cells)])[0]
            if len({cells[n].source for n in written}) > 1:
                notes.append(f"{name} is written more than once; the last counts")
        return places, notes

    def _is_needed(self, cell: Cell) -> bool:
        if cell.grade_id in self._roles and cell.grade_id not in self.exercises:
            return any(map(cell.defines, self.exercises))  # typed into the test's cell
        try:
            statements = ast.parse(cell.source).body
        except (SyntaxError, ValueError, RecursionError):
            return True
        calls = [s.value for s in statements if isinstance(s, ast.Expr)]
        names = [ast.unparse(call.func) for call in calls if isinstance(call, ast.Call)]
        return len(names) < len(statements) or not set(names) <= {*FOR_SHOW, *self.exercises}
