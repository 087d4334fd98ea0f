"""The reference solutions. Hints show them, so each stands alone and is written for a learner."""


def neighbors(
    cell: tuple[int, int], walls: set[tuple[int, int]], width: int, height: int
) -> list[tuple[int, int]]:
    x, y = cell
    beside = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    return [(a, b) for a, b in beside if 0 <= a < width and 0 <= b < height and (a, b) not in walls]


def shortest_steps(
    walls: set[tuple[int, int]],
    width: int,
    height: int,
    start: tuple[int, int],
    goal: tuple[int, int],
) -> int | None:
    if start in walls:
        return None
    distances = {start: 0}
    queue = [start]
    for x, y in queue:  # a for loop also reaches the cells appended on the way, in order
        if (x, y) == goal:
            return distances[goal]
        for a, b in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
            is_open = 0 <= a < width and 0 <= b < height and (a, b) not in walls
            if is_open and (a, b) not in distances:
                distances[a, b] = distances[x, y] + 1
                queue.append((a, b))
    return None


def first_blocker(cells: list[tuple[int, int]], size: int) -> tuple[int, int] | None:
    from gridlib import Grid

    def has_route(count: int) -> bool:
        grid = Grid.from_walls(cells[:count], size, size)
        return grid.route((0, 0), (size - 1, size - 1)) is not None

    if has_route(len(cells)):
        return None
    low, high = 0, len(cells)  # there is a route after `low` bytes and none after `high`
    while high - low > 1:
        middle = (low + high) // 2
        if has_route(middle):
            low = middle
        else:
            high = middle
    return cells[high - 1]  # counts start at 1 and indices at 0


def is_wall(x: int, y: int, favorite: int) -> bool:
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    return x < 0 or y < 0 or bin(number).count("1") % 2 == 1


def count_within(favorite: int, limit: int) -> int:
    def is_open(x: int, y: int) -> bool:
        number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
        return x >= 0 and y >= 0 and bin(number).count("1") % 2 == 0

    frontier = {(1, 1)} if is_open(1, 1) else set()
    reached = set(frontier)
    for _ in range(limit):
        beside = {c for x, y in frontier for c in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]}
        frontier = {cell for cell in beside if is_open(*cell)} - reached
        reached |= frontier
    return len(reached)


def has_blizzard(rows: list[str], x: int, y: int, time: int) -> bool:
    width, height = len(rows[0]) - 2, len(rows) - 2
    return (
        rows[y][(x - 1 - time) % width + 1] == ">"
        or rows[y][(x - 1 + time) % width + 1] == "<"
        or rows[(y - 1 - time) % height + 1][x] == "v"
        or rows[(y - 1 + time) % height + 1][x] == "^"
    )


def crossing_time(rows: list[str]) -> int | None:
    from gridlib import Valley

    valley = Valley.parse("\n".join(rows))  # for is_open, the gates and the period
    seen = {(valley.entrance, 0)}
    queue = [(valley.entrance, 0)]
    for (x, y), time in queue:
        if (x, y) == valley.exit:
            return time
        for cell in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1), (x, y)]:
            state = (cell, (time + 1) % valley.period)
            if valley.is_open(cell, time + 1) and state not in seen:
                seen.add(state)
                queue.append((cell, time + 1))
    return None
