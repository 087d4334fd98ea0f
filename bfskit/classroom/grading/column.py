"""The lab's column of the gradebook, and the file that fills it.

An import posts every cell of the file, and a blank erases a grade. So the file has a row only for
a student whose mark is to be posted.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from bfskit.classroom.roster import Roster, Student, squashed
from bfskit.classroom.roster.students import is_canvas
from bfskit.classroom.sheets import save_sheet, sheet_content
from gridlib.errors import quote, unexpected

CANVAS_COLUMNS = "student|(last|first)name|(sisuser|sislogin|integration)?id|rootaccount|section"
NO_GRADE, EXCUSED = {"", "-", "n/a"}, {"ex", "excused"}


class GradeColumn:
    """With `replace`, a mark takes the place of a different grade, though never of an excusal."""

    def __init__(self, roster: Roster, lab: str, into: str, worth: float, replace: bool) -> None:
        self.roster, self._replace, self._index = roster, replace, _find(roster.header, lab, into)
        self._title = lab if self._index is None else roster.header[self._index]
        possible = next((r.cells for r in roster.passed_over if "Points Possible" in r.cells), [])
        stated = _number(self._cell(possible))
        if stated and worth and stated != worth:
            found = f"--out-of {worth:g}, but {stated:g} Points Possible for {quote(self._title)}"
            raise unexpected(found, "the same number, or no --out-of")
        self._worth, self.is_new = stated or worth, self._index is None
        self.is_unscaled = not self._worth and not (self.is_new and is_canvas(roster.header))
        cells = [possible, *(student.cells for student in roster.students)]
        self._point = "," if any(re.fullmatch(r"\d+,\d+", self._cell(c)) for c in cells) else "."

    def difference(self, student: Student, mark: float | None, out_of: float) -> str:
        """In words, how the student's present grade differs from the mark, if there is one."""
        grade = self._cell(student.cells)
        new = "none" if mark is None else self.written(mark, out_of)
        if grade.casefold() in NO_GRADE or (mark is not None and _number(grade) == _number(new)):
            return ""
        if mark is not None and self._is_replaced(student):
            return f"{new} replaces the gradebook's {grade}"
        advice = "" if mark is None or grade.casefold() in EXCUSED else " (--replace posts that)"
        return f"the gradebook's {grade} stays; on its scale, the mark here is {new}{advice}"

    def write(self, path: Path, marks: dict[Student, float], out_of: float) -> list[str]:
        header, for_canvas = self.roster.header, is_canvas(self.roster.header)
        # Canvas would import the other assignments' columns too, and they may be stale.
        wanted = re.compile(CANVAS_COLUMNS if for_canvas else ".*").fullmatch
        kept = [n for n, title in enumerate(header) if n != self._index and wanted(squashed(title))]
        worth = self.written(out_of, out_of)
        rows = [[header[index] for index in kept] + [self._title]]
        rows += [["Points Possible", *[""] * (len(kept) - 1), worth]] if for_canvas else []
        posted = [
            [student.cells[index] for index in kept] + [self.written(mark, out_of)]
            for student, mark in marks.items()
            if self._is_replaced(student) or not self.difference(student, mark, out_of)
        ]
        separator = self.roster.separator.replace("|", ",")
        saved = save_sheet(path, sheet_content(rows + posted, separator))
        path, news = saved.path, saved.notes
        return [f"Import {path}: {len(posted)} marks out of {worth}, for {self._title!r}.", *news]

    def written(self, mark: float, out_of: float) -> str:
        return f"{round(mark * (self._worth or out_of) / out_of, 2):g}".replace(".", self._point)

    def _cell(self, cells: Sequence[str]) -> str:
        return "" if self._index is None else "".join(cells[self._index : self._index + 1])

    def _is_replaced(self, student: Student) -> bool:
        return self._replace and self._cell(student.cells).casefold() not in EXCUSED


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d*)?", text) else None


def _find(header: list[str], lab: str, into: str) -> int | None:
    """The column that is named, or else the only one for this lab. None stands for a new one."""
    # Canvas's totals are named after groups of assignments, but have no number.
    titles = [title for title in header if re.search(r"\(\d+\)$", title) or not is_canvas(header)]
    words = r"[\W_]*0*".join(re.findall(r"\d+|[^\W\d_]+", into or lab))
    # Each is surer than the next: "Lab 1 (501)", "Lab 1: BFS" or "Task: Lab 1", and "Lab 1 quiz".
    patterns = [rf"^(Assignment: )?{words}\W*(\((\d+|Real)\))?$", rf"(^|: ){words} ?([:(]|[-–] |$)"]
    for pattern in [*patterns, rf"\b{words}(?!\d)"][: 1 if into else 3]:
        if found := [title for title in titles if re.search(pattern, title, re.I)]:
            if len(found) == 1 and pattern in patterns:
                return header.index(found[0])
            break
    if not found and into in (None, "", lab):
        return None
    choices = f"--into with one of {', '.join(map(repr, found or titles))}"
    found_none = f"no column that is surely {quote(into or lab)}"
    raise unexpected(found_none, f"{choices}, or --into {lab} for a new one")
