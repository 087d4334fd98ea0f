"""The lab's column of the gradebook, and the file that fills it.

An import posts every cell of the file, and a blank erases a grade. So the file has a row only for
a student whose mark is to be posted.
"""

import html
import re
from collections.abc import Sequence

from bfskit.classroom.grading.marks import StudentMarks
from bfskit.classroom.roster import Roster, Student, squashed
from bfskit.classroom.roster.headers import column_titled
from bfskit.classroom.sheets import FORMULA, as_number, sheet_content
from gridlib.errors import InputError, quote, unexpected

# Canvas would import the other assignments' columns too, and they may be stale.
CANVAS_IDENTITY = re.compile(
    r"student|(last|first)name|(sisuser|sislogin|integration)?id|rootaccount|section"
)
NO_GRADE = {"", "-", "n/a"}
COMMENTS = "Feedback comments"
EXCUSED = {"ex", "excused"}


class GradeColumn:
    def __init__(
        self,
        roster: Roster,
        lab: str,
        into: str | None = None,
        out_of: float | None = None,
        replace: bool = False,
    ) -> None:
        """With `replace`, a mark takes the place of a different grade, but never of an excusal."""
        self.roster = roster
        self._replace = replace
        self._index = (
            roster.worksheet.grade if roster.worksheet else _find_column(roster, lab, into)
        )
        self.is_new = self._index is None
        self.title = lab if self._index is None else roster.header[self._index]
        stated = self._stated_scale()
        self._scale = self._settled_scale(as_number(stated), out_of)
        numbers = [stated, *(self._grade(student) for student in roster.students)]
        self._has_decimal_comma = any(re.fullmatch(r"\d+,\d+", number) for number in numbers)

    def _stated_scale(self) -> str:
        if self.roster.worksheet:
            column = self.roster.worksheet.maximum
            maxima = sorted({student.cells[column] for student in self.roster.students})
            if len(maxima) > 1 or as_number(maxima[0]) is None:
                found = f"{quote(', '.join(maxima))} under {quote(self.roster.header[column])}"
                raise unexpected(found, "one number for all, from an assignment graded in points")
            return maxima[0]
        if not self.roster.is_canvas:
            return ""
        # Canvas's own row is the one that has no ID, but a number in this column.
        id_column = column_titled(self.roster.header, "id")
        rows = [row for row in self.roster.passed_over if not row.cell(id_column)]
        cells = [row.cell(self._index) for row in rows]
        return next((cell for cell in cells if as_number(cell) is not None), "")

    def _settled_scale(self, stated: float | None, given: float | None) -> float | None:
        """None if the lab's own points will do."""
        term = "Maximum Grade" if self.roster.worksheet else "Points Possible"
        if stated == 0:
            raise InputError(
                f"{quote(self.title)} has a {term} of 0, so every mark would be scaled to 0. "
                "Give the assignment its points in the gradebook, and export it again."
            )
        if stated and given and stated != given:
            found = f"--out-of {given:g}, but {stated:g} {term} for {quote(self.title)}"
            raise unexpected(found, "the same number, or no --out-of")
        # A new column in Canvas, or in a plain list, is out of whatever the file says.
        sets_its_scale = self.is_new and (self.roster.is_canvas or not self.roster.may_be_moodle)
        if not (stated or given or sets_its_scale):
            raise InputError(
                f"nothing was graded, because this file does not say what {quote(self.title)} is "
                "out of. Add --out-of N (in Moodle it is 100, unless you changed it), or give "
                "the assignment's grading worksheet as the roster."
            )
        return stated or given

    def written(self, mark: float, out_of: float) -> str:
        """A mark as the gradebook is to have it."""
        scaled = mark * (self._scale or out_of) / out_of
        text = f"{round(scaled, 2):g}"
        return text.replace(".", ",") if self._has_decimal_comma else text

    def will_post(self, student: Student, mark: float | None, out_of: float) -> bool:
        if mark is None or self._is_locked(student):
            return False
        grade = self._grade(student).casefold()
        if grade in NO_GRADE or as_number(grade) == as_number(self.written(mark, out_of)):
            return True
        return self._replace and grade not in EXCUSED

    def difference(self, student: Student, mark: float | None, out_of: float) -> str:
        """In words, how the gradebook's present grade differs from the mark, if it does."""
        grade = self._grade(student)
        if mark is None:
            return "" if grade.casefold() in NO_GRADE else f"the gradebook's {grade} stays"
        new = self.written(mark, out_of)
        if self._is_locked(student):
            return f"Moodle has locked the grade, so the mark of {new} is not posted"
        if grade.casefold() in NO_GRADE or as_number(grade) == as_number(new):
            return ""
        if self.will_post(student, mark, out_of):
            return f"{new} replaces the gradebook's {grade}"
        advice = "" if grade.casefold() in EXCUSED else " (--replace posts that)"
        return f"the gradebook's {grade} stays; on its scale, the mark here is {new}{advice}"

    def keeps_other_comment(self, marks: StudentMarks) -> bool:
        """Whether the worksheet has a comment that stays, in place of the teacher's new one."""
        column = column_titled(self.roster.header, COMMENTS)
        if column is None or self._replace or not (self.roster.worksheet and marks.comment):
            return False
        return html.unescape(marks.student.cells[column]) not in ("", marks.comment)

    def sheet(self, posted: Sequence[StudentMarks], out_of: float) -> bytes:
        """The file to import, in the roster's own form."""
        if self.roster.worksheet:
            rows = [self._worksheet_row(marks, out_of) for marks in posted]
            return sheet_content([self.roster.header, *rows])
        kept = [index for index in range(len(self.roster.header)) if self._is_kept(index)]
        rows = [[self.roster.header[index] for index in kept] + [self.title]]
        if self.roster.is_canvas:
            blanks = [""] * (len(kept) - 1)
            rows.append(["Points Possible", *blanks, self.written(out_of, out_of)])
        for marks in posted:
            cells = [marks.student.cells[index] for index in kept]
            rows.append([*cells, self.written(marks.total or 0, out_of)])
        separator = "," if self.roster.separator == "|" else self.roster.separator
        return sheet_content(rows, separator)

    def _is_kept(self, index: int) -> bool:
        if index == self._index:
            return False
        is_identity = CANVAS_IDENTITY.fullmatch(squashed(self.roster.header[index]))
        return bool(is_identity) or not self.roster.is_canvas

    def _worksheet_row(self, marks: StudentMarks, out_of: float) -> list[str]:
        assert self._index is not None
        cells = list(marks.student.cells)
        cells[self._index] = self.written(marks.total or 0, out_of)
        comments = column_titled(self.roster.header, COMMENTS)
        if comments is not None and marks.comment and not self.keeps_other_comment(marks):
            cells[comments] = _as_html(marks.comment)
        return cells

    def _grade(self, student: Student) -> str:
        return "" if self._index is None else student.cells[self._index]

    def _is_locked(self, student: Student) -> bool:
        column = column_titled(self.roster.header, "Grade can be changed")
        return column is not None and student.cells[column] == "No"


def _as_html(comment: str) -> str:
    """Moodle shows a comment as HTML. An entity keeps a spreadsheet from seeing a formula."""
    if FORMULA.match(comment):
        return f"&#{ord(comment[0])};{html.escape(comment[1:])}"
    return html.escape(comment)


def _find_column(roster: Roster, lab: str, into: str | None) -> int | None:
    """The column that is named, or else the only one for this lab. None stands for a new one."""
    titles = list(roster.header)
    if roster.is_canvas:  # its totals are named after groups of assignments, but have no number
        titles = [title for title in titles if re.search(r"\(\d+\)$", title)]
    words = r"[\W_]*0*".join(re.findall(r"\d+|[^\W\d_]+", into or lab))

    def matching(pattern: str) -> list[str]:
        return [title for title in titles if re.search(pattern, title, re.IGNORECASE)]

    sure = matching(rf"^(Assignment: )?{words}\W*(\((\d+|Real)\))?$")  # "Lab 1 (501)"
    doubtful = []
    if not into:
        sure = sure or matching(rf"(^|: ){words} ?([:(]|[-–] |$)")  # "Lab 1: BFS", "Task: Lab 1"
        doubtful = matching(rf"\b{words}(?!\d)")  # "Lab 1 quiz"
    if len(sure) == 1:
        return roster.header.index(sure[0])
    if not sure and not doubtful and into in (None, lab):
        return None
    choices = ", ".join(map(repr, sure or doubtful or titles))
    expected = f"--into with one of {choices}, or --into {lab} for a new one"
    raise unexpected(f"no column that is surely {quote(into or lab)}", expected)
