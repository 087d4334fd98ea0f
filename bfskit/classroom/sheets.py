"""Write a spreadsheet, and lose neither it nor the one that was there."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Literal

from bfskit.saving import write_whole


def write_sheet(
    path: Path, rows: Iterable[Sequence[object]], separator: str = ",", *, quote_text: bool = False
) -> tuple[Path, list[str]]:
    """Write a CSV file. The result is where it went, and what became of a different one there."""
    table = io.StringIO()
    quoting: Literal[0, 2] = csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL
    csv.writer(table, delimiter=separator, quoting=quoting).writerows(
        map(_as_text, row) for row in rows
    )
    content = table.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents
    backup = _unused(path, "earlier")
    try:
        if not path.exists():
            write_whole(path, content)
        elif (earlier := path.read_bytes()) != content:
            write_whole(backup, earlier)
            write_whole(path, content)
            return path, [f"The earlier {path.name} is kept as {backup.name}."]
    except OSError as error:
        write_whole(beside := _unused(path, "newer"), content)
        backup.unlink(missing_ok=True)
        cause = f"{error.strerror}; is it open in Excel?"
        return beside, [f"{path.name} is out of date, since it could not be replaced ({cause})."]
    return path, []


def _unused(path: Path, word: str) -> Path:
    names = (path.with_stem(f"{path.stem}_{word}_{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    is_formula = isinstance(cell, str) and re.match(r"[=+@]|-(?![\d.,]*$)", cell)
    return f"'{cell}" if is_formula else cell
