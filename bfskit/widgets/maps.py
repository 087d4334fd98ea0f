"""The editor's maps: the presets, and the drawn ones, which are kept in files."""

import json
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bfskit.saving import write_whole
from gridlib.errors import InputError, as_cell, naming, unexpected
from gridlib.grid import Cell, Grid
from gridlib.reading.text import decode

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


class SavedMap(NamedTuple):
    drawing: Drawing
    editor: str | None  # the name of the editor that saved it


def read_drawing(
    text: str, start: Cell = (0, 0), goal: Cell = (MOST_COLUMNS, MOST_ROWS)
) -> Drawing:
    """A start or a goal that is off the map moves to the nearest cell."""
    grid = Grid.parse(text)
    if grid.width > MOST_COLUMNS or grid.height > MOST_ROWS:
        raise unexpected(
            f"a map of {grid.width}×{grid.height}", f"{MOST_COLUMNS}×{MOST_ROWS} at most"
        )
    return Drawing(grid, _nearest_cell(grid, start), _nearest_cell(grid, goal))


def _nearest_cell(grid: Grid, cell: Cell) -> Cell:
    x, y = as_cell(cell)
    return min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1)


class Album:
    """The maps in `my_maps`. An editor replaces only a file that it saved and last saw."""

    def __init__(self, editor: str) -> None:
        self._editor = editor
        self._home = Path.cwd()

    def names(self) -> list[str]:
        """The oldest first."""
        paths = [path for path in self._home.glob(f"{FOLDER}/*.json") if path.is_file()]
        paths.sort(key=lambda path: path.stat().st_mtime_ns)
        return [f"{FOLDER}/{path.name}" for path in paths]

    def latest(self) -> str | None:
        """The map that this editor saved last, in any run of its cell."""
        if not self._editor:
            return None  # it was made outside any cell
        for name in reversed(self.names()):
            if self._own(name):
                return name
        return None

    def open(self, name: str) -> SavedMap:
        with naming(name):
            try:
                saved = json.loads(decode((self._home / name).read_bytes()))
                if saved["format"] == FORMAT:
                    drawing = read_drawing("\n".join(saved["rows"]), saved["start"], saved["goal"])
                    return SavedMap(drawing, saved.get("editor"))
            except (OSError, ValueError, KeyError, TypeError):
                raise unexpected("a damaged file", "a map saved by the editor") from None
            raise unexpected(f"a map of format {saved['format']!r}", f"format {FORMAT}")

    def save(self, name: str, old: Drawing, new: Drawing) -> str:
        """Save under `name` if this editor left `old` there, or else under a new name."""
        if self._own(name) != old:
            name = self._unused_name()
        saved = {
            "format": FORMAT,
            "editor": self._editor,
            "rows": str(new.grid).split(),
            "start": new.start,
            "goal": new.goal,
        }
        write_whole(self._home / name, json.dumps(saved, indent=1).encode())
        return name

    def discard(self, name: str, old: Drawing) -> None:
        """Delete the file if this editor left `old` there."""
        if self._own(name) == old:
            (self._home / name).unlink()

    def _own(self, name: str) -> Drawing | None:
        """The drawing in a file that this editor saved."""
        try:
            drawing, editor = self.open(name)
        except InputError:
            return None
        return drawing if editor == self._editor else None

    def _unused_name(self) -> str:
        names = (f"{FOLDER}/map_{number}.json" for number in count(1))
        return next(name for name in names if not (self._home / name).exists())
