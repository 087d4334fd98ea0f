# ruff: noqa: E501
# fmt: off
"""Set A: model-written beginner attempts at the breadth-first search exercises.

ATTEMPTS is a list of (exercise_name, fault, source).

exercise_name  The function that the source defines.
fault          What is wrong, in words, or None if the attempt is right. An attempt with two
               separate faults has two descriptions joined by "; ".
source         A self-contained notebook cell. Each faulty line ends with "# FAULT"; for an
               omission, the line beside the missing code does. One fault can span lines.

Some wrong attempts crash, block or never end: run them under time and memory limits.
In first_blocker, size is the number of cells along a side.
"""

ATTEMPTS = [
    ('shortest_steps', 'takes from the end of the list, so the search is depth-first', '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    todo = [(start, 0)]
    seen = {start}
    while todo:
        cell, steps = todo.pop()  # FAULT
        if cell == goal:
            return steps
        for n in neighbors(cell, walls, width, height):
            if n not in seen:
                seen.add(n)
                todo.append((n, steps + 1))
    return None
'''),
    ('shortest_steps', 'counts cells taken from the queue instead of layers', '''\
from collections import deque

DIRECTIONS = [(0, -1), (1, 0), (0, 1), (-1, 0)]

def neighbors(cell, walls, width, height):
    around = [(cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS]
    return [c for c in around if c not in walls and 0 <= c[0] < width and 0 <= c[1] < height]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    q = deque([start])
    visited = {start: True}
    count = 0
    while q:
        here = q.popleft()
        if here == goal:
            return count
        count += 1  # FAULT
        for nxt in neighbors(here, walls, width, height):
            if nxt not in visited:
                visited[nxt] = True
                q.append(nxt)
    return None
'''),
    ('shortest_steps', 'a queue.Queue is always truthy, so get() blocks forever when there is no route', '''\
from queue import Queue

def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    frontier = Queue()
    frontier.put(start)
    distance = {start: 0}
    while frontier:  # FAULT
        current = frontier.get()
        if current == goal:
            return distance[current]
        for nxt in neighbors(current, walls, width, height):
            if nxt not in distance:
                distance[nxt] = distance[current] + 1
                frontier.put(nxt)
    return None
'''),
    ('shortest_steps', 'the rows of the distance table are all one list', '''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    dist = [[-1] * width] * height  # FAULT
    dist[start[1]][start[0]] = 0
    queue = [start]
    while len(queue) > 0:
        x, y = queue.pop(0)
        if (x, y) == goal:
            return dist[y][x]
        for a, b in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if 0 <= a < width and 0 <= b < height and (a, b) not in walls and dist[b][a] == -1:
                dist[b][a] = dist[y][x] + 1
                queue.append((a, b))
    return None
'''),
    ('shortest_steps', 'flat indices step off one end of a row onto the next row', '''\
def shortest_steps(walls, width, height, start, goal):
    blocked = {y * width + x for x, y in walls}
    s = start[1] * width + start[0]
    g = goal[1] * width + goal[0]
    if s in blocked:
        return None
    d = {s: 0}
    order = [s]
    for i in order:
        for j in (i - 1, i + 1, i - width, i + width):  # FAULT
            if 0 <= j < width * height and j not in blocked and j not in d:
                d[j] = d[i] + 1
                order.append(j)
    return d.get(g)
'''),
    ('shortest_steps', 'only looks for the goal among neighbors, so start == goal is missed', '''\
DIRECTIONS = [(0, -1), (1, 0), (0, 1), (-1, 0)]

def neighbors(cell, walls, width, height):
    around = [(cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS]
    return [c for c in around if c not in walls and 0 <= c[0] < width and 0 <= c[1] < height]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    ring = {start}  # FAULT
    done = {start}
    n = 0
    while ring:
        n += 1
        ring = {b for a in ring for b in neighbors(a, walls, width, height)} - done
        if goal in ring:
            return n
        done |= ring
    return None
'''),
    ('shortest_steps', "marks visited cells by adding them to the caller's walls, so a second call on that maze fails", '''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    blocked = walls  # FAULT
    blocked.add(start)
    line = deque([(0, start)])
    while line:
        d, spot = line.popleft()
        if spot == goal:
            return d
        for other in neighbors(spot, blocked, width, height):
            blocked.add(other)
            line.append((d + 1, other))
'''),
    ('shortest_steps', 'the helper lets the walker use the column and row just past the far edges', '''\
def inside(p, width, height):
    return 0 <= p[0] <= width and 0 <= p[1] <= height  # FAULT

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    steps = {start: 0}
    waiting = [start]
    while waiting:
        p = waiting.pop(0)
        for dx, dy in (0, 1), (1, 0), (0, -1), (-1, 0):
            q = (p[0] + dx, p[1] + dy)
            if inside(q, width, height) and q not in walls and q not in steps:
                steps[q] = steps[p] + 1
                waiting.append(q)
    if goal in steps:
        return steps[goal]
    return None
'''),
    ('shortest_steps', 'heap entries put the cell before the distance, so the heap orders by position', '''\
import heapq

DIRECTIONS = [(0, -1), (1, 0), (0, 1), (-1, 0)]

def neighbors(cell, walls, width, height):
    around = [(cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS]
    return [c for c in around if c not in walls and 0 <= c[0] < width and 0 <= c[1] < height]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    heap = [(start, 0)]  # FAULT
    closed = set()
    while heap:
        pos, d = heapq.heappop(heap)  # FAULT
        if pos == goal:
            return d
        if pos in closed:
            continue
        closed.add(pos)
        for nb in neighbors(pos, walls, width, height):
            heapq.heappush(heap, (nb, d + 1))  # FAULT
    return None
'''),
    ('shortest_steps', 'never checks whether the start is a wall; returns -1 for no route', '''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_steps(walls, width, height, start, goal):
    queue = deque([(start, 0)])  # FAULT
    visited = set([start])
    while queue:
        node, dist = queue.popleft()
        if node == goal:
            return dist
        for neighbor in neighbors(node, walls, width, height):
            if neighbor not in visited:
                visited.add(neighbor)
                queue.append((neighbor, dist + 1))
    return -1  # FAULT
'''),
    ('shortest_steps', 'neighbors leaves out the step up; the answer counts cells, not steps', '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    options = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y + 1)]  # FAULT
    return [(a, b) for a, b in options if a in range(width) and b in range(height) and (a, b) not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    paths = [[start]]
    been = [start]
    while paths:
        path = paths.pop(0)
        if path[-1] == goal:
            return len(path)  # FAULT
        for c in neighbors(path[-1], walls, width, height):
            if c not in been:
                been.append(c)
                paths.append(path + [c])
    return None
'''),
    ('shortest_steps', 'width and height are swapped in the call to neighbors; an unreachable goal raises KeyError', '''\
DIRECTIONS = [(0, -1), (1, 0), (0, 1), (-1, 0)]

def neighbors(cell, walls, width, height):
    around = [(cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS]
    return [c for c in around if c not in walls and 0 <= c[0] < width and 0 <= c[1] < height]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    table = {start: 0}
    todo = [start]
    while todo != []:
        first = todo[0]
        del todo[0]
        for n in neighbors(first, walls, height, width):  # FAULT
            if n not in table:
                table[n] = table[first] + 1
                todo.append(n)
    return table[goal]  # FAULT
'''),
    ('shortest_steps', "the seen set is a default argument kept between calls; the recursive call's result is not returned", '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    return spread(walls, width, height, {start}, goal, 0)

def spread(walls, width, height, layer, goal, depth, seen=set()):  # FAULT
    if goal in layer:
        return depth
    if not layer:
        return None
    seen.update(layer)
    new = set()
    for c in layer:
        new.update(n for n in neighbors(c, walls, width, height) if n not in seen)
    spread(walls, width, height, new, goal, depth + 1)  # FAULT
'''),
    ('shortest_steps', None, '''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    big = width * height + 1
    d = {(x, y): big for x in range(width) for y in range(height) if (x, y) not in walls}
    d[start] = 0
    changed = True
    while changed:
        changed = False
        for (x, y) in d:
            best = 1 + min(d.get(p, big) for p in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
            if best < d[x, y]:
                d[x, y] = best
                changed = True
    return d[goal] if d.get(goal, big) < big else None
'''),
    ('shortest_steps', None, '''\
def shortest_steps(walls, width, height, start, goal):
    floor = {complex(x, y) for x in range(width) for y in range(height) if (x, y) not in walls}
    wave = {complex(*start)} & floor
    tick = 0
    while wave:
        if complex(*goal) in wave:
            return tick
        floor -= wave
        wave = {z + 1j ** k for z in wave for k in range(4)} & floor
        tick += 1
'''),
    ('first_blocker', 'the slice leaves out byte i, so the byte after the blocker is returned', '''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    dist = {start: 0}
    queue = [start]
    while queue:
        x, y = queue.pop(0)
        if (x, y) == goal:
            return dist[goal]
        for n in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if 0 <= n[0] < width and 0 <= n[1] < height and n not in walls and n not in dist:
                dist[n] = dist[(x, y)] + 1
                queue.append(n)
    return None

def first_blocker(cells, size):
    for i in range(len(cells)):
        walls = set(cells[:i])  # FAULT
        if shortest_steps(walls, size, size, (0, 0), (size - 1, size - 1)) is None:
            return cells[i]
    return None
'''),
    ('first_blocker', "returns the byte's position in the list, not its coordinates", '''\
def can_escape(walls, size):
    stack = [(0, 0)]
    seen = set()
    while stack:
        x, y = stack.pop()
        if x < 0 or y < 0 or x >= size or y >= size or (x, y) in walls or (x, y) in seen:
            continue
        seen.add((x, y))
        stack.extend([(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)])
    return (size - 1, size - 1) in seen

def first_blocker(cells, size):
    fallen = set()
    for number, byte in enumerate(cells):
        fallen.add(byte)
        if not can_escape(fallen, size):
            return number  # FAULT
    return None
'''),
    ('first_blocker', 'the binary search sets low = mid and never ends', '''\
def can_escape(walls, size):
    stack = [(0, 0)]
    seen = set()
    while stack:
        x, y = stack.pop()
        if x < 0 or y < 0 or x >= size or y >= size or (x, y) in walls or (x, y) in seen:
            continue
        seen.add((x, y))
        stack.extend([(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)])
    return (size - 1, size - 1) in seen

def first_blocker(cells, size):
    if can_escape(set(cells), size):
        return None
    low = 0
    high = len(cells) - 1
    while low < high:
        mid = (low + high) // 2
        if can_escape(set(cells[:mid + 1]), size):
            low = mid  # FAULT
        else:
            high = mid
    return cells[low]
'''),
    ('first_blocker', 'the binary search assumes some byte blocks, and returns the last one when none does', '''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    dist = {start: 0}
    queue = [start]
    while queue:
        x, y = queue.pop(0)
        if (x, y) == goal:
            return dist[goal]
        for n in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if 0 <= n[0] < width and 0 <= n[1] < height and n not in walls and n not in dist:
                dist[n] = dist[(x, y)] + 1
                queue.append(n)
    return None

def first_blocker(cells, size):
    end = (size - 1, size - 1)
    good, bad = 0, len(cells)  # FAULT
    while bad - good > 1:
        middle = (good + bad) // 2
        if shortest_steps(set(cells[:middle]), size, size, (0, 0), end) == None:
            bad = middle
        else:
            good = middle
    return cells[bad - 1]
'''),
    ('first_blocker', 'the seen set is not emptied between searches', '''\
def first_blocker(cells, size):
    walls = set()
    seen = set()  # FAULT
    for byte in cells:
        walls.add(byte)
        stack = [] if (0, 0) in walls else [(0, 0)]
        found = False
        while stack:
            x, y = stack.pop()
            if (x, y) in seen:
                continue
            seen.add((x, y))
            if x == size - 1 and y == size - 1:
                found = True
            for p in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
                if min(p) >= 0 and max(p) < size and p not in walls:
                    stack.append(p)
        if not found:
            return byte
    return None
'''),
    ('first_blocker', 'a byte on the start is not noticed', '''\
def flood(grid, n):
    reached = {(0, 0)}  # FAULT
    edge = [(0, 0)]
    while edge:
        x, y = edge.pop()
        for i, j in ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)):
            if 0 <= i < n and 0 <= j < n and grid[j][i] == "." and (i, j) not in reached:
                reached.add((i, j))
                edge.append((i, j))
    return reached

def first_blocker(cells, size):
    grid = [["." for _ in range(size)] for _ in range(size)]
    for x, y in cells:
        grid[y][x] = "#"
        if (size - 1, size - 1) not in flood(grid, size):
            return (x, y)
'''),
    ('first_blocker', 'each byte is tried alone, without the earlier ones', '''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    dist = {start: 0}
    queue = [start]
    while queue:
        x, y = queue.pop(0)
        if (x, y) == goal:
            return dist[goal]
        for n in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if 0 <= n[0] < width and 0 <= n[1] < height and n not in walls and n not in dist:
                dist[n] = dist[(x, y)] + 1
                queue.append(n)
    return None

def first_blocker(cells, size):
    corrupted = set()
    for c in cells:
        corrupted = {c}  # FAULT
        result = shortest_steps(corrupted, size, size, (0, 0), (size - 1, size - 1))
        if result is None:
            return c
    return None
'''),
    ('first_blocker', 'aims for (size, size), outside the grid; returns the text "x,y"', '''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    dist = {start: 0}
    queue = [start]
    while queue:
        x, y = queue.pop(0)
        if (x, y) == goal:
            return dist[goal]
        for n in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if 0 <= n[0] < width and 0 <= n[1] < height and n not in walls and n not in dist:
                dist[n] = dist[(x, y)] + 1
                queue.append(n)
    return None

def first_blocker(cells, size):
    walls = set()
    goal = (size, size)  # FAULT
    for x, y in cells:
        walls.add((x, y))
        if shortest_steps(walls, size, size, (0, 0), goal) is None:
            return f"{x},{y}"  # FAULT
    return None
'''),
    ('first_blocker', 'the search only moves right and down; the answer comes back as (y, x)', '''\
def first_blocker(cells, size):
    bad = set()

    def walk(r, c, seen):
        if not (0 <= r < size and 0 <= c < size) or (r, c) in bad or (r, c) in seen:
            return False
        if r == c == size - 1:
            return True
        seen.add((r, c))
        return walk(r + 1, c, seen) or walk(r, c + 1, seen)  # FAULT

    for c, r in cells:
        bad.add((r, c))
        if not walk(0, 0, set()):
            return (r, c)  # FAULT
    return None
'''),
    ('first_blocker', 'removes repeats with a set, which loses the landing order; the loop stops before the last byte', '''\
def can_escape(walls, size):
    stack = [(0, 0)]
    seen = set()
    while stack:
        x, y = stack.pop()
        if x < 0 or y < 0 or x >= size or y >= size or (x, y) in walls or (x, y) in seen:
            continue
        seen.add((x, y))
        stack.extend([(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)])
    return (size - 1, size - 1) in seen

def first_blocker(cells, size):
    cells = list(set(cells))  # FAULT
    for n in range(1, len(cells)):  # FAULT
        if can_escape(set(cells[:n]), size) == False:
            return cells[n - 1]
    return None
'''),
    ('first_blocker', None, '''\
def first_blocker(cells, size):
    # The route is cut when touching bytes join the top or right edge to the left or bottom one.
    boss = {"ne": "ne", "sw": "sw"}

    def find(a):
        while boss[a] != a:
            boss[a] = boss[boss[a]]
            a = boss[a]
        return a

    for x, y in cells:
        boss.setdefault((x, y), (x, y))
        touching = [(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
        if y == 0 or x == size - 1:
            touching.append("ne")
        if x == 0 or y == size - 1:
            touching.append("sw")
        for other in touching:
            if other in boss:
                boss[find(other)] = find((x, y))
        if find("ne") == find("sw"):
            return x, y
    return None
'''),
    ('first_blocker', None, '''\
from bisect import bisect_left

def can_escape(walls, size):
    stack = [(0, 0)]
    seen = set()
    while stack:
        x, y = stack.pop()
        if x < 0 or y < 0 or x >= size or y >= size or (x, y) in walls or (x, y) in seen:
            continue
        seen.add((x, y))
        stack.extend([(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)])
    return (size - 1, size - 1) in seen

def first_blocker(cells, size):
    k = bisect_left(range(len(cells)), True, key=lambda i: not can_escape(set(cells[:i + 1]), size))
    try:
        return cells[k]
    except IndexError:
        return None
'''),
    ('count_within', 'expands cells that are already at the limit, so it goes one step too far', '''\
from collections import deque

def is_wall(x, y, favorite):
    return bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    seen = {(1, 1)}
    q = deque([(1, 1, 0)])
    while q:
        x, y, d = q.popleft()
        if d > limit:  # FAULT
            continue
        for a, b in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if a >= 0 and b >= 0 and (a, b) not in seen and not is_wall(a, b, favorite):
                seen.add((a, b))
                q.append((a, b, d + 1))
    return len(seen)
'''),
    ('count_within', 'walks into negative coordinates', '''\
def is_wall(x, y, favorite):
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    ones = 0
    for digit in format(number, "b"):
        if digit == "1":
            ones += 1
    return ones % 2 == 1

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    known = {(1, 1)}
    for _ in range(limit):
        for x, y in list(known):
            for spot in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                if not is_wall(spot[0], spot[1], favorite):  # FAULT
                    known.add(spot)
    return len(known)
'''),
    ('count_within', 'counts only the last layer', '''\
def is_wall(x, y, favorite):
    return bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def open_around(cell, favorite):
    x, y = cell
    sides = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in sides if a >= 0 and b >= 0 and not is_wall(a, b, favorite)]

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    layer = [(1, 1)]
    seen = {(1, 1)}
    for step in range(limit):
        new_layer = []
        for cell in layer:
            for n in open_around(cell, favorite):
                if n not in seen:
                    seen.add(n)
                    new_layer.append(n)
        layer = new_layer
    return len(layer)  # FAULT
'''),
    ('count_within', 'recursive search never revisits a cell first reached by a longer way', '''\
def is_wall(x, y, favorite):
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    ones = 0
    for digit in format(number, "b"):
        if digit == "1":
            ones += 1
    return ones % 2 == 1

def count_within(favorite, limit):
    visited = {}

    def explore(x, y, left):
        if x < 0 or y < 0 or left < 0 or is_wall(x, y, favorite):
            return
        if (x, y) in visited:  # FAULT
            return
        visited[(x, y)] = left
        explore(x + 1, y, left - 1)
        explore(x, y + 1, left - 1)
        explore(x - 1, y, left - 1)
        explore(x, y - 1, left - 1)

    explore(1, 1, limit)
    return len(visited)
'''),
    ('count_within', 'treats row 0 and column 0 as outside', '''\
def is_wall(x, y, favorite):
    return bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    dist = {(1, 1): 0}
    todo = [(1, 1)]
    for x, y in todo:
        if dist[x, y] == limit:
            break
        for dx, dy in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
            nx, ny = x + dx, y + dy
            if nx > 0 and ny > 0:  # FAULT
                if not is_wall(nx, ny, favorite) and (nx, ny) not in dist:
                    dist[nx, ny] = dist[x, y] + 1
                    todo.append((nx, ny))
    return len(dist)
'''),
    ('count_within', 'counts a cell each time it leaves the queue, though it can be queued twice', '''\
from collections import deque

def is_wall(x, y, favorite):
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    ones = 0
    for digit in format(number, "b"):
        if digit == "1":
            ones += 1
    return ones % 2 == 1

def open_around(cell, favorite):
    x, y = cell
    sides = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in sides if a >= 0 and b >= 0 and not is_wall(a, b, favorite)]

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    total = 0
    visited = set()
    queue = deque([((1, 1), 0)])
    while queue:
        cell, steps = queue.popleft()
        visited.add(cell)  # FAULT
        total += 1
        if steps < limit:
            for n in open_around(cell, favorite):
                if n not in visited:
                    queue.append((n, steps + 1))
    return total
'''),
    ('count_within', 'the stored map is only limit wide, too small for the farthest cells', '''\
def is_wall(x, y, favorite):
    return bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def count_within(favorite, limit):
    n = limit  # FAULT
    floor = {(x, y) for x in range(n) for y in range(n) if not is_wall(x, y, favorite)}
    if (1, 1) not in floor:
        return 0
    got = {(1, 1)}
    for i in range(limit):
        got |= floor & {(x + dx, y + dy) for x, y in got for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]}
    return len(got)
'''),
    ('count_within', 'does not check whether the start is a wall; runs one round too few', '''\
def is_wall(x, y, favorite):
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    ones = 0
    for digit in format(number, "b"):
        if digit == "1":
            ones += 1
    return ones % 2 == 1

def open_around(cell, favorite):
    x, y = cell
    sides = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in sides if a >= 0 and b >= 0 and not is_wall(a, b, favorite)]

def count_within(favorite, limit):
    everything = {(1, 1)}  # FAULT
    newest = {(1, 1)}
    for step in range(1, limit):  # FAULT
        found = set()
        for c in newest:
            found.update(open_around(c, favorite))
        newest = found - everything
        everything = everything | found
    return len(everything)
'''),
    ('count_within', 'set((1, 1)) holds the number 1, not the cell; the formula leaves out the + y term', '''\
def is_wall(x, y, favorite):
    n = x*x + 3*x + 2*x*y + y*y + favorite  # FAULT
    return bin(n).count("1") % 2 != 0

def open_around(cell, favorite):
    x, y = cell
    sides = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in sides if a >= 0 and b >= 0 and not is_wall(a, b, favorite)]

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    seen = set((1, 1))  # FAULT
    queue = [((1, 1), 0)]
    while queue:
        pos, d = queue.pop(0)
        for p in open_around(pos, favorite):
            if d < limit and p not in seen:
                seen.add(p)
                queue.append((p, d + 1))
    return len(seen)
'''),
    ('count_within', 'uses 50 instead of limit', '''\
def is_wall(x, y, favorite):
    return bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def open_around(cell, favorite):
    x, y = cell
    sides = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in sides if a >= 0 and b >= 0 and not is_wall(a, b, favorite)]

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    steps_to = {(1, 1): 0}
    pending = [(1, 1)]
    while pending:
        now = pending.pop(0)
        for nxt in open_around(now, favorite):
            if nxt not in steps_to and steps_to[now] < 50:  # FAULT
                steps_to[nxt] = steps_to[now] + 1
                pending.append(nxt)
    return len(steps_to)
'''),
    ('count_within', None, '''\
def is_wall(x, y, favorite):
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    ones = 0
    for digit in format(number, "b"):
        if digit == "1":
            ones += 1
    return ones % 2 == 1

def count_within(favorite, limit):
    most_left = {}
    jobs = [(1, 1, limit)]
    while jobs:
        x, y, left = jobs.pop()
        if x < 0 or y < 0 or most_left.get((x, y), -1) >= left or is_wall(x, y, favorite):
            continue
        most_left[x, y] = left
        jobs += [(x + 1, y, left - 1), (x - 1, y, left - 1), (x, y + 1, left - 1), (x, y - 1, left - 1)]
    return len(most_left)
'''),
    ('count_within', None, '''\
from itertools import islice

def is_wall(x, y, favorite):
    return bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def open_around(cell, favorite):
    x, y = cell
    sides = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(a, b) for a, b in sides if a >= 0 and b >= 0 and not is_wall(a, b, favorite)]

def rings(favorite):
    before, now = set(), {(1, 1)}
    while now:
        yield now
        before, now = now, {n for c in now for n in open_around(c, favorite)} - before

def count_within(favorite, limit):
    return 0 if is_wall(1, 1, favorite) else sum(map(len, islice(rings(favorite), limit + 1)))
'''),
    ('crossing_time', 'the walker cannot wait', '''\
from collections import deque
from math import lcm

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    return (rows[y][(x - 1 - time) % w + 1] == ">"
            or rows[y][(x - 1 + time) % w + 1] == "<"
            or rows[(y - 1 - time) % h + 1][x] == "v"
            or rows[(y - 1 + time) % h + 1][x] == "^")

def safe(rows, x, y, time):
    if y < 0 or y >= len(rows) or rows[y][x] == "#":
        return False
    if y == 0 or y == len(rows) - 1:
        return True
    return not has_blizzard(rows, x, y, time)

def crossing_time(rows):
    start = (rows[0].index("."), 0)
    goal = (rows[-1].index("."), len(rows) - 1)
    period = lcm(len(rows) - 2, len(rows[0]) - 2)
    q = deque([(start, 0)])
    seen = {(start, 0)}
    while q:
        (x, y), t = q.popleft()
        if (x, y) == goal:
            return t
        for p in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:  # FAULT
            if safe(rows, p[0], p[1], t + 1) and (p, (t + 1) % period) not in seen:
                seen.add((p, (t + 1) % period))
                q.append((p, t + 1))
    return None
'''),
    ('crossing_time', 'seen holds positions without the time, so waiting and going back are ruled out', '''\
def has_blizzard(rows, x, y, time):
    for arrow, dx, dy in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        from_x = (x - 1 - dx * time) % (len(rows[0]) - 2) + 1
        from_y = (y - 1 - dy * time) % (len(rows) - 2) + 1
        if rows[from_y][from_x] == arrow:
            return True
    return False

def safe(rows, x, y, time):
    if y < 0 or y >= len(rows) or rows[y][x] == "#":
        return False
    if y == 0 or y == len(rows) - 1:
        return True
    return not has_blizzard(rows, x, y, time)

def crossing_time(rows):
    sx = rows[0].find(".")
    todo = [(sx, 0, 0)]
    seen = set()
    while todo:
        x, y, minute = todo.pop(0)
        if y == len(rows) - 1:
            return minute
        key = (x, y)  # FAULT
        if key in seen:
            continue
        seen.add(key)
        for dx, dy in [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)]:
            if safe(rows, x + dx, y + dy, minute + 1):
                todo.append((x + dx, y + dy, minute + 1))
    return None
'''),
    ('crossing_time', 'judges each move against the minute before it', '''\
def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    return (rows[y][(x - 1 - time) % w + 1] == ">"
            or rows[y][(x - 1 + time) % w + 1] == "<"
            or rows[(y - 1 - time) % h + 1][x] == "v"
            or rows[(y - 1 + time) % h + 1][x] == "^")

def safe(rows, x, y, time):
    if y < 0 or y >= len(rows) or rows[y][x] == "#":
        return False
    if y == 0 or y == len(rows) - 1:
        return True
    return not has_blizzard(rows, x, y, time)

def crossing_time(rows):
    h, w = len(rows), len(rows[0])
    goal = (rows[-1].index("."), h - 1)
    places = {(rows[0].index("."), 0)}
    history = set()
    t = 0
    while goal not in places:
        state = (frozenset(places), t % ((h - 2) * (w - 2)))
        if state in history:
            return None
        history.add(state)
        options = {(x + i, y + j) for x, y in places for i, j in [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0)]}
        places = {(x, y) for x, y in options if safe(rows, x, y, t)}  # FAULT
        t += 1
    return t
'''),
    ('crossing_time', 'waits for the set of positions to empty, which never happens because the entrance is safe', '''\
def has_blizzard(rows, x, y, time):
    for arrow, dx, dy in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        from_x = (x - 1 - dx * time) % (len(rows[0]) - 2) + 1
        from_y = (y - 1 - dy * time) % (len(rows) - 2) + 1
        if rows[from_y][from_x] == arrow:
            return True
    return False

def safe(rows, x, y, time):
    if y < 0 or y >= len(rows) or rows[y][x] == "#":
        return False
    if y == 0 or y == len(rows) - 1:
        return True
    return not has_blizzard(rows, x, y, time)

def crossing_time(rows):
    me = {(rows[0].index("."), 0)}
    minute = 0
    while me:  # FAULT
        minute += 1
        after = set()
        for x, y in me:
            for a, b in (x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if safe(rows, a, b, minute):
                    if b == len(rows) - 1:
                        return minute
                    after.add((a, b))
        me = after
    return None
'''),
    ('crossing_time', 'assumes the gates are in the corners', '''\
from collections import deque

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    return (rows[y][(x - 1 - time) % w + 1] == ">"
            or rows[y][(x - 1 + time) % w + 1] == "<"
            or rows[(y - 1 - time) % h + 1][x] == "v"
            or rows[(y - 1 + time) % h + 1][x] == "^")

def crossing_time(rows):
    W = len(rows[0]) - 2
    H = len(rows) - 2
    entrance, way_out = (1, 0), (W, H + 1)  # FAULT
    queue = deque([(entrance, 0)])
    visited = set()
    while queue:
        (x, y), t = queue.popleft()
        for n in [(x, y + 1), (x + 1, y), (x, y), (x - 1, y), (x, y - 1)]:
            if n == way_out:
                return t + 1
            ok = n == entrance or (1 <= n[0] <= W and 1 <= n[1] <= H and not has_blizzard(rows, n[0], n[1], t + 1))
            if ok and (n, (t + 1) % (W * H)) not in visited:
                visited.add((n, (t + 1) % (W * H)))
                queue.append((n, t + 1))
    return None
'''),
    ('crossing_time', 'keeps blizzards in a dict by position, so two on one cell become one', '''\
ARROWS = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "v": (0, 1)}

def crossing_time(rows):
    w, h = len(rows[0]) - 2, len(rows) - 2
    storms = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c in ARROWS}
    ground = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c != "#"}
    here = {(rows[0].index("."), 0)}
    for minute in range(1, (w * h) ** 2 + 5):
        moved = {}
        for (x, y), c in storms.items():
            dx, dy = ARROWS[c]
            moved[(x - 1 + dx) % w + 1, (y - 1 + dy) % h + 1] = c  # FAULT
        storms = moved
        here |= {(x + dx, y + dy) for x, y in here for dx, dy in ARROWS.values()}
        here = (here & ground) - set(storms)
        if any(y == h + 1 for x, y in here):
            return minute
    return None
'''),
    ('crossing_time', 'a step up from the entrance reads rows[-1], so the walker leaves the map when the gates share a column', '''\
from collections import deque

def has_blizzard(rows, x, y, time):
    for arrow, dx, dy in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        from_x = (x - 1 - dx * time) % (len(rows[0]) - 2) + 1
        from_y = (y - 1 - dy * time) % (len(rows) - 2) + 1
        if rows[from_y][from_x] == arrow:
            return True
    return False

def crossing_time(rows):
    last = len(rows) - 1
    cycle = (len(rows) - 2) * (len(rows[0]) - 2)
    q = deque([(rows[0].index("."), 0, 0)])
    seen = set()
    while q:
        x, y, t = q.popleft()
        if y == last:
            return t
        for nx, ny in [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            if rows[ny][nx] == "#":  # FAULT
                continue
            if 0 < ny < last and has_blizzard(rows, nx, ny, t + 1):
                continue
            if (nx, ny, (t + 1) % cycle) not in seen:
                seen.add((nx, ny, (t + 1) % cycle))
                q.append((nx, ny, t + 1))
    return None
'''),
    ('crossing_time', 'waiting skips the blizzard check; stops on the cell above the exit, one minute early', '''\
from collections import deque

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    return (rows[y][(x - 1 - time) % w + 1] == ">"
            or rows[y][(x - 1 + time) % w + 1] == "<"
            or rows[(y - 1 - time) % h + 1][x] == "v"
            or rows[(y - 1 + time) % h + 1][x] == "^")

def safe(rows, x, y, time):
    if y < 0 or y >= len(rows) or rows[y][x] == "#":
        return False
    if y == 0 or y == len(rows) - 1:
        return True
    return not has_blizzard(rows, x, y, time)

def crossing_time(rows):
    repeat = (len(rows) - 2) * (len(rows[0]) - 2)
    target = (rows[-1].index("."), len(rows) - 2)  # FAULT
    states = deque([(rows[0].index("."), 0, 0)])
    done = set()
    while states:
        x, y, t = states.popleft()
        if (x, y) == target:
            return t
        if (x, y, t % repeat) in done:
            continue
        done.add((x, y, t % repeat))
        states.append((x, y, t + 1))  # FAULT
        for a, b in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if safe(rows, a, b, t + 1):
                states.append((a, b, t + 1))
    return None
'''),
    ('crossing_time', 'up and down blizzards move the wrong way; the time is never reduced by the period, so no route means no end', '''\
import heapq

def has_blizzard(rows, x, y, time):
    w, h = len(rows[0]) - 2, len(rows) - 2
    if rows[y][(x - 1 - time) % w + 1] == ">" or rows[y][(x - 1 + time) % w + 1] == "<":
        return True
    return rows[(y - 1 - time) % h + 1][x] == "^" or rows[(y - 1 + time) % h + 1][x] == "v"  # FAULT

def safe(rows, x, y, time):
    if y < 0 or y >= len(rows) or rows[y][x] == "#":
        return False
    if y == 0 or y == len(rows) - 1:
        return True
    return not has_blizzard(rows, x, y, time)

def crossing_time(rows):
    pq = [(0, rows[0].index("."), 0)]
    seen = set()
    while pq:
        t, x, y = heapq.heappop(pq)
        if y == len(rows) - 1:
            return t
        for dx, dy in [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]:
            state = (t + 1, x + dx, y + dy)
            if state not in seen and safe(rows, x + dx, y + dy, t + 1):  # FAULT
                seen.add(state)
                heapq.heappush(pq, state)
    return None
'''),
    ('crossing_time', 'the walker may not wait in the entrance; the clock starts at 1', '''\
def has_blizzard(rows, x, y, time):
    for arrow, dx, dy in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        from_x = (x - 1 - dx * time) % (len(rows[0]) - 2) + 1
        from_y = (y - 1 - dy * time) % (len(rows) - 2) + 1
        if rows[from_y][from_x] == arrow:
            return True
    return False

def crossing_time(rows):
    height, width = len(rows), len(rows[0])
    finish = (rows[-1].index("."), height - 1)
    current = [(rows[0].index("."), 0)]
    clock = 1  # FAULT
    while current and clock < (width * height) ** 2:
        clock += 1
        upcoming = []
        for x, y in current:
            for p in [(x, y), (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)]:
                if p == finish:
                    return clock
                if 0 < p[0] < width - 1 and 0 < p[1] < height - 1:  # FAULT
                    if p not in upcoming and not has_blizzard(rows, p[0], p[1], clock):
                        upcoming.append(p)
        current = upcoming
    return None
'''),
    ('crossing_time', None, '''\
def crossing_time(rows):
    w, h = len(rows[0]) - 2, len(rows) - 2
    full = (1 << w) - 1

    def masks(ch):
        return [sum(1 << i for i, c in enumerate(r[1:-1]) if c == ch) for r in rows[1:-1]]

    east, west, north, south = masks(">"), masks("<"), masks("^"), masks("v")
    door_in, door_out = 1 << rows[0].index(".") - 1, 1 << rows[-1].index(".") - 1
    me = [0] * h
    past = set()
    t = 0
    while not me[-1] & door_out:
        snapshot = (t % w, t % h, tuple(me))
        if snapshot in past:
            return None
        past.add(snapshot)
        east = [(m << 1 | m >> w - 1) & full for m in east]
        west = [(m >> 1 | m << w - 1) & full for m in west]
        north, south = north[1:] + north[:1], south[-1:] + south[:-1]
        p = [door_in] + me + [0]
        me = [(p[i] | p[i + 2] | me[i] | me[i] << 1 | me[i] >> 1) & full
              & ~(east[i] | west[i] | north[i] | south[i]) for i in range(h)]
        t += 1
    return t + 1
'''),
    ('crossing_time', None, '''\
import heapq, math

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    return (rows[y][(x - 1 - time) % w + 1] == ">"
            or rows[y][(x - 1 + time) % w + 1] == "<"
            or rows[(y - 1 - time) % h + 1][x] == "v"
            or rows[(y - 1 + time) % h + 1][x] == "^")

def safe(rows, x, y, time):
    if y < 0 or y >= len(rows) or rows[y][x] == "#":
        return False
    if y == 0 or y == len(rows) - 1:
        return True
    return not has_blizzard(rows, x, y, time)

def crossing_time(rows):
    gx, gy = rows[-1].index("."), len(rows) - 1
    period = math.lcm(len(rows) - 2, len(rows[0]) - 2)
    hopeful = [(0, 0, rows[0].index("."), 0)]
    closed = set()
    while hopeful:
        _, t, x, y = heapq.heappop(hopeful)
        if (x, y) == (gx, gy):
            return t
        if (x, y, t % period) not in closed:
            closed.add((x, y, t % period))
            for a, b in (x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if safe(rows, a, b, t + 1):
                    heapq.heappush(hopeful, (t + 1 + abs(gx - a) + gy - b, t + 1, a, b))
'''),
    ('neighbors', 'includes the diagonals', '''\
def neighbors(cell, walls, width, height):
    out = []
    for dx in (-1, 0, 1):
        for dy in (-1, 0, 1):
            if dx == 0 and dy == 0:  # FAULT
                continue
            x, y = cell[0] + dx, cell[1] + dy
            if 0 <= x < width and 0 <= y < height and (x, y) not in walls:
                out.append((x, y))
    return out
'''),
    ('neighbors', 'removes from the list while looping over it, so some bad cells stay', '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    near = [(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)]
    for c in near:  # FAULT
        if c in walls or c[0] < 0 or c[1] < 0 or c[0] >= width or c[1] >= height:
            near.remove(c)
    return near
'''),
    ('neighbors', 'checks y against the width; tests the cell itself for a wall instead of the neighbor', '''\
def neighbors(cell, walls, width, height):
    answer = []
    for move in [(0, -1), (0, 1), (-1, 0), (1, 0)]:
        new = (cell[0] + move[0], cell[1] + move[1])
        if 0 <= new[0] < width and 0 <= new[1] < width:  # FAULT
            if cell not in walls:  # FAULT
                answer.append(new)
    return answer
'''),
    ('shortest_route', 'the route comes back goal first', '''\
from collections import deque

def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    came_from = {start: None}
    q = deque([start])
    while q:
        c = q.popleft()
        if c == goal:
            route = []
            while c is not None:
                route.append(c)
                c = came_from[c]
            return route  # FAULT
        for n in neighbors(c, walls, width, height):
            if n not in came_from:
                came_from[n] = c
                q.append(n)
    return None
'''),
    ('shortest_route', 'every queue entry shares one path list', '''\
DIRECTIONS = [(0, -1), (1, 0), (0, 1), (-1, 0)]

def neighbors(cell, walls, width, height):
    around = [(cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS]
    return [c for c in around if c not in walls and 0 <= c[0] < width and 0 <= c[1] < height]

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    queue = [(start, [start])]
    seen = {start}
    while queue:
        cell, path = queue.pop(0)
        if cell == goal:
            return path
        for n in neighbors(cell, walls, width, height):
            if n not in seen:
                seen.add(n)
                new_path = path  # FAULT
                new_path.append(n)
                queue.append((n, new_path))
    return None
'''),
    ('shortest_route', 'returns the result of list.reverse(), which is None', '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_route(walls, width, height, start, goal):
    parent = {start: start}
    todo = [start]
    for c in todo:
        for n in neighbors(c, walls, width, height):
            if n not in parent:
                parent[n] = c
                todo.append(n)
    if start in walls or goal not in parent:
        return None
    trail = [goal]
    while trail[-1] != start:
        trail.append(parent[trail[-1]])
    return trail.reverse()  # FAULT
'''),
    ('shortest_route', 'leaves out the start; returns an empty list for no route', '''\
DIRECTIONS = [(0, -1), (1, 0), (0, 1), (-1, 0)]

def neighbors(cell, walls, width, height):
    around = [(cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS]
    return [c for c in around if c not in walls and 0 <= c[0] < width and 0 <= c[1] < height]

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    routes = {start: []}  # FAULT
    layer = [start]
    while layer:
        following = []
        for a in layer:
            for b in neighbors(a, walls, width, height):
                if b not in routes:
                    routes[b] = routes[a] + [b]
                    following.append(b)
        layer = following
    return routes.get(goal, [])  # FAULT
'''),
    ('shortest_route', None, '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    result = []
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in walls:
            result.append((nx, ny))
    return result

def shortest_route(walls, width, height, start, goal):
    if start in walls or goal in walls:
        return None
    away = {goal: 0}
    cells = [goal]
    for c in cells:
        for n in neighbors(c, walls, width, height):
            if n not in away:
                away[n] = away[c] + 1
                cells.append(n)
    if start not in away:
        return None
    route = [start]
    for _ in range(away[start]):
        route.append(min(neighbors(route[-1], walls, width, height), key=away.get))
    return route
'''),
    ('fewest_steps', 'explores the whole graph before looking for a goal, so an endless graph never finishes', '''\
def fewest_steps(start, neighbors, is_goal):
    dist = {start: 0}
    queue = [start]
    for s in queue:  # FAULT
        for n in neighbors(s):
            if n not in dist:
                dist[n] = dist[s] + 1
                queue.append(n)
    hits = [d for s, d in dist.items() if is_goal(s)]
    return min(hits) if hits else None
'''),
    ('fewest_steps', 'compares the state with the function is_goal instead of calling it', '''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    frontier = deque([(start, 0)])
    explored = {start}
    while frontier:
        state, depth = frontier.popleft()
        if state == is_goal:  # FAULT
            return depth
        for child in neighbors(state):
            if child not in explored:
                explored.add(child)
                frontier.append((child, depth + 1))
    return None
'''),
    ('fewest_steps', 'keeps no record of visited states, so a cycle with no goal runs forever', '''\
def fewest_steps(start, neighbors, is_goal):
    level = {start}
    n = 0
    while len(level) != 0:
        if any(is_goal(s) for s in level):
            return n
        level = {t for s in level for t in neighbors(s)}  # FAULT
        n += 1
    return None
'''),
    ('fewest_steps', 'deque(start) splits the state or crashes on a number; the start is never tested as a goal', '''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    q = deque(start)  # FAULT
    steps = {start: 0}
    while q:  # FAULT
        s = q.popleft()
        for t in neighbors(s):
            if t in steps:
                continue
            steps[t] = steps[s] + 1
            if is_goal(t):
                return steps[t]
            q.append(t)
    return None
'''),
    ('fewest_steps', None, '''\
class Search:
    def __init__(self, start, neighbors):
        self.neighbors = neighbors
        self.log = [(start, 0)]
        self.met = {start}

    def __iter__(self):
        for state, depth in self.log:
            yield state, depth
            for other in self.neighbors(state):
                if other not in self.met:
                    self.met.add(other)
                    self.log.append((other, depth + 1))

def fewest_steps(start, neighbors, is_goal):
    return next((d for s, d in Search(start, neighbors) if is_goal(s)), None)
'''),
    ('is_wall', 'uses ^ for squaring', '''\
def is_wall(x, y, favorite):
    value = (x ^ 2) + 3 * x + 2 * x * y + y + (y ^ 2) + favorite  # FAULT
    ones = bin(value).count("1")
    return ones % 2 == 1
'''),
    ('is_wall', 'tests whether the number is odd, not its count of 1 bits', '''\
def is_wall(x, y, favorite):
    total = x*x + 3*x + 2*x*y + y + y*y
    total += favorite
    if total % 2 == 0:  # FAULT
        return False
    else:
        return True
'''),
    ('has_blizzard', 'wraps over the full map, walls included', '''\
def has_blizzard(rows, x, y, time):
    w = len(rows[0])  # FAULT
    h = len(rows)  # FAULT
    return (rows[y][(x - time) % w] == ">"
            or rows[y][(x + time) % w] == "<"
            or rows[(y - time) % h][x] == "v"
            or rows[(y + time) % h][x] == "^")
'''),
    ('has_blizzard', 'looks for a capital V, so downward blizzards are missed', '''\
def has_blizzard(rows, x, y, time):
    inner = [r[1:-1] for r in rows[1:-1]]
    moves = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "V": (0, 1)}  # FAULT
    for arrow, (dx, dy) in moves.items():
        if inner[(y - 1 - dy * time) % len(inner)][(x - 1 - dx * time) % len(inner[0])] == arrow:
            return True
    return False
'''),
    ('cheapest_cost', 'plain breadth-first search: gives the cost of a route with the fewest steps', '''\
from collections import deque

def cheapest_cost(costs, start, goal):
    total = {start: 0}
    q = deque([start])
    while q:
        x, y = q.popleft()
        for n in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if n in costs and n not in total:  # FAULT
                total[n] = total[x, y] + costs[n]
                q.append(n)
    return total.get(goal)
'''),
    ('cheapest_cost', 'appends to the heap instead of using heappush', '''\
import heapq

def cheapest_cost(costs, start, goal):
    heap = [(0, start)]
    finished = set()
    while heap:
        paid, (x, y) = heapq.heappop(heap)
        if (x, y) == goal:
            return paid
        if (x, y) in finished:
            continue
        finished.add((x, y))
        for n in (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y):
            if n in costs:
                heap.append((paid + costs[n], n))  # FAULT
    return None
'''),
    ('cheapest_cost', 'charges for the start; returns infinity for no route', '''\
def cheapest_cost(costs, start, goal):
    best = {c: float("inf") for c in costs}
    best[start] = costs[start]  # FAULT
    left = set(costs)
    while left:
        x, y = min(left, key=best.get)
        left.remove((x, y))
        for n in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            if n in left:
                best[n] = min(best[n], best[x, y] + costs[n])
    return best[goal]  # FAULT
'''),
    ('cheapest_cost', None, '''\
from collections import defaultdict

def cheapest_cost(costs, start, goal):
    buckets = defaultdict(list)
    buckets[0].append(start)
    settled = set()
    while buckets:
        price = min(buckets)
        for x, y in buckets.pop(price):
            if (x, y) == goal:
                return price
            if (x, y) not in settled:
                settled.add((x, y))
                for n in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & costs.keys():
                    buckets[price + costs[n]].append(n)
'''),
    ('keys_and_doors', 'seen ignores the keys held, so the walker cannot go back after fetching one', '''\
from collections import deque

def read_map(rows):
    grid = {}
    for y, row in enumerate(rows):
        for x, ch in enumerate(row):
            grid[x, y] = ch
            if ch == "S":
                start = (x, y)
    return grid, start

def keys_and_doors(rows):
    grid, start = read_map(rows)
    q = deque([(start, frozenset(), 0)])
    seen = set()
    while q:
        (x, y), keys, d = q.popleft()
        if grid[x, y] == "G":
            return d
        mark = (x, y)  # FAULT
        if mark in seen:
            continue
        seen.add(mark)
        for n in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            c = grid.get(n, "#")
            if c == "#" or (c.isupper() and c not in "SG" and c.lower() not in keys):
                continue
            q.append((n, keys | {c} if c.islower() else keys, d + 1))
    return None
'''),
    ('keys_and_doors', 'treats S as a locked door, so the walker cannot cross the start again', '''\
def read_map(rows):
    grid = {}
    for y, row in enumerate(rows):
        for x, ch in enumerate(row):
            grid[x, y] = ch
            if ch == "S":
                start = (x, y)
    return grid, start

def keys_and_doors(rows):
    grid, start = read_map(rows)
    dist = {(start, ""): 0}
    todo = [(start, "")]
    for (x, y), bag in todo:
        for p in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            tile = grid.get(p, "#")
            if tile == "G":
                return dist[(x, y), bag] + 1
            if tile == "#":
                continue
            if tile.isupper() and tile.lower() not in bag:  # FAULT
                continue
            new_bag = "".join(sorted(set(bag + tile))) if tile.islower() else bag
            if (p, new_bag) not in dist:
                dist[p, new_bag] = dist[(x, y), bag] + 1
                todo.append((p, new_bag))
    return None
'''),
    ('keys_and_doors', 'all branches share one set of keys, so a key found on one opens doors on the others', '''\
def read_map(rows):
    grid = {}
    for y, row in enumerate(rows):
        for x, ch in enumerate(row):
            grid[x, y] = ch
            if ch == "S":
                start = (x, y)
    return grid, start

def keys_and_doors(rows):
    grid, start = read_map(rows)
    queue = [(start, set(), 0)]
    visited = set()
    while queue:
        pos, keys, steps = queue.pop(0)
        ch = grid.get(pos, "#")
        if ch == "G":
            return steps
        if ch == "#" or (ch != "S" and ch.isupper() and ch.lower() not in keys):
            continue
        if ch.islower():
            keys.add(ch)  # FAULT
        if (pos, frozenset(keys)) not in visited:
            visited.add((pos, frozenset(keys)))
            for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
                queue.append(((pos[0] + dx, pos[1] + dy), keys, steps + 1))
    return None
'''),
    ('keys_and_doors', None, '''\
def keys_and_doors(rows):
    width = max(len(r) for r in rows) + 1
    flat = "#" * width + "".join(r.ljust(width, "#") for r in rows) + "#" * width
    front = {(flat.index("S"), 0)}
    old = set()
    moves = 0
    while front:
        old |= front
        moves += 1
        ahead = set()
        for i, ring in front:
            for j in i - 1, i + 1, i - width, i + width:
                c = flat[j]
                if c == "G":
                    return moves
                if c.islower():
                    ahead.add((j, ring | 1 << ord(c) - 97))
                elif c in ".S" or (c.isupper() and ring >> ord(c) - 65 & 1):
                    ahead.add((j, ring))
        front = ahead - old
'''),
]
