# ruff: noqa: E501
# fmt: off
"""Set C: model-written beginner attempts, written from the lessons without sight of the checker.

ATTEMPTS is a list of (exercise_name, fault, source). `fault` says in words what is wrong, or is None
for a right attempt. `source` is a self-contained notebook cell, in which each faulty line ends with
"# FAULT" (for an omission, the line beside the missing code). ONE_SLIP has the indices of the attempts
that are a real solution with a single small slip. NO_SEARCH is a list of (exercise_name, source):
answers to search exercises that do no search at all.
"""
ATTEMPTS = [
    ('nearest_start', 'works in (row, column) and returns the answer that way round', '''\
from collections import deque

def nearest_start(rows):
    R, C = len(rows), len(rows[0])
    fire = [(r, c) for r in range(R) for c in range(C) if rows[r][c] == "G"]
    q = deque(fire)
    seen = set(fire)
    while q:
        r, c = q.popleft()
        if rows[r][c] == "S":
            return (r, c)  # FAULT
        for rr, cc in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
            if 0 <= rr < R and 0 <= cc < C and rows[rr][cc] != "#" and (rr, cc) not in seen:
                seen.add((rr, cc))
                q.append((rr, cc))
    return None
'''),
    ('count_regions', 'the flood goes right twice and never left', '''\
def fill(field, r, c, letter):
    if r < 0 or c < 0 or r >= len(field) or c >= len(field[0]):
        return
    if field[r][c] != letter:
        return
    field[r][c] = None
    fill(field, r + 1, c, letter)
    fill(field, r - 1, c, letter)
    fill(field, r, c + 1, letter)
    fill(field, r, c + 1, letter)  # FAULT

def count_regions(rows):
    field = [list(row) for row in rows]
    n = 0
    for r in range(len(field)):
        for c in range(len(field[0])):
            if field[r][c] is not None:
                fill(field, r, c, field[r][c])
                n += 1
    return n
'''),
    ('neighbors', 'removes from the list while looping over it, so the candidate after a removed one is never tested', '''\
def neighbors(cell, walls, width, height):
    (x, y) = cell
    possible = [(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)]
    for p in possible:  # FAULT
        if p in walls:
            possible.remove(p)
        elif p[0] < 0 or p[1] < 0 or p[0] >= width or p[1] >= height:
            possible.remove(p)
    return possible
'''),
    ('neighbors', 'takes moves off the map to stop at the edge, so a border cell is its own neighbor', '''\
def clamp(n, size):
    return max(0, min(n, size - 1))

def neighbors(cell, walls, width, height):
    x, y = cell
    options = set()
    for a, b in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        options.add((clamp(a, width), clamp(b, height)))  # FAULT
    return list(options - walls)
'''),
    ('count_regions', 'the default set is shared between calls, so cells seen on one map are skipped on the next', '''\
import gridlib
from gridlib import Grid

def count_regions(rows, assigned=set()):  # FAULT
    land = Grid.parse("\\n".join(rows), walls="#")

    def matching(cell):
        keep = []
        for other in land.neighbors(cell):
            if land[other] == land[cell]:
                keep.append(other)
        return keep

    number = 0
    for cell in land:
        if cell not in assigned:
            number = number + 1
            for member in gridlib.bfs(cell, matching).distances:
                assigned.add(member)
    return number
'''),
    ('two_colors', "a new vertex gets the opposite of the root's color instead of its parent's", '''\
from collections import deque

def two_colors(graph):
    paint = {}
    for root in graph:
        if root in paint:
            continue
        paint[root] = 0
        q = deque([root])
        while q:
            u = q.popleft()
            for v in graph[u]:
                if v not in paint:
                    paint[v] = 1 - paint[root]  # FAULT
                    q.append(v)
                elif paint[v] == paint[u]:
                    return None
    return paint
'''),
    ('is_wall', None, '''\
def is_wall(x, y, favorite):
    def flip(n):
        return n != 0 and not flip(n & (n - 1))

    return x < 0 or y < 0 or flip((x + y) ** 2 + 3 * x + y + favorite)
'''),
    ('crossing_time', None, '''\
import itertools
import math

def has_blizzard(rows, x, y, time):
    line = rows[y][1:-1]
    column = [row[x] for row in rows[1:-1]]
    sideways = line[(x - 1 - time) % len(line)] == ">" or line[(x - 1 + time) % len(line)] == "<"
    upright = column[(y - 1 - time) % len(column)] == "v" or column[(y - 1 + time) % len(column)] == "^"
    return sideways or upright

def crossing_time(rows):
    w, h = len(rows[0]) - 2, len(rows) - 2
    way_in, way_out = (rows[0].index("."), 0), (rows[-1].index("."), h + 1)
    interior = list(itertools.product(range(1, w + 1), range(1, h + 1)))
    crowd, snapshot = {way_in}, None
    for minute in itertools.count():
        if way_out in crowd:
            return minute
        if minute % math.lcm(w, h) == 0:
            if crowd == snapshot:  # a whole period went by and nothing changed
                return None
            snapshot = crowd
        calm = [c for c in interior if not has_blizzard(rows, *c, minute + 1)] + [way_in, way_out]
        crowd = {(x, y) for x, y in calm if crowd & {(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}}
'''),
    ('two_colors', 'the return is indented into the loop over starts, so only the first component is colored', '''\
def two_colors(graph):
    team = {}
    for first in graph:
        if first not in team:
            team[first] = 0
            waiting = [first]
            while waiting:
                person = waiting.pop(0)
                for rival in graph[person]:
                    if rival not in team:
                        team[rival] = (team[person] + 1) % 2
                        waiting.append(rival)
                    elif team[rival] == team[person]:
                        return None
        return team  # FAULT
'''),
    ('three_trips', None, '''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    line = rows[y][1:-1]
    column = [row[x] for row in rows[1:-1]]
    sideways = line[(x - 1 - time) % len(line)] == ">" or line[(x - 1 + time) % len(line)] == "<"
    upright = column[(y - 1 - time) % len(column)] == "v" or column[(y - 1 + time) % len(column)] == "^"
    return sideways or upright

def three_trips(rows):
    # one search: the state also says how many trips are done
    w, h = len(rows[0]) - 2, len(rows) - 2
    gate = [(rows[-1].index("."), h + 1), (rows[0].index("."), 0)]

    def onward(state):
        x, y, t, done = state
        t = (t + 1) % math.lcm(w, h)
        return [
            (a, b, t, done + ((a, b) == gate[done % 2]))
            for a, b in [(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            if (a, b) in gate or (0 < a <= w and 0 < b <= h and not has_blizzard(rows, a, b, t))
        ]

    return gridlib.bfs((*gate[1], 0, 0), onward, is_goal=lambda state: state[3] == 3).steps
'''),
    ('count_regions', None, '''\
def count_regions(rows):
    boss = {}

    def top(cell):
        while boss[cell] != cell:
            cell = boss[cell]
        return cell

    for y, row in enumerate(rows):
        for x, crop in enumerate(row):
            boss[x, y] = (x, y)
            if x and row[x - 1] == crop:
                boss[top((x - 1, y))] = (x, y)
            if y and rows[y - 1][x] == crop:
                boss[top((x, y - 1))] = (x, y)
    return sum(cell == leader for cell, leader in boss.items())
'''),
    ('shortest_steps', 'two faults: a start in a wall is not refused, and the goal is tested only among neighbors, so start == goal does not give 0', '''\
from collections import deque

MOVES = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}

def neighbors(cell, walls, width, height):
    cells = [(cell[0] + m[0], cell[1] + m[1]) for m in MOVES.values()]
    return [(x, y) for x, y in cells if -1 < x < width and -1 < y < height and (x, y) not in walls]

def shortest_steps(walls, width, height, start, goal):
    frontier = deque([(start, 0)])  # FAULT
    marked = {start}
    while frontier:
        pos, d = frontier.popleft()
        for nb in neighbors(pos, walls, width, height):
            if nb == goal:  # FAULT
                return d + 1
            if nb not in marked:
                marked.add(nb)
                frontier.append((nb, d + 1))
    return None
'''),
    ('shortest_route', None, '''\
def shortest_route(walls, width, height, start, goal):
    floor = {(x, y) for x in range(width) for y in range(height)} - set(walls)
    if start not in floor or goal not in floor:
        return None

    def touching(c):
        return {(c[0] + 1, c[1]), (c[0] - 1, c[1]), (c[0], c[1] + 1), (c[0], c[1] - 1)}

    # ripple out from the goal, then walk inward through the rings
    rings = [{goal}]
    while start not in rings[-1]:
        floor -= rings[-1]
        rings.append(set().union(*map(touching, rings[-1])) & floor)
        if not rings[-1]:
            return None
    walk = [start]
    for ring in reversed(rings[:-1]):
        walk.append(min(touching(walk[-1]) & ring))
    return walk
'''),
    ('shortest_steps', 'recursive depth-first search with one shared visited set: the minimum over branches is not the shortest route', '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    out = []
    for c in [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)]:
        if c not in walls and 0 <= c[0] < width and 0 <= c[1] < height:
            out.append(c)
    return out

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    visited = set()

    def explore(cell):
        if cell == goal:
            return 0
        visited.add(cell)  # FAULT
        lengths = []
        for n in neighbors(cell, walls, width, height):
            if n not in visited:
                rest = explore(n)  # FAULT
                if rest is not None:
                    lengths.append(rest + 1)
        return min(lengths) if lengths else None

    return explore(start)
'''),
    ('count_within', 'a depth-first flood with a step budget never revisits a cell first reached by a long way round, so it misses cells', '''\
def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    s = bin(x*x + 3*x + 2*x*y + y + y*y + favorite)
    return s.count("1") % 2 == 1

def count_within(favorite, limit):
    counted = set()

    def spread(x, y, left):
        if left < 0 or is_wall(x, y, favorite):
            return
        if (x, y) in counted:  # FAULT
            return
        counted.add((x, y))
        spread(x + 1, y, left - 1)
        spread(x, y + 1, left - 1)
        spread(x - 1, y, left - 1)
        spread(x, y - 1, left - 1)

    spread(1, 1, limit)
    return len(counted)
'''),
    ('is_wall', 'compares characters with the number 1, so it never counts a bit', '''\
def is_wall(x, y, favorite):
    if x < 0:
        return True
    if y < 0:
        return True
    n = x*x + 3*x + 2*x*y + y + y*y + favorite
    counter = 0
    for ch in bin(n):
        if ch == 1:  # FAULT
            counter = counter + 1
    return counter % 2 == 1
'''),
    ('fewest_steps', 'assigns to the name neighbors, so the second turn calls a list and crashes', '''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    distances = {}
    distances[start] = 0
    queue = deque([start])
    while queue:
        vertex = queue.popleft()
        if is_goal(vertex):
            return distances[vertex]
        neighbors = list(neighbors(vertex))  # FAULT
        for neighbor in neighbors:  # FAULT
            if neighbor not in distances.keys():
                distances[neighbor] = distances[vertex] + 1
                queue.append(neighbor)
    return None
'''),
    ('crossing_time', "returns the goal state's wrapped time instead of the number of steps", '''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    line = rows[y][1:-1]
    column = [row[x] for row in rows[1:-1]]
    sideways = line[(x - 1 - time) % len(line)] == ">" or line[(x - 1 + time) % len(line)] == "<"
    upright = column[(y - 1 - time) % len(column)] == "v" or column[(y - 1 + time) % len(column)] == "^"
    return sideways or upright

def crossing_time(rows):
    inner_w = len(rows[0]) - 2
    inner_h = len(rows) - 2
    period = math.lcm(inner_w, inner_h)
    gates = [(rows[0].index("."), 0), (rows[-1].index("."), inner_h + 1)]

    def free(cell, t):
        x, y = cell
        return cell in gates or (0 < x <= inner_w and 0 < y <= inner_h and not has_blizzard(rows, x, y, t))

    def step(state):
        (x, y), t = state
        t = (t + 1) % period
        return [(c, t) for c in [(x, y + 1), (x + 1, y), (x, y), (x - 1, y), (x, y - 1)] if free(c, t)]

    found = gridlib.bfs((gates[0], 0), step, is_goal=lambda state: state[0] == gates[1])
    if found.path is None:
        return None
    return found.path[-1][1]  # FAULT
'''),
    ('keys_and_doors', 'no lower bounds, so on a map with no border negative indices wrap round to the far side', '''\
def keys_and_doors(rows):
    for r in range(len(rows)):
        if "S" in rows[r]:
            first = (r, rows[r].index("S"), 0)
    queue = [(first, 0)]
    visited = {first}
    while queue:
        (r, c, mask), dist = queue.pop(0)
        if rows[r][c] == "G":
            return dist
        for nr, nc in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if nr >= len(rows) or nc >= len(rows[0]):  # FAULT
                continue
            tile = rows[nr][nc]
            m = mask
            if tile == "#":
                continue
            if tile in "ABCDEF" and not mask & (1 << "ABCDEF".index(tile)):
                continue
            if tile in "abcdef":
                m = mask | (1 << "abcdef".index(tile))
            if (nr, nc, m) not in visited:
                visited.add((nr, nc, m))
                queue.append(((nr, nc, m), dist + 1))
    return None
'''),
    ('keys_and_doors', None, '''\
from dataclasses import dataclass

@dataclass(frozen=True)
class Hero:
    index: int
    world: str  # the whole map, with opened doors rubbed out

def keys_and_doors(rows):
    stride = len(rows[0]) + 1
    text = "#" * stride + "#".join(rows) + "#" * (stride + 1)
    party = {Hero(text.index("S"), text)}
    history, turns = set(party), 0
    while party:
        moved = set()
        for hero in party:
            if hero.world[hero.index] == "G":
                return turns
            for i in (hero.index + d for d in (1, -1, stride, -stride)):
                ch = hero.world[i]
                if ch in "abcdef":
                    moved.add(Hero(i, hero.world.replace(ch.upper(), ".")))
                elif ch in ".SG":
                    moved.add(Hero(i, hero.world))
        party = moved - history
        history |= party
        turns += 1
    return None
'''),
    ('fewest_steps', None, '''\
def ripple(start, neighbors):
    order, known = [(start, 0)], {start}
    for state, n in order:  # the list grows while we walk along it
        yield state, n
        for other in neighbors(state):
            if other not in known:
                known.add(other)
                order.append((other, n + 1))

def fewest_steps(start, neighbors, is_goal):
    return next((n for state, n in ripple(start, neighbors) if is_goal(state)), None)
'''),
    ('keys_and_doors', 'a new key replaces the keys already held', '''\
import gridlib
from gridlib import Grid

def keys_and_doors(rows):
    dungeon = Grid.parse("\\n".join(rows), walls="#")

    def walk(state):
        pos, bag = state
        result = []
        for n in dungeon.neighbors(pos):
            ch = dungeon[n]
            if ch in "ABCDEF" and ch.lower() not in bag:
                continue
            new_bag = bag
            if ch in "abcdef":
                new_bag = frozenset(ch)  # FAULT
            result.append((n, new_bag))
        return result

    begin = (dungeon.find("S")[0], frozenset())
    end = dungeon.find("G")[0]
    return gridlib.bfs(begin, walk, is_goal=lambda s: s[0] == end).steps
'''),
    ('fewest_steps', 'tests the function is_goal itself without calling it, so the start always counts as a goal', '''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    steps_to = {start: 0}
    pending = deque([start])
    while pending:
        s = pending.popleft()
        if is_goal:  # FAULT
            return steps_to[s]
        for t in neighbors(s):
            if t not in steps_to:
                steps_to[t] = steps_to[s] + 1
                pending.append(t)
    return None
'''),
    ('cheapest_cost', 'appends to the heap instead of using heappush, so entries come out in the wrong order', '''\
from heapq import heappop, heappush
from math import inf

def cheapest_cost(costs, start, goal):
    lowest = {start: 0}
    heap = [(0, start)]
    while len(heap) > 0:
        so_far, here = heappop(heap)
        if here == goal:
            return so_far
        for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
            there = (here[0] + dx, here[1] + dy)
            if there not in costs:
                continue
            offer = so_far + costs[there]
            if offer < lowest.get(there, inf):
                lowest[there] = offer
                heap.append((offer, there))  # FAULT
    return None
'''),
    ('nearest_start', 'two faults: find gives a list, which never equals a cell, and a path of None is indexed', '''\
import gridlib
from gridlib import Grid

def nearest_start(rows):
    text = "\\n".join(rows)
    city = Grid.parse(text, walls="#")
    starts = city.find("S")
    goal = city.find("G")  # FAULT
    answer = gridlib.bfs(starts, city.neighbors, is_goal=lambda cell: cell == goal)
    return answer.path[0]  # FAULT
'''),
    ('shortest_steps', "the counter goes up inside the loop over a layer's cells, so it counts cells and not layers", '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    near = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [n for n in near if 0 <= n[0] < width and 0 <= n[1] < height and n not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    ring = [start]
    been = {start}
    count = 0
    while len(ring) > 0:
        if goal in ring:
            return count
        next_ring = []
        for spot in ring:
            for n in neighbors(spot, walls, width, height):
                if n not in been:
                    been.add(n)
                    next_ring.append(n)
            count += 1  # FAULT
        ring = next_ring
    return None
'''),
    ('has_blizzard', None, '''\
from collections import deque

def has_blizzard(rows, x, y, time):
    across = rows[y][1:-1]
    down = [row[x] for row in rows[1:-1]]
    for lane, place, arrow, turn in [(across, x, ">", time), (across, x, "<", -time), (down, y, "v", time), (down, y, "^", -time)]:
        belt = deque(lane)
        belt.rotate(turn)
        if belt[place - 1] == arrow:
            return True
    return False
'''),
    ('cheapest_cost', 'finds a route with the fewest steps and adds up its costs', '''\
import gridlib

def cheapest_cost(costs, start, goal):
    def beside(c):
        four = [(c[0] + 1, c[1]), (c[0] - 1, c[1]), (c[0], c[1] + 1), (c[0], c[1] - 1)]
        # try the cheap ones first
        return sorted([n for n in four if n in costs], key=costs.get)

    path = gridlib.bfs(start, beside, is_goal=lambda c: c == goal).path  # FAULT
    if path is None:
        return None
    return sum(costs[c] for c in path[1:])
'''),
    ('two_colors', 'two faults: it stores the layer and not its parity, and calls the dict where it should index it, which crashes', '''\
import gridlib

def two_colors(graph):
    colours = dict()
    for node in graph.keys():
        if node not in colours:
            layers = gridlib.bfs(node, graph.get).layers()
            for i in range(len(layers)):
                for member in layers[i]:
                    colours[member] = i  # FAULT
    for node in graph.keys():
        for friend in graph(node):  # FAULT
            if colours[friend] == colours[node]:
                return None
    return colours
'''),
    ('is_wall', 'the halving loop stops at 1, so the leading bit is not counted', '''\
def count_ones(n):
    ones = 0
    while n > 1:  # FAULT
        ones += n % 2
        n = n // 2
    return ones

def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    return count_ones(x * x + 3 * x + 2 * x * y + y + y * y + favorite) % 2 != 0
'''),
    ('keys_and_doors', 'marks cells and not (cell, keys), so it cannot walk back with a key', '''\
from collections import deque
from gridlib import Grid

def keys_and_doors(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    start = grid.find("S")[0]
    queue = deque([(start, frozenset(), 0)])
    been_there = {start}  # FAULT
    while queue:
        cell, held, n = queue.popleft()
        if grid[cell] == "G":
            return n
        if grid[cell] in "abcdef":
            held = held | {grid[cell]}
        for other in grid.neighbors(cell):
            locked = grid[other] in "ABCDEF" and grid[other].lower() not in held
            if not locked and other not in been_there:  # FAULT
                been_there.add(other)  # FAULT
                queue.append((other, held, n + 1))
    return None
'''),
    ('count_within', 'set((1, 1)) makes the set {1}, so the start is not marked and is counted twice', '''\
def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    return f"{x*x + 3*x + 2*x*y + y + y*y + favorite:b}".count("1") % 2 == 1

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    reached = set((1, 1))  # FAULT
    edge = [(1, 1)]
    for step in range(limit):
        new_edge = []
        for x, y in edge:
            for spot in [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]:
                if spot not in reached and not is_wall(*spot, favorite):
                    reached.add(spot)
                    new_edge.append(spot)
        edge = new_edge
    return len(reached)
'''),
    ('cheapest_cost', 'pays for the cell that it leaves instead of the cell that it enters', '''\
import heapq

def cheapest_cost(costs, start, goal):
    pq = [(0, start)]
    finished = set()
    while pq:
        paid, node = heapq.heappop(pq)
        if node == goal:
            return paid
        if node in finished:
            continue
        finished.add(node)
        x, y = node
        for nxt in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if nxt in costs and nxt not in finished:
                heapq.heappush(pq, (paid + costs[node], nxt))  # FAULT
    return None
'''),
    ('count_within', 'cells at the limit are still expanded, so one layer too many is counted', '''\
from collections import deque

def is_wall(x, y, favorite):
    return x < 0 or y < 0 or bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    how_far = {(1, 1): 0}
    q = deque([(1, 1)])
    while q:
        x, y = q.popleft()
        if how_far[(x, y)] > limit:  # FAULT
            break
        for a, b in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if (a, b) not in how_far and not is_wall(a, b, favorite):
                how_far[(a, b)] = how_far[(x, y)] + 1
                q.append((a, b))
    return len(how_far)
'''),
    ('three_trips', 'starts the weather afresh for every trip, so the answer is twice the way there plus the way back from minute 0', '''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    for symbol, dx, dy in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        if rows[(y - 1 - dy * time) % height + 1][(x - 1 - dx * time) % width + 1] == symbol:
            return True
    return False

def three_trips(rows):
    width, height = len(rows[0]) - 2, len(rows) - 2
    period = math.lcm(width, height)
    door1 = (rows[0].index("."), 0)
    door2 = (rows[-1].index("."), height + 1)

    def get_next(state):
        (x, y), time = state
        nt = (time + 1) % period
        for cell in (x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if cell == door1 or cell == door2:
                yield cell, nt
            elif 1 <= cell[0] <= width and 1 <= cell[1] <= height:
                if not has_blizzard(rows, cell[0], cell[1], nt):
                    yield cell, nt

    forward = gridlib.bfs((door1, 0), get_next, is_goal=lambda s: s[0] == door2).steps
    backward = gridlib.bfs((door2, 0), get_next, is_goal=lambda s: s[0] == door1).steps  # FAULT
    if forward is None or backward is None:
        return None
    return 2 * forward + backward  # FAULT
'''),
    ('is_wall', 'the formula has y*2 in place of y**2', '''\
def is_wall(x, y, favorite):
    if min(x, y) < 0:
        return True
    total = x**2 + 3*x + 2*x*y + y + y*2  # FAULT
    total += favorite
    return sum(int(digit) for digit in format(total, "b")) % 2 == 1
'''),
    ('cheapest_cost', 'the priority is the cost of the one step, not the total so far', '''\
from heapq import heappop, heappush
from math import inf

def adjacent(cell, costs):
    x, y = cell
    return {c: costs[c] for c in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)] if c in costs}

def cheapest_cost(costs, start, goal):
    settled, best = {}, {start: 0}
    heap = [(0, start)]
    while heap and goal not in settled:
        _, here = heappop(heap)
        if here in settled:
            continue
        settled[here] = best[here]
        tolls = adjacent(here, costs)
        for there in tolls:
            offer = best[here] + tolls[there]
            if there not in settled and offer < best.get(there, inf):
                best[there] = offer
                heappush(heap, (tolls[there], there))  # FAULT
    return settled.get(goal)
'''),
    ('has_blizzard', 'the table has a capital V, so blizzards that move down are never found', '''\
WIND = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "V": (0, 1)}  # FAULT

def has_blizzard(rows, x, y, time):
    inner = [line[1:-1] for line in rows[1:-1]]
    for arrow, (dx, dy) in WIND.items():
        from_x = (x - 1 - dx * time) % len(inner[0])
        from_y = (y - 1 - dy * time) % len(inner)
        if inner[from_y][from_x] == arrow:
            return True
    return False
'''),
    ('neighbors', 'the lower bound of y is strict, so cells in the top row are never listed', '''\
def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    for dc, dr in ((0, -1), (0, 1), (-1, 0), (1, 0)):
        c = col + dc
        r = row + dr
        if c >= 0 and c < width and r > 0 and r < height:  # FAULT
            if (c, r) not in walls:
                found.append((c, r))
    return found
'''),
    ('count_regions', 'the seen set is replaced by each new region instead of growing', '''\
import gridlib
from gridlib import Grid

def count_regions(rows):
    farm = Grid.parse("\\n".join(rows), walls="#")
    same_crop = lambda c: [n for n in farm.neighbors(c) if farm[n] == farm[c]]
    covered = set()
    patches = 0
    for plot in farm:
        if plot in covered:
            continue
        covered = set(gridlib.bfs(plot, same_crop).distances)  # FAULT
        patches += 1
    return patches
'''),
    ('shortest_route', 'new_path is only another name for path, so all queue entries share one growing list', '''\
from collections import deque

class Maze:
    def __init__(self, walls, w, h):
        self.walls, self.w, self.h = walls, w, h

    def free(self, c):
        return 0 <= c[0] < self.w and 0 <= c[1] < self.h and c not in self.walls

    def around(self, c):
        x, y = c
        return [n for n in [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)] if self.free(n)]

def shortest_route(walls, width, height, start, goal):
    maze = Maze(walls, width, height)
    if not maze.free(start):
        return None
    q = deque([(start, [start])])
    done = {start}
    while q:
        node, path = q.popleft()
        if node == goal:
            return path
        for n in maze.around(node):
            if n not in done:
                done.add(n)
                new_path = path  # FAULT
                new_path.append(n)
                q.append((n, new_path))
'''),
    ('keys_and_doors', 'one set of keys is shared by the whole search, so a key found on one branch opens doors on all', '''\
import gridlib
from gridlib import Grid

def keys_and_doors(rows):
    level = Grid.parse("\\n".join(rows), walls="#")
    inventory = set()  # FAULT

    def successors(state):
        where, _ = state
        if level[where] in "abcdef":
            inventory.add(level[where])  # FAULT
        allowed = []
        for spot in level.neighbors(where):
            if level[spot] not in "ABCDEF" or level[spot].lower() in inventory:
                allowed.append((spot, frozenset(inventory)))
        return allowed

    search = gridlib.bfs((level.find("S")[0], frozenset()), successors, is_goal=lambda s: level[s[0]] == "G")
    return search.steps
'''),
    ('first_blocker', None, '''\
from bisect import bisect_left
from gridlib import Grid

def first_blocker(cells, size):
    cut_after = lambda i: Grid.from_walls(cells[:i + 1], size, size).route((0, 0), (size - 1,) * 2) is None
    index = bisect_left(range(len(cells)), True, key=cut_after)
    try:
        return cells[index]
    except IndexError:
        return None
'''),
    ('nearest_start', "a new cell records the cell that found it instead of that cell's station", '''\
from collections import deque
from gridlib import Grid

def nearest_start(rows):
    g = Grid.parse("\\n".join(rows), walls="#")
    owner = {s: s for s in g.find("S")}
    frontier = deque(owner)
    while frontier:
        cell = frontier.popleft()
        for n in g.neighbors(cell):
            if n not in owner:
                owner[n] = cell  # FAULT
                frontier.append(n)
    return owner.get(g.find("G")[0])
'''),
    ('neighbors', 'copy and paste: the move down tests the cell above for a wall', '''\
def neighbors(cell, walls, width, height):
    x = cell[0]
    y = cell[1]
    answer = []
    # left
    if x > 0 and (x - 1, y) not in walls:
        answer.append((x - 1, y))
    # right
    if x < width - 1 and (x + 1, y) not in walls:
        answer.append((x + 1, y))
    # up
    if y > 0 and (x, y - 1) not in walls:
        answer.append((x, y - 1))
    # down
    if y < height - 1 and (x, y - 1) not in walls:  # FAULT
        answer.append((x, y + 1))
    return answer
'''),
    ('fewest_steps', 'measures the whole graph before it looks for a goal, so it never ends on an endless graph', '''\
from collections import deque

def all_distances(start, neighbors):
    d = {start: 0}
    queue = deque([start])
    while queue:  # FAULT
        state = queue.popleft()
        for nxt in neighbors(state):
            if nxt not in d:
                d[nxt] = d[state] + 1
                queue.append(nxt)
    return d

def fewest_steps(start, neighbors, is_goal):
    d = all_distances(start, neighbors)  # FAULT
    goals = [d[state] for state in d if is_goal(state)]
    if goals:
        return min(goals)
    return None
'''),
    ('fewest_steps', 'adds at the front of the deque as well as taking from it, which makes it a stack', '''\
import collections

def fewest_steps(start, neighbors, is_goal):
    Q = collections.deque()
    Q.append((0, start))
    discovered = set([start])
    while len(Q) != 0:
        d, u = Q.popleft()
        if is_goal(u) == True:
            return d
        for v in neighbors(u):
            if v in discovered:
                continue
            discovered.add(v)
            Q.appendleft((d + 1, v))  # FAULT
    return None
'''),
    ('crossing_time', 'waiting is missing from the list of moves', '''\
from collections import deque
from math import lcm

DIRS = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # FAULT

def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    for symbol, dx, dy in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        if rows[(y - 1 - dy * time) % height + 1][(x - 1 - dx * time) % width + 1] == symbol:
            return True
    return False

def safe(rows, x, y, minute):
    if y < 0 or y >= len(rows) or rows[y][x] == "#":
        return False
    if y == 0 or y == len(rows) - 1:
        return True
    return not has_blizzard(rows, x, y, minute)

def crossing_time(rows):
    period = lcm(len(rows) - 2, len(rows[0]) - 2)
    first = (rows[0].find("."), 0, 0)
    queue = deque([first])
    seen = {first}
    while queue:
        x, y, minute = queue.popleft()
        if y == len(rows) - 1:
            return minute
        for dx, dy in DIRS:
            key = (x + dx, y + dy, (minute + 1) % period)
            if key not in seen and safe(rows, x + dx, y + dy, minute + 1):
                seen.add(key)
                queue.append((x + dx, y + dy, minute + 1))
    return None
'''),
    ('crossing_time', 'a move is tested against the blizzards of the minute at which it starts', '''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    w, h = len(rows[0]) - 2, len(rows) - 2
    return (rows[y][(x - 1 - time) % w + 1] == ">" or rows[y][(x - 1 + time) % w + 1] == "<"
            or rows[(y - 1 - time) % h + 1][x] == "v" or rows[(y - 1 + time) % h + 1][x] == "^")

def crossing_time(rows):
    W, H = len(rows[0]) - 2, len(rows) - 2
    cycle = math.lcm(W, H)
    top = (rows[0].index("."), 0)
    bottom = (rows[-1].index("."), H + 1)

    def options(state):
        x, y, t = state
        out = []
        for nx, ny in [(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if (nx, ny) == top or (nx, ny) == bottom:
                out.append((nx, ny, (t + 1) % cycle))
            elif 1 <= nx <= W and 1 <= ny <= H and not has_blizzard(rows, nx, ny, t):  # FAULT
                out.append((nx, ny, (t + 1) % cycle))
        return out

    return gridlib.bfs((top[0], 0, 0), options, is_goal=lambda s: s[:2] == bottom).steps
'''),
    ('first_blocker', 'the bisection runs while lo < hi but sets lo = mid, so it never ends once the two differ by 1', '''\
import gridlib
from gridlib import Grid

def can_escape(fallen, size):
    g = Grid.from_walls(fallen, size, size)
    if not g.is_open((0, 0)):
        return False
    return (size - 1, size - 1) in gridlib.bfs((0, 0), g.neighbors).distances

def first_blocker(cells, size):
    if can_escape(cells, size):
        return None
    lo = 0
    hi = len(cells)
    while lo < hi:  # FAULT
        mid = (lo + hi) // 2
        if can_escape(cells[:mid], size):
            lo = mid
        else:
            hi = mid
    return cells[hi - 1]
'''),
    ('cheapest_cost', 'two faults: it pays for the start, and an unreachable goal gives inf instead of None', '''\
def cheapest_cost(costs, start, goal):
    price = {cell: float("inf") for cell in costs}
    price[start] = costs[start]  # FAULT
    unvisited = list(costs)
    while unvisited:
        cur = min(unvisited, key=lambda c: price[c])
        unvisited.remove(cur)
        x, y = cur
        for n in [(x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)]:
            if n in price:
                price[n] = min(price[n], price[cur] + costs[n])
    return price.get(goal)  # FAULT
'''),
    ('two_colors', None, '''\
import gridlib

def two_colors(graph):
    # a state is a vertex with a color; reaching a vertex in both colors means an odd cycle
    flip = lambda state: [(other, 1 - state[1]) for other in graph[state[0]]]
    answer = {}
    while missing := [v for v in graph if v not in answer]:
        forced = list(gridlib.bfs((missing[-1], 1), flip).distances)
        if len(dict(forced)) < len(forced):
            return None
        answer.update(forced)
    return answer
'''),
    ('two_colors', 'takes any cycle to rule out two colors, even one of even length', '''\
import gridlib

def two_colors(graph):
    coloring = {}
    for v in graph:
        if v in coloring:
            continue
        tree = gridlib.bfs(v, graph.get)
        for a in tree.distances:
            coloring[a] = tree.distances[a] % 2
            for b in graph[a]:
                # an edge that is not in the tree closes a cycle
                if tree.parents.get(a) != b and tree.parents.get(b) != a:  # FAULT
                    return None
    return coloring
'''),
    ('first_blocker', 'its own search never asks whether a byte lies on the start', '''\
from collections import deque

def first_blocker(cells, size):
    corrupted = set()

    def reachable():
        q = deque([(0, 0)])  # FAULT
        seen = {(0, 0)}
        while q:
            x, y = q.popleft()
            if x == size - 1 and y == size - 1:
                return True
            for p in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
                if min(p) >= 0 and max(p) < size and p not in corrupted and p not in seen:
                    seen.add(p)
                    q.append(p)
        return False

    for byte in cells:
        corrupted.add(byte)
        if not reachable():
            return byte
    return None
'''),
    ('shortest_route', 'takes the order in which cells leave the queue to be the route', '''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    good = []
    for nx, ny in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            good.append((nx, ny))
    return good

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    my_route = []
    seen = {start}
    waiting = deque([start])
    while waiting:
        square = waiting.popleft()
        my_route.append(square)  # FAULT
        if square == goal:
            return my_route
        for other in neighbors(square, walls, width, height):
            if other not in seen:
                seen.add(other)
                waiting.append(other)
    return None
'''),
    ('keys_and_doors', 'every capital but G counts as a door, so the walker cannot cross S again', '''\
from collections import deque

def keys_and_doors(rows):
    board = {(x, y): ch for y, row in enumerate(rows) for x, ch in enumerate(row) if ch != "#"}
    s = [p for p in board if board[p] == "S"][0]
    steps = {(s, ""): 0}
    q = deque(steps)
    while q:
        (x, y), keys = state = q.popleft()
        if board[x, y] == "G":
            return steps[state]
        for p in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if p not in board:
                continue
            ch = board[p]
            if ch.isupper() and ch != "G" and ch.lower() not in keys:  # FAULT
                continue
            have = "".join(sorted(set(keys + ch))) if ch.islower() else keys
            if (p, have) not in steps:
                steps[p, have] = steps[state] + 1
                q.append((p, have))
    return None
'''),
    ('two_colors', 'the result of the recursive call is dropped, so a clash found deeper down is lost', '''\
def two_colors(graph):
    crop = {}

    def sow(field, kind):
        crop[field] = kind
        for other in graph[field]:
            if other not in crop:
                sow(other, kind ^ 1)  # FAULT
            elif crop[other] == kind:
                return False
        return True

    for field in graph:
        if field not in crop and not sow(field, 0):
            return None
    return crop
'''),
    ('first_blocker', 'the scan stops one count short, so a cut by the very last byte is missed', '''\
from gridlib import Grid

def first_blocker(cells, size):
    corner = (size - 1, size - 1)
    for n in range(1, len(cells)):  # FAULT
        memory = Grid.from_walls(cells[:n], size, size)
        if memory.route((0, 0), corner) is None:
            return cells[n - 1]
    return None
'''),
    ('shortest_route', 'the walk back stops at the start without adding it, so the route lacks its first cell', '''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    return [(a, b) for a, b in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            if 0 <= a < width and 0 <= b < height and (a, b) not in walls]

def backtrack(came_from, end):
    trail = []
    while came_from[end] is not None:  # FAULT
        trail.insert(0, end)
        end = came_from[end]
    return trail

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    came_from = {start: None}
    line = deque([start])
    while line:
        here = line.popleft()
        if here == goal:
            return backtrack(came_from, goal)
        for there in neighbors(here, walls, width, height):
            if there not in came_from:
                came_from[there] = here
                line.append(there)
    return None
'''),
    ('three_trips', 'a trip with no route is not tested for, so None is added to the total and it crashes', '''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    line = rows[y][1:-1]
    column = [row[x] for row in rows[1:-1]]
    sideways = line[(x - 1 - time) % len(line)] == ">" or line[(x - 1 + time) % len(line)] == "<"
    upright = column[(y - 1 - time) % len(column)] == "v" or column[(y - 1 + time) % len(column)] == "^"
    return sideways or upright

class Basin:
    def __init__(self, rows):
        self.rows = rows
        self.w = len(rows[0]) - 2
        self.h = len(rows) - 2
        self.period = math.lcm(self.w, self.h)
        self.north = (rows[0].index("."), 0)
        self.south = (rows[-1].index("."), self.h + 1)

    def can_stand(self, x, y, t):
        if (x, y) == self.north or (x, y) == self.south:
            return True
        return 1 <= x <= self.w and 1 <= y <= self.h and not has_blizzard(self.rows, x, y, t)

    def moves(self, state):
        (x, y), t = state
        t = (t + 1) % self.period
        tries = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1), (x, y)]
        return [(c, t) for c in tries if self.can_stand(c[0], c[1], t)]

def three_trips(rows):
    b = Basin(rows)
    elapsed = 0
    for origin, dest in [(b.north, b.south), (b.south, b.north), (b.north, b.south)]:
        leg = gridlib.bfs((origin, elapsed % b.period), b.moves, is_goal=lambda s: s[0] == dest)
        elapsed += leg.steps  # FAULT
    return elapsed
'''),
    ('is_wall', 'tests whether the number in binary is odd, not whether its count of 1s is odd', '''\
def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    value = x*x + 3*x + 2*x*y + y + y*y + favorite
    binary = bin(value)[2:]
    odd = int(binary) % 2 == 1  # FAULT
    return odd
'''),
    ('count_within', "the puzzle's 50 is left in as the step limit", '''\
import gridlib

def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    n = x*x + 3*x + 2*x*y + y + y*y + favorite
    return bool(n.bit_count() % 2)

def count_within(favorite, limit):
    def moves(pos):
        for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
            if not is_wall(pos[0] + dx, pos[1] + dy, favorite):
                yield pos[0] + dx, pos[1] + dy

    if is_wall(1, 1, favorite):
        return 0
    result = gridlib.bfs((1, 1), moves, max_steps=50)  # FAULT
    return len(result.distances)
'''),
    ('first_blocker', 'two faults: a list that never cuts the route is not handled, and it returns the byte after the blocker', '''\
from gridlib import Grid

def first_blocker(cells, size):
    def blocked(k):
        return not Grid.from_walls(cells[:k], size, size).route((0, 0), (size - 1, size - 1))

    good, bad = 0, len(cells)  # FAULT
    while bad - good > 1:
        guess = (good + bad) // 2
        if blocked(guess):
            bad = guess
        else:
            good = guess
    return cells[bad]  # FAULT
'''),
    ('cheapest_cost', None, '''\
from collections import defaultdict

def cheapest_cost(costs, start, goal):
    # a timetable: which cells do we arrive at for each total?
    arrivals = defaultdict(list, {0: [start]})
    unclaimed = set(costs) - {start}
    while arrivals:
        total = min(arrivals)
        for x, y in arrivals.pop(total):
            if (x, y) == goal:
                return total
            for cell in unclaimed & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}:
                unclaimed.remove(cell)
                arrivals[total + costs[cell]].append(cell)
'''),
    ('three_trips', "the third trip sets out at the second trip's length, not at the total so far", '''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    w, h = len(rows[0]) - 2, len(rows) - 2
    return (rows[y][(x - 1 - time) % w + 1] == ">" or rows[y][(x - 1 + time) % w + 1] == "<"
            or rows[(y - 1 - time) % h + 1][x] == "v" or rows[(y - 1 + time) % h + 1][x] == "^")

def trip(rows, source, target, leave_at):
    w, h = len(rows[0]) - 2, len(rows) - 2
    p = math.lcm(w, h)

    def nexts(state):
        (x, y), t = state
        t2 = (t + 1) % p
        res = []
        for a, b in [(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if (a, b) in (source, target) or (1 <= a <= w and 1 <= b <= h and not has_blizzard(rows, a, b, t2)):
                res.append(((a, b), t2))
        return res

    return gridlib.bfs((source, leave_at % p), nexts, is_goal=lambda s: s[0] == target).steps

def three_trips(rows):
    A = (rows[0].index("."), 0)
    B = (rows[-1].index("."), len(rows) - 1)
    t1 = trip(rows, A, B, 0)
    if t1 is None:
        return None
    t2 = trip(rows, B, A, t1)
    if t2 is None:
        return None
    t3 = trip(rows, A, B, t2)  # FAULT
    if t3 is None:
        return None
    return t1 + t2 + t3
'''),
    ('count_regions', 'cells that touch only at a corner count as connected', '''\
def count_regions(rows):
    remaining = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    total = 0
    while remaining:
        seed, letter = remaining.popitem()
        stack = [seed]
        while stack:
            x, y = stack.pop()
            around = [(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]  # FAULT
            for cell in around:
                if remaining.get(cell) == letter:
                    del remaining[cell]
                    stack.append(cell)
        total += 1
    return total
'''),
    ('nearest_start', None, '''\
def nearest_start(rows):
    canvas = [list(row) for row in rows]

    def grow(rim):
        if not rim:
            return None
        outer = []
        for x, y in rim:
            for i, j in (x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y):
                if j in range(len(canvas)) and i in range(len(canvas[j])):
                    if canvas[j][i] == "S":
                        return [i, j]
                    if canvas[j][i] != "#":
                        canvas[j][i] = "#"
                        outer.append((i, j))
        return grow(outer)

    return grow([(row.index("G"), y) for y, row in enumerate(rows) if "G" in row])
'''),
    ('neighbors', None, '''\
def neighbors(cell, walls, width, height):
    here = complex(*cell)
    around = [here + turn for turn in (1, 1j, -1, -1j)]
    cells = {(int(z.real), int(z.imag)) for z in around}
    return sorted(c for c in cells.difference(walls) if min(c) >= 0 and c[0] < width and c[1] < height)
'''),
    ('fewest_steps', 'new states are never added to the seen set, so a cycle with no goal in reach never ends', '''\
def fewest_steps(start, neighbors, is_goal):
    seen = {start}
    level = {start}
    depth = 0
    while level:
        if any(is_goal(v) for v in level):
            return depth
        level = {w for v in level for w in neighbors(v) if w not in seen}
        seen.union(level)  # FAULT
        depth = depth + 1
    return None
'''),
    ('nearest_start', 'uses the search only to see which stations can reach G, then picks by distance as the crow flies', '''\
import gridlib
from gridlib import Grid

def nearest_start(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    gx, gy = grid.find("G")[0]
    connected = gridlib.bfs((gx, gy), grid.neighbors).distances
    candidates = [s for s in grid.find("S") if s in connected]
    if len(candidates) == 0:
        return None
    candidates.sort(key=lambda s: abs(s[0] - gx) + abs(s[1] - gy))  # FAULT
    return candidates[0]
'''),
    ('count_regions', "the search reuses x and y, the outer loops' variables, so the scan goes on in the wrong row", '''\
from collections import deque

def count_regions(rows):
    height = len(rows)
    width = len(rows[0])
    visited = set()
    regions = 0
    for y in range(height):
        for x in range(width):
            if (x, y) not in visited:
                regions += 1
                crop = rows[y][x]
                visited.add((x, y))
                queue = deque([(x, y)])
                while queue:
                    x, y = queue.popleft()  # FAULT
                    for a, b in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:  # FAULT
                        if 0 <= a < width and 0 <= b < height and rows[b][a] == crop and (a, b) not in visited:
                            visited.add((a, b))
                            queue.append((a, b))
    return regions
'''),
    ('nearest_start', 'the best distance is never updated, so the last station that can reach G wins', '''\
import gridlib
from gridlib import Grid

def nearest_start(rows):
    town = Grid.parse("\\n".join(rows), walls="#")
    winner = None
    record = 999999
    for station in town.find("S"):
        steps = gridlib.bfs(station, town.neighbors, is_goal=lambda c: town[c] == "G").steps
        if steps is not None and steps < record:
            winner = station  # FAULT
    return winner
'''),
    ('shortest_route', 'the parent is set outside the test for a new cell, so parents are overwritten and the walk back can go round forever', '''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    four = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    return [c for c in four if c[0] in range(width) and c[1] in range(height) and c not in walls]

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    distances = {start: 0}
    parent = {}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            route = [goal]
            while route[-1] != start:
                route.append(parent[route[-1]])
            route.reverse()
            return route
        for nb in neighbors(cell, walls, width, height):
            if nb not in distances:
                distances[nb] = distances[cell] + 1
                queue.append(nb)
            parent[nb] = cell  # FAULT
    return None
'''),
    ('shortest_steps', 'asks whether the current cell is unmarked instead of its neighbor, so nothing ever joins the queue', '''\
from collections import deque

def neighbors(cell, walls, width, height):
    result = []
    for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        nx, ny = cell[0] + dx, cell[1] + dy
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    dist = {start: 0}
    q = deque([start])
    while q:
        current = q.popleft()
        if current == goal:
            return dist[current]
        for nxt in neighbors(current, walls, width, height):
            if current not in dist:  # FAULT
                dist[nxt] = dist[current] + 1
                q.append(nxt)
    return None
'''),
    ('crossing_time', 'expects the layer to run dry when there is no route, but one can wait in the entrance forever, so it never ends', '''\
def has_blizzard(rows, x, y, time):
    w, h = len(rows[0]) - 2, len(rows) - 2
    return (rows[y][(x - 1 - time) % w + 1] == ">" or rows[y][(x - 1 + time) % w + 1] == "<"
            or rows[(y - 1 - time) % h + 1][x] == "v" or rows[(y - 1 + time) % h + 1][x] == "^")

def crossing_time(rows):
    last = len(rows) - 1
    entrance = (rows[0].index("."), 0)
    leave = (rows[last].index("."), last)
    could_be = {entrance}
    clock = 0
    while could_be:  # FAULT
        if leave in could_be:
            return clock
        clock += 1
        after = set()
        for x, y in could_be:
            for a, b in [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
                if (a, b) in (entrance, leave):
                    after.add((a, b))
                elif 0 < b < last and rows[b][a] != "#" and not has_blizzard(rows, a, b, clock):
                    after.add((a, b))
        could_be = after
    return None
'''),
    ('shortest_steps', 'the numpy table is made with shape (width, height) but indexed [y, x], which fails on maps that are not square', '''\
import numpy as np
from collections import deque

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    table = np.full((width, height), -1)  # FAULT
    table[start[1], start[0]] = 0
    todo = deque([start])
    while todo:
        x, y = todo.popleft()
        for i, j in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= i < width and 0 <= j < height and (i, j) not in walls and table[j, i] == -1:
                table[j, i] = table[y, x] + 1
                todo.append((i, j))
    steps = table[goal[1], goal[0]]
    return None if steps == -1 else steps
'''),
    ('is_wall', '`and` for `or`: only cells with both coordinates negative are made walls', '''\
def is_wall(x, y, favorite):
    if x < 0 and y < 0:  # FAULT
        return True
    number = x*x + 3*x + 2*x*y + y + y*y + favorite
    ones = bin(number).count("1")
    if ones % 2 == 0:
        return False
    else:
        return True
'''),
    ('has_blizzard', 'the wrapping helper does not add the 1 back', '''\
def wrap(position, length):
    return (position - 1) % length  # FAULT

def has_blizzard(rows, x, y, time):
    height, width = len(rows) - 2, len(rows[0]) - 2
    from_left = rows[y][wrap(x - time, width)]
    from_right = rows[y][wrap(x + time, width)]
    from_above = rows[wrap(y - time, height)][x]
    from_below = rows[wrap(y + time, height)][x]
    return from_left == ">" or from_right == "<" or from_above == "v" or from_below == "^"
'''),
    ('crossing_time', 'two faults: the exit is assumed to be at the right-hand end, and the period is taken as the larger side instead of the lcm', '''\
import gridlib

def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    for symbol, dx, dy in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        if rows[(y - 1 - dy * time) % height + 1][(x - 1 - dx * time) % width + 1] == symbol:
            return True
    return False

def crossing_time(rows):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    period = max(width, height)  # FAULT
    start = (rows[0].index("."), 0)
    finish = (width, height + 1)  # FAULT

    def neighbors(state):
        cell, time = state
        time = (time + 1) % period
        states = []
        for dx, dy in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]:
            x, y = cell[0] + dx, cell[1] + dy
            inside = 1 <= x <= width and 1 <= y <= height
            if (x, y) in [start, finish] or (inside and not has_blizzard(rows, x, y, time)):
                states.append(((x, y), time))
        return states

    def is_goal(state):
        return state[0] == finish

    return gridlib.bfs((start, 0), neighbors, is_goal=is_goal).steps
'''),
    ('shortest_route', 'extends the first cell of the path instead of the last', '''\
def neighbors(cell, walls, width, height):
    lst = []
    for step in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        new = (cell[0] + step[0], cell[1] + step[1])
        if new in walls or new[0] < 0 or new[1] < 0 or new[0] >= width or new[1] >= height:
            continue
        lst.append(new)
    return lst

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    paths = [[start]]
    visited = [start]
    while paths != []:
        path = paths.pop(0)
        if path[-1] == goal:
            return path
        for n in neighbors(path[0], walls, width, height):  # FAULT
            if n not in visited:
                visited.append(n)
                paths.append(path + [n])
    return None
'''),
    ('three_trips', 'the helper returns the minute of arrival, and the loop adds it to the clock as if it were a duration', '''\
from collections import deque
import math

def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    for symbol, dx, dy in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        if rows[(y - 1 - dy * time) % height + 1][(x - 1 - dx * time) % width + 1] == symbol:
            return True
    return False

def arrival(rows, frm, to, now):
    period = math.lcm(len(rows) - 2, len(rows[0]) - 2)
    todo = deque([(frm, now)])
    visited = {(frm, now % period)}
    while todo:
        (x, y), t = todo.popleft()
        if (x, y) == to:
            return t
        for c in [(x, y), (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)]:
            if c != frm and c != to:
                if not (0 < c[0] < len(rows[0]) - 1 and 0 < c[1] < len(rows) - 1):
                    continue
                if has_blizzard(rows, c[0], c[1], t + 1):
                    continue
            if (c, (t + 1) % period) not in visited:
                visited.add((c, (t + 1) % period))
                todo.append((c, t + 1))
    return None

def three_trips(rows):
    here = (rows[0].index("."), 0)
    there = (rows[-1].index("."), len(rows) - 1)
    clock = 0
    for i in range(3):
        result = arrival(rows, here, there, clock)
        if result is None:
            return None
        clock += result  # FAULT
        here, there = there, here
    return clock
'''),
    ('count_within', None, '''\
import numpy as np

def is_wall(x, y, favorite):
    return x < 0 or y < 0 or bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def count_within(favorite, limit):
    n = limit + 2  # nobody gets past column or row 1 + limit
    floor = np.array([[not is_wall(x, y, favorite) for x in range(n)] for y in range(n)])
    wet = np.zeros((n, n), dtype=bool)
    wet[1, 1] = floor[1, 1]
    for _ in range(limit):
        p = np.pad(wet, 1)
        wet = floor & (wet | p[:-2, 1:-1] | p[2:, 1:-1] | p[1:-1, :-2] | p[1:-1, 2:])
    return wet.sum()
'''),
    ('count_within', 'counts the cells exactly `limit` steps away, not at most that far', '''\
import gridlib

def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    return bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 != 0

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0

    def office_neighbors(cell):
        x, y = cell
        return [c for c in [(x+1, y), (x-1, y), (x, y+1), (x, y-1)] if not is_wall(c[0], c[1], favorite)]

    search = gridlib.bfs((1, 1), office_neighbors, max_steps=limit)
    total = 0
    for cell, steps in search.distances.items():
        if steps == limit:  # FAULT
            total += 1
    return total
'''),
    ('has_blizzard', 'takes any arrow at an upwind place for a hit, whichever way it points', '''\
def has_blizzard(rows, x, y, time):
    W = len(rows[0]) - 2
    H = len(rows) - 2
    places = [
        ((x - 1 - time) % W + 1, y),
        ((x - 1 + time) % W + 1, y),
        (x, (y - 1 - time) % H + 1),
        (x, (y - 1 + time) % H + 1),
    ]
    return any(rows[j][i] in "<>^v" for i, j in places)  # FAULT
'''),
    ('shortest_steps', None, '''\
def shortest_steps(walls, width, height, start, goal):
    # keep lowering the numbers until nothing changes
    BIG = 10 ** 9
    number = {(x, y): BIG for x in range(width) for y in range(height) if (x, y) not in walls}
    if start not in number:
        return None
    number[start] = 0
    changed = True
    while changed:
        changed = False
        for x, y in number:
            lowest = min(number.get(c, BIG) for c in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])
            if lowest + 1 < number[x, y]:
                number[x, y] = lowest + 1
                changed = True
    return number[goal] if number.get(goal, BIG) < BIG else None
'''),
    ('neighbors', 'the helper tests the original cell against the walls, not the candidate', '''\
def neighbors(cell, walls, width, height):
    def ok(spot):
        inside = spot[0] in range(width) and spot[1] in range(height)
        return inside and cell not in walls  # FAULT

    x, y = cell
    return list(filter(ok, [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]))
'''),
    ('three_trips', 'keeps one seen set for all three trips, so states used on an earlier trip are barred on a later one', '''\
import math

def has_blizzard(rows, x, y, time):
    w, h = len(rows[0]) - 2, len(rows) - 2
    return (rows[y][(x - 1 - time) % w + 1] == ">" or rows[y][(x - 1 + time) % w + 1] == "<"
            or rows[(y - 1 - time) % h + 1][x] == "v" or rows[(y - 1 + time) % h + 1][x] == "^")

def three_trips(rows):
    cols, lines = len(rows[0]) - 2, len(rows) - 2
    repeat = math.lcm(cols, lines)
    up = (rows[0].index("."), 0)
    down = (rows[-1].index("."), lines + 1)
    seen = {(up, 0)}
    layer = [up]
    minute = 0
    for target in [down, up, down]:
        while target not in layer:
            minute += 1
            fresh = []
            for x, y in layer:
                for p in [(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
                    inside = 1 <= p[0] <= cols and 1 <= p[1] <= lines
                    ok = p in (up, down) or (inside and not has_blizzard(rows, p[0], p[1], minute))
                    if ok and (p, minute % repeat) not in seen:
                        seen.add((p, minute % repeat))
                        fresh.append(p)
            if not fresh:
                return None
            layer = fresh
        layer = [target]  # FAULT
    return minute
'''),
    ('first_blocker', 'takes a byte that lands on the current shortest route to block the way, without looking for another route', '''\
from gridlib import Grid

def first_blocker(cells, size):
    start = (0, 0)
    end = (size - 1, size - 1)
    for i, b in enumerate(cells):
        way = Grid.from_walls(cells[:i], size, size).route(start, end)
        if b in way:  # FAULT
            return b
    return None
'''),
    ('has_blizzard', 'the look-up for ^ wraps round the width instead of the height', '''\
def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    if rows[y][(x - 1 - time) % w + 1] == ">":
        return True
    if rows[y][(x - 1 + time) % w + 1] == "<":
        return True
    if rows[(y - 1 - time) % h + 1][x] == "v":
        return True
    if rows[(y - 1 + time) % w + 1][x] == "^":  # FAULT
        return True
    return False
'''),
    ('has_blizzard', 'stores one blizzard per cell as it moves them, so blizzards that meet wipe each other out', '''\
def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    storms = {}
    for r in range(1, height + 1):
        for c in range(1, width + 1):
            if rows[r][c] != ".":
                storms[(c, r)] = rows[r][c]
    for minute in range(time % (width * height)):
        moved = {}
        for (c, r), kind in storms.items():
            if kind == ">":
                c = c + 1 if c < width else 1
            elif kind == "<":
                c = c - 1 if c > 1 else width
            elif kind == "v":
                r = r + 1 if r < height else 1
            else:
                r = r - 1 if r > 1 else height
            moved[(c, r)] = kind  # FAULT
        storms = moved
    return (x, y) in storms
'''),
]
ONE_SLIP = [0, 1, 5, 8, 17, 18, 21, 22, 23, 25, 29, 31, 32, 33, 35, 36, 37, 38, 39, 43, 44, 46, 47, 48, 49, 53, 55, 56, 57, 58, 59, 61, 64, 68, 70, 71, 72, 73, 75, 76, 77, 79, 80, 85, 88]
NO_SEARCH = [
    ('shortest_steps', '''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls or goal in walls:
        return None
    return abs(goal[0] - start[0]) + abs(goal[1] - start[1])
'''),
    ('shortest_steps', '''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    x, y = start
    steps = 0
    while (x, y) != goal:
        dx = (goal[0] > x) - (goal[0] < x)
        dy = (goal[1] > y) - (goal[1] < y)
        if dx and (x + dx, y) not in walls:
            x += dx
        elif dy and (x, y + dy) not in walls:
            y += dy
        else:
            return None
        steps += 1
    return steps
'''),
    ('shortest_steps', '''\
def shortest_steps(walls, width, height, start, goal):
    return width + height - 2
'''),
    ('shortest_route', '''\
def shortest_route(walls, width, height, start, goal):
    x, y = start
    route = [start]
    while x != goal[0]:
        x += 1 if goal[0] > x else -1
        route.append((x, y))
    while y != goal[1]:
        y += 1 if goal[1] > y else -1
        route.append((x, y))
    for cell in route:
        if cell in walls:
            return None
    return route
'''),
    ('shortest_route', '''\
def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    return [start, goal]
'''),
    ('fewest_steps', '''\
def fewest_steps(start, neighbors, is_goal):
    state = start
    for count in range(100):
        if is_goal(state):
            return count
        choices = list(neighbors(state))
        if not choices:
            break
        state = choices[0]
    return None
'''),
    ('fewest_steps', '''\
def fewest_steps(start, neighbors, is_goal):
    if is_goal(start):
        return 0
    return 1
'''),
    ('first_blocker', '''\
def first_blocker(cells, size):
    return cells[-1] if len(cells) >= size else None
'''),
    ('first_blocker', '''\
def first_blocker(cells, size):
    fallen = set()
    for x, y in cells:
        fallen.add((x, y))
        if (x, y) in [(0, 0), (size - 1, size - 1)]:
            return (x, y)
        if all((i, y) in fallen for i in range(size)) or all((x, i) in fallen for i in range(size)):
            return (x, y)
    return None
'''),
    ('count_within', '''\
def is_wall(x, y, favorite):
    return x < 0 or y < 0 or bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    count = 0
    for x in range(limit + 2):
        for y in range(limit + 2):
            if abs(x - 1) + abs(y - 1) <= limit and not is_wall(x, y, favorite):
                count += 1
    return count
'''),
    ('count_within', '''\
def count_within(favorite, limit):
    return 127
'''),
    ('crossing_time', '''\
def crossing_time(rows):
    sideways = abs(rows[0].index(".") - rows[-1].index("."))
    return sideways + len(rows) - 1
'''),
    ('three_trips', '''\
def three_trips(rows):
    calm = len(rows) - 1 + abs(rows[-1].find(".") - rows[0].find("."))
    storms = sum(ch in "<>^v" for row in rows for ch in row)
    return 3 * calm + storms
'''),
    ('cheapest_cost', '''\
def cheapest_cost(costs, start, goal):
    here, bill, walked = start, 0, [start]
    while here != goal:
        x, y = here
        ways = [c for c in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)] if c in costs and c not in walked]
        if not ways:
            return None
        here = min(ways, key=costs.get)
        walked.append(here)
        bill += costs[here]
    return bill
'''),
    ('cheapest_cost', '''\
def cheapest_cost(costs, start, goal):
    if goal not in costs:
        return None
    return sum(costs.values()) - costs[start]
'''),
    ('keys_and_doors', '''\
def keys_and_doors(rows):
    where = {ch: (x, y) for y, row in enumerate(rows) for x, ch in enumerate(row)}
    stops = ["S"] + [k for k in "abcdef" if k in where and k.upper() in where] + ["G"]
    total = 0
    for a, b in zip(stops, stops[1:]):
        total += abs(where[a][0] - where[b][0]) + abs(where[a][1] - where[b][1])
    return total
'''),
    ('nearest_start', '''\
import math
from gridlib import Grid

def nearest_start(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    fire = grid.find("G")[0]
    return min(grid.find("S"), key=lambda s: math.dist(s, fire))
'''),
    ('count_regions', '''\
def count_regions(rows):
    return len(set("".join(rows)))
'''),
    ('count_regions', '''\
def count_regions(rows):
    corners = 0
    for y in range(len(rows)):
        for x in range(len(rows[y])):
            like_left = x > 0 and rows[y][x - 1] == rows[y][x]
            like_above = y > 0 and rows[y - 1][x] == rows[y][x]
            if not like_left and not like_above:
                corners += 1
    return corners
'''),
    ('two_colors', '''\
def two_colors(graph):
    colors = {vertex: i % 2 for i, vertex in enumerate(graph)}
    if any(colors[a] == colors[b] for a in graph for b in graph[a]):
        return None
    return colors
'''),
]
