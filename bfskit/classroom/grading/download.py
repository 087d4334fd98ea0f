"""Read the files of a download. An archive is read in memory, and never unpacked."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from gridlib.errors import unexpected

MAX_FILE_BYTES = 50 * 2**20
MAX_ARCHIVE_BYTES = 2 * 2**30
MAX_FILES = 50_000
LITTER = {".ipynb_checkpoints", ".gridlib", "__MACOSX", "__pycache__"}
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class UploadedFile:
    name: PurePosixPath
    content: bytes = b""
    trouble: str = ""  # why there is no content


def downloaded(download: Path) -> Iterator[UploadedFile]:
    """The files of a folder or an archive, and of any archive that a student put in it."""
    if download.is_dir():
        members = _folder_members(download)
    elif download.exists():
        members = _archive_members(download, MAX_ARCHIVE_BYTES)
    else:
        raise unexpected("nothing of that name", "a zip file, or a folder")
    for file in _read(members):
        if file.name.suffix.lower() == ".zip" and not file.trouble:
            yield from _files_inside(file)
        else:
            yield file


def _files_inside(archive: UploadedFile) -> list[UploadedFile]:
    try:
        files = list(_read(_archive_members(io.BytesIO(archive.content), 4 * MAX_FILE_BYTES)))
    except UNREADABLE as error:
        return [UploadedFile(archive.name, trouble=f"cannot be read ({error})")]
    if not files:
        return [UploadedFile(archive.name, trouble="is empty")]
    return [replace(file, name=archive.name / file.name) for file in files]


def _read(members: Iterator[tuple[str, Opener]]) -> Iterator[UploadedFile]:
    for path, open_member in members:
        name = PurePosixPath(path.replace("\\", "/").lstrip("/"))
        if name.name.startswith(".") or not LITTER.isdisjoint(name.parts):
            continue
        try:
            with open_member() as stream:
                content = stream.read(MAX_FILE_BYTES + 1)
        except UNREADABLE as error:
            yield UploadedFile(name, trouble=f"cannot be read ({error})")
            continue
        if len(content) > MAX_FILE_BYTES:
            yield UploadedFile(name, trouble=f"is over {MAX_FILE_BYTES >> 20} MiB")
        else:
            yield UploadedFile(name, content)


def _folder_members(folder: Path) -> Iterator[tuple[str, Opener]]:
    for path in sorted(folder.rglob("*")):
        # An unpacked link could name a notebook of the teacher's.
        if path.is_file() and path.resolve().is_relative_to(folder.resolve()):
            yield path.relative_to(folder).as_posix(), partial(io.FileIO, path)


def _archive_members(file: Path | io.BytesIO, most_bytes: int) -> Iterator[tuple[str, Opener]]:
    try:
        archive = zipfile.ZipFile(file)
    except zipfile.BadZipFile:
        raise unexpected("no whole zip file", "a zip file, or a folder") from None
    with archive:
        members = {member.filename: member for member in archive.infolist() if not member.is_dir()}
        size = sum(member.file_size for member in members.values())
        if size > most_bytes or len(members) > MAX_FILES:
            found = f"too large an archive, of {size >> 20:,} MiB in {len(members):,} files"
            raise unexpected(found, f"at most {most_bytes >> 20:,} MiB in {MAX_FILES:,}")
        for name in sorted(members):
            yield name, partial(archive.open, name)
