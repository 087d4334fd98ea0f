# ruff: noqa: E501, C408 (the attempts are kept as they were written)
# fmt: off
"""Model-written and model-labelled attempts, written after the checker was finished."""

ATTEMPTS = [
    dict(
        exercise='neighbors',
        verdict='wrong',
        fault='Removes from the list while looping over it, so the candidate after a removed one is never tested.',
        source='''\
def neighbors(cell, walls, width, height):
    x, y = cell
    options = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
    for o in options:
        if o in walls or o[0] not in range(width) or o[1] not in range(height):
            options.remove(o)
    return options
''',
    ),
    dict(
        exercise='neighbors',
        verdict='wrong',
        fault='The downward move is in an elif of the upward one, so it is offered only on the top row.',
        source='''\
def neighbors(cell, walls, width, height):
    col, row = cell
    near = []
    if col > 0:
        near.append((col - 1, row))
    if col < width - 1:
        near.append((col + 1, row))
    if row > 0:
        near.append((col, row - 1))
    elif row < height - 1:
        near.append((col, row + 1))
    return [n for n in near if n not in walls]
''',
    ),
    dict(
        exercise='neighbors',
        verdict='wrong',
        fault='Two faults: the nested loops include diagonals, and y is bounded by width instead of height.',
        source='''\
def neighbors(cell, walls, width, height):
    ans = []
    for i in range(cell[0] - 1, cell[0] + 2):
        for j in range(cell[1] - 1, cell[1] + 2):
            if (i, j) != cell and (i, j) not in walls:
                if 0 <= i < width and 0 <= j < width:
                    ans.append((i, j))
    return ans
''',
    ),
    dict(
        exercise='neighbors',
        verdict='right',
        fault=None,
        source='''\
def neighbors(cell, walls, width, height):
    z = complex(*cell)
    ring = (z + turn for turn in (1, 1j, -1, -1j))
    inside = {(int(p.real), int(p.imag)) for p in ring if -1 < p.real < width and -1 < p.imag < height}
    return sorted(inside.difference(walls))
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='wrong',
        fault="Uses the caller's walls as its visited set, so it changes that argument.",
        source='''\
from collections import deque

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    blocked = walls
    blocked |= {start}
    todo = deque([(*start, 0)])
    while todo:
        x, y, n = todo.popleft()
        if (x, y) == goal:
            return n
        for a, b in (x+1, y), (x-1, y), (x, y+1), (x, y-1):
            if 0 <= a < width and 0 <= b < height and (a, b) not in blocked:
                blocked.add((a, b))
                todo.append((a, b, n + 1))
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='wrong',
        fault="The heap is ordered by distance to the goal alone, a greedy search that can return a longer route's length.",
        source='''\
import heapq

def manhattan(p, q):
    return abs(p[0] - q[0]) + abs(p[1] - q[1])

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    g = {start: 0}
    open_list = [(manhattan(start, goal), start)]
    while open_list:
        _, node = heapq.heappop(open_list)
        if node == goal:
            return g[node]
        for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            child = (node[0] + dx, node[1] + dy)
            if child in g or child in walls:
                continue
            if 0 <= child[0] < width and 0 <= child[1] < height:
                g[child] = g[node] + 1
                heapq.heappush(open_list, (manhattan(child, goal), child))
    return None
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='wrong',
        fault="The table's rows are all one list, so marking a cell marks its whole column.",
        source='''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    table = [[-1] * width] * height
    table[start[1]][start[0]] = 0
    cells = [start]
    for x, y in cells:
        if (x, y) == goal:
            return table[y][x]
        for nx, ny in [(x-1, y), (x+1, y), (x, y-1), (x, y+1)]:
            if 0 <= nx < width and 0 <= ny < height:
                if table[ny][nx] == -1 and (nx, ny) not in walls:
                    table[ny][nx] = table[y][x] + 1
                    cells.append((nx, ny))
    return None
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='wrong',
        fault="Two faults: a start on a wall is not rejected, and 'or None' turns a distance of 0 into None.",
        source='''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    return [(a, b) for a, b in [(x+1, y), (x-1, y), (x, y+1), (x, y-1)]
            if 0 <= a < width and 0 <= b < height and (a, b) not in walls]

def shortest_steps(walls, width, height, start, goal):
    ripple = {start: 0}
    line = deque([start])
    while line and goal not in ripple:
        here = line.popleft()
        for there in neighbors(here, walls, width, height):
            if there not in ripple:
                ripple[there] = ripple[here] + 1
                line.append(there)
    return ripple.get(goal) or None
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='right',
        fault=None,
        source='''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls or goal in walls:
        return None
    a, b = ({start}, set()), ({goal}, set())
    total = 0
    while a[0] and b[0]:
        if not a[0].isdisjoint(b[0]):
            return total
        edge, behind = a
        grown = {p for x, y in edge for p in ((x+1, y), (x-1, y), (x, y+1), (x, y-1))
                 if 0 <= p[0] < width and 0 <= p[1] < height and p not in walls}
        a, b = b, (grown - behind, edge)
        total += 1
    return None
''',
    ),
    dict(
        exercise='shortest_steps',
        verdict='slow',
        fault='The visited cells are kept in a list, so each membership test scans them all.',
        source='''\
from collections import deque

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    beenThere = [start]
    myQueue = deque([(start, 0)])
    while len(myQueue) > 0:
        (x, y), moves = myQueue.popleft()
        if (x, y) == goal:
            return moves
        for spot in [(x, y+1), (x, y-1), (x+1, y), (x-1, y)]:
            if 0 <= spot[0] < width and 0 <= spot[1] < height:
                if spot not in walls and spot not in beenThere:
                    beenThere.append(spot)
                    myQueue.append((spot, moves + 1))
    return None
''',
    ),
    dict(
        exercise='shortest_route',
        verdict='wrong',
        fault='Returns the result of list.reverse(), which is None.',
        source='''\
from collections import deque

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    came_from = {start: None}
    q = deque([start])
    while q:
        x, y = c = q.popleft()
        if c == goal:
            trail = []
            while c:
                trail.append(c)
                c = came_from[c]
            return trail.reverse()
        for n in ((x+1, y), (x, y+1), (x-1, y), (x, y-1)):
            if 0 <= n[0] < width and 0 <= n[1] < height and n not in walls and n not in came_from:
                came_from[n] = c
                q.append(n)
''',
    ),
    dict(
        exercise='shortest_route',
        verdict='wrong',
        fault='path += extends the shared list in place, so every discovered cell ends up in the one route.',
        source='''\
from queue import Queue

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    waiting = Queue()
    waiting.put((start, [start]))
    seen = {start}
    while not waiting.empty():
        pos, path = waiting.get()
        if pos == goal:
            return path
        for d in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
            new = (pos[0] + d[0], pos[1] + d[1])
            if new[0] in range(width) and new[1] in range(height) and new not in walls and new not in seen:
                seen.add(new)
                path += [new]
                waiting.put((new, path))
    return None
''',
    ),
    dict(
        exercise='shortest_route',
        verdict='wrong',
        fault='Two faults: pop() makes the search depth-first, and the walk back leaves out the start.',
        source='''\
from collections import deque

def unwind(parents, end):
    out = []
    while parents[end] is not None:
        out.insert(0, end)
        end = parents[end]
    return out

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    parents = {start: None}
    queue = deque([start])
    while queue:
        x, y = queue.pop()
        if (x, y) == goal:
            return unwind(parents, goal)
        for u, v in [(x+1, y), (x-1, y), (x, y+1), (x, y-1)]:
            if 0 <= u < width and 0 <= v < height and (u, v) not in walls and (u, v) not in parents:
                parents[u, v] = (x, y)
                queue.append((u, v))
    return None
''',
    ),
    dict(
        exercise='shortest_route',
        verdict='wrong',
        fault='Searches backward from the goal without checking that the goal is open, so it returns a route that ends on a wall.',
        source='''\
def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    # go from the goal, so there is nothing to reverse
    onward = {goal: None}
    order = [goal]
    for x, y in order:
        for p in (x, y-1), (x-1, y), (x, y+1), (x+1, y):
            if p not in onward and p not in walls and 0 <= p[0] < width and 0 <= p[1] < height:
                onward[p] = (x, y)
                order.append(p)
    if start not in onward:
        return None
    route = [start]
    while route[-1] != goal:
        route.append(onward[route[-1]])
    return route
''',
    ),
    dict(
        exercise='shortest_route',
        verdict='right',
        fault=None,
        source='''\
def shortest_route(walls, width, height, start, goal):
    def around(x, y):
        yield from ((i, y) for i in (x - 1, x + 1) if 0 <= i < width)
        yield from ((x, j) for j in (y - 1, y + 1) if 0 <= j < height)

    if start in walls or goal in walls:
        return None
    rings = [set(), {goal}]
    while start not in rings[-1]:
        ring = {n for c in rings[-1] for n in around(*c) if n not in walls} - rings[-2]
        if not ring:
            return None
        rings.append(ring)
    walk = [start]
    for ring in rings[-2:0:-1]:
        walk.append(max(ring.intersection(around(*walk[-1]))))
    return walk
''',
    ),
    dict(
        exercise='fewest_steps',
        verdict='wrong',
        fault="States are marked only on leaving the queue, and a queued state's distance is overwritten by a later, larger one.",
        source='''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    steps = {start: 0}
    finished = set()
    queue = deque([start])
    while queue:
        s = queue.popleft()
        if s in finished:
            continue
        finished.add(s)
        if is_goal(s):
            return steps[s]
        for t in neighbors(s):
            if t not in finished:
                steps[t] = steps[s] + 1
                queue.append(t)
    return None
''',
    ),
    dict(
        exercise='fewest_steps',
        verdict='wrong',
        fault='Remembers only the last two layers, so it never ends on a directed cycle of three or more with no reachable goal.',
        source='''\
def fewest_steps(start, neighbors, is_goal):
    old, now = set(), {start}
    depth = 0
    while now:
        if any(map(is_goal, now)):
            return depth
        new = set()
        for state in now:
            new.update(neighbors(state))
        old, now = now, new - now - old
        depth += 1
    return None
''',
    ),
    dict(
        exercise='fewest_steps',
        verdict='wrong',
        fault='Two faults: set(start) iterates over the start, which fails for a number, and the start is never tested as a goal.',
        source='''\
import collections

def fewest_steps(start, neighbors, is_goal):
    visited = set(start)
    Q = collections.deque([(start, 0)])
    while Q:
        v, d = Q.popleft()
        for w in neighbors(v):
            if is_goal(w):
                return d + 1
            if w not in visited:
                visited.add(w)
                Q.append((w, d + 1))
    return None
''',
    ),
    dict(
        exercise='fewest_steps',
        verdict='wrong',
        fault='Gives up after 1,000 layers, so a farther goal is reported as unreachable.',
        source='''\
MAX_DEPTH = 1000

def fewest_steps(start, neighbors, is_goal):
    known = {start}
    layer = [start]
    for number in range(MAX_DEPTH):
        following = []
        for item in layer:
            if is_goal(item):
                return number
            for other in neighbors(item):
                if other not in known:
                    known.add(other)
                    following.append(other)
        layer = following
    return None
''',
    ),
    dict(
        exercise='fewest_steps',
        verdict='right',
        fault=None,
        source='''\
class Ripple:
    def __init__(self, origin, expand):
        self.origin, self.expand = origin, expand

    def __iter__(self):
        log, met = [(0, self.origin)], {self.origin}
        yield log[0]
        for depth, state in log:
            for other in self.expand(state):
                if other not in met:
                    met.add(other)
                    log.append((depth + 1, other))
                    yield log[-1]

def fewest_steps(start, neighbors, is_goal):
    return next((d for d, s in Ripple(start, neighbors) if is_goal(s)), None)
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='wrong',
        fault='The helper never checks the start, so a byte on (0, 0) does not cut the route.',
        source='''\
from bisect import bisect_left

def first_blocker(cells, size):
    def cut(i):
        used = set(cells[:i + 1])
        stack = [(0, 0)]
        while stack:
            x, y = stack.pop()
            if x == y == size - 1:
                return False
            for p in (x-1, y), (x, y-1), (x+1, y), (x, y+1):
                if min(p) >= 0 and max(p) < size and p not in used:
                    used.add(p)
                    stack.append(p)
        return True

    i = bisect_left(range(len(cells)), True, key=cut)
    return cells[i] if i < len(cells) else None
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='wrong',
        fault='Two faults: it returns cells[high] instead of cells[high - 1], and it never checks whether the whole list leaves a route.',
        source='''\
from collections import deque

def can_escape(fallen, size):
    if (0, 0) in fallen:
        return False
    marked = {(0, 0)}
    queue = deque(marked)
    while queue:
        x, y = queue.popleft()
        for a, b in [(x+1, y), (x, y+1), (x-1, y), (x, y-1)]:
            if 0 <= a < size and 0 <= b < size and (a, b) not in fallen and (a, b) not in marked:
                marked.add((a, b))
                queue.append((a, b))
    return (size - 1, size - 1) in marked

def first_blocker(cells, size):
    low, high = 0, len(cells)
    while high - low > 1:
        middle = (low + high) // 2
        if can_escape(set(cells[:middle]), size):
            low = middle
        else:
            high = middle
    return cells[high]
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='wrong',
        fault="The dict keeps a repeated byte's last landing time, so its cell counts as open until then.",
        source='''\
def first_blocker(cells, size):
    lands = {c: t for t, c in enumerate(cells)}
    n = len(cells)

    def ok(count):
        todo, done = [(0, 0)], set()
        while todo:
            x, y = c = todo.pop()
            if c in done or lands.get(c, n) < count or not (0 <= x < size and 0 <= y < size):
                continue
            done.add(c)
            todo += [(x+1, y), (x-1, y), (x, y+1), (x, y-1)]
        return (size - 1, size - 1) in done

    if ok(n):
        return None
    lo, hi = 0, n
    while lo + 1 < hi:
        m = (lo + hi) // 2
        lo, hi = (m, hi) if ok(m) else (lo, m)
    return cells[lo]
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='wrong',
        fault='The helper moves only right and down, so it misses routes that double back and names too early a byte.',
        source='''\
def passable(rocks, n):
    reach = [True] + [False] * (n - 1)
    for y in range(n):
        for x in range(n):
            if (x, y) in rocks:
                reach[x] = False
            elif x > 0 and reach[x - 1]:
                reach[x] = True
    return reach[-1]

def first_blocker(cells, size):
    left, right = 1, len(cells)
    answer = None
    while left <= right:
        mid = (left + right) // 2
        if passable(set(cells[:mid]), size):
            left = mid + 1
        else:
            answer = cells[mid - 1]
            right = mid - 1
    return answer
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='wrong',
        fault='Two faults: the bisection starts at count size, assuming fewer bytes cannot cut the route, and the answer is returned as (y, x).',
        source='''\
def first_blocker(cells, size):
    def hasRoute(k):
        board = [["."] * size for _ in range(size)]
        for r, c in cells[:k]:
            board[r][c] = "#"
        work = [(0, 0)]
        for r, c in work:
            if 0 <= r < size and 0 <= c < size and board[r][c] == ".":
                board[r][c] = "O"
                work.extend([(r+1, c), (r-1, c), (r, c+1), (r, c-1)])
        return board[-1][-1] == "O"

    good, bad = size - 1, len(cells)
    if hasRoute(bad):
        return None
    while bad - good > 1:
        half = (good + bad) // 2
        if hasRoute(half):
            good = half
        else:
            bad = half
    r, c = cells[bad - 1]
    return (c, r)
''',
    ),
    dict(
        exercise='first_blocker',
        verdict='right',
        fault=None,
        source='''\
from heapq import heappop, heappush

def first_blocker(cells, size):
    """Find the route that survives longest."""
    never = len(cells)
    falls = {}
    for t, (x, y) in enumerate(cells):
        falls.setdefault((x, y), t)
    heap, met = [(-falls.get((0, 0), never), 0, 0)], {(0, 0)}
    while True:
        life, x, y = heappop(heap)
        if x == y == size - 1:
            return None if -life == never else cells[-life]
        for p in (x+1, y), (x-1, y), (x, y+1), (x, y-1):
            if 0 <= min(p) and max(p) < size and p not in met:
                met.add(p)
                heappush(heap, (max(life, -falls.get(p, never)), *p))
''',
    ),
    dict(
        exercise='is_wall',
        verdict='wrong',
        fault='The guard uses `and`, so a cell with just one negative coordinate can be open.',
        source='''\
def is_wall(x, y, favorite):
    if x < 0 and y < 0:
        return True
    num = x*x + 3*x + 2*x*y + y + y*y + favorite
    return bin(num).count("1") % 2 == 1
''',
    ),
    dict(
        exercise='is_wall',
        verdict='wrong',
        fault='The bit loop stops at 1, so the leading bit is never counted and the parity is flipped.',
        source='''\
def ones(n):
    c = 0
    while n > 1:
        c += n % 2
        n //= 2
    return c

def is_wall(x, y, favorite):
    if min(x, y) < 0:
        return True
    return ones(x**2 + 3*x + 2*x*y + y + y**2 + favorite) % 2 != 0
''',
    ),
    dict(
        exercise='is_wall',
        verdict='wrong',
        fault='Only the lowest 16 bits are counted. Also, negative coordinates are called open.',
        source='''\
def is_wall(x, y, favorite):
    if x < 0 or y < 0:
        return False
    value = x * (x + 3 + 2 * y) + y * (y + 1) + favorite
    bits = [(value >> i) & 1 for i in range(16)]
    return sum(bits) % 2 == 1
''',
    ),
    dict(
        exercise='is_wall',
        verdict='right',
        fault=None,
        source='''\
def is_wall(x, y, favorite):
    if not (x >= 0 <= y):
        return True
    n, odd = (x + y) * (x + y + 1) + 2 * x + favorite, False
    while n:
        n &= n - 1
        odd = not odd
    return odd
''',
    ),
    dict(
        exercise='count_within',
        verdict='wrong',
        fault='`seen` begins empty, so the start is counted only if the search steps back on it: a limit of 0 or 1, or a shut-in start, gives one too few.',
        source='''\
from collections import deque

def is_wall(x, y, favorite):
    return x < 0 or y < 0 or bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    seen = set()
    q = deque([(1, 1, 0)])
    while q:
        x, y, d = q.popleft()
        if d == limit:
            continue
        for p in [(x+1, y), (x-1, y), (x, y+1), (x, y-1)]:
            if p not in seen and not is_wall(p[0], p[1], favorite):
                seen.add(p)
                q.append((p[0], p[1], d + 1))
    return len(seen)
''',
    ),
    dict(
        exercise='count_within',
        verdict='wrong',
        fault='`todo.pop()` makes it depth-first, so cells are marked with distances that are too long and the limit cuts off reachable ones.',
        source='''\
def blocked(cell, fav):
    a, b = cell
    if a < 0 or b < 0:
        return True
    return format(a*a + 3*a + 2*a*b + b + b*b + fav, "b").count("1") % 2 == 1

def count_within(favorite, limit):
    if blocked((1, 1), favorite):
        return 0
    steps = {(1, 1): 0}
    todo = [(1, 1)]
    while len(todo) > 0:
        here = todo.pop()
        if steps[here] < limit:
            for da, db in ((0, -1), (1, 0), (0, 1), (-1, 0)):
                there = (here[0] + da, here[1] + db)
                if there not in steps and not blocked(there, favorite):
                    steps[there] = steps[here] + 1
                    todo.append(there)
    return len(steps)
''',
    ),
    dict(
        exercise='count_within',
        verdict='wrong',
        fault='It never asks whether the start is a wall, and `range(1, limit)` grows one layer too few.',
        source='''\
def is_open(x, y, n):
    return x >= 0 and y >= 0 and bin(x*x + 3*x + 2*x*y + y + y*y + n).count("1") % 2 == 0

def count_within(favorite, limit):
    reached = {(1, 1)}
    ring = {(1, 1)}
    for step in range(1, limit):
        around = {c for x, y in ring for c in ((x-1, y), (x+1, y), (x, y-1), (x, y+1))}
        ring = {c for c in around - reached if is_open(*c, favorite)}
        if not ring:
            break
        reached |= ring
    return len(reached)
''',
    ),
    dict(
        exercise='count_within',
        verdict='wrong',
        fault='The global cache of walls is keyed by the cell alone, so later calls use the maze of an earlier favorite.',
        source='''\
import collections

MAZE = {}

def wall_at(x, y, favorite):
    if (x, y) not in MAZE:
        total = x*x + 3*x + 2*x*y + y + y*y + favorite
        MAZE[x, y] = x < 0 or y < 0 or bin(total).count("1") % 2 == 1
    return MAZE[x, y]

def count_within(favorite, limit):
    if wall_at(1, 1, favorite):
        return 0
    distances = {(1, 1): 0}
    queue = collections.deque(distances)
    while queue:
        x, y = queue.popleft()
        if distances[x, y] >= limit:
            break
        for nx, ny in (x+1, y), (x, y+1), (x-1, y), (x, y-1):
            if (nx, ny) not in distances and not wall_at(nx, ny, favorite):
                distances[nx, ny] = distances[x, y] + 1
                queue.append((nx, ny))
    return len(distances)
''',
    ),
    dict(
        exercise='count_within',
        verdict='right',
        fault=None,
        source='''\
def count_within(favorite, limit):
    def free(z):
        x, y = int(z.real), int(z.imag)
        return min(x, y) >= 0 and not f"{x*x + 3*x + 2*x*y + y + y*y + favorite:b}".count("1") & 1

    before, now = set(), set(filter(free, [1 + 1j]))
    total = 0
    while now and limit >= 0:
        total += len(now)
        before, now = now, set(filter(free, {z + d for z in now for d in (1, -1, 1j, -1j)})) - before
        limit -= 1
    return total
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='wrong',
        fault='The `^` look-up wraps round the width instead of the height.',
        source='''\
def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    if rows[y][(x - 1 - time) % w + 1] == ">":
        return True
    if rows[y][(x - 1 + time) % w + 1] == "<":
        return True
    if rows[(y - 1 - time) % h + 1][x] == "v":
        return True
    if rows[(y - 1 + time) % w + 1][x] == "^":
        return True
    return False
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='wrong',
        fault='It returns at the first upwind cell that holds any arrow, so an arrow of another kind hides a later match.',
        source='''\
WINDS = {">": (1, 0), "<": (-1, 0), "v": (0, 1), "^": (0, -1)}

def has_blizzard(rows, x, y, time):
    inner = [r[1:-1] for r in rows[1:-1]]
    for arrow, (dx, dy) in WINDS.items():
        found = inner[(y - 1 - dy * time) % len(inner)][(x - 1 - dx * time) % len(inner[0])]
        if found != ".":
            return found == arrow
    return False
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='wrong',
        fault='The vertical look-ups go downwind, as if y counted upward. Also, the time is reduced by max(width, height), which is not the period.',
        source='''\
def has_blizzard(rows, x, y, time):
    across = rows[y][1:-1]
    down = [line[x] for line in rows[1:-1]]
    t = time % max(len(across), len(down))
    i, j = x - 1, y - 1
    return any([
        across[(i - t) % len(across)] == ">",
        across[(i + t) % len(across)] == "<",
        down[(j - t) % len(down)] == "^",
        down[(j + t) % len(down)] == "v",
    ])
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='right',
        fault=None,
        source='''\
from collections import deque

def has_blizzard(rows, x, y, time):
    def arrives(line, place, arrow, sign):
        belt = deque(line[1:-1])
        belt.rotate(sign * time % len(belt))
        return belt[place - 1] == arrow

    column = "".join(r[x] for r in rows)
    jobs = [(rows[y], x, ">", 1), (rows[y], x, "<", -1), (column, y, "v", 1), (column, y, "^", -1)]
    return any(arrives(*job) for job in jobs)
''',
    ),
    dict(
        exercise='has_blizzard',
        verdict='slow',
        fault='It steps upwind one minute at a time, so the work grows with `time` where four look-ups would do.',
        source='''\
def has_blizzard(rows, x, y, time):
    last_x, last_y = len(rows[0]) - 2, len(rows) - 2
    left = right = x
    up = down = y
    for minute in range(time):
        left = left - 1 if left > 1 else last_x
        right = right + 1 if right < last_x else 1
        up = up - 1 if up > 1 else last_y
        down = down + 1 if down < last_y else 1
    return rows[y][left] == ">" or rows[y][right] == "<" or rows[up][x] == "v" or rows[down][x] == "^"
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='wrong',
        fault='The entrance does not count as free, so the walker cannot wait there or go back to it.',
        source='''\
from collections import deque
from math import lcm

def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    return (rows[y][(x - 1 - time) % width + 1] == ">"
            or rows[y][(x - 1 + time) % width + 1] == "<"
            or rows[(y - 1 - time) % height + 1][x] == "v"
            or rows[(y - 1 + time) % height + 1][x] == "^")

def crossing_time(rows):
    w, h = len(rows[0]) - 2, len(rows) - 2
    period = lcm(w, h)
    goal = (rows[-1].index("."), h + 1)
    start = (rows[0].index("."), 0, 0)
    dist = {start: 0}
    queue = deque([start])
    while queue:
        x, y, t = state = queue.popleft()
        for nx, ny in [(x, y), (x+1, y), (x-1, y), (x, y+1), (x, y-1)]:
            if (nx, ny) == goal:
                return dist[state] + 1
            if 1 <= nx <= w and 1 <= ny <= h and not has_blizzard(rows, nx, ny, t + 1):
                new = (nx, ny, (t + 1) % period)
                if new not in dist:
                    dist[new] = dist[state] + 1
                    queue.append(new)
    return None
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='wrong',
        fault='It gives up after one period, though a crossing can take longer than that.',
        source='''\
import math

def stormy(grid, c, r, t):
    H, W = len(grid) - 2, len(grid[0]) - 2
    for ch, dc, dr in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        if grid[1 + (r - 1 - dr*t) % H][1 + (c - 1 - dc*t) % W] == ch:
            return True
    return False

def crossing_time(rows):
    H, W = len(rows) - 2, len(rows[0]) - 2
    top, bottom = (rows[0].find("."), 0), (rows[-1].find("."), H + 1)
    could_be = {top}
    for minute in range(1, math.lcm(W, H) + 1):
        nxt = {top}
        for c, r in could_be:
            for p in (c, r), (c, r+1), (c, r-1), (c+1, r), (c-1, r):
                if p == bottom:
                    return minute
                if 0 < p[0] <= W and 0 < p[1] <= H and not stormy(rows, *p, minute):
                    nxt.add(p)
        could_be = nxt
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='wrong',
        fault='The time in a state is never wrapped, so the search has no end when there is no route.',
        source='''\
import heapq

def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    return (rows[y][(x - 1 - time) % width + 1] == ">"
            or rows[y][(x - 1 + time) % width + 1] == "<"
            or rows[(y - 1 - time) % height + 1][x] == "v"
            or rows[(y - 1 + time) % height + 1][x] == "^")

def crossing_time(rows):
    last = len(rows) - 1
    heap = [(0, rows[0].index("."), 0)]
    visited = set()
    while heap:
        item = heapq.heappop(heap)
        if item in visited:
            continue
        visited.add(item)
        t, x, y = item
        if y == last:
            return t
        for dx, dy in [(0, 1), (1, 0), (0, 0), (-1, 0), (0, -1)]:
            a, b = x + dx, y + dy
            if b < 0 or rows[b][a] == "#":
                continue
            if b in (0, last) or not has_blizzard(rows, a, b, t + 1):
                heapq.heappush(heap, (t + 1, a, b))
    return None
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='wrong',
        fault='The gates are assumed to be in the corners. Also, a move is judged against the current minute instead of the next.',
        source='''\
from collections import deque

def stormy(grid, c, r, t):
    H, W = len(grid) - 2, len(grid[0]) - 2
    for ch, dc, dr in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        if grid[1 + (r - 1 - dr*t) % H][1 + (c - 1 - dc*t) % W] == ch:
            return True
    return False

def crossing_time(rows):
    H = len(rows) - 2
    W = len(rows[0]) - 2
    S = (1, 0)
    E = (W, H + 1)
    Q = deque([(S, 0)])
    V = {(S, 0)}
    while Q:
        (c, r), t = Q.popleft()
        if (c, r) == E:
            return t
        for n in [(c+1, r), (c, r+1), (c-1, r), (c, r-1), (c, r)]:
            ok = n in (S, E) or (1 <= n[0] <= W and 1 <= n[1] <= H and not stormy(rows, n[0], n[1], t))
            key = (n, (t + 1) % W, (t + 1) % H)
            if ok and key not in V:
                V.add(key)
                Q.append((n, t + 1))
    return None
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='wrong',
        fault='It returns the wrapped time of the state, not the count of steps, so a trip of a period or more comes out too short.',
        source='''\
import math
from collections import deque

def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    return (rows[y][(x - 1 - time) % width + 1] == ">"
            or rows[y][(x - 1 + time) % width + 1] == "<"
            or rows[(y - 1 - time) % height + 1][x] == "v"
            or rows[(y - 1 + time) % height + 1][x] == "^")

def moves(rows, state, period):
    (x, y), time = state
    later = (time + 1) % period
    for i, j in ((x, y - 1), (x - 1, y), (x, y), (x + 1, y), (x, y + 1)):
        if 0 <= j < len(rows) and rows[j][i] != "#":
            if j == 0 or j == len(rows) - 1 or not has_blizzard(rows, i, j, later):
                yield (i, j), later

def crossing_time(rows):
    period = math.lcm(len(rows) - 2, len(rows[0]) - 2)
    frontier = deque([((rows[0].index("."), 0), 0)])
    marked = set(frontier)
    while frontier:
        cell, time = frontier.popleft()
        if cell[1] == len(rows) - 1:
            return time
        for option in moves(rows, (cell, time), period):
            if option not in marked:
                marked.add(option)
                frontier.append(option)
    return None
''',
    ),
    dict(
        exercise='crossing_time',
        verdict='right',
        fault=None,
        source='''\
from itertools import count
from math import lcm

def crossing_time(rows):
    inner = [r[1:-1] for r in rows[1:-1]]
    h, w = len(inner), len(inner[0])
    full, period = (1 << w) - 1, lcm(w, h)
    east, west, south, north = (
        [sum(1 << i for i, c in enumerate(r) if c == a) for r in inner] for a in "><v^")
    door_in, door_out = (1 << rows[k].index(".") - 1 for k in (0, -1))

    def roll(bits, n):
        n %= w
        return (bits << n | bits >> w - n) & full

    me, snapshot = [0] * h, None
    for t in count(1):
        if me[-1] & door_out:
            return t
        pad = [door_in, *me, 0]
        me = [(m | m << 1 | m >> 1 | pad[y] | pad[y + 2]) & full
              & ~(roll(east[y], t) | roll(west[y], -t) | south[(y - t) % h] | north[(y + t) % h])
              for y, m in enumerate(me)]
        if t % period == 0:
            if me == snapshot:
                return None
            snapshot = me
''',
    ),
    dict(
        exercise='three_trips',
        verdict='wrong',
        fault='The third trip starts at the length of the second trip alone, not at the running total.',
        source='''\
from collections import deque
from math import lcm

def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    return (rows[y][(x - 1 - time) % width + 1] == ">"
            or rows[y][(x - 1 + time) % width + 1] == "<"
            or rows[(y - 1 - time) % height + 1][x] == "v"
            or rows[(y - 1 + time) % height + 1][x] == "^")

def trip(rows, src, dst, t0):
    w, h = len(rows[0]) - 2, len(rows) - 2
    p = lcm(w, h)
    q, seen = deque([(src, t0)]), {(src, t0 % p)}
    while q:
        (x, y), t = q.popleft()
        if (x, y) == dst:
            return t - t0
        for c in [(x, y), (x+1, y), (x-1, y), (x, y+1), (x, y-1)]:
            if c in (src, dst) or (1 <= c[0] <= w and 1 <= c[1] <= h and not has_blizzard(rows, *c, t + 1)):
                if (c, (t + 1) % p) not in seen:
                    seen.add((c, (t + 1) % p))
                    q.append((c, t + 1))

def three_trips(rows):
    a, b = (rows[0].index("."), 0), (rows[-1].index("."), len(rows) - 1)
    first = trip(rows, a, b, 0)
    if first is None:
        return None
    second = trip(rows, b, a, first)
    if second is None:
        return None
    third = trip(rows, a, b, second)
    if third is None:
        return None
    return first + second + third
''',
    ),
    dict(
        exercise='three_trips',
        verdict='wrong',
        fault='Only the first trip is tested for None, so a valley with no way back raises a TypeError.',
        source='''\
import math

def stormy(grid, c, r, t):
    H, W = len(grid) - 2, len(grid[0]) - 2
    for ch, dc, dr in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        if grid[1 + (r - 1 - dr*t) % H][1 + (c - 1 - dc*t) % W] == ch:
            return True
    return False

def three_trips(rows):
    bottom = len(rows) - 1
    cycle = math.lcm(bottom - 1, len(rows[0]) - 2)

    def walk(from_row, to_row, clock):
        layer = [(rows[from_row].index("."), from_row)]
        been = set()
        while layer:
            clock += 1
            fresh = []
            for c, r in layer:
                for c2, r2 in (c, r), (c-1, r), (c+1, r), (c, r-1), (c, r+1):
                    if not 0 <= r2 <= bottom or rows[r2][c2] == "#" or (c2, r2, clock % cycle) in been:
                        continue
                    if r2 == to_row:
                        return clock
                    if r2 == from_row or not stormy(rows, c2, r2, clock):
                        been.add((c2, r2, clock % cycle))
                        fresh.append((c2, r2))
            layer = fresh
        return None

    there = walk(0, bottom, 0)
    if there is None:
        return None
    return walk(0, bottom, walk(bottom, 0, there))
''',
    ),
    dict(
        exercise='three_trips',
        verdict='wrong',
        fault='The set of visited states is shared by the three trips, so the earlier trips block the later ones.',
        source='''\
from collections import deque
import math

def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    return (rows[y][(x - 1 - time) % width + 1] == ">"
            or rows[y][(x - 1 + time) % width + 1] == "<"
            or rows[(y - 1 - time) % height + 1][x] == "v"
            or rows[(y - 1 + time) % height + 1][x] == "^")

class Expedition:
    def __init__(self, rows):
        self.rows = rows
        self.period = math.lcm(len(rows) - 2, len(rows[0]) - 2)
        self.visited = set()
        self.time = 0

    def free(self, x, y, t):
        if y < 0 or y >= len(self.rows) or self.rows[y][x] == "#":
            return False
        return y in (0, len(self.rows) - 1) or not has_blizzard(self.rows, x, y, t)

    def go(self, start, goal):
        queue = deque([(*start, self.time)])
        while queue:
            x, y, t = queue.popleft()
            if (x, y) == goal:
                self.time = t
                return True
            for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
                state = (x + dx, y + dy, (t + 1) % self.period)
                if state not in self.visited and self.free(*state):
                    self.visited.add(state)
                    queue.append((x + dx, y + dy, t + 1))
        return False

def three_trips(rows):
    home = (rows[0].index("."), 0)
    away = (rows[-1].index("."), len(rows) - 1)
    e = Expedition(rows)
    if e.go(home, away) and e.go(away, home) and e.go(home, away):
        return e.time
    return None
''',
    ),
    dict(
        exercise='three_trips',
        verdict='wrong',
        fault='Each later trip starts one minute after the last one ended. Also, the moves leave out waiting.',
        source='''\
from math import lcm

def stormy(grid, c, r, t):
    H, W = len(grid) - 2, len(grid[0]) - 2
    for ch, dc, dr in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        if grid[1 + (r - 1 - dr*t) % H][1 + (c - 1 - dc*t) % W] == ch:
            return True
    return False

DIRS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

def three_trips(rows):
    H, W = len(rows) - 2, len(rows[0]) - 2
    gates = [(rows[0].index("."), 0), (rows[H + 1].index("."), H + 1)]
    ends = []
    for k in range(3):
        begin = ends[-1] + 1 if ends else 0
        agenda = [(gates[k % 2], begin)]
        done = set()
        for pos, t in agenda:
            if pos == gates[1 - k % 2]:
                ends.append(t)
                break
            for dc, dr in DIRS:
                c, r = pos[0] + dc, pos[1] + dr
                key = (c, r, (t + 1) % lcm(W, H))
                if key in done:
                    continue
                if (c, r) in gates or (0 < c <= W and 0 < r <= H and not stormy(rows, c, r, t + 1)):
                    done.add(key)
                    agenda.append(((c, r), t + 1))
        else:
            return None
    return ends[-1]
''',
    ),
    dict(
        exercise='three_trips',
        verdict='wrong',
        fault="It pops the top and bottom walls off the caller's list, so it changes its argument, though the answer is right.",
        source='''\
from collections import deque
from math import gcd

def three_trips(rows):
    entrance = (rows.pop(0).index(".") - 1, -1)
    exit_x = rows.pop().index(".") - 1
    n, m = len(rows), len(rows[0]) - 2
    way_out = (exit_x, n)
    repeat = n * m // gcd(n, m)

    def safe(x, y, t):
        if (x, y) == entrance or (x, y) == way_out:
            return True
        return (0 <= x < m and 0 <= y < n
                and rows[y][(x - t) % m + 1] != ">" and rows[y][(x + t) % m + 1] != "<"
                and rows[(y - t) % n][x + 1] != "v" and rows[(y + t) % n][x + 1] != "^")

    total = 0
    for a, b in [(entrance, way_out), (way_out, entrance), (entrance, way_out)]:
        line, known = deque([(a, total)]), set()
        while line and line[0][0] != b:
            (x, y), t = line.popleft()
            for spot in [(x, y), (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)]:
                if (spot, (t + 1) % repeat) not in known and safe(*spot, t + 1):
                    known.add((spot, (t + 1) % repeat))
                    line.append((spot, t + 1))
        if not line:
            return None
        total = line[0][1]
    return total
''',
    ),
    dict(
        exercise='three_trips',
        verdict='right',
        fault=None,
        source='''\
import math

def stormy(grid, c, r, t):
    H, W = len(grid) - 2, len(grid[0]) - 2
    for ch, dc, dr in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        if grid[1 + (r - 1 - dr*t) % H][1 + (c - 1 - dc*t) % W] == ch:
            return True
    return False

def three_trips(rows):
    last = len(rows) - 1
    period = math.lcm(last - 1, len(rows[0]) - 2)
    ground = {(c, r) for r, line in enumerate(rows) for c, ch in enumerate(line) if ch != "#"}
    gate = {r: (rows[r].index("."), r) for r in (0, last)}
    errands = [gate[last], gate[0], gate[last]]
    cloud, history, t = {gate[0]}, {}, 0
    while errands:
        if history.get(t % period) == len(cloud):
            return None
        history[t % period] = len(cloud)
        t += 1
        spread = {p for c, r in cloud for p in ((c, r), (c+1, r), (c-1, r), (c, r+1), (c, r-1))}
        cloud = {p for p in spread & ground if p[1] in gate or not stormy(rows, *p, t)}
        if errands[-1] in cloud:
            cloud, history = {errands.pop()}, {}
    return t
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='wrong',
        fault='The heap holds (cell, cost), so it is ordered by position and the goal is returned too early.',
        source='''\
import heapq

def cheapest_cost(costs, start, goal):
    pq = [(start, 0)]
    best = {start: 0}
    while pq:
        here, paid = heapq.heappop(pq)
        if here == goal:
            return paid
        x, y = here
        for there in [(x+1, y), (x-1, y), (x, y+1), (x, y-1)]:
            if there in costs:
                total = paid + costs[there]
                if there not in best or total < best[there]:
                    best[there] = total
                    heapq.heappush(pq, (there, total))
    return None
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='wrong',
        fault='Pushes with list.append, which breaks the heap order that heappop relies on.',
        source='''\
from heapq import heappop

MOVES = ((0, -1), (1, 0), (0, 1), (-1, 0))

def cheapest_cost(costs, start, goal):
    frontier = [(0, start)]
    finished = set()
    while len(frontier) > 0:
        price, pos = heappop(frontier)
        if pos in finished:
            continue
        finished.add(pos)
        if pos == goal:
            return price
        for m in MOVES:
            p = (pos[0] + m[0], pos[1] + m[1])
            if p in costs and p not in finished:
                frontier.append((price + costs[p], p))
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='wrong',
        fault="Two faults: pops visited cells out of the caller's costs, and tests the goal only among neighbors, so start == goal gives None.",
        source='''\
import heapq as hq

def cheapest_cost(costs, start, goal):
    h = [(0, start)]
    costs.pop(start)
    while h:
        c, (x, y) = hq.heappop(h)
        for n in (x-1, y), (x+1, y), (x, y-1), (x, y+1):
            if n in costs:
                nc = c + costs.pop(n)
                if n == goal:
                    return nc
                hq.heappush(h, (nc, n))
    return None
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='wrong',
        fault='Uses 9999 for infinity, so a route that costs that much or more is reported as None.',
        source='''\
import heapq

BIG = 9999

def cheapest_cost(costs, start, goal):
    table = {cell: BIG for cell in costs}
    table[start] = 0
    todo = [(0, start)]
    while todo:
        d, (x, y) = heapq.heappop(todo)
        if d > table[x, y]:
            continue
        for nb in ((x, y+1), (x, y-1), (x+1, y), (x-1, y)):
            if nb in table and d + costs[nb] < table[nb]:
                table[nb] = d + costs[nb]
                heapq.heappush(todo, (table[nb], nb))
    if table.get(goal, BIG) == BIG:
        return None
    return table[goal]
''',
    ),
    dict(
        exercise='cheapest_cost',
        verdict='right',
        fault=None,
        source='''\
from collections import defaultdict
from queue import PriorityQueue

def cheapest_cost(costs, start, goal):
    # one bucket of cells for each arrival time
    arrivals = defaultdict(set, {0: {start}})
    clock = PriorityQueue()
    clock.put(0)
    booked = {start}
    while not clock.empty():
        now = clock.get()
        for x, y in arrivals.pop(now):
            if (x, y) == goal:
                return now
            for cell in {(x+1, y), (x-1, y), (x, y+1), (x, y-1)} - booked:
                if cell in costs:
                    booked.add(cell)
                    then = now + costs[cell]
                    if then not in arrivals:
                        clock.put(then)
                    arrivals[then].add(cell)
''',
    ),
    dict(
        exercise='keys_and_doors',
        verdict='wrong',
        fault='The seen set records only how many keys are held, so different key sets of one size are confused.',
        source='''\
from collections import deque

def keys_and_doors(rows):
    for y, row in enumerate(rows):
        if "S" in row:
            sx, sy = row.index("S"), y
    q = deque([(sx, sy, frozenset(), 0)])
    seen = {(sx, sy, 0)}
    while q:
        x, y, bag, n = q.popleft()
        if rows[y][x] == "G":
            return n
        for a, b in ((x+1, y), (x-1, y), (x, y+1), (x, y-1)):
            if not (0 <= b < len(rows) and 0 <= a < len(rows[0])):
                continue
            t = rows[b][a]
            if t == "#" or (t in "ABCDEF" and t.lower() not in bag):
                continue
            newbag = bag | {t} if t in "abcdef" else bag
            if (a, b, len(newbag)) not in seen:
                seen.add((a, b, len(newbag)))
                q.append((a, b, newbag, n + 1))
    return None
''',
    ),
    dict(
        exercise='keys_and_doors',
        verdict='wrong',
        fault='Every capital but G counts as a door, so S cannot be crossed again after fetching a key.',
        source='''\
def keys_and_doors(rows):
    tiles = {(x, y): c for y, r in enumerate(rows) for x, c in enumerate(r) if c != "#"}
    origin = [p for p in tiles if tiles[p] == "S"][0]
    layer = {(origin, frozenset())}
    old = set(layer)
    steps = 0
    while layer:
        steps += 1
        fresh = set()
        for (x, y), held in layer:
            for p in [(x, y-1), (x, y+1), (x-1, y), (x+1, y)]:
                c = tiles.get(p)
                if c is None:
                    continue
                if c == "G":
                    return steps
                if c.isupper() and c.lower() not in held:
                    continue
                fresh.add((p, held | {c} if c.islower() else held))
        layer = fresh - old
        old |= layer
    return None
''',
    ),
    dict(
        exercise='keys_and_doors',
        verdict='wrong',
        fault='Reassigns keys inside the neighbor loop, so a key beside a cell is also given to the later neighbors of that cell.',
        source='''\
import collections

def findStart(maze):
    for r in range(len(maze)):
        for c in range(len(maze[r])):
            if maze[r][c] == 'S':
                return r, c

def keys_and_doors(rows):
    r, c = findStart(rows)
    first = (r, c, frozenset())
    dist = {first: 0}
    myQueue = collections.deque([first])
    while myQueue:
        state = myQueue.popleft()
        r, c, keys = state
        if rows[r][c] == 'G':
            return dist[state]
        for dr, dc in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
            nr, nc = r + dr, c + dc
            if 0 <= nr < len(rows) and 0 <= nc < len(rows[0]):
                ch = rows[nr][nc]
                if ch == '#':
                    continue
                if ch in 'ABCDEF' and ch.lower() not in keys:
                    continue
                if ch in 'abcdef':
                    keys = keys | {ch}
                if (nr, nc, keys) not in dist:
                    dist[(nr, nc, keys)] = dist[state] + 1
                    myQueue.append((nr, nc, keys))
    return None
''',
    ),
    dict(
        exercise='keys_and_doors',
        verdict='wrong',
        fault='Two faults: catching IndexError lets negative indexes wrap round the map, and range stops before f, so door F is always open.',
        source='''\
from collections import deque

KEYS = [chr(i) for i in range(ord("a"), ord("f"))]
DOORS = [k.upper() for k in KEYS]

def keys_and_doors(rows):
    y, x = divmod("".join(rows).index("S"), len(rows[0]))
    work = deque([(x, y, 0, 0)])
    been = set()
    while work:
        x, y, mask, d = work.popleft()
        try:
            s = rows[y][x]
        except IndexError:
            continue
        if s == "G":
            return d
        if s == "#" or (s in DOORS and not mask >> DOORS.index(s) & 1):
            continue
        if s in KEYS:
            mask |= 1 << KEYS.index(s)
        if (x, y, mask) in been:
            continue
        been.add((x, y, mask))
        work.extend((x+i, y+j, mask, d+1) for i, j in ((1, 0), (0, 1), (-1, 0), (0, -1)))
    return None
''',
    ),
    dict(
        exercise='keys_and_doors',
        verdict='right',
        fault=None,
        source='''\
from itertools import count

def keys_and_doors(rows):
    board = {complex(x, y): c for y, r in enumerate(rows) for x, c in enumerate(r)}

    def moves(z, locked):
        for w in (z + 1, z - 1, z + 1j, z - 1j):
            c = board.get(w, "#")
            if c not in locked:
                yield w, (locked.replace(c.upper(), "") if "a" <= c <= "f" else locked)

    wave = {(z, "#ABCDEF") for z, c in board.items() if c == "S"}
    past = set()
    for t in count():
        if not wave:
            return None
        if any(board[z] == "G" for z, _ in wave):
            return t
        past.update(wave)
        wave = {n for s in wave for n in moves(*s) if n not in past}
''',
    ),
    dict(
        exercise='nearest_start',
        verdict='wrong',
        fault='row.find takes only the first S of each row.',
        source='''\
from collections import deque

def nearest_start(rows):
    owner = {}
    for y, row in enumerate(rows):
        x = row.find("S")
        if x != -1:
            owner[(x, y)] = (x, y)
    line = deque(owner)
    while line:
        x, y = line.popleft()
        if rows[y][x] == "G":
            return owner[(x, y)]
        for i, j in ((x+1, y), (x-1, y), (x, y+1), (x, y-1)):
            if 0 <= j < len(rows) and 0 <= i < len(rows[j]) and rows[j][i] != "#" and (i, j) not in owner:
                owner[(i, j)] = owner[(x, y)]
                line.append((i, j))
    return None
''',
    ),
    dict(
        exercise='nearest_start',
        verdict='wrong',
        fault='Floods from G only to learn which starts are reachable, then picks by Manhattan distance, ignoring detours.',
        source='''\
def nearest_start(rows):
    cells = {(x, y): ch for y, line in enumerate(rows) for x, ch in enumerate(line) if ch != "#"}
    gx, gy = next(c for c in cells if cells[c] == "G")
    reach = {(gx, gy)}
    pile = [(gx, gy)]
    while pile:
        x, y = pile.pop()
        for c in (x+1, y), (x-1, y), (x, y+1), (x, y-1):
            if c in cells and c not in reach:
                reach.add(c)
                pile.append(c)
    options = [c for c in reach if cells[c] == "S"]
    return min(options, key=lambda c: abs(c[0] - gx) + abs(c[1] - gy), default=None)
''',
    ),
    dict(
        exercise='nearest_start',
        verdict='wrong',
        fault='Two faults: takes from the back of the deque, so the search is depth-first, and returns (row, column).',
        source='''\
from collections import deque

def nearest_start(rows):
    H, W = len(rows), len(rows[0])
    visited = [[False] * W for _ in range(H)]
    queue = deque()
    for i in range(H):
        for j in range(W):
            if rows[i][j] == "G":
                queue.append((i, j))
                visited[i][j] = True
    while queue:
        i, j = queue.pop()
        if rows[i][j] == "S":
            return (i, j)
        for a, b in [(i-1, j), (i+1, j), (i, j-1), (i, j+1)]:
            if 0 <= a < H and 0 <= b < W and not visited[a][b] and rows[a][b] != "#":
                visited[a][b] = True
                queue.append((a, b))
    return None
''',
    ),
    dict(
        exercise='nearest_start',
        verdict='wrong',
        fault='Sorts the starts by distances.get, which is None for a walled-off S, so a map with several starts and one cut off raises TypeError.',
        source='''\
def ripple(rows, source):
    distances = {source: 0}
    order = [source]
    for x, y in order:
        for u, v in ((x+1, y), (x-1, y), (x, y+1), (x, y-1)):
            if v in range(len(rows)) and u in range(len(rows[0])):
                if rows[v][u] != "#" and (u, v) not in distances:
                    distances[u, v] = distances[x, y] + 1
                    order.append((u, v))
    return distances

def locate(rows, symbol):
    return [(x, y) for y, r in enumerate(rows) for x, s in enumerate(r) if s == symbol]

def nearest_start(rows):
    distances = ripple(rows, locate(rows, "G")[0])
    winner = sorted(locate(rows, "S"), key=distances.get)[0]
    return winner if winner in distances else None
''',
    ),
    dict(
        exercise='nearest_start',
        verdict='right',
        fault=None,
        source='''\
def nearest_start(rows):
    w = len(rows[0]) + 1
    flat = bytearray("#" * w + "#".join(rows) + "#" * (w + 1), "ascii")
    trail = [flat.index(b"G")]
    flat[trail[0]] = ord("#")
    for i in trail:
        for j in (i + w, i - w, i + 1, i - 1):
            if flat[j] == ord("S"):
                return j % w, j // w - 1
            if flat[j] != ord("#"):
                flat[j] = ord("#")
                trail.append(j)
''',
    ),
    dict(
        exercise='count_regions',
        verdict='wrong',
        fault='The flood goes only right and down, so a region that bends left or up is counted more than once.',
        source='''\
from collections import deque

def count_regions(rows):
    done = set()
    total = 0
    for y in range(len(rows)):
        for x in range(len(rows[y])):
            if (x, y) in done:
                continue
            total += 1
            done.add((x, y))
            q = deque([(x, y)])
            while q:
                a, b = q.popleft()
                for c, d in ((a + 1, b), (a, b + 1)):
                    if d < len(rows) and c < len(rows[d]) and rows[d][c] == rows[y][x] and (c, d) not in done:
                        done.add((c, d))
                        q.append((c, d))
    return total
''',
    ),
    dict(
        exercise='count_regions',
        verdict='wrong',
        fault='The flood reuses x and y, so after a flood the scan goes on in the wrong row and misses regions.',
        source='''\
def count_regions(rows):
    height = len(rows)
    width = len(rows[0])
    marked = set()
    regions = 0
    for y in range(height):
        for x in range(width):
            if (x, y) not in marked:
                regions = regions + 1
                crop = rows[y][x]
                marked.add((x, y))
                stack = [(x, y)]
                while stack:
                    x, y = stack.pop()
                    for nx, ny in [(x+1, y), (x-1, y), (x, y+1), (x, y-1)]:
                        if 0 <= nx < width and 0 <= ny < height:
                            if rows[ny][nx] == crop and (nx, ny) not in marked:
                                marked.add((nx, ny))
                                stack.append((nx, ny))
    return regions
''',
    ),
    dict(
        exercise='count_regions',
        verdict='wrong',
        fault="Two faults: diagonal cells count as neighbors, and the rows of the caller's list are replaced by lists and blanked.",
        source='''\
def wipe(farm, r, c):
    letter, farm[r][c] = farm[r][c], None
    todo = [(r, c)]
    while todo:
        r, c = todo.pop()
        for i in range(max(r - 1, 0), min(r + 2, len(farm))):
            for j in range(max(c - 1, 0), min(c + 2, len(farm[0]))):
                if farm[i][j] == letter:
                    farm[i][j] = None
                    todo.append((i, j))

def count_regions(rows):
    for r in range(len(rows)):
        rows[r] = list(rows[r])
    n = 0
    for r in range(len(rows)):
        for c in range(len(rows[r])):
            if rows[r][c]:
                wipe(rows, r, c)
                n += 1
    return n
''',
    ),
    dict(
        exercise='count_regions',
        verdict='wrong',
        fault='Subtracts one for every equal pair side by side, even if already joined, so a region with a cycle is undercounted.',
        source='''\
def count_regions(rows):
    # each cell starts as its own region, and joins merge them
    patches = sum(map(len, rows))
    for line in list(rows) + list(zip(*rows)):
        for left, right in zip(line, line[1:]):
            if left == right:
                patches -= 1
    return patches
''',
    ),
    dict(
        exercise='count_regions',
        verdict='right',
        fault=None,
        source='''\
class Clubs(dict):
    def boss(self, a):
        self.setdefault(a, a)
        while self[a] != a:
            self[a] = self[self[a]]
            a = self[a]
        return a

    def merge(self, a, b):
        a, b = sorted((self.boss(a), self.boss(b)))
        self[b] = a

def count_regions(rows):
    clubs = Clubs()
    for y, row in enumerate(rows):
        for x, crop in enumerate(row):
            clubs.boss((y, x))
            if x and row[x - 1] == crop:
                clubs.merge((y, x), (y, x - 1))
            if y and rows[y - 1][x] == crop:
                clubs.merge((y, x), (y - 1, x))
    return sum(k == v for k, v in clubs.items())
''',
    ),
    dict(
        exercise='count_regions',
        verdict='slow',
        fault='Visited cells are kept in a list, so each membership test scans it and the work is quadratic.',
        source='''\
from collections import deque

def count_regions(rows):
    def same_crop(x, y):
        return [(a, b) for a, b in ((x+1, y), (x-1, y), (x, y+1), (x, y-1))
                if 0 <= b < len(rows) and 0 <= a < len(rows[b]) and rows[b][a] == rows[y][x]]

    visited = []
    answer = 0
    for y, row in enumerate(rows):
        for x in range(len(row)):
            if (x, y) not in visited:
                answer += 1
                visited.append((x, y))
                waiting = deque([(x, y)])
                while waiting:
                    for cell in same_crop(*waiting.popleft()):
                        if cell not in visited:
                            visited.append(cell)
                            waiting.append(cell)
    return answer
''',
    ),
    dict(
        exercise='two_colors',
        verdict='wrong',
        fault='Colors greedily in dict order with no search, so it gives None for some bipartite graphs.',
        source='''\
def two_colors(graph):
    paint = {}
    for v, friends in graph.items():
        taken = {paint[f] for f in friends if f in paint}
        if len(taken) == 2:
            return None
        paint[v] = 1 if 0 in taken else 0
        if v in friends:
            return None
    return paint
''',
    ),
    dict(
        exercise='two_colors',
        verdict='wrong',
        fault='The flag ok is reset for each component, so only an odd cycle in the last component is reported.',
        source='''\
from collections import deque

def two_colors(graph):
    colour = {}
    ok = True
    for root in graph:
        if root in colour:
            continue
        ok = True
        colour[root] = 0
        q = deque([root])
        while q:
            u = q.popleft()
            for v in graph[u]:
                if v not in colour:
                    colour[v] = 1 - colour[u]
                    q.append(v)
                elif colour[v] == colour[u]:
                    ok = False
    return colour if ok else None
''',
    ),
    dict(
        exercise='two_colors',
        verdict='wrong',
        fault="Two faults: only the first vertex's component is searched and the rest all get 0, and an empty graph raises IndexError.",
        source='''\
def two_colors(graph):
    first = list(graph.keys())[0]
    depth = {first: 0}
    lst = [first]
    k = 0
    while k < len(lst):
        node = lst[k]
        k += 1
        for other in graph[node]:
            if other not in depth:
                depth[other] = depth[node] + 1
                lst.append(other)
            elif depth[other] == depth[node]:
                return None
    return {node: depth.get(node, 0) % 2 for node in graph}
''',
    ),
    dict(
        exercise='two_colors',
        verdict='wrong',
        fault="Empties the caller's neighbor lists with pop as it walks the edges.",
        source='''\
def two_colors(graph):
    team = dict.fromkeys(graph)
    for person in graph:
        if team[person] is None:
            team[person] = 0
            path = [person]
            while path:
                rivals = graph[path[-1]]
                if not rivals:
                    path.pop()
                    continue
                rival = rivals.pop()
                if team[rival] is None:
                    team[rival] = team[path[-1]] ^ 1
                    path.append(rival)
                elif team[rival] == team[path[-1]]:
                    return None
    return team
''',
    ),
    dict(
        exercise='two_colors',
        verdict='right',
        fault=None,
        source='''\
def two_colors(graph):
    sides = (set(), set())
    for seed in graph:
        if any(seed in s for s in sides):
            continue
        ring, turn = {seed}, 1
        while ring:
            sides[turn].update(ring)
            turn = 1 - turn
            ring = {w for v in ring for w in graph[v] if w not in sides[turn]}
    if sides[0].isdisjoint(sides[1]):
        return {v: i for i, side in enumerate(sides) for v in side}
''',
    ),
]
