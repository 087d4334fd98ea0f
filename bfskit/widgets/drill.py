"""Practice for an exam: search a new small graph by hand, and have the answers checked."""

import re
from functools import partial
from itertools import permutations, zip_longest
from random import Random

import ipywidgets as ui

from bfskit.plots import GraphScene
from bfskit.widgets.panel import Message, Panel, row
from bfskit.widgets.still import display_with_copy
from gridlib.search import bfs

VERTICES = "ABCDEFGH"
PLACES = [(x, y) for x in range(4) for y in (0, 1.5)]
NOTHING = re.compile(r"[-–—−/∞]*|X|NONE|NIL|NULL|NO|N/A|INF(INITY)?|UNREACH.*|NOT REACH.*|-1")
RULES = "Search from A, and take each vertex's neighbors in alphabetical order."


class Drill(Panel):
    """Deals small graphs to search by hand. With a `seed`, everyone gets the same ones."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Where a vertex has no distance or no parent, type a dash.")
        self._rng, self._verdict = Random(seed), Message("status")
        field = partial(ui.Text, continuous_update=False, layout={"width": "auto"})
        self.order = field(description="Order", placeholder="as they leave the queue: A, ...")
        self.distances, self.parents = ({v: field() for v in VERTICES} for _ in range(2))
        self._rows = {"Distance": self.distances, "Parent": self.parents}
        cells = [ui.Label(text) for text in ("Vertex", *VERTICES)]
        for name, boxes in self._rows.items():
            cells += [ui.Label(name), *boxes.values()]
        table = ui.GridBox(cells, layout={"grid_template_columns": "80px repeat(8, 56px)"})
        buttons = row(self._button("Check", self.check), self._button("New graph", self.deal))
        self._parts += [self.order, table, buttons, self._verdict]
        self._arrange([Message("status", RULES)])
        self.deal()

    def deal(self) -> None:
        rng, self.graph = self._rng, {"A": list[str]()}
        while len(bfs("A", self.graph.__getitem__).distances) < 6:
            at = dict(zip(rng.sample(VERTICES, 8), PLACES))
            near = [(a, b) for a, b in permutations(at, 2) if abs(at[a][0] - at[b][0]) <= 1]
            is_directed = rng.random() < 0.5
            edges = set(rng.sample(near, 13 if is_directed else 11))
            edges |= set() if is_directed else {(b, a) for a, b in edges}
            self.graph = {a: [b for b in VERTICES if (a, b) in edges] for a in VERTICES}
        lists = [f"{a} → {' '.join(self.graph[a]) or 'nothing'}" for a in VERTICES]
        self._draw([GraphScene(self.graph, start="A", positions=at, text=";   ".join(lists))])
        for box in (self.order, *self.distances.values(), *self.parents.values()):
            box.value = ""
        self._verdict.say("")

    def check(self) -> None:
        search = bfs("A", self.graph.__getitem__)
        steps, parents = {v: str(n) for v, n in search.distances.items()}, search.parents
        lines = [f"Order: {_judge_order(self.order.value, list(steps), parents)}"]
        why = dict.fromkeys(VERTICES, "A has no route to it.")
        why["A"] = "The start has distance 0 and no parent."
        for vertex, parent in parents.items():
            why[vertex] = f"{parent} finds it first, and {parent}'s distance is {steps[parent]}."
        for (name, boxes), right in zip(self._rows.items(), (steps, parents)):
            typed = {v: boxes[v].value.upper().strip(" .,;'\"") for v in (*steps, *VERTICES)}
            given = {v: "" if NOTHING.fullmatch(text) else text for v, text in typed.items()}
            wrong = [v for v in given if given[v] != right.get(v, "")]
            said = f"✘ It first goes wrong at {wrong[0]}. {why[wrong[0]]}" if wrong else "✔ Right."
            lines.append(f"{name}s: {said if any(typed.values()) else 'not answered yet.'}")
        self._verdict.say("\n".join(lines))

    def _ipython_display_(self) -> None:  # a copy of the graph would differ in every run
        display_with_copy(self.widget, "The drill deals a new graph each time that it runs.")


def _judge_order(text: str, order: list[str], parents: dict[str, str]) -> str:
    typed = re.findall("[A-Z]", re.sub(r"\b(THEN|AND|ORDER)\b", "", text.upper()))
    for place, (given, right) in enumerate(zip_longest(typed, order)):
        if given != right:
            queue = [v for v in order[place:] if v == "A" or parents[v] in order[:place]]
            held = f"holds {', '.join(queue)}, from front to back" if queue else "is empty"
            said = f"It first goes wrong at place {place + 1}, where you have {given or 'nothing'}."
            return f"✘ {said} The queue then {held}." if typed else "not answered yet."
    return "✔ Right."
