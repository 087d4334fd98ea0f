# ruff: noqa: E501
# fmt: off
"""Set B: model-written beginner attempts at the breadth-first search exercises.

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
    ('shortest_steps', 'return None is indented inside the while loop', '''\
from collections import deque

def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    to_visit = deque()
    to_visit.append((start, 0))
    marked = {start}
    while to_visit:
        place, moves = to_visit.popleft()
        if place == goal:
            return moves
        for nb in neighbors(place, walls, width, height):
            if nb not in marked:
                marked.add(nb)
                to_visit.append((nb, moves + 1))
        return None  # FAULT
'''),
    ('shortest_steps', 'adds one to the step count for each neighbor, so later siblings are too far', '''\
def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    agenda = [[start, 0]]
    checked = [start]
    while agenda:
        square, n = agenda.pop(0)
        if square == goal:
            return n
        for option in neighbors(square, walls, width, height):
            if option not in checked:
                n += 1  # FAULT
                checked.append(option)
                agenda.append([option, n])
    return None
'''),
    ('shortest_steps', 'asks for the neighbors of start every time', '''\
import collections

def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    level = {start: 0}
    fifo = collections.deque([start])
    while fifo:
        u = fifo.popleft()
        for v in neighbors(start, walls, width, height):  # FAULT
            if v not in level:
                level[v] = level[u] + 1
                fifo.append(v)
    return level.get(goal)
'''),
    ('shortest_steps', 'uses 0 for "not visited", so the start is relabelled and start == goal gives None', '''\
def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    board = [[0] * height for _ in range(width)]
    todo = [start]
    while todo:
        x, y = todo.pop(0)
        for i, j in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            if 0 <= i < width and 0 <= j < height and (i, j) not in walls and board[i][j] == 0:
                board[i][j] = board[x][y] + 1
                todo.append((i, j))
    return board[goal[0]][goal[1]] or None  # FAULT
'''),
    ('shortest_steps', 'greedy search: always expands the cell nearest the goal, ignoring steps taken', '''\
from queue import PriorityQueue

def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    pq = PriorityQueue()
    pq.put((0, 0, start))
    closed = set()
    while not pq.empty():
        score, g, cell = pq.get()
        if cell == goal:
            return g
        if cell not in closed:
            closed.add(cell)
            for n in neighbors(cell, walls, width, height):
                h = abs(n[0] - goal[0]) + abs(n[1] - goal[1])
                pq.put((h, g + 1, n))  # FAULT
    return None
'''),
    ('shortest_steps', 'relies on IndexError for the edges, so negative indices wrap around', '''\
def shortest_steps(walls, width, height, start, goal):
    free = [[(x, y) not in walls for x in range(width)] for y in range(height)]
    queue = [(start[0], start[1], 0)]
    while queue:
        x, y, d = queue.pop(0)
        try:
            if not free[y][x]:  # FAULT
                continue
        except IndexError:
            continue
        if (x, y) == goal:
            return d
        free[y][x] = False
        queue += [(x - 1, y, d + 1), (x, y - 1, d + 1), (x + 1, y, d + 1), (x, y + 1, d + 1)]
    return None
'''),
    ('shortest_steps', 'the next-layer list is never replaced, so it becomes the list being looped over', '''\
def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    this_round = [start]
    next_round = []
    seen = {start}
    rounds = 0
    while this_round and rounds <= width * height:
        if goal in this_round:
            return rounds
        for c in this_round:
            for n in neighbors(c, walls, width, height):
                if n not in seen:
                    seen.add(n)
                    next_round.append(n)
        this_round = next_round  # FAULT
        rounds += 1
    return None
'''),
    ('shortest_steps', 'the visited set holds Node objects, which never compare equal, so the search does not end without a route', '''\
from collections import deque

def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

class Node:
    def __init__(self, pos, depth):
        self.pos = pos
        self.depth = depth

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    open_list = deque([Node(start, 0)])
    visited = set()
    while open_list:
        node = open_list.popleft()
        if node.pos == goal:
            return node.depth
        if node in visited:  # FAULT
            continue
        visited.add(node)  # FAULT
        for p in neighbors(node.pos, walls, width, height):
            open_list.append(Node(p, node.depth + 1))
    return None
'''),
    ('shortest_steps', "the loop ends with the last cell's distance, which is returned even if it is not the goal", '''\
def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    far = {start: 0}
    line = [start]
    while line:
        cur = line.pop(0)
        if cur == goal:
            break
        for n in neighbors(cur, walls, width, height):
            if n not in far:
                far[n] = far[cur] + 1
                line.append(n)
    return far[cur]  # FAULT
'''),
    ('shortest_steps', 'the grid is filled as [x][y] but built as [y][x]; the goal test uses or', '''\
def shortest_steps(walls, width, height, start, goal):
    maze = [[0] * width for _ in range(height)]  # FAULT
    for x, y in walls:
        maze[x][y] = 1
    q = [(*start, 0)]
    while q:
        x, y, k = q.pop(0)
        if x < 0 or y < 0 or x >= width or y >= height or maze[x][y]:
            continue
        if x == goal[0] or y == goal[1]:  # FAULT
            return k
        maze[x][y] = 2
        for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
            q.append((x + dx, y + dy, k + 1))
    return None
'''),
    ('shortest_steps', 'always starts from (0, 0); prints the answer instead of returning it', '''\
from collections import deque

def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    dq = deque([((0, 0), 0)])  # FAULT
    used = set()
    while dq:
        p, length = dq.popleft()
        if p == goal:
            print(length)  # FAULT
            break
        if p not in used:
            used.add(p)
            dq.extend((n, length + 1) for n in neighbors(p, walls, width, height))
'''),
    ('shortest_steps', "the helper's elifs drop the left and up moves except at the far edges; the distance starts at 1", '''\
def next_to(x, y, width, height):
    out = []
    if x + 1 < width:
        out.append((x + 1, y))
    elif x > 0:  # FAULT
        out.append((x - 1, y))
    if y + 1 < height:
        out.append((x, y + 1))
    elif y > 0:  # FAULT
        out.append((x, y - 1))
    return out

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    label = {start: 1}  # FAULT
    work = [start]
    for x, y in work:
        for c in next_to(x, y, width, height):
            if c not in walls and c not in label:
                label[c] = label[x, y] + 1
                work.append(c)
    return label.get(goal)
'''),
    ('shortest_steps', 'sweeps the table only once; leaves infinity as the answer for no route', '''\
import math

def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    best = {(x, y): math.inf for y in range(height) for x in range(width)}
    best[start] = 0
    for cell in best:  # FAULT
        if cell not in walls:
            for n in neighbors(cell, walls, width, height):
                best[n] = min(best[n], best[cell] + 1)
    return best[goal]  # FAULT
'''),
    ('shortest_steps', None, '''\
def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def shortest_steps(walls, width, height, start, goal):
    if start in walls or goal in walls:
        return None
    mine, theirs = {start}, {goal}
    steps = 0
    while not mine & theirs:
        bigger = mine.union(*(neighbors(c, walls, width, height) for c in mine))
        if bigger == mine:
            return None
        mine, theirs = theirs, bigger
        steps += 1
    return steps
'''),
    ('shortest_steps', None, '''\
from queue import SimpleQueue

def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_steps(walls, width, height, start, goal):
    if start in walls:
        return None
    q = SimpleQueue()
    q.put(start)
    q.put("end of layer")
    met = {start}
    depth = 0
    while q.qsize() > 1:
        item = q.get()
        if item == "end of layer":
            depth += 1
            q.put(item)
        elif item == goal:
            return depth
        else:
            for n in set(neighbors(item, walls, width, height)) - met:
                met.add(n)
                q.put(n)
'''),
    ('first_blocker', 'searches before the byte has landed', '''\
def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_steps(walls, width, height, start, goal):
    wave = {start} - set(walls)
    old = set()
    count = 0
    while wave:
        if goal in wave:
            return count
        old |= wave
        wave = {n for c in wave for n in neighbors(c, walls, width, height)} - old
        count += 1
    return None

def first_blocker(cells, size):
    down = set()
    for cell in cells:
        steps = shortest_steps(down, size, size, (0, 0), (size - 1, size - 1))  # FAULT
        down.add(cell)
        if steps is None:
            return cell
    return None
'''),
    ('first_blocker', 'returns the first byte to land on the current route, without looking for another', '''\
def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def find_path(walls, size):
    paths = {} if (0, 0) in walls else {(0, 0): [(0, 0)]}
    todo = list(paths)
    for c in todo:
        for n in neighbors(c, walls, size, size):
            if n not in paths:
                paths[n] = paths[c] + [n]
                todo.append(n)
    return paths.get((size - 1, size - 1))

def first_blocker(cells, size):
    walls = set()
    path = find_path(walls, size)
    for b in cells:
        walls.add(b)
        if b in path:
            return b  # FAULT
    return None
'''),
    ('first_blocker', 'records only the bytes that land on the current route', '''\
def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def find_path(walls, size):
    paths = {} if (0, 0) in walls else {(0, 0): [(0, 0)]}
    todo = list(paths)
    for c in todo:
        for n in neighbors(c, walls, size, size):
            if n not in paths:
                paths[n] = paths[c] + [n]
                todo.append(n)
    return paths.get((size - 1, size - 1))

def first_blocker(cells, size):
    landed = set()
    route = find_path(landed, size)
    for pos in cells:
        if pos not in route:
            continue
        landed.add(pos)  # FAULT
        route = find_path(landed, size)
        if route is None:
            return pos
'''),
    ('first_blocker', 'never leaves the loop, so it returns the last byte instead of the first blocker', '''\
def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_steps(walls, width, height, start, goal):
    wave = {start} - set(walls)
    old = set()
    count = 0
    while wave:
        if goal in wave:
            return count
        old |= wave
        wave = {n for c in wave for n in neighbors(c, walls, width, height)} - old
        count += 1
    return None

def first_blocker(cells, size):
    answer = None
    memory = set()
    corner = (size - 1, size - 1)
    for item in cells:
        memory.add(item)
        if shortest_steps(memory, size, size, (0, 0), corner) is None:
            answer = item  # FAULT
    return answer
'''),
    ('first_blocker', "skips the first 12 bytes, as in the example's part 1", '''\
def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_steps(walls, width, height, start, goal):
    wave = {start} - set(walls)
    old = set()
    count = 0
    while wave:
        if goal in wave:
            return count
        old |= wave
        wave = {n for c in wave for n in neighbors(c, walls, width, height)} - old
        count += 1
    return None

def first_blocker(cells, size):
    n = 12  # FAULT
    walls = set(cells[:n])
    while n < len(cells):
        walls.add(cells[n])
        if shortest_steps(walls, size, size, (0, 0), (size - 1, size - 1)) is None:
            return cells[n]
        n += 1
    return None
'''),
    ('first_blocker', 'takes bytes away from the end, but removing a repeated byte opens its cell too soon', '''\
def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def find_path(walls, size):
    paths = {} if (0, 0) in walls else {(0, 0): [(0, 0)]}
    todo = list(paths)
    for c in todo:
        for n in neighbors(c, walls, size, size):
            if n not in paths:
                paths[n] = paths[c] + [n]
                todo.append(n)
    return paths.get((size - 1, size - 1))

def first_blocker(cells, size):
    walls = set(cells)
    if find_path(walls, size):
        return None
    for i in reversed(range(len(cells))):
        walls.discard(cells[i])  # FAULT
        if find_path(walls, size):
            return cells[i]
'''),
    ('first_blocker', 'update() adds the two numbers, not the cell, so no wall ever appears', '''\
def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_steps(walls, width, height, start, goal):
    wave = {start} - set(walls)
    old = set()
    count = 0
    while wave:
        if goal in wave:
            return count
        old |= wave
        wave = {n for c in wave for n in neighbors(c, walls, width, height)} - old
        count += 1
    return None

def first_blocker(cells, size):
    obstacles = set()
    last = size - 1
    for coord in cells:
        obstacles.update(coord)  # FAULT
        if shortest_steps(obstacles, size, size, (0, 0), (last, last)) is None:
            return coord
    return None
'''),
    ('first_blocker', 'the binary search drops mid though it may be the answer; it reads past the end when nothing blocks', '''\
def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def find_path(walls, size):
    paths = {} if (0, 0) in walls else {(0, 0): [(0, 0)]}
    todo = list(paths)
    for c in todo:
        for n in neighbors(c, walls, size, size):
            if n not in paths:
                paths[n] = paths[c] + [n]
                todo.append(n)
    return paths.get((size - 1, size - 1))

def first_blocker(cells, size):
    left, right = 0, len(cells)
    while left < right:
        mid = (left + right) // 2
        if find_path(set(cells[:mid + 1]), size) is None:
            right = mid - 1  # FAULT
        else:
            left = mid + 1
    return cells[left]  # FAULT
'''),
    ('first_blocker', 'the flood fill moves diagonally; returns the count of fallen bytes', '''\
from itertools import product

class Memory:
    def __init__(self, size):
        self.size = size
        self.free = set(product(range(size), repeat=2))

    def connected(self):
        wet = {(0, 0)} & self.free
        edge = list(wet)
        while edge:
            x, y = edge.pop()
            for dx, dy in product((-1, 0, 1), repeat=2):  # FAULT
                p = (x + dx, y + dy)
                if p in self.free and p not in wet:
                    wet.add(p)
                    edge.append(p)
        return (self.size - 1, self.size - 1) in wet

def first_blocker(cells, size):
    m = Memory(size)
    for count, cell in enumerate(cells, 1):
        m.free.discard(cell)
        if not m.connected():
            return count  # FAULT
    return None
'''),
    ('first_blocker', 'reaching the exit counts even if a byte is on it; an else returns None after the first byte', '''\
def way_out(walls, size):
    todo = [(0, 0)]
    been = set()
    while todo:
        x, y = todo.pop(0)
        if (x, y) == (size - 1, size - 1):  # FAULT
            return True
        if (x, y) in walls or (x, y) in been or not (0 <= x < size and 0 <= y < size):
            continue
        been.add((x, y))
        todo += [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    return False

def first_blocker(cells, size):
    for i, cell in enumerate(cells):
        if not way_out(cells[:i + 1], size):
            return cell
        else:
            return None  # FAULT
'''),
    ('first_blocker', None, '''\
def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def first_blocker(cells, size):
    # For each cell, how many bytes can fall while it is still reachable.
    never = len(cells)
    hit = {}
    for i, c in enumerate(cells):
        hit.setdefault(c, i)
    lasts = {(0, 0): hit.get((0, 0), never)}
    todo = [(0, 0)]
    while todo:
        c = todo.pop(0)
        for n in neighbors(c, set(), size, size):
            t = min(lasts[c], hit.get(n, never))
            if t > lasts.get(n, -1):
                lasts[n] = t
                todo.append(n)
    t = lasts[size - 1, size - 1]
    return None if t == never else cells[t]
'''),
    ('first_blocker', None, '''\
def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def find_path(walls, size):
    paths = {} if (0, 0) in walls else {(0, 0): [(0, 0)]}
    todo = list(paths)
    for c in todo:
        for n in neighbors(c, walls, size, size):
            if n not in paths:
                paths[n] = paths[c] + [n]
                todo.append(n)
    return paths.get((size - 1, size - 1))

def first_blocker(cells, size):
    fallen = 0
    while route := find_path(set(cells[:fallen]), size):
        hits = [i for i, c in enumerate(cells) if c in route]
        if hits == []:
            return None
        fallen = hits[0] + 1
    return cells[fallen - 1]
'''),
    ('count_within', 'the start is not counted', '''\
def is_wall(x, y, favorite):
    n = (x + y) ** 2 + 3 * x + y + favorite
    return n.bit_count() % 2 != 0

def exits(x, y, favorite):
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if min(x + dx, y + dy) >= 0 and not is_wall(x + dx, y + dy, favorite):
            yield x + dx, y + dy

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    reached = {(1, 1)}
    border = [(1, 1)]
    count = 0  # FAULT
    for _ in range(limit):
        fresh = []
        for x, y in border:
            for p in exits(x, y, favorite):
                if p not in reached:
                    reached.add(p)
                    fresh.append(p)
                    count += 1
        border = fresh
    return count
'''),
    ('count_within', 'counts open cells by Manhattan distance, ignoring walls in between', '''\
def is_wall(x, y, favorite):
    n = (x + y) ** 2 + 3 * x + y + favorite
    return n.bit_count() % 2 != 0

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    total = 0
    for x in range(limit + 2):
        for y in range(limit + 2):
            if abs(x - 1) + abs(y - 1) <= limit and not is_wall(x, y, favorite):  # FAULT
                total += 1
    return total
'''),
    ('count_within', 'limit caps the number of cells taken from the queue, not the distance', '''\
from collections import deque

def is_wall(x, y, favorite):
    return bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def exits(x, y, favorite):
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if min(x + dx, y + dy) >= 0 and not is_wall(x + dx, y + dy, favorite):
            yield x + dx, y + dy

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    found = {(1, 1)}
    q = deque([(1, 1)])
    steps = 0
    while q and steps < limit:
        x, y = q.popleft()
        steps += 1  # FAULT
        for p in exits(x, y, favorite):
            if p not in found:
                found.add(p)
                q.append(p)
    return len(found)
'''),
    ('count_within', 'passes favorite to is_wall first instead of last', '''\
def is_wall(x, y, favorite):
    n = (x + y) ** 2 + 3 * x + y + favorite
    return n.bit_count() % 2 != 0

def count_within(favorite, limit):
    def is_open(row, col):
        return row >= 0 and col >= 0 and not is_wall(favorite, col, row)  # FAULT

    if not is_open(1, 1):
        return 0
    cells = {(1, 1): 0}
    for d in range(limit):
        for r, c in [k for k in cells if cells[k] == d]:
            for p in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if is_open(*p):
                    cells.setdefault(p, d + 1)
    return len(cells)
'''),
    ('count_within', "the wall cache is keyed without the favorite, so a second maze reuses the first one's walls", '''\
cache = {}

def is_wall(x, y, favorite):
    key = (x, y)  # FAULT
    if key not in cache:
        cache[key] = bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1
    return cache[key]

def exits(x, y, favorite):
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if min(x + dx, y + dy) >= 0 and not is_wall(x + dx, y + dy, favorite):
            yield x + dx, y + dy

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    area = {(1, 1)}
    for i in range(limit):
        area = area.union(p for x, y in area for p in exits(x, y, favorite))
    return len(area)
'''),
    ('count_within', 'walls are put in the seen set and counted', '''\
def is_wall(x, y, favorite):
    n = (x + y) ** 2 + 3 * x + y + favorite
    return n.bit_count() % 2 != 0

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    looked_at = {(1, 1)}
    queue = [(1, 1, 0)]
    while queue:
        x, y, used = queue.pop(0)
        if used == limit:
            continue
        for nx, ny in [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]:
            if nx < 0 or ny < 0 or (nx, ny) in looked_at:
                continue
            looked_at.add((nx, ny))  # FAULT
            if not is_wall(nx, ny, favorite):
                queue.append((nx, ny, used + 1))
    return len(looked_at)
'''),
    ('count_within', 'seen holds (cell, steps) pairs, so a cell counts once for each distance it can be reached at', '''\
def is_wall(x, y, favorite):
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    ones = 0
    for digit in format(number, "b"):
        if digit == "1":
            ones += 1
    return ones % 2 == 1

def exits(x, y, favorite):
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if min(x + dx, y + dy) >= 0 and not is_wall(x + dx, y + dy, favorite):
            yield x + dx, y + dy

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    seen = set()
    stack = [((1, 1), 0)]
    while stack:
        state = stack.pop()
        if state in seen:
            continue
        seen.add(state)
        (x, y), n = state
        if n < limit:
            stack.extend((p, n + 1) for p in exits(x, y, favorite))
    return len(seen)  # FAULT
'''),
    ('count_within', 'adds to the set while looping over it', '''\
def is_wall(x, y, favorite):
    n = (x + y) ** 2 + 3 * x + y + favorite
    return n.bit_count() % 2 != 0

def exits(x, y, favorite):
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if min(x + dx, y + dy) >= 0 and not is_wall(x + dx, y + dy, favorite):
            yield x + dx, y + dy

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    rooms = {(1, 1)}
    while limit > 0:
        for x, y in rooms:  # FAULT
            for room in exits(x, y, favorite):
                rooms.add(room)
        limit -= 1
    return len(rooms)
'''),
    ('count_within', 'starts from (0, 0); counts only cells strictly nearer than limit', '''\
from queue import Queue

def is_wall(x, y, favorite):
    return bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 1

def exits(x, y, favorite):
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if min(x + dx, y + dy) >= 0 and not is_wall(x + dx, y + dy, favorite):
            yield x + dx, y + dy

def count_within(favorite, limit):
    origin = (0, 0)  # FAULT
    if is_wall(*origin, favorite):
        return 0
    distance = {origin: 0}
    q = Queue()
    q.put(origin)
    while not q.empty():
        c = q.get()
        for n in exits(c[0], c[1], favorite):
            if n not in distance and distance[c] < limit:
                distance[n] = distance[c] + 1
                q.put(n)
    return len([c for c in distance if distance[c] < limit])  # FAULT
'''),
    ('count_within', 'is_wall has the parity backwards; returns nothing when the region runs out before the limit', '''\
def is_wall(x, y, favorite):
    bits = f"{x*x + 3*x + 2*x*y + y + y*y + favorite:b}"
    return bits.count("1") % 2 == 0  # FAULT

def exits(x, y, favorite):
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if min(x + dx, y + dy) >= 0 and not is_wall(x + dx, y + dy, favorite):
            yield x + dx, y + dy

def count_within(favorite, limit):
    if is_wall(1, 1, favorite):
        return 0
    visited = {(1, 1)}
    todo = [(0, 1, 1)]
    while todo:
        dist, x, y = todo.pop(0)
        if dist == limit:
            return len(visited)
        for p in exits(x, y, favorite):
            if p not in visited:
                visited.add(p)
                todo.append((dist + 1, *p))  # FAULT
'''),
    ('count_within', None, '''\
from functools import cache

def is_wall(x, y, favorite):
    n = (x + y) ** 2 + 3 * x + y + favorite
    return n.bit_count() % 2 != 0

def count_within(favorite, limit):
    @cache
    def near(x, y, steps):
        if x < 0 or y < 0 or abs(x - 1) + abs(y - 1) > steps or is_wall(x, y, favorite):
            return False
        if (x, y) == (1, 1):
            return True
        return any(near(a, b, steps - 1) for a, b in [(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)])

    return sum(near(x, y, limit) for x in range(limit + 2) for y in range(limit + 2))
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
    side = limit + 3
    paper = [["#" if is_wall(x, y, favorite) else "." for x in range(side)] for y in range(side)]
    if paper[1][1] == "#":
        return 0
    paper[1][1] = 0
    for n in range(limit):
        for y in range(n + 2):
            for x in range(n + 2):
                if paper[y][x] == n:
                    for a, b in (x + 1, y), (x, y + 1), (max(x - 1, 0), y), (x, max(y - 1, 0)):
                        if paper[b][a] == ".":
                            paper[b][a] = n + 1
    return sum(isinstance(mark, int) for line in paper for mark in line)
'''),
    ('crossing_time', "takes the weather's period to be the larger side", '''\
from collections import deque

def has_blizzard(rows, x, y, time):
    across = rows[y][1:-1]
    down = [r[x] for r in rows[1:-1]]
    if across[(x - 1 - time) % len(across)] == ">" or across[(x - 1 + time) % len(across)] == "<":
        return True
    return down[(y - 1 - time) % len(down)] == "v" or down[(y - 1 + time) % len(down)] == "^"

def choices(rows, pos, minute):
    x, y = pos
    good = []
    for i, j in [(x, y + 1), (x + 1, y), (x, y), (x - 1, y), (x, y - 1)]:
        if j in range(len(rows)) and rows[j][i] != "#":
            if j in (0, len(rows) - 1) or not has_blizzard(rows, i, j, minute):
                good.append((i, j))
    return good

def crossing_time(rows):
    period = max(len(rows) - 2, len(rows[0]) - 2)  # FAULT
    begin = (rows[0].index("."), 0)
    arrival = {(begin, 0): 0}
    q = deque(arrival)
    while q:
        pos, phase = q.popleft()
        if pos[1] == len(rows) - 1:
            return arrival[pos, phase]
        after = (phase + 1) % period
        for p in choices(rows, pos, after):
            if (p, after) not in arrival:
                arrival[p, after] = arrival[pos, phase] + 1
                q.append((p, after))
    return None
'''),
    ('crossing_time', 'gives up as soon as the set of positions is the same two minutes running', '''\
def has_blizzard(rows, x, y, time):
    across = rows[y][1:-1]
    down = [r[x] for r in rows[1:-1]]
    if across[(x - 1 - time) % len(across)] == ">" or across[(x - 1 + time) % len(across)] == "<":
        return True
    return down[(y - 1 - time) % len(down)] == "v" or down[(y - 1 + time) % len(down)] == "^"

def choices(rows, pos, minute):
    x, y = pos
    good = []
    for i, j in [(x, y + 1), (x + 1, y), (x, y), (x - 1, y), (x, y - 1)]:
        if j in range(len(rows)) and rows[j][i] != "#":
            if j in (0, len(rows) - 1) or not has_blizzard(rows, i, j, minute):
                good.append((i, j))
    return good

def crossing_time(rows):
    possible = {(rows[0].index("."), 0)}
    out = (rows[-1].index("."), len(rows) - 1)
    minutes = 0
    while out not in possible:
        minutes += 1
        updated = {p for q in possible for p in choices(rows, q, minutes)}
        if updated == possible:  # FAULT
            return None
        possible = updated
    return minutes
'''),
    ('crossing_time', 'stores the time modulo the period and returns that', '''\
from math import gcd

def has_blizzard(rows, x, y, time):
    w = len(rows[0]) - 2
    h = len(rows) - 2
    return (rows[y][(x - 1 - time) % w + 1] == ">"
            or rows[y][(x - 1 + time) % w + 1] == "<"
            or rows[(y - 1 - time) % h + 1][x] == "v"
            or rows[(y - 1 + time) % h + 1][x] == "^")

def choices(rows, pos, minute):
    x, y = pos
    good = []
    for i, j in [(x, y + 1), (x + 1, y), (x, y), (x - 1, y), (x, y - 1)]:
        if j in range(len(rows)) and rows[j][i] != "#":
            if j in (0, len(rows) - 1) or not has_blizzard(rows, i, j, minute):
                good.append((i, j))
    return good

def crossing_time(rows):
    a, b = len(rows) - 2, len(rows[0]) - 2
    cycle = a * b // gcd(a, b)
    states = [((rows[0].find("."), 0), 0)]
    known = set(states)
    for pos, t in states:
        if pos[1] == a + 1:
            return t
        t = (t + 1) % cycle  # FAULT
        for p in choices(rows, pos, t):
            if (p, t % cycle) not in known:
                known.add((p, t % cycle))
                states.append((p, t))
    return None
'''),
    ('crossing_time', 'waits only when no move is possible', '''\
from collections import deque

def has_blizzard(rows, x, y, time):
    across = rows[y][1:-1]
    down = [r[x] for r in rows[1:-1]]
    if across[(x - 1 - time) % len(across)] == ">" or across[(x - 1 + time) % len(across)] == "<":
        return True
    return down[(y - 1 - time) % len(down)] == "v" or down[(y - 1 + time) % len(down)] == "^"

def choices(rows, pos, minute):
    x, y = pos
    good = []
    for i, j in [(x, y + 1), (x + 1, y), (x, y), (x - 1, y), (x, y - 1)]:
        if j in range(len(rows)) and rows[j][i] != "#":
            if j in (0, len(rows) - 1) or not has_blizzard(rows, i, j, minute):
                good.append((i, j))
    return good

def crossing_time(rows):
    loop = (len(rows) - 2) * (len(rows[0]) - 2)
    todo = deque([(0, (rows[0].index("."), 0))])
    tried = set()
    while todo:
        time, me = todo.popleft()
        if me[1] == len(rows) - 1:
            return time
        if (time % loop, me) in tried:
            continue
        tried.add((time % loop, me))
        options = choices(rows, me, time + 1)
        moves = [p for p in options if p != me]
        for p in moves or options:  # FAULT
            todo.append((time + 1, p))
    return None
'''),
    ('crossing_time', 'also refuses a cell that holds a blizzard now, which forbids trading places', '''\
def has_blizzard(rows, x, y, time):
    for arrow, dx, dy in [(">", 1, 0), ("<", -1, 0), ("v", 0, 1), ("^", 0, -1)]:
        from_x = (x - 1 - dx * time) % (len(rows[0]) - 2) + 1
        from_y = (y - 1 - dy * time) % (len(rows) - 2) + 1
        if rows[from_y][from_x] == arrow:
            return True
    return False

def choices(rows, pos, minute):
    x, y = pos
    good = []
    for i, j in [(x, y + 1), (x + 1, y), (x, y), (x - 1, y), (x, y - 1)]:
        if j in range(len(rows)) and rows[j][i] != "#":
            if j in (0, len(rows) - 1) or not has_blizzard(rows, i, j, minute):
                good.append((i, j))
    return good

def crossing_time(rows):
    h, w = len(rows) - 2, len(rows[0]) - 2
    spots = {(rows[0].index("."), 0)}
    for now in range(w * h * (w * h + 1) + 2):
        later = set()
        for spot in spots:
            for x, y in choices(rows, spot, now + 1):
                if y == h + 1:
                    return now + 1
                if y == 0 or not has_blizzard(rows, x, y, now):  # FAULT
                    later.add((x, y))
        spots = later
    return None
'''),
    ('crossing_time', 'moves the blizzards once for each state taken from the queue, not once a minute', '''\
from collections import deque

class Valley:
    def __init__(self, rows):
        self.w, self.h = len(rows[0]) - 2, len(rows) - 2
        way = {">": (1, 0), "<": (-1, 0), "v": (0, 1), "^": (0, -1)}
        self.winds = [(x, y, *way[c]) for y, r in enumerate(rows) for x, c in enumerate(r) if c in way]

    def tick(self):
        self.winds = [((x + i - 1) % self.w + 1, (y + j - 1) % self.h + 1, i, j) for x, y, i, j in self.winds]
        return {(x, y) for x, y, i, j in self.winds}

def crossing_time(rows):
    valley = Valley(rows)
    q = deque([(rows[0].index("."), 0, 0)])
    seen = set()
    while q:
        x, y, t = q.popleft()
        if y == valley.h + 1:
            return t
        snowy = valley.tick()  # FAULT
        for a, b in [(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            key = (a, b, (t + 1) % (valley.w * valley.h))
            if b >= 0 and rows[b][a] != "#" and (a, b) not in snowy and key not in seen:
                seen.add(key)
                q.append((a, b, t + 1))
    return None
'''),
    ('crossing_time', 'only enters cells drawn as "." on the map, so the blizzards\' first cells stay closed', '''\
def has_blizzard(rows, x, y, time):
    across = rows[y][1:-1]
    down = [r[x] for r in rows[1:-1]]
    if across[(x - 1 - time) % len(across)] == ">" or across[(x - 1 + time) % len(across)] == "<":
        return True
    return down[(y - 1 - time) % len(down)] == "v" or down[(y - 1 + time) % len(down)] == "^"

def crossing_time(rows):
    clear = {(x, y) for y, line in enumerate(rows) for x, ch in enumerate(line) if ch == "."}  # FAULT
    bottom = len(rows) - 1
    elves = {(rows[0].index("."), 0)}
    for t in range(1, (len(rows) * len(rows[0])) ** 2):
        elves = clear & {(x + i, y + j) for x, y in elves for i, j in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]}
        if (rows[-1].index("."), bottom) in elves:
            return t
        elves = {(x, y) for x, y in elves if y == 0 or not has_blizzard(rows, x, y, t)}
    return None
'''),
    ('crossing_time', 'never moves up or left; stops looking after one weather period', '''\
import math

def has_blizzard(rows, x, y, time):
    across = rows[y][1:-1]
    down = [r[x] for r in rows[1:-1]]
    if across[(x - 1 - time) % len(across)] == ">" or across[(x - 1 + time) % len(across)] == "<":
        return True
    return down[(y - 1 - time) % len(down)] == "v" or down[(y - 1 + time) % len(down)] == "^"

def safe(rows, x, y, time):
    if y < 0 or y >= len(rows) or rows[y][x] == "#":
        return False
    if y == 0 or y == len(rows) - 1:
        return True
    return not has_blizzard(rows, x, y, time)

def crossing_time(rows):
    period = math.lcm(len(rows) - 2, len(rows[0]) - 2)
    layer = {(rows[0].index("."), 0)}
    for minute in range(1, period + 1):  # FAULT
        nxt = set()
        for x, y in layer:
            for dx, dy in [(0, 0), (1, 0), (0, 1)]:  # FAULT
                if safe(rows, x + dx, y + dy, minute):
                    nxt.add((x + dx, y + dy))
        layer = nxt
        if (rows[-1].index("."), len(rows) - 1) in layer:
            return minute
    return None
'''),
    ('crossing_time', "asks has_blizzard about the gates too, where a vertical blizzard seems to be; finds the exit's column in the top row", '''\
from collections import deque

def has_blizzard(rows, x, y, time):
    across = rows[y][1:-1]
    down = [r[x] for r in rows[1:-1]]
    if across[(x - 1 - time) % len(across)] == ">" or across[(x - 1 + time) % len(across)] == "<":
        return True
    return down[(y - 1 - time) % len(down)] == "v" or down[(y - 1 + time) % len(down)] == "^"

def crossing_time(rows):
    n = (len(rows) - 2) * (len(rows[0]) - 2)
    source = (rows[0].index("."), 0)
    target = (rows[0].index("."), len(rows) - 1)  # FAULT
    frontier = deque([(source, 0)])
    explored = set()
    while frontier:
        (x, y), t = frontier.popleft()
        if (x, y) == target:
            return t
        for u, v in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1), (x, y)]:
            if not 0 <= v < len(rows) or rows[v][u] == "#":
                continue
            if has_blizzard(rows, u, v, t + 1):  # FAULT
                continue
            if (u, v, (t + 1) % n) not in explored:
                explored.add((u, v, (t + 1) % n))
                frontier.append(((u, v), t + 1))
    return None
'''),
    ('crossing_time', "the forecast forgets the wall's offset when wrapping; returns 0 for no route", '''\
def forecast(rows, t):
    w, h = len(rows[0]) - 2, len(rows) - 2
    cells = set()
    for y in range(1, h + 1):
        for x in range(1, w + 1):
            if rows[y][x] != ".":
                dx, dy = {"<": (-t, 0), ">": (t, 0), "^": (0, -t), "v": (0, t)}[rows[y][x]]
                cells.add(((x + dx) % w, (y + dy) % h))  # FAULT
    return cells

def crossing_time(rows):
    area = (len(rows) - 2) * (len(rows[0]) - 2)
    weather = [forecast(rows, t) for t in range(area)]
    queue = [(rows[0].index("."), 0, 0)]
    had = set()
    for x, y, t in queue:
        if y < 0 or rows[y][x] == "#" or (x, y) in weather[t % area] or (x, y, t % area) in had:
            continue
        if y == len(rows) - 1:
            return t
        had.add((x, y, t % area))
        for p in (x, y), (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y):
            queue.append(p + (t + 1,))
    return 0  # FAULT
'''),
    ('crossing_time', None, '''\
def has_blizzard(rows, x, y, time):
    across = rows[y][1:-1]
    down = [r[x] for r in rows[1:-1]]
    if across[(x - 1 - time) % len(across)] == ">" or across[(x - 1 + time) % len(across)] == "<":
        return True
    return down[(y - 1 - time) % len(down)] == "v" or down[(y - 1 + time) % len(down)] == "^"

def choices(rows, pos, minute):
    x, y = pos
    good = []
    for i, j in [(x, y + 1), (x + 1, y), (x, y), (x - 1, y), (x, y - 1)]:
        if j in range(len(rows)) and rows[j][i] != "#":
            if j in (0, len(rows) - 1) or not has_blizzard(rows, i, j, minute):
                good.append((i, j))
    return good

def fewest_steps(start, neighbors, is_goal):
    depth = {start: 0}
    order = [start]
    for s in order:
        if is_goal(s):
            return depth[s]
        for t in neighbors(s):
            if t not in depth:
                depth[t] = depth[s] + 1
                order.append(t)

def crossing_time(rows):
    lap = (len(rows) - 2) * (len(rows[0]) - 2)
    return fewest_steps(((rows[0].index("."), 0), 0),
                        lambda s: [(p, (s[1] + 1) % lap) for p in choices(rows, s[0], s[1] + 1)],
                        lambda s: s[0][1] == len(rows) - 1)
'''),
    ('crossing_time', None, '''\
from collections import deque
from itertools import count

def crossing_time(rows):
    inner = [r[1:-1] for r in rows[1:-1]]
    columns = list(zip(*inner))
    belts = {c: [deque(line) for line in (inner if c in "<>" else columns)] for c in "<>^v"}
    w, h = len(columns), len(inner)
    door = (rows[0].index(".") - 1, -1)
    crowd = frozenset()
    album = set()
    for minute in count(1):
        if (rows[-1].index(".") - 1, h - 1) in crowd:
            return minute
        if (minute % w, minute % h, crowd) in album:
            return None
        album.add((minute % w, minute % h, crowd))
        for c in belts:
            for belt in belts[c]:
                belt.rotate(1 if c in ">v" else -1)
        before = crowd | {door}
        crowd = frozenset(
            (x, y) for x in range(w) for y in range(h)
            if before & {(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            and all(belts[c][y][x] != c for c in "<>") and all(belts[c][x][y] != c for c in "^v"))
'''),
    ('neighbors', 'changes x and y in place, so the offsets add up', '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    lst = []
    for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        x, y = x + dx, y + dy  # FAULT
        if -1 < x < width and -1 < y < height and (x, y) not in walls:
            lst.append((x, y))
    return lst
'''),
    ('neighbors', 'compares tuples for the bounds, which only really checks x', '''\
def neighbors(cell, walls, width, height):
    x, y = cell
    four = (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
    return [p for p in four if (0, 0) <= p < (width, height) and p not in walls]  # FAULT
'''),
    ('neighbors', 'breaks at the first wall instead of skipping it; leaves out the last row and column', '''\
def neighbors(cell, walls, width, height):
    cx, cy = cell
    keep = []
    for x, y in [(cx, cy - 1), (cx, cy + 1), (cx - 1, cy), (cx + 1, cy)]:
        if (x, y) in walls:
            break  # FAULT
        if x in range(width - 1) and y in range(height - 1):  # FAULT
            keep.append((x, y))
    return keep
'''),
    ('shortest_route', 'returns every cell visited, in order, instead of the route', '''\
def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    path = []
    queue = [start]
    while queue:
        cell = queue.pop(0)
        path.append(cell)
        if cell == goal:
            return path  # FAULT
        for n in neighbors(cell, walls, width, height):
            if n not in path and n not in queue:
                queue.append(n)
    return None
'''),
    ('shortest_route', 'the start is not marked, so it gets a parent and the walk back never ends', '''\
from collections import deque

def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    prev = {}  # FAULT
    q = deque([start])
    while q:
        at = q.popleft()
        if at == goal:
            route = [at]
            while prev.get(at):
                at = prev[at]
                route.append(at)
            return list(reversed(route))
        for to in neighbors(at, walls, width, height):
            if to not in prev:
                prev[to] = at
                q.append(to)
    return None
'''),
    ('shortest_route', 'recursive search returns the first route it finds, not the shortest', '''\
def neighbors(cell, walls, width, height):
    col, row = cell
    found = []
    if col > 0:
        found.append((col - 1, row))
    if row > 0:
        found.append((col, row - 1))
    if col < width - 1:
        found.append((col + 1, row))
    if row < height - 1:
        found.append((col, row + 1))
    return [f for f in found if f not in walls]

def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    dead = set()

    def go(cell):
        if cell == goal:
            return [cell]
        dead.add(cell)
        for n in neighbors(cell, walls, width, height):  # FAULT
            if n not in dead:
                rest = go(n)
                if rest:
                    return [cell] + rest
        return None

    return go(start)
'''),
    ('shortest_route', 'the goal is left off the route; a start on a wall is not refused', '''\
def neighbors(cell, walls, width, height):
    ok = []
    for dx, dy in zip([0, 0, 1, -1], [1, -1, 0, 0]):
        p = (cell[0] + dx, cell[1] + dy)
        if p in walls:
            continue
        if p[0] in range(width) and p[1] in range(height):
            ok.append(p)
    return ok

def shortest_route(walls, width, height, start, goal):
    entries = [(start, [])]  # FAULT
    closed = set()
    while entries:
        pos, so_far = entries.pop(0)
        if pos == goal:
            return so_far  # FAULT
        if pos not in closed:
            closed.add(pos)
            entries += [(n, so_far + [pos]) for n in neighbors(pos, walls, width, height)]
    return None
'''),
    ('shortest_route', None, '''\
def shortest_route(walls, width, height, start, goal):
    step = {"L": (-1, 0), "R": (1, 0), "U": (0, -1), "D": (0, 1)}
    unused = {(x, y) for x in range(width) for y in range(height)} - walls
    plans = [(start, "")]
    for (x, y), letters in plans:
        if (x, y) not in unused:
            continue
        unused.remove((x, y))
        if (x, y) == goal:
            route = [start]
            for k in letters:
                route.append((route[-1][0] + step[k][0], route[-1][1] + step[k][1]))
            return route
        plans.extend(((x + dx, y + dy), letters + k) for k, (dx, dy) in step.items())
'''),
    ('fewest_steps', 'returns the goal state instead of the number of steps', '''\
from queue import Queue

def fewest_steps(start, neighbors, is_goal):
    waiting = Queue()
    waiting.put((start, 0))
    known = [start]
    while not waiting.empty():
        thing, hops = waiting.get()
        if is_goal(thing):
            return thing  # FAULT
        for other in neighbors(thing):
            if other not in known:
                known.append(other)
                waiting.put((other, hops + 1))
'''),
    ('fewest_steps', 'a dead end stops the whole search', '''\
def fewest_steps(start, neighbors, is_goal):
    cost = {start: 0}
    todo = [start]
    while todo:
        s = todo.pop(0)
        if is_goal(s):
            return cost[s]
        options = neighbors(s)
        if len(options) == 0:
            return None  # FAULT
        for o in options:
            if o not in cost:
                cost[o] = cost[s] + 1
                todo.append(o)
    return None
'''),
    ('fewest_steps', 'overwrites the distance of a state that is still waiting in the queue', '''\
from collections import deque

def fewest_steps(start, neighbors, is_goal):
    d = {start: 0}
    finished = set()
    q = deque([start])
    while q:
        v = q.popleft()
        if is_goal(v):
            return d[v]
        finished.add(v)
        for w in neighbors(v):
            if w not in finished:  # FAULT
                d[w] = d[v] + 1
                q.append(w)
    return None
'''),
    ('fewest_steps', "each state's neighbors replace the next layer instead of joining it; returns False for no route", '''\
def fewest_steps(start, neighbors, is_goal):
    generation = [start]
    older = set()
    age = 0
    while generation:
        older.update(generation)
        children = []
        for member in generation:
            if is_goal(member):
                return age
            children = [c for c in neighbors(member) if c not in older]  # FAULT
        generation = children
        age += 1
    return False  # FAULT
'''),
    ('fewest_steps', None, '''\
import heapq
import itertools

def fewest_steps(start, neighbors, is_goal):
    ticket = itertools.count()
    heap = [(0, next(ticket), start)]
    queued = {start}
    while heap:
        n, _, state = heapq.heappop(heap)
        if is_goal(state):
            return n
        for s in neighbors(state):
            if s not in queued:
                queued.add(s)
                heapq.heappush(heap, (n + 1, next(ticket), s))
'''),
    ('is_wall', 'counts the 1s in the decimal digits', '''\
def is_wall(x, y, favorite):
    n = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    return str(n).count("1") % 2 == 1  # FAULT
'''),
    ('is_wall', 'the halving loop stops before the top bit', '''\
def is_wall(x, y, favorite):
    n = x**2 + 3*x + 2*x*y + y + y**2 + favorite
    odd = False
    while n > 1:  # FAULT
        if n % 2:
            odd = not odd
        n //= 2
    return odd
'''),
    ('is_wall', None, '''\
def is_wall(x, y, favorite):
    n = x * (x + 3 + 2 * y) + y * (y + 1) + favorite
    wall = False
    while n:
        n &= n - 1
        wall ^= True
    return wall
'''),
    ('has_blizzard', 'any arrow on one of the four source cells counts, whichever way it points', '''\
def has_blizzard(rows, x, y, time):
    wide, tall = len(rows[0]) - 2, len(rows) - 2
    sources = [rows[y][1 + (x - 1 - time) % wide], rows[y][1 + (x - 1 + time) % wide],
               rows[1 + (y - 1 - time) % tall][x], rows[1 + (y - 1 + time) % tall][x]]
    return any(s in "><v^" for s in sources)  # FAULT
'''),
    ('has_blizzard', 'wraps the vertical blizzards by the width', '''\
def has_blizzard(rows, x, y, time):
    n = len(rows[0]) - 2
    for j, row in enumerate(rows[1:-1]):
        for i, ch in enumerate(row[1:-1]):
            shift = time if ch in ">v" else -time
            if ch in "<>" and ((i + shift) % n, j) == (x - 1, y - 1):
                return True
            if ch in "^v" and (i, (j + shift) % n) == (x - 1, y - 1):  # FAULT
                return True
    return False
'''),
    ('cheapest_cost', 'pays for the cell being left instead of the one entered', '''\
from heapq import heappush, heappop

def cheapest_cost(costs, start, goal):
    frontier = [(0, start)]
    spent = {}
    while frontier:
        c, here = heappop(frontier)
        if here in spent:
            continue
        spent[here] = c
        for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            there = (here[0] + dx, here[1] + dy)
            if there in costs:
                heappush(frontier, (c + costs[here], there))  # FAULT
    return spent.get(goal)
'''),
    ('cheapest_cost', "orders the queue by the last cell's cost, not the total", '''\
def cheapest_cost(costs, start, goal):
    options = [(start, 0)]
    done = []
    while options:
        options.sort(key=lambda o: costs[o[0]])  # FAULT
        (x, y), total = options.pop(0)
        if (x, y) == goal:
            return total
        if (x, y) not in done:
            done.append((x, y))
            for p in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if p in costs:
                    options.append((p, total + costs[p]))
    return None
'''),
    ('cheapest_cost', 'a cheaper total is recorded but not queued again; an unreachable goal raises KeyError', '''\
def cheapest_cost(costs, start, goal):
    low = {start: 0}
    queue = [start]
    while queue:
        x, y = queue.pop(0)
        for p in [(x, y - 1), (x - 1, y), (x, y + 1), (x + 1, y)]:
            if p not in costs:
                continue
            price = low[x, y] + costs[p]
            if p not in low:
                low[p] = price
                queue.append(p)
            elif price < low[p]:
                low[p] = price  # FAULT
    return low[goal]  # FAULT
'''),
    ('keys_and_doors', "looks for the door's own capital among the lower-case keys, so no door opens", '''\
from collections import deque

def keys_and_doors(rows):
    r = next(i for i, row in enumerate(rows) if "S" in row)
    first = (r, rows[r].index("S"), frozenset())
    steps = {first: 0}
    q = deque([first])
    while q:
        state = q.popleft()
        r, c, held = state
        if rows[r][c] == "G":
            return steps[state]
        for i, j in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
            if not (0 <= i < len(rows) and 0 <= j < len(rows[i])):
                continue
            t = rows[i][j]
            if t in ".SG" or t.islower() or t in held:  # FAULT
                new = (i, j, held | {t} if t.islower() else held)
                if new not in steps:
                    steps[new] = steps[state] + 1
                    q.append(new)
    return None
'''),
    ('keys_and_doors', 'adds a key to the string again at every visit, so with no route the states never run out', '''\
def read_map(rows):
    grid = {}
    for y, row in enumerate(rows):
        for x, ch in enumerate(row):
            grid[x, y] = ch
            if ch == "S":
                start = (x, y)
    return grid, start

def keys_and_doors(rows):
    tiles, origin = read_map(rows)
    now = {(origin, "")}
    past = set()
    n = 0
    while now:
        past |= now
        n += 1
        soon = set()
        for (x, y), pocket in now:
            for p in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                t = tiles.get(p, "#")
                if t == "G":
                    return n
                if t.islower():
                    soon.add((p, pocket + t))  # FAULT
                elif t in ".S" or t.lower() in pocket:
                    soon.add((p, pocket))
        now = soon - past
    return None
'''),
    ('keys_and_doors', 'insists on holding every key at G', '''\
def read_map(rows):
    grid = {}
    for y, row in enumerate(rows):
        for x, ch in enumerate(row):
            grid[x, y] = ch
            if ch == "S":
                start = (x, y)
    return grid, start

def keys_and_doors(rows):
    world, s = read_map(rows)
    all_keys = {v for v in world.values() if v.islower()}
    trips = [(s, frozenset(), 0)]
    seen = set()
    for pos, have, length in trips:
        v = world.get(pos, "#")
        if v == "#" or (v.isupper() and v not in "SG" and v.lower() not in have):
            continue
        have = have | ({v} & all_keys)
        if v == "G" and have == all_keys:  # FAULT
            return length
        if (pos, have) not in seen:
            seen.add((pos, have))
            x, y = pos
            trips += [(p, have, length + 1) for p in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]]
    return None
'''),
    ('cheapest_cost', None, '''\
def cheapest_cost(costs, start, goal):
    bill = {start: 0}
    while True:
        new = dict(bill)
        for (x, y), toll in costs.items():
            offers = [bill[p] + toll for p in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] if p in bill]
            if offers and (x, y) != start:
                new[x, y] = min(offers)
        if new == bill:
            return bill.get(goal)
        bill = new
'''),
]
