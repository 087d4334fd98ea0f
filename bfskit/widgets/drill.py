"""Practice for an exam: search a new small graph by hand, and have the answers checked."""

import re
from collections.abc import Mapping
from itertools import permutations, zip_longest
from random import Random

import ipywidgets as ui

from bfskit.plots import GraphScene
from bfskit.widgets.controls import Field, Message, row
from bfskit.widgets.panel import Panel
from bfskit.widgets.screen import Screen
from bfskit.widgets.still import display_with_copy
from gridlib.search import Search, bfs

START = "A"
VERTICES = "ABCDEFGH"
PLACES = [(x, y) for x in range(4) for y in (0, 1.5)]
LEAST_REACHED = 6
RULES = "Search from A, and take each vertex's neighbors in alphabetical order."
DESCRIPTION = "Where a vertex has no distance or no parent, type a dash."
# The ways in which people write that there is no distance, or no parent.
NOTHING = re.compile(r"[-–—−/∞]*|X|NONE|NIL|NULL|NO|N/A|INF(INITY)?|UNREACH.*|NOT REACH.*|-1")
RIGHT = "✔ Right."
UNANSWERED = "not answered yet."

Adjacency = dict[str, list[str]]
Positions = dict[str, tuple[float, float]]


class Drill(Panel):
    """Deals small graphs to search by hand. With a `seed`, everyone gets the same ones."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(DESCRIPTION, Screen(description=DESCRIPTION))
        self._rng = Random(seed)
        self._verdict = Message("verdict")
        self.order = self._field(label="Order", placeholder="as they leave the queue: A, ...")
        self.distances = {v: self._field(spoken_label=f"Distance of {v}") for v in VERTICES}
        self.parents = {v: self._field(spoken_label=f"Parent of {v}") for v in VERTICES}

        cells = [ui.Label(heading) for heading in ("Vertex", *VERTICES)]
        cells += [ui.Label("Distance"), *self.distances.values()]
        cells += [ui.Label("Parent"), *self.parents.values()]
        columns = f"70px repeat({len(VERTICES)}, minmax(36px, 56px))"
        self.widget.arrange(
            Message("rules", RULES),
            self._screen,
            self.order,
            ui.GridBox(cells, layout={"grid_template_columns": columns}),
            row(self._button("Check", self.check), self._button("New graph", self.deal)),
            self._verdict,
            self._error,
        )
        self.deal()

    def deal(self) -> None:
        self.graph, positions = _random_graph(self._rng)
        while len(self._search().distances) < LEAST_REACHED:
            self.graph, positions = _random_graph(self._rng)
        lists = [f"{v} → {' '.join(self.graph[v]) or 'nothing'}" for v in VERTICES]
        text = ";   ".join(lists)
        self._draw([GraphScene(self.graph, start=START, positions=positions, text=text)])
        for field in (self.order, *self.distances.values(), *self.parents.values()):
            field.value = ""
        self._verdict.say("")

    def check(self) -> None:
        search = self._search()
        distances = {vertex: str(steps) for vertex, steps in search.distances.items()}
        verdicts = [
            f"Order: {_judge_order(self.order.value, search)}",
            f"Distances: {_judge_row(self.distances, distances, search)}",
            f"Parents: {_judge_row(self.parents, search.parents, search)}",
        ]
        self._verdict.say("\n".join(verdicts))

    def _field(self, **traits: str) -> Field:
        field = Field("auto", self.check, **traits)
        # A verdict is about the answers as they were.
        field.observe(lambda _: self._verdict.say(""), "value")
        return field

    def _search(self) -> Search[str]:
        return bfs(START, lambda vertex: self.graph[vertex])

    def _display(self) -> None:
        # A copy of the graph would differ in every run.
        display_with_copy(self.widget, "The drill deals a new graph each time that it runs.")


def _random_graph(rng: Random) -> tuple[Adjacency, Positions]:
    """Edges join only places in the same column or the next, so that none crosses a vertex."""
    positions: Positions = dict(zip(rng.sample(VERTICES, len(VERTICES)), PLACES))
    columns = {vertex: x for vertex, (x, _) in positions.items()}
    near = [(a, b) for a, b in permutations(positions, 2) if abs(columns[a] - columns[b]) <= 1]
    is_directed = rng.random() < 0.5
    edges = set(rng.sample(near, 13 if is_directed else 11))
    if not is_directed:
        edges |= {(b, a) for a, b in edges}
    graph = {a: [b for b in VERTICES if (a, b) in edges] for a in VERTICES}
    return graph, positions


def _judge_order(text: str, search: Search[str]) -> str:
    without_words = re.sub(r"\b(THEN|AND|ORDER)\b", "", text.upper())
    typed = re.findall("[A-Z]", without_words)
    if not typed:
        return UNANSWERED
    for place, (given, right) in enumerate(zip_longest(typed, search.distances)):
        if given != right:
            queue = _queue_after(place, search)
            held = f"holds {', '.join(queue)}, from front to back" if queue else "is empty"
            where = f"at place {place + 1}, where you have {given or 'nothing'}"
            return f"✘ It first goes wrong {where}. The queue then {held}."
    return RIGHT


def _queue_after(count: int, search: Search[str]) -> list[str]:
    """The queue once `count` vertices have left it."""
    order = list(search.distances)
    left = order[:count]
    return [v for v in order[count:] if v == START or search.parents[v] in left]


def _judge_row(fields: Mapping[str, Field], right: Mapping[str, str], search: Search[str]) -> str:
    typed = {vertex: field.value.upper().strip(" .,;'\"") for vertex, field in fields.items()}
    if not any(typed.values()):
        return UNANSWERED
    # In the order of the search, since a later mistake often follows from an earlier one.
    for vertex in [*search.distances, *VERTICES]:
        given = "" if NOTHING.fullmatch(typed[vertex]) else typed[vertex]
        if given != right.get(vertex, ""):
            return f"✘ It first goes wrong at {vertex}. {_reason(vertex, search)}"
    return RIGHT


def _reason(vertex: str, search: Search[str]) -> str:
    if vertex == START:
        return "The start has distance 0 and no parent."
    if vertex not in search.parents:
        return f"{START} has no route to it."
    parent = search.parents[vertex]
    return f"{parent} finds it first, and {parent}'s distance is {search.distances[parent]}."
