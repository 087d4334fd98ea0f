"""Put states on their cells: complex numbers, and anything else by the user's `cell_of`."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from math import inf
from numbers import Complex

import numpy as np

from bfskit.plots.arguments import AnyState, as_route, none_or_one
from bfskit.plots.cells import as_pair, is_pair
from gridlib.errors import as_cell
from gridlib.grid import Cell
from gridlib.search import bfs

CellOf = Callable[[AnyState], AnyState]
RouteTo = Callable[[AnyState], Collection[AnyState] | None]

COMPLEX = (complex, np.complexfloating)
# What a function raises when it is given a cell in place of a state, or the reverse.
WRONG_ARGUMENT = (TypeError, LookupError, ValueError, AttributeError)


class Placer:
    """Tells the cell of each state of one scene.

    `named` is every state in the scene's arguments. `searched` is those that a search found, with
    the distances that are known. Where several states share a cell, the nearest speaks for it.
    """

    def __init__(
        self, cell_of: CellOf | None, named: list[AnyState], searched: Mapping[AnyState, float]
    ) -> None:
        self._cell_of = cell_of
        self._searched = searched
        self._are_all_pairs = all(map(is_pair, named))
        self._are_all_searched_pairs = all(map(is_pair, searched))
        # A search from 0 by steps of 1 and 1j has plain ints for its first row.
        self._are_numbers_cells = any(map(_holds_complex, named))
        self.nearest = self.nearest_of(searched)

    def cell(self, state: AnyState) -> AnyState:
        """Where `state` is drawn. None stays None."""
        if state is None or self._cell_of is None or self._is_cell_already(state):
            return self._paired(state)
        try:
            return as_cell(self._paired(self._cell_of(state)), "result of cell_of")
        except WRONG_ARGUMENT:
            if is_pair(self._paired(state)):
                return self._paired(state)
            raise

    def cells(self, states: Iterable[AnyState]) -> list[AnyState]:
        return [self.cell(state) for state in states]

    def nearest_of(self, states: Iterable[AnyState]) -> dict[Cell, AnyState]:
        """For each cell, the one of `states` on it that has the least distance."""
        nearest: dict[Cell, AnyState] = {}
        for state in sorted(states, key=lambda state: self._searched.get(state, inf)):
            nearest.setdefault(self.cell(state), state)
        return nearest

    def by_cell(self, by_state: Mapping[AnyState, object]) -> dict[Cell, object]:
        """Each cell has the value of its nearest state."""
        return {cell: by_state[state] for cell, state in self.nearest_of(by_state).items()}

    def labels(self, by_state: Mapping[AnyState, object]) -> dict[Cell, str]:
        """Each cell has the labels of all its states."""
        texts: dict[Cell, list[str]] = {}
        for state, label in by_state.items():
            texts.setdefault(self.cell(state), []).append(str(label))
        return {cell: ",".join(dict.fromkeys(labels)) for cell, labels in texts.items()}

    def parents(self, by_state: Mapping[AnyState, AnyState]) -> dict[Cell, Cell]:
        """A start's cell has no parent, even if the search comes back to it."""
        return {
            cell: self.cell(by_state[state])
            for cell, state in self.nearest.items()
            if state in by_state
        }

    def route(self, route_to: RouteTo, cell: Cell) -> list[Cell] | None:
        """The route to `cell`. The user's `route_to` may take a state or a cell, so try each."""
        ends = [self.nearest.get(cell, cell), cell]
        if self._are_numbers_cells:
            ends.append(complex(*cell))
        for end in ends:
            with suppress(*WRONG_ARGUMENT):
                route = self.cells(as_route(route_to(end)))
                if route and route[-1] == cell:
                    return route
        return None

    def _is_cell_already(self, state: AnyState) -> bool:
        """Among states of another shape, a pair is a cell, such as the goal."""
        if not is_pair(state) or self._are_all_pairs:  # such as (row, column)
            return False
        # The state (0, 1) looks like a cell, but not beside (1j, 1) in the same search.
        return self._are_all_searched_pairs or tuple(state) not in self._searched

    def _paired(self, state: AnyState) -> AnyState:
        """A number that stands for a cell becomes (x, y). Anything else stays as it is."""
        if isinstance(state, COMPLEX) or (self._are_numbers_cells and isinstance(state, Complex)):
            return as_pair(complex(state))
        return state


def has_complex(states: Iterable[AnyState]) -> bool:
    return any(issubclass(kind, COMPLEX) for kind in set(map(type, states)))


def same_cell(cell: Cell) -> Cell:
    """The `cell_of` of a scene whose states have been put on their cells."""
    return cell


def route_by_parents(parents: Mapping[AnyState, AnyState], end: AnyState) -> list[AnyState] | None:
    """The states from a start to `end`, or None if `parents` does not know `end`."""
    if end not in parents and end not in parents.values():
        return None
    # Unlike a plain loop, a search stops even if the parents form a circle.
    ancestors = bfs([end], lambda child: none_or_one(parents.get(child))).distances
    return list(reversed(ancestors))


def _holds_complex(state: AnyState) -> bool:
    parts = state if isinstance(state, tuple) else [state]
    return has_complex(parts)
