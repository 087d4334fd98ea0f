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
from bfskit.classroom.roster import Roster, Student, is_canvas, squashed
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


def downloaded(path: Path) -> Iterator[HandedIn]:
    """The files of a folder or an archive, and of any archive that a student put in it."""
    for name, content in (
        _in_folder(path) if path.is_dir() else _in_archive(path, MAX_ARCHIVE_BYTES)
    ):
        if name.suffix.lower() == ".zip" and isinstance(content, bytes):
            try:
                inner = _in_archive(io.BytesIO(content), 4 * MAX_FILE_BYTES)
                yield from ((name / member, data) for member, data in inner)
            except UNREADABLE as error:
                yield name, f"cannot be unzipped ({error})"
        else:
            yield name, content


def _in_folder(folder: Path) -> Iterator[HandedIn]:
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        yield from _read(path.relative_to(folder).as_posix(), partial(io.FileIO, path))


def _in_archive(file: Path | io.BytesIO, limit: int) -> Iterator[HandedIn]:
    try:
        archive = zipfile.ZipFile(file)
    except zipfile.BadZipFile:
        raise unexpected("no whole zip file", "a zip file, or a folder") from None
    with archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        size = sum(member.file_size for member in members)
        if size > limit or len(members) > MAX_FILES:
            found = f"too large an archive, of {size >> 20:,} MiB in {len(members):,} files"
            raise unexpected(found, f"at most {limit >> 20:,} MiB in {MAX_FILES:,}")
        for member in (member for member in members if not member.is_dir()):
            yield from _read(member.filename, partial(archive.open, member))


def _read(path: str, opened: Callable[[], IO[bytes]]) -> Iterator[HandedIn]:
    """The file, unless it is litter."""
    name = PurePosixPath(path.replace("\\", "/").lstrip("/"))
    if not name.name.startswith(".") and LITTER.isdisjoint(name.parts):
        try:
            with opened() as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
            yield name, f"is over {MAX_FILE_BYTES >> 20} MiB" if data[MAX_FILE_BYTES:] else data
        except UNREADABLE as error:
            yield name, f"cannot be read ({error})"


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


def is_late(files: StudentsFiles) -> bool:
    return any(canvas["late"] for name in files for canvas in CANVAS.finditer(str(name)))
