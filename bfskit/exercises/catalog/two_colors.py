"""Exercise: color a graph with two colors, so that neighbors differ."""

from random import Random
from typing import Any

from bfskit.checker.exercise import Exercise
from bfskit.plots import GraphScene
from gridlib import bfs

Adjacency = dict[str, list[str]]

# A word is an edge, or a vertex on its own.
GRAPHS = ["A", "AB", "A B", "AB BC", "AB BC CA", "AB CD", "AB BC CD DA", "AC CD DB", "A BC CD DB"]
GRAPHS += ["AB BC CD DE EA", "AB CD DE EC", "AB BC CD DE EF FA", "AB BC CD DE EF FG GA"]


def two_colors(graph: Adjacency) -> dict[str, int] | None:
    colors = {}
    for start in graph:
        if start not in colors:
            for vertex, distance in bfs(start, lambda vertex: graph[vertex]).distances.items():
                colors[vertex] = distance % 2
    for vertex in graph:
        if any(colors[neighbor] == colors[vertex] for neighbor in graph[vertex]):
            return None
    return colors


def _accepts(answer: Any, graph: Adjacency) -> bool:
    if answer is None:
        return two_colors(graph) is None
    is_whole = answer.keys() == graph.keys() and len(set(answer.values())) <= 2
    return is_whole and all(answer[a] != answer[b] for a in graph for b in graph[a])


def _case(words: list[str]) -> tuple[Adjacency]:
    vertices = sorted(set("".join(words)))
    return ({a: [b for b in vertices if a + b in words or b + a in words] for a in vertices},)


def _random_case(rng: Random) -> tuple[Adjacency]:
    vertices = "ABCDEFGHI"[: rng.randint(4, 9)]
    return _case([*vertices, *("".join(rng.sample(vertices, 2)) for _ in vertices)])


_CASES = [_case(text.split()) for text in GRAPHS] + [_random_case(Random(n)) for n in range(50)]
EXERCISE = Exercise(
    "two_colors",
    two_colors,
    sorted(_CASES, key=lambda case: len(case[0])),
    accepts=_accepts,
    draw=lambda graph: GraphScene(graph, regions=two_colors(graph) or {}),
    random_case=_random_case,
    hints=[
        "Search from any vertex. The even layers get color 0 and the odd layers color 1.",
        "One search colors one component. Start another from each vertex that has no color yet.",
        "At the end, look at every edge. If the two ends of one have the same color, return None.",
    ],
)
