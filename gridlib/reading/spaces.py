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

REMEDY = "a map with a clear edge (delete that, or draw every open cell as a dot)"


def rows_with_spaces(lines: list[Line], notes: list[Line], walls: str) -> list[Line]:
    """The rows as a rectangle. A short one is filled up with spaces."""
    lines = [Line(line.number, line.text.expandtabs()) for line in lines]
    filled = [line for line in lines if line.text.strip()]
    left = min(len(line.text) - len(line.text.lstrip()) for line in filled)
    right = max(len(line.text.rstrip()) for line in filled)
    drawing = [line for line in lines if filled[0].number <= line.number <= filled[-1].number]
    check_size(right - left, len(drawing), MAX_GRID_CELLS, drawing[-1])
    _check_short_rows(drawing, right, walls)

    rows = [line.text[left:right].ljust(right - left) for line in drawing]
    too_long = [line for line in drawing if len(line.text) > right]
    if left > 0:
        _check_side([row[0] for row in rows], rows, walls, "spaces before every row", drawing[0])
    if too_long:
        _check_side([row[-1] for row in rows], rows, walls, "spaces after the row", too_long[0])
    # A blank line may be an open row that was trimmed, and a note a row with letters in it.
    beyond = sorted(lines + [note for note in notes if not FENCE.fullmatch(note.text.strip())])
    above = [line for line in beyond if line.number < drawing[0].number]
    below = [line for line in beyond if line.number > drawing[-1].number]
    if above:
        _check_side(list(rows[0]), rows, walls, "a line above the map", above[-1])
    if below:
        _check_side(list(rows[-1]), rows, walls, "a line below the map", below[0])
    return [Line(line.number, row) for line, row in zip(drawing, rows)]


def _check_short_rows(drawing: list[Line], width: int, walls: str) -> None:
    """In a ragged map, only a wall shows that a line is a row and no stray title or gap."""
    is_ragged = any(len(line.text) < width for line in drawing)
    if not is_ragged:
        return
    for line in drawing:
        if len(line.text) < width and not line.text.strip():
            raise _unclear("a blank line in the map", line)
    for line in drawing:
        if line.text.strip() and not any(wall in line.text for wall in walls):
            expected = f"rows of equal length, or else a wall in each{MEND}"
            raise unexpected(quote(line.text), expected, line.number)


def _check_side(side: list[str], rows: list[str], walls: str, space: str, line: Line) -> None:
    """Refuse the space beyond one side of the map, unless no route could gain by going there."""
    if not _is_wall_with_one_gap(side, walls) and not _is_walled_in(rows, walls):
        raise _unclear(space, line)


def _is_wall_with_one_gap(side: list[str], walls: str) -> bool:
    stretches = [is_wall for is_wall, _ in groupby(symbol in walls for symbol in side)]
    return stretches in ([True], [True, False, True])


def _is_walled_in(rows: list[str], walls: str) -> bool:
    """Whether the map has symbols besides its walls, and none can be reached from outside."""
    width = len(rows[0])
    height = len(rows)

    def symbol_at(x: int, y: int) -> str:
        return rows[y][x] if 0 <= x < width and 0 <= y < height else " "

    def neighbors(cell: tuple[int, int]) -> list[tuple[int, int]]:
        x, y = cell
        beside = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
        near_map = [(x, y) for x, y in beside if -1 <= x <= width and -1 <= y <= height]
        return [cell for cell in near_map if symbol_at(*cell) not in walls]

    if not any(row.strip(walls + " ") for row in rows):
        return False
    area = (width + 2) * (height + 2)
    search = bfs((-1, -1), neighbors, is_goal=lambda cell: symbol_at(*cell) != " ", max_states=area)
    return search.path is None


def _unclear(space: str, line: Line) -> InputError:
    return unexpected(f"{space}, which could be open cells or nothing", REMEDY, line.number)
