"""The editor's maps: the presets, and the drawn ones, which are kept in files."""

import json
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bfskit.saving import write_whole
from gridlib.errors import InputError, naming, unexpected
from gridlib.grid import Cell, Grid

PRESETS = {
    "Detour": "...#....\n...#....\n.#.#.##.\n.#...#..\n.#...#..",
    "Open field": "........\n........\n........\n........\n........",
    "Switchbacks": "........\n#######.\n........\n.#######\n........",
    "Sealed off": "....#...\n....#...\n...#....\n..#.....\n..#.....",
}
MOST_COLUMNS, MOST_ROWS = 16, 12
FOLDER = "my_maps"
FORMAT = 1


class Drawing(NamedTuple):
    grid: Grid
    start: Cell
    goal: Cell


def read_drawing(
    text: str, start: Cell = (0, 0), goal: Cell = (MOST_COLUMNS, MOST_ROWS)
) -> Drawing:
    """A start or a goal that is off the map moves to the nearest cell."""
    grid = Grid.parse(text)
    if grid.width > MOST_COLUMNS or grid.height > MOST_ROWS:
        raise unexpected(f"a {grid.width}×{grid.height} map", f"{MOST_COLUMNS}×{MOST_ROWS} at most")
    return Drawing(grid, nearest_cell(grid, start), nearest_cell(grid, goal))


def nearest_cell(grid: Grid, cell: Cell) -> Cell:
    x, y = cell
    return min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1)


class Album:
    """The maps in `my_maps`. An editor replaces only a file that it saved and last saw."""

    def __init__(self, editor: str) -> None:
        self._editor, self._home = editor, Path.cwd()

    def names(self) -> list[str]:
        """The oldest first."""
        files = sorted(self._home.glob(f"{FOLDER}/*.json"), key=lambda p: p.stat().st_mtime_ns)
        return [f"{FOLDER}/{path.name}" for path in files]

    def latest(self) -> str | None:
        """The map that this editor saved last, in any run of its cell."""
        return next(filter(self._own, reversed(self.names())), None) if self._editor else None

    def open(self, name: str) -> tuple[Drawing, str]:
        """A map, and the editor that saved it."""
        with naming(name):
            with suppress(OSError, ValueError, KeyError, TypeError):
                saved = json.loads((self._home / name).read_bytes())
                drawing = read_drawing("\n".join(saved["rows"]), saved["start"], saved["goal"])
                if saved["format"] == FORMAT:
                    return drawing, saved.get("editor")
            raise unexpected("a damaged file", "a map saved by the editor")

    def save(self, name: str, old: Drawing, new: Drawing) -> str:
        """Save under `name` if this editor left `old` there, or else under a new name."""
        if self._own(name) != old:
            names = (f"{FOLDER}/map_{number}.json" for number in count(1))
            name = next(name for name in names if not (self._home / name).exists())
        saved = {"format": FORMAT, "editor": self._editor, "rows": str(new.grid).split()}
        content = json.dumps({**saved, "start": new.start, "goal": new.goal}, indent=1)
        write_whole(self._home / name, content.encode())
        return name

    def discard(self, name: str, old: Drawing) -> None:
        if self._own(name) == old:
            (self._home / name).unlink()

    def _own(self, name: str) -> Drawing | None:
        with suppress(InputError):
            drawing, editor = self.open(name)
            return drawing if editor == self._editor else None
        return None
