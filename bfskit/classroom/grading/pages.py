"""The pages of a graded lab: one for each student, and a summary for the teacher."""

from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from bfskit.classroom.grading.alike import Likeness
from bfskit.classroom.grading.column import GradeColumn
from bfskit.classroom.grading.lab import CourseLab
from bfskit.classroom.grading.marks import AnswerMark, StudentMarks

TEMPLATES = Environment(
    loader=PackageLoader("bfskit.classroom.grading"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["points"] = lambda points: f"{round(points, 2):g}"


@dataclass(frozen=True)
class CommonMistake:
    example: AnswerMark  # the first student's
    students: list[StudentMarks]


@dataclass(frozen=True)
class FeedbackPage:
    html: str
    body: str  # without its head and styles, for a notebook


def feedback_page(marks: StudentMarks, lab: CourseLab, column: GradeColumn) -> FeedbackPage:
    scale = column.written(lab.out_of, lab.out_of)
    scaled = ""
    if marks.total is not None and scale != f"{lab.out_of:g}":
        scaled = f"{column.written(marks.total, lab.out_of)} of {scale}"
    title = f"{lab.name}: {marks.student.name}"
    body = TEMPLATES.get_template("feedback.html").render(
        title=title, marks=marks, out_of=lab.out_of, scaled=scaled
    )
    return FeedbackPage(TEMPLATES.get_template("page.html").render(title=title, body=body), body)


def summary_page(
    everyone: list[StudentMarks], lab: CourseLab, notes: list[str], alike: list[Likeness]
) -> str:
    title = f"{lab.name}: the class"
    graded = [marks for marks in everyone if marks.answers]
    passes: dict[str, int] = {}
    for marks in graded:
        for answer in marks.answers:
            passes.setdefault(answer.title, 0)
            if answer.is_full:
                passes[answer.title] += 1
    body = TEMPLATES.get_template("summary.html").render(
        title=title,
        everyone=everyone,
        by_student={marks.student: marks for marks in everyone},
        out_of=lab.out_of,
        notes=notes,
        alike=alike,
        mistakes=_commonest_mistakes(graded),
        passes=passes,
        handed_in=len(graded),
    )
    return TEMPLATES.get_template("page.html").render(title=title, body=body)


def _commonest_mistakes(graded: list[StudentMarks]) -> list[CommonMistake]:
    mistakes: dict[tuple[str, str], CommonMistake] = {}
    for marks in graded:
        for answer in marks.answers:
            if answer.result.mistake:
                name = (answer.title, answer.result.mistake)
                mistakes.setdefault(name, CommonMistake(answer, [])).students.append(marks)
    return sorted(mistakes.values(), key=lambda mistake: -len(mistake.students))
