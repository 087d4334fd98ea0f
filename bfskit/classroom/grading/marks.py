"""Work out a student's mark from the automatic results and the teacher's own entries."""

from dataclasses import dataclass, field

from bfskit.classroom.grading.by_hand import WHOLE_LAB, HandRow, HandSheet
from bfskit.classroom.grading.lessons import Lesson, NotebookCell, digest
from bfskit.classroom.grading.senders import canvas_upload
from bfskit.classroom.grading.submissions import NOT_HANDED_IN, Submission
from bfskit.classroom.roster import Student
from bfskit.classroom.running.messages import AnswerResult
from bfskit.classroom.sheets import as_number
from gridlib.errors import naming, quote, unexpected

NOT_SENT = AnswerResult(0, "Its notebook was not handed in.")
TO_MARK = AnswerResult(None, "Your teacher has yet to mark this.")


@dataclass(frozen=True)
class AnswerMark:
    title: str
    out_of: float
    points: float | None  # None until it is settled
    reason: str
    comment: str
    result: AnswerResult  # what the tests gave
    written: str  # the student's answer
    is_test: bool

    @property
    def is_full(self) -> bool:
        return self.points is not None and self.points >= self.out_of

    @property
    def is_part_mark(self) -> bool:
        """Whether the tests gave it some of its points, and the teacher let that stand."""
        return bool(self.points) and not self.is_full and self.reason == self.result.reason


@dataclass
class StudentMarks:
    student: Student
    key: str
    upload: str  # the name under which feedback goes back
    answers: list[AnswerMark] = field(default_factory=list)
    total: float | None = None
    is_total_by_hand: bool = False
    comment: str = ""
    notes: list[str] = field(default_factory=list)  # for the student and the teacher
    teachers_notes: list[str] = field(default_factory=list)
    holds: list[str] = field(default_factory=list)  # what keeps the mark from being posted
    rows: list[HandRow] = field(default_factory=list)

    @property
    def remarks(self) -> list[str]:
        return [*self.notes, *self.teachers_notes]


class MarkKeeper:
    """Brings the sheet's rows up to date as it goes."""

    def __init__(self, sheet: HandSheet, present_keys: set[str]) -> None:
        self._sheet = sheet
        rows = sheet.rows.values()
        self._left_behind = [row for row in rows if row.points and row.key not in present_keys]

    def marks_of(self, submission: Submission) -> StudentMarks:
        marks = StudentMarks(submission.student, submission.key, submission.record.last_upload)
        marks.notes = _notes(submission)
        marks.teachers_notes = list(submission.teachers_notes)
        if submission.notebooks:
            for lesson in submission.lab.lessons:
                for cell in lesson.marked:
                    marks.answers.append(self._answer(submission, lesson, cell, marks))
            marks.holds += _damage(submission, marks)
        self._total(submission, marks)
        return marks

    def _answer(
        self, submission: Submission, lesson: Lesson, cell: NotebookCell, marks: StudentMarks
    ) -> AnswerMark:
        title = submission.lab.title_of(lesson, cell)
        out_of = cell.points or 0
        result = _result(submission, lesson, cell)
        automatic = None if result.share is None else round(result.share * out_of, 2)
        row = self._row(submission, title, submission.version(lesson), out_of, automatic)
        marks.rows.append(row)

        points = automatic
        reason = result.reason
        if row.points:
            points = as_number(row.points)
            reason = "Your teacher set this mark."
        elif hold := self._hold(submission, row) or _unsettled(title, result):
            points = None
            reason = TO_MARK.reason
            marks.holds.append(hold)
        elif result.mistake and not points:
            marks.teachers_notes.append(f"0 for {title} ({result.mistake})")
        written = _written(submission, lesson, cell)
        return AnswerMark(title, out_of, points, reason, row.comment, result, written, cell.is_test)

    def _total(self, submission: Submission, marks: StudentMarks) -> None:
        lab = submission.lab
        points = [answer.points for answer in marks.answers if answer.points is not None]
        is_complete = bool(marks.answers) and not marks.holds
        summed = round(sum(points), 2) if is_complete else None
        version = digest([submission.version(lesson) for lesson in lab.lessons])
        row = self._row(submission, WHOLE_LAB, version, lab.out_of, summed)
        marks.rows.append(row)
        marks.comment = row.comment
        if row.points:
            marks.total = as_number(row.points)
            marks.is_total_by_hand = True
            marks.holds = []
        elif hold := self._hold(submission, row):
            marks.holds.append(hold)
        else:
            marks.total = summed
        if marks.total == 0 and not marks.is_total_by_hand:
            marks.teachers_notes.append("no points at all")
        if any(row.earlier_comment for row in marks.rows):
            note = "a comment on earlier work is not shown (reuse or clear earlier_comment)"
            marks.teachers_notes.append(note)

    def _row(
        self, submission: Submission, title: str, version: str, out_of: float, auto: float | None
    ) -> HandRow:
        row = self._sheet.row(submission.key, title)
        row.student = submission.student.name
        row.out_of = self._sheet.number(out_of)
        row.automatic = self._sheet.number(auto)
        row.follow(version)
        points = as_number(row.points) or 0
        # nbgrader allowed extra credit, and what was given there stays.
        given_before, _ = submission.record.from_formgrader.get(title, ["", ""])
        if points > out_of and points != as_number(given_before):
            found = f"{row.points} points for {quote(title)} of {quote(row.student)}"
            with naming(self._sheet.path):
                raise unexpected(found, f"at most {out_of:g}")
        return row

    def _hold(self, submission: Submission, row: HandRow) -> str | None:
        if row.is_held_back:
            return f"your {row.earlier_points} for {row.answer} was set for earlier work"
        if submission.student.ids or not submission.notebooks or row.version == NOT_HANDED_IN:
            return None
        # On a roster of names alone, a new name looks like a new student.
        for other in self._left_behind:
            if other.answer == row.answer and other.version == row.version:
                return (
                    f"you set {other.points} for {row.answer} in the same work of {other.student}"
                )
        return None


def _result(submission: Submission, lesson: Lesson, cell: NotebookCell) -> AnswerResult:
    if lesson not in submission.notebooks:
        return NOT_SENT
    if not cell.is_test:
        return TO_MARK
    graded = submission.graded(lesson)
    if graded is None or cell.grade_id not in graded.results:
        failure = submission.failures.get(lesson, "it was not run")
        return AnswerResult(None, f"Its notebook could not be run: {failure}")
    return graded.results[cell.grade_id]


def _damage(submission: Submission, marks: StudentMarks) -> list[str]:
    """A notebook that is missing may be the damaged file, and must not count as 0 unseen."""
    unseen = [
        answer.title
        for answer, row in zip(marks.answers, marks.rows)
        if answer.result is NOT_SENT and not row.points
    ]
    if unseen and submission.record.has_sent_damaged_file:
        return [f"a damaged file may have held {', '.join(unseen)}"]
    return []


def _unsettled(title: str, result: AnswerResult) -> str | None:
    if result is TO_MARK:
        return f"mark {title} by hand"
    if result.share is None:
        return f"{title} has no mark ({result.reason})"
    return None


def _written(submission: Submission, lesson: Lesson, cell: NotebookCell) -> str:
    cells = submission.notebooks.get(lesson, [])
    places = lesson.answers(cells).get(cell.grade_id.removeprefix("check_"))
    return cells[places[-1]].source if places else ""


def _notes(submission: Submission) -> list[str]:
    notes = list(submission.record.notes)
    if not submission.notebooks:
        return notes or ["no submission"]
    for lesson in submission.lab.lessons:
        if lesson not in submission.notebooks:
            if lesson.marked:
                notes.append(f"{lesson.path.name} is missing")
            continue
        for exercise, places in lesson.answers(submission.notebooks[lesson]).items():
            if len(places) > 1:
                notes.append(f"{exercise} is written more than once; the last counts")
        graded = submission.graded(lesson)
        if graded:
            notes += graded.notes
    uploads = [canvas_upload(name) for name in submission.record.uploads.values()]
    if any(upload["late"] for upload in uploads if upload):
        notes.append("late")
    return notes
