"""A feedback page for each student, and a summary of the class. All text in them is escaped."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import Environment, PackageLoader

from bfskit.classroom.grading.prepare import Lesson, NotebookCell
from bfskit.classroom.grading.sitting import AnswerMark
from bfskit.classroom.roster import Student
from bfskit.classroom.writer import Writer

TEMPLATES = Environment(loader=PackageLoader("bfskit.classroom.grading"), autoescape=True)
TEMPLATES.filters["points"] = lambda points: f"{round(points, 2):g}"


@dataclass
class Submission:
    student: Student
    notebooks: dict[Lesson, list[NotebookCell]]
    notes: list[str]  # for the student and the teacher
    teachers_notes: list[str] = field(default_factory=list)
    answers: list[AnswerMark] = field(default_factory=list)
    mark: float | None = None

    @property
    def all_notes(self) -> str:
        return "; ".join(self.notes + self.teachers_notes)

    def code(self, exercise: str) -> str:
        found = ((cells, lesson.answers(cells)) for lesson, cells in self.notebooks.items())
        return "".join(cells[at[exercise][-1]].source for cells, at in found if exercise in at)


def write_pages(course: Path, lab: str, everyone: list[Submission], **facts: object) -> list[str]:
    """`facts` are `out_of` and `column`, and for the summary `strays` and `alike`."""
    writer, facts = Writer(course), facts | {"lab": lab, "everyone": everyone}
    mistakes: dict[tuple[str, str], list[tuple[Submission, AnswerMark]]] = defaultdict(list)
    for own in everyone:
        page = TEMPLATES.get_template("feedback.html").render(facts, own=own)
        writer.write(f"marks/{lab}/feedback/{own.student.folder}.html", page)
        for answer in (answer for answer in own.answers if answer.mistake):
            mistakes[answer.test, answer.mistake].append((own, answer))
    commonest = sorted(mistakes.items(), key=lambda item: -len(item[1]))
    summary, path = TEMPLATES.get_template("summary.html"), Path("marks", lab, "summary.html")
    writer.write(path, summary.render(facts, mistakes=commonest))
    return [f"The summary links to the feedback: {course / path}", *writer.notes]
