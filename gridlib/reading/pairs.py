"""Lines to a list of x,y pairs, as puzzles, spreadsheets and people write them."""

import re
from collections.abc import Iterator
from itertools import chain

from gridlib.errors import quote, unexpected
from gridlib.limits import MAX_MEMORY_SIZE
from gridlib.reading.lines import RULE, Line, bad_line, read_digits, skip_titles, split_titles

EXPECTED = "a pair of whole numbers, x,y"
NO_NOTES = "a third column may only count the lines, so delete any other"
CLEAN_PAIR = re.compile(r"([0-9]{1,9}),([0-9]{1,9})")
NUMBER = re.compile(r"([-+]?[0-9]+)(?:\.00?)?")
SCIENTIFIC = re.compile(r"(?<![\w.])[0-9](\.[0-9]+)?[eE]\+0[0-9]\b")  # as numpy.savetxt writes
SEPARATOR = re.compile(r"\s*+[,;|]\s*|\s+")
BRACKETED = re.compile(r"\([^][()]*+\)|\[[^][()]*+\]")
QUOTED = re.compile(r"""\"([^"]*)"|'([^']*)'|“([^“”]*)”|‘([^‘’]*)’|`([^`]*)`""")
# What a column's name may add to x or y, as in Y_VAL, posX, x1 or "row (from the top)".
QUALIFIER = re.compile(
    r"(coord(inate)?|pos(ition)?|val(ue)?|axis|(?<=[a-z])\d\b)s?(?![a-wz])|(?<=\w) ?\([^,]*?\)"
)
AXES = {"x": "x", "y": "y", "col": "x", "column": "x", "row": "y"}
SIZE_LINE = re.compile(r"\b(size|width|height|grid)\b\W*(is )?\d|\d ?([x×]|by) ?\d|^\d+$", re.I)
HOLDS_A_PAIR = re.compile(r"(?<![\d:/-])\d{1,3} ?[,;] ?\d{1,3}(?![\d:/-])|^\W*\d+ ?[,;\t]")
MENTIONS_Y_FIRST = re.compile(
    r"\b(y|rows?|down|vertical|top)\b.*\b(x|col(umn)?s?|across|horizontal|left)\b"
    r"|\b(y|rows?) first|\byx\b|^(y|row|line)\w* (x|col|char)\w*$|^\w*y \w*x$"
)
LONGEST_PAIR = 1000


def read_pairs(
    lines: Iterator[Line], size: int | None
) -> tuple[list[tuple[int, int]], tuple[str, ...]]:
    """The cells in the order given, inside a square of `size` if there is one, and the titles."""
    titles, lines = split_titles(lines, lambda text: _rows(text) or _header(text), EXPECTED)
    for title in titles:
        _check_title(title)
    skipped = skip_titles(titles, EXPECTED)
    bound = size or MAX_MEMORY_SIZE
    cells: list[tuple[int, int]] = []
    first_line = 0
    for number, x, y in _coordinates(lines):
        if not (0 <= x < bound and 0 <= y < bound):
            why = f"the grid is {size}×{size}" if size else "the limit on a grid's size"
            expected = f"x and y from 0 to {bound - 1} ({why})"
            raise unexpected(f"the cell {x},{y}, outside the grid", expected, number)
        first_line = first_line or number
        cells.append((x, y))
    if not cells:
        raise unexpected("a header and nothing below it", EXPECTED)
    # A first pair such as 71,71, just past all the others, may well be the grid's size.
    x, y = cells[0]
    if size is None and len(cells) > 10 and x == y == max(map(max, cells[1:])) + 1:
        expected = f"a size line to be deleted, or else the size given as {x + 1}"
        raise unexpected(f"{x},{y}, which could be a size or a byte", expected, first_line)
    return cells, skipped


def _coordinates(lines: Iterator[Line]) -> Iterator[tuple[int, int, int]]:
    """Each line's number, x and y, with the columns in the order that a header gives."""
    first = next(lines)
    header = _header(first[1])
    columns = header or ["x", "y"]
    is_plain = columns == ["x", "y"]
    last_index = -1
    for number, text in lines if header else chain([first], lines):
        if is_plain and (clean := CLEAN_PAIR.fullmatch(text)):
            yield number, int(clean[1]), int(clean[2])
            continue
        if text == "]" or RULE.fullmatch(text):
            continue
        rows = _rows(text)
        if not rows:
            advice = "is the line mistyped or cut short?" if len(columns) == 2 else NO_NOTES
            raise bad_line((number, text), f"{EXPECTED} ({advice})")
        for row in rows:
            if len(row) != len(columns):
                expected = f"{len(columns)} (an index column needs a header such as index,x,y)"
                raise unexpected(f"{len(row)} numbers in {quote(text)}", expected, number)
            values = {name: read_digits(digits, number) for name, digits in zip(columns, row)}
            if "index" in values:
                if values["index"] <= last_index:
                    found = f"{values['index']} after {last_index} in the extra column"
                    raise unexpected(found, "an index that rises, in landing order", number)
                last_index = values["index"]
            yield number, values["x"], values["y"]


def _rows(text: str) -> list[list[str]]:
    """The rows of numbers on a line: usually one, several in a list, none for any other text."""
    pieces = BRACKETED.findall(text)
    if not pieces or BRACKETED.sub("", text).strip("[],; \t\"'"):
        pieces = [text]
    rows = []
    for piece in pieces:
        numbers = [NUMBER.fullmatch(field) for field in _fields(piece)]
        if len(numbers) < 2 or not all(numbers):
            return []
        rows.append([number[1] for number in numbers if number])
    return rows


def _fields(text: str) -> list[str]:
    if len(text) > LONGEST_PAIR:
        return []
    text = QUOTED.sub(lambda quoted: quoted[quoted.lastindex or 0], text).strip(",;| \t")
    text = SCIENTIFIC.sub(lambda number: str(float(number[0])), text)
    if text[:1] + text[-1:] in ("()", "[]", "{}"):
        text = text[1:-1].strip()
    return SEPARATOR.split(text)


def _header(text: str) -> list[str] | None:
    """The columns' meanings, if this line names x and y and at most one other column."""
    text = QUALIFIER.sub("", text[:LONGEST_PAIR].lower().removeprefix("# ")).strip()
    names = _fields(text.replace("unnamed: 0", "index"))
    if len(names) == 2 and text.lstrip('"')[:1] in (",", ";"):
        names.insert(0, "index")  # pandas and R leave the index column unnamed
    words = [re.split("[ _.-]", name) for name in names]
    # Beside an x and a y, a column called "row" only counts the lines.
    axes = {"x": "x", "y": "y"} if {"x", "y"} <= set(chain(*words)) else AXES
    columns = ["".join(axes.get(word, "") for word in name) or "index" for name in words]
    if names and names[0].endswith(":"):  # "bytes: x,y" is a title and names no third column
        columns = columns[1:]
    return columns if sorted(columns) in (["x", "y"], ["index", "x", "y"]) else None


def _check_title(line: Line) -> None:
    """Refuse a line above the data unless it is safe to skip."""
    number, text = line
    text = text[:LONGEST_PAIR]
    if SIZE_LINE.search(text):
        found = f"{quote(text)}, which could be a size, a count or a broken pair"
        raise unexpected(found, f"{EXPECTED} (delete it, and give any size as an option)", number)
    fields = _fields(text)
    is_numbered_title = re.fullmatch(r"\W*(day|part|week|lab|example|input|aoc) \d+\W*", text, re.I)
    is_half_a_pair = len(fields) == 2 and any(map(NUMBER.fullmatch, fields))
    if HOLDS_A_PAIR.search(text) or (is_half_a_pair and not is_numbered_title):
        raise bad_line(line, EXPECTED)
    words = re.sub(r"[\W_]+", " ", text).lower()
    if MENTIONS_Y_FIRST.search(words) or re.fullmatch(r'"?\w+"? ?[,;\t] ?"?\w+"?', text):
        found = f"{quote(text)}, which leaves the order of the columns unclear"
        raise unexpected(found, f"{EXPECTED}, or the header x,y or y,x", number)
