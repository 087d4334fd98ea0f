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
        self._editor = editor
        self._folder = Path(FOLDER).absolute()
        self._seen: dict[str, bytes] = {}

    def names(self) -> list[str]:
        """The oldest first."""
        files = sorted(self._folder.glob("*.json"), key=lambda path: path.stat().st_mtime_ns)
        return [f"{FOLDER}/{path.name}" for path in files]

    def latest(self) -> str | None:
        """The map that this editor saved last, in any run of its cell."""
        for name in reversed(self.names()):
            with suppress(InputError):
                self.open(name)
            if self._editor and name in self._seen:
                return name
        return None

    def open(self, name: str) -> Drawing:
        with naming(name):
            try:
                content = self._path(name).read_bytes()
                saved = json.loads(content)
                if saved["format"] != FORMAT:
                    raise ValueError
                drawing = read_drawing("\n".join(saved["rows"]), saved["start"], saved["goal"])
            except (OSError, ValueError, KeyError, TypeError):
                raise unexpected("a damaged file", "a map saved by the editor") from None
        if saved.get("editor") == self._editor:
            self._seen[name] = content
        return drawing

    def save(self, name: str, drawing: Drawing) -> str:
        """Save under `name` if that is this editor's to replace, or else under a new name."""
        if not self._is_ours(name):
            names = (f"{FOLDER}/map_{number}.json" for number in count(1))
            name = next(name for name in names if not self._path(name).exists())
        saved = {"format": FORMAT, "editor": self._editor, "rows": str(drawing.grid).split()}
        content = json.dumps({**saved, "start": drawing.start, "goal": drawing.goal}, indent=1)
        write_whole(self._path(name), content.encode())
        self._seen[name] = content.encode()
        return name

    def discard(self, name: str) -> None:
        if self._is_ours(name):
            self._path(name).unlink()

    def _is_ours(self, name: str) -> bool:
        path = self._path(name)
        return name in self._seen and path.is_file() and path.read_bytes() == self._seen[name]

    def _path(self, name: str) -> Path:
        return self._folder / name.removeprefix(f"{FOLDER}/")
