"""Read rectangular maps: plain grids and walled valleys."""

import re

from gridlib.errors import quote, unexpected
from gridlib.limits import MAX_GRID_CELLS, MAX_VALLEY_CELLS
from gridlib.reading.lines import FILLER, WORD, Line, bad_line, split_titles, texts

MARKDOWN_HEADING = re.compile(r"#{1,6} +\w")
# Not a map's own characters, so a spreadsheet's quotes and padding are safe to drop.
WRAPPING = FILLER + "'`"


def read_grid(content: str | bytes) -> tuple[tuple[str, ...], tuple[str, ...]]:
    lines, skipped = _read_rows(content, ".#", MAX_GRID_CELLS)
    return texts(lines), skipped


def read_valley(content: str | bytes) -> tuple[tuple[str, ...], tuple[str, ...]]:
    lines, skipped = _read_rows(content, ".#<>^v", MAX_VALLEY_CELLS)
    _check_gate(lines[0], "top", "entrance")
    if len(lines) < 3:
        found = "the end of the map (is it cut short?)"
        raise unexpected(found, "a top wall, an interior and a bottom wall", lines[-1][0])
    for number, row in lines[1:-1]:
        if row[0] != "#" or row[-1] != "#" or "#" in row[1:-1]:
            raise unexpected(quote(row), "a # at each end of the row and none between", number)
    _check_gate(lines[-1], "bottom", "exit")
    return texts(lines), skipped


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


def _read_rows(
    content: str | bytes, symbols: str, max_cells: int
) -> tuple[list[Line], tuple[str, ...]]:
    expected = "a map row made of " + " ".join(symbols)
    stranger = re.compile(f"[^{re.escape(symbols)}]")
    titles, lines = split_titles(
        content, lambda text: not stranger.search(text.strip(WRAPPING) or " "), expected
    )
    for title in titles:
        text = title[1]
        is_mostly_map = sum(map(text.count, ".#<>^")) * 3 >= len(text)
        if not WORD.search(text) or (is_mostly_map and not MARKDOWN_HEADING.match(text)):
            raise bad_line(title, expected)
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
    return rows, texts(titles)
