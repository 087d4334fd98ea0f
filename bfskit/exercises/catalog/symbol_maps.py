"""Exercises on maps with symbols: the nearest of several starts, and the number of regions."""

from collections.abc import Callable
from random import Random
from typing import Any

from bfskit.checker.exercise import Exercise
from bfskit.plots import Scene
from gridlib import Grid, bfs
from gridlib.grid import Cell

# Spaces separate the rows of a map, and commas the maps.
TOWNS = "SG, S#G, SGS, S.GS, SG.S, S#G.S, S . G S, S#G.. ....S, S#G#S .#.#. ...#., G.S ... S#. .#S"
FIELDS = "A, AA, AB, ABA, A B A, AB BA, BA AA, ABA AAA, AAA ABA AAA, BBA ABA AAA"


def nearest_start(rows: list[str]) -> Cell | None:
    grid = Grid.parse("\n".join(rows), walls="#")
    search = bfs(grid.find("S"), grid.neighbors, is_goal=lambda cell: grid[cell] == "G")
    return None if search.path is None else search.path[0]


def _accepts(answer: Any, rows: list[str]) -> bool:
    grid = Grid.parse("\n".join(rows), walls="#")
    steps = bfs(grid.find("G"), grid.neighbors).distances
    starts = {cell: steps[cell] for cell in grid.find("S") if cell in steps}
    return starts.get(tuple(answer or ())) == min(starts.values()) if starts else answer is None


def _random_town(rng: Random) -> tuple[list[str]]:
    width, height = rng.randint(3, 8), rng.randint(3, 6)
    ends = "G" + "S" * rng.randint(2, 4)
    symbols = [*ends, *rng.choices("..#", k=width * height - len(ends))]
    rng.shuffle(symbols)
    return (["".join(symbols[y * width : (y + 1) * width]) for y in range(height)],)


def _draw_town(rows: list[str]) -> Scene:
    grid = Grid.parse("\n".join(rows), walls="#")
    return Scene(grid, route=grid.route(grid.find("S"), grid.find("G")[0]))


def count_regions(rows: list[str]) -> int:
    grid = Grid.parse("\n".join(rows), walls="#")

    def alike(cell: Cell) -> list[Cell]:
        return [other for other in grid.neighbors(cell) if grid[other] == grid[cell]]

    seen: set[Cell] = set()
    count = 0
    for cell in grid:
        if cell not in seen:
            seen.update(bfs(cell, alike).distances)
            count += 1
    return count


def _random_field(rng: Random) -> tuple[list[str]]:
    width, height, letters = rng.randint(2, 8), rng.randint(2, 6), rng.choice(["AAB", "AAABBC"])
    return (["".join(rng.choices(letters, k=width)) for _ in range(height)],)


def _draw_field(rows: list[str]) -> Scene:
    grid = Grid.parse("\n".join(rows), walls="#")
    return Scene(grid, regions={cell: grid[cell] for cell in grid}, text="Each patch is a region.")


def _cases(maps: str, random_case: Callable[[Random], tuple[list[str]]]) -> list[tuple[list[str]]]:
    cases = [(text.split(),) for text in maps.split(",")]
    cases += [random_case(Random(seed)) for seed in range(80)]
    return sorted(cases, key=lambda case: len("".join(case[0])))


NEAREST_START = Exercise(
    "nearest_start",
    nearest_start,
    _cases(TOWNS, _random_town),
    accepts=_accepts,
    draw=_draw_town,
    random_case=_random_town,
    hints=[
        'Grid.parse("\\n".join(rows), walls="#") reads the map, and grid.find("S") lists the '
        "starts. Nearest means the fewest steps round the walls.",
        "Give gridlib.bfs the whole list of starts, and an is_goal that looks for G.",
        "The route to G begins at a nearest start. With no route, the search's path is None.",
    ],
)
COUNT_REGIONS = Exercise(
    "count_regions",
    count_regions,
    _cases(FIELDS, _random_field),
    draw=_draw_field,
    random_case=_random_field,
    hints=[
        "Here a cell's neighbors are the cells beside it that hold the same letter. A search with "
        "those neighbors and no goal finds one whole region.",
        "Keep one set of the cells that any search has found. Go through all the cells, and start "
        "a search from each that is not yet in the set. Count the searches.",
    ],
)
