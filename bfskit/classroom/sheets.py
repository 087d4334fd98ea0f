"""Read and write CSV files that people open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from bfskit.saving import write_whole
from gridlib.errors import unexpected

FORMULA = re.compile(r"[=+@]|-(?![\d.,]*$)")
NUMBER = re.compile(r"\d{1,9}([.,]\d*)?|[.,]\d+")


@dataclass(frozen=True)
class SheetRow:
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        """The text in a column, which is empty if the row or the sheet lacks that column."""
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column]


def read_rows(text: str, separator: str, *, strict: bool = True) -> list[SheetRow]:
    """The rows that hold anything. If strict, an unclosed quote cannot swallow later rows."""
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    rows = []
    line = 1
    try:
        for raw_cells in reader:
            cells = [cell.strip() for cell in raw_cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(SheetRow(line, tuple(cells)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise unexpected(f"a broken row ({error})", "quotation marks in pairs", line) from None
    return rows


def as_number(text: str) -> float | None:
    """The value of a number of 0 or more, with a decimal point or a decimal comma."""
    if not NUMBER.fullmatch(text):
        return None
    return float(text.replace(",", "."))


def as_typed(cell: str) -> str:
    """A cell without the apostrophe that `sheet_content` may have put before it."""
    if cell.startswith("'") and FORMULA.match(cell[1:]):
        return cell[1:]
    return cell


def sheet_content(
    rows: Iterable[Sequence[object]], separator: str = ",", *, quote_text: bool = False
) -> bytes:
    table = io.StringIO()
    writer = csv.writer(
        table,
        delimiter=separator,
        quoting=csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL,
    )
    for row in rows:
        writer.writerow([_kept_as_text(cell) for cell in row])
    # Excel needs the byte order mark to read accents.
    return table.getvalue().encode("utf-8-sig", errors="replace")


def _kept_as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    if isinstance(cell, str) and FORMULA.match(cell):
        return f"'{cell}"
    return cell


@dataclass(frozen=True)
class SavedSheet:
    path: Path
    notes: tuple[str, ...] = ()  # what became of a different file that was there


def save_sheet(path: Path, content: bytes) -> SavedSheet:
    """Write a file, and keep a different one that was there under another name."""
    if not path.exists():
        write_whole(path, content)
        return SavedSheet(path)
    earlier = path.read_bytes()
    if earlier == content:
        return SavedSheet(path)
    backup = unused_name(path, "earlier")
    write_whole(backup, earlier)
    try:
        write_whole(path, content)
    except PermissionError:  # Windows locks a file that a spreadsheet has open
        backup.unlink()
        beside = unused_name(path, "newer")
        write_whole(beside, content)
        note = f"{path.name} is out of date, since it could not be replaced. Is it open in Excel?"
        return SavedSheet(beside, (note,))
    return SavedSheet(path, (f"The earlier {path.name} is kept as {backup.name}.",))


def unused_name(path: Path, word: str) -> Path:
    """The first of NAME_word_1, NAME_word_2 and so on that no file has."""
    names = (path.with_stem(f"{path.stem}_{word}_{number}") for number in count(1))
    return next(name for name in names if not name.exists())
