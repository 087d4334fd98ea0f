"""What lessons 04 to 06 claim, checked by methods that they do not use."""

import re
from difflib import ndiff
from itertools import combinations, pairwise, product
from math import inf
from random import Random

import plain
import pytest
from pages import ends_of_walks, fewest, floor_of, page

from bfskit.widgets.prediction import QUESTIONS
from gridlib import Grid, Memory, bfs

# 04 Costs and heuristics


def least_costs(graph, start):
    """Bellman and Ford's method: relax every edge until nothing changes."""
    costs = {start: 0}
    before = {}
    while costs != before:
        before = dict(costs)
        for here in before:
            for there, cost in graph[here].items():
                costs[there] = min(costs.get(there, inf), costs[here] + cost)
    return costs


def random_graphs(count):
    random = Random(0)
    for _ in range(count):
        yield {a: {b: random.randint(0, 9) for b in random.sample(range(7), 2)} for a in range(7)}


def remaining(graph, goal):
    return {vertex: least_costs(graph, vertex).get(goal, 99) for vertex in graph}


def is_consistent(graph, heuristic):
    return all(heuristic(a) <= cost + heuristic(b) for a in graph for b, cost in graph[a].items())


def test_the_small_marsh():
    lesson = page("04")
    field = lesson["FIELD"]
    graph = {a: {b: 5 if b in lesson["MARSH"] else 1 for b in field.neighbors(a)} for a in field}
    assert QUESTIONS["marsh"].answer == least_costs(graph, (0, 3))[8, 3]
    minutes = lesson["timed"](field.route((0, 3), (8, 3))).labels[8, 3]
    assert f"takes {minutes} minutes" in QUESTIONS["marsh"].text


def test_the_wetland():
    lesson = page("04")
    graph = {cell: lesson["wading"](cell) for cell in lesson["WETLAND"]}
    minutes = least_costs(graph, lesson["WEST"])
    assert lesson["ARRIVALS"] == minutes
    assert f"takes {minutes[lesson['EAST']]} minutes" in lesson.output("def wading")
    for cost, goes_straight in [("5", False), ("2", False), ("1.5", True)]:
        names = lesson.edited(("other: 5", f"other: {cost}"))
        route = names["follow"](names["PARENTS"], names["EAST"])
        assert (len(route) == 21) == goes_straight


def test_a_star_changes_one_line_of_dijkstras_loop():
    def loop(name):
        source = page("04").source(f"def {name}(")
        return [line.split("  #")[0] for line in source[source.index("best =") :].splitlines()]

    added = [line for line in ndiff(loop("dijkstra"), loop("a_star")) if line.startswith("+")]
    assert len(added) == 1 and "heuristic" in added[0]


def test_dijkstras_algorithm():
    lesson = page("04")
    for graph in random_graphs(200):
        settled, parents = lesson["dijkstra"](graph.get, 0)
        assert settled == least_costs(graph, 0)
        for vertex, cost in settled.items():
            assert sum(graph[a][b] for a, b in pairwise(lesson["follow"](parents, vertex))) == cost


def test_the_worked_cheapest_cost():
    random = Random(4)
    for _ in range(100):
        costs = {cell: random.randint(1, 9) for cell in sorted(plain.rectangle(4, 3))}
        for wall in random.sample(sorted(costs)[1:], 3):
            del costs[wall]
        graph = {a: {b: costs[b] for b in costs if plain.is_walk([a, b])} for a in costs}
        expected = least_costs(graph, (0, 0)).get((3, 2))
        assert page("04")["worked_cheapest_cost"](costs, (0, 0), (3, 2)) == expected


def test_the_roads():
    lesson = page("04")
    offers = [lesson["roads_at"](count).distances for count in range(1, 6)]
    lowered = []
    for before, after in pairwise(offers):
        lowered += [
            (town, before[town], after[town]) for town in before if after[town] < before[town]
        ]
    assert lowered == [("B", 7, 5), ("E", 10, 6), ("D", 11, 8)]
    assert QUESTIONS["better_offers"].answer == len(lowered)
    assert offers[-1] == least_costs(lesson["ROADS"], "A")


def test_the_race():
    lesson = page("04")
    floor = floor_of(lesson["TRACK"])
    shortest = plain.distances(floor, lesson["HOME"])[lesson["CAMP"]]
    race = {name: settled for name, (settled, _) in lesson["RACE"].items()}
    excess = {name: settled[lesson["CAMP"]] - shortest for name, settled in race.items()}
    assert excess == {"Dijkstra": 0, "Greedy best-first": 4, "A*": 0}
    assert sorted(race, key=lambda name: len(race[name]))[:2] == [QUESTIONS["race"].answer, "A*"]
    assert len(floor) < 1000  # so the cost so far only breaks the greedy search's ties
    assert is_consistent({cell: lesson["walking"](cell) for cell in floor}, lesson["manhattan"])


def test_ties_make_a_star_settle_the_whole_of_an_empty_field():
    field = Grid.from_walls([], 9, 5)
    settled, _ = page("04")["a_star"](
        lambda cell: dict.fromkeys(field.neighbors(cell), 1),
        (0, 0),
        (8, 4),
        lambda cell: 12 - sum(cell),
    )
    assert len(settled) == 9 * 5


def test_an_admissible_heuristic_is_not_enough_on_the_roads():
    lesson = page("04")
    roads = lesson["ROADS"]
    estimates = lesson["ESTIMATES"]
    left = remaining(roads, "D")
    assert all(0 <= estimates[town] <= left[town] for town in roads) and left["C"] == estimates["C"]
    settled, parents = lesson["a_star"](roads.get, "A", "D", estimates.get)
    question = QUESTIONS["uneven_guess"]
    assert settled["D"] == question.answer > left["A"]
    assert ", ".join(lesson["follow"](parents, "D")) in question.why


def test_a_star_is_right_with_a_consistent_heuristic_or_with_reopening():
    lesson = page("04")
    skipping = "        if here in settled:\n            continue\n"
    reopening = lesson.edited((skipping, ""), ("there not in settled and ", ""))["a_star"]
    random = Random(1)
    misses = 0
    for graph in random_graphs(600):
        least = least_costs(graph, 0).get(6)
        left = remaining(graph, 6)
        ceiling = random.randint(0, 20)
        consistent = {vertex: min(cost, ceiling) for vertex, cost in left.items()}
        admissible = {vertex: random.choice([0, cost]) for vertex, cost in left.items()}
        assert lesson["a_star"](graph.get, 0, 6, consistent.get)[0].get(6) == least
        assert reopening(graph.get, 0, 6, admissible.get)[0].get(6) == least
        if lesson["a_star"](graph.get, 0, 6, admissible.get)[0].get(6) != least:
            misses += 1
    assert misses


# 04b Bits and floods


def test_layers_in_bits():
    lesson = page("04b")
    floor = floor_of(lesson["MAZE"])
    for start in floor:
        layers = map(lesson["cells_in"], lesson["layers_in_bits"](start))
        distances = {cell: steps for steps, cells in enumerate(layers) for cell in cells}
        assert distances == plain.distances(floor, start)
    y, x = divmod(7 + 1, 8)
    assert QUESTIONS["spare_bit"].answer == str((x, y))


def test_the_flood_only_grows_and_finds_the_blocker():
    lesson = page("04b")
    floods = [lesson["flood_after"](lifted) for lifted in range(31)]
    assert all(before <= after for before, after in pairwise(floods))
    gains = [len(after - before) for before, after in pairwise(floods)]
    assert max(gains) > 10 and gains.count(0) > 10 and (14, 14) in floods[-1]
    random = Random(2)
    for _ in range(200):
        cells = random.choices(sorted(plain.rectangle(4, 4)), k=random.randint(1, 12))
        counts = range(1, len(cells) + 1)
        cuts = (cells[n - 1] for n in counts if (3, 3) not in plain.memory_distances(cells, 4, n))
        assert lesson["blocker_by_lifting"](Memory(cells, 4)) == next(cuts, None)


# 05 Your own puzzle


def test_the_knight():
    lesson = page("05")

    def landings(cell):
        x, y = cell
        return {(a, b) for a, b in plain.rectangle(4, 4) if (a - x) ** 2 + (b - y) ** 2 == 5}

    assert QUESTIONS["knight"].answer == fewest((0, 0), landings, (3, 0))
    small = lesson["knight_scene"](Grid.from_walls([], 3, 3))
    assert plain.rectangle(3, 3) - set(small.distances) == {(1, 1)}
    assert len(lesson["wide_board_within"](5).distances) == 16 * 6


def test_the_robot_and_the_jugs():
    lesson = page("05")
    walked = plain.distances(floor_of(lesson["FLOOR"]), (0, 0))
    ends = ends_of_walks(lesson["FACING_RIGHT"], lesson["robot_neighbors"], 10)
    rolled = {cell: steps for steps in range(10, -1, -1) for cell, _ in ends[steps]}
    assert walked[2, 3] < walked[6, 0] == rolled[6, 0] == lesson["TRIP"].steps < rolled[2, 3]
    assert lesson.says(f"only {walked[2, 3]} steps away", f"would need {rolled[2, 3]} steps")
    jugs = lesson["JUGS"]
    assert jugs.steps == fewest((0, 0), lesson["jug_neighbors"], jugs.path[-1])
    assert len(jugs.layers()[jugs.steps + 1]) == 1


def test_the_hammer_and_the_ferry():
    lesson = page("05")
    floor = floor_of(lesson["MAZE"])
    floods = [plain.distances(floor | {cell}, (0, 0)) for cell in plain.rectangle(8, 5)]
    steps = min(flood.get((7, 4), inf) for flood in floods)
    assert lesson.says(f"(7, 4) takes {steps} steps", str(lesson["MAZE"]))
    assert steps > 7 + 4  # which is what a hammer that never wears out would give
    everyone = lesson["EVERYONE"]
    for near in lesson["FERRY"].distances:
        (unguarded,) = [bank for bank in (near, everyone - near) if "farmer" not in bank]
        assert not ({"wolf", "goat"} <= unguarded or {"goat", "cabbage"} <= unguarded)


@pytest.mark.thorough
def test_the_hardest_sliding_tiles():
    search = bfs("867254301", page("05")["worked_slides"], is_goal="123456780".__eq__)
    assert page("05").says(f"takes {search.steps} steps")


# 06 Starts, regions and colors


def test_the_stations():
    lesson = page("06")
    floor = floor_of(lesson["TOWN"])
    floods = {station: plain.distances(floor, station) for station in lesson["STATIONS"]}
    steps = [flood[lesson["FIRE"]] for flood in floods.values()]
    question = QUESTIONS["stations"]
    assert [int(number) for number in re.findall(r"needs (\d+)", question.why)] == steps
    assert question.answer == question.choices[steps.index(min(steps))]
    for cell, district in lesson["DISTRICTS"].items():
        nearest = min(flood[cell] for flood in floods.values())
        assert district in [f"station at {s}" for s in floods if floods[s][cell] == nearest]


def test_the_islands():
    lesson = page("06")
    land = floor_of(lesson["SEA"])
    islands = {frozenset(plain.distances(land, cell)) for cell in land}
    assert set(map(frozenset, lesson["ISLANDS"])) == islands
    assert QUESTIONS["islands"].answer == len(islands)


def borders(text):
    farm = Grid.parse(text, walls="~")
    pairs = {(farm[cell], farm[other]) for cell in farm for other in farm.neighbors(cell)}
    return {field: sorted(b for a, b in pairs if a == field != b) for field, _ in pairs}


def can_be_colored(graph):
    edges = [(a, b) for a, b in combinations(graph, 2) if b in graph[a]]
    colorings = (dict(zip(graph, colors)) for colors in product([0, 1], repeat=len(graph)))
    return any(all(color[a] != color[b] for a, b in edges) for color in colorings)


def test_the_crops():
    lesson = page("06")
    farm = str(lesson["FARM"])
    assert lesson["FIELDS"] == borders(farm)
    assert lesson["MERGED"] == borders(farm.replace("D", "E"))
    assert not can_be_colored(lesson["FIELDS"]) and QUESTIONS["crops"].answer == "no"
    assert can_be_colored(lesson["MERGED"])
    for name in ("FIELDS", "MERGED"):
        even = [field for field in lesson[name] if fewest("A", lesson[name].get, field) % 2 == 0]
        assert lesson.source(f'sown({name}, wheat="{"".join(even)}"')
