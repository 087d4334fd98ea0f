"""Find whose each downloaded file is. An archive is read in memory, and never unpacked."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from bfskit.classroom.roster import Roster, Student, is_canvas, squashed
from gridlib.errors import naming, unexpected

MAX_FILE_BYTES, MAX_ARCHIVE_BYTES, MAX_FILES = 50 * 2**20, 2 * 2**30, 50_000
# What follows the name in Canvas: the student's ID and the file's.
CANVAS = re.compile(r"(?P<late>_LATE)?_(?P<id>\d+)(?=_(\d+|link|text)[_.])", re.I)
MOODLE = re.compile(r"(?P<name>.+)_\d+_assignsubmission_.*")
ANONYMOUS_OR_GROUPS = (
    "If grading is anonymous, reveal the names and download again. For a group, copy its notebooks"
    " into a folder for each member, named with the member's ID or address."
)
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

# A file's name, with its content or else the reason why it has none.
HandedIn = tuple[PurePosixPath, bytes | str]


def downloaded(path: Path) -> Iterator[HandedIn]:
    """The files of a folder or an archive, and of any archive that a student put in it."""
    for name, content in _in_folder(path) if path.is_dir() else _in_download(path):
        if name.suffix.lower() == ".zip" and isinstance(content, bytes):
            try:
                inner = _in_archive(io.BytesIO(content), 4 * MAX_FILE_BYTES)
                yield from ((name / member, data) for member, data in inner)
            except UNREADABLE as error:
                yield name, f"cannot be unzipped ({error})"
        else:
            yield name, content


def _in_folder(folder: Path) -> Iterator[HandedIn]:
    for path in sorted(folder.rglob("*")):
        name = PurePosixPath(path.relative_to(folder).as_posix())
        if path.is_file() and not _is_litter(name):
            try:
                with path.open("rb") as file:
                    yield name, _within_limit(file.read(MAX_FILE_BYTES + 1))
            except OSError as error:
                yield name, f"cannot be read ({error.strerror})"


def _in_download(path: Path) -> Iterator[HandedIn]:
    with naming(path):
        try:
            yield from _in_archive(path, MAX_ARCHIVE_BYTES)
        except zipfile.BadZipFile:
            raise unexpected("no whole zip file", "the gradebook's download, or a folder") from None


def _in_archive(file: Path | io.BytesIO, limit: int) -> Iterator[HandedIn]:
    with zipfile.ZipFile(file) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        size = sum(member.file_size for member in members)
        if size > limit or len(members) > MAX_FILES:
            found = f"too large an archive, of {size >> 20:,} MiB in {len(members):,} files"
            raise unexpected(found, f"at most {limit >> 20:,} MiB in {MAX_FILES:,}")
        for member in members:
            name = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))
            if not member.is_dir() and not _is_litter(name):
                try:
                    with archive.open(member) as stream:
                        yield name, _within_limit(stream.read(MAX_FILE_BYTES + 1))
                except UNREADABLE as error:
                    yield name, f"cannot be unzipped ({error})"


def _within_limit(content: bytes) -> bytes | str:
    return content if len(content) <= MAX_FILE_BYTES else f"is over {MAX_FILE_BYTES >> 20} MiB"


def _is_litter(name: PurePosixPath) -> bool:
    folders = {".ipynb_checkpoints", ".gridlib", "__MACOSX", "__pycache__"}
    return name.name.startswith(".") or not folders.isdisjoint(name.parts)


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


def is_late(name: PurePosixPath) -> bool:
    return any(canvas["late"] for canvas in CANVAS.finditer(str(name)))
