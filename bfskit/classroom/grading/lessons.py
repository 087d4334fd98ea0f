"""A lab's notebooks as the teacher has them, and a student's notebook laid beside each."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bfskit.classroom.files import read_notebook

COMMENT_OR_DOCSTRING = re.compile(r'(?s)""".*?"""|#[^\n]*')
UNWRITTEN = re.compile(r"(def .*:\s+raise NotImplementedError(\(\))?)?")


@dataclass(frozen=True)
class NotebookCell:
    is_code: bool
    source: str
    grade_id: str = ""  # nbgrader's name for the cell, if it has a role
    is_answer: bool = False
    is_task: bool = False  # it sets work that is done in other cells, and marked by hand
    points: float | None = None

    @property
    def is_test(self) -> bool:
        return self.points is not None and self.is_code and not (self.is_answer or self.is_task)

    @property
    def is_stub(self) -> bool:
        body = COMMENT_OR_DOCSTRING.sub("", self.source).strip()
        return bool(UNWRITTEN.fullmatch(body))

    def holds(self, name: str) -> bool:
        if self.grade_id == name:
            return True
        return self.is_code and bool(re.search(rf"(?m)^def +{re.escape(name)}\b", self.source))


Notebook = Sequence[NotebookCell]


def read_cells(content: bytes | str) -> list[NotebookCell]:
    """Empty unless `content` is a notebook. Only what grading needs has to be intact."""
    cells = []
    try:
        for cell in json.loads(content)["cells"]:
            role = cell.get("metadata", {}).get("nbgrader") or {}
            is_marked = role.get("grade") or role.get("task")
            source = "".join(cell["source"]).encode(errors="replace").decode()
            cells.append(
                NotebookCell(
                    is_code=cell["cell_type"] == "code",
                    source=source,
                    grade_id=str(role.get("grade_id", "")),
                    is_answer=bool(role.get("solution")),
                    is_task=bool(role.get("task")),
                    points=role.get("points") if is_marked else None,
                )
            )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []
    return cells


def digest(content: object) -> str:
    """A short name for some plain data. The letter keeps a spreadsheet from seeing a number."""
    return "v" + hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]


class Lesson:
    """One notebook of a lab, as the teacher has it in source/."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notebook = read_notebook(path)
        self.cells = read_cells(json.dumps(self.notebook))
        self.roles = {cell.grade_id: cell for cell in self.cells if cell.grade_id}
        self.exercises = [cell.grade_id for cell in self.cells if cell.is_answer]
        self.marked = [cell for cell in self.roles.values() if cell.points is not None]

    def likeness(self, cells: Notebook) -> float:
        """Above 0 if `cells` may be this lesson. A file's name says nothing: students rename."""
        own_texts = {cell.source.strip() for cell in self.cells}
        texts = {cell.source.strip() for cell in cells}
        shared = len(own_texts & texts) / max(len(own_texts), 1)
        held = [name for name in self.exercises if any(cell.holds(name) for cell in cells)]
        if held:
            return len(held) / len(self.exercises) + shared
        return shared if shared > 0.5 else 0

    def answers(self, cells: Notebook) -> dict[str, list[int]]:
        """The places at which each exercise is answered, for those that are."""
        answers = {}
        for name in self.exercises:
            written = [
                place for place, cell in enumerate(cells) if cell.holds(name) and not cell.is_stub
            ]
            # A helper elsewhere may have the same name, but other arguments.
            heading = self.roles[name].source.partition("\n")[0]
            surest = [
                place
                for place in written
                if cells[place].grade_id == name or heading in cells[place].source
            ]
            if written:
                answers[name] = surest or written
        return answers

    def prepared(self, cells: Notebook) -> list[NotebookCell]:
        """The cells to grade: the student's code in its own order, and the teacher's tests."""
        answered = self.answers(cells)
        # At each place is the student's cell, if it is to run, and then any of the teacher's.
        students = [self._to_run(cell, answered) for cell in cells] + [None]
        teachers: list[list[NotebookCell]] = [[] for _ in students]
        latest = 0
        for name, role in self.roles.items():
            held = [place for place, cell in enumerate(cells) if cell.holds(name)]
            if not role.is_answer:
                teachers[max([latest, *held[:1]])].append(role)
            elif held:
                latest = answered.get(name, held)[-1]
                students[latest] = replace(role, source=cells[latest].source)
            else:
                latest = len(cells)

        prepared = []
        for student_cell, teachers_cells in zip(students, teachers):
            if student_cell:
                prepared.append(student_cell)
            prepared += teachers_cells
        while prepared and not prepared[-1].grade_id:
            prepared.pop()  # what follows the last test cannot change a mark
        return prepared

    def _to_run(self, cell: NotebookCell, answered: dict[str, list[int]]) -> NotebookCell | None:
        holds_answer = any(cell.holds(name) for name in self.exercises)
        is_teachers = cell.grade_id in self.roles and not holds_answer
        is_spare_stub = cell.is_stub and any(cell.holds(name) for name in answered)
        if not cell.is_code or not cell.source.strip() or is_teachers or is_spare_stub:
            return None
        return NotebookCell(True, cell.source)

    def version_of(self, cells: Notebook) -> str:
        """Equal for two notebooks in which all that is marked is the same."""
        if not any(role.is_task for role in self.marked):
            cells = [cell for cell in self.prepared(cells) if cell.is_answer or not cell.grade_id]
        return digest([cell.source.strip() for cell in cells if cell.source.strip()])
