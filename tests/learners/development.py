# ruff: noqa: E501, C408 (the attempts are kept as they were written)
# fmt: off
"""Model-written and model-labelled attempts, on which the checker was developed."""

ATTEMPTS = [
    dict(
        exercise='count_within',
        verdict='wrong',
        fault="the puzzle's 50 is left in the place of limit",
        source='''\
import gridlib

def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    n = x*x + 3*x + 2*x*y + y + y*y + favorite
    return bin(n).count("1") % 2 == 1

def count_within(favorite, limit):
    """Return how many cells are at most `limit` steps from (1, 1), or 0 if that is a wall."""
    if is_wall(1, 1, favorite) == True:
        return 0

    def office_neighbors(c):
        four = [(c[0] + 1, c[1]), (c[0] - 1, c[1]), (c[0], c[1] + 1), (c[0], c[1] - 1)]
        return [(i, j) for i, j in four if is_wall(i, j, favorite) == False]

    reached = gridlib.bfs((1, 1), office_neighbors, max_steps=50).distances
    return len(reached)
''',
    ),
    dict(
        exercise='count_within',
        verdict='wrong',
        fault='its neighbors function wants favorite, which bfs does not pass',
        source='''\
import gridlib

def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    n = x*x + 3*x + 2*x*y + y + y*y + favorite
    return bin(n).count("1") % 2 == 1

def open_cells(cell, favorite):
    x, y = cell
    return [(a, b) for a, b in [(x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)] if not is_wall(a, b, favorite)]

def count_within(favorite, limit):
    start = (1, 1)
    if is_wall(start[0], start[1], favorite):
        return 0
    result = gridlib.bfs(start, open_cells, max_steps=limit)
    return len(result.distances)
''',
    ),
    dict(
        exercise='nearest_start',
        verdict='right',
        fault=None,
        source='''\
from gridlib import Grid

def nearest_start(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    goal = grid.find("G")[0]
    candidates = []
    for s in grid.find("S"):
        route = grid.route(s, goal)
        if route:
            candidates.append((len(route), s))
    if not candidates:
        return None
    candidates.sort()
    return candidates[0][1]
''',
    ),
    dict(
        exercise='nearest_start',
        verdict='wrong',
        fault='returns the wrong end of the path',
        source='''\
import gridlib
from gridlib import Grid

def nearest_start(rows):
    town = Grid.parse("\\n".join(rows), walls="#")
    stations = town.find("S")
    fire = town.find("G")[0]
    result = gridlib.bfs(stations, town.neighbors, is_goal=lambda c: c == fire)
    if result.steps == None:
        return None
    return result.path[-1]
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='wrong',
        fault='return None is indented into the while loop',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    around = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]
    return [c for c in around if c not in walls and c[0] in range(width) and c[1] in range(height)]

def shortest_steps(walls, width, height, start, goal):
    """Return the fewest steps to `goal`, or None if there is no route or `start` is a wall."""
    if start in walls:
        return None
    dist = {start: 0}
    q = deque([start])
    while q:
        cell = q.popleft()
        if cell == goal:
            return dist[cell]
        for nb in neighbors(cell, walls, width, height):
            if nb not in dist:
                dist[nb] = dist[cell] + 1
                q.append(nb)
        return None
''',
    ),
    dict(
        exercise='three_trips',
        verdict='wrong',
        fault="the third trip starts at the second trip's length, not at the total",
        source='''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    if rows[y][(x - 1 - time) % w + 1] == ">":
        return True
    if rows[y][(x - 1 + time) % w + 1] == "<":
        return True
    if rows[(y - 1 - time) % h + 1][x] == "v":
        return True
    if rows[(y - 1 + time) % h + 1][x] == "^":
        return True
    return False

def three_trips(rows):
    w, h = len(rows[0]) - 2, len(rows) - 2
    period = math.lcm(w, h)
    A = (rows[0].index("."), 0)
    B = (rows[-1].index("."), h + 1)

    def neighbors(state):
        (x, y), t = state
        t = (t + 1) % period
        result = []
        for nx, ny in [(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if (nx, ny) in [A, B]:
                result.append(((nx, ny), t))
            elif 1 <= nx <= w and 1 <= ny <= h and not has_blizzard(rows, nx, ny, t):
                result.append(((nx, ny), t))
        return result

    t1 = gridlib.bfs((A, 0), neighbors, is_goal=lambda s: s[0] == B).steps
    if t1 is None:
        return None
    t2 = gridlib.bfs((B, t1 % period), neighbors, is_goal=lambda s: s[0] == A).steps
    if t2 is None:
        return None
    t3 = gridlib.bfs((A, t2 % period), neighbors, is_goal=lambda s: s[0] == B).steps
    if t3 is None:
        return None
    return t1 + t2 + t3
''',
    ),
    dict(
        exercise='fewest_steps',
        verdict='wrong',
        fault='deque(start) for deque([start])',
        source='''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    steps = {start: 0}
    waiting = deque(start)
    while waiting:
        s = waiting.popleft()
        if is_goal(s):
            return steps[s]
        for t in neighbors(s):
            if t not in steps:
                steps[t] = steps[s] + 1
                waiting.append(t)
    return None
''',
    ),
    dict(
        exercise='three_trips',
        verdict='wrong',
        fault='starts every trip at minute 0, as if the blizzards were reset',
        source='''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    if rows[y][(x - 1 - time) % w + 1] == ">":
        return True
    if rows[y][(x - 1 + time) % w + 1] == "<":
        return True
    if rows[(y - 1 - time) % h + 1][x] == "v":
        return True
    if rows[(y - 1 + time) % h + 1][x] == "^":
        return True
    return False

def one_way(rows, start, goal):
    w = len(rows[0]) - 2
    h = len(rows) - 2

    def nexts(state):
        (x, y), t = state
        t = (t + 1) % math.lcm(w, h)
        for c in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1), (x, y)]:
            if c in (start, goal):
                yield c, t
            elif c[0] in range(1, w + 1) and c[1] in range(1, h + 1) and not has_blizzard(rows, *c, t):
                yield c, t

    return gridlib.bfs((start, 0), nexts, is_goal=lambda state: state[0] == goal).steps

def three_trips(rows):
    gate1 = (rows[0].index("."), 0)
    gate2 = (rows[-1].index("."), len(rows) - 1)
    there = one_way(rows, gate1, gate2)
    back = one_way(rows, gate2, gate1)
    if there is None or back is None:
        return None
    return there + back + there
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='wrong',
        fault='the priority is the cost of one step, not the cost so far',
        source='''\
from heapq import heappop, heappush

def beside(cell, costs):
    x, y = cell
    return [c for c in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if c in costs]

def cheapest_cost(costs, start, goal):
    """Return the least total cost from `start` to `goal`, or None if there is no route."""
    lowest = {start: 0}
    heap = []
    heappush(heap, (0, start))
    while len(heap) > 0:
        current = heappop(heap)[1]
        if current == goal:
            return lowest[goal]
        for nb in beside(current, costs):
            new_cost = lowest[current] + costs[nb]
            if nb not in lowest or new_cost < lowest[nb]:
                lowest[nb] = new_cost
                heappush(heap, (costs[nb], nb))
    return None
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='right',
        fault=None,
        source='''\
import math

def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    left = rows[y][(x - 1 - time) % width + 1]
    right = rows[y][(x - 1 + time) % width + 1]
    above = rows[(y - 1 - time) % height + 1][x]
    below = rows[(y - 1 + time) % height + 1][x]
    return left == '>' or right == '<' or above == 'v' or below == '^'

def crossing_time(rows):
    w, h = len(rows[0]) - 2, len(rows) - 2
    top, bottom = (rows[0].index("."), 0), (rows[-1].index("."), h + 1)
    cycle = math.lcm(w, h)
    been = [set() for _ in range(cycle)]
    could_be = {top}
    minute = 0
    while could_be:
        if bottom in could_be:
            return minute
        been[minute % cycle] |= could_be
        minute += 1
        after = set()
        for x, y in could_be:
            for a, b in (x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if (a, b) in (top, bottom) or (0 < a <= w and 0 < b <= h and not has_blizzard(rows, a, b, minute)):
                    after.add((a, b))
        could_be = after - been[minute % cycle]
    return None
''',
    ),
    dict(
        exercise='shortest_route',
        verdict='wrong',
        fault='leaves the start out of the route',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    around = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]
    return [c for c in around if c not in walls and c[0] in range(width) and c[1] in range(height)]

def trace_back(parent, start, goal):
    route = []
    cell = goal
    while cell != start:
        route.insert(0, cell)
        cell = parent[cell]
    return route

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    distances = {start: 0}
    parent = {}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return trace_back(parent, start, goal)
        for neighbor in neighbors(cell, walls, width, height):
            if neighbor not in distances:
                distances[neighbor] = distances[cell] + 1
                parent[neighbor] = cell
                queue.append(neighbor)
    return None
''',
    ),
    dict(
        exercise='keys_and_doors',
        verdict='wrong',
        fault='marks cells, not states, so cannot walk back with a key',
        source='''\
def keys_and_doors(rows):
    for y in range(len(rows)):
        if "S" in rows[y]:
            sx, sy = rows[y].index("S"), y
    queue = [(sx, sy, "", 0)]
    visited = {(sx, sy)}
    while queue:
        x, y, keys, steps = queue.pop(0)
        if rows[y][x] == "G":
            return steps
        for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if not (0 <= ny < len(rows) and 0 <= nx < len(rows[0])):
                continue
            c = rows[ny][nx]
            if c == "#" or (c in "ABCDEF" and c.lower() not in keys):
                continue
            if (nx, ny) not in visited:
                visited.add((nx, ny))
                queue.append((nx, ny, keys + c if c in "abcdef" else keys, steps + 1))
    return None
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='wrong',
        fault='judges a move by the minute at which it begins',
        source='''\
from collections import deque
from math import lcm

def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    left = rows[y][(x - 1 - time) % width + 1]
    right = rows[y][(x - 1 + time) % width + 1]
    above = rows[(y - 1 - time) % height + 1][x]
    below = rows[(y - 1 + time) % height + 1][x]
    return left == '>' or right == '<' or above == 'v' or below == '^'

def crossing_time(rows):
    height = len(rows) - 2
    width = len(rows[0]) - 2
    repeat = lcm(width, height)
    x0 = rows[0].index('.')
    queue = deque([(x0, 0, 0)])
    seen = {(x0, 0, 0)}
    while queue:
        x, y, minute = queue.popleft()
        if y == height + 1:
            return minute
        for a, b in [(x, y + 1), (x + 1, y), (x, y), (x - 1, y), (x, y - 1)]:
            if b < 0 or rows[b][a] == '#':
                continue
            if 1 <= b <= height and has_blizzard(rows, a, b, minute):
                continue
            key = (a, b, (minute + 1) % repeat)
            if key not in seen:
                seen.add(key)
                queue.append((a, b, minute + 1))
    return None
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='wrong',
        fault='takes a byte on the current shortest route to be the blocker',
        source='''\
from gridlib import Grid

def first_blocker(cells, size):
    start = (0, 0)
    end = (size - 1, size - 1)
    fallen = []
    for byte in cells:
        path = Grid.from_walls(fallen, size, size).route(start, end)
        if byte in path:
            return byte
        fallen.append(byte)
    return None
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='wrong',
        fault='returns the byte after the blocker',
        source='''\
from gridlib import Grid

def first_blocker(cells, size):
    def can_escape(n):
        g = Grid.from_walls(cells[:n], size, size)
        return g.route((0, 0), (size - 1, size - 1)) is not None

    if can_escape(len(cells)):
        return None
    lo = 0
    hi = len(cells)
    while hi - lo > 1:
        mid = (lo + hi) // 2
        if can_escape(mid):
            lo = mid
        else:
            hi = mid
    return cells[hi]
''',
    ),
    dict(
        exercise='fewest_steps',
        verdict='wrong',
        fault='compares the state with the function is_goal',
        source='''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    """Return the fewest steps from `start` to a goal, or None if no goal can be reached."""
    distances = {start: 0}
    queue = deque([start])
    while len(queue) != 0:
        cell = queue.popleft()
        if cell == is_goal:
            return distances[cell]
        for n in neighbors(cell):
            if n not in distances.keys():
                distances[n] = distances[cell] + 1
                queue.append(n)
    return None
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='wrong',
        fault='any arrow upwind counts, whichever way it points',
        source='''\
def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    upwind = [
        rows[y][(x - 1 - time) % width + 1],
        rows[y][(x - 1 + time) % width + 1],
        rows[(y - 1 - time) % height + 1][x],
        rows[(y - 1 + time) % height + 1][x],
    ]
    return any(symbol in "<>^v" for symbol in upwind)
''',
    ),
    dict(
        exercise='nearest_start',
        verdict='wrong',
        fault='never updates the best distance, so returns the last start that has a route',
        source='''\
import gridlib
from gridlib import Grid

def nearest_start(rows):
    """Return the (x, y) of an S with the fewest steps to G, or None if no S can reach G."""
    grid = Grid.parse("\\n".join(rows), walls="#")
    best = None
    best_steps = 999999
    for s in grid.find("S"):
        steps = gridlib.bfs(s, grid.neighbors, is_goal=lambda cell: grid[cell] == "G").steps
        if steps is not None and steps < best_steps:
            best = s
    return best
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='wrong',
        fault='takes y to count upward in the table of winds',
        source='''\
WINDS = {">": (1, 0), "<": (-1, 0), "^": (0, 1), "v": (0, -1)}

def has_blizzard(rows, x, y, time):
    """Return True if any blizzard is on (x, y) at minute `time`."""
    width = len(rows[0]) - 2
    height = len(rows) - 2
    for arrow, (dx, dy) in WINDS.items():
        from_x = (x - 1 - dx * time) % width + 1
        from_y = (y - 1 - dy * time) % height + 1
        if rows[from_y][from_x] == arrow:
            return True
    return False
''',
    ),
    dict(
        exercise='count_regions',
        verdict='wrong',
        fault='the count goes up for every cell, outside the if',
        source='''\
import gridlib
from gridlib import Grid

def count_regions(rows):
    farm = Grid.parse("\\n".join(rows), walls="#")

    def same_crop(cell):
        return [n for n in farm.neighbors(cell) if farm[n] == farm[cell]]

    region_of = {}
    number = 0
    for cell in farm:
        if cell not in region_of:
            for found in gridlib.bfs(cell, same_crop).distances:
                region_of[found] = number
        number += 1
    return number
''',
    ),
    dict(
        exercise='two_colors',
        verdict='wrong',
        fault='return colors is indented into the loop over the components',
        source='''\
from collections import deque

def two_colors(graph):
    colors = {}
    for v in graph:
        if v in colors:
            continue
        colors[v] = 0
        queue = deque([v])
        while queue:
            a = queue.popleft()
            for b in graph[a]:
                if b not in colors:
                    colors[b] = 1 - colors[a]
                    queue.append(b)
                elif colors[b] == colors[a]:
                    return None
        return colors
    return colors
''',
    ),
    dict(
        exercise='three_trips',
        verdict='wrong',
        fault='adds up arrival times that already include the earlier trips',
        source='''\
from collections import deque
from math import lcm

def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    left = rows[y][(x - 1 - time) % width + 1]
    right = rows[y][(x - 1 + time) % width + 1]
    above = rows[(y - 1 - time) % height + 1][x]
    below = rows[(y - 1 + time) % height + 1][x]
    return left == '>' or right == '<' or above == 'v' or below == '^'

def travel(rows, source, target, clock):
    width, height = len(rows[0]) - 2, len(rows) - 2
    period = lcm(width, height)
    q = deque([(source, clock)])
    seen = set()
    while q:
        (x, y), t = q.popleft()
        if (x, y) == target:
            return t
        for c in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1), (x, y)]:
            ok = c == source or c == target
            if 1 <= c[0] <= width and 1 <= c[1] <= height:
                ok = not has_blizzard(rows, c[0], c[1], t + 1)
            if ok and (c, (t + 1) % period) not in seen:
                seen.add((c, (t + 1) % period))
                q.append((c, t + 1))
    return None

def three_trips(rows):
    here = (rows[0].index('.'), 0)
    there = (rows[-1].index('.'), len(rows) - 1)
    total = 0
    for trip in range(3):
        result = travel(rows, here, there, total)
        if result is None:
            return None
        total += result
        here, there = there, here
    return total
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='wrong',
        fault='two faults: never asks whether the start is a wall, and assumes that some byte cuts the route',
        source='''\
from collections import deque

def first_blocker(cells, size):
    def blocked(k):
        walls = set(cells[:k])
        seen = {(0, 0)}
        q = deque([(0, 0)])
        while q:
            x, y = q.popleft()
            for p in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
                if 0 <= p[0] < size and 0 <= p[1] < size and p not in walls and p not in seen:
                    seen.add(p)
                    q.append(p)
        return (size - 1, size - 1) not in seen

    left, right = 0, len(cells)
    while left + 1 < right:
        m = (left + right) // 2
        if blocked(m):
            right = m
        else:
            left = m
    return cells[left]
''',
    ),
    dict(
        exercise='count_within',
        verdict='right',
        fault=None,
        source='''\
def is_wall(x, y, favorite):
    ones = bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count('1')
    return min(x, y) < 0 or ones % 2 != 0

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    everything = {(1, 1)}
    rim = {(1, 1)}
    for _ in range(limit):
        beside = {(x + dx, y + dy) for x, y in rim for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]}
        rim = {(x, y) for x, y in beside - everything if not is_wall(x, y, favorite)}
        everything |= rim
    return len(everything)
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='wrong',
        fault='pays for the cell that it leaves, not the one that it enters',
        source='''\
from heapq import heappop, heappush
from math import inf

def cheapest_cost(costs, start, goal):
    settled, best = {}, {start: 0}
    heap = [(0, start)]
    while heap and goal not in settled:
        _, here = heappop(heap)
        if here in settled:
            continue
        settled[here] = best[here]
        x, y = here
        for there in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if there in costs:
                offer = best[here] + costs[here]
                if there not in settled and offer < best.get(there, inf):
                    best[there] = offer
                    heappush(heap, (offer, there))
    return settled.get(goal)
''',
    ),
    dict(
        exercise='is_wall',
        verdict='wrong',
        fault='tests whether the number is odd, not its count of 1s',
        source='''\
def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    num = x*x + 3*x + 2*x*y + y + y*y + favorite
    b = bin(num)[2:]
    # even = open, odd = wall
    return int(b) % 2 != 0
''',
    ),
    dict(
        exercise='count_within',
        verdict='wrong',
        fault='recursive flood never returns to a cell that it first reached the long way',
        source='''\
def is_wall(x, y, favorite):
    ones = bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count('1')
    return min(x, y) < 0 or ones % 2 != 0

def spread(x, y, steps_left, favorite, found):
    if steps_left < 0 or is_wall(x, y, favorite):
        return
    if (x, y) in found:
        return
    found.add((x, y))
    spread(x + 1, y, steps_left - 1, favorite, found)
    spread(x, y + 1, steps_left - 1, favorite, found)
    spread(x - 1, y, steps_left - 1, favorite, found)
    spread(x, y - 1, steps_left - 1, favorite, found)

def count_within(favorite, limit):
    found = set()
    spread(1, 1, limit, favorite, found)
    return len(found)
''',
    ),
    dict(
        exercise='count_regions',
        verdict='wrong',
        fault='replaces the seen cells with the latest region, in place of adding it',
        source='''\
import gridlib
from gridlib import Grid

def count_regions(rows):
    """Return the number of regions, where a region is a connected patch of one letter."""
    grid = Grid.parse("\\n".join(rows), walls="#")

    def nbrs(a):
        keep = []
        for b in grid.neighbors(a):
            if grid[a] == grid[b]:
                keep.append(b)
        return keep

    seen = set()
    total = 0
    for c in grid:
        if c not in seen:
            total = total + 1
            seen = set(gridlib.bfs(c, nbrs).distances)
    return total
''',
    ),
    dict(
        exercise='is_wall',
        verdict='wrong',
        fault='the loop stops before the highest bit',
        source='''\
def count_ones(n):
    count = 0
    while n > 1:
        count += n % 2
        n = n // 2
    return count

def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    return count_ones(x*x + 3*x + 2*x*y + y + y*y + favorite) % 2 == 1
''',
    ),
    dict(
        exercise='count_regions',
        verdict='wrong',
        fault='marks cells of other letters as seen when it looks at them',
        source='''\
from gridlib import Grid

def count_regions(rows):
    field = Grid.parse("\\n".join(rows), walls="#")
    checked = []
    patches = []
    for first in field:
        if first in checked:
            continue
        checked.append(first)
        patch = [first]
        for cell in patch:
            for other in field.neighbors(cell):
                if other not in checked:
                    checked.append(other)
                    if field[other] == field[first]:
                        patch.append(other)
        patches.append(patch)
    return len(patches)
''',
    ),
    dict(
        exercise='count_within',
        verdict='wrong',
        fault='goes one layer past the limit',
        source='''\
from collections import deque

def is_wall(x, y, favorite):
    ones = bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count('1')
    return min(x, y) < 0 or ones % 2 != 0

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    dist = {(1, 1): 0}
    queue = deque([(1, 1)])
    while queue:
        x, y = queue.popleft()
        if dist[(x, y)] > limit:
            break
        for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            new = (x + dx, y + dy)
            if new not in dist and not is_wall(*new, favorite):
                dist[new] = dist[(x, y)] + 1
                queue.append(new)
    return len(dist)
''',
    ),
    dict(
        exercise='shortest_route',
        verdict='right',
        fault=None,
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        nx, ny = x + dx, y + dy
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_route(walls, width, height, start, goal):
    if start in walls or goal in walls:
        return None
    # ripple out from the goal, then walk downhill from the start
    d = {goal: 0}
    todo = deque([goal])
    while todo:
        c = todo.popleft()
        for n in neighbors(c, walls, width, height):
            if n not in d:
                d[n] = d[c] + 1
                todo.append(n)
    if start not in d:
        return None
    route = [start]
    while route[-1] != goal:
        route.append(min(neighbors(route[-1], walls, width, height), key=d.get))
    return route
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='right',
        fault=None,
        source='''\
from gridlib import Grid

def first_blocker(cells, size):
    end = (size - 1, size - 1)
    path = Grid.from_walls([], size, size).route((0, 0), end)
    for i, byte in enumerate(cells):
        # only need a new search if the byte hits our path
        if byte in path:
            path = Grid.from_walls(cells[:i + 1], size, size).route((0, 0), end)
            if path is None:
                return byte
    return None
''',
    ),
    dict(
        exercise='shortest_route',
        verdict='wrong',
        fault='sets the parent outside the if, so the walk back goes round forever',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        nx, ny = x + dx, y + dy
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    seen = {start}
    prev = {}
    q = deque([start])
    while q:
        cur = q.popleft()
        if cur == goal:
            route = [cur]
            while cur != start:
                cur = prev[cur]
                route.append(cur)
            return list(reversed(route))
        for nxt in neighbors(cur, walls, width, height):
            if nxt not in seen:
                seen.add(nxt)
                q.append(nxt)
            prev[nxt] = cur
    return None
''',
    ),
    dict(
        exercise='count_regions',
        verdict='wrong',
        fault='no lower bounds, so negative indices wrap round the map',
        source='''\
from collections import deque

def count_regions(rows):
    height = len(rows)
    width = len(rows[0])
    done = [[False] * width for _ in range(height)]
    regions = 0
    for y in range(height):
        for x in range(width):
            if done[y][x]:
                continue
            regions += 1
            done[y][x] = True
            queue = deque([(x, y)])
            while queue:
                cx, cy = queue.popleft()
                for nx, ny in [(cx + 1, cy), (cx - 1, cy), (cx, cy + 1), (cx, cy - 1)]:
                    if nx < width and ny < height:
                        if not done[ny][nx] and rows[ny][nx] == rows[y][x]:
                            done[ny][nx] = True
                            queue.append((nx, ny))
    return regions
''',
    ),
    dict(
        exercise='nearest_start',
        verdict='wrong',
        fault='assumes that every S can be reached from G',
        source='''\
import gridlib
from gridlib import Grid

def nearest_start(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    from_goal = gridlib.bfs(grid.find("G")[0], grid.neighbors).distances
    if len(from_goal) == 1:
        return None
    return min(grid.find("S"), key=lambda s: from_goal[s])
''',
    ),
    dict(
        exercise='nearest_start',
        verdict='wrong',
        fault='returns (row, column) for (x, y)',
        source='''\
from collections import deque

def nearest_start(rows):
    R, C = len(rows), len(rows[0])
    q = deque((r, c) for r in range(R) for c in range(C) if rows[r][c] == "G")
    seen = set(q)
    while q:
        r, c = q.popleft()
        if rows[r][c] == "S":
            return (r, c)
        for rr, cc in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if 0 <= rr < R and 0 <= cc < C and rows[rr][cc] != "#" and (rr, cc) not in seen:
                seen.add((rr, cc))
                q.append((rr, cc))
    return None
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='wrong',
        fault='tests only neighbors for the goal, so misses start == goal',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        nx, ny = x + dx, y + dy
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_steps(walls, width, height, start, goal):
    if start in walls or goal in walls:
        return None
    queue = deque()
    queue.append(start)
    distance = {}
    distance[start] = 0
    while queue:
        here = queue.popleft()
        for there in neighbors(here, walls, width, height):
            if there in distance:
                continue
            distance[there] = distance[here] + 1
            if there == goal:
                return distance[there]
            queue.append(there)
    return None
''',
    ),
    dict(
        exercise='fewest_steps',
        verdict='wrong',
        fault='searches the whole graph before it looks for a goal, so never ends on an endless one',
        source='''\
from collections import deque

def all_distances(start, neighbors):
    dist = {start: 0}
    q = deque([start])
    while q:
        u = q.popleft()
        for v in neighbors(u):
            if v not in dist:
                dist[v] = dist[u] + 1
                q.append(v)
    return dist

def fewest_steps(start, neighbors, is_goal):
    dist = all_distances(start, neighbors)
    goals = [d for state, d in dist.items() if is_goal(state)]
    if goals == []:
        return None
    return min(goals)
''',
    ),
    dict(
        exercise='neighbors',
        verdict='wrong',
        fault='tests y against the width',
        source='''\
def neighbors(cell, walls, width, height):
    """Return a list of the open cells one step from `cell`, in any order."""
    def on_map(p):
        return 0 <= p[0] < width and 0 <= p[1] < width

    x, y = cell
    options = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    return [p for p in options if on_map(p) and p not in walls]
''',
    ),
    dict(
        exercise='keys_and_doors',
        verdict='wrong',
        fault='one set of keys for the whole search, outside the state',
        source='''\
import gridlib
from gridlib import Grid

def keys_and_doors(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    my_keys = set()

    def where_next(cell):
        if grid[cell] in "abcdef":
            my_keys.add(grid[cell].upper())
        possible = []
        for other in grid.neighbors(cell):
            if grid[other] not in "ABCDEF" or grid[other] in my_keys:
                possible.append(other)
        return possible

    return gridlib.bfs(grid.find("S")[0], where_next, is_goal=lambda cell: grid[cell] == "G").steps
''',
    ),
    dict(
        exercise='three_trips',
        verdict='wrong',
        fault='tests only the first trip for None, and crashes when there is no way back',
        source='''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    left = rows[y][(x - 1 - time) % width + 1]
    right = rows[y][(x - 1 + time) % width + 1]
    above = rows[(y - 1 - time) % height + 1][x]
    below = rows[(y - 1 + time) % height + 1][x]
    return left == '>' or right == '<' or above == 'v' or below == '^'

def three_trips(rows):
    """Return the minute at which the third trip ends, or None if any trip has no route."""
    width = len(rows[0]) - 2
    height = len(rows) - 2
    period = math.lcm(width, height)
    top = (rows[0].index("."), 0)
    bottom = (rows[-1].index("."), height + 1)

    def safe(x, y, time):
        if (x, y) == top or (x, y) == bottom:
            return True
        return 0 < x <= width and 0 < y <= height and not has_blizzard(rows, x, y, time)

    def moves(state):
        x, y, time = state
        nxt = (time + 1) % period
        return [(a, b, nxt) for a, b in [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] if safe(a, b, nxt)]

    def leg(frm, to, time):
        return gridlib.bfs((*frm, time % period), moves, is_goal=lambda s: s[:2] == to).steps

    clock = leg(top, bottom, 0)
    if clock is None:
        return None
    clock += leg(bottom, top, clock)
    clock += leg(top, bottom, clock)
    return clock
''',
    ),
    dict(
        exercise='fewest_steps',
        verdict='wrong',
        fault='adds 1 to the depth for each state, not each layer',
        source='''\
def fewest_steps(start, neighbors, is_goal):
    seen = {start}
    layer = [start]
    depth = 0
    while layer:
        if any(is_goal(s) for s in layer):
            return depth
        new_layer = []
        for state in layer:
            for nxt in neighbors(state):
                if nxt not in seen:
                    seen.add(nxt)
                    new_layer.append(nxt)
            depth += 1
        layer = new_layer
    return None
''',
    ),
    dict(
        exercise='is_wall',
        verdict='wrong',
        fault='and for or in the test for negative coordinates',
        source='''\
def is_wall(x, y, favorite):
    """Return True if (x, y) is a wall in the maze that `favorite` makes."""
    if x < 0 and y < 0:
        return True
    total = x*x + 3*x + 2*x*y + y + y*y + favorite
    ones = 0
    for digit in bin(total):
        if digit == "1":
            ones += 1
    return ones % 2 == 1
''',
    ),
    dict(
        exercise='keys_and_doors',
        verdict='right',
        fault=None,
        source='''\
from collections import deque

def keys_and_doors(rows):
    tiles = {(x, y): ch for y, row in enumerate(rows) for x, ch in enumerate(row) if ch != "#"}
    start = [p for p in tiles if tiles[p] == "S"][0]
    q = deque([(start, "", 0)])
    seen = {(start, "")}
    while q:
        (x, y), ring, n = q.popleft()
        if tiles[x, y] == "G":
            return n
        for p in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            if p not in tiles:
                continue
            ch = tiles[p]
            if "A" <= ch <= "F" and ch.lower() not in ring:
                continue
            new_ring = ring
            if "a" <= ch <= "f" and ch not in ring:
                new_ring = "".join(sorted(ring + ch))
            if (p, new_ring) not in seen:
                seen.add((p, new_ring))
                q.append((p, new_ring, n + 1))
    return None
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='wrong',
        fault='plain BFS that adds up the costs along a route with the fewest steps',
        source='''\
from collections import deque

def cheapest_cost(costs, start, goal):
    paid = {start: 0}
    queue = deque([start])
    while queue:
        x, y = queue.popleft()
        if (x, y) == goal:
            return paid[goal]
        options = [c for c in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)] if c in costs]
        options.sort(key=costs.get)  # cheapest first
        for c in options:
            if c not in paid:
                paid[c] = paid[(x, y)] + costs[c]
                queue.append(c)
    return None
''',
    ),
    dict(
        exercise='is_wall',
        verdict='wrong',
        fault='two faults: ^ for a power, and no rule for negative coordinates',
        source='''\
def is_wall(x, y, favorite):
    f = (x^2) + 3*x + 2*x*y + y + (y^2) + favorite
    bits = [c for c in bin(f) if c == '1']
    return len(bits) % 2 == 1
''',
    ),
    dict(
        exercise='keys_and_doors',
        verdict='wrong',
        fault='a key picked up at one neighbor leaks to the next neighbors',
        source='''\
from collections import deque
from gridlib import Grid

def keys_and_doors(rows):
    maze = Grid.parse("\\n".join(rows), walls="#")
    first = (maze.find("S")[0], frozenset())
    distances = {first: 0}
    queue = deque([first])
    while queue:
        state = queue.popleft()
        cell, keys = state
        if maze[cell] == "G":
            return distances[state]
        for neighbor in maze.neighbors(cell):
            letter = maze[neighbor]
            if letter in "ABCDEF" and letter.lower() not in keys:
                continue
            if letter in "abcdef":
                keys = keys | {letter}
            if (neighbor, keys) not in distances:
                distances[(neighbor, keys)] = distances[state] + 1
                queue.append((neighbor, keys))
    return None
''',
    ),
    dict(
        exercise='two_colors',
        verdict='wrong',
        fault='flips the color for each vertex taken out, not for each layer',
        source='''\
from collections import deque

def two_colors(graph):
    painted = {}
    for start in graph:
        if start not in painted:
            color = 0
            painted[start] = color
            q = deque([start])
            while q:
                vertex = q.popleft()
                color = 1 - color
                for n in graph[vertex]:
                    if n not in painted:
                        painted[n] = color
                        q.append(n)
    for vertex in graph:
        for n in graph[vertex]:
            if painted[n] == painted[vertex]:
                return None
    return painted
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='wrong',
        fault='waiting is not among the moves',
        source='''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    if rows[y][(x - 1 - time) % w + 1] == ">":
        return True
    if rows[y][(x - 1 + time) % w + 1] == "<":
        return True
    if rows[(y - 1 - time) % h + 1][x] == "v":
        return True
    if rows[(y - 1 + time) % h + 1][x] == "^":
        return True
    return False

def crossing_time(rows):
    w, h = len(rows[0]) - 2, len(rows) - 2
    period = math.lcm(w, h)
    start = (rows[0].index("."), 0)
    end = (rows[-1].index("."), len(rows) - 1)

    def neighbors(state):
        (x, y), t = state
        t = (t + 1) % period
        result = []
        for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
            nx, ny = x + dx, y + dy
            if (nx, ny) == start or (nx, ny) == end:
                result.append(((nx, ny), t))
            elif 1 <= nx <= w and 1 <= ny <= h and not has_blizzard(rows, nx, ny, t):
                result.append(((nx, ny), t))
        return result

    return gridlib.bfs((start, 0), neighbors, is_goal=lambda s: s[0] == end).steps
''',
    ),
    dict(
        exercise='shortest_route',
        verdict='wrong',
        fault='recursive depth-first search returns the first route it finds',
        source='''\
def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        nx, ny = x + dx, y + dy
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    visited = set()

    def how_far(c):
        return abs(c[0] - goal[0]) + abs(c[1] - goal[1])

    def explore(cell):
        if cell == goal:
            return [cell]
        visited.add(cell)
        # try the closest neighbor first so that the route is shortest
        for n in sorted(neighbors(cell, walls, width, height), key=how_far):
            if n not in visited:
                rest = explore(n)
                if rest is not None:
                    return [cell] + rest
        return None

    return explore(start)
''',
    ),
    dict(
        exercise='shortest_route',
        verdict='wrong',
        fault='all the entries in the queue share one route list',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    around = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]
    return [c for c in around if c not in walls and c[0] in range(width) and c[1] in range(height)]

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    queue = deque([(start, [start])])
    marked = {start}
    while queue:
        cell, route = queue.popleft()
        if cell == goal:
            return route
        for option in neighbors(cell, walls, width, height):
            if option not in marked:
                marked.add(option)
                new_route = route
                new_route.append(option)
                queue.append((option, new_route))
    return None
''',
    ),
    dict(
        exercise='is_wall',
        verdict='wrong',
        fault='2*x*y typed as 2*x + y',
        source='''\
def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    value = x**2 + 3*x + 2*x+y + y + y**2 + favorite
    binary = bin(value)
    if binary.count("1") % 2 == 0:
        return False
    else:
        return True
''',
    ),
    dict(
        exercise='count_regions',
        verdict='wrong',
        fault='floods only right and down, since the scan has covered the rest',
        source='''\
def fill(rows, x, y, letter, used):
    if y >= len(rows) or x >= len(rows[0]):
        return
    if (x, y) in used or rows[y][x] != letter:
        return
    used.add((x, y))
    # left and up were already done by the loops
    fill(rows, x + 1, y, letter, used)
    fill(rows, x, y + 1, letter, used)

def count_regions(rows):
    used = set()
    answer = 0
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if (x, y) not in used:
                fill(rows, x, y, letter, used)
                answer += 1
    return answer
''',
    ),
    dict(
        exercise='neighbors',
        verdict='wrong',
        fault='removes from the list while looping over it',
        source='''\
def neighbors(cell, walls, width, height):
    x, y = cell
    cells = [(x, y - 1), (x - 1, y), (x, y + 1), (x + 1, y)]
    # throw out the bad ones
    for c in cells:
        if c in walls or c[0] < 0 or c[1] < 0 or c[0] > width - 1 or c[1] > height - 1:
            cells.remove(c)
    return cells
''',
    ),
    dict(
        exercise='neighbors',
        verdict='wrong',
        fault='counts diagonal cells as neighbors',
        source='''\
def neighbors(cell, walls, width, height):
    x, y = cell
    found = []
    for i in range(max(0, x - 1), min(width, x + 2)):
        for j in range(max(0, y - 1), min(height, y + 2)):
            if (i, j) != cell and (i, j) not in walls:
                found.append((i, j))
    return found
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='wrong',
        fault='capital V for the downward arrow',
        source='''\
def has_blizzard(rows, x, y, time):
    inner = [row[1:-1] for row in rows[1:-1]]
    height, width = len(inner), len(inner[0])
    x, y = x - 1, y - 1
    if inner[y][(x - time) % width] == '>':
        return True
    elif inner[y][(x + time) % width] == '<':
        return True
    elif inner[(y - time) % height][x] == 'V':
        return True
    elif inner[(y + time) % height][x] == '^':
        return True
    else:
        return False
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='wrong',
        fault='the loop never tries the whole list',
        source='''\
from gridlib import Grid

def first_blocker(cells, size):
    """Return the (x, y) of the first byte that leaves no route, or None if none does."""
    corner = (size - 1, size - 1)
    for count in range(1, len(cells)):
        grid = Grid.from_walls(cells[:count], size, size)
        if grid.route((0, 0), corner) is None:
            return cells[count - 1]
    return None
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='right',
        fault=None,
        source='''\
import heapq

def cheapest_cost(costs, start, goal):
    unvisited = dict(costs)
    del unvisited[start]
    heap = [[0, start[0], start[1]]]
    while heap != []:
        price, x, y = heapq.heappop(heap)
        if (x, y) == goal:
            return price
        for a, b in [(x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)]:
            if (a, b) in unvisited:
                heapq.heappush(heap, [price + unvisited.pop((a, b)), a, b])
    return None
''',
    ),
    dict(
        exercise='three_trips',
        verdict='wrong',
        fault='shares one set of seen states among the three trips',
        source='''\
import math
from collections import deque

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    if rows[y][(x - 1 - time) % w + 1] == ">":
        return True
    if rows[y][(x - 1 + time) % w + 1] == "<":
        return True
    if rows[(y - 1 - time) % h + 1][x] == "v":
        return True
    if rows[(y - 1 + time) % h + 1][x] == "^":
        return True
    return False

def three_trips(rows):
    last = len(rows) - 1
    period = math.lcm(len(rows[0]) - 2, len(rows) - 2)
    entrance = (rows[0].index("."), 0)
    way_out = (rows[last].index("."), last)
    targets = [way_out, entrance, way_out]
    queue = deque([(entrance, 0)])
    visited = {(entrance, 0)}
    while queue:
        pos, time = queue.popleft()
        if pos == targets[0]:
            targets.pop(0)
            if len(targets) == 0:
                return time
            queue.clear()  # next trip starts from here
        for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 0)]:
            x, y = pos[0] + dx, pos[1] + dy
            if y < 0 or y > last or rows[y][x] == "#":
                continue
            if 0 < y < last and has_blizzard(rows, x, y, time + 1):
                continue
            if ((x, y), (time + 1) % period) not in visited:
                visited.add(((x, y), (time + 1) % period))
                queue.append(((x, y), time + 1))
    return None
''',
    ),
    dict(
        exercise='two_colors',
        verdict='wrong',
        fault='colors a neighbor but never puts it in the queue',
        source='''\
def two_colors(graph):
    result = {}
    for root in graph.keys():
        if root not in result:
            result[root] = 0
            todo = [root]
            while todo:
                node = todo.pop(0)
                for nb in graph[node]:
                    if nb in result:
                        if result[nb] == result[node]:
                            return None
                    else:
                        result[nb] = (result[node] + 1) % 2
    return result
''',
    ),
    dict(
        exercise='three_trips',
        verdict='right',
        fault=None,
        source='''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    if rows[y][(x - 1 - time) % w + 1] == ">":
        return True
    if rows[y][(x - 1 + time) % w + 1] == "<":
        return True
    if rows[(y - 1 - time) % h + 1][x] == "v":
        return True
    if rows[(y - 1 + time) % h + 1][x] == "^":
        return True
    return False

def three_trips(rows):
    # one search: the state also says how many trips are finished
    w, h = len(rows[0]) - 2, len(rows) - 2
    period = math.lcm(w, h)
    top, bottom = (rows[0].index("."), 0), (rows[-1].index("."), h + 1)
    heading_for = [bottom, top, bottom]

    def successors(state):
        (x, y), t, done = state
        t = (t + 1) % period
        out = []
        if done == 3:
            return out
        for cell in [(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if cell == heading_for[done]:
                out.append((cell, t, done + 1))
            elif cell in (top, bottom):
                out.append((cell, t, done))
            elif 1 <= cell[0] <= w and 1 <= cell[1] <= h and not has_blizzard(rows, cell[0], cell[1], t):
                out.append((cell, t, done))
        return out

    return gridlib.bfs((top, 0, 0), successors, is_goal=lambda s: s[2] == 3).steps
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='wrong',
        fault='counts the cells taken out, not the layers',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    around = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]
    return [c for c in around if c not in walls and c[0] in range(width) and c[1] in range(height)]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    queue = deque([start])
    seen = [start]
    steps = 0
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return steps
        steps = steps + 1
        for neighbor in neighbors(cell, walls, width, height):
            if neighbor not in seen:
                seen.append(neighbor)
                queue.append(neighbor)
    return None
''',
    ),
    dict(
        exercise='fewest_steps',
        verdict='right',
        fault=None,
        source='''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    frontier = deque([(0, start)])
    finished = set()
    while frontier:
        n, state = frontier.popleft()
        if state in finished:
            continue
        finished.add(state)
        if is_goal(state):
            return n
        frontier.extend((n + 1, s) for s in neighbors(state))
''',
    ),
    dict(
        exercise='neighbors',
        verdict='right',
        fault=None,
        source='''\
def neighbors(cell, walls, width, height):
    x, y = cell
    near = set()
    for step in (-1, 1):
        if x + step in range(width):
            near.add((x + step, y))
        if y + step in range(height):
            near.add((x, y + step))
    return sorted(near.difference(walls))
''',
    ),
    dict(
        exercise='fewest_steps',
        verdict='wrong',
        fault="marks states as they leave, so a waiting state's distance is overwritten",
        source='''\
def fewest_steps(start, neighbors, is_goal):
    queue = [start]
    done = set()
    distance = {start: 0}
    while queue:
        node = queue.pop(0)
        if is_goal(node):
            return distance[node]
        done.add(node)
        for other in neighbors(node):
            if other not in done:
                distance[other] = distance[node] + 1
                queue.append(other)
    return None
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='wrong',
        fault='returns the wrapped time in the goal state, not the count of steps',
        source='''\
import math
import gridlib

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    if rows[y][(x - 1 - time) % w + 1] == ">":
        return True
    if rows[y][(x - 1 + time) % w + 1] == "<":
        return True
    if rows[(y - 1 - time) % h + 1][x] == "v":
        return True
    if rows[(y - 1 + time) % h + 1][x] == "^":
        return True
    return False

def crossing_time(rows):
    cols, lines = len(rows[0]) - 2, len(rows) - 2
    p = math.lcm(cols, lines)

    def step(s):
        x, y, t = s
        t2 = (t + 1) % p
        options = []
        for i, j in [(x, y), (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)]:
            if 0 <= j < len(rows) and rows[j][i] != "#":
                if j == 0 or j == lines + 1 or not has_blizzard(rows, i, j, t2):
                    options.append((i, j, t2))
        return options

    search = gridlib.bfs((rows[0].index("."), 0, 0), step, is_goal=lambda s: s[1] == lines + 1)
    if search.path is None:
        return None
    x, y, arrival = search.path[-1]
    return arrival
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='wrong',
        fault='bisection goes on while low < high, and sticks when they differ by 1',
        source='''\
import gridlib
from gridlib import Grid

def route_exists(fallen, size):
    grid = Grid.from_walls(fallen, size, size)
    if not grid.is_open((0, 0)):
        return False
    result = gridlib.bfs((0, 0), grid.neighbors)
    return (size - 1, size - 1) in result.distances

def first_blocker(cells, size):
    if route_exists(cells, size):
        return None
    low, high = 0, len(cells)
    while low < high:
        middle = (low + high) // 2
        if route_exists(cells[:middle], size):
            low = middle
        else:
            high = middle
    return cells[high - 1]
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='wrong',
        fault='moves the blizzards forward, but wraps them only once',
        source='''\
def wrap(n, size):
    if n > size:
        n -= size
    if n < 1:
        n += size
    return n

def has_blizzard(rows, x, y, time):
    w, h = len(rows[0]) - 2, len(rows) - 2
    positions = []
    for j, row in enumerate(rows):
        for i, ch in enumerate(row):
            if ch == ">":
                positions.append((wrap(i + time, w), j))
            elif ch == "<":
                positions.append((wrap(i - time, w), j))
            elif ch == "v":
                positions.append((i, wrap(j + time, h)))
            elif ch == "^":
                positions.append((i, wrap(j - time, h)))
    return (x, y) in positions
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='wrong',
        fault='two faults: pays for the start, and gives inf when there is no route',
        source='''\
from heapq import heappop, heappush

def cheapest_cost(costs, start, goal):
    dist = {cell: float("inf") for cell in costs}
    dist[start] = costs[start]
    h = [(dist[start], start)]
    while h:
        d, (i, j) = heappop(h)
        if d > dist[i, j]:
            continue
        for v in (i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1):
            if v in dist and d + costs[v] < dist[v]:
                dist[v] = d + costs[v]
                heappush(h, (dist[v], v))
    return dist.get(goal)
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='wrong',
        fault='pop() takes the newest cell from the list',
        source='''\
def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        nx, ny = x + dx, y + dy
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    to_visit = [(start, 0)]
    visited = {start}
    while len(to_visit) > 0:
        current, steps = to_visit.pop()
        if current == goal:
            return steps
        for n in neighbors(current, walls, width, height):
            if n not in visited:
                visited.add(n)
                to_visit.append((n, steps + 1))
    return None
''',
    ),
    dict(
        exercise='shortest_route',
        verdict='wrong',
        fault='returns the None that reverse() gives',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        nx, ny = x + dx, y + dy
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    came_from = {start: None}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for n in neighbors(cell, walls, width, height):
            if n not in came_from:
                came_from[n] = cell
                queue.append(n)
    if goal not in came_from:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path.reverse()
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='right',
        fault=None,
        source='''\
def neighbors(cell, walls, width, height):
    x, y = cell
    around = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]
    return [c for c in around if c not in walls and c[0] in range(width) and c[1] in range(height)]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    table = [[-1] * width for _ in range(height)]
    table[start[1]][start[0]] = 0
    line = [start]
    i = 0
    while i < len(line):
        x, y = line[i]
        i += 1
        for a, b in neighbors((x, y), walls, width, height):
            if table[b][a] == -1:
                table[b][a] = table[y][x] + 1
                line.append((a, b))
    answer = table[goal[1]][goal[0]]
    return None if answer == -1 else answer
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='wrong',
        fault='keeps out only the current layer, so never ends when there is no route',
        source='''\
def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        nx, ny = x + dx, y + dy
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    ripple = {start}
    number = 0
    while ripple:
        if goal in ripple:
            return number
        next_ripple = set()
        for c in ripple:
            next_ripple.update(neighbors(c, walls, width, height))
        ripple = next_ripple - ripple
        number += 1
    return None
''',
    ),
    dict(
        exercise='two_colors',
        verdict='wrong',
        fault='colors the layers but never looks for a clash',
        source='''\
import gridlib

def two_colors(graph):
    coloring = {}
    remaining = list(graph)
    while remaining:
        layers = gridlib.bfs(remaining[0], lambda v: graph[v]).layers()
        for i in range(len(layers)):
            for v in layers[i]:
                coloring[v] = 0 if i % 2 == 0 else 1
                remaining.remove(v)
    return coloring
''',
    ),
    dict(
        exercise='keys_and_doors',
        verdict='wrong',
        fault='isupper() makes a door of S too',
        source='''\
import gridlib
from gridlib import Grid

def keys_and_doors(rows):
    """Return the fewest steps from S to G, or None if there is no route."""
    g = Grid.parse("\\n".join(rows), walls="#")

    def allowed(symbol, bag):
        if symbol.isupper() and symbol != "G":
            return symbol.lower() in bag
        return True

    def pick_up(symbol, bag):
        return bag | {symbol} if symbol.islower() else bag

    def neighbors(state):
        cell, bag = state
        return [(c, pick_up(g[c], bag)) for c in g.neighbors(cell) if allowed(g[c], bag)]

    result = gridlib.bfs((g.find("S")[0], frozenset()), neighbors, is_goal=lambda st: g[st[0]] == "G")
    return result.steps
''',
    ),
    dict(
        exercise='two_colors',
        verdict='wrong',
        fault='uses the distance as the color, without % 2',
        source='''\
import gridlib

def two_colors(graph):
    """Return a dict from each vertex to 0 or 1 in which neighbors differ, or None."""
    crop = {}
    for field in graph:
        if field not in crop:
            steps = gridlib.bfs(field, graph.get).distances
            for f in steps:
                crop[f] = steps[f]
    clashes = [(a, b) for a in graph for b in graph[a] if crop[a] == crop[b]]
    if len(clashes) > 0:
        return None
    return crop
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='wrong',
        fault='appends to the heap in place of heappush',
        source='''\
import heapq

def cheapest_cost(costs, start, goal):
    pq = [(0, start)]
    visited = set()
    while pq:
        spent, cell = heapq.heappop(pq)
        if cell == goal:
            return spent
        if cell in visited:
            continue
        visited.add(cell)
        for dx, dy in [(0, -1), (1, 0), (0, 1), (-1, 0)]:
            n = (cell[0] + dx, cell[1] + dy)
            if n in costs and n not in visited:
                pq.append((spent + costs[n], n))
    return None
''',
    ),
    dict(
        exercise='neighbors',
        verdict='wrong',
        fault='asks whether the cell itself is a wall, not the new cell',
        source='''\
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

def neighbors(cell, walls, width, height):
    open_cells = []
    for d in DIRECTIONS.values():
        new_cell = (cell[0] + d[0], cell[1] + d[1])
        if new_cell[0] < 0 or new_cell[0] >= width:
            continue
        if new_cell[1] < 0 or new_cell[1] >= height:
            continue
        if cell in walls:
            continue
        open_cells.append(new_cell)
    return open_cells
''',
    ),
    dict(
        exercise='count_regions',
        verdict='right',
        fault=None,
        source='''\
def count_regions(rows):
    left = {(x, y): crop for y, line in enumerate(rows) for x, crop in enumerate(line)}
    n = 0
    while left:
        cell, crop = left.popitem()
        n += 1
        stack = [cell]
        while stack:
            x, y = stack.pop()
            for p in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
                if left.get(p) == crop:
                    del left[p]
                    stack.append(p)
    return n
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='wrong',
        fault='takes the larger side for the period',
        source='''\
import gridlib

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    if rows[y][(x - 1 - time) % w + 1] == ">":
        return True
    if rows[y][(x - 1 + time) % w + 1] == "<":
        return True
    if rows[(y - 1 - time) % h + 1][x] == "v":
        return True
    if rows[(y - 1 + time) % h + 1][x] == "^":
        return True
    return False

def crossing_time(rows):
    """Return the fewest minutes from the entrance to the exit, or None if there is no route."""
    width = len(rows[0]) - 2
    height = len(rows) - 2
    period = max(width, height)
    gates = [(rows[0].find("."), 0), (rows[height + 1].find("."), height + 1)]

    def safe(cell, time):
        if cell in gates:
            return True
        x, y = cell
        if x < 1 or x > width or y < 1 or y > height:
            return False
        return not has_blizzard(rows, x, y, time)

    def moves(state):
        (x, y), time = state
        nxt = (time + 1) % period
        return [(c, nxt) for c in [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] if safe(c, nxt)]

    def at_exit(state):
        return state[0] == gates[1]

    return gridlib.bfs((gates[0], 0), moves, is_goal=at_exit).steps
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='right',
        fault=None,
        source='''\
def has_blizzard(rows, x, y, time):
    row = rows[y][1:-1]
    column = "".join(r[x] for r in rows[1:-1])
    for line, pos, forward, backward in [(row, x - 1, ">", "<"), (column, y - 1, "v", "^")]:
        if line[(pos - time) % len(line)] == forward:
            return True
        if line[(pos + time) % len(line)] == backward:
            return True
    return False
''',
    ),
    dict(
        exercise='count_within',
        verdict='wrong',
        fault='does not ask whether the start is a wall',
        source='''\
import gridlib

def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    n = x*x + 3*x + 2*x*y + y + y*y + favorite
    return bin(n).count("1") % 2 == 1

def count_within(favorite, limit):
    def nbrs(cell):
        x, y = cell
        out = []
        for p in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            if not is_wall(p[0], p[1], favorite):
                out.append(p)
        return out

    search = gridlib.bfs((1, 1), nbrs, max_steps=limit)
    return len(search.distances)
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='wrong',
        fault='wraps the ^ look-up round the width',
        source='''\
def has_blizzard(rows, x, y, time):
    W = len(rows[0]) - 2
    H = len(rows) - 2
    a = (x - 1 - time) % W + 1
    b = (x - 1 + time) % W + 1
    c = (y - 1 - time) % H + 1
    d = (y - 1 + time) % W + 1
    return rows[y][a] == ">" or rows[y][b] == "<" or rows[c][x] == "v" or rows[d][x] == "^"
''',
    ),
    dict(
        exercise='nearest_start',
        verdict='wrong',
        fault='spreads from one start at a time with shared marks, so the first start claims everything',
        source='''\
from collections import deque
from gridlib import Grid

def nearest_start(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    owner = {}
    queue = deque()
    for station in grid.find("S"):
        owner[station] = station
        queue.append(station)
        while queue:
            cell = queue.popleft()
            for n in grid.neighbors(cell):
                if n not in owner:
                    owner[n] = owner[cell]
                    queue.append(n)
    return owner.get(grid.find("G")[0])
''',
    ),
    dict(
        exercise='two_colors',
        verdict='right',
        fault=None,
        source='''\
def two_colors(graph):
    side = {}
    for v in graph:
        if v in side:
            continue
        layer, c = {v}, 0
        while layer:
            for u in layer:
                side[u] = c
            if any(w in layer for u in layer for w in graph[u]):
                return None  # an edge inside a layer
            layer = {w for u in layer for w in graph[u] if w not in side}
            c = 1 - c
    return side
''',
    ),
    dict(
        exercise='keys_and_doors',
        verdict='wrong',
        fault="looks for the door's capital letter among the keys",
        source='''\
import gridlib
from gridlib import Grid

def keys_and_doors(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    start = grid.find("S")[0]
    goal = grid.find("G")[0]

    def moves(state):
        pos, held = state
        out = []
        for n in grid.neighbors(pos):
            ch = grid[n]
            if ch in "ABCDEF" and ch not in held:
                continue
            if ch in "abcdef":
                out.append((n, held | {ch}))
            else:
                out.append((n, held))
        return out

    return gridlib.bfs((start, frozenset()), moves, is_goal=lambda s: s[0] == goal).steps
''',
    ),
    dict(
        exercise='neighbors',
        verdict='wrong',
        fault='> 0 for >= 0, so it never steps up into the top row',
        source='''\
def neighbors(cell, walls, width, height):
    x = cell[0]
    y = cell[1]
    ans = []
    if x + 1 < width and (x + 1, y) not in walls:
        ans.append((x + 1, y))
    if x - 1 >= 0 and (x - 1, y) not in walls:
        ans.append((x - 1, y))
    if y + 1 < height and (x, y + 1) not in walls:
        ans.append((x, y + 1))
    if y - 1 > 0 and (x, y - 1) not in walls:
        ans.append((x, y - 1))
    return ans
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='wrong',
        fault='never wraps the time, so waits forever when there is no route',
        source='''\
from collections import deque

def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    left = rows[y][(x - 1 - time) % width + 1]
    right = rows[y][(x - 1 + time) % width + 1]
    above = rows[(y - 1 - time) % height + 1][x]
    below = rows[(y - 1 + time) % height + 1][x]
    return left == '>' or right == '<' or above == 'v' or below == '^'

def crossing_time(rows):
    entrance = (rows[0].index("."), 0)
    exit = (rows[-1].index("."), len(rows) - 1)
    distances = {(entrance, 0): 0}
    queue = deque([(entrance, 0)])
    while queue:
        state = queue.popleft()
        (x, y), time = state
        if (x, y) == exit:
            return distances[state]
        for cell in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1), (x, y)]:
            inside = 0 < cell[0] < len(rows[0]) - 1 and 0 < cell[1] < len(rows) - 1
            if cell in (entrance, exit) or (inside and not has_blizzard(rows, cell[0], cell[1], time + 1)):
                new_state = (cell, time + 1)
                if new_state not in distances:
                    distances[new_state] = distances[state] + 1
                    queue.append(new_state)
    return None
''',
    ),
    dict(
        exercise='is_wall',
        verdict='right',
        fault=None,
        source='''\
def is_wall(x, y, favorite):
    if x >= 0 and y >= 0:
        number = (x + y) ** 2 + 3 * x + y + favorite
        wall = False
        for ch in format(number, "b"):
            if ch == "1":
                wall = not wall
        return wall
    return True
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='wrong',
        fault='Two sweeps are too few for a route that winds: S.. / ##. / ... / .## / ... / ##. / ... / G## costs 15.',
        source='''\
def cheapest_cost(costs, start, goal):
    if start not in costs:
        return None
    best = {start: 0}
    cells = sorted(costs)
    for sweep in range(2):
        for x, y in cells + cells[::-1]:
            near = [best[n] for n in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] if n in best]
            if near and min(near) + costs[x, y] < best.get((x, y), 10**9):
                best[x, y] = min(near) + costs[x, y]
    return best.get(goal)
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='wrong',
        fault='Gives up after 199 minutes, which a full-size valley needs more than.',
        source='''\
def has_blizzard(rows, x, y, time):
    w, h = len(rows[0]) - 2, len(rows) - 2
    if not (1 <= x <= w and 1 <= y <= h):
        return False
    return (rows[y][(x - 1 - time) % w + 1] == ">" or rows[y][(x - 1 + time) % w + 1] == "<"
            or rows[(y - 1 - time) % h + 1][x] == "v" or rows[(y - 1 + time) % h + 1][x] == "^")

def crossing_time(rows):
    goal = (rows[-1].index("."), len(rows) - 1)
    here = {(rows[0].index("."), 0)}
    for time in range(1, 200):
        moves = {(x + a, y + b) for x, y in here for a, b in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]}
        here = {(x, y) for x, y in moves
                if 0 <= y < len(rows) and rows[y][x] != "#" and not has_blizzard(rows, x, y, time)}
        if goal in here:
            return time
    return None
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='wrong',
        fault="Marks cells by adding them to the caller's walls, so a second call on the same map fails.",
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in beside if 0 <= a < width and 0 <= b < height and (a, b) not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    queue = deque([(start, 0)])
    walls.add(start)
    while queue:
        cell, steps = queue.popleft()
        if cell == goal:
            return steps
        for other in neighbors(cell, walls, width, height):
            walls.add(other)
            queue.append((other, steps + 1))
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='slow',
        fault='`seen` is a list, so each test scans all the cells found so far.',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in beside if 0 <= a < width and 0 <= b < height and (a, b) not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    queue, seen = [(start, 0)], [start]
    while queue:
        cell, steps = queue.pop(0)
        if cell == goal:
            return steps
        for other in neighbors(cell, walls, width, height):
            if other not in seen:
                seen.append(other)
                queue.append((other, steps + 1))
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='slow',
        fault='Depth-first, and enters a cell again whenever it finds a shorter way there.',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in beside if 0 <= a < width and 0 <= b < height and (a, b) not in walls]

def shortest_steps(walls, width, height, start, goal):
    best = {}
    def visit(cell, steps):
        if steps < best.get(cell, 10**9):
            best[cell] = steps
            for other in neighbors(cell, walls, width, height):
                visit(other, steps + 1)
    if start not in walls:
        visit(start, 0)
    return best.get(goal)
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='wrong',
        fault='There is no test for cells already found, so it never ends when there is no route.',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in beside if 0 <= a < width and 0 <= b < height and (a, b) not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    dist = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return dist[cell]
        for other in neighbors(cell, walls, width, height):
            dist[other] = dist[cell] + 1
            queue.append(other)
    return None
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='wrong',
        fault='The table has the sign of the two vertical winds the wrong way round.',
        source='''\
WINDS = {">": (1, 0), "<": (-1, 0), "^": (0, 1), "v": (0, -1)}

def has_blizzard(rows, x, y, time):
    w, h = len(rows[0]) - 2, len(rows) - 2
    if not (1 <= x <= w and 1 <= y <= h):
        return False
    for arrow, (dx, dy) in WINDS.items():
        if rows[(y - 1 - dy * time) % h + 1][(x - 1 - dx * time) % w + 1] == arrow:
            return True
    return False
''',
    ),
    dict(
        exercise='two_colors',
        verdict='wrong',
        fault='Every vertex is a start with color 0, so every edge clashes.',
        source='''\
from collections import deque

def two_colors(graph):
    color = {vertex: 0 for vertex in graph}
    queue = deque(graph)
    while queue:
        vertex = queue.popleft()
        for other in graph[vertex]:
            if other not in color:
                color[other] = 1 - color[vertex]
                queue.append(other)
            elif color[other] == color[vertex]:
                return None
    return color
''',
    ),
    dict(
        exercise='two_colors',
        verdict='wrong',
        fault="Colors in the dict's order, not outward from a start, so two colored parts can meet and clash.",
        source='''\
def two_colors(graph):
    color = {}
    for vertex in graph:
        used = {color[other] for other in graph[vertex] if other in color}
        if len(used) == 2:
            return None
        color[vertex] = 1 if 0 in used else 0
    return color
''',
    ),
]
