"""Model-written learners' attempts: three styles of right answer, and edits that break each one.

An edit is "old => new". Several are joined with " && ", and None skips a style.
"""

import linecache
from dataclasses import dataclass
from pathlib import Path
from runpy import run_path

from bfskit.exercises.hints import solution_source

SETS = sorted(Path(__file__).with_name("learners").glob("*.py"))

QUEUE = """
from collections import deque
def shortest_steps(walls, width, height, start, goal):
    if start in walls: return None
    queue, seen = deque([(start, 0)]), {start}
    while queue:
        (x, y), steps = queue.popleft()
        if (x, y) == goal: return steps
        for a, b in [(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)]:
            if 0 <= a < width and 0 <= b < height and (a, b) not in walls and (a, b) not in seen:
                seen.add((a, b))
                queue.append(((a, b), steps + 1))
    return None
"""
PATHS = """
def shortest_steps(blocked, w, h, source, target):
    if source in blocked or target in blocked: return
    paths, done = [[source]], []
    while len(paths) > 0:
        path = paths.pop(0)
        here = path[-1]
        if here in done: continue
        done.append(here)
        if here == target: return len(path) - 1
        for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            nx, ny = here[0] + dx, here[1] + dy
            if nx < 0 or ny < 0 or nx >= w or ny >= h: continue
            if (nx, ny) in blocked or (nx, ny) in done: continue
            paths.append(path + [(nx, ny)])
"""
RINGS = """
def shortest_steps(walls, width, height, start, goal):
    solid = {complex(x, y) for x, y in walls}
    ring, old, n = {complex(*start)} - solid, set(), 0
    while ring:
        if complex(*goal) in ring: return n
        old |= ring
        ring = {z + d for z in ring for d in (1, 1j, -1, -1j)} - old - solid
        ring = {z for z in ring if z.real in range(width) and z.imag in range(height)}
        n += 1
"""
SEARCH_EDITS = {
    "only_right_and_down": [
        "(x - 1, y), (x, y - 1), => ",
        "(0, -1), (1, 0), (-1, 0) => (1, 0)",
        ", -1, -1j) => )",
    ],
    "diagonals": [
        "[(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)] => "
        "[(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]",
        "(-1, 0)) => (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))",
        "-1j) => -1j, 1+1j, 1-1j, -1+1j, -1-1j)",
    ],
    "bounds_off_by_one": [
        "a < width => a <= width && b < height => b <= height",
        "nx >= w or ny >= h => nx > w or ny > h",
        "range(width) => range(width + 1)",
    ],
    "no_bounds": [
        "0 <= a < width and 0 <= b < height and => ",
        "nx < 0 or ny < 0 or => ",
        "z.real in range(width) and z.imag in range(height) => z.real >= 0 <= z.imag",
    ],
    "start_on_wall": [
        "start in walls => False",
        "source in blocked or => ",
        "{complex(*start)} - solid => {complex(*start)}",
    ],
    "marks_too_late": [
        "seen.add((a, b)) => seen.add((x, y))",
        "if here in done: continue => pass && done.append(here) => done[:] = {*done, here}",
        "ring = {z + d for z in ring for d in (1, 1j, -1, -1j)} - old - solid => "
        "ring = [z + d for z in ring for d in (1, 1j, -1, -1j)] && old |= ring => "
        "old |= {*ring, *solid} && {z for z in ring if => [z for z in ring if z not in old and "
        "&& range(height)} => range(height)]",
    ],
    "never_marks": ["seen.add((a, b)) => pass", "done.append(here) => pass", "- old - => -"],
}
SHORTEST_EDITS = SEARCH_EDITS | {
    "stack_for_queue": ["popleft() => pop()", "pop(0) => pop()", None],
    "counts_cells": [
        "(start, 0) => (start, 1)",
        "len(path) - 1 => len(path)",
        "set(), 0 => set(), 1",
    ],
    "x_y_swapped": [
        "(a, b) not in walls => (b, a) not in walls",
        "nx >= w or ny >= h => nx >= h or ny >= w",
        "complex(x, y) => complex(y, x)",
    ],
    "tries_every_route": [
        None,
        "if here in done: continue => done = path[:-1] && done.append(here) => pass",
        None,
    ],
    "never_gives_up": [None, None, "while ring: => while True:"],
    "no_route_not_none": [
        "return None => return -1",
        None,
        "n += 1 => n += 1\n    return float('inf')",
    ],
}

SCAN = """
def first_blocker(cells, size):
    for i in range(len(cells)):
        if shortest_steps(set(cells[:i + 1]), size, size, (0, 0), (size - 1, size - 1)) is None:
            return cells[i]
"""
HALVING = """
def first_blocker(bytes_, n):
    def cut(k): return shortest_steps(set(bytes_[:k]), n, n, (0, 0), (n - 1, n - 1)) is None
    if not cut(len(bytes_)): return None
    lo, hi = 0, len(bytes_)
    while lo < hi:
        mid = (lo + hi) // 2
        if cut(mid): hi = mid
        else: lo = mid + 1
    return list(bytes_[lo - 1])
"""
BISECT = """
import bisect
def first_blocker(cells, size):
    end = (size - 1,) * 2
    key = lambda i: shortest_steps({*cells[:i + 1]}, size, size, (0, 0), end) is None
    at = bisect.bisect_left(range(len(cells)), True, key=key)
    return cells[at] if at < len(cells) else None
"""
BLOCKER_EDITS = SEARCH_EDITS | {
    "one_byte_late": [":i + 1] => :i]", "[lo - 1] => [lo]", ":i + 1] => :i]"],
    "one_byte_early": [":i + 1] => :i + 2]", "[lo - 1] => [lo - 2]", "cells[at] => cells[at - 1]"],
    "index_for_byte": ["cells[i] => i", "list(bytes_[lo - 1]) => lo", "cells[at] => at"],
    "last_byte_untried": [
        "range(len(cells)) => range(len(cells) - 1)",
        "len(bytes_) => len(bytes_) - 1",
        "len(cells) => len(cells) - 1",
    ],
    "assumes_a_cut": [None, "not cut(len(bytes_)) => False", "if at < len(cells) else None => "],
    "wrong_size": [
        "    for i in => \n    size -= 1\n    for i in",
        "n, n, (0, 0), (n - 1, n - 1) => 70, 70, (0, 0), (69, 69)",
        "end = (size - 1,) * 2 => end = (size, size); size += 1",
    ],
    "x_y_swapped": [
        "cells[i] => cells[i][::-1]",
        "list(bytes_[lo - 1]) => list(reversed(bytes_[lo - 1]))",
        "cells[at] => (cells[at][1], cells[at][0])",
    ],
}

OFFICE_QUEUE = """
from collections import deque
def count_within(favorite, limit):
    def free(x, y):
        if x < 0 or y < 0: return False
        return bin(x*x + 3*x + 2*x*y + y + y*y + favorite).count("1") % 2 == 0
    if not free(1, 1): return 0
    far, todo = {(1, 1): 0}, deque([(1, 1)])
    while todo:
        x, y = todo.popleft()
        if far[x, y] >= limit: continue
        for c in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
            if free(*c) and c not in far:
                far[c] = far[x, y] + 1
                todo.append(c)
    return len(far)
"""
OFFICE_LIST = """
def count_within(n, most):
    wall = lambda x, y: min(x, y) < 0 or f"{(x + y)**2 + 3*x + y + n:b}".count("1") & 1
    got, line = set(), [] if wall(1, 1) else [(1, 1, 0)]
    while line:
        x, y, d = line.pop(0)
        if d > most or (x, y) in got: continue
        got.add((x, y))
        for i, j in ((0, -1), (-1, 0), (0, 1), (1, 0)):
            if not wall(x + i, y + j): line.append((x + i, y + j, d + 1))
    return len(got)
"""
OFFICE_ARRAY = """
import numpy as np
def count_within(favorite, limit):
    y, x = np.mgrid[0:limit + 3, 0:limit + 3]
    free = np.bitwise_count(x*x + 3*x + 2*x*y + y + y*y + favorite) % 2 == 0
    wet = (x == 1) & (y == 1) & free
    for _ in range(limit):
        p = np.pad(wet, 1)
        wet = wet | (p[:-2, 1:-1] | p[1:-1, :-2] | p[2:, 1:-1] | p[1:-1, 2:]) & free
    return wet.sum()
"""
OFFICE_EDITS = {
    "negative_coordinates": [
        "x < 0 or y < 0 => False",
        "min(x, y) < 0 or => ",
        "[0:limit + 3, 0: => [-limit:limit + 3, -limit:",
    ],
    "zero_left_out": [
        "x < 0 => x <= 0",
        "y) < 0 => y) < 1",
        "[0:limit + 3, 0: => [1:limit + 3, 1:",
    ],
    "cropped_maze": [
        "y < 0 => y < 0 or x > 31 or y > 39",
        "y) < 0 => y) < 0 or max(x, y) >= 40",
        "0:limit + 3, 0:limit + 3 => 0:40, 0:32",
    ],
    "limit_excluded": [
        ">= limit => >= limit - 1",
        "d > most => d >= most",
        "(limit) => (1, limit)",
    ],
    "limit_exceeded": [">= limit => > limit", "(1, 1, 0) => (1, 1, -1)", "(limit) => (limit + 1)"],
    "start_not_counted": [
        "len(far) => len(far) - 1",
        "len(got) => len(got - {(1, 1)})",
        "wet.sum() => wet.sum() - wet[1, 1]",
    ],
    "start_on_wall": ["not free(1, 1) => False", "if wall(1, 1) => if False", "1) & free => 1)"],
    "stack_for_queue": ["popleft() => pop()", "pop(0) => pop()", None],
    "only_right_and_down": [
        ", (x - 1, y), (x, y - 1) => ",
        "(0, -1), (-1, 0), => ",
        "| p[2:, 1:-1] | p[1:-1, 2:] => ",
    ],
    "diagonals": [
        "y - 1)] => y - 1), (x + 1, y + 1), (x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1)]",
        "(1, 0)) => (1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))",
        "2:]) => 2:] | p[2:, 2:] | p[:-2, 2:] | p[2:, :-2] | p[:-2, :-2])",
    ],
    "never_marks": [None, "or (x, y) in got => ", None],
}

LOOK_UP = """
from collections import deque
from math import lcm
def crossing_time(rows):
    inner = [row[1:-1] for row in rows[1:-1]]
    W, H = len(inner[0]), len(inner)
    door, out = (rows[0].index(".") - 1, -1), (rows[-1].index(".") - 1, H)
    def ok(x, y, t):
        if (x, y) in (door, out): return True
        if not (0 <= x < W and 0 <= y < H): return False
        return not (inner[y][(x - t) % W] == ">" or inner[y][(x + t) % W] == "<"
                    or inner[(y - t) % H][x] == "v" or inner[(y + t) % H][x] == "^")
    q, seen = deque([(*door, 0)]), set()
    while q:
        x, y, t = q.popleft()
        if (x, y) == out: return t
        for a, b in [(x, y), (x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)]:
            key = (a, b, (t + 1) % lcm(W, H))
            if ok(a, b, t + 1) and key not in seen:
                seen.add(key)
                q.append((a, b, t + 1))
"""
SIMULATE = """
def crossing_time(rows):
    way = {">": (1, 0), "v": (0, 1), "<": (-1, 0), "^": (0, -1)}
    w, h = len(rows[0]), len(rows)
    spots = [(x, y, c) for y, row in enumerate(rows) for x, c in enumerate(row)]
    storm = [(x, y, *way[c]) for x, y, c in spots if c in way]
    floor = {(x, y) for x, y, c in spots if c != "#"}
    first = (rows[0].find("."), 0)
    me, past = {first}, {first}
    for minute in range(1, 400):
        before = {b[:2] for b in storm}
        storm = [((x + i - 1) % (w - 2) + 1, (y + j - 1) % (h - 2) + 1, i, j)
                 for x, y, i, j in storm]
        me = {(x + i, y + j) for x, y in me for i, j in [*way.values(), (0, 0)]} & floor
        me -= {b[:2] for b in storm}
        if (rows[-1].find("."), h - 1) in me: return minute
"""
WITH_KIT = """
from gridlib import Valley, bfs
def crossing_time(rows):
    v = Valley.parse("\\n".join(rows))
    def onward(state):
        (x, y), t = state
        spots = [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y), (x, y)]
        return [(c, (t + 1) % v.period) for c in spots if v.is_open(c, t + 1)]
    return bfs((v.entrance, 0), onward, is_goal=lambda s: s[0] == v.exit).steps
"""
VALLEY_EDITS = {
    "position_only": [
        "(a, b, (t + 1) % lcm(W, H)) => (a, b)",
        "me -= {b[:2] for b in storm} => me -= {b[:2] for b in storm} | past; past |= me",
        "    def onward => \n    been = set()\n    def onward && t + 1)] => "
        "t + 1) and c not in been and not been.add(c)]",
    ],
    "no_waiting": ["[(x, y), => [", ", (0, 0)] => ]", ", (x, y)] => ]"],
    "no_waiting_at_entrance": [
        "in (door, out) => == out",
        "& floor => & floor - {first}",
        "t + 1)] => t + 1) and not c == (x, y) == v.entrance]",
    ],
    "wraps_through_wall": [
        "inner[y][(x - t) % W] => rows[y + 1][(x + 1 - t) % (W + 2)] && "
        "inner[y][(x + t) % W] => rows[y + 1][(x + 1 + t) % (W + 2)] && "
        "inner[(y - t) % H][x] => rows[(y + 1 - t) % (H + 2)][x + 1] && "
        "inner[(y + t) % H][x] => rows[(y + 1 + t) % (H + 2)][x + 1] && "
        "lcm(W, H) => lcm(W + 2, H + 2)",
        "(x + i - 1) % (w - 2) + 1, (y + j - 1) % (h - 2) + 1 => (x + i) % w, (y + j) % h",
        None,
    ],
    "directions_reversed": [
        "ok(a, b, t + 1) => ok(a, b, -t - 1)",
        "x + i - 1 => x - i - 1 && y + j - 1 => y - j - 1",
        "(c, t + 1) => (c, -1 - t)",
    ],
    "walks_outside": [
        "H): return False => H): return not (-1 <= x <= W and -1 <= y <= H)",
        "& floor => - {(x, y) for x, y, c in spots if c == '#'}",
        None,
    ],
    "minute_before": [
        "ok(a, b, t + 1) => ok(a, b, t)",
        "me -= {b[:2] for b in storm} => me -= before",
        "(c, t + 1) => (c, t)",
    ],
    "never_gives_up": [
        "(t + 1) % lcm(W, H) => t + 1",
        "range(1, 400) => __import__('itertools').count(1)",
        "(t + 1) % v.period => t + 1",
    ],
    "only_right_and_down": [
        "(x - 1, y), (x, y - 1), => ",
        "*way.values() => (1, 0), (0, 1)",
        "(x, y - 1), (x - 1, y), => ",
    ],
    "counts_cells": ["return t => return t + 1", "range(1, 400) => range(2, 400)", None],
    "gates_in_corners": [
        'rows[0].index(".") - 1 => 0 && rows[-1].index(".") - 1 => W - 1',
        None,
        None,
    ],
    "stack_for_queue": ["popleft() => pop()", None, None],
    "marks_too_late": ["seen.add(key) => seen.add((x, y, t % lcm(W, H)))", None, None],
    "never_marks": ["seen.add(key) => pass", None, None],
}

STYLES = {
    "shortest_steps": ([QUEUE, PATHS, RINGS], SHORTEST_EDITS),
    "first_blocker": ([QUEUE + SCAN, PATHS + HALVING, RINGS + BISECT], BLOCKER_EDITS),
    "count_within": ([OFFICE_QUEUE, OFFICE_LIST, OFFICE_ARRAY], OFFICE_EDITS),
    "crossing_time": ([LOOK_UP, SIMULATE, WITH_KIT], VALLEY_EDITS),
}


def build(name, source, edit=None):
    for change in edit.split(" && ") if edit else []:
        old, new = change.split(" => ")
        assert old in source, old
        source = source.replace(old, new)
    file = f"attempt-{hash(source)}.py"
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    namespace = {}
    exec(compile(source, file, "exec"), namespace)
    return namespace[name]


def first_finding(report):
    """All that a learner is told in the first finding, on one line."""
    for finding in report.findings[:1]:
        return f"[{finding.kind} {[place.line for place in finding.places]}] {finding.text}"
    return report.headline


def taught(name, edit=None):
    """The solution that the hints lead to, as a learner's own code."""
    return build(name, solution_source(name), edit)


def shortest(edit=None):
    return build("shortest_steps", QUEUE, edit)


@dataclass(frozen=True)
class Attempt:
    exercise: str
    verdict: str  # "wrong", "slow" or "right"
    fault: str | None
    source: str

    def function(self):
        return build(self.exercise, self.source)


def read_set(path):
    return [Attempt(**entry) for entry in run_path(str(path))["ATTEMPTS"]]


def verdict_of(report):
    if not report.passed:
        return "wrong"
    return "slow" if report.scales is False else "right"
