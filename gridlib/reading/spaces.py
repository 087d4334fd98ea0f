"""A map whose floor is spaces.

Editors add and remove spaces freely, so those round the map may be open cells or nothing at all.
They are dropped where that cannot change a route, and refused where it could.
"""

from itertools import groupby

from gridlib.errors import InputError, quote, unexpected
from gridlib.limits import MAX_GRID_CELLS
from gridlib.reading.lines import MEND, Line
from gridlib.reading.notes import FENCE
from gridlib.reading.rows import check_size
from gridlib.search import bfs


def rows_with_spaces(lines: list[Line], notes: list[Line], walls: str) -> list[Line]:
    """The rows as a rectangle. A short one is filled up with spaces."""
    lines = [Line(line.number, line.text.expandtabs()) for line in lines]
    filled = [line for line in lines if line.text.strip()]
    drawing = [line for line in lines if filled[0].number <= line.number <= filled[-1].number]
    left = min(_indentation(line) for line in filled)
    right = max(len(line.text.rstrip()) for line in filled)
    check_size(right - left, len(drawing), MAX_GRID_CELLS, drawing[-1])
    if any(len(line.text) < right for line in drawing):
        _check_ragged(drawing, right, walls)
    rows = [line.text[left:right].ljust(right - left) for line in drawing]
    if len(rows[0]) >= 5 and not any(row[1::2].strip() for row in rows):
        found = "a space in every second column, which could be open cells or only part the symbols"
        raise unexpected(found, "a map whose open cells are drawn as dots", drawing[0].number)

    def check_side(side: list[str], description: str, line: Line) -> None:
        if not _has_at_most_one_gap(side, walls) and not _is_walled_in(rows, walls):
            raise _unclear(description, line)

    # A blank line may be an open row that was trimmed, and a note a row with letters in it.
    every_line = sorted(lines + [note for note in notes if not FENCE.fullmatch(note.text.strip())])
    above = [line for line in every_line if line.number < drawing[0].number]
    below = [line for line in every_line if line.number > drawing[-1].number]
    with_trailing_spaces = [line for line in drawing if len(line.text) > right]
    if left > 0:
        check_side([row[0] for row in rows], "spaces before every row", drawing[0])
    if with_trailing_spaces:
        check_side([row[-1] for row in rows], "spaces after the row", with_trailing_spaces[0])
    if above:
        check_side(list(rows[0]), "a line above the map", above[-1])
    if below:
        check_side(list(rows[-1]), "a line below the map", below[0])
    return [Line(line.number, row) for line, row in zip(drawing, rows)]


def _indentation(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _check_ragged(drawing: list[Line], right: int, walls: str) -> None:
    """Where the rows' lengths say nothing, only walls show what belongs to the map."""
    filled = [line for line in drawing if line.text.strip()]
    for line in filled:
        if not any(wall in line.text for wall in walls):
            expected = "rows of equal length, or else a wall in each"
            raise unexpected(quote(line.text), expected + MEND, line.number)
    for line in drawing:
        if not line.text.strip() and len(line.text) < right:
            raise _unclear("a blank line in the map", line)

    longest = [line for line in filled if len(line.text.rstrip()) == right]
    if not any(line.text[right - 1] in walls for line in longest):
        found = f"{quote(longest[0].text)}, which is longer than other rows and ends in no wall"
        raise unexpected(found, "the map alone" + MEND, longest[0].number)

    first, *others = filled
    if others and all(_indentation(line) > _indentation(first) + 1 for line in others):
        found = "a first row that is indented less than all the others"
        raise unexpected(found, "the same indentation on every row", first.number)


def _has_at_most_one_gap(side: list[str], walls: str) -> bool:
    """Whether a side of the map is a wall from corner to corner, but for one opening at most."""
    kinds = ["wall" if symbol in walls else "gap" for symbol in side]
    stretches = [kind for kind, _ in groupby(kinds)]
    return stretches in (["wall"], ["wall", "gap", "wall"])


def _is_walled_in(rows: list[str], walls: str) -> bool:
    """Whether the map has symbols besides its walls, and none can be reached from outside."""
    if not any(row.strip(walls + " ") for row in rows):
        return False
    margin = " " * len(rows[0])
    padded = [f" {row} " for row in [margin, *rows, margin]]
    symbols = {(x, y): symbol for y, row in enumerate(padded) for x, symbol in enumerate(row)}

    def neighbors(cell: tuple[int, int]) -> list[tuple[int, int]]:
        x, y = cell
        beside = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
        return [other for other in beside if other in symbols and symbols[other] not in walls]

    search = bfs((0, 0), neighbors, is_goal=lambda c: symbols[c] != " ", max_states=len(symbols))
    return search.path is None


def _unclear(description: str, line: Line) -> InputError:
    expected = "a map with a clear edge (delete that, or draw every open cell as a dot)"
    return unexpected(f"{description}, which could be open cells or nothing", expected, line.number)
