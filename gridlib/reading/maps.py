"""Lines to rectangular maps: plain grids and walled valleys."""

import re
from collections.abc import Iterator

from gridlib.errors import quote, unexpected
from gridlib.limits import MAX_GRID_CELLS, MAX_VALLEY_CELLS
from gridlib.reading.lines import FILLER, RULE, Line, bad_line, skip_titles, split_titles

Texts = tuple[str, ...]

HEADING_OR_WORD = re.compile(r"#{1,6} +\w.*|[A-Za-z][a-z]+\d*[:=]?")
# Not a map's own characters, so a spreadsheet's quotes and padding are safe to drop.
WRAPPING = FILLER + "'`"


def read_grid(lines: Iterator[Line]) -> tuple[Texts, Texts]:
    """The rows, and the titles above them."""
    rows, skipped = _read_rows(lines, ".#", MAX_GRID_CELLS)
    return tuple(row for _, row in rows), skipped


def read_symbols(text: str) -> tuple[Texts, Texts]:
    rows = [line for line in enumerate(map(str.strip, text.split("\n")), start=1) if line[1]]
    if not rows:
        raise unexpected("an empty input", "rows of symbols")
    for number, row in rows:
        if len(row) != len(rows[0][1]):
            width = f"{len(rows[0][1])} as on line {rows[0][0]} (is a row mistyped or cut short?)"
            raise unexpected(f"a row of {len(row)} cells", width, number)
    return tuple(row for _, row in rows), ()


def read_valley(lines: Iterator[Line]) -> tuple[Texts, Texts]:
    rows, skipped = _read_rows(lines, ".#<>^v", MAX_VALLEY_CELLS)
    _check_gate(rows[0], "top", "entrance")
    if len(rows) < 3:
        found = "the end of the map (is it cut short?)"
        raise unexpected(found, "a top wall, an interior and a bottom wall", rows[-1][0])
    for number, row in rows[1:-1]:
        if row[0] != "#" or row[-1] != "#" or "#" in row[1:-1]:
            raise unexpected(quote(row), "a # at each end of the row and none between", number)
    _check_gate(rows[-1], "bottom", "exit")
    return tuple(row for _, row in rows), skipped


def _check_gate(line: Line, side: str, gate: str) -> None:
    number, row = line
    expected = f"the {side} wall: all # but for one gap, the {gate}"
    gaps = row.count(".")
    if row.strip("#.") or (gaps > 1 and "#" not in row[1:-1]):
        found = f"{quote(row)}, so the {side} wall is missing (is the map cut short?)"
        raise unexpected(found, expected, number)
    if gaps != 1:
        raise unexpected(f"{gaps} gaps" if gaps else f"no {gate}", expected, number)
    if "." in (row[0], row[-1]):
        raise unexpected("a gap in the corner", expected, number)


def _read_rows(lines: Iterator[Line], symbols: str, max_cells: int) -> tuple[list[Line], Texts]:
    expected = "a map row made of " + " ".join(symbols)
    if symbols == ".#":
        expected += ' (for other symbols, say which are walls: walls="#")'
    stranger = re.compile(f"[^{re.escape(symbols)}]")
    titles, lines = split_titles(
        lines, lambda text: not stranger.search(text.strip(WRAPPING) or " "), expected
    )
    rows: list[Line] = []
    for number, text in lines:
        row = text.strip(WRAPPING)
        if strange := stranger.search(row):
            place = f"{quote(strange[0])} in column {strange.start() + 1}"
            raise bad_line((number, row), f"{expected}, without the {place}")
        if rows and len(row) != len(rows[0][1]):
            width = f"{len(rows[0][1])} as on line {rows[0][0]} (is a row mistyped or cut short?)"
            raise unexpected(f"a row of {len(row)} cells", width, number)
        if (len(rows) + 1) * len(row) > max_cells:
            raise unexpected("too large a map", f"at most the limit, {max_cells:,} cells", number)
        rows.append((number, row))
    for index, (number, text) in enumerate(titles):
        is_underline = index > 0 and RULE.fullmatch(text)
        if not is_underline and _could_be_a_row(text.strip(WRAPPING), len(rows[0][1])):
            raise bad_line((number, text), f"{expected} (if it is a title, delete it)")
    return rows, skip_titles(titles, expected)


def _could_be_a_row(text: str, width: int) -> bool:
    is_mostly_map = sum(map(text.count, ".#<>^")) * 3 >= len(text)
    fits = len(text) == width and " " not in text
    is_title = HEADING_OR_WORD.fullmatch(text) and len(set(text)) > 2
    return (is_mostly_map or fits) and not is_title
