"""Exercises on graphs: the search itself, on states that are not cells, and two-coloring."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from random import Random

from bfskit.checker.exercise import Exercise
from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Growth, Knowledge, Trait, World
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.trails import Trail, Visit
from bfskit.checker.outcome import Arguments, Function, Trial
from bfskit.checker.values import Value, counted, plain, written_route
from bfskit.exercises.catalog import building, solutions
from bfskit.plots import GraphScene
from gridlib.search import bfs

Graph = dict[str, list[str]]

MOST_DRAWN = 24
GROWING_SIZES = (40, 100, 200, 480)


@dataclass(frozen=True, repr=False)
class Written:
    """A function that is shown as its source, so that a failing call can be pasted."""

    source: str

    def __call__(self, state: Hashable) -> Value:
        return _compiled(self.source)(state)

    def __deepcopy__(self, memo: object) -> "Written":
        return self

    def __repr__(self) -> str:
        return self.source


Written.__name__ = "function"  # what Python calls it in a learner's TypeError


@cache
def _compiled(source: str) -> Function:
    code = compile(source, __file__, "eval")
    function: Function = eval(code, {})  # noqa: S307 (what runs must be the very text that is shown)
    return function


def fewest_steps() -> Exercise:
    table = building.tables()["fewest_steps"]
    built = [*map(_directed, table.rows), *(_case(*formula) for formula in table.formulas)]
    return Exercise(
        "fewest_steps",
        solutions.fewest_steps,
        table.cases(built, _random_directed, _size),
        hints=table.hints,
        draw=_draw,
        random_case=_random_directed,
        telling=lambda *case: (solutions.fewest_steps(*case) or 0) > 2,
        knowledge=Knowledge(
            traits=[building.START_IS_GOAL],
            patterns=[building.COUNTS_CELLS],
            world=_world,
            large_cases=_large_searches,
            growth=Growth(_growing_searches, "states", building.ONCE_EACH),
        ),
    )


def two_colors() -> Exercise:
    table = building.tables()["two_colors"]
    if_slow = "Does one search color a whole component, so that no vertex is looked at again?"
    return Exercise(
        "two_colors",
        solutions.two_colors,
        table.cases(map(_undirected, table.rows), _random_undirected),
        hints=table.hints,
        draw=_draw_colors,
        accepts=_is_coloring,
        random_case=_random_undirected,
        telling=_defeats_one_pass,
        knowledge=Knowledge(
            traits=COLOR_TRAITS,
            world=_color_world,
            detector=_first_clash,
            large_cases=lambda: [_ring(30), _ring(101), _ring(1100)],
            growth=Growth(_growing_rings, "vertices", if_slow),
        ),
    )


# fewest_steps


def on_graph(graph: Mapping[Value, Sequence[Value]], start: Hashable, goal: Hashable) -> Arguments:
    return _case(start, f"{graph}[state]", f"state == {goal!r}")


def _case(start: object, neighbors: str, is_goal: str) -> Arguments:
    return plain(start), Written(f"lambda state: {neighbors}"), Written(f"lambda state: {is_goal}")


def _directed(edges: list[str]) -> Arguments:
    vertices = sorted({"A", "Z", *"".join(edges)})
    graph = {vertex: [edge[1] for edge in edges if edge[0] == vertex] for vertex in vertices}
    return on_graph(graph, "A", "Z")


def _random_directed(random: Random) -> Arguments:
    vertices = range(random.randint(4, 12))
    graph = {vertex: random.sample(vertices, random.randint(1, 3)) for vertex in vertices}
    return on_graph(graph, *random.sample(vertices, 2))


def _size(start: Hashable, neighbors: Written, is_goal: Written) -> int:
    """Graphs that are written out come before those that a formula makes."""
    return len(neighbors.source) if "{" in neighbors.source else 999


def _large_searches() -> list[Arguments]:
    return [
        _case(0, "[(state + 2) % 600, (state + 4) % 600]", "state == 599"),
        _case(0, "[state + 1, state - 1]", "state == -1100"),
    ]


def _growing_searches() -> dict[int, Arguments]:
    return {
        size: _case(0, f"[(state + step) % {size} for step in (1, 2, 3)]", f"state == {size - 1}")
        for size in GROWING_SIZES
    }


def _world(start: Hashable, neighbors: Function, is_goal: Function) -> World:
    search = bfs(start, neighbors, is_goal=is_goal)

    def moves(state: Hashable) -> Value:
        try:
            return neighbors(state)
        except (KeyError, TypeError, IndexError):  # the learner's code made that state up
            return []

    goals = {state for state in search.distances if is_goal(state)}
    return World(search.distances, moves, route=search.path, is_goal=goals.__contains__)


def _draw(start: Hashable, neighbors: Function, is_goal: Function) -> GraphScene | None:
    search = bfs(start, neighbors, is_goal=is_goal)
    reached = search.distances
    if len(reached) > MOST_DRAWN:
        return None
    graph = {state: [other for other in neighbors(state) if other in reached] for state in reached}
    route = search.path
    if route is None:
        return GraphScene(graph, reached, start=start, text="No goal can be reached.")
    text = f"A right route: {written_route(route)}."
    return GraphScene(graph, reached, route=route, start=start, goal=route[-1], text=text)


# two_colors


def _undirected(words: list[str]) -> Arguments:
    """A word is an edge, or a vertex on its own."""
    vertices = sorted(set("".join(words)))
    edges = {*words, *(word[::-1] for word in words)}
    return ({a: [b for b in vertices if a + b in edges] for a in vertices},)


def _random_undirected(random: Random) -> Arguments:
    vertices = "ABCDEFGHI"[: random.randint(4, 9)]
    edges = ["".join(random.sample(vertices, 2)) for _ in vertices]
    return _undirected([*vertices, *edges])


def _ring(length: int) -> Arguments:
    """One cycle, whose vertices come in no helpful order."""
    names = [f"v{number}" for number in range(length)]
    graph: Graph = {name: [] for name in names}
    Random(length).shuffle(names)
    for a, b in pairwise([*names, names[0]]):
        graph[a].append(b)
        graph[b].append(a)
    return (graph,)


def _growing_rings() -> dict[int, Arguments]:
    return {size: _ring(size) for size in GROWING_SIZES}


def _is_coloring(answer: Value, graph: Graph) -> bool:
    """What it raises becomes the finding."""
    if answer is None:
        if solutions.two_colors(graph) is not None:
            raise AssertionError(
                "It returns None, but this graph has no cycle of odd length, so it can be colored. "
                "What does your code take for a clash?"
            )
        return True
    for vertex in graph:
        if vertex not in answer:
            raise AssertionError(
                f"It gives {vertex!r} no color. Is a search begun from every vertex that has "
                "none yet, and does it color its own start?"
            )
        if answer[vertex] not in (0, 1):
            raise AssertionError(
                f"It gives {vertex!r} {answer[vertex]!r}, which is not 0 or 1. What is stored?"
            )
    for a in graph:
        for b in graph[a]:
            if answer[a] == answer[b]:
                raise AssertionError(
                    f"It gives the neighbors {a!r} and {b!r} the same color. Does each get its "
                    "color from a neighbor, and does your code test every edge in the end?"
                )
    return len(answer) == len(graph)


def _defeats_one_pass(graph: Graph) -> bool:
    """Whether it has a coloring, which going once through the vertices in order does not find."""
    colors: dict[str, int] = {}
    for vertex in graph:
        used = [colors.get(neighbor) for neighbor in graph[vertex]]
        colors[vertex] = 1 if 0 in used else 0
    has_clash = any(colors[a] == colors[b] for a in graph for b in graph[a])
    return has_clash and solutions.two_colors(graph) is not None


def _draw_colors(graph: Graph) -> GraphScene | None:
    if len(graph) > MOST_DRAWN:
        return None
    return GraphScene(graph, regions=solutions.two_colors(graph) or {})


def _color_world(graph: Graph) -> World:
    return World(
        dict.fromkeys(graph, 0), lambda vertex: graph.get(vertex, []), starts_anywhere=True
    )


def _first_clash(evidence: Evidence) -> Finding | None:
    """The first color that no coloring can have together with one that was given before."""
    (graph,) = evidence.trial.case
    tables = [trail for trail in evidence.trails if trail.is_dict and trail.address == (0,)]
    colors = max(map(_colors_in, tables), key=len, default={})
    if evidence.trial.expected is None or not evidence.is_whole:
        return None
    given: dict[str, int] = {}
    for visit, color in colors.items():
        if visit.position not in graph:
            return None
        search = bfs(visit.position, graph.__getitem__)
        for other, distance in search.distances.items():
            if other in given and (given[other] + distance) % 2 != color:
                return evidence.finding_on(
                    visit.entry,
                    f"It gives {visit.position!r} the color {color}. But {other!r} already has "
                    f"{given[other]} and is {counted(distance, 'edge')} away, and colors must "
                    "alternate along every edge.",
                    f"Does {visit.position!r} get its color from a neighbor that already has one? "
                    "Only the first vertex of each component may be given a color freely.",
                )
        given[visit.position] = color
    return None


def _colors_in(table: Trail) -> dict[Visit, int]:
    """The zeros and ones that a dict holds in the end."""
    values = {visit: visit.entry.value[1] for visit in table.visits if visit.entry.went is None}
    return {
        visit: value for visit, value in values.items() if type(value) is int and value in (0, 1)
    }


def _count_components(graph: Graph) -> int:
    unreached = set(graph)
    count = 0
    while unreached:
        unreached -= bfs(unreached.pop(), graph.__getitem__).distances.keys()
        count += 1
    return count


def _has_even_cycles_only(trial: Trial) -> bool:
    (graph,) = trial.case
    edges = sum(map(len, graph.values())) // 2
    return trial.expected is not None and edges > len(graph) - _count_components(graph)


COLOR_TRAITS = [
    Trait(
        "with a cycle of odd length, which cannot be colored",
        lambda trial: trial.expected is None,
        "Where does your code look at every edge, and return None if its two ends are alike?",
        "no_test_for_a_clash",
    ),
    Trait(
        "that can be colored although they have a cycle",
        _has_even_cycles_only,
        "A cycle of even length does no harm. Is meeting a vertex again a clash in itself, or "
        "only when the two colors are the same?",
        "any_cycle",
    ),
    Trait(
        "that can be colored and are in several pieces",
        lambda trial: trial.expected is not None and _count_components(*trial.case) > 1,
        "One search colors one component. Is another started from each vertex that has no color?",
        "one_component",
    ),
    Trait(
        "that can be colored and have a vertex with no neighbors",
        lambda trial: trial.expected is not None and not all(trial.case[0].values()),
        "Does a vertex that no edge touches get a color too?",
        "lone_vertex",
    ),
]
