"""Falling bytes: each line is two whole numbers, x and then y, unless a header says otherwise."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridlib.errors import quote, unexpected
from gridlib.limits import MAX_MEMORY_SIZE
from gridlib.reading.fields import QUOTES, separator_in, split, unwrap
from gridlib.reading.header import PAIR_SEPARATORS, axes_in, read_header
from gridlib.reading.lines import LONGEST_PHRASE, MEND, Line, bad_line, filled_lines
from gridlib.reading.notes import DAMAGED, UNDERLINE, has_word, set_apart, sets_any, skip_notes

EXPECTED = "a pair of whole numbers, x,y"
BRACKETS = ["()", "[]", "{}"]
SETTINGS = ["size", "width", "height", "grid"]

CLEAN_PAIR = re.compile(r"([0-9]{1,9}),([0-9]{1,9})")
WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(\.00?)?")  # but not 1.000, which may be a thousand
SCIENTIFIC = re.compile(r"[0-9](\.[0-9]+)?[eE]\+0[0-9]")  # as numpy.savetxt writes
BRACKETED = re.compile(r"\([^][()]*+\)|\[[^][()]*+\]")

OTHER_NAME_FOR_Y = re.compile(r"\b(down|vertical|yx)\b", re.IGNORECASE)

# Signs that a line with words in it is a row all the same.
STANDS_FOR_NUMBER = re.compile(
    r"\b(zero|one|two|three|four|five|six|seven|eight|nine|ten|nan?|by)\b", re.IGNORECASE
)
SEPARATOR_WITHOUT_SPACE = re.compile(r"[,;\t]\S")
COORDINATE = re.compile(r"\W*[0-9]{1,3}\W*")
BEGINS_WITH_SPACED_PAIR = re.compile(r"[0-9]{1,3} +[0-9]{1,3} +\D")


class Pair(NamedTuple):
    line: int
    x: int
    y: int


def read_pairs(
    content: str | bytes, size: int | None
) -> tuple[list[tuple[int, int]], tuple[str, ...]]:
    """The cells in the order given, inside a square of `size` if there is one, and the notes."""
    data, notes = set_apart(filled_lines(content), _is_row_or_header, EXPECTED)
    columns = read_header(data[0].text)
    if columns is None:
        columns = ["x", "y"]
    else:
        data = data[1:]
    expected = EXPECTED
    if "index" in columns:
        expected += "; a third column may only count the lines"

    skipped = skip_notes(notes, _doubt_about, expected)
    pairs = list(_pairs(data, columns, expected))
    if not pairs:
        raise unexpected("a header and nothing below it", EXPECTED)

    _check_inside(pairs, size)
    if size is None:
        _check_first_is_no_size(pairs)
    return [(pair.x, pair.y) for pair in pairs], skipped


def _is_row_or_header(text: str) -> bool:
    return bool(_rows_of_numbers(text)) or read_header(text) is not None


def _doubt_about(note: str) -> str | None:
    if sets_any(SETTINGS, note):
        return "a size (give that as an option)"
    if axes_in(note)[:1] == ["y"] or OTHER_NAME_FOR_Y.search(note):
        return "the order of the columns (for that, write x,y or y,x above the data)"
    if not has_word(STANDS_FOR_NUMBER.sub("", note)) or BEGINS_WITH_SPACED_PAIR.match(note):
        return DAMAGED
    fields = re.split("[,;\t|]", note)
    if len(fields) > 1 and any(COORDINATE.fullmatch(field) for field in fields):
        return DAMAGED
    if SEPARATOR_WITHOUT_SPACE.search(note):
        return "a damaged row, or a header (which must name x and y)"
    return None


def _pairs(data: list[Line], columns: list[str], expected: str) -> Iterator[Pair]:
    last_index = -1
    for line in data:
        for numbers in _rows_on(line, columns, expected):
            row = dict(zip(columns, numbers))
            if "index" in row:
                if row["index"] <= last_index:
                    found = f"{row['index']} after {last_index} in the extra column"
                    raise unexpected(found, "an index that rises, in landing order", line.number)
                last_index = row["index"]
            yield Pair(line.number, row["x"], row["y"])


def _rows_on(line: Line, columns: list[str], expected: str) -> list[list[int]]:
    """The line's rows of numbers, once each is known to have a number for every column."""
    rows = _rows_of_numbers(line.text)
    if not rows and not UNDERLINE.fullmatch(line.text):
        raise bad_line(line, expected + MEND)
    for row in rows:
        if len(row) != len(columns):
            found = f"{len(row)} numbers in {quote(line.text)}"
            advice = "an index column needs a header such as index,x,y"
            raise unexpected(found, f"{len(columns)} ({advice})", line.number)
    return rows


def _rows_of_numbers(text: str) -> list[list[int]]:
    """Usually one row, but several for a Python list, and none for any other text."""
    clean = CLEAN_PAIR.fullmatch(text)
    if clean:
        return [[int(clean[1]), int(clean[2])]]

    items = BRACKETED.findall(text)
    between_items = BRACKETED.sub("", text).strip("[],; \t\"'")
    if between_items or not items:
        items = [text]
    rows = []
    for item in items:
        fields = _fields(item)
        if len(fields) < 2 or not all(_is_whole_number(field) for field in fields):
            return []
        rows.append([int(float(field)) for field in fields])
    return rows


def _fields(text: str) -> list[str]:
    if len(text) > LONGEST_PHRASE:
        return []
    text = text.strip(PAIR_SEPARATORS + " ")
    if text.count(text[:1]) <= 2:  # quotes round the whole row, and not round each field
        text = unwrap(text, QUOTES)
    text = unwrap(text, BRACKETS).strip()
    return split(text, separator_in(text, PAIR_SEPARATORS))


def _is_whole_number(field: str) -> bool:
    if SCIENTIFIC.fullmatch(field):
        return float(field).is_integer()
    return WHOLE_NUMBER.fullmatch(field) is not None


def _check_inside(pairs: list[Pair], size: int | None) -> None:
    bound = size or MAX_MEMORY_SIZE
    for line, x, y in pairs:
        if not (0 <= x < bound and 0 <= y < bound):
            why = f"the grid is {size}×{size}" if size else "the limit on a grid's size"
            expected = f"x and y from 0 to {bound - 1} ({why})"
            raise unexpected(f"the cell {x},{y}, outside the grid", expected, line)


def _check_first_is_no_size(pairs: list[Pair]) -> None:
    """A first pair such as 71,71, just past all the others, may well be the grid's size."""
    first, *others = pairs
    if len(others) < 10:  # in so short a list, that is as likely to be chance
        return
    size_of_others = 1 + max(max(pair.x, pair.y) for pair in others)
    if first.x == first.y == size_of_others:
        found = f"{first.x},{first.y}, which could be a size or a byte"
        expected = f"a size line to be deleted, or else the size given as {first.x + 1}"
        raise unexpected(found, expected, first.line)
