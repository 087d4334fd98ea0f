"""One breadth-first search and three puzzles. Only the state and its neighbors change."""

from gridlib.errors import InputError
from gridlib.grid import Grid
from gridlib.memory import Memory
from gridlib.office import Office
from gridlib.search import SearchLimitError, bfs
from gridlib.valley import Valley

__all__ = ["Grid", "InputError", "Memory", "Office", "SearchLimitError", "Valley", "bfs"]
