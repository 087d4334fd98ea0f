"""Lines to a list of x,y pairs, as puzzles, spreadsheets and people write them."""

import re
from collections.abc import Iterator
from itertools import chain

from gridlib.errors import quote, unexpected
from gridlib.limits import MAX_MEMORY_SIZE
from gridlib.reading.lines import DAMAGED, RULE, Block, Texts, finder, read_digits, tidy_lines

EXPECTED = "a pair of whole numbers, x,y"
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
LONGEST_PAIR = 1000
SLIP = r"\b(\d*[a-z]?\d*|nan?|zero|one|two|three|four|five|six|seven|eight|nine|ten)"  # of a number
SIZE = re.compile(r"(?i)\b(size|width|height|grid)\b\W*(is )?\d|^\W*\d+ ?([x×]|by) ?\d+\W*$")
SPACED_PAIR = finder(r"^\W*\d{1,3}[ |]+\d{1,3} (?!\d)")  # above other data, this is a date
DOUBTS = {
    "a size (give that as an option)": lambda text: SIZE.search(text),
    DAMAGED: finder(
        r"(?<![\d:/-])\d{1,3} ?[,;] ?\d{1,3}(?![\d:/-])|^\W*\d{1,3} ?[,;\t]"
        rf'|^[^\s,;]+ ?[,;\t|] ?"?\d{{1,3}}[")\],;]*$|^\W*{SLIP}[ ,;|]+{SLIP}\W*$'
    ),
    "the order of the columns (for that, write x,y or y,x above the data)": finder(
        r"\b(y|rows?|down|vertical|top(?!\Wleft))\b.*\b(x|col(umn)?s?|across|horizontal|left)\b"
        r"|\b(y|rows?) first|\byx\b|^(?P<a>\w*)(y|row|line)(?P<b>\w*)\W+(?P=a)(x|col|char)(?P=b)$"
        r'|^top left$|^"?\w+"? ?([,;\t]|[;\t] )"?\w+"?$|(?-i:^[a-z]+, [a-z]+$)'
    ),
}


def read_pairs(content: str | bytes, size: int | None) -> tuple[list[tuple[int, int]], Texts]:
    """The cells in the order given, inside a square of `size` if there is one, and the notes."""
    block = Block(tidy_lines(content), lambda text: _rows(text) or _header(text), EXPECTED)
    header = _header(block.data[0][1])
    if header:
        del block.data[0]
        block.expected += "; a third column may only count the lines" if len(header) == 3 else ""
    is_spaced = any(re.fullmatch(r"[\d. |]+", text) for _, text in block.data[:1])
    skipped = block.skip_notes({**DOUBTS, "a pair": SPACED_PAIR} if is_spaced else DOUBTS)
    bound = size or MAX_MEMORY_SIZE
    cells: list[tuple[int, int]] = []
    for number, x, y in _coordinates(block, header or ["x", "y"]):
        if not (0 <= x < bound and 0 <= y < bound):
            why = f"the grid is {size}×{size}" if size else "the limit on a grid's size"
            expected = f"x and y from 0 to {bound - 1} ({why})"
            raise unexpected(f"the cell {x},{y}, outside the grid", expected, number)
        cells.append((x, y))
    if not cells:
        raise unexpected("a header and nothing below it", EXPECTED)
    # A first pair such as 71,71, just past all the others, may well be the grid's size.
    x, y = cells[0]
    if size is None and len(cells) > 10 and x == y == max(map(max, cells[1:])) + 1:
        expected = f"a size line to be deleted, or else the size given as {x + 1}"
        raise unexpected(f"{x},{y}, which could be a size or a byte", expected, block.data[0][0])
    return cells, skipped


def _coordinates(block: Block, columns: list[str]) -> Iterator[tuple[int, int, int]]:
    """Each line's number, x and y."""
    is_plain, last_index = columns == ["x", "y"], -1
    for number, text in block.data:
        if is_plain and (clean := CLEAN_PAIR.fullmatch(text)):
            yield number, int(clean[1]), int(clean[2])
            continue
        if text == "]" or RULE.fullmatch(text):
            continue
        rows = _rows(text)
        if not rows:
            raise block.bad_line((number, text))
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
    rows = [[NUMBER.fullmatch(field) for field in _fields(piece)] for piece in pieces]
    is_numbers = all(len(row) >= 2 and all(row) for row in rows)
    return [[number[1] for number in row if number] for row in rows if is_numbers]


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
