"""`gridlib grade`: sort a download by student, grade each, and write up the results."""

import multiprocessing
import os
import re
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path, PurePosixPath

from bfskit.classroom.grading import collect, engine
from bfskit.classroom.grading.pages import Outcome, feedback_page, summary_page
from bfskit.classroom.grading.prepare import Cell, Lesson, read_cells
from bfskit.classroom.roster import Roster, Student
from bfskit.classroom.sheets import write_marks
from bfskit.classroom.writer import Writer
from bfskit.saving import write_whole
from gridlib.errors import naming, quote, unexpected

MOST_AT_ONCE = 8

# Each of a student's files, with its cells or else the reason why it has none.
Files = dict[PurePosixPath, list[Cell] | str]


def grade(
    course: Path, lab: str, download: Path, roster: Roster, progress: Callable[[int, int], None]
) -> str:
    labs = sorted({path.parent.name for path in course.glob("source/*/*.ipynb")})
    if lab not in labs or not (course / "nbgrader_config.py").exists():
        with naming(course):
            expected = f"one of {', '.join(labs)}" if labs else "a folder from `gridlib course`"
            raise unexpected(f"no lab {quote(lab)}", expected)
    files, strays = _by_student(download, roster)
    engine.handout(course, lab)
    lessons = [Lesson(path) for path in sorted((course / "source" / lab).glob("*.ipynb"))]
    outcomes = {student: Outcome(student) for student in roster.students}
    ready = [o for o in outcomes.values() if _submit(o, files[o.student], lessons, course, lab)]
    with ProcessPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE), initializer=_mute) as pool:
        try:
            for done, outcome in enumerate(pool.map(partial(_graded, course, lab), ready), start=1):
                outcomes[outcome.student] = outcome
                progress(done, len(ready))
        except KeyboardInterrupt:
            for worker in multiprocessing.active_children():
                worker.kill()  # to a worker, Ctrl+C looks like a kernel that died
            raise
    return _write_up(course, lab, roster, list(outcomes.values()), strays)


def _mute() -> None:
    """A kernel inherits the terminal, and neither it nor a student's code should write there."""
    with open(os.devnull, "w") as nowhere:
        for stream in (1, 2):
            os.dup2(nowhere.fileno(), stream)


def _graded(course: Path, lab: str, outcome: Outcome) -> Outcome:
    try:
        outcome.mark, outcome.results, notes = engine.autograde(course, lab, outcome.student.folder)
    except Exception as error:  # whatever a submission brings about, the rest must go on
        notes = [f"it could not be run ({error})"]
    for result in outcome.results:
        if result.is_mistake and not result.points:
            notes.append(f"0 for {result.exercise} ({result.verdict})")
    if outcome.mark == 0:
        notes.append("no points at all")
    outcome.notes += notes
    return outcome


def _by_student(download: Path, roster: Roster) -> tuple[dict[Student, Files], list[str]]:
    files: dict[Student, Files] = defaultdict(dict)
    strays = []
    for name, content in collect.downloaded(download):
        cells = read_cells(content) if isinstance(content, bytes) else content
        match collect.senders(name, roster):
            case [student]:
                files[student][name] = cells or "is damaged, or is not a notebook"
            case []:
                strays.append(f"Unknown student: {str(name)!r} is from nobody on the roster")
            case several:
                whose = " or ".join(map(str, several))
                strays.append(f"{str(name)!r} is from {whose}: put it in a folder named that ID")
    if not files:
        with naming(download):
            found = f"no file from anyone on the roster ({strays[0] if strays else 'it is empty'})"
            raise unexpected(found, "this class's download from Canvas or Moodle")
    return files, strays


def _submit(outcome: Outcome, files: Files, lessons: list[Lesson], course: Path, lab: str) -> bool:
    """Put a student's notebooks where nbgrader looks for them, and say whether there are any."""
    notebooks = {name: cells for name, cells in files.items() if isinstance(cells, list)}
    versions: dict[Lesson, list[PurePosixPath]] = defaultdict(list)
    for name, cells in files.items():
        if isinstance(cells, str):
            if not notebooks or name.suffix.lower() in (".ipynb", ".zip"):
                outcome.notes.append(f"{name.name!r} {cells}")
        elif (likest := max(lessons, key=partial(Lesson.likeness, cells=cells))).likeness(cells):
            versions[likest].append(name)
        else:
            outcome.notes.append(f"{name.name!r} is no notebook of {lab}")
    if not files:
        outcome.notes.append("no submission")
    if any(map(collect.is_late, files)):
        outcome.notes.append("late")
    for lesson in lessons if versions else []:
        path = course / "submitted" / outcome.student.folder / lab / lesson.file_name
        if names := versions[lesson]:
            chosen = max(names, key=lambda n: (len(lesson.answers(notebooks[n])), _numbers(n)))
            if len(names) > 1:
                outcome.notes.append(f"{len(names)} submissions; {chosen.name!r} counts")
            for exercise, places in lesson.answers(notebooks[chosen]).items():
                if len(places) > 1:
                    outcome.notes.append(f"{exercise} is written more than once; the last counts")
            write_whole(path, lesson.prepared(notebooks[chosen]).encode())
        else:
            path.unlink(missing_ok=True)
            outcome.notes += [f"{lesson.file_name} is missing"] if lesson.exercises else []
    return bool(versions)


def _numbers(name: PurePosixPath) -> list[int]:
    """A later upload has a higher file number in Canvas, and elsewhere a suffix such as (1)."""
    return [int(digits) for digits in re.findall(r"\d{1,20}", str(name))]


def _write_up(
    course: Path, lab: str, roster: Roster, outcomes: list[Outcome], strays: list[str]
) -> str:
    out_of, writer = engine.out_of(course, lab), Writer(course)
    marks = {outcome.student: outcome.mark for outcome in outcomes if outcome.mark is not None}
    lines = [f"Graded {len(marks)} of {len(outcomes)} students, out of {out_of:g} points."]
    lines += [f"  {o.student}: {'; '.join(o.notes)}" for o in outcomes if o.notes]
    lines += [f"  {stray}" for stray in strays]
    lines += write_marks(course / "marks" / f"{lab}.csv", roster, marks, out_of)
    for outcome in outcomes:
        page = feedback_page(lab, out_of, outcome)
        writer.write(f"marks/{lab}/feedback/{outcome.student.folder}.html", page)
    writer.write(f"marks/{lab}/summary.html", summary_page(lab, out_of, outcomes, strays))
    lines.append(f"The summary links to the feedback: {course / 'marks' / lab / 'summary.html'}")
    return "\n".join([*lines, *writer.notes])
