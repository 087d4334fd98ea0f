"""What pictures of maps and of graphs share. A slip is named on the line that makes the picture."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import MISSING, dataclass, field, fields

from bfskit.plots.arguments import (
    A_COLLECTION,
    A_DICT,
    A_ROUTE,
    ANYTHING,
    Accepted,
    AnyState,
    is_given,
    listed,
    none_or_one,
)
from gridlib.errors import quote, unexpected


@dataclass(frozen=True, eq=False, kw_only=True)
class Picture:
    """The keywords that both a Scene and a GraphScene take."""

    route: Collection[AnyState] | None = ()  # None means that there is no route
    start: AnyState = None  # or a list of starts
    goal: AnyState = None
    marked: Collection[AnyState] = ()  # in orange
    focus: AnyState = None  # one to watch, in red
    regions: Mapping[AnyState, Hashable] = field(default_factory=dict)  # a color for each key
    title: str = ""  # above the picture
    text: str = ""  # the line that gives the result

    @property
    def starts(self) -> list[AnyState]:
        return self.start if isinstance(self.start, list) else none_or_one(self.start)

    def states_by_argument(self) -> dict[str, Collection[AnyState]]:
        """The states that each argument names."""
        return {
            "route": self.route or (),
            "marked": self.marked,
            "regions": self.regions,
            "start": self.starts,
            "goal": none_or_one(self.goal),
            "focus": none_or_one(self.focus),
        }

    def _check_arguments(self, **accepted: Accepted) -> None:
        """Check each argument's type, and tidy the shared ones. A subclass names its own types."""
        route = self.route
        accepted |= {"route": A_ROUTE, "marked": A_COLLECTION, "regions": A_DICT}
        for argument in fields(self):
            name = argument.name
            if not is_given(name, getattr(self, name), accepted.get(name, ANYTHING)):
                default = {} if argument.default is MISSING else argument.default
                self._store(**{name: default})

        if not all(isinstance(key, Hashable) for key in self.regions.values()):
            raise unexpected(f"{quote(self.regions)} as regions=", "a name or a number for each")
        if isinstance(self.start, set | Iterator):
            self._store(start=list(self.start))
        self._store(
            route=None if route is None else listed(self.route),
            marked=listed(self.marked),
            title=str(self.title),
            text=str(self.text),
        )

    def _store(self, **tidied: object) -> None:
        """Replace arguments while the picture is being made. From then on it is frozen."""
        for name, value in tidied.items():
            object.__setattr__(self, name, value)
