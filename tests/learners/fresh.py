# ruff: noqa: E501, C408 (the attempts are kept as they were written)
# fmt: off
"""Model-written and model-labelled attempts, written after the checker was finished."""

ATTEMPTS = [
    dict(
        exercise="neighbors",
        verdict="wrong",
        fault='The upper bounds use <= width and <= height, so cells just off the right and bottom edges are returned.',
        source='''\
def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx <= width and 0 <= ny <= height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result
''',
    ),
    dict(
        exercise="neighbors",
        verdict="wrong",
        fault='The nested loops over dx and dy skip only (0, 0), so diagonal cells are returned too.',
        source='''\
def neighbors(cell, walls, width, height):
    """Return a list of the open cells one step from `cell`, in any order."""
    around = []
    for dx in range(-1, 2):
        for dy in range(-1, 2):
            if dx == 0 and dy == 0:
                continue
            spot = (cell[0] + dx, cell[1] + dy)
            if spot[0] in range(width) and spot[1] in range(height):
                if spot not in walls:
                    around.append(spot)
    return around
''',
    ),
    dict(
        exercise="neighbors",
        verdict="wrong",
        fault='It removes from the list it is looping over, so the candidate after each removed one is never tested.',
        source='''\
def neighbors(cell, walls, width, height):
    x, y = cell
    options = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
    for o in options:
        if o in walls:
            options.remove(o)
        elif o[0] < 0 or o[1] < 0 or o[0] >= width or o[1] >= height:
            options.remove(o)
    return options
''',
    ),
    dict(
        exercise="neighbors",
        verdict="wrong",
        fault='Two faults: the up and left tests use > 0 after subtracting, which loses row 0 and column 0; and the downward test compares y with width instead of height.',
        source='''\
def neighbors(cell, walls, width, height):
    x = cell[0]
    y = cell[1]
    lst = []
    # left and right
    if x - 1 > 0 and (x - 1, y) not in walls:
        lst.append((x - 1, y))
    if x + 1 < width and (x + 1, y) not in walls:
        lst.append((x + 1, y))
    # up and down
    if y - 1 > 0 and (x, y - 1) not in walls:
        lst.append((x, y - 1))
    if y + 1 < width and (x, y + 1) not in walls:
        lst.append((x, y + 1))
    return lst
''',
    ),
    dict(
        exercise="neighbors",
        verdict="right",
        fault=None,
        source='''\
def neighbors(cell, walls, width, height):
    col, row = cell
    across = {(c, row) for c in (col - 1, col + 1) if -1 < c < width}
    down = {(col, r) for r in (row - 1, row + 1) if -1 < r < height}
    return sorted((across | down) - walls)
''',
    ),
    dict(
        exercise="is_wall",
        verdict="wrong",
        fault='Negative coordinates are not treated as walls; the formula is applied to them too.',
        source='''\
def is_wall(x, y, favorite):
    """Return True if (x, y) is a wall in the maze that `favorite` makes."""
    number = x*x + 3*x + 2*x*y + y + y*y + favorite
    ones = bin(number).count("1")
    return ones % 2 == 1
''',
    ),
    dict(
        exercise="is_wall",
        verdict="wrong",
        fault='The parity is reversed: an even number of 1 bits is called a wall.',
        source='''\
def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    total = x**2 + 3*x + 2*x*y + y + y**2
    total += favorite
    binary = format(total, "b")
    if binary.count("1") % 2 == 0:
        return True
    else:
        return False
''',
    ),
    dict(
        exercise="is_wall",
        verdict="wrong",
        fault='The guard joins its tests with `and`, so a cell with only one negative coordinate may be called open.',
        source='''\
def count_bits(n):
    return sum(1 for digit in bin(n) if digit == "1")


def is_wall(x, y, favorite):
    if x < 0 and y < 0:
        return True
    return bool(count_bits(x * (x + 3 + 2 * y) + y * (y + 1) + favorite) % 2)
''',
    ),
    dict(
        exercise="is_wall",
        verdict="wrong",
        fault='Two faults: negative coordinates return False instead of True; and the squares are written with ^, which is exclusive or.',
        source='''\
def is_wall(x, y, favorite):
    if min(x, y) < 0:
        return False
    val = (x^2) + (3*x) + (2*x*y) + y + (y^2) + favorite
    bits = bin(val)[2:]
    return bits.count("1") % 2 != 0
''',
    ),
    dict(
        exercise="is_wall",
        verdict="right",
        fault=None,
        source='''\
def is_wall(x, y, favorite):
    if not (x >= 0 and y >= 0):
        return True
    n = (x + y) ** 2 + 3 * x + y + favorite
    odd = False
    while n > 0:
        n, bit = divmod(n, 2)
        if bit:
            odd = not odd
    return odd
''',
    ),
    dict(
        exercise="has_blizzard",
        verdict="wrong",
        fault='The vertical look-ups go downwind: it looks down for a v and up for a ^.',
        source='''\
def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    if rows[y][(x - 1 - time) % width + 1] == ">":
        return True
    if rows[y][(x - 1 + time) % width + 1] == "<":
        return True
    if rows[(y - 1 - time) % height + 1][x] == "^":
        return True
    if rows[(y - 1 + time) % height + 1][x] == "v":
        return True
    return False
''',
    ),
    dict(
        exercise="has_blizzard",
        verdict="wrong",
        fault="Wraps round the whole map's size, walls included, instead of the interior's; gives wrong answers and IndexError.",
        source='''\
def has_blizzard(rows, x, y, time):
    h, w = len(rows), len(rows[0])
    from_left = rows[y][(x - 1 - time) % w + 1]
    from_right = rows[y][(x - 1 + time) % w + 1]
    from_above = rows[(y - 1 - time) % h + 1][x]
    from_below = rows[(y - 1 + time) % h + 1][x]
    return from_left == ">" or from_right == "<" or from_above == "v" or from_below == "^"
''',
    ),
    dict(
        exercise="has_blizzard",
        verdict="wrong",
        fault='Reduces time modulo the width once for all four look-ups, so vertical blizzards can be wrong once time reaches the width.',
        source='''\
def has_blizzard(rows, x, y, time):
    inside = [row[1:-1] for row in rows[1:-1]]
    W = len(inside[0])
    H = len(inside)
    col, row = x - 1, y - 1
    t = time % W
    return (
        inside[row][(col - t) % W] == ">"
        or inside[row][(col + t) % W] == "<"
        or inside[(row - t) % H][col] == "v"
        or inside[(row + t) % H][col] == "^"
    )
''',
    ),
    dict(
        exercise="has_blizzard",
        verdict="wrong",
        fault='Two faults: any arrow at an upwind place counts, whatever its kind; and wrap() goes round only once, so later times read the wrong place or raise IndexError.',
        source='''\
def wrap(n, size):
    if n < 1:
        n += size
    elif n > size:
        n -= size
    return n

def has_blizzard(rows, x, y, time):
    wide = len(rows[0]) - 2
    tall = len(rows) - 2
    spots = [
        (wrap(x - time, wide), y),
        (wrap(x + time, wide), y),
        (x, wrap(y - time, tall)),
        (x, wrap(y + time, tall)),
    ]
    for sx, sy in spots:
        if rows[sy][sx] in "<>^v":
            return True
    return False
''',
    ),
    dict(
        exercise="has_blizzard",
        verdict="right",
        fault=None,
        source='''\
WINDS = {">": (1, 0), "<": (-1, 0), "v": (0, 1), "^": (0, -1)}

def has_blizzard(rows, x, y, time):
    n_cols, n_rows = len(rows[0]) - 2, len(rows) - 2
    hits = 0
    for arrow, (dx, dy) in WINDS.items():
        x0 = (x - dx * time) % n_cols or n_cols
        y0 = (y - dy * time) % n_rows or n_rows
        if rows[y0][x0] == arrow:
            hits += 1
    return hits > 0
''',
    ),
    dict(
        exercise="shortest_steps",
        verdict="wrong",
        fault='Never tests whether the start is a wall, so it walks out of one.',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_steps(walls, width, height, start, goal):
    distances = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return distances[cell]
        for n in neighbors(cell, walls, width, height):
            if n not in distances:
                distances[n] = distances[cell] + 1
                queue.append(n)
    return None
''',
    ),
    dict(
        exercise="shortest_steps",
        verdict="wrong",
        fault='Takes from the back with pop(), so the search is depth first and may return a longer route.',
        source='''\
from collections import deque

DIRS = [(0, -1), (1, 0), (0, 1), (-1, 0)]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    q = deque()
    q.append((start, 0))
    visited = {start}
    while len(q) > 0:
        pos, steps = q.pop()
        if pos == goal:
            return steps
        for dx, dy in DIRS:
            new = (pos[0] + dx, pos[1] + dy)
            if new[0] < 0 or new[0] >= width or new[1] < 0 or new[1] >= height:
                continue
            if new in walls or new in visited:
                continue
            visited.add(new)
            q.append((new, steps + 1))
    return None
''',
    ),
    dict(
        exercise="shortest_steps",
        verdict="wrong",
        fault="`blocked = walls` is an alias, so marking cells adds them to the caller's set. The answers are right.",
        source='''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    blocked = walls
    blocked.add(start)
    layer = [start]
    steps = 0
    while layer:
        if goal in layer:
            return steps
        next_layer = []
        for x, y in layer:
            for a, b in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if a in range(width) and b in range(height) and (a, b) not in blocked:
                    blocked.add((a, b))
                    next_layer.append((a, b))
        layer = next_layer
        steps += 1
    return None
''',
    ),
    dict(
        exercise="shortest_steps",
        verdict="wrong",
        fault='Two faults: the helper bounds the first coordinate by height and the second by width; and the goal is tested only on new neighbors, so start == goal gives None.',
        source='''\
import collections

def get_moves(cell, walls, width, height):
    r, c = cell
    options = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
    return [p for p in options if 0 <= p[0] < height and 0 <= p[1] < width and p not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls or goal in walls:
        return None
    dist = {start: 0}
    todo = collections.deque([start])
    while todo:
        cur = todo.popleft()
        for nxt in get_moves(cur, walls, width, height):
            if nxt not in dist:
                dist[nxt] = dist[cur] + 1
                if nxt == goal:
                    return dist[nxt]
                todo.append(nxt)
''',
    ),
    dict(
        exercise="shortest_steps",
        verdict="right",
        fault=None,
        source='''\
from collections import deque

def shortest_steps(walls, width, height, start, goal):
    done = set(walls)
    waiting = deque([(start[0], start[1], 0)])
    while waiting:
        x, y, d = waiting.popleft()
        if not (0 <= x < width and 0 <= y < height) or (x, y) in done:
            continue
        if (x, y) == goal:
            return d
        done.add((x, y))
        waiting.extend([(x + 1, y, d + 1), (x - 1, y, d + 1), (x, y + 1, d + 1), (x, y - 1, d + 1)])
    return None
''',
    ),
    dict(
        exercise="shortest_route",
        verdict="wrong",
        fault='The walk back stops before it adds the start, so the route lacks its first cell.',
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in around if 0 <= a < width and 0 <= b < height and (a, b) not in walls]

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    parent = {start: None}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            route = []
            while cell != start:
                route.append(cell)
                cell = parent[cell]
            return route[::-1]
        for n in neighbors(cell, walls, width, height):
            if n not in parent:
                parent[n] = cell
                queue.append(n)
    return None
''',
    ),
    dict(
        exercise="shortest_route",
        verdict="wrong",
        fault='The route is never reversed, so it runs from goal to start. Also, a start that is a wall is not rejected.',
        source='''\
from collections import deque

DIRS = [(0, -1), (1, 0), (0, 1), (-1, 0)]

def shortest_route(walls, width, height, start, goal):
    came_from = {}
    visited = {start}
    q = deque([start])
    while len(q) > 0:
        cur = q.popleft()
        for dx, dy in DIRS:
            nxt = (cur[0] + dx, cur[1] + dy)
            if nxt[0] < 0 or nxt[0] >= width or nxt[1] < 0 or nxt[1] >= height:
                continue
            if nxt in walls or nxt in visited:
                continue
            visited.add(nxt)
            came_from[nxt] = cur
            q.append(nxt)
    if goal not in visited:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path
''',
    ),
    dict(
        exercise="shortest_route",
        verdict="wrong",
        fault="It marks visited cells by adding them to the caller's walls, so it changes its argument.",
        source='''\
def shortest_route(walls, width, height, start, goal):
    if start in walls or goal in walls:
        return None
    blocked = walls
    blocked.add(start)
    prev = {}
    layer = [start]
    while layer and goal not in blocked:
        new_layer = []
        for x, y in layer:
            for c in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if c[0] in range(width) and c[1] in range(height) and c not in blocked:
                    blocked.add(c)
                    prev[c] = (x, y)
                    new_layer.append(c)
        layer = new_layer
    if goal not in blocked:
        return None
    answer = [goal]
    while answer[-1] in prev:
        answer.append(prev[answer[-1]])
    answer.reverse()
    return answer
''',
    ),
    dict(
        exercise="shortest_route",
        verdict="wrong",
        fault='The goal is tested only among newly found neighbors, so start == goal gives None instead of [start].',
        source='''\
import collections

def trace(parents, cell):
    out = collections.deque()
    while cell is not None:
        out.appendleft(cell)
        cell = parents[cell]
    return list(out)

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    parents = {start: None}
    todo = collections.deque([start])
    while todo:
        x, y = todo.popleft()
        for nx, ny in [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)]:
            inside = 0 <= nx < width and 0 <= ny < height
            if inside and (nx, ny) not in walls and (nx, ny) not in parents:
                parents[(nx, ny)] = (x, y)
                if (nx, ny) == goal:
                    return trace(parents, goal)
                todo.append((nx, ny))
    return None
''',
    ),
    dict(
        exercise="shortest_route",
        verdict="right",
        fault=None,
        source='''\
from collections import deque

def shortest_route(walls, width, height, start, goal):
    if start in walls or goal in walls:
        return None
    # search from the goal so the links already point forwards
    toward = {goal: None}
    frontier = deque([goal])
    while frontier and start not in toward:
        x, y = frontier.popleft()
        for p in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if 0 <= p[0] < width and 0 <= p[1] < height and p not in walls and p not in toward:
                toward[p] = (x, y)
                frontier.append(p)
    if start not in toward:
        return None
    route = [start]
    while route[-1] != goal:
        route.append(toward[route[-1]])
    return route
''',
    ),
    dict(
        exercise="fewest_steps",
        verdict="wrong",
        fault='Calls is_goal only on newly found neighbors, so a start that is a goal does not give 0.',
        source='''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    steps = {start: 0}
    frontier = deque([start])
    while frontier:
        state = frontier.popleft()
        for other in neighbors(state):
            if other in steps:
                continue
            steps[other] = steps[state] + 1
            if is_goal(other):
                return steps[other]
            frontier.append(other)
    return None
''',
    ),
    dict(
        exercise="fewest_steps",
        verdict="wrong",
        fault='Nothing is ever added to `seen` after the start, so a cycle that avoids the start never ends when no goal can be reached.',
        source='''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    seen = set([start])
    q = deque([(start, 0)])
    while q:
        node, depth = q.popleft()
        if is_goal(node):
            return depth
        for nb in neighbors(node):
            if nb not in seen:
                q.append((nb, depth + 1))
    return None
''',
    ),
    dict(
        exercise="fewest_steps",
        verdict="wrong",
        fault="`if found:` tests the goal state's truth, so a goal such as 0, '' or () is passed over.",
        source='''\
def fewest_steps(start, neighbors, is_goal):
    known = {start}
    ring = [start]
    count = 0
    while ring:
        found = next((s for s in ring if is_goal(s)), None)
        if found:
            return count
        new_ring = []
        for s in ring:
            for t in neighbors(s):
                if t not in known:
                    known.add(t)
                    new_ring.append(t)
        ring = new_ring
        count += 1
    return None
''',
    ),
    dict(
        exercise="fewest_steps",
        verdict="wrong",
        fault='Two faults: the counter rises for each state taken out, not for each layer; and the default `visited` set is kept from call to call.',
        source='''\
from collections import deque

def fewest_steps(start, neighbors, is_goal, visited=set()):
    myQueue = deque([start])
    visited.add(start)
    numSteps = 0
    while len(myQueue) != 0:
        current = myQueue.popleft()
        if is_goal(current) == True:
            return numSteps
        for item in neighbors(current):
            if item not in visited:
                visited.add(item)
                myQueue.append(item)
        numSteps = numSteps + 1
    return None
''',
    ),
    dict(
        exercise="fewest_steps",
        verdict="right",
        fault=None,
        source='''\
def fewest_steps(start, neighbors, is_goal):
    if is_goal(start):
        return 0
    order = [start]
    level = {start: 0}
    i = 0
    while i < len(order):
        here = order[i]
        i += 1
        for there in neighbors(here):
            if there not in level:
                if is_goal(there):
                    return level[here] + 1
                level[there] = level[here] + 1
                order.append(there)
    return None
''',
    ),
    dict(
        exercise="first_blocker",
        verdict="wrong",
        fault='Returns cells[high] where high is a count: the byte after the blocker, or IndexError if the blocker is last.',
        source='''\
from gridlib import Grid

def first_blocker(cells, size):
    def has_route(count):
        grid = Grid.from_walls(cells[:count], size, size)
        return grid.route((0, 0), (size - 1, size - 1)) is not None

    low, high = 0, len(cells)
    if has_route(high):
        return None
    while high - low > 1:
        mid = (low + high) // 2
        if has_route(mid):
            low = mid
        else:
            high = mid
    return cells[high]
''',
    ),
    dict(
        exercise="first_blocker",
        verdict="wrong",
        fault='Two faults: it never tests whether the whole list leaves a route, so it returns the last byte for None; and the helper never asks whether the start is open.',
        source='''\
from gridlib import Grid, bfs

def first_blocker(cells, size):
    exit_cell = (size - 1, size - 1)

    def can_escape(n):
        g = Grid.from_walls(cells[:n], size, size)
        return exit_cell in bfs((0, 0), g.neighbors).distances

    if not cells:
        return None
    lo = 0
    hi = len(cells)
    while lo + 1 < hi:
        m = (lo + hi) // 2
        if can_escape(m):
            lo = m
        else:
            hi = m
    return cells[lo]
''',
    ),
    dict(
        exercise="first_blocker",
        verdict="wrong",
        fault='The upper count starts at len(cells) - 1, so the last byte never falls: a list cut by its last byte gives None.',
        source='''\
from gridlib import Grid

def blocked(fallen, size):
    return Grid.from_walls(fallen, size, size).route((0, 0), (size - 1, size - 1)) is None

def first_blocker(cells, size):
    left = 0
    right = len(cells) - 1
    answer = None
    while left <= right:
        middle = (left + right) // 2
        if blocked(cells[:middle], size):
            answer = cells[middle - 1]
            right = middle - 1
        else:
            left = middle + 1
    return answer
''',
    ),
    dict(
        exercise="first_blocker",
        verdict="wrong",
        fault='Searches again only when a byte hits the saved route, but never updates `on_path`, so a cut made off the first route is missed or reported late.',
        source='''\
from gridlib import Grid

def first_blocker(cells, size):
    start, end = (0, 0), (size - 1, size - 1)
    path = Grid.from_walls([], size, size).route(start, end)
    on_path = set(path)
    for i, byte in enumerate(cells):
        # only search again if the byte lands on our path
        if byte in on_path:
            path = Grid.from_walls(cells[:i + 1], size, size).route(start, end)
            if path is None:
                return byte
    return None
''',
    ),
    dict(
        exercise="first_blocker",
        verdict="right",
        fault=None,
        source='''\
from bisect import bisect_left
from gridlib import Grid

def first_blocker(cells, size):
    def is_cut(index):
        memory = Grid.from_walls(cells[:index + 1], size, size)
        return memory.route((0, 0), (size - 1, size - 1)) is None

    k = bisect_left(range(len(cells)), True, key=is_cut)
    return cells[k] if k < len(cells) else None
''',
    ),
    dict(
        exercise="count_within",
        verdict="wrong",
        fault='Cells at distance limit are still expanded (> for >=), so cells limit + 1 steps away are counted.',
        source='''\
from collections import deque

def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    return bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    dist = {(1, 1): 0}
    queue = deque([(1, 1)])
    while queue:
        x, y = queue.popleft()
        if dist[(x, y)] > limit:
            break
        for n in [(x+1, y), (x-1, y), (x, y+1), (x, y-1)]:
            if n not in dist and not is_wall(n[0], n[1], favorite):
                dist[n] = dist[(x, y)] + 1
                queue.append(n)
    return len(dist)
''',
    ),
    dict(
        exercise="count_within",
        verdict="wrong",
        fault='It never asks whether (1, 1) is a wall, so it gives a positive count where 0 is right.',
        source='''\
from gridlib import bfs

def is_wall(x, y, favorite):
    if min(x, y) < 0:
        return True
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    return format(number, "b").count("1") % 2 != 0

def count_within(favorite, limit):
    def neighbors(cell):
        x, y = cell
        options = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]
        return [(a, b) for a, b in options if not is_wall(a, b, favorite)]

    result = bfs((1, 1), neighbors, max_steps=limit)
    return len(result.distances)
''',
    ),
    dict(
        exercise="count_within",
        verdict="wrong",
        fault='Negative coordinates are not walls. Also, the start is not put in seen, so a limit of 0 or 1, or a boxed-in start, counts one too few.',
        source='''\
def is_wall(x, y, favorite):
    total = x**2 + 3*x + 2*x*y + y + y**2 + favorite
    ones = 0
    for ch in bin(total):
        if ch == "1":
            ones += 1
    return ones % 2 == 1

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    seen = set()
    ring = [(1, 1)]
    for step in range(limit):
        next_ring = []
        for (x, y) in ring:
            for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
                spot = (x + dx, y + dy)
                if spot not in seen and not is_wall(*spot, favorite):
                    seen.add(spot)
                    next_ring.append(spot)
        ring = next_ring
    return len(seen)
''',
    ),
    dict(
        exercise="count_within",
        verdict="wrong",
        fault='pop() makes the search depth-first, so a cell first reached by a detour gets too large a distance and cells beyond it are missed.',
        source='''\
def is_wall(x, y, favorite):
    return x < 0 or y < 0 or bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    reached = {(1, 1)}
    queue = [(1, 1, 0)]
    while queue:
        x, y, steps = queue.pop()
        if steps == limit:
            continue
        for nx, ny in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if (nx, ny) in reached or is_wall(nx, ny, favorite):
                continue
            reached.add((nx, ny))
            queue.append((nx, ny, steps + 1))
    return len(reached)
''',
    ),
    dict(
        exercise="count_within",
        verdict="right",
        fault=None,
        source='''\
def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return True
    return bool(bin((x + y) ** 2 + 3 * x + y + favorite).count("1") & 1)

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    found = {(1, 1)}
    edge = {(1, 1)}
    depth = 0
    while edge and depth < limit:
        beside = {c for x, y in edge for c in ((x+1, y), (x-1, y), (x, y+1), (x, y-1))}
        edge = {c for c in beside if c not in found and not is_wall(c[0], c[1], favorite)}
        found |= edge
        depth += 1
    return len(found)
''',
    ),
    dict(
        exercise="crossing_time",
        verdict="wrong",
        fault='The moves leave out waiting in place, so routes that need a wait come out too long or are missed.',
        source='''\
import math
from gridlib import bfs


def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    return (rows[y][(x - 1 - time) % width + 1] == ">"
            or rows[y][(x - 1 + time) % width + 1] == "<"
            or rows[(y - 1 - time) % height + 1][x] == "v"
            or rows[(y - 1 + time) % height + 1][x] == "^")


def crossing_time(rows):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    period = math.lcm(width, height)
    entrance = (rows[0].index("."), 0)
    way_out = (rows[-1].index("."), height + 1)

    def free(x, y, t):
        if (x, y) in (entrance, way_out):
            return True
        return 1 <= x <= width and 1 <= y <= height and not has_blizzard(rows, x, y, t)

    def neighbors(state):
        (x, y), t = state
        t = (t + 1) % period
        cells = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        return [(c, t) for c in cells if free(c[0], c[1], t)]

    return bfs((entrance, 0), neighbors, is_goal=lambda s: s[0] == way_out).steps
''',
    ),
    dict(
        exercise="crossing_time",
        verdict="wrong",
        fault='The time in a state is never wrapped by the period, so when there is no route the search waits at the entrance forever.',
        source='''\
from collections import deque


def has_blizzard(rows, x, y, time):
    h, w = len(rows) - 2, len(rows[0]) - 2
    for arrow, dx, dy in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        if rows[(y - 1 - dy * time) % h + 1][(x - 1 - dx * time) % w + 1] == arrow:
            return True
    return False


def crossing_time(rows):
    sx = rows[0].index(".")
    gx = rows[-1].index(".")
    last = len(rows) - 1
    q = deque([(sx, 0, 0)])
    visited = {(sx, 0, 0)}
    while q:
        x, y, minute = q.popleft()
        if (x, y) == (gx, last):
            return minute
        for dx, dy in [(0, 1), (1, 0), (0, 0), (-1, 0), (0, -1)]:
            nx, ny = x + dx, y + dy
            if ny < 0 or ny > last or rows[ny][nx] == "#":
                continue
            if 0 < ny < last and has_blizzard(rows, nx, ny, minute + 1):
                continue
            nxt = (nx, ny, minute + 1)
            if nxt not in visited:
                visited.add(nxt)
                q.append(nxt)
    return None
''',
    ),
    dict(
        exercise="crossing_time",
        verdict="wrong",
        fault='Only the exit is treated as an always-free gate, so the walker cannot wait at the entrance or step back onto it.',
        source='''\
from math import lcm
import gridlib

MOVES = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)]


def has_blizzard(rows, x, y, time):
    h, w = len(rows) - 2, len(rows[0]) - 2
    for arrow, dx, dy in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        if rows[(y - 1 - dy * time) % h + 1][(x - 1 - dx * time) % w + 1] == arrow:
            return True
    return False


def crossing_time(rows):
    """Return the fewest minutes from the entrance to the exit, or None if there is no route."""
    H = len(rows) - 2
    W = len(rows[0]) - 2
    cycle = lcm(W, H)
    goal = (rows[H + 1].index("."), H + 1)

    def next_states(state):
        x, y, time = state
        later = (time + 1) % cycle
        out = []
        for dx, dy in MOVES:
            a, b = x + dx, y + dy
            if (a, b) == goal:
                out.append((a, b, later))
            elif 1 <= a <= W and 1 <= b <= H:
                if not has_blizzard(rows, a, b, later):
                    out.append((a, b, later))
        return out

    search = gridlib.bfs((rows[0].index("."), 0, 0), next_states, is_goal=lambda s: s[:2] == goal)
    return search.steps
''',
    ),
    dict(
        exercise="crossing_time",
        verdict="wrong",
        fault="Two faults: blizzards are looked up at the current minute instead of the minute of arrival; and the period is taken from the map's size with its walls, not from the interior.",
        source='''\
import math
from collections import deque


def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    return (rows[y][(x - 1 - time) % width + 1] == ">"
            or rows[y][(x - 1 + time) % width + 1] == "<"
            or rows[(y - 1 - time) % height + 1][x] == "v"
            or rows[(y - 1 + time) % height + 1][x] == "^")


def crossing_time(rows):
    n_rows, n_cols = len(rows), len(rows[0])
    period = math.lcm(n_rows, n_cols)
    start = (rows[0].index("."), 0)
    end = (rows[-1].index("."), n_rows - 1)
    dist = {(start, 0): 0}
    todo = deque(dist)
    while todo:
        pos, t = todo.popleft()
        if pos == end:
            return dist[pos, t]
        x, y = pos
        for p in (pos, (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            inside = 0 < p[0] < n_cols - 1 and 0 < p[1] < n_rows - 1
            if p == start or p == end or (inside and not has_blizzard(rows, p[0], p[1], t)):
                new = (p, (t + 1) % period)
                if new not in dist:
                    dist[new] = dist[pos, t] + 1
                    todo.append(new)
''',
    ),
    dict(
        exercise="crossing_time",
        verdict="right",
        fault=None,
        source='''\
import math


def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    return (rows[y][(x - 1 - time) % width + 1] == ">"
            or rows[y][(x - 1 + time) % width + 1] == "<"
            or rows[(y - 1 - time) % height + 1][x] == "v"
            or rows[(y - 1 + time) % height + 1][x] == "^")


def crossing_time(rows):
    w, h = len(rows[0]) - 2, len(rows) - 2
    period = math.lcm(w, h)
    top = (rows[0].find("."), 0)
    bottom = (rows[-1].find("."), h + 1)
    layer = [top]
    seen = {(top, 0)}
    clock = 0
    while layer:
        clock += 1
        fresh = []
        for x, y in layer:
            for c in ((x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if c == bottom:
                    return clock
                if (c, clock % period) in seen:
                    continue
                if c == top or (1 <= c[0] <= w and 1 <= c[1] <= h and not has_blizzard(rows, *c, clock)):
                    seen.add((c, clock % period))
                    fresh.append(c)
        layer = fresh
    return None
''',
    ),
    dict(
        exercise="three_trips",
        verdict="wrong",
        fault="The third trip starts at the second trip's length rather than at the running total, so it meets the wrong blizzards.",
        source='''\
import math
from collections import deque

def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    return (rows[y][(x - 1 - time) % width + 1] == ">"
            or rows[y][(x - 1 + time) % width + 1] == "<"
            or rows[(y - 1 - time) % height + 1][x] == "v"
            or rows[(y - 1 + time) % height + 1][x] == "^")

def three_trips(rows):
    width, height = len(rows[0]) - 2, len(rows) - 2
    period = math.lcm(width, height)
    entrance = (rows[0].index("."), 0)
    way_out = (rows[-1].index("."), height + 1)

    def free(x, y, t):
        if (x, y) in (entrance, way_out):
            return True
        return 1 <= x <= width and 1 <= y <= height and not has_blizzard(rows, x, y, t)

    def trip(a, b, minute):
        first = (a, minute % period)
        dist = {first: 0}
        queue = deque([first])
        while queue:
            state = queue.popleft()
            (x, y), t = state
            if (x, y) == b:
                return dist[state]
            for cell in [(x, y), (x+1, y), (x-1, y), (x, y+1), (x, y-1)]:
                new = (cell, (t + 1) % period)
                if new not in dist and free(*cell, t + 1):
                    dist[new] = dist[state] + 1
                    queue.append(new)
        return None

    there = trip(entrance, way_out, 0)
    if there is None:
        return None
    back = trip(way_out, entrance, there)
    if back is None:
        return None
    again = trip(entrance, way_out, back)
    if again is None:
        return None
    return there + back + again
''',
    ),
    dict(
        exercise="three_trips",
        verdict="wrong",
        fault='Only the first trip is tested for None, so a valley with no way back raises TypeError.',
        source='''\
from collections import deque
from math import lcm

def has_blizzard(rows, x, y, time):
    w, h = len(rows[0]) - 2, len(rows) - 2
    for arrow, dx, dy in ((">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)):
        if rows[(y - 1 - dy * time) % h + 1][(x - 1 - dx * time) % w + 1] == arrow:
            return True
    return False

def walk(rows, src, dst, t0):
    cycle = lcm(len(rows) - 2, len(rows[0]) - 2)
    q = deque([(src[0], src[1], t0)])
    seen = {(src[0], src[1], t0 % cycle)}
    while q:
        x, y, t = q.popleft()
        if (x, y) == dst:
            return t
        for dx, dy in [(0, 1), (1, 0), (0, 0), (-1, 0), (0, -1)]:
            nx, ny = x + dx, y + dy
            if not 0 <= ny < len(rows) or rows[ny][nx] == "#":
                continue
            if 0 < ny < len(rows) - 1 and has_blizzard(rows, nx, ny, t + 1):
                continue
            key = (nx, ny, (t + 1) % cycle)
            if key not in seen:
                seen.add(key)
                q.append((nx, ny, t + 1))

def three_trips(rows):
    top = (rows[0].index("."), 0)
    bottom = (rows[-1].index("."), len(rows) - 1)
    t1 = walk(rows, top, bottom, 0)
    if t1 is None:
        return None
    t2 = walk(rows, bottom, top, t1)
    return walk(rows, top, bottom, t2)
''',
    ),
    dict(
        exercise="three_trips",
        verdict="wrong",
        fault='The period is max(width, height) rather than their lcm, so the wrapped time shows the wrong blizzards. Also, the gates are assumed to be in the corners.',
        source='''\
from collections import deque

def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    return (rows[y][(x - 1 - time) % width + 1] == ">"
            or rows[y][(x - 1 + time) % width + 1] == "<"
            or rows[(y - 1 - time) % height + 1][x] == "v"
            or rows[(y - 1 + time) % height + 1][x] == "^")

def three_trips(rows):
    W = len(rows[0]) - 2
    H = len(rows) - 2
    period = max(W, H)
    gates = [(1, 0), (W, H + 1)]
    total = 0
    for i in range(3):
        here, target = gates[i % 2], gates[(i + 1) % 2]
        queue = deque([(here, total % period, 0)])
        visited = {(here, total % period)}
        took = None
        while queue:
            (x, y), time, steps = queue.popleft()
            if (x, y) == target:
                took = steps
                break
            later = (time + 1) % period
            for p in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1), (x, y)]:
                ok = p in gates or (0 < p[0] <= W and 0 < p[1] <= H
                                    and not has_blizzard(rows, p[0], p[1], later))
                if ok and (p, later) not in visited:
                    visited.add((p, later))
                    queue.append((p, later, steps + 1))
        if took is None:
            return None
        total += took
    return total
''',
    ),
    dict(
        exercise="three_trips",
        verdict="wrong",
        fault='It takes an empty set of positions to mean no route, but waiting at the gate keeps the set filled, so it never ends when a trip has no route.',
        source='''\
def has_blizzard(rows, x, y, time):
    w, h = len(rows[0]) - 2, len(rows) - 2
    for arrow, dx, dy in ((">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)):
        if rows[(y - 1 - dy * time) % h + 1][(x - 1 - dx * time) % w + 1] == arrow:
            return True
    return False

def three_trips(rows):
    last = len(rows) - 1
    a = (rows[0].find("."), 0)
    b = (rows[last].find("."), last)

    def safe(pos, minute):
        x, y = pos
        if pos == a or pos == b:
            return True
        if x < 1 or y < 1 or x > len(rows[0]) - 2 or y > last - 1:
            return False
        return not has_blizzard(rows, x, y, minute)

    minute = 0
    for origin, target in [(a, b), (b, a), (a, b)]:
        positions = {origin}
        while target not in positions:
            minute += 1
            moves = set()
            for x, y in positions:
                moves.update([(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
            positions = {p for p in moves if safe(p, minute)}
            if not positions:
                return None
    return minute
''',
    ),
    dict(
        exercise="three_trips",
        verdict="right",
        fault=None,
        source='''\
import math
from collections import deque

def has_blizzard(rows, x, y, time):
    width = len(rows[0]) - 2
    height = len(rows) - 2
    return (rows[y][(x - 1 - time) % width + 1] == ">"
            or rows[y][(x - 1 + time) % width + 1] == "<"
            or rows[(y - 1 - time) % height + 1][x] == "v"
            or rows[(y - 1 + time) % height + 1][x] == "^")

def three_trips(rows):
    w, h = len(rows[0]) - 2, len(rows) - 2
    period = math.lcm(w, h)
    door_in = (rows[0].index("."), 0)
    door_out = (rows[-1].index("."), h + 1)
    targets = [door_out, door_in, door_out]
    seen = {(door_in, 0, 0)}
    queue = deque([(door_in, 0, 0)])
    while queue:
        (x, y), clock, done = queue.popleft()
        if (x, y) == targets[done]:
            done += 1
            if done == 3:
                return clock
        for cell in ((x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell != door_in and cell != door_out:
                if not (1 <= cell[0] <= w and 1 <= cell[1] <= h):
                    continue
                if has_blizzard(rows, cell[0], cell[1], clock + 1):
                    continue
            key = (cell, (clock + 1) % period, done)
            if key not in seen:
                seen.add(key)
                queue.append((cell, clock + 1, done))
    return None
''',
    ),
    dict(
        exercise="cheapest_cost",
        verdict="wrong",
        fault='Heap entries are (cell, cost), so the heap is ordered by position and cells are settled at too high a cost.',
        source='''\
import heapq

def cheapest_cost(costs, start, goal):
    heap = [(start, 0)]
    done = set()
    while heap:
        cell, so_far = heapq.heappop(heap)
        if cell == goal:
            return so_far
        if cell in done:
            continue
        done.add(cell)
        x, y = cell
        for n in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if n in costs and n not in done:
                heapq.heappush(heap, (n, so_far + costs[n]))
    return None
''',
    ),
    dict(
        exercise="cheapest_cost",
        verdict="wrong",
        fault='It pays for the start cell. Also, an unreachable goal gives infinity instead of None.',
        source='''\
from heapq import heappush, heappop

INF = float("inf")

def cheapest_cost(costs, start, goal):
    best = {cell: INF for cell in costs}
    best[start] = costs[start]
    pq = [(best[start], start)]
    while pq:
        d, (x, y) = heappop(pq)
        if d > best[(x, y)]:
            continue
        for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            v = (x + dx, y + dy)
            if v in costs and d + costs[v] < best[v]:
                best[v] = d + costs[v]
                heappush(pq, (best[v], v))
    return best.get(goal)
''',
    ),
    dict(
        exercise="cheapest_cost",
        verdict="wrong",
        fault='New entries are added with append rather than heappush, so heappop does not always give the cheapest, and the goal may come out too dear.',
        source='''\
import heapq

def beside(cell):
    x, y = cell
    return [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]

def cheapest_cost(costs, start, goal):
    totals = {start: 0}
    frontier = [(0, start)]
    while frontier:
        total, cell = heapq.heappop(frontier)
        if cell == goal:
            return total
        for other in beside(cell):
            if other not in costs:
                continue
            new_total = total + costs[other]
            if other not in totals or new_total < totals[other]:
                totals[other] = new_total
                frontier.append((new_total, other))
    return None
''',
    ),
    dict(
        exercise="cheapest_cost",
        verdict="wrong",
        fault="It writes 0 into costs[start] to make the start free, which changes the caller's dict.",
        source='''\
import heapq

def cheapest_cost(costs, start, goal):
    costs[start] = 0
    settled = {}
    h = [(0, start)]
    while h:
        paid, pos = heapq.heappop(h)
        if pos in settled:
            continue
        settled[pos] = paid
        if pos == goal:
            break
        i, j = pos
        for step in ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)):
            if step in costs:
                heapq.heappush(h, (paid + costs[step], step))
    return settled.get(goal)
''',
    ),
    dict(
        exercise="cheapest_cost",
        verdict="right",
        fault=None,
        source='''\
from heapq import heappop, heappush

def cheapest_cost(costs, start, goal):
    marked = {start}
    heap = [(0, *start)]
    while heap:
        price, x, y = heappop(heap)
        if (x, y) == goal:
            return price
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if cell in costs and cell not in marked:
                marked.add(cell)
                heappush(heap, (price + costs[cell], *cell))
    return None
''',
    ),
    dict(
        exercise="keys_and_doors",
        verdict="wrong",
        fault='The visited set holds cells without the keys, so the walker can never go back over a cell after fetching a key.',
        source='''\
from collections import deque
from gridlib import Grid


def keys_and_doors(rows):
    grid = Grid.parse("\\n".join(rows), walls="#")
    for y, row in enumerate(rows):
        if "S" in row:
            start = (row.index("S"), y)
    queue = deque([(start, frozenset(), 0)])
    visited = {start}
    while queue:
        cell, held, steps = queue.popleft()
        if rows[cell[1]][cell[0]] == "G":
            return steps
        for x, y in grid.neighbors(cell):
            ch = rows[y][x]
            if (x, y) in visited:
                continue
            if ch in "ABCDEF" and ch.lower() not in held:
                continue
            visited.add((x, y))
            queue.append(((x, y), held | {ch} if ch in "abcdef" else held, steps + 1))
    return None
''',
    ),
    dict(
        exercise="keys_and_doors",
        verdict="wrong",
        fault='Every capital other than G counts as a door, so S is a locked door and a route that crosses the start again is missed.',
        source='''\
from gridlib import Grid, bfs


def locate(rows, letter):
    for y in range(len(rows)):
        for x in range(len(rows[y])):
            if rows[y][x] == letter:
                return (x, y)


def keys_and_doors(rows):
    """Return the fewest steps from S to G, or None if there is no route."""
    maze = Grid.parse("\\n".join(rows), walls="#")
    goal = locate(rows, "G")

    def moves(state):
        here, keys = state
        for there in maze.neighbors(here):
            symbol = rows[there[1]][there[0]]
            if symbol.islower():
                yield (there, keys | {symbol})
            elif symbol.isupper() and symbol != "G":
                if symbol.lower() in keys:
                    yield (there, keys)
            else:
                yield (there, keys)

    return bfs((locate(rows, "S"), frozenset()), moves, is_goal=lambda s: s[0] == goal).steps
''',
    ),
    dict(
        exercise="keys_and_doors",
        verdict="wrong",
        fault='`held` is reassigned inside the loop over the neighbors, so a key on one neighbor is also given to the neighbors listed after it.',
        source='''\
import gridlib
from gridlib import Grid

KEYS = "abcdef"
DOORS = "ABCDEF"


def keys_and_doors(rows):
    g = Grid.parse("\\n".join(rows), walls="#")
    at = {(x, y): c for y, line in enumerate(rows) for x, c in enumerate(line)}
    start = [p for p in at if at[p] == "S"][0]

    def neighbors(state):
        cell, held = state
        result = []
        for n in g.neighbors(cell):
            if at[n] in DOORS and at[n].lower() not in held:
                continue
            if at[n] in KEYS:
                held = held | {at[n]}
            result.append((n, held))
        return result

    def done(state):
        return at[state[0]] == "G"

    return gridlib.bfs((start, frozenset()), neighbors, is_goal=done).steps
''',
    ),
    dict(
        exercise="keys_and_doors",
        verdict="wrong",
        fault='Two faults: there is no lower bound on the indices, so on a map with no border a negative index wraps round or raises; and the visited set records only how many keys are held, not which.',
        source='''\
from collections import deque


def keys_and_doors(rows):
    for r in range(len(rows)):
        for c in range(len(rows[0])):
            if rows[r][c] == "S":
                sr, sc = r, c
    frontier = deque([(sr, sc, "", 0)])
    seen = {(sr, sc, 0)}
    while len(frontier) > 0:
        r, c, bag, d = frontier.popleft()
        if rows[r][c] == "G":
            return d
        for r2, c2 in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if r2 >= len(rows) or c2 >= len(rows[0]):
                continue
            tile = rows[r2][c2]
            if tile == "#" or ("A" <= tile <= "F" and tile.lower() not in bag):
                continue
            bag2 = bag
            if "a" <= tile <= "f" and tile not in bag:
                bag2 = bag + tile
            if (r2, c2, len(bag2)) not in seen:
                seen.add((r2, c2, len(bag2)))
                frontier.append((r2, c2, bag2, d + 1))
    return None
''',
    ),
    dict(
        exercise="keys_and_doors",
        verdict="right",
        fault=None,
        source='''\
from collections import deque


def keys_and_doors(rows):
    floor = {(x, y): ch for y, row in enumerate(rows) for x, ch in enumerate(row) if ch != "#"}
    x, y = next(p for p, ch in floor.items() if ch == "S")
    steps = {(x, y, 0): 0}
    waiting = deque(steps)
    while waiting:
        state = waiting.popleft()
        x, y, mask = state
        ch = floor[x, y]
        if ch == "G":
            return steps[state]
        if ch in "ABCDEF" and not mask & (1 << "ABCDEF".index(ch)):
            continue
        if ch in "abcdef":
            mask |= 1 << "abcdef".index(ch)
        for p in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if p in floor and (*p, mask) not in steps:
                steps[(*p, mask)] = steps[state] + 1
                waiting.append((*p, mask))
    return None
''',
    ),
    dict(
        exercise="nearest_start",
        verdict="wrong",
        fault='It returns (row, column) where (x, y) is asked for.',
        source='''\
from collections import deque

def nearest_start(rows):
    for r in range(len(rows)):
        if "G" in rows[r]:
            goal = (r, rows[r].index("G"))
    queue = deque([goal])
    seen = {goal}
    while queue:
        r, c = queue.popleft()
        if rows[r][c] == "S":
            return (r, c)
        for nr, nc in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if 0 <= nr < len(rows) and 0 <= nc < len(rows[0]):
                if rows[nr][nc] != "#" and (nr, nc) not in seen:
                    seen.add((nr, nc))
                    queue.append((nr, nc))
    return None
''',
    ),
    dict(
        exercise="nearest_start",
        verdict="wrong",
        fault='line.index finds only the first S of each row, so a nearer S later in the row is missed.',
        source='''\
from collections import deque

def nearest_start(rows):
    origin = {}
    for y, line in enumerate(rows):
        if "S" in line:
            s = (line.index("S"), y)
            origin[s] = s
    q = deque(origin)
    while q:
        x, y = q.popleft()
        if rows[y][x] == "G":
            return origin[(x, y)]
        for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= b < len(rows) and 0 <= a < len(rows[b]) and rows[b][a] != "#" and (a, b) not in origin:
                origin[(a, b)] = origin[(x, y)]
                q.append((a, b))
    return None
''',
    ),
    dict(
        exercise="nearest_start",
        verdict="wrong",
        fault='It relies on IndexError for the bounds, so negative indexes wrap round a borderless map, giving a wrong or negative cell.',
        source='''\
from collections import deque

def symbol(rows, x, y):
    try:
        return rows[y][x]
    except IndexError:
        return "#"

def nearest_start(rows):
    g = [(x, y) for y, row in enumerate(rows) for x, ch in enumerate(row) if ch == "G"][0]
    visited = {g}
    waiting = deque([g])
    while waiting:
        x, y = waiting.popleft()
        if symbol(rows, x, y) == "S":
            return x, y
        for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
            p = (x + dx, y + dy)
            if p not in visited and symbol(rows, *p) != "#":
                visited.add(p)
                waiting.append(p)
    return None
''',
    ),
    dict(
        exercise="nearest_start",
        verdict="wrong",
        fault='It chooses among the reachable starts by Manhattan distance, ignoring detours. Also, min raises ValueError when no S is reachable.',
        source='''\
def nearest_start(rows):
    floor = {(x, y): ch for y, row in enumerate(rows) for x, ch in enumerate(row) if ch != "#"}
    gx, gy = next(cell for cell in floor if floor[cell] == "G")
    reachable = {(gx, gy)}
    order = [(gx, gy)]
    for x, y in order:
        for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if cell in floor and cell not in reachable:
                reachable.add(cell)
                order.append(cell)
    starts = [cell for cell in floor if floor[cell] == "S" and cell in reachable]
    return min(starts, key=lambda s: abs(s[0] - gx) + abs(s[1] - gy))
''',
    ),
    dict(
        exercise="nearest_start",
        verdict="right",
        fault=None,
        source='''\
def nearest_start(rows):
    unvisited = set()
    wave = []
    for y, row in enumerate(rows):
        for x, ch in enumerate(row):
            if ch == "S":
                wave.append((x, y, (x, y)))
            elif ch != "#":
                unvisited.add((x, y))
    while wave:
        following = []
        for x, y, home in wave:
            if rows[y][x] == "G":
                return home
            for cell in ((x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)):
                if cell in unvisited:
                    unvisited.remove(cell)
                    following.append((cell[0], cell[1], home))
        wave = following
    return None
''',
    ),
    dict(
        exercise="nearest_start",
        verdict="slow",
        fault='It runs a separate search from every S, so the work is starts times cells where one search would do.',
        source='''\
from collections import deque

def steps_to_g(rows, source):
    dist = {source: 0}
    queue = deque([source])
    while queue:
        x, y = queue.popleft()
        if rows[y][x] == "G":
            return dist[x, y]
        for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= b < len(rows) and 0 <= a < len(rows[b]) and rows[b][a] != "#" and (a, b) not in dist:
                dist[a, b] = dist[x, y] + 1
                queue.append((a, b))
    return None

def nearest_start(rows):
    winner, record = None, None
    for y in range(len(rows)):
        for x in range(len(rows[y])):
            if rows[y][x] == "S":
                steps = steps_to_g(rows, (x, y))
                if steps is not None and (record is None or steps < record):
                    winner, record = (x, y), steps
    return winner
''',
    ),
    dict(
        exercise="count_regions",
        verdict="wrong",
        fault='Relies on IndexError for the bounds, so negative indices wrap round and join regions on opposite edges.',
        source='''\
from collections import deque

def count_regions(rows):
    def same_crop(cell):
        x, y = cell
        out = []
        for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            try:
                if rows[ny][nx] == rows[y][x]:
                    out.append((nx, ny))
            except IndexError:
                pass
        return out

    seen = set()
    regions = 0
    for y in range(len(rows)):
        for x in range(len(rows[y])):
            if (x, y) in seen:
                continue
            regions += 1
            seen.add((x, y))
            queue = deque([(x, y)])
            while queue:
                for n in same_crop(queue.popleft()):
                    if n not in seen:
                        seen.add(n)
                        queue.append(n)
    return regions
''',
    ),
    dict(
        exercise="count_regions",
        verdict="wrong",
        fault='The double loop over dx and dy includes diagonals, so patches that touch at a corner are joined.',
        source='''\
import gridlib

def count_regions(rows):
    farm = {(x, y): ch for y, line in enumerate(rows) for x, ch in enumerate(line)}

    def neighbors(cell):
        x, y = cell
        return [
            (x + dx, y + dy)
            for dx in (-1, 0, 1)
            for dy in (-1, 0, 1)
            if (dx, dy) != (0, 0) and farm.get((x + dx, y + dy)) == farm[cell]
        ]

    found = set()
    total = 0
    for cell in farm:
        if cell not in found:
            found.update(gridlib.bfs(cell, neighbors).distances)
            total += 1
    return total
''',
    ),
    dict(
        exercise="count_regions",
        verdict="wrong",
        fault="Turns the caller's rows into lists in place and blanks their cells. The count is right.",
        source='''\
def count_regions(rows):
    for i in range(len(rows)):
        rows[i] = list(rows[i])
    count = 0
    for i in range(len(rows)):
        for j in range(len(rows[i])):
            letter = rows[i][j]
            if letter is None:
                continue
            count += 1
            stack = [(i, j)]
            while stack:
                r, c = stack.pop()
                if 0 <= r < len(rows) and 0 <= c < len(rows[r]) and rows[r][c] == letter:
                    rows[r][c] = None
                    stack += [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
    return count
''',
    ),
    dict(
        exercise="count_regions",
        verdict="wrong",
        fault='The neighbors are only right and down, so a region that bends left or up is counted more than once.',
        source='''\
from gridlib import bfs

def count_regions(rows):
    def next_cells(p):
        x, y = p
        result = []
        if x + 1 < len(rows[0]) and rows[y][x + 1] == rows[y][x]:
            result.append((x + 1, y))
        if y + 1 < len(rows) and rows[y + 1][x] == rows[y][x]:
            result.append((x, y + 1))
        return result

    patches = []
    used = set()
    for y, row in enumerate(rows):
        for x in range(len(row)):
            if (x, y) not in used:
                patch = set(bfs((x, y), next_cells).distances)
                patches.append(patch)
                used |= patch
    return len(patches)
''',
    ),
    dict(
        exercise="count_regions",
        verdict="right",
        fault=None,
        source='''\
def count_regions(rows):
    remaining = {(r, c) for r in range(len(rows)) for c in range(len(rows[r]))}
    n = 0
    while remaining:
        bag = [remaining.pop()]
        n += 1
        while bag:
            r, c = bag.pop()
            for rr, cc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if (rr, cc) in remaining and rows[rr][cc] == rows[r][c]:
                    remaining.remove((rr, cc))
                    bag.append((rr, cc))
    return n
''',
    ),
    dict(
        exercise="count_regions",
        verdict="slow",
        fault='`covered = covered | ...` copies the whole set for each region, so a farm of many small regions takes quadratic time.',
        source='''\
from gridlib import bfs

def count_regions(rows):
    def beside(cell):
        x, y = cell
        for a, b in [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]:
            if 0 <= b < len(rows) and 0 <= a < len(rows[b]) and rows[b][a] == rows[y][x]:
                yield (a, b)

    covered = set()
    answer = 0
    for y in range(len(rows)):
        for x in range(len(rows[y])):
            if (x, y) not in covered:
                covered = covered | set(bfs((x, y), beside).distances)
                answer += 1
    return answer
''',
    ),
    dict(
        exercise="two_colors",
        verdict="wrong",
        fault='Two faults: it searches only from the first vertex, and gives every vertex it did not reach the color 0; and an empty graph raises IndexError.',
        source='''\
from collections import deque


def two_colors(graph):
    first = list(graph.keys())[0]
    colors = {first: 0}
    queue = deque([first])
    while queue:
        v = queue.popleft()
        for w in graph[v]:
            if w not in colors:
                colors[w] = 1 - colors[v]
                queue.append(w)
            elif colors[w] == colors[v]:
                return None
    for v in graph:
        if v not in colors:
            colors[v] = 0
    return colors
''',
    ),
    dict(
        exercise="two_colors",
        verdict="wrong",
        fault='It colors by the parity of the distance but never checks the edges, so a graph with an odd cycle gets a coloring instead of None.',
        source='''\
from gridlib import bfs


def two_colors(graph):
    """Return a dict from each vertex to 0 or 1 in which neighbors differ, or None."""
    answer = {}
    for vertex in graph:
        if vertex not in answer:
            found = bfs(vertex, lambda v: graph[v])
            for other, distance in found.distances.items():
                answer[other] = distance % 2
    if len(answer) != len(graph):
        return None
    return answer
''',
    ),
    dict(
        exercise="two_colors",
        verdict="wrong",
        fault="It colors greedily in the dict's order with no search, so two parts of one component can be started inconsistently and a bipartite graph gets None.",
        source='''\
def two_colors(graph):
    side = {}
    for node, friends in graph.items():
        if node not in side:
            side[node] = 0
        for f in friends:
            if f not in side:
                side[f] = 1 if side[node] == 0 else 0
            elif side[f] == side[node]:
                return None
    return side
''',
    ),
    dict(
        exercise="two_colors",
        verdict="wrong",
        fault="It takes the neighbors out of the caller's lists with pop(), so the answers are right but `graph` is changed; graph.copy() is only a shallow copy.",
        source='''\
from collections import deque


def two_colors(graph):
    remaining = graph.copy()
    paint = {}
    while remaining:
        root, edges = remaining.popitem()
        paint[root] = 0
        line = deque([(root, edges)])
        while line:
            current, edges = line.popleft()
            while edges:
                nb = edges.pop()
                if nb in remaining:
                    paint[nb] = (paint[current] + 1) % 2
                    line.append((nb, remaining.pop(nb)))
                elif paint[nb] == paint[current]:
                    return None
    return paint
''',
    ),
    dict(
        exercise="two_colors",
        verdict="right",
        fault=None,
        source='''\
def two_colors(graph):
    team = {}
    for s in graph:
        if s in team:
            continue
        team[s] = 1
        stack = [s]
        while stack:
            u = stack.pop()
            for v in graph[u]:
                if v not in team:
                    team[v] = team[u] ^ 1
                    stack.append(v)
    ok = all(team[u] != team[v] for u in graph for v in graph[u])
    return team if ok else None
''',
    ),
    dict(
        exercise="two_colors",
        verdict="slow",
        fault='After each component it rebuilds the list of all uncolored vertices, so a graph with many components takes quadratic time.',
        source='''\
from collections import deque


def two_colors(graph):
    color = {}
    uncolored = list(graph)
    while uncolored:
        color[uncolored[0]] = 0
        q = deque([uncolored[0]])
        while q:
            a = q.popleft()
            for b in graph[a]:
                if b not in color:
                    color[b] = 1 - color[a]
                    q.append(b)
                elif color[b] == color[a]:
                    return None
        uncolored = [v for v in graph if v not in color]
    return color
''',
    ),
]
