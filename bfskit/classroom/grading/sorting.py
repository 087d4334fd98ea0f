"""Sort a download by student, and choose the notebook that counts for each lesson."""

import re
from collections import defaultdict
from functools import partial
from pathlib import Path, PurePosixPath

from bfskit.classroom.grading import collect
from bfskit.classroom.grading.prepare import Lesson, NotebookCell, read_cells
from bfskit.classroom.roster import Roster, Student
from gridlib.errors import naming, unexpected

# Each of a student's files, with its cells or else the reason why it has none.
StudentsFiles = dict[PurePosixPath, list[NotebookCell] | str]


def by_student(download: Path, roster: Roster) -> tuple[dict[Student, StudentsFiles], list[str]]:
    """Each student's files, and a line for each file that is nobody's."""
    files: dict[Student, StudentsFiles] = defaultdict(dict)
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
            raise unexpected(found, f"this class's download. {collect.ANONYMOUS_OR_GROUPS}")
    return files, strays


def choose(
    files: StudentsFiles, lessons: list[Lesson], lab: str
) -> tuple[dict[Lesson, list[NotebookCell]], list[str]]:
    """The cells to grade for each lesson that was handed in, and what needs a look."""
    notebooks = {name: cells for name, cells in files.items() if isinstance(cells, list)}
    versions: dict[Lesson, list[PurePosixPath]] = defaultdict(list)
    chosen, notes = {}, [] if files else ["no submission"]
    for name, cells in files.items():
        if isinstance(cells, str):
            if not notebooks or name.suffix.lower() in (".ipynb", ".zip"):
                notes.append(f"{name.name!r} {cells}")
        elif (likest := max(lessons, key=partial(Lesson.likeness, cells=cells))).likeness(cells):
            versions[likest].append(name)
        else:
            notes.append(f"{name.name!r} is no notebook of {lab}")
    if any(map(collect.is_late, files)):
        notes.append("late")
    for lesson in lessons if versions else []:
        if names := versions[lesson]:
            best = max(names, key=lambda n: (len(lesson.answers(notebooks[n])), _numbers(n)))
            chosen[lesson] = notebooks[best]
            if len(names) > 1:
                notes.append(f"{len(names)} submissions; {best.name!r} counts")
            for exercise, places in lesson.answers(notebooks[best]).items():
                if len(places) > 1:
                    notes.append(f"{exercise} is written more than once; the last counts")
        elif lesson.exercises:
            notes.append(f"{lesson.path.name} is missing")
    return chosen, notes


def _numbers(name: PurePosixPath) -> list[int]:
    """A later upload has a higher file number in Canvas, and elsewhere a suffix such as (1)."""
    return [int(digits) for digits in re.findall(r"\d{1,20}", str(name))]
