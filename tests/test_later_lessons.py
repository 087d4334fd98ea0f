"""What lessons 04, 04b, 06 and 07 claim, checked by methods that they do not use."""

from difflib import ndiff
from heapq import heappush
from itertools import combinations, pairwise, permutations, product
from math import inf
from random import Random

import plain
import pytest
from lessons import error_of, floor_of, lesson, run

from bfskit.widgets import Explorer
from bfskit.widgets.pointer import describe
from bfskit.widgets.prediction import QUESTIONS
from gridlib import Grid, Memory, Valley


def least_costs(graph, start):
    """Bellman and Ford's method: relax every edge, as often as there are vertices."""
    costs = {start: 0}
    for _ in graph:
        for a in list(costs):
            for b, cost in graph[a].items():
                costs[b] = min(costs.get(b, inf), costs[a] + cost)
    return costs


def random_graphs(count):
    rng = Random(0)
    for _ in range(count):
        yield {a: {b: rng.randint(0, 9) for b in rng.sample(range(7), 2)} for a in range(7)}


def remaining(graph, goal):
    return {vertex: least_costs(graph, vertex).get(goal, 99) for vertex in graph}


def is_consistent(graph, guess):
    return all(guess(a) <= cost + guess(b) for a in graph for b, cost in graph[a].items())


def names_after(number, words, *replacements):
    """A lesson's names, once the reader has edited the cell that holds `words`, and run it."""
    source, names = lesson(number).cell(words), dict(lesson(number).names)
    for old, new in replacements:
        assert old in source
        source = source.replace(old, new)
    run(source, names)
    return names


def shown(explorer, value):
    explorer.value = value
    assert not error_of(explorer)
    return explorer.scenes[0]


@pytest.mark.parametrize("number", ["04", "04b", "06", "07"])
def test_every_slider_reaches_both_its_ends(number):
    explorers = [view for view in lesson(number).values.values() if isinstance(view, Explorer)]
    assert explorers
    for explorer in explorers:
        for value in (explorer.values[0], explorer.values[-1], explorer.value):
            shown(explorer, value)


def test_the_marsh():
    names = lesson("04").names
    field, marsh = names["FIELD"], names["MARSH"]
    graph = {a: {b: 5 if b in marsh else 1 for b in field.neighbors(a)} for a in field}
    assert QUESTIONS["marsh"].answer == least_costs(graph, (0, 3))[8, 3] == 14
    assert names["timed"](field.route((0, 3), (8, 3))).labels[8, 3] == 20


def test_each_version_changes_one_line_of_the_loop():
    versions = [lesson("04").cell(f"def {name}(") for name in ("heap_bfs", "dijkstra", "a_star")]
    loops = [source.replace("  # changed", "").splitlines()[1:15] for source in versions]
    for (before, after), source in zip(pairwise(loops), versions[1:]):
        (added,) = [line[2:] for line in ndiff(before, after) if line.startswith("+")]
        assert f"{added}  # changed" in source and "return" in after[-1]


def test_the_heap_loops_are_right_and_push_once_for_an_edge_at_most():
    pushes, names = [], names_after("04", "def dijkstra(")
    names["heappush"] = lambda heap, entry: (pushes.append(entry), heappush(heap, entry))
    for graph in random_graphs(200):
        pushes.clear()
        settled, _, parents = names["dijkstra"](graph.get, 0)
        assert settled == least_costs(graph, 0) and len(pushes) <= sum(map(len, graph.values()))
        for vertex, cost in settled.items():
            assert sum(graph[a][b] for a, b in pairwise(names["follow"](parents, vertex))) == cost
        steps = least_costs({a: dict.fromkeys(graph[a], 1) for a in graph}, 0)
        assert names["heap_bfs"](graph.get, 0)[0] == steps
    assert names["a_star"]({0: {}}.get, 0, 1, abs)[0] == {0: 0}  # no route is no error


def test_the_roads():
    explorer = lesson("04").value("def roads_at")
    assert "B falls from 7 to 5" in explorer.text
    offers = [shown(explorer, count).distances for count in range(1, 6)]
    lowered = [(t, a[t], b[t]) for a, b in pairwise(offers) for t in a if b[t] != a[t]]
    assert lowered == [("B", 7, 5), ("E", 10, 6), ("D", 11, 8)]
    assert QUESTIONS["better_offers"].answer == len(lowered)
    assert offers[-1] == least_costs(lesson("04").names["ROADS"], "A")


def test_the_ripple_goes_round_a_slow_marsh_and_through_a_quicker_one():
    names = lesson("04").names
    land, west, east = names["WETLAND"], names["WEST"], names["EAST"]
    minutes = least_costs({cell: names["wading"](cell) for cell in land}, west)
    stored = lesson("04").value("def wetland_at").scenes[0].distances
    assert stored == {cell: cost for cell, cost in minutes.items() if cost <= 24}
    assert (15, 6) in stored and (12, 6) not in stored  # behind the marsh before it is crossed
    for cost, wades in [("5", False), ("2", True)]:
        edited = names_after("04", "def wading", ("other: 5", f"other: {cost}"))
        route = names["follow"](edited["PARENTS"], east)
        assert any(land[cell] == "~" for cell in route) == wades


def test_the_examples_of_the_exercises():
    assert (
        lesson("04").solved()["cheapest_cost"]({(0, 0): 2, (1, 0): 5, (2, 0): 3}, (0, 0), (2, 0))
        == 8
    )
    solved = lesson("06").solved()
    assert solved["nearest_start"](["S#G.S"]) == (4, 0)
    assert solved["count_regions"](["ABA", "AAB"]) == 4
    assert solved["two_colors"]({"A": ["B"], "B": ["A"], "C": []}) == {"A": 0, "B": 1, "C": 0}


def test_the_race():
    names = lesson("04").names
    floor, race, camp = floor_of(names["TRACK"]), names["RACE"], names["CAMP"]
    shortest = plain.distances(floor, names["HOME"])[camp]
    assert [settled[camp] - shortest for settled, _, _ in race.values()] == [0, 0, 4]
    by_work = sorted(race, key=lambda name: len(race[name][0]))
    assert by_work[:2] == [QUESTIONS["race"].answer, "A*"]
    assert all(scene.route for scene in lesson("04").value("RACE = ").scenes)
    assert len(floor) < 1000  # so the cost so far only breaks the greedy search's ties
    assert is_consistent({cell: names["walking"](cell) for cell in floor}, names["manhattan"])
    blind = names_after("04", "RACE = ", ("1000", "0"))["RACE"]
    assert list(blind["Greedy best-first"][0]) == list(blind["Dijkstra"][0])


def test_an_admissible_guess_is_not_enough_on_the_roads():
    names = lesson("04").names
    roads, guesses = names["ROADS"], names["GUESSES"]
    left = remaining(roads, "D")
    assert all(0 <= guesses[town] <= left[town] for town in roads) and left["C"] == guesses["C"]
    assert not is_consistent(roads, guesses.get)
    settled, _, parents = names["a_star"](roads.get, "A", "D", guesses.get)
    assert ("".join(settled), "".join(names["follow"](parents, "D"))) == ("ABCED", "ABED")
    assert (settled["D"], left["A"]) == (QUESTIONS["uneven_guess"].answer, 8)


def test_a_star_is_right_with_a_consistent_guess_or_with_reopening():
    skipping = "        if here in settled:\n            continue\n"
    edits = [(skipping, ""), ("there not in settled and ", "")]
    reopening = names_after("04", "def a_star(", *edits)["a_star"]
    names, rng, misses = lesson("04").names, Random(1), 0
    assert reopening(names["ROADS"].get, "A", "D", names["GUESSES"].get)[0]["D"] == 8
    for graph in random_graphs(600):
        least, left = least_costs(graph, 0).get(6), remaining(graph, 6)
        ceiling = rng.randint(0, 20)
        even = {vertex: min(cost, ceiling) for vertex, cost in left.items()}
        uneven = {vertex: rng.choice([0, cost]) for vertex, cost in left.items()}
        assert is_consistent(graph, even.get)
        assert names["a_star"](graph.get, 0, 6, even.get)[0].get(6) == least
        assert reopening(graph.get, 0, 6, uneven.get)[0].get(6) == least
        misses += names["a_star"](graph.get, 0, 6, uneven.get)[0].get(6) != least
    assert misses


def test_two_ripples_that_grow_by_whole_layers_meet_on_a_shortest_route():
    rng = Random(3)
    for graph in random_graphs(200):
        backward = {b: [a for a in graph if b in graph[a]] for b in graph}
        least = least_costs({a: dict.fromkeys(graph[a], 1) for a in graph}, 0).get(6)
        ripples, layers = [{0}, {6}], 0
        while least and not ripples[0] & ripples[1]:
            end = rng.randrange(2)
            ripples[end] |= {b for a in ripples[end] for b in (graph, backward)[end][a]}
            layers += 1
        assert layers == (least or 0)


def test_layers_in_bits():
    names = lesson("04b").names
    floor = floor_of(names["MAZE"])
    for start in floor:
        layers = map(names["cells_in"], names["layers_in_bits"](start))
        found = {cell: steps for steps, cells in enumerate(layers) for cell in cells}
        assert found == plain.distances(floor, start)
    assert lesson("04b").value("PLAIN = ") is True
    y, x = divmod((1 << 7 << 1).bit_length() - 1, 8)
    assert QUESTIONS["spare_bit"].answer == str((x, y))


def test_the_valleys_layers_are_large_and_a_state_costs_five_questions(monkeypatch):
    names, asked = lesson("04b").names, []
    assert 200 < len(names["TRIP"].distances) / names["TRIP"].steps < 1000
    monkeypatch.setattr(Valley, "is_open", lambda *question: asked.append(question))
    names["VALLEY"].neighbors(((5, 5), 0))
    assert len(asked) == 5


def test_the_flood_only_grows_and_finds_the_blocker():
    names, rng = lesson("04b").names, Random(2)
    floods = [names["flood_after"](lifted) for lifted in range(31)]
    assert all(before <= after for before, after in pairwise(floods))
    gains = [len(after - before) for before, after in pairwise(floods)]
    assert max(gains) > 10 and gains.count(0) > 10
    stored = lesson("04b").value("def flood_at").scenes[0]
    assert stored.focus == names["SMALL"].blocking_byte()
    for _ in range(300):
        cells = rng.choices(sorted(plain.rectangle(4, 4)), k=rng.randint(1, 12))
        counts = range(1, len(cells) + 1)
        cuts = (cells[n - 1] for n in counts if (3, 3) not in plain.memory_distances(cells, 4, n))
        assert names["blocker_by_lifting"](Memory(cells, 4)) == next(cuts, None)


def test_the_stations():
    names = lesson("06").names
    floor, stations, fire = floor_of(names["TOWN"]), names["STATIONS"], names["FIRE"]
    floods = {station: plain.distances(floor, station) for station in stations}
    assert [flood[fire] for flood in floods.values()] == [8, 12, 13]
    assert (stations[0], QUESTIONS["stations"].answer) == ((0, 0), "The top left one")
    assert all(f"needs {flood[fire]}" in QUESTIONS["stations"].why for flood in floods.values())
    nearest = {cell: min(flood[cell] for flood in floods.values()) for cell in floor}
    explorer = lesson("06").value("def engines_at")
    assert explorer.values[-1] == max(nearest.values())
    assert names["engines_at"](explorer.values[-1]).distances == nearest
    for cell, district in names["DISTRICTS"].items():
        assert district in [f"station at {s}" for s in stations if floods[s][cell] == nearest[cell]]


def test_the_islands():
    names = lesson("06").names
    land, numbers = floor_of(names["SEA"]), names["ISLAND_OF"]
    for cell in land:
        assert set(plain.distances(land, cell)) == {c for c in land if numbers[c] == numbers[cell]}
    assert QUESTIONS["islands"].answer == len(set(numbers.values()))
    assert lesson("06").value("def islands_at").values[-1] == max(numbers.values())


def test_pointing_at_an_island_says_not_reached_only_before_its_search():
    names = lesson("06").names
    for searches in range(1, 7):
        scene = names["islands_at"](searches)
        for cell, number in names["ISLAND_OF"].items():
            assert ("not reached" in describe(scene, cell)[0]) == (number > searches)


def test_what_two_ripples_save_where_the_layers_grow_tenfold():
    half, whole = (sum(10**layer for layer in range(depth + 1)) for depth in (3, 6))
    assert lesson("04").says(f"depth 3 hold {half:,} vertices", f"depth 6 holds {whole:,}")


def test_the_crops():
    names = lesson("06").names
    for farm, clashes in [("FARM", [("C", "D")]), ("MERGED", [])]:
        graph = names["borders"](names[farm])
        edges = [(a, b) for a, b in combinations(graph, 2) if b in graph[a]]
        sowings = (dict(zip(graph, crops)) for crops in product("wb", repeat=len(graph)))
        assert any(all(crop[a] != crop[b] for a, b in edges) for crop in sowings) == (not clashes)
        crops = names["sown"](names[farm]).regions
        assert [(a, b) for a, b in edges if crops[a] == crops[b]] == clashes
    graph = names["borders"](names["FARM"])
    assert all(b in graph[a] for a, b in pairwise("ABCDEA")) and QUESTIONS["crops"].answer == "No"
    assert not any({b, c} <= set(graph[a]) and c in graph[b] for a, b, c in permutations(graph, 3))
    maze = Grid.parse("...\n.#.\n...\n..#")
    assert lesson("06").solved()["two_colors"]({cell: maze.neighbors(cell) for cell in maze})


def test_the_search_on_paper():
    names = lesson("07").names
    assert all(neighbors == sorted(neighbors) for neighbors in names["EXAMPLE"].values())
    assert names["paper_at"](3).text == "Crossed out: A, C, E. Queue: F (from C), B (from E)."
    assert names["paper_at"](6).text == "Crossed out: A, C, E, F, B, D. Queue: empty."
    assert names["SEARCH"].parents["D"] == "F" and "D" in names["EXAMPLE"]["B"]
