# ruff: noqa: E501
# fmt: off
"""Set D: model-written beginner attempts, written from the lessons without sight of the checker.

The form is that of set C.
"""
ATTEMPTS = [
    ('count_within', "the puzzle's 50 is left in the place of limit", '''\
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

    reached = gridlib.bfs((1, 1), office_neighbors, max_steps=50).distances  # FAULT
    return len(reached)
'''),
    ('count_within', 'its neighbors function wants favorite, which bfs does not pass', '''\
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
    result = gridlib.bfs(start, open_cells, max_steps=limit)  # FAULT
    return len(result.distances)
'''),
    ('nearest_start', None, '''\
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
'''),
    ('nearest_start', 'returns the wrong end of the path', '''\
import gridlib
from gridlib import Grid

def nearest_start(rows):
    town = Grid.parse("\\n".join(rows), walls="#")
    stations = town.find("S")
    fire = town.find("G")[0]
    result = gridlib.bfs(stations, town.neighbors, is_goal=lambda c: c == fire)
    if result.steps == None:
        return None
    return result.path[-1]  # FAULT
'''),
    ('shortest_steps', 'return None is indented into the while loop', '''\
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
        return None  # FAULT
'''),
    ('three_trips', "the third trip starts at the second trip's length, not at the total", '''\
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
    t3 = gridlib.bfs((A, t2 % period), neighbors, is_goal=lambda s: s[0] == B).steps  # FAULT
    if t3 is None:
        return None
    return t1 + t2 + t3
'''),
    ('fewest_steps', 'deque(start) for deque([start])', '''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    steps = {start: 0}
    waiting = deque(start)  # FAULT
    while waiting:
        s = waiting.popleft()
        if is_goal(s):
            return steps[s]
        for t in neighbors(s):
            if t not in steps:
                steps[t] = steps[s] + 1
                waiting.append(t)
    return None
'''),
    ('three_trips', 'starts every trip at minute 0, as if the blizzards were reset', '''\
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

    return gridlib.bfs((start, 0), nexts, is_goal=lambda state: state[0] == goal).steps  # FAULT

def three_trips(rows):
    gate1 = (rows[0].index("."), 0)
    gate2 = (rows[-1].index("."), len(rows) - 1)
    there = one_way(rows, gate1, gate2)
    back = one_way(rows, gate2, gate1)  # FAULT
    if there is None or back is None:
        return None
    return there + back + there  # FAULT
'''),
    ('cheapest_cost', 'the priority is the cost of one step, not the cost so far', '''\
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
                heappush(heap, (costs[nb], nb))  # FAULT
    return None
'''),
    ('crossing_time', None, '''\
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
'''),
    ('shortest_route', 'leaves the start out of the route', '''\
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
    return route  # FAULT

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
'''),
    ('keys_and_doors', 'marks cells, not states, so cannot walk back with a key', '''\
def keys_and_doors(rows):
    for y in range(len(rows)):
        if "S" in rows[y]:
            sx, sy = rows[y].index("S"), y
    queue = [(sx, sy, "", 0)]
    visited = {(sx, sy)}  # FAULT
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
            if (nx, ny) not in visited:  # FAULT
                visited.add((nx, ny))  # FAULT
                queue.append((nx, ny, keys + c if c in "abcdef" else keys, steps + 1))
    return None
'''),
    ('crossing_time', 'judges a move by the minute at which it begins', '''\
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
            if 1 <= b <= height and has_blizzard(rows, a, b, minute):  # FAULT
                continue
            key = (a, b, (minute + 1) % repeat)
            if key not in seen:
                seen.add(key)
                queue.append((a, b, minute + 1))
    return None
'''),
    ('first_blocker', 'takes a byte on the current shortest route to be the blocker', '''\
from gridlib import Grid

def first_blocker(cells, size):
    start = (0, 0)
    end = (size - 1, size - 1)
    fallen = []
    for byte in cells:
        path = Grid.from_walls(fallen, size, size).route(start, end)
        if byte in path:  # FAULT
            return byte
        fallen.append(byte)
    return None
'''),
    ('first_blocker', 'returns the byte after the blocker', '''\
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
    return cells[hi]  # FAULT
'''),
    ('fewest_steps', 'compares the state with the function is_goal', '''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    """Return the fewest steps from `start` to a goal, or None if no goal can be reached."""
    distances = {start: 0}
    queue = deque([start])
    while len(queue) != 0:
        cell = queue.popleft()
        if cell == is_goal:  # FAULT
            return distances[cell]
        for n in neighbors(cell):
            if n not in distances.keys():
                distances[n] = distances[cell] + 1
                queue.append(n)
    return None
'''),
    ('has_blizzard', 'any arrow upwind counts, whichever way it points', '''\
def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    upwind = [
        rows[y][(x - 1 - time) % width + 1],
        rows[y][(x - 1 + time) % width + 1],
        rows[(y - 1 - time) % height + 1][x],
        rows[(y - 1 + time) % height + 1][x],
    ]
    return any(symbol in "<>^v" for symbol in upwind)  # FAULT
'''),
    ('nearest_start', 'never updates the best distance, so returns the last start that has a route', '''\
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
            best = s  # FAULT
    return best
'''),
    ('has_blizzard', 'takes y to count upward in the table of winds', '''\
WINDS = {">": (1, 0), "<": (-1, 0), "^": (0, 1), "v": (0, -1)}  # FAULT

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
'''),
    ('count_regions', 'the count goes up for every cell, outside the if', '''\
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
        number += 1  # FAULT
    return number
'''),
    ('two_colors', 'return colors is indented into the loop over the components', '''\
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
        return colors  # FAULT
    return colors
'''),
    ('three_trips', 'adds up arrival times that already include the earlier trips', '''\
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
        total += result  # FAULT
        here, there = there, here
    return total
'''),
    ('first_blocker', 'two faults: never asks whether the start is a wall, and assumes that some byte cuts the route', '''\
from collections import deque

def first_blocker(cells, size):
    def blocked(k):
        walls = set(cells[:k])
        seen = {(0, 0)}  # FAULT
        q = deque([(0, 0)])
        while q:
            x, y = q.popleft()
            for p in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
                if 0 <= p[0] < size and 0 <= p[1] < size and p not in walls and p not in seen:
                    seen.add(p)
                    q.append(p)
        return (size - 1, size - 1) not in seen

    left, right = 0, len(cells)  # FAULT
    while left + 1 < right:
        m = (left + right) // 2
        if blocked(m):
            right = m
        else:
            left = m
    return cells[left]
'''),
    ('count_within', None, '''\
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
'''),
    ('cheapest_cost', 'pays for the cell that it leaves, not the one that it enters', '''\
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
                offer = best[here] + costs[here]  # FAULT
                if there not in settled and offer < best.get(there, inf):
                    best[there] = offer
                    heappush(heap, (offer, there))
    return settled.get(goal)
'''),
    ('is_wall', 'tests whether the number is odd, not its count of 1s', '''\
def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    num = x*x + 3*x + 2*x*y + y + y*y + favorite
    b = bin(num)[2:]
    # even = open, odd = wall
    return int(b) % 2 != 0  # FAULT
'''),
    ('count_within', 'recursive flood never returns to a cell that it first reached the long way', '''\
def is_wall(x, y, favorite):
    ones = bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count('1')
    return min(x, y) < 0 or ones % 2 != 0

def spread(x, y, steps_left, favorite, found):
    if steps_left < 0 or is_wall(x, y, favorite):
        return
    if (x, y) in found:  # FAULT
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
'''),
    ('count_regions', 'replaces the seen cells with the latest region, in place of adding it', '''\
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
            seen = set(gridlib.bfs(c, nbrs).distances)  # FAULT
    return total
'''),
    ('is_wall', 'the loop stops before the highest bit', '''\
def count_ones(n):
    count = 0
    while n > 1:  # FAULT
        count += n % 2
        n = n // 2
    return count

def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    return count_ones(x*x + 3*x + 2*x*y + y + y*y + favorite) % 2 == 1
'''),
    ('count_regions', 'marks cells of other letters as seen when it looks at them', '''\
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
                    checked.append(other)  # FAULT
                    if field[other] == field[first]:
                        patch.append(other)
        patches.append(patch)
    return len(patches)
'''),
    ('count_within', 'goes one layer past the limit', '''\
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
        if dist[(x, y)] > limit:  # FAULT
            break
        for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            new = (x + dx, y + dy)
            if new not in dist and not is_wall(*new, favorite):
                dist[new] = dist[(x, y)] + 1
                queue.append(new)
    return len(dist)
'''),
    ('shortest_route', None, '''\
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
'''),
    ('first_blocker', None, '''\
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
'''),
    ('shortest_route', 'sets the parent outside the if, so the walk back goes round forever', '''\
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
            prev[nxt] = cur  # FAULT
    return None
'''),
    ('count_regions', 'no lower bounds, so negative indices wrap round the map', '''\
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
                    if nx < width and ny < height:  # FAULT
                        if not done[ny][nx] and rows[ny][nx] == rows[y][x]:
                            done[ny][nx] = True
                            queue.append((nx, ny))
    return regions
'''),
    ('nearest_start', 'assumes that every S can be reached from G', '''\
import gridlib
from gridlib import Grid

def nearest_start(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    from_goal = gridlib.bfs(grid.find("G")[0], grid.neighbors).distances
    if len(from_goal) == 1:
        return None
    return min(grid.find("S"), key=lambda s: from_goal[s])  # FAULT
'''),
    ('nearest_start', 'returns (row, column) for (x, y)', '''\
from collections import deque

def nearest_start(rows):
    R, C = len(rows), len(rows[0])
    q = deque((r, c) for r in range(R) for c in range(C) if rows[r][c] == "G")
    seen = set(q)
    while q:
        r, c = q.popleft()
        if rows[r][c] == "S":
            return (r, c)  # FAULT
        for rr, cc in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if 0 <= rr < R and 0 <= cc < C and rows[rr][cc] != "#" and (rr, cc) not in seen:
                seen.add((rr, cc))
                q.append((rr, cc))
    return None
'''),
    ('shortest_steps', 'tests only neighbors for the goal, so misses start == goal', '''\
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
            if there == goal:  # FAULT
                return distance[there]
            queue.append(there)
    return None
'''),
    ('fewest_steps', 'searches the whole graph before it looks for a goal, so never ends on an endless one', '''\
from collections import deque

def all_distances(start, neighbors):
    dist = {start: 0}
    q = deque([start])
    while q:  # FAULT
        u = q.popleft()
        for v in neighbors(u):
            if v not in dist:
                dist[v] = dist[u] + 1
                q.append(v)
    return dist

def fewest_steps(start, neighbors, is_goal):
    dist = all_distances(start, neighbors)  # FAULT
    goals = [d for state, d in dist.items() if is_goal(state)]
    if goals == []:
        return None
    return min(goals)
'''),
    ('neighbors', 'tests y against the width', '''\
def neighbors(cell, walls, width, height):
    """Return a list of the open cells one step from `cell`, in any order."""
    def on_map(p):
        return 0 <= p[0] < width and 0 <= p[1] < width  # FAULT

    x, y = cell
    options = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    return [p for p in options if on_map(p) and p not in walls]
'''),
    ('keys_and_doors', 'one set of keys for the whole search, outside the state', '''\
import gridlib
from gridlib import Grid

def keys_and_doors(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    my_keys = set()  # FAULT

    def where_next(cell):
        if grid[cell] in "abcdef":
            my_keys.add(grid[cell].upper())  # FAULT
        possible = []
        for other in grid.neighbors(cell):
            if grid[other] not in "ABCDEF" or grid[other] in my_keys:
                possible.append(other)
        return possible

    return gridlib.bfs(grid.find("S")[0], where_next, is_goal=lambda cell: grid[cell] == "G").steps  # FAULT
'''),
    ('three_trips', 'tests only the first trip for None, and crashes when there is no way back', '''\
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
    clock += leg(bottom, top, clock)  # FAULT
    clock += leg(top, bottom, clock)
    return clock
'''),
    ('fewest_steps', 'adds 1 to the depth for each state, not each layer', '''\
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
            depth += 1  # FAULT
        layer = new_layer
    return None
'''),
    ('is_wall', 'and for or in the test for negative coordinates', '''\
def is_wall(x, y, favorite):
    """Return True if (x, y) is a wall in the maze that `favorite` makes."""
    if x < 0 and y < 0:  # FAULT
        return True
    total = x*x + 3*x + 2*x*y + y + y*y + favorite
    ones = 0
    for digit in bin(total):
        if digit == "1":
            ones += 1
    return ones % 2 == 1
'''),
    ('keys_and_doors', None, '''\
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
'''),
    ('cheapest_cost', 'plain BFS that adds up the costs along a route with the fewest steps', '''\
from collections import deque

def cheapest_cost(costs, start, goal):
    paid = {start: 0}
    queue = deque([start])  # FAULT
    while queue:
        x, y = queue.popleft()  # FAULT
        if (x, y) == goal:
            return paid[goal]
        options = [c for c in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)] if c in costs]
        options.sort(key=costs.get)  # cheapest first
        for c in options:
            if c not in paid:
                paid[c] = paid[(x, y)] + costs[c]
                queue.append(c)
    return None
'''),
    ('is_wall', 'two faults: ^ for a power, and no rule for negative coordinates', '''\
def is_wall(x, y, favorite):  # FAULT
    f = (x^2) + 3*x + 2*x*y + y + (y^2) + favorite  # FAULT
    bits = [c for c in bin(f) if c == '1']
    return len(bits) % 2 == 1
'''),
    ('keys_and_doors', 'a key picked up at one neighbor leaks to the next neighbors', '''\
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
                keys = keys | {letter}  # FAULT
            if (neighbor, keys) not in distances:
                distances[(neighbor, keys)] = distances[state] + 1
                queue.append((neighbor, keys))
    return None
'''),
    ('two_colors', 'flips the color for each vertex taken out, not for each layer', '''\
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
                color = 1 - color  # FAULT
                for n in graph[vertex]:
                    if n not in painted:
                        painted[n] = color
                        q.append(n)
    for vertex in graph:
        for n in graph[vertex]:
            if painted[n] == painted[vertex]:
                return None
    return painted
'''),
    ('crossing_time', 'waiting is not among the moves', '''\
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
        for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:  # FAULT
            nx, ny = x + dx, y + dy
            if (nx, ny) == start or (nx, ny) == end:
                result.append(((nx, ny), t))
            elif 1 <= nx <= w and 1 <= ny <= h and not has_blizzard(rows, nx, ny, t):
                result.append(((nx, ny), t))
        return result

    return gridlib.bfs((start, 0), neighbors, is_goal=lambda s: s[0] == end).steps
'''),
    ('shortest_route', 'recursive depth-first search returns the first route it finds', '''\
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
                rest = explore(n)  # FAULT
                if rest is not None:
                    return [cell] + rest  # FAULT
        return None

    return explore(start)
'''),
    ('shortest_route', 'all the entries in the queue share one route list', '''\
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
                new_route = route  # FAULT
                new_route.append(option)
                queue.append((option, new_route))
    return None
'''),
    ('is_wall', '2*x*y typed as 2*x + y', '''\
def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    value = x**2 + 3*x + 2*x+y + y + y**2 + favorite  # FAULT
    binary = bin(value)
    if binary.count("1") % 2 == 0:
        return False
    else:
        return True
'''),
    ('count_regions', 'floods only right and down, since the scan has covered the rest', '''\
def fill(rows, x, y, letter, used):
    if y >= len(rows) or x >= len(rows[0]):
        return
    if (x, y) in used or rows[y][x] != letter:
        return
    used.add((x, y))
    # left and up were already done by the loops
    fill(rows, x + 1, y, letter, used)  # FAULT
    fill(rows, x, y + 1, letter, used)  # FAULT

def count_regions(rows):
    used = set()
    answer = 0
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if (x, y) not in used:
                fill(rows, x, y, letter, used)
                answer += 1
    return answer
'''),
    ('neighbors', 'removes from the list while looping over it', '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    cells = [(x, y - 1), (x - 1, y), (x, y + 1), (x + 1, y)]
    # throw out the bad ones
    for c in cells:  # FAULT
        if c in walls or c[0] < 0 or c[1] < 0 or c[0] > width - 1 or c[1] > height - 1:
            cells.remove(c)
    return cells
'''),
    ('neighbors', 'counts diagonal cells as neighbors', '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    found = []
    for i in range(max(0, x - 1), min(width, x + 2)):
        for j in range(max(0, y - 1), min(height, y + 2)):
            if (i, j) != cell and (i, j) not in walls:  # FAULT
                found.append((i, j))
    return found
'''),
    ('has_blizzard', 'capital V for the downward arrow', '''\
def has_blizzard(rows, x, y, time):
    inner = [row[1:-1] for row in rows[1:-1]]
    height, width = len(inner), len(inner[0])
    x, y = x - 1, y - 1
    if inner[y][(x - time) % width] == '>':
        return True
    elif inner[y][(x + time) % width] == '<':
        return True
    elif inner[(y - time) % height][x] == 'V':  # FAULT
        return True
    elif inner[(y + time) % height][x] == '^':
        return True
    else:
        return False
'''),
    ('first_blocker', 'the loop never tries the whole list', '''\
from gridlib import Grid

def first_blocker(cells, size):
    """Return the (x, y) of the first byte that leaves no route, or None if none does."""
    corner = (size - 1, size - 1)
    for count in range(1, len(cells)):  # FAULT
        grid = Grid.from_walls(cells[:count], size, size)
        if grid.route((0, 0), corner) is None:
            return cells[count - 1]
    return None
'''),
    ('cheapest_cost', None, '''\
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
'''),
    ('three_trips', 'shares one set of seen states among the three trips', '''\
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
            queue.clear()  # next trip starts from here  # FAULT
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
'''),
    ('two_colors', 'colors a neighbor but never puts it in the queue', '''\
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
                        result[nb] = (result[node] + 1) % 2  # FAULT
    return result
'''),
    ('three_trips', None, '''\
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
'''),
    ('shortest_steps', 'counts the cells taken out, not the layers', '''\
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
        steps = steps + 1  # FAULT
        for neighbor in neighbors(cell, walls, width, height):
            if neighbor not in seen:
                seen.append(neighbor)
                queue.append(neighbor)
    return None
'''),
    ('fewest_steps', None, '''\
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
'''),
    ('neighbors', None, '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    near = set()
    for step in (-1, 1):
        if x + step in range(width):
            near.add((x + step, y))
        if y + step in range(height):
            near.add((x, y + step))
    return sorted(near.difference(walls))
'''),
    ('fewest_steps', "marks states as they leave, so a waiting state's distance is overwritten", '''\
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
            if other not in done:  # FAULT
                distance[other] = distance[node] + 1
                queue.append(other)
    return None
'''),
    ('crossing_time', 'returns the wrapped time in the goal state, not the count of steps', '''\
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
    return arrival  # FAULT
'''),
    ('first_blocker', 'bisection goes on while low < high, and sticks when they differ by 1', '''\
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
    while low < high:  # FAULT
        middle = (low + high) // 2
        if route_exists(cells[:middle], size):
            low = middle
        else:
            high = middle
    return cells[high - 1]
'''),
    ('has_blizzard', 'moves the blizzards forward, but wraps them only once', '''\
def wrap(n, size):
    if n > size:  # FAULT
        n -= size
    if n < 1:  # FAULT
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
'''),
    ('cheapest_cost', 'two faults: pays for the start, and gives inf when there is no route', '''\
from heapq import heappop, heappush

def cheapest_cost(costs, start, goal):
    dist = {cell: float("inf") for cell in costs}
    dist[start] = costs[start]  # FAULT
    h = [(dist[start], start)]
    while h:
        d, (i, j) = heappop(h)
        if d > dist[i, j]:
            continue
        for v in (i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1):
            if v in dist and d + costs[v] < dist[v]:
                dist[v] = d + costs[v]
                heappush(h, (dist[v], v))
    return dist.get(goal)  # FAULT
'''),
    ('shortest_steps', 'pop() takes the newest cell from the list', '''\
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
        current, steps = to_visit.pop()  # FAULT
        if current == goal:
            return steps
        for n in neighbors(current, walls, width, height):
            if n not in visited:
                visited.add(n)
                to_visit.append((n, steps + 1))
    return None
'''),
    ('shortest_route', 'returns the None that reverse() gives', '''\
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
    return path.reverse()  # FAULT
'''),
    ('shortest_steps', None, '''\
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
'''),
    ('shortest_steps', 'keeps out only the current layer, so never ends when there is no route', '''\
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
        ripple = next_ripple - ripple  # FAULT
        number += 1
    return None
'''),
    ('two_colors', 'colors the layers but never looks for a clash', '''\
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
    return coloring  # FAULT
'''),
    ('keys_and_doors', 'isupper() makes a door of S too', '''\
import gridlib
from gridlib import Grid

def keys_and_doors(rows):
    """Return the fewest steps from S to G, or None if there is no route."""
    g = Grid.parse("\\n".join(rows), walls="#")

    def allowed(symbol, bag):
        if symbol.isupper() and symbol != "G":  # FAULT
            return symbol.lower() in bag
        return True

    def pick_up(symbol, bag):
        return bag | {symbol} if symbol.islower() else bag

    def neighbors(state):
        cell, bag = state
        return [(c, pick_up(g[c], bag)) for c in g.neighbors(cell) if allowed(g[c], bag)]

    result = gridlib.bfs((g.find("S")[0], frozenset()), neighbors, is_goal=lambda st: g[st[0]] == "G")
    return result.steps
'''),
    ('two_colors', 'uses the distance as the color, without % 2', '''\
import gridlib

def two_colors(graph):
    """Return a dict from each vertex to 0 or 1 in which neighbors differ, or None."""
    crop = {}
    for field in graph:
        if field not in crop:
            steps = gridlib.bfs(field, graph.get).distances
            for f in steps:
                crop[f] = steps[f]  # FAULT
    clashes = [(a, b) for a in graph for b in graph[a] if crop[a] == crop[b]]
    if len(clashes) > 0:
        return None
    return crop
'''),
    ('cheapest_cost', 'appends to the heap in place of heappush', '''\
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
                pq.append((spent + costs[n], n))  # FAULT
    return None
'''),
    ('neighbors', 'asks whether the cell itself is a wall, not the new cell', '''\
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

def neighbors(cell, walls, width, height):
    open_cells = []
    for d in DIRECTIONS.values():
        new_cell = (cell[0] + d[0], cell[1] + d[1])
        if new_cell[0] < 0 or new_cell[0] >= width:
            continue
        if new_cell[1] < 0 or new_cell[1] >= height:
            continue
        if cell in walls:  # FAULT
            continue
        open_cells.append(new_cell)
    return open_cells
'''),
    ('count_regions', None, '''\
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
'''),
    ('crossing_time', 'takes the larger side for the period', '''\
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
    period = max(width, height)  # FAULT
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
'''),
    ('has_blizzard', None, '''\
def has_blizzard(rows, x, y, time):
    row = rows[y][1:-1]
    column = "".join(r[x] for r in rows[1:-1])
    for line, pos, forward, backward in [(row, x - 1, ">", "<"), (column, y - 1, "v", "^")]:
        if line[(pos - time) % len(line)] == forward:
            return True
        if line[(pos + time) % len(line)] == backward:
            return True
    return False
'''),
    ('count_within', 'does not ask whether the start is a wall', '''\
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

    search = gridlib.bfs((1, 1), nbrs, max_steps=limit)  # FAULT
    return len(search.distances)
'''),
    ('has_blizzard', 'wraps the ^ look-up round the width', '''\
def has_blizzard(rows, x, y, time):
    W = len(rows[0]) - 2
    H = len(rows) - 2
    a = (x - 1 - time) % W + 1
    b = (x - 1 + time) % W + 1
    c = (y - 1 - time) % H + 1
    d = (y - 1 + time) % W + 1  # FAULT
    return rows[y][a] == ">" or rows[y][b] == "<" or rows[c][x] == "v" or rows[d][x] == "^"
'''),
    ('nearest_start', 'spreads from one start at a time with shared marks, so the first start claims everything', '''\
from collections import deque
from gridlib import Grid

def nearest_start(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    owner = {}
    queue = deque()
    for station in grid.find("S"):
        owner[station] = station
        queue.append(station)
        while queue:  # FAULT
            cell = queue.popleft()
            for n in grid.neighbors(cell):
                if n not in owner:
                    owner[n] = owner[cell]
                    queue.append(n)
    return owner.get(grid.find("G")[0])
'''),
    ('two_colors', None, '''\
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
'''),
    ('keys_and_doors', "looks for the door's capital letter among the keys", '''\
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
            if ch in "ABCDEF" and ch not in held:  # FAULT
                continue
            if ch in "abcdef":
                out.append((n, held | {ch}))
            else:
                out.append((n, held))
        return out

    return gridlib.bfs((start, frozenset()), moves, is_goal=lambda s: s[0] == goal).steps
'''),
    ('neighbors', '> 0 for >= 0, so it never steps up into the top row', '''\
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
    if y - 1 > 0 and (x, y - 1) not in walls:  # FAULT
        ans.append((x, y - 1))
    return ans
'''),
    ('crossing_time', 'never wraps the time, so waits forever when there is no route', '''\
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
                new_state = (cell, time + 1)  # FAULT
                if new_state not in distances:
                    distances[new_state] = distances[state] + 1
                    queue.append(new_state)
    return None
'''),
    ('is_wall', None, '''\
def is_wall(x, y, favorite):
    if x >= 0 and y >= 0:
        number = (x + y) ** 2 + 3 * x + y + favorite
        wall = False
        for ch in format(number, "b"):
            if ch == "1":
                wall = not wall
        return wall
    return True
'''),
]
ONE_SLIP = [0, 3, 4, 5, 6, 8, 10, 12, 14, 15, 17, 18, 19, 20, 21, 24, 27, 28, 30, 33, 34, 36, 37, 39, 41, 42, 43, 47, 49, 52, 56, 57, 60, 67, 70, 71, 75, 76, 77, 78, 80, 82, 83, 86, 87]
NO_SEARCH = [
    ('first_blocker', '''\
def first_blocker(cells, size):
    # it takes `size` bytes to build a wall across
    if len(cells) < size:
        return None
    return cells[size - 1]
'''),
    ('crossing_time', '''\
def crossing_time(rows):
    across = abs(rows[-1].index(".") - rows[0].index("."))
    down = len(rows) - 1
    return across + down
'''),
    ('first_blocker', '''\
def first_blocker(cells, size):
    fallen = set()
    for x, y in cells:
        fallen.add((x, y))
        if (x, y) == (0, 0) or (x, y) == (size - 1, size - 1):
            return (x, y)
        full_row = all((i, y) in fallen for i in range(size))
        full_column = all((x, j) in fallen for j in range(size))
        if full_row or full_column:
            return (x, y)
    return None
'''),
    ('count_within', '''\
def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    n = x*x + 3*x + 2*x*y + y + y*y + favorite
    return bin(n).count("1") % 2 == 1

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
    ('shortest_steps', '''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls or goal in walls:
        return None
    return abs(goal[0] - start[0]) + abs(goal[1] - start[1])
'''),
    ('fewest_steps', '''\
def fewest_steps(start, neighbors, is_goal):
    if is_goal(start):
        return 0
    for state in neighbors(start):
        if is_goal(state):
            return 1
    return None
'''),
    ('count_regions', '''\
def count_regions(rows):
    return len(set("".join(rows)))
'''),
    ('count_regions', '''\
def count_regions(rows):
    count = 0
    for y in range(len(rows)):
        for x in range(len(rows[y])):
            same_left = x > 0 and rows[y][x - 1] == rows[y][x]
            same_above = y > 0 and rows[y - 1][x] == rows[y][x]
            if not same_left and not same_above:
                count += 1
    return count
'''),
    ('three_trips', '''\
def three_trips(rows):
    one_trip = len(rows) - 1 + abs(rows[0].find(".") - rows[-1].find("."))
    blizzards = sum(ch in "<>^v" for row in rows for ch in row)
    # wait about a minute for each blizzard
    return 3 * one_trip + blizzards
'''),
    ('two_colors', '''\
def two_colors(graph):
    colors = {vertex: i % 2 for i, vertex in enumerate(graph)}
    for vertex in graph:
        if any(colors[n] == colors[vertex] for n in graph[vertex]):
            return None
    return colors
'''),
    ('shortest_steps', '''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    x1, x2 = sorted([start[0], goal[0]])
    y1, y2 = sorted([start[1], goal[1]])
    steps = (x2 - x1) + (y2 - y1)
    for x, y in walls:
        if x1 <= x <= x2 and y1 <= y <= y2:
            steps += 2  # go round it
    return steps
'''),
    ('cheapest_cost', '''\
def cheapest_cost(costs, start, goal):
    if goal not in costs:
        return None
    (x1, y1), (x2, y2) = start, goal
    xs = range(min(x1, x2), max(x1, x2) + 1)
    ys = range(min(y1, y2), max(y1, y2) + 1)
    across_first = {(x, y1) for x in xs} | {(x2, y) for y in ys}
    down_first = {(x1, y) for y in ys} | {(x, y2) for x in xs}
    totals = []
    for way in (across_first, down_first):
        if all(c in costs for c in way):
            totals.append(sum(costs[c] for c in way) - costs[start])
    return min(totals) if totals else None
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
    ('keys_and_doors', '''\
def keys_and_doors(rows):
    where = {}
    for y, row in enumerate(rows):
        for x, ch in enumerate(row):
            where[ch] = (x, y)
    stops = ["S"]
    for door in "ABCDEF":
        if door in where:
            if door.lower() not in where:
                return None
            stops.append(door.lower())
    stops.append("G")
    total = 0
    for a, b in zip(stops, stops[1:]):
        total += abs(where[a][0] - where[b][0]) + abs(where[a][1] - where[b][1])
    return total
'''),
    ('nearest_start', '''\
from gridlib import Grid

def nearest_start(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    gx, gy = grid.find("G")[0]
    return min(grid.find("S"), key=lambda s: abs(s[0] - gx) + abs(s[1] - gy))
'''),
]
