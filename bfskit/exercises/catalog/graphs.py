"""Exercises on graphs: the search itself, on states that are not cells, and two-coloring."""

from dataclasses import dataclass
from functools import cache
from itertools import starmap
from random import Random
from typing import Any

from bfskit.checker.knowledge import Knowledge, World
from bfskit.checker.outcome import Arguments, Function, plain
from bfskit.exercises.catalog import solutions
from bfskit.exercises.catalog.building import COUNTS_CELLS, START_IS_GOAL, TABLES, exercise, maps
from bfskit.plots import GraphScene
from gridlib.search import bfs

MOST_DRAWN = 24


@dataclass(frozen=True, repr=False)
class Written:
    """A function that is shown as its source, so that a failing call can be pasted."""

    source: str

    def __call__(self, state: Any) -> Any:
        return _compiled(self.source)(state)

    def __deepcopy__(self, memo: object) -> "Written":
        return self

    def __repr__(self) -> str:
        return self.source


Written.__name__ = "function"  # what Python calls it in a learner's TypeError
_compiled = cache(lambda source: eval(compile(source, __file__, "eval"), {}))


def _case(start: Any, neighbors: str, is_goal: str) -> Arguments:
    return plain(start), Written(f"lambda state: {neighbors}"), Written(f"lambda state: {is_goal}")


def on_graph(graph: dict[Any, Any], start: Any, goal: Any) -> Arguments:
    return _case(start, f"{graph}[state]", f"state == {goal!r}")


def _directed(edges: list[str]) -> Arguments:
    vertices = sorted({"A", "Z", *"".join(edges)})
    return on_graph({v: [edge[1] for edge in edges if edge[0] == v] for v in vertices}, "A", "Z")


def _random_directed(random: Random) -> Arguments:
    vertices = range(random.randint(4, 12))
    graph = {vertex: random.sample(vertices, random.randint(1, 3)) for vertex in vertices}
    return on_graph(graph, *random.sample(vertices, 2))


def _world(start: Any, neighbors: Function, is_goal: Function) -> World:
    found = bfs(start, neighbors, is_goal=is_goal)
    return World(found.distances, neighbors, route=found.path, is_goal=is_goal)


def _draw(start: Any, neighbors: Function, is_goal: Function) -> GraphScene | None:
    found = bfs(start, neighbors, is_goal=is_goal)
    graph = {v: [w for w in neighbors(v) if w in found.distances] for v in found.distances}
    route = found.path or []
    text = f"A right route: {' → '.join(map(repr, route))}." if route else "No goal can be reached."
    more = {"route": route, "start": start, "goal": route[-1] if route else None, "text": text}
    return GraphScene(graph, found.distances, **more) if len(graph) <= MOST_DRAWN else None


def _undirected(words: list[str]) -> Arguments:
    vertices = sorted(set("".join(words)))
    return ({a: [b for b in vertices if a + b in words or b + a in words] for a in vertices},)


def _random_undirected(random: Random) -> Arguments:
    vertices = "ABCDEFGHI"[: random.randint(4, 9)]
    return _undirected([*vertices, *("".join(random.sample(vertices, 2)) for _ in vertices)])


def _is_coloring(answer: Any, graph: dict[str, list[str]]) -> bool:
    if answer is None:
        assert solutions.two_colors(graph) is None, "This graph has no cycle of odd length."
        return True
    for a in graph:
        assert a in answer, f"It gives {a!r} no color."
        assert answer[a] in (0, 1), f"It gives {a!r} the color {answer[a]}, which is not 0 or 1."
    for a in graph:
        for b in graph[a]:
            assert answer[a] != answer[b], f"It gives the neighbors {a!r} and {b!r} the same color."
    return len(answer) == len(graph)


def _defeats_one_pass(graph: dict[str, list[str]]) -> bool:
    """Whether it has a coloring, which going once through the vertices in order does not find."""
    colors: dict[str, bool] = {}
    for vertex in graph:
        colors[vertex] = False in map(colors.get, graph[vertex])
    has_clash = any(colors[a] == colors[b] for a in graph for b in graph[a])
    return has_clash and solutions.two_colors(graph) is not None


FEWEST_STEPS = exercise(
    "fewest_steps",
    [*map(_directed, maps("fewest_steps")), *starmap(_case, TABLES["fewest_steps"]["formulas"])],
    _random_directed,
    size=lambda start, neighbors, _: len(repr(neighbors)) if "{" in repr(neighbors) else 999,
    draw=_draw,
    telling=lambda *case: (solutions.fewest_steps(*case) or 0) > 2,
    knowledge=Knowledge([START_IS_GOAL], COUNTS_CELLS, world=_world),
)
TWO_COLORS = exercise(
    "two_colors",
    map(_undirected, maps("two_colors")),
    _random_undirected,
    accepts=_is_coloring,
    draw=lambda graph: GraphScene(graph, regions=solutions.two_colors(graph) or {}),
    telling=_defeats_one_pass,
)
