"""Read a recording as a search: which positions went into a container, and from which others."""

import ast
import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from math import dist
from types import CodeType

from bfskit.checker.observing.history import Entry, History
from bfskit.checker.observing.recording import Call, Recording
from bfskit.checker.outcome import Arguments, Function
from bfskit.checker.source import definitions_of
from bfskit.checker.values import Position, Value, frozen, is_pair
from gridlib.search import bfs

Address = tuple[int | slice, ...]  # the indices that lead to a part of an entry

LONGEST_ENTRY = 8
LAST = -1  # in an address, it takes the end of a route


class Role(Enum):
    QUEUE = auto()  # entries are taken out, or looped over, one at a time
    CALLS = auto()  # the arguments of a function that calls itself
    RECORD = auto()  # any other container, such as the set of what was seen


@dataclass(frozen=True)
class Notation:
    """How the learner's code writes a cell."""

    is_flipped: bool = False  # as (row, column)
    shift: int = 0  # 1 if it counts from inside the map's wall

    def read(self, own: Position) -> Position:
        x, y = own[::-1] if self.is_flipped else own
        return x + self.shift, y + self.shift

    def write(self, position: Position) -> Position:
        if not is_pair(position):
            return position
        own = position[0] - self.shift, position[1] - self.shift
        return own[::-1] if self.is_flipped else own


@dataclass(eq=False)
class Visit:
    position: Position
    entry: Entry
    parent: "Visit | None" = None

    @cached_property
    def route(self) -> list[Position]:
        return [visit.position for visit in self._ancestry()]

    @property
    def root(self) -> "Visit":
        """The start of the search that it belongs to."""
        return self._ancestry()[0]

    def _ancestry(self) -> list["Visit"]:
        visits = [self]
        while visits[-1].parent:
            visits.append(visits[-1].parent)
        return visits[::-1]


@dataclass(frozen=True, eq=False)
class Trail:
    """All the entries of one variable, each read as a position."""

    name: str
    role: Role
    histories: Sequence[History]
    visits: list[Visit]
    address: Address
    notation: Notation
    has_parents: bool
    is_lasting: bool  # the call that it belongs to had not returned when the recording ended

    @property
    def taken(self) -> list[Visit]:
        """The visits that had their turn, in that order."""
        visits = [visit for visit in self.visits if visit.entry.taken]
        return sorted(visits, key=lambda visit: visit.entry.taken or 0)

    @property
    def grows(self) -> bool:
        """Whether it is filled as the run goes on, unlike a list of moves."""
        return self.visits[0].entry.came < self.visits[-1].entry.came

    @property
    def is_dict(self) -> bool:
        return any(isinstance(history.holder, dict) for history in self.histories)


@dataclass(frozen=True)
class Terrain:
    """What is known of the positions that a search may hold."""

    known: Collection[Position]  # if there are none, any cell is likely
    starts: Collection[Position]  # if there are none, a search may begin anywhere
    rows_first: bool  # (row, column) is the likelier order of a cell's numbers


@dataclass(frozen=True)
class _Source:
    """Entries that may turn out to hold positions."""

    name: str
    entries: list[Entry]
    histories: Sequence[History] = ()
    is_lasting: bool = True
    parents: dict[Entry, Entry] | None = None  # known only for calls

    @property
    def is_dict(self) -> bool:
        return any(isinstance(history.holder, dict) for history in self.histories)


def read_trails(recording: Recording, terrain: Terrain) -> list[Trail]:
    """A trail for each variable that began with a start: searches first, and then the fullest."""
    trails = []
    for source in [*_containers(recording), *_recursions(recording)]:
        readings = list(_readings(source, terrain))
        if readings:
            trails.append(max(readings, key=lambda trail: _likelihood(trail, terrain)))
    return sorted(trails, key=lambda trail: _weight(trail, terrain), reverse=True)


def has_rows_first(function: Function, case: Arguments) -> bool:
    """Whether it is given rows of text, and writes a cell as (a, b) where it reads rows[a][b]."""
    if not any(type(value) is list and value and type(value[0]) is str for value in case):
        return False
    nodes = [node for part in definitions_of(function) for node in ast.walk(part.tree)]
    made = [node for node in nodes if isinstance(node, ast.Tuple) and type(node.ctx) is ast.Load]
    code = " ".join(map(ast.unparse, made))
    look_ups = " ".join(ast.unparse(node) for node in nodes if isinstance(node, ast.Subscript))
    indices = re.findall(r"\[(\w+)]\[(\w+)]", look_ups)
    return any(f"({row}, {column}" in code for row, column in indices)


def _containers(recording: Recording) -> Iterator[_Source]:
    done = set()  # a container that is handed to a helper has a second name there
    for (call, name), histories in recording.containers.items():
        entries = [entry for history in histories for entry in history.entries]
        if entries and tuple(histories) not in done:
            done.add(tuple(histories))
            title = f"bfs's {name}" if call.code is bfs.__code__ else name
            entries.sort(key=lambda entry: entry.came)
            yield _Source(title, entries, histories, is_lasting=not call.has_returned)


def _recursions(recording: Recording) -> Iterator[_Source]:
    by_code: dict[CodeType, dict[Call, Entry]] = {}
    for call in recording.calls:
        if not call.is_generator:
            by_code.setdefault(call.code, {})[call] = _as_entry(call)
    for code, entries in by_code.items():
        inner = [call for call in entries if call.caller in entries]
        parents = {entries[call]: entries[call.caller] for call in inner if call.caller}
        if parents:
            yield _Source(code.co_name, list(entries.values()), parents=parents)


def _as_entry(call: Call) -> Entry:
    kept = [value if isinstance(value, int | str | tuple) else None for value in call.arguments]
    site = call.site or call.place
    return Entry(call.arguments, frozen(kept), site, call.began, taken=call.began, taken_at=site)


def _readings(source: _Source, terrain: Terrain) -> Iterator[Trail]:
    for address, first in _parts(source.entries[0].value):
        if source.is_dict and address[:1] not in [(0,), (1,)]:
            continue  # a key and its value are no cell
        positions = [_part_at(address, entry.value) for entry in source.entries]
        if all(map(is_pair, positions)):
            shift = 1 if terrain.starts and -1 in positions[0] else 0
            for notation in (Notation(False, shift), Notation(True, shift)):
                cells = list(map(notation.read, positions))
                if not terrain.starts or cells[0] in terrain.starts:
                    yield _trail(source, terrain, cells, address, notation)
        elif all(type(position) is type(first) for position in positions):
            vertices = terrain.starts or terrain.known
            if repr(first) in map(repr, vertices):  # False is not the vertex 0
                yield _trail(source, terrain, positions, address, Notation())


def _parts(value: Value, address: Address = ()) -> Iterator[tuple[Address, Value]]:
    """Each part of an entry, with two numbers side by side as one more. A route has its last."""
    yield address, value
    if type(value) is not tuple or len(value) > LONGEST_ENTRY:
        return
    if len(value) == 1:
        yield from _parts(value[0], (*address, LAST))
        return
    for index, part in enumerate(value):
        yield from _parts(part, (*address, index))
        two = slice(index, index + 2)
        if len(value) > 2 and is_pair(value[two]):
            yield (*address, two), value[two]


def _part_at(address: Address, value: Value) -> Value:
    """The part, or `...` if the value has no such part."""
    try:
        for index in address:
            value = value[index]
    except (TypeError, IndexError):
        return ...
    return value


def _trail(
    source: _Source,
    terrain: Terrain,
    positions: list[Position],
    address: Address,
    notation: Notation,
) -> Trail:
    visits = {entry: Visit(position, entry) for position, entry in zip(positions, source.entries)}
    if source.parents:
        role = Role.CALLS
        for child, parent in source.parents.items():
            visits[child].parent = visits[parent]
        has_parents = True
    else:
        role = Role.QUEUE if any(entry.taken for entry in source.entries) else Role.RECORD
        has_parents = role is Role.QUEUE and _link(list(visits.values()), terrain)
    in_order = list(visits.values())
    return Trail(
        source.name,
        role,
        source.histories,
        in_order,
        address,
        notation,
        has_parents,
        source.is_lasting,
    )


def _link(visits: list[Visit], terrain: Terrain) -> bool:
    """Give each visit the one that was last taken as its parent, if all of them can have one."""
    first = visits[0].entry
    starts = [visit for visit in visits if visit.entry.place == first.place]
    others = [visit for visit in visits if visit.entry.place != first.place]
    taken = [visit for visit in visits if visit.entry.taken]
    taken.sort(key=lambda visit: visit.entry.taken or 0)
    ticks = [visit.entry.taken or 0 for visit in taken]
    before_any_take = [visit for visit in starts if visit.entry.came <= ticks[0]]
    if len(before_any_take) > max(1, len(terrain.starts)):
        return False  # it is a list of cells or of moves, and no queue
    if terrain.starts and any(visit.position not in terrain.starts for visit in starts):
        return False
    if not all(visit.entry.is_added and visit.entry.came > ticks[0] for visit in others):
        return False  # a whole layer was made at once
    for visit in others:
        visit.parent = taken[bisect_left(ticks, visit.entry.came) - 1]
    return True


def _fullness(trail: Trail, terrain: Terrain) -> int:
    return len({visit.position for visit in trail.visits}) - 2 * len(_strays(trail, terrain))


def _strays(trail: Trail, terrain: Terrain) -> set[Position]:
    positions = {visit.position for visit in trail.visits}
    return positions - set(terrain.known) if terrain.known else set()


def _single_steps(trail: Trail) -> int:
    """How many different steps to a cell close by it has, as a search on a grid has many."""
    steps = {(visit.parent, visit.position) for visit in trail.visits if is_pair(visit.position)}
    return sum(dist(parent.position, cell) <= 1 for parent, cell in steps if parent)


def _likelihood(trail: Trail, terrain: Terrain) -> tuple[int, bool, int, bool]:
    """Of the ways to read one variable, the best has the greatest of these."""
    is_expected_order = trail.notation.is_flipped == terrain.rows_first
    is_plausible = is_expected_order or not _strays(trail, terrain)
    return _single_steps(trail), is_plausible, _fullness(trail, terrain), is_expected_order


def _weight(trail: Trail, terrain: Terrain) -> tuple[bool, bool, int]:
    has_children = any(visit.parent for visit in trail.visits)
    return has_children, trail.has_parents, _fullness(trail, terrain)
