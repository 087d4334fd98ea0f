"""The step limit slider."""

import numpy as np

from bfskit.plots import Scene
from bfskit.widgets.explorer import Explorer
from gridlib.grid import Grid
from gridlib.office import Office
from gridlib.search import SearchLimitError, bfs

LARGEST_LIMIT = 150
LEAST_SIDE, LARGEST_NUMBERED_SIDE = 9, 18
GOAL_STATES = 200_000


def explore_office(office: Office) -> Explorer:
    """The cells within each step limit, in a window that grows with them."""
    search = bfs(office.start, office.neighbors, max_steps=LARGEST_LIMIT)
    distances = search.distances if office.is_open(office.start) else {}
    layers = search.layers() if distances else []
    sides = np.maximum.accumulate([max(LEAST_SIDE, np.max(layer) + 2) for layer in search.layers()])
    window = office.window(sides[-1], sides[-1])
    steps = Scene(window, distances).distance_array()
    to_goal, why_not = (
        distances.get(office.goal),
        _why_not(office, len(distances), search.exhausted),
    )
    name = f"{office.source}, favorite" if office.source else "Favorite"

    def scene_at(limit: int) -> Scene:
        depth = min(limit, len(sides) - 1)
        side = sides[depth]
        within = np.ma.masked_greater(steps[:side, :side], limit)
        frontier = layers[depth] if layers else []
        size = f"{len(frontier)} cell{'s' * (len(frontier) != 1)}"
        title = f"Layer {depth} has {size}{', and is the last' * (depth < limit)}"
        has_arrived = to_goal is not None and to_goal <= limit
        if has_arrived:
            news = f"is {to_goal} steps away."
        elif to_goal is None:
            news = why_not
        else:
            news = "has not been reached yet."
        if max(office.goal) >= side:
            news += " It lies outside this picture."
        return Scene(
            Grid(window.walls[:side, :side]),
            within,
            numbers=side <= LARGEST_NUMBERED_SIDE,
            route=search.path_to(office.goal) if has_arrived else None,
            route_to=search.path_to,
            start=office.start,
            goal=office.goal,
            marked=frontier,
            marked_label="outermost layer",
            title=title if layers else "The start is a wall",
            text=f"{name} number {office.favorite}. Cells within {limit} steps: {within.count()}."
            f"\nThe goal {office.goal} {news}",
        )

    description = "A heatmap of the cells within the step limit. The window grows to hold them."
    return Explorer(
        scene_at, "step limit", LARGEST_LIMIT, value=50, stops=[to_goal], description=description
    )


def _why_not(office: Office, cells: int, is_sealed: bool) -> str:
    """Why no limit on the slider would reach the goal."""
    if not cells:
        return f"has no route: the start {office.start} is a wall, so nobody can take a step."
    if is_sealed:
        wall = "" if office.is_open(office.goal) else "is a wall. Besides, it "
        return f"{wall}has no route at any limit: the start is in a sealed pocket of {cells} cells."
    if not office.is_open(office.goal):
        return "is a wall, so it has no route at any limit."
    try:
        steps = office.steps_to(office.goal, max_states=GOAL_STATES)
    except SearchLimitError:
        return f"is beyond the slider. A longer search gave up after {GOAL_STATES:,} cells."
    if steps is None:
        return "has no route at any limit: a search beyond the slider's end runs dry."
    return f"is {steps} steps away, which is beyond the slider's {LARGEST_LIMIT}."
