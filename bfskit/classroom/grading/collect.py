"""Find whose each downloaded file is. An archive is read in memory, and never unpacked."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from bfskit.classroom.grading.prepare import StudentsFiles, read_cells
from bfskit.classroom.roster import Roster, Student, squashed
from bfskit.classroom.roster.students import is_canvas
from gridlib.errors import unexpected

MAX_FILE_BYTES, MAX_ARCHIVE_BYTES, MAX_FILES = 50 * 2**20, 2 * 2**30, 50_000
# What follows the name in Canvas: the student's ID and the file's.
CANVAS = re.compile(r"(?P<late>_LATE)?_(?P<id>\d+)(?=_(\d+|link|text)[_.])", re.I)
MOODLE = re.compile(r"(?P<name>.+)_\d+_assignsubmission_.*")
LITTER = {".ipynb_checkpoints", ".gridlib", "__MACOSX", "__pycache__"}
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

# A file's name, with its content or else the reason why it has none.
HandedIn = tuple[PurePosixPath, bytes | str]


def by_student(download: Path, roster: Roster) -> tuple[dict[Student, StudentsFiles], list[str]]:
    """Each student's files, and a line for each file that is nobody's."""
    files: dict[Student, StudentsFiles] = defaultdict(dict)
    strays = []
    for name, content in downloaded(download):
        cells = read_cells(content) if isinstance(content, bytes) else content
        match senders(name, roster):
            case [student]:
                files[student][name] = cells or "is damaged, or is not a notebook"
            case []:
                strays.append(f"Unknown student: {str(name)!r} is from nobody on the roster")
            case several:
                whose = " or ".join(map(str, several))
                strays.append(f"{str(name)!r} is from {whose}: put it in a folder named that ID")
    if not files:
        found = f"no file from anyone on the roster ({strays[0] if strays else 'it is empty'})"
        advice = Path(__file__).with_name("templates").joinpath("groups.txt").read_text("utf-8")
        raise unexpected(found, f"this class's download. {advice.strip()}")
    return files, strays


def downloaded(source: Path | io.BytesIO) -> Iterator[HandedIn]:
    """The files of a folder or an archive, and of any archive that a student put in it."""
    for path, opened in _members(source):
        name = PurePosixPath(path.replace("\\", "/").lstrip("/"))
        if name.name.startswith(".") or not LITTER.isdisjoint(name.parts):
            continue
        try:
            with opened() as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
            if len(data) > MAX_FILE_BYTES:
                yield name, f"is over {MAX_FILE_BYTES >> 20} MiB"
            elif name.suffix.lower() == ".zip" and isinstance(source, Path):
                yield from ((name / inner, own) for inner, own in downloaded(io.BytesIO(data)))
            else:
                yield name, data
        except UNREADABLE as error:
            yield name, f"cannot be read ({error})"


def _members(source: Path | io.BytesIO) -> Iterator[tuple[str, Callable[[], IO[bytes]]]]:
    if isinstance(source, Path) and source.is_dir():
        for path in sorted(filter(Path.is_file, source.rglob("*"))):
            yield path.relative_to(source).as_posix(), partial(io.FileIO, path)
        return
    limit = MAX_ARCHIVE_BYTES if isinstance(source, Path) else 4 * MAX_FILE_BYTES
    try:
        with zipfile.ZipFile(source) as archive:
            files = {each.filename: each for each in archive.infolist() if not each.is_dir()}
            size = sum(file.file_size for file in files.values())
            if size > limit or len(files) > MAX_FILES:
                found = f"too large an archive, of {size >> 20:,} MiB in {len(files):,} files"
                raise unexpected(found, f"at most {limit >> 20:,} MiB in {MAX_FILES:,}")
            yield from ((name, partial(archive.open, name)) for name in sorted(files))
    except zipfile.BadZipFile:
        raise unexpected("no whole zip file", "a zip file, or a folder") from None


def senders(name: PurePosixPath, roster: Roster) -> list[Student]:
    """The students that a file may be from, going by the first part of its path that says."""
    for part in name.parts:
        if moodle := MOODLE.fullmatch(part):
            return _called(moodle["name"], roster)
        for canvas in CANVAS.finditer(part):
            if is_canvas(roster.header):
                column = list(map(squashed, roster.header)).index("id")
                found = [each for each in roster.students if each.cells[column] == canvas["id"]]
            else:
                found = _called(part[: canvas.start()], roster)
            if found:
                return found
            if len(canvas["id"]) > 2:  # a shorter number may end a name, as in team_1
                break
        if found := _called(part.removesuffix(".ipynb").removesuffix(".zip"), roster):
            return found
    return []


def _called(word: str, roster: Roster) -> list[Student]:
    labelled = [each for each in roster.students if word.casefold() in (each.identity, each.folder)]
    return labelled or [student for student in roster.students if student.is_named(word)]
