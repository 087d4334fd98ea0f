"""The answers in the key and in lesson 07, worked out from the problems' own graphs and code."""

import math
import re
from collections import Counter, deque
from itertools import combinations, pairwise, permutations, product

import plain
from pages import PATHS, ends_of_walks, page


def by_number(text, heading):
    """Each problem's text by its number, and under 0 whatever comes before the first."""
    opening, *parts = re.split(rf"(?m)^{heading} (\d+)\. ", text)
    return {0: opening} | dict(zip(map(int, parts[::2]), parts[1::2]))


DOCS = plain.ROOT / "docs"
SHEET = by_number((DOCS / "problems.md").read_text("utf-8"), "###")
KEY = by_number((DOCS / "key.md").read_text("utf-8"), "##")
PRACTICE = by_number(page("07").prose, "###")
LABS = (DOCS / "labs.md").read_text("utf-8")


def says(text, *phrases):
    return all(phrase in " ".join(text.split()) for phrase in phrases)


def table(text):
    lines = [line for line in text.splitlines() if line.startswith("| ")]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]


def undirected(edges):
    edges = [*map(tuple, edges)]
    vertices = sorted({vertex for edge in edges for vertex in edge})
    return {a: [b for b in vertices if (a, b) in edges or (b, a) in edges] for a in vertices}


def drawn_edges(text):
    rows = text.split("```")[1].splitlines()[1:]
    edges = [edge for row in rows for edge in re.findall(r"(?=(\w) -+ (\w))", row)]
    for above, lines, below in zip(rows, rows[1:], rows[2:]):
        edges += [(above[x], below[x]) for x, symbol in enumerate(lines) if symbol == "|"]
    return edges


PARK_EDGES = drawn_edges(SHEET[0])
PARK = undirected(PARK_EDGES)
VILLAGE_EDGES = drawn_edges(PRACTICE[0])
VILLAGE = undirected(VILLAGE_EDGES)


def weighted(text):
    graph = {}
    for edge, cost in zip(*table(text)):
        graph.setdefault(edge[0], {})[edge[-1]] = int(cost)
        graph.setdefault(edge[-1], {})
    return graph


def trace(graph, starts, end=0):
    """Rows of a vertex, its number, its parent, and what waits after it. End -1 makes a stack."""
    marks = dict.fromkeys(starts, (0, "none"))
    waiting = list(starts)
    rows = []
    while waiting:
        vertex = waiting.pop(end)
        for other in graph[vertex]:
            if other not in marks:
                marks[other] = marks[vertex][0] + 1, vertex
                waiting.append(other)
        rows.append((vertex, *marks[vertex], list(waiting)))
    return rows


def numbers(graph, starts, end=0):
    return {vertex: number for vertex, number, _, _ in trace(graph, starts, end)}


def routes(graph, route):
    """Every way to go on from `route` without repeating a vertex."""
    yield route
    for other in graph[route[-1]]:
        if other not in route:
            yield from routes(graph, route + other)


def every_graph(vertices):
    pairs = list(combinations(vertices, 2))
    for count in range(len(pairs) + 1):
        for edges in combinations(pairs, count):
            yield {vertex: [] for vertex in vertices} | undirected(edges)


def test_each_of_the_twelve_problems_is_answered_part_by_part():
    assert list(SHEET) == list(KEY) == list(range(13))
    for number in range(1, 13):
        assert SHEET[number].startswith(KEY[number].splitlines()[0])
        assert says(KEY[number], *re.findall(r"(?m)^- (\(\w\))", SHEET[number]))
    assert not re.search(r"key\.md|labs\.md", "".join(SHEET.values()))


def traced_table(graph):
    return [[v, str(d), p, " ".join(queue) or "empty"] for v, d, p, queue in trace(graph, "A")]


def test_1_the_trace():
    rows = traced_table(PARK)
    assert table(KEY[1])[1:] == rows
    parents = {row[0]: row[2] for row in rows}
    assert all(parents[b] == a for a, b in pairwise("ABCF")) and says(KEY[1], "is A B C F.")


def test_2_possible_queues_and_orders():
    runs = [dict(zip(PARK, lists)) for lists in product(*map(permutations, PARK.values()))]
    orders = {" ".join(numbers(graph, "A")) for graph in runs}
    offered = re.findall(r"\(i+\) (A[ A-H]+)", SHEET[2])
    assert [order in orders for order in offered] == [True, False, False]
    tree = {n: [m for m in (2 * n, 2 * n + 1) if m < 32] for n in range(1, 32)}
    queues = [[n.bit_length() - 1 for n in queue] for *_, queue in trace(tree, [1])]
    assert [4, 4, 4] in queues and not any(q != sorted(q) or q[-1] > q[0] + 1 for q in queues if q)
    forked = undirected(["AB", "BC", "CD", "CE", "CF", "DG", "DH"])
    assert [list(queue) for *_, queue in trace(forked, "A")][3] == [*"EFGH"]  # 3, 3, 4, 4
    assert says(KEY[2], "(i) and (iv) can occur", "Only (i) is possible")


def test_3_a_stack_needs_five_vertices_to_go_wrong():
    ring = undirected(list(pairwise("ABCDEA")))
    assert (numbers(ring, "A", -1)["C"], numbers(ring, "A")["C"]) == (3, 2)
    assert all(numbers(graph, "A", -1) == numbers(graph, "A") for graph in every_graph("ABCD"))


def test_4_marking_too_late():
    cells = plain.rectangle(3, 3)
    taken = Counter()

    def neighbors(cell):
        taken[cell] += 1
        return [other for other in cells if plain.is_walk([cell, other])]

    source = SHEET[4].split("```")[1].removeprefix("python")
    exec(source, {"deque": deque, "start": (0, 0), "neighbors": neighbors})
    counts = "\n".join(" ".join(str(taken[x, y]) for x in range(3)) for y in range(3))
    assert counts in KEY[4] and says(KEY[4], f"{taken.total()} times")


def test_5_and_7_the_bounds_hold_on_every_small_graph():
    for graph in every_graph("ABCDE"):
        steps = numbers(graph, "A")
        if len(steps) == 5:
            assert all(abs(steps[a] - steps[b]) <= 1 for a in graph for b in graph[a])
            diameter = max(max(numbers(graph, start).values()) for start in graph)
            assert max(steps.values()) <= diameter <= 2 * max(steps.values())
    assert numbers(dict(pairwise("ABCDA")), "A")["D"] == 3
    assert [max(numbers(undirected(["AB", "BC"]), s).values()) for s in "AB"] == [2, 1]


def test_6_the_number_of_tests():
    tests = sum(len(PARK[vertex]) for vertex in numbers(PARK, "A"))
    assert says(KEY[6], f"has {len(PARK_EDGES)} edges", f"{tests} tests")


def test_8_the_counts_of_shortest_routes():
    steps = numbers(PARK, "A")
    counts = Counter(route[-1] for route in routes(PARK, "A") if len(route) == steps[route[-1]] + 1)
    assert dict(zip(*table(KEY[8]))) == {vertex: str(count) for vertex, count in counts.items()}


def test_9_the_jugs():
    def onward(a, b):
        right = min(a, 7 - b)
        left = min(b, 4 - a)
        return [(4, b), (a, 7), (0, b), (a, 0), (a - right, b + right), (a + left, b - left)]

    graph = {state: onward(*state) for state in product(range(5), range(8))}
    steps = numbers(graph, [(0, 0)])
    assert says(SHEET[9], "4-liter", "7-liter", "exactly 6 liters")
    assert min(steps[state] for state in steps if state[1] == 6) == 6 and says(KEY[9], "6 steps")
    layers = [", ".join(str(s) for s in sorted(steps) if steps[s] == n) for n in range(7)]
    assert [row[1] for row in table(KEY[9])[1:]] == layers
    assert (0, 0) in graph[0, 3] and (0, 3) not in graph[0, 0]
    assert says(KEY[9], f"{len(graph)} states", "from (0, 3) to (0, 0)")


def test_10_starts_and_colors():
    nearest = {v: str(min(numbers(PARK, "A")[v], numbers(PARK, "H")[v])) for v in PARK}
    assert dict(zip(*table(KEY[10]))) == nearest
    for cycle in ("ABCFHGD", "DEFHG"):
        assert all(b in PARK[a] for a, b in pairwise(cycle + cycle[0]))
        assert says(KEY[10], " ".join(cycle))
    clashes = {}
    for side in (side for count in range(9) for side in combinations(PARK, count)):
        clashes["".join(side)] = [f"{a}–{b}" for a, b in PARK_EDGES if (a in side) == (b in side)]
    assert all(clashes.values()) and clashes["ACEG"] == ["F–H"]
    cures = sorted({edges[0] for edges in clashes.values() if len(edges) == 1})
    assert says(KEY[10], "Any one of {}, {} and {} will do".format(*cures), "A C E G and B D F H")


def lowered_offers(graph, settled):
    offers = {}
    for here, total in settled.items():
        for there, cost in graph[here].items():
            if total + cost < offers.get(there, math.inf):
                if there in offers:
                    yield there, offers[there], total + cost
                offers[there] = total + cost


def test_11_dijkstras_algorithm():
    dijkstra = page("04")["dijkstra"]
    graph = weighted(SHEET[11])
    settled = dijkstra(graph.get, "S")[0]
    for vertex, cost in settled.items():
        ways = [route for route in routes(graph, "S") if route[-1] == vertex]
        assert cost == min(sum(graph[a][b] for a, b in pairwise(route)) for route in ways)
    lowered = [
        f"{vertex} from {old} to {new}" for vertex, old, new in lowered_offers(graph, settled)
    ]
    assert len(lowered) == 3
    assert says(KEY[11], ", ".join(f"{v} {cost}" for v, cost in settled.items()), *lowered)
    assert dijkstra({"S": {"X": 2, "Y": 3}, "X": {}, "Y": {"X": -2}}.get, "S")[0]["X"] == 2


def test_12_a_heuristic():
    lesson = page("04")
    graph = weighted(SHEET[12])
    settled, _ = lesson["a_star"](graph.get, "S", "T", lambda vertex: 4 if vertex == "A" else 0)
    least = {start: lesson["dijkstra"](graph.get, start)[0]["T"] for start in "SA"}
    assert list(settled) == [*"SBAT"] and least["A"] == 4 > graph["A"]["B"]
    assert says(KEY[12], f"finds {settled['T']}, and the least cost is {least['S']}")


def test_the_search_that_opens_the_practice():
    lesson = page("07")
    rows = trace(lesson["EXAMPLE"], "A")
    assert lesson["ORDER"] == [vertex for vertex, *_ in rows]
    for count, (*_, queue) in enumerate(rows, start=1):
        assert list(lesson["paper_at"](count).marked) == queue
    assert lesson["SEARCH"].parents["D"] == "F" and "D" in lesson["EXAMPLE"]["B"]


def test_the_practice_in_the_village():
    assert table(PRACTICE[1])[1:] == traced_table(VILLAGE)
    shortest = [route for route in routes(VILLAGE, "A") if route[-1] == "G" and len(route) == 4]
    assert says(PRACTICE[4], "are {}, {}, {}, {} and {}.".format(*sorted(set("".join(shortest)))))
    nearest = numbers(VILLAGE, "AH")
    assert sorted(vertex for vertex in nearest if nearest[vertex] == 2) == ["C", "E"]
    assert max(nearest.values()) == 2 and says(PRACTICE[6], "C and E are the farthest")
    even = "ACEH"
    assert all((a in even) != (b in even) for a, b in [*VILLAGE_EDGES, "EF"])
    assert says(PRACTICE[6], ", ".join(even)) and {"C", "E"} <= set(VILLAGE["B"])


def test_the_practice_with_costs():
    graph = weighted(PRACTICE[7])
    dijkstra = page("04")["dijkstra"]
    settled, _ = dijkstra(graph.get, "S")
    assert says(PRACTICE[7], *(f"{vertex} at {cost}" for vertex, cost in settled.items()))
    assert list(lowered_offers(graph, settled)) == [("A", 5, 3), ("T", 9, 8), ("T", 8, 5)]
    left = {vertex: dijkstra(graph.get, vertex)[0]["T"] for vertex in "SBA"}
    assert says(PRACTICE[7], *(f"{cost} from {vertex}" for vertex, cost in left.items()))


def test_the_lab_plans_cover_every_lesson_exercise_and_problem():
    meetings = table(LABS.split("\n## ")[0])[1:]
    lessons = []
    problems = []
    for _, names, exercises, written in meetings:
        own = re.findall(r"0\db?", names)
        stubs = "".join(stub.source for name in own for stub in page(name).tagged("exercise"))
        assert re.findall(r"`(\w+)`", exercises) == re.findall(r"def (\w+)", stubs)
        lessons += own
        for first, last in re.findall(r"(\d+)(?: to (\d+))?", written):
            problems += range(int(first), int(last or first) + 1)
        for number in re.findall(r"\d+", written):
            assert re.search(r"\(lesson (\w+)", SHEET[int(number)])[1] in lessons
    assert sorted(lessons) == sorted(PATHS)
    assert sorted(problems) == list(range(1, 13))


def test_each_lab_plan_fills_its_75_minutes():
    plans = [re.findall(r"(?m)^\| (\d+)–(\d+) ", part) for part in LABS.split("\n## ")]
    for plan in filter(None, plans):
        starts, ends = zip(*plan)
        assert (*starts, "75") == ("0", *ends)


def test_the_numbers_in_the_lab_plans():
    def unbounded(cell):
        x, y = cell
        for a, b in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
            if (a * a + 3 * a + 2 * a * b + b + b * b + 1364).bit_count() % 2 == 0:
                yield a, b

    cells = 6 * 4 + 2
    period = math.lcm(6, 4)
    assert says(LABS, f"{cells} cells with", f"period is {period}", f"{cells * period} states")
    reached = set().union(*ends_of_walks((1, 1), unbounded, 50))
    assert says(LABS, f"{len(reached)} cells within 50 steps for 1364")
