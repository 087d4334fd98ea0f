"""Write spreadsheets, and above all the marks in the form that the roster came in."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Literal

from bfskit.classroom.roster import Roster, Student, is_canvas, squashed
from bfskit.saving import write_whole

CANVAS_COLUMNS = "student|(last|first)name|(sisuser|sislogin|integration)?id|rootaccount|section"


def write_sheet(
    path: Path, rows: Iterable[Sequence[object]], separator: str = ",", *, quote_text: bool = False
) -> list[str]:
    """Write a CSV file. A different one that was there is kept, and the result says where."""
    table = io.StringIO()
    quoting: Literal[0, 2] = csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL
    csv.writer(table, delimiter=separator, quoting=quoting).writerows(
        map(_as_text, row) for row in rows
    )
    content = table.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents
    news = []
    if path.exists() and (earlier := path.read_bytes()) != content:
        backups = (path.with_stem(f"{path.stem}_earlier_{n}") for n in count(1))
        backup = next(backup for backup in backups if not backup.exists())
        write_whole(backup, earlier)
        news.append(f"The earlier {path.name} is kept as {backup.name}.")
    write_whole(path, content)
    return news


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell


def write_marks(
    path: Path, roster: Roster, marks: dict[Student, float], out_of: float
) -> list[str]:
    """The lab is the file's stem. A student with no mark gets a blank, which is not a 0."""
    lab, header = path.stem, roster.header
    titles = [squashed(re.sub(r"\(\d+\)$|\(Real\)$|^Assignment:", "", title)) for title in header]
    own = titles.index(squashed(lab)) if squashed(lab) in titles else None
    # Canvas would import the other assignments' columns too, and they may be stale.
    wanted = CANVAS_COLUMNS if is_canvas(header) else ".*"
    kept = [n for n, title in enumerate(titles) if n != own and re.fullmatch(wanted, title)]
    possible = next((row for _, row in roster.passed_over if "Points Possible" in row), [])
    stated = re.fullmatch(r"\d+([.,])?\d*", "".join(possible[own : own + 1])) if own else None
    worth = (float(stated[0].replace(",", ".")) if stated else 0) or out_of
    point = "," if stated and stated[1] == "," else "."

    def written(mark: float | None) -> str:
        scaled = None if mark is None else round(mark * worth / (out_of or 1), 2)
        return "" if scaled is None else f"{scaled:g}".replace(".", point)

    rows = [[header[index] for index in kept] + [lab if own is None else header[own]]]
    if is_canvas(header):
        rows.append(["Points Possible", *[""] * (len(kept) - 1), written(out_of)])
    for student in roster.students:
        rows.append([student.cells[index] for index in kept] + [written(marks.get(student))])
    news = write_sheet(path, rows, roster.separator.replace("|", ","))
    if worth != out_of:
        news.append(f"Its marks are scaled from {out_of:g} to the roster's {worth:g} points.")
    return [f"The marks to import are in {path}.", *news]
