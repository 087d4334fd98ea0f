"""What enters and leaves one list, set or dict during a run."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable
from dataclasses import dataclass

from bfskit.checker.outcome import Place
from bfskit.checker.values import MOST_ITEMS, Value, frozen

CONTAINERS = (list, deque, set, dict)


@dataclass(eq=False)
class Entry:
    item: Value  # of a dict, (key, value)
    value: Value  # the item as it was when it came
    place: Place  # the line that put it in
    came: int  # the first tick with it
    is_added: bool = True  # it was not there when the container was first seen
    went: int | None = None
    taken: int | None = None  # the tick at which it left alone, or a `for` loop came to it
    taken_at: Place | None = None

    def is_held_at(self, tick: int) -> bool:
        return self.came <= tick and (self.went is None or tick < self.went)


class History:
    def __init__(self, holder: Value, place: Place, now: int) -> None:
        self.holder = holder
        self.since = now
        self.entries: list[Entry] = []
        self.is_cut_short = False  # it grew too big to follow
        self._keys: list[Hashable] = []  # of the items that it holds now
        self._held: list[Entry] = []  # and their entries
        self.update(place, now)
        for entry in self.entries:
            entry.is_added = False

    def update(self, place: Place, now: int) -> None:
        """Note what has changed, as the work of the line at `place`."""
        if len(self.holder) > MOST_ITEMS:
            self.is_cut_short = True
        if self.is_cut_short:
            return
        keys = self._current_keys()
        if keys == self._keys:
            return
        earlier = self._entries_by_key(keys, place)
        count_before = len(self.entries)
        self._keys = keys
        self._held = []
        items = self.holder.items() if isinstance(self.holder, dict) else self.holder
        for key, item in zip(keys, items):
            if earlier[key]:
                self._held.append(earlier[key].popleft())
            else:
                self.entries.append(Entry(item, frozen(item), place, now))
                self._held.append(self.entries[-1])
        gone = [entry for entries in earlier.values() for entry in entries]
        for entry in gone:
            entry.went = now
        if len(gone) == 1 and len(self.entries) == count_before:
            self._take(gone[0], place, now)

    def loop_on(self, place: Place, now: int) -> None:
        """A `for` loop takes the entries in turn, as from a queue."""
        following = next((entry for entry in self._held if entry.taken is None), None)
        if following:
            self._take(following, place, now)

    def _take(self, entry: Entry, place: Place, now: int) -> None:
        if not isinstance(self.holder, dict):
            entry.taken = now
            entry.taken_at = place

    def _current_keys(self) -> list[Hashable]:
        """Items are told apart by identity, since they may have no hash and no sensible ==."""
        if isinstance(self.holder, dict):
            return list(zip(map(id, self.holder), map(id, self.holder.values())))
        return list(map(id, self.holder))

    def _entries_by_key(self, keys: list[Hashable], place: Place) -> dict[Hashable, deque[Entry]]:
        """The entries held so far. Of those with one key, any that has now left comes last."""
        entries: dict[Hashable, deque[Entry]] = defaultdict(deque)
        for key, entry in zip(self._keys, self._held):
            entries[key].append(entry)
        if ".pop()" not in place.source:  # only a stack gives up the later of two equal items
            for key in Counter(self._keys) - Counter(keys):
                entries[key].rotate(-1)
        return entries
