"""The time slider."""

from bisect import bisect_left
from functools import lru_cache, partial
from itertools import pairwise

from bfskit.plots import Scene
from bfskit.plots.scene import Window
from bfskit.widgets.explorer import Explorer
from gridlib.grid import Cell, Distances
from gridlib.valley import Valley

CLOSE_UP = (11, 5)  # cells across and down
DIRECTIONS = {(1, 0): "right", (0, 1): "down", (-1, 0): "left", (0, -1): "up"}


def explore_valley(valley: Valley) -> Explorer:
    """Three trips, minute by minute: the whole valley above, and the walker's weather below."""
    crossing, grid = valley.cross(trips=3), valley.grid
    arrivals, path = crossing.arrivals, crossing.path or []
    ends = arrivals or [min(2 * valley.period, 600)]
    trips = list(pairwise([0, *ends]))
    summary = [f"trip {n} ends at minute {minute}" for n, minute in enumerate(arrivals, start=1)]
    summary += [f"trip {len(arrivals) + 1} has no route"] * (len(arrivals) < 3)

    @lru_cache
    def earliest(trip: int) -> Distances:
        return crossing.earliest(trip, ends[trip])

    blizzards = lru_cache(maxsize=4)(valley.blizzards)

    def route_to(trip: int, cell: Cell) -> list[Cell]:
        walk = crossing.path_to(cell, int(earliest(trip)[cell[1], cell[0]])) or []
        return walk[trips[trip][0] :]

    def scene_at(time: int) -> list[Scene]:
        trip, could_be = bisect_left(ends, time), crossing.reachable(time)
        here = path[time] if path else valley.entrance
        move = _move(valley, path, time)
        whole = Scene(
            grid,
            earliest(trip),
            scale_floor=trips[trip][0],
            scale_label="earliest minute",
            marked=could_be,
            marked_label="possible now",
            routes={f"trip {n + 1}": path[a : min(b, time) + 1] for n, (a, b) in enumerate(trips)},
            route_to=partial(route_to, trip),
            focus=here,
            focus_label="you",
            title=f"Trip {trip + 1}, to the {'entrance' if trip == 1 else 'exit'}",
            text=f"Minute {time}, trip {trip + 1}. Possible cells: {len(could_be)}. {move}\n"
            f"{valley.source or 'This valley'}: {', '.join(summary)}.",
        )
        close_up = partial(Scene, grid, window=_window(grid.width, grid.height, here))
        earlier = max(time - 1, 0)
        was = path[earlier] if path else here
        before = close_up(
            blizzards=blizzards(earlier), focus=was, title=f"Close-up: minute {earlier}"
        )
        now = close_up(
            blizzards=blizzards(time),
            focus=here,
            marked=[cell for cell, _ in valley.neighbors((was, earlier))] if time else [],
            marked_label="safe move",
            title=f"Now: minute {time}",
        )
        return [whole, before, now]

    description = "The earliest minute at each cell on this trip, and a close-up of the best route."
    return Explorer(
        scene_at, "time", ends[-1], value=ends[-1] // 5, stops=arrivals, description=description
    )


def _window(width: int, height: int, center: Cell) -> Window:
    across, down = min(CLOSE_UP[0], width), min(CLOSE_UP[1], height)
    left = min(max(center[0] - across // 2, 0), width - across)
    return left, min(max(center[1] - down // 2, 0), height - down), across, down


def _move(valley: Valley, path: list[Cell], time: int) -> str:
    """The move that ends at minute `time`."""
    if not path or not time:
        return "You stand in the entrance."
    (x, y), here = path[time - 1], path[time]
    step = here[0] - x, here[1] - y
    if step in DIRECTIONS:
        return f"You move {DIRECTIONS[step]} to {here}."
    moves = {way: (x + dx, y + dy) for (dx, dy), way in DIRECTIONS.items()}
    safe = [way for way, cell in moves.items() if valley.is_open(cell, time)]
    blown = [way for way, cell in moves.items() if way not in safe and valley.grid.is_open(cell)]
    reasons = [f"going {' or '.join(blown)} meets a blizzard"] * bool(blown)
    reasons += [f"going {' or '.join(safe)} is no quicker"] * bool(safe)
    return f"You wait at {here}: {', and '.join(reasons)}."
