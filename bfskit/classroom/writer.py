"""Write files into a folder where someone works: refresh the unedited, and keep all others."""

import csv
import hashlib
import io
import json
import re
from collections import Counter
from itertools import count
from pathlib import Path
from typing import Any

from bfskit.saving import write_whole

RECORDS = ".gridlib"
# The first release left no stamps, so its files are known by these.
UNSTAMPED: dict[str, str] = json.loads(Path(__file__).with_name("unstamped.json").read_bytes())
# Jupyter sets these in a cell's metadata when a notebook is only read or run.
VIEWING = {"collapsed", "editable", "execution", "jp-MarkdownHeadingCollapsed", "jupyter"}
VIEWING |= {"scrolled", "trusted"}


def fingerprint(name: Path, content: bytes) -> str:
    """Equal for two files that hold the same work. A notebook's outputs are not work."""
    if name.suffix == ".ipynb":
        try:
            work = [
                [cell["cell_type"], "".join(cell["source"]), cell.get("attachments") or {}]
                + [item for item in sorted(cell["metadata"].items()) if item[0] not in VIEWING]
                for cell in json.loads(content)["cells"]
                if cell["source"]  # running the last cell adds an empty one
            ]
            content = json.dumps(work, sort_keys=True).encode()
        except (ValueError, LookupError, TypeError, AttributeError):
            pass  # a damaged notebook is compared byte for byte
    return hashlib.sha256(content).hexdigest()[:32]


class Writer:
    """Writes below one folder. As text, it says what it wrote and what it kept.

    A file's stamp lists the versions that were given, so any other content is someone's work.
    With `offers`, a new version of such a file is put beside it.
    """

    def __init__(self, folder: Path, *, stamps: bool = True, offers: bool = True) -> None:
        self.folder, self._stamps, self._offers = folder, stamps, offers
        self._counts: Counter[str] = Counter()
        self.notes: list[str] = []

    def write(self, name: str | Path, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        name = Path(name)
        path, stamp = self.folder / name, self.folder / RECORDS / f"{name}.stamp"
        stamped = stamp.read_text("ascii", "replace").split() if stamp.exists() else []
        given = [*stamped, UNSTAMPED.get(name.as_posix())]
        present = path.read_bytes() if path.exists() else None
        new = fingerprint(name, data)
        old = None if present is None else fingerprint(name, present)
        is_due = present is None or (old != new and old in given)
        self._counts[("refreshed" if old else "wrote") if is_due else "kept"] += 1
        if is_due:
            write_whole(path, data)
        elif old != new:
            self.notes.append(f"Kept your own version of {name}")
            may_be_cut = data.startswith(present or b"")
            if self._offers and (new not in given or may_be_cut):
                beside = name.with_stem(f"{name.stem}.new")
                self.notes[-1] += f"; the new one is beside it, as {beside.name}"
                self.write(beside, data)
        if self._stamps and new not in stamped:
            write_whole(stamp, "\n".join([*stamped, new]).encode())

    def __str__(self) -> str:
        counts = "wrote {wrote} files, refreshed {refreshed} and kept {kept} that were there"
        return "\n".join([f"In {self.folder}: {counts.format_map(self._counts)}.", *self.notes])


def write_sheet(path: Path, rows: list[Any], **form: Any) -> tuple[Path, list[str]]:
    """Write a CSV file. The result is where it went, and what became of a different one there."""
    csv.writer(table := io.StringIO(), **form).writerows(map(_as_text, row) for row in rows)
    content = table.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents
    backup = _unused(path, "earlier")
    try:
        if path.exists() and (earlier := path.read_bytes()) != content:
            write_whole(backup, earlier)
        if backup.exists() or not path.exists():
            write_whole(path, content)
    except OSError as error:
        write_whole(beside := _unused(path, "newer"), content)
        backup.unlink(missing_ok=True)
        cause = f"{error.strerror}; is it open in Excel?"
        return beside, [f"{path.name} is out of date, since it could not be replaced ({cause})."]
    return path, [f"The earlier {path.name} is kept as {backup.name}."] * backup.exists()


def _unused(path: Path, word: str) -> Path:
    names = (path.with_stem(f"{path.stem}_{word}_{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    is_formula = isinstance(cell, str) and re.match(r"[=+@]|-(?![\d.,]*$)", cell)
    return f"'{cell}" if is_formula else cell
