"""The exercises that the lessons set, each after those that it may use as helpers."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from bfskit.checker.exercise import Exercise
from bfskit.exercises.catalog import (
    blizzards,
    crossings,
    cubicles,
    falling_bytes,
    graphs,
    keys,
    mazes,
    regions,
    weighted,
)

MAKERS: dict[str, Callable[[], Exercise]] = {
    "neighbors": mazes.neighbors,
    "is_wall": cubicles.is_wall,
    "has_blizzard": blizzards.has_blizzard,
    "shortest_steps": mazes.shortest_steps,
    "shortest_route": mazes.shortest_route,
    "fewest_steps": graphs.fewest_steps,
    "first_blocker": falling_bytes.first_blocker,
    "count_within": cubicles.count_within,
    "crossing_time": crossings.crossing_time,
    "three_trips": crossings.three_trips,
    "cheapest_cost": weighted.cheapest_cost,
    "keys_and_doors": keys.keys_and_doors,
    "nearest_start": regions.nearest_start,
    "count_regions": regions.count_regions,
    "two_colors": graphs.two_colors,
}
WARM_UPS = {"neighbors", "is_wall", "has_blizzard"}


class _Catalog(Mapping[str, Exercise]):
    """Makes each exercise when it is first asked for, so that a worker starts quickly."""

    def __getitem__(self, name: str) -> Exercise:
        return _made(name)

    def __contains__(self, name: object) -> bool:
        return name in MAKERS

    def __iter__(self) -> Iterator[str]:
        return iter(MAKERS)

    def __len__(self) -> int:
        return len(MAKERS)


EXERCISES = _Catalog()


def find(name: str | Exercise) -> Exercise:
    if isinstance(name, Exercise):
        return name
    if name not in EXERCISES:
        raise ValueError(f"there is no exercise {name!r}; the names are {', '.join(EXERCISES)}")
    return EXERCISES[name]


@cache
def _made(name: str) -> Exercise:
    return MAKERS[name]()
