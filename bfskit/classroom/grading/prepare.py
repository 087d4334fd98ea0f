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

from bfskit import exercises, widgets

FOR_SHOW = {*widgets.__all__, *exercises.__all__, "print", "display"}
# Follows each test, so that the summary counts the student's answers and no other report.
VERDICT = "__import__('sys').stdout.write(report.mistake or report.headline);"


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    grade_id: str

    def holds(self, name: str) -> bool:
        defines = self.is_code and re.search(rf"^def +{re.escape(name)}\b", self.source, re.M)
        return bool(defines) or self.grade_id == name

    @property
    def is_stub(self) -> bool:
        body = re.sub(r'(?s)""".*?"""|#[^\n]*', "", self.source).strip()
        return bool(re.fullmatch(r"(def .*:\s+raise NotImplementedError(\(\))?)?", body))


def read_cells(content: bytes) -> list[Cell] | None:
    """None unless `content` is a notebook. Only what grading needs has to be intact."""
    try:
        return [
            Cell(cell["cell_type"] == "code", "".join(cell["source"]), _grade_id(cell))
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _grade_id(cell: dict[str, Any]) -> str:
    return str((cell.get("metadata", {}).get("nbgrader") or {}).get("grade_id", ""))


class Lesson:
    """One notebook of a lab, as the teacher has it in source/."""

    def __init__(self, path: Path) -> None:
        self.file_name, self.notebook = path.name, nbformat.read(path, as_version=4)
        self._roles = {_grade_id(cell): cell for cell in self.notebook.cells if _grade_id(cell)}
        self.exercises = [n for n, cell in self._roles.items() if cell.metadata.nbgrader.solution]
        self._texts = {cell.source.strip() for cell in self.notebook.cells}

    def likeness(self, cells: list[Cell]) -> float:
        """Above 0 if `cells` may be this lesson. A file's name says nothing: students rename."""
        held = [any(cell.holds(name) for cell in cells) for name in self.exercises]
        shared = len(self._texts & {cell.source.strip() for cell in cells}) / len(self._texts)
        return sum(held) / len(held) + shared if any(held) else shared * (shared > 0.5)

    def answers(self, cells: list[Cell]) -> dict[str, list[int]]:
        """Where each exercise is answered, if it is."""
        answers = {}
        for name in self.exercises:
            written = [n for n, cell in enumerate(cells) if cell.holds(name) and not cell.is_stub]
            # A helper elsewhere may have the same name, but other arguments.
            heading = self._roles[name].source.partition("\n")[0]
            alike = [n for n in written if cells[n].grade_id == name or heading in cells[n].source]
            if written:
                answers[name] = alike or written
        return answers

    def prepared(self, cells: list[Cell]) -> str:
        """The notebook to grade. It ends with the last test."""
        places, answered = self._places(cells), self.answers(cells)
        result = []
        for place, cell in enumerate([*cells, Cell(False, "", "")]):
            here = [name for name in self._roles if places[name] == place]
            is_test = cell.grade_id in self._roles and not any(map(cell.holds, self.exercises))
            is_spare_stub = cell.is_stub and any(map(cell.holds, answered))
            code = _without_calls(cell.source, {*FOR_SHOW, *self.exercises})
            if answers := [self._roles[name] for name in here if name in self.exercises]:
                new: Any = new_code_cell if answers[0].cell_type == "code" else new_markdown_cell
                result.append(new(code, metadata=answers[0].metadata))
            elif cell.is_code and code.strip() and not (is_test or is_spare_stub):
                result.append(new_code_cell(code))
            for locked in (self._roles[name] for name in here if name not in self.exercises):
                result.append({**locked, "id": new_code_cell().id})
                result.append(new_code_cell(VERDICT if "report = " in locked.source else ""))
            if place >= max(places.values(), default=0):
                break
        notebook = {**new_notebook(metadata=self.notebook.metadata), "cells": result}
        return json.dumps(notebook, indent=1)

    def _places(self, cells: list[Cell]) -> dict[str, int]:
        """Which cell is each answer, and after which cell each of the teacher's own goes."""
        places, answers, latest = {}, self.answers(cells), 0
        for name in self._roles:
            held = [n for n, cell in enumerate(cells) if cell.holds(name)]
            if name in self.exercises:
                places[name] = latest = (answers.get(name) or held or [len(cells)])[-1]
            else:
                places[name] = max([latest, *held[:1]])
        return places


def _without_calls(source: str, names: set[str]) -> str:
    """Calls that only show something take most of a lesson's time, and one may never end."""
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError):
        return source
    shown: set[int] = set()
    needed: set[int] = set()
    for statement in statements:
        lines = range(statement.lineno, (statement.end_lineno or 0) + 1)
        match statement:
            case ast.Expr(ast.Call(ast.Name(name))) if name in names:
                shown.update(lines)
            case _:
                needed.update(lines)
    numbered = enumerate(source.split("\n"), start=1)
    return "\n".join(line for number, line in numbered if number in needed or number not in shown)
