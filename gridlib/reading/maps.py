"""Lines to rectangular maps: plain grids, walled valleys, and maps of any symbols."""

import re
from collections import Counter

from gridlib.errors import quote, unexpected
from gridlib.limits import MAX_GRID_CELLS, MAX_VALLEY_CELLS
from gridlib.reading.lines import DAMAGED, FILLER, Block, Lines, Texts, raw_lines, tidy_lines

# Not a map's own characters, so a spreadsheet's quotes and padding are safe to drop.
WRAPPING = FILLER + "'`"
GAP = re.compile(r""".(["']?[,;\t] ?["']?| +)""")  # between the cells, if each has a column
HEADING = re.compile(r"#{1,6} +\w")
PROSE = re.compile(r"(?=.*\S +\S).*[^\W\d_]{3}|\s*```")
NO_MAP = re.compile(r"\n+|( *\d+([,;\t ]+\d+)+\n)+")  # blanks, or numbers of several digits


def read_grid(content: str | bytes) -> tuple[Texts, Texts]:
    """The rows, and the notes round them."""
    rows, skipped = _read_rows(content, ".#", MAX_GRID_CELLS)
    return tuple(row for _, row in rows), skipped


def read_symbols(content: str | bytes) -> tuple[Texts, Texts]:
    """Any character may be a cell, even a space, so a row is known only by its width."""
    lines = [line for line in enumerate(raw_lines(content), start=1) if line[1]]
    lines = max(lines, tidy_lines(content), key=lambda lines: _usual_width(lines)[1])
    width, expected = _usual_width(lines)[0], "rows of equal length, with one symbol to a cell"
    lines = [line for line in lines if line[1].strip(FILLER) or len(line[1]) == width]
    spaced = sum(" " in text.strip() for _, text in lines)
    spaces_are_cells = spaced > 1 and all(len(text) == width for _, text in lines)
    candidates = {text for _, text in lines if spaces_are_cells or not PROSE.match(text)}
    block = Block(lines, lambda text: len(text) == width and text in candidates, expected)
    _check_rectangle(block.data, MAX_GRID_CELLS)
    rows = _trimmed_rows(block)
    symbols = "".join(set().union(*rows))

    def could_be_a_row(text: str) -> bool:
        is_alike = _share(text, symbols) >= 1 / 2 or symbols.isalpha()
        return is_alike and (" " not in text or " " in symbols or len(text) - width in (0, 1))

    return tuple(rows), block.skip_notes({DAMAGED: could_be_a_row})


def _trimmed_rows(block: Block) -> list[str]:
    """The rows without margins or gaps, unless they make a rectangle only by chance."""
    left = min(len(row) - len(row.lstrip(FILLER)) for _, row in block.data)
    right = max(len(row.rstrip(FILLER)) for _, row in block.data)
    rows = [row[left:right] for _, row in block.data]
    if gap := GAP.match(rows[len(rows) // 2]):
        fits = [gap[1].join(row[:: len(gap[0])]) == row for row in rows]
        if all(fits):
            rows = [row[:: len(gap[0])] for row in rows]
        elif sum(fits) * 2 > len(fits) and gap[1].strip(" "):
            raise block.bad_line(block.data[fits.index(False)])
    if NO_MAP.fullmatch("\n".join(rows) + "\n") or (block.notes and not rows[0].strip("=-")):
        raise block.bad_line(block.data[0])
    return rows


def read_valley(content: str | bytes) -> tuple[Texts, Texts]:
    rows, skipped = _read_rows(content, ".#<>^v", MAX_VALLEY_CELLS)
    _check_gate(rows[0], "top", "entrance")
    if len(rows) < 3:
        raise unexpected("the end of the map (is it cut short?)", "3 rows or more", rows[-1][0])
    for number, row in rows[1:-1]:
        if row[0] != "#" or row[-1] != "#" or "#" in row[1:-1]:
            raise unexpected(quote(row), "a # at each end of the row and none between", number)
    _check_gate(rows[-1], "bottom", "exit")
    return tuple(row for _, row in rows), skipped


def _check_gate(line: tuple[int, str], side: str, gate: str) -> None:
    number, row = line
    expected = f"the {side} wall: all # but for one gap, the {gate}"
    gaps = row.count(".")
    if row.strip("#.") or (gaps > 1 and "#" not in row[1:-1]):
        raise unexpected(f"{quote(row)}, so the {side} wall is missing", expected, number)
    if gaps != 1:
        raise unexpected(f"{gaps} gaps" if gaps else f"no {gate}", expected, number)
    if "." in (row[0], row[-1]):
        raise unexpected("a gap in the corner", expected, number)


def _read_rows(content: str | bytes, symbols: str, max_cells: int) -> tuple[Lines, Texts]:
    advice = ' (for other symbols, pass walls="#")' if symbols == ".#" else ""
    expected, allowed = f"a map row made of {' '.join(symbols)}{advice}", set(symbols)
    lines = tidy_lines(content)
    block = Block(lines, lambda text: allowed.issuperset(_cells(text, text) or " "), expected)
    rows: Lines = []
    for number, text in block.data:
        cells = _cells(text, block.data[0][1])
        if not allowed.issuperset(cells):
            column = next(index for index, cell in enumerate(cells) if cell not in allowed)
            place = f"{quote(cells[column])} in column {column + 1}"
            raise block.bad_line((number, text), f", without the {place}")
        rows.append((number, "".join(cells)))
    _check_rectangle(rows, max_cells)

    def could_be_a_row(text: str) -> bool:
        row, width = "".join(_cells(text, block.data[0][1])), len(rows[0][1])
        # People often draw with S and E, or X and O, or any two symbols of their own.
        is_redrawn = set(row) <= set(".#SEXO") or len(set(row)) < 3 <= len(row) == width
        holds_a_row = any(len(run) >= max(width, 3) for run in re.findall(r"\.*#[.#]*|\.{4,}", row))
        is_map = holds_a_row or _share(row, ".#<>^") >= 1 / 3
        return is_redrawn or (is_map and not HEADING.match(text.strip(WRAPPING)))

    return rows, block.skip_notes({DAMAGED: could_be_a_row})


def _cells(text: str, first_row: str) -> str | list[str]:
    """A line's cells, which are parted as those of the first row are."""
    gap = GAP.match(first_row.strip(WRAPPING))
    return text.strip(WRAPPING).split(gap[1]) if gap else text.strip(WRAPPING)


def _check_rectangle(rows: Lines, max_cells: int) -> None:
    for count, (number, row) in enumerate(rows, start=1):
        if len(row) != len(rows[0][1]):
            width = f"{len(rows[0][1])} as on line {rows[0][0]} (is a row mistyped or cut short?)"
            raise unexpected(f"a row of {len(row)} cells", width, number)
        if count * len(row) > max_cells:
            raise unexpected("too large a map", f"at most the limit, {max_cells:,} cells", number)


def _usual_width(lines: Lines) -> tuple[int, int]:
    """The commonest length of a line, and how many have it. Prose counts for less than a row."""
    widths = Counter(len(text) for _, text in lines for _ in range(1 if PROSE.match(text) else 3))
    return max(widths.items(), key=lambda item: item[1], default=(0, 0))


def _share(text: str, symbols: str) -> float:
    return sum(character in symbols for character in text) / max(len(text), 1)
