"""What a course keeps of one student's work on one lab, from one run to the next.

The notebooks are in submitted/KEY/LAB, as they were handed in, with the versions that do not
count in earlier/. What grading them gave is in marks/LAB/records/KEY.json.
"""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from bfskit.classroom.grading.download import UploadedFile
from bfskit.classroom.grading.lab import CourseLab
from bfskit.classroom.grading.lessons import Lesson, NotebookCell, read_cells
from bfskit.classroom.grading.senders import canvas_upload
from bfskit.classroom.grading.stored import read_stored
from bfskit.classroom.roster import Student
from bfskit.classroom.running.messages import AnswerResult
from bfskit.saving import write_whole

FORMAT = 1
NOT_HANDED_IN = "none"


@dataclass(frozen=True)
class GradedNotebook:
    version: str  # of the student's work
    basis: str  # of the teacher's tests
    results: dict[str, AnswerResult]
    notes: list[str]


@dataclass
class SubmissionRecord:
    # These two are by the lesson's file name.
    uploads: dict[str, str] = field(default_factory=dict)  # the file's path in its download
    graded: dict[str, GradedNotebook] = field(default_factory=dict)
    last_upload: str = ""  # feedback goes back under this name
    notes: list[str] = field(default_factory=list)  # on the last files that came
    has_sent_damaged_file: bool = False
    # By answer, the points and the comment that were last taken from nbgrader's formgrader.
    from_formgrader: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class _Candidate:
    file: UploadedFile
    cells: list[NotebookCell]


class Submission:
    def __init__(self, lab: CourseLab, student: Student, key: str) -> None:
        self.lab = lab
        self.student = student
        self.key = key
        self.failures: dict[Lesson, str] = {}  # why a notebook could not be run this time
        self.teachers_notes: list[str] = []  # on this run
        self._record_path = lab.marks_folder / "records" / f"{key}.json"
        self.record = _read_record(self._record_path)
        self.notebooks: dict[Lesson, list[NotebookCell]] = {}
        for lesson in lab.lessons:
            if self._path(lesson).exists():
                self.notebooks[lesson] = read_cells(self._path(lesson).read_bytes())

    def save(self) -> None:
        if self.record != SubmissionRecord():
            stored = {"format": FORMAT, **asdict(self.record)}
            write_whole(self._record_path, json.dumps(stored, indent=1).encode())

    def version(self, lesson: Lesson) -> str:
        if lesson not in self.notebooks:
            return NOT_HANDED_IN
        return lesson.version_of(self.notebooks[lesson])

    def graded(self, lesson: Lesson) -> GradedNotebook | None:
        """What the notebook got, unless the work or the tests have changed since."""
        graded = self.record.graded.get(lesson.path.name)
        if graded and graded.version == self.version(lesson) and graded.basis == self.lab.basis:
            return graded
        return None

    def needs_grading(self, lesson: Lesson) -> bool:
        if lesson not in self.notebooks or not any(cell.is_test for cell in lesson.marked):
            return False
        graded = self.graded(lesson)
        return graded is None or any(result.share is None for result in graded.results.values())

    def take_in(self, files: list[UploadedFile]) -> None:
        """Keep the best version of each lesson among these files. The other lessons stay."""
        candidates, notes = _sort_by_lesson(files, self.lab)
        self.record.has_sent_damaged_file |= any(map(_is_damaged, files))
        has_new_work = False
        for lesson, versions in candidates.items():
            best = _best(lesson, versions)
            objection = self._objection(lesson, best)
            if objection:
                self.teachers_notes.append(f"{best.file.name.name!r} {objection}")
                version = lesson.version_of(best.cells)
                if not self._earlier_path(lesson, version).exists():
                    write_whole(self._earlier_path(lesson, version), best.file.content)
                continue
            if len(versions) > 1:
                notes.append(f"{len(versions)} submissions; {best.file.name.name!r} counts")
            self.store(lesson, best.file.content)
            self.record.uploads[lesson.path.name] = str(best.file.name)
            self.record.last_upload = str(best.file.name)
            has_new_work = True
        if has_new_work or not candidates:
            self.record.notes = notes
        if not self.record.last_upload:
            self.record.last_upload = str(files[0].name)
        self.save()

    def store(self, lesson: Lesson, content: bytes) -> None:
        path = self._path(lesson)
        cells = read_cells(content)
        if path.exists():
            present = path.read_bytes()
            if present == content:
                return
            write_whole(self._earlier_path(lesson, self.version(lesson)), present)
        write_whole(path, content)
        self.notebooks[lesson] = cells

    def _objection(self, lesson: Lesson, candidate: _Candidate) -> str | None:
        """Why the version that the course has should stay."""
        if lesson not in self.notebooks:
            return None
        if len(lesson.answers(candidate.cells)) < len(lesson.answers(self.notebooks[lesson])):
            return "has fewer answers than the version that the course has, which stays"
        if self._is_older(lesson, candidate):
            return "was replaced by later work, which stays"
        return None

    def _is_older(self, lesson: Lesson, candidate: _Candidate) -> bool:
        """Grading the first download again must not undo a later one."""
        version = lesson.version_of(candidate.cells)
        stored_number = _canvas_file_number(self.record.uploads.get(lesson.path.name, ""))
        number = _canvas_file_number(str(candidate.file.name))
        if number and stored_number and number != stored_number:
            return number < stored_number
        return version != self.version(lesson) and self._earlier_path(lesson, version).exists()

    def _path(self, lesson: Lesson) -> Path:
        return self.lab.work_folder(self.key) / lesson.path.name

    def _earlier_path(self, lesson: Lesson, version: str) -> Path:
        return self.lab.work_folder(self.key) / "earlier" / f"{lesson.path.stem}-{version}.ipynb"


def _read_record(path: Path) -> SubmissionRecord:
    if not path.exists():
        return SubmissionRecord()
    with read_stored(path, FORMAT) as stored:
        del stored["format"]
        for name, graded in stored["graded"].items():
            results = {test: AnswerResult(**parts) for test, parts in graded["results"].items()}
            stored["graded"][name] = GradedNotebook(**graded | {"results": results})
        return SubmissionRecord(**stored)


def _canvas_file_number(name: str) -> int | None:
    upload = canvas_upload(name)
    return int(upload["file"][:30]) if upload and upload["file"] else None


def _sort_by_lesson(
    files: list[UploadedFile], lab: CourseLab
) -> tuple[dict[Lesson, list[_Candidate]], list[str]]:
    """The versions of each lesson, and notes on the files that are none."""
    candidates: dict[Lesson, list[_Candidate]] = {}
    notes = []
    other_files = []
    for file in files:
        cells = read_cells(file.content)
        name = repr(file.name.name)
        likeness = {lesson: lesson.likeness(cells) for lesson in lab.lessons}
        likest = max(lab.lessons, key=likeness.__getitem__)
        if likeness[likest] > 0:
            candidates.setdefault(likest, []).append(_Candidate(file, cells))
        elif cells:
            notes.append(f"{name} is no notebook of {lab.name}")
        elif _is_damaged(file):
            notes.append(f"{name} {file.trouble or 'is damaged'}")
        else:
            other_files.append(f"{name} {file.trouble or 'is not a notebook'}")
    # A data file beside the notebooks is no mishap.
    return candidates, notes if candidates else notes + other_files


def _is_damaged(file: UploadedFile) -> bool:
    """Whether it should be a notebook or hold some, but cannot be read."""
    return file.name.suffix.lower() in (".ipynb", ".zip") and not read_cells(file.content)


def _best(lesson: Lesson, versions: list[_Candidate]) -> _Candidate:
    """The one with the most answers, or else the latest."""

    def rank(candidate: _Candidate) -> tuple[int, list[int]]:
        # A later upload has a higher file number in Canvas, and elsewhere a suffix such as (1).
        numbers = [int(digits) for digits in re.findall(r"\d{1,20}", str(candidate.file.name))]
        return len(lesson.answers(candidate.cells)), numbers

    return max(versions, key=rank)
