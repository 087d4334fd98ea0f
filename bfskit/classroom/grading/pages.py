"""A feedback page for each student, and a summary of the class. All text in them is escaped."""

from collections import defaultdict
from dataclasses import dataclass, field

from jinja2 import Environment, PackageLoader

from bfskit.classroom.grading.engine import Result
from bfskit.classroom.roster import Student

TEMPLATES = Environment(loader=PackageLoader("bfskit.classroom.grading"), autoescape=True)
TEMPLATES.filters["points"] = lambda points: f"{round(points, 2):g}"


@dataclass
class Outcome:
    student: Student
    mark: float | None = None
    results: list[Result] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def feedback_page(lab: str, out_of: float, outcome: Outcome) -> str:
    return TEMPLATES.get_template("feedback.html").render(lab=lab, out_of=out_of, outcome=outcome)


def summary_page(lab: str, out_of: float, outcomes: list[Outcome], strays: list[str]) -> str:
    exercises: dict[str, dict[Student, Result]] = defaultdict(dict)
    mistakes: dict[tuple[str, str], list[tuple[Student, Result]]] = defaultdict(list)
    for outcome in outcomes:
        for result in outcome.results:
            exercises[result.exercise][outcome.student] = result
            if result.is_mistake:
                mistakes[result.exercise, result.verdict].append((outcome.student, result))
    return TEMPLATES.get_template("summary.html").render(
        lab=lab,
        out_of=out_of,
        outcomes=outcomes,
        strays=strays,
        exercises=exercises,
        mistakes=sorted(mistakes.items(), key=lambda item: -len(item[1])),
    )
