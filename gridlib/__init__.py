"""One breadth-first search and three puzzles. Only the state and its neighbors change.

The subject is in five files. Read `search`, then `grid`, `memory`, `office` and `valley`.
The rest serves them: `reading` takes in files, and `tuned` and `crossing` are faster forms of
the same search. The pictures, sliders and exercises are in another package, `bfskit`.
"""

from gridlib.errors import InputError
from gridlib.grid import Grid
from gridlib.memory import Memory
from gridlib.office import Office
from gridlib.search import SearchLimitError, bfs
from gridlib.valley import Valley

__all__ = ["Grid", "InputError", "Memory", "Office", "SearchLimitError", "Valley", "bfs"]
