"""Exercise: the search itself, on states that are not cells."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from bfskit.checker.exercise import Exercise, Function
from bfskit.checker.knowledge import Knowledge, State, World
from bfskit.checker.running.outcome import Arguments
from bfskit.exercises.catalog import grids, solutions
from bfskit.exercises.catalog.grids import below
from bfskit.plots import GraphScene
from gridlib.search import bfs

MOST_DRAWN = 24
WORDS = "cold cord card ward warm word worm wore core care corm bold bolt wolf"
# Each edge is two letters, and leads from the first to the second. A is the start and Z the goal.
GRAPHS = ["AZ", "ZA", "AB BZ", "AB BA", "AA AZ", "AB ZB", "AB BC CB ZA", "AB BZ AZ", "AZ AB BZ"]
GRAPHS += ["AB BC CZ AD DZ", "AD DZ AB BC CZ", "AB BC CD DB ZC", "AB AC BD CD DE EZ EA"]
GRAPHS += ["AB AC CZ", "AC AB CZ", "AB AC AD CE EZ", "AB AC BD CE EF FZ"]  # with dead ends


@dataclass(frozen=True, repr=False)
class Written:
    """A function that is shown as its source, so that a failing call can be pasted."""

    source: str

    @cached_property
    def _function(self) -> Function:
        function: Function = eval(compile(self.source, __file__, "eval"), {})
        return function

    def __call__(self, state: State) -> Any:
        return self._function(state)

    def __deepcopy__(self, memo: object) -> "Written":
        return self

    def __repr__(self) -> str:
        return self.source


Written.__name__ = "function"  # what Python calls it in a learner's TypeError


def _case(start: State, neighbors: str, is_goal: str) -> Arguments:
    return start, Written(f"lambda state: {neighbors}"), Written(f"lambda state: {is_goal}")


def on_graph(graph: Mapping[State, list[State]], start: State, goal: State) -> Arguments:
    return _case(start, f"{graph}[state]", f"state == {goal!r}")


def _from_edges(text: str) -> Arguments:
    vertices = sorted({"A", "Z", *text.replace(" ", "")})
    return on_graph({v: [e[1] for e in text.split() if e[0] == v] for v in vertices}, "A", "Z")


def _cases() -> list[Arguments]:
    random, cases = Random(5), [on_graph({"A": []}, "A", "A"), *map(_from_edges, GRAPHS)]
    cases.append(on_graph({"A": ["B"], "B": ["A"]}, "A", "A"))
    for size in sorted([4, 5, 6, 7, 8, 9, 10, 12] * 8):
        vertices = range(size)
        graph = {v: grids.shuffled(random, vertices)[: 1 + below(random, 3)] for v in vertices}
        cases.append(on_graph(graph, *grids.shuffled(random, vertices)[:2]))
    one_letter = f"[w for w in {WORDS.split()} if sum(a != b for a, b in zip(w, state)) == 1]"
    cases += [_case("cold", one_letter, f"state == {goal!r}") for goal in ("warm", "bolt", "wolf")]
    roomy = (
        "[(x, y) for x, y in [(state[0] + 1, state[1]), (state[0], state[1] + 1)] if x < 12 > y]"
    )
    return [
        *cases,
        _case(3, "[state * 2 % 11, state * 3 % 11]", "state > 7"),  # several goals
        _case(0, "[(state + 4) % 12, (state + 6) % 12]", "state == 5"),
        # The next ones have no end, so a search must stop at the goal and must not dive.
        _case(0, "[state + 1, state + 5]", "state == 3"),
        _case(0, "[state + 5, state + 1]", "state == 3"),
        _case(0, "[state - 1, state + 1]", "state == -3"),
        _case(1, "[state + 1, state * 2]", "state == 10"),
        _case("", "[state + 'a', state + 'b']", "state == 'bab'"),
        _case(1, "[state * 3, state + 2, state - 1]", "state == 100"),
        _case(0, "[state + 1]", "state == 1200"),
        _case((0, 0), roomy, "state == (11, 11)"),  # for late marking
    ]


def _world(start: State, neighbors: Function, is_goal: Function) -> World:
    steps = solutions.fewest_steps(start, neighbors, is_goal)
    distances = bfs(start, neighbors, max_steps=None if steps is None else steps + 2).distances

    def draw(numbers: Mapping[State, int], wrong: State, title: str) -> GraphScene | None:
        return _draw(start, neighbors, is_goal, numbers, route=(), marked=[wrong], title=title)

    return World(start, distances, neighbors, is_goal=is_goal, draw=draw)


def _draw(
    start: State,
    neighbors: Function,
    is_goal: Function,
    numbers: Mapping[State, int] | None = None,
    **more: Any,
) -> GraphScene | None:
    found = bfs(start, neighbors, is_goal=is_goal)
    if len(found.distances) > MOST_DRAWN:
        return None
    graph = {v: [w for w in neighbors(v) if w in found.distances] for v in found.distances}
    route = found.path or []
    text = f"A right route: {' → '.join(map(repr, route))}." if route else "No goal can be reached."
    options: dict[str, Any] = {"route": route, "text": "" if more else text} | more
    goal = route[-1] if route else None
    return GraphScene(graph, numbers or found.distances, start=start, goal=goal, **options)


def _is_endless(start: State, neighbors: Function, is_goal: Function) -> bool:
    return not bfs(start, neighbors, max_steps=13).exhausted and start != (0, 0)


EXERCISE = Exercise(
    "fewest_steps",
    solutions.fewest_steps,
    _cases(),
    draw=_draw,
    knowledge=Knowledge(
        [grids.start_is_goal(lambda trial: trial.expected == 0)],
        {
            "has a graph with no end": lambda trial: _is_endless(*trial.case),
            "has states that are numbers": lambda trial: isinstance(trial.case[0], int),
            "has states that are text": lambda trial: isinstance(trial.case[0], str),
        },
        grids.COUNTS_CELLS,
        world=_world,
    ),
    hints=[
        "Start from your shortest_steps, and take out all that is about grids: the walls, the "
        "width and the height. A state is just something that can be a key of a dict.",
        "Ask neighbors(state) for the next states, and is_goal(state) where you compared with the "
        "goal.",
        "Some graphs have no end, so return as soon as a goal comes out of the queue. Return None "
        "if the queue empties.",
    ],
)
