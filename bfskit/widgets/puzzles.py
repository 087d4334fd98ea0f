"""Each puzzle's full slider. They are all an `Explorer` and a function that makes a `Scene`."""

from bisect import bisect_left
from functools import cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from bfskit.plots.scene import Scene
from bfskit.widgets.explorer import Explorer
from gridlib import Grid, Memory, Office, SearchLimitError, Valley, bfs
from gridlib.grid import Cell

LARGEST_LIMIT = 150
LEAST_SIDE, LARGEST_NUMBERED_SIDE = 9, 18
STATES = 200_000  # in a search for a goal beyond the slider
CLOSE_UP = (11, 5)  # cells across and down
DIRECTIONS = {(1, 0): "right", (0, 1): "down", (-1, 0): "left", (0, -1): "up"}


def explore_memory(memory: Memory) -> Explorer:
    """The distances after each number of bytes. Play pauses on the byte that cuts the route."""
    cut, blocker = memory.blocking_count(), memory.blocking_byte()

    def scene_at(count: int) -> Scene:
        grid = memory.grid_after(count)
        route = grid.route(memory.start, memory.exit)
        newest = memory.cells[count - 1] if count else None
        title = f"Byte {count} has landed on {newest}" if count else "No byte has landed yet"
        if route:
            result = f"{len(route) - 1} steps"
        else:
            result = f"no route. Byte {cut} cut it, by landing on {blocker}"
            title += " and cut the route" if count == cut else f". Cut by byte {cut} on {blocker}"
        return Scene(
            grid,
            grid.distances(memory.start),
            numbers=memory.size <= 15,
            route=route,
            start=memory.start,
            goal=memory.exit,
            focus=newest,
            focus_label="newest byte",
            marked=[] if route else [blocker],
            marked_label="blocking byte" if cut else "",
            title=title,
            text=f"{memory.source or 'This memory'}, after {count} bytes: {result}.",
        )

    description = "A heatmap of distances from the start, with a shortest route to the exit."
    last, value = len(memory.cells), min(memory.usual_count, cut - 1) if cut else memory.usual_count
    return Explorer(scene_at, "byte count", last, value=value, stops=[cut], description=description)


def explore_office(office: Office) -> Explorer:
    """The cells within each step limit, in a window that grows with them."""
    search = bfs(office.start, office.neighbors, max_steps=LARGEST_LIMIT)
    distances = search.distances if office.is_open(office.start) else {}
    layers = search.layers() if distances else []
    sides = np.maximum.accumulate([max(LEAST_SIDE, np.max(layer) + 2) for layer in search.layers()])
    window = office.window(sides[-1], sides[-1])
    steps = Scene(window, distances).table
    to_goal = distances.get(office.goal)
    not_yet = "has not been reached yet." if to_goal else _why_not(office)
    name = f"{office.source}, favorite" if office.source else "Favorite"

    def scene_at(limit: int) -> Scene:
        depth = min(limit, len(sides) - 1)
        side = sides[depth]
        within = np.ma.masked_greater(steps[:side, :side], limit)
        frontier = layers[depth] if layers else []
        size = f"{len(frontier)} cell{'s' * (len(frontier) != 1)}"
        title = f"Layer {depth} has {size}{', and is the last' * (depth < limit)}"
        has_arrived = to_goal is not None and to_goal <= limit
        is_inside = bool(max(office.goal) < side)
        news = f"is {to_goal} steps away." if has_arrived else not_yet
        return Scene(
            Grid(window.walls[:side, :side]),
            within,
            numbers=side <= LARGEST_NUMBERED_SIDE,
            route=search.path_to(office.goal) if has_arrived else None,
            route_to=search.path_to,
            start=office.start,
            goal=office.goal if is_inside else None,
            marked=frontier,
            marked_label="outermost layer",
            title=title if layers else "The start is a wall",
            text=f"{name} number {office.favorite}. Cells within {limit} steps: {within.count()}."
            f"\nThe goal {office.goal} {news}{' It lies outside this picture.' * (not is_inside)}",
        )

    description = "A heatmap of the cells within the step limit. The window grows to hold them."
    return Explorer(
        scene_at, "step limit", LARGEST_LIMIT, value=50, stops=[to_goal], description=description
    )


def _why_not(office: Office) -> str:
    """Why no limit on the slider would reach the goal."""
    if not office.is_open(office.start):
        return f"has no route: the start {office.start} is a wall, so nobody can take a step."
    if not office.is_open(office.goal):
        return "is a wall, so it has no route at any limit."
    try:
        search = bfs(office.start, office.neighbors, is_goal=office.goal.__eq__, max_states=STATES)
    except SearchLimitError:
        return f"is beyond the slider. A longer search gave up after {STATES:,} cells."
    if search.exhausted:
        return f"has no route: the start is in a sealed pocket of {len(search.distances)} cells."
    return f"is {search.steps} steps away, which is beyond the slider's {LARGEST_LIMIT}."


def explore_valley(valley: Valley) -> Explorer:
    """Three trips, minute by minute: the whole valley above, and the walker's weather below."""
    crossing, grid = valley.cross(trips=3), valley.grid
    arrivals = crossing.arrivals
    ends = arrivals or [min(2 * valley.period, 600)]
    path = crossing.path or [valley.entrance] * (ends[-1] + 1)
    trips = list(pairwise([0, *ends]))
    summary = [f"trip {n} ends at minute {minute}" for n, minute in enumerate(arrivals, start=1)]
    summary += [f"trip {len(arrivals) + 1} has no route"] * (len(arrivals) < 3)
    earliest = cache(lambda trip: crossing.earliest(trip, ends[trip]))

    def route_to(trip: int, cell: Cell) -> list[Cell]:
        walk = crossing.path_to(cell, int(earliest(trip)[cell[1], cell[0]])) or []
        return walk[trips[trip][0] :]

    def close_up(name: str, time: int, center: Cell, **marks: Any) -> Scene:
        size = np.minimum(CLOSE_UP, (grid.width, grid.height))
        window = *np.clip(center - size // 2, 0, (grid.width, grid.height) - size), *size
        winds, title = valley.blizzards(time), f"{name}: minute {time}"
        return Scene(grid, blizzards=winds, window=window, focus=path[time], title=title, **marks)

    def scene_at(time: int) -> list[Scene]:
        trip, could_be = bisect_left(ends, time), crossing.reachable(time)
        move = _move(valley, path, time) if time and arrivals else "You stand in the entrance."
        whole = Scene(
            grid,
            earliest(trip),
            scale_floor=trips[trip][0],
            scale_label="earliest minute",
            marked=could_be,
            marked_label="possible now",
            routes={f"trip {n + 1}": path[a : min(b, time) + 1] for n, (a, b) in enumerate(trips)},
            route_to=partial(route_to, trip),
            focus=path[time],
            focus_label="you",
            title=f"Trip {trip + 1}, to the {'entrance' if trip == 1 else 'exit'}",
            text=f"Minute {time}, trip {trip + 1}. Possible cells: {len(could_be)}. {move}\n"
            f"{valley.source or 'This valley'}: {', '.join(summary)}.",
        )
        earlier = max(time - 1, 0)
        safe = [cell for cell, _ in valley.neighbors((path[earlier], earlier))] if time else []
        now = close_up("Now", time, path[time], marked=safe, marked_label="safe move")
        return [whole, close_up("Close-up", earlier, path[time]), now]

    description = "The earliest minute at each cell on this trip, and a close-up of the best route."
    return Explorer(
        scene_at, "time", ends[-1], value=ends[-1] // 5, stops=arrivals, description=description
    )


def _move(valley: Valley, path: list[Cell], time: int) -> str:
    """The move that ends at minute `time`."""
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
