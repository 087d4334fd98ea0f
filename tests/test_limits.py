import tracemalloc
from random import Random

import pytest
from plain import is_walk

from gridlib import Grid, InputError, Memory, Office, SearchLimitError, Valley
from gridlib.limits import MAX_FILE_BYTES


def valley(rows):
    width = len(rows[0])
    return "\n".join(["#." + "#" * width, *(f"#{row}#" for row in rows), "#" * width + ".#"])


def test_a_2001_memory_works():
    walls = [*((x, 1) for x in range(2000)), *((1999, y) for y in range(2, 2001)), (2000, 7)]
    memory = Memory.parse("".join(f"{x},{y}\n" for x, y in walls))
    assert (memory.steps_after(1024), memory.blocking_byte()) == (4000, (2000, 7))


def test_a_1200_by_250_valley_works():
    random = Random(0)
    big = Valley.parse(valley(["".join(random.choices("<>^v....", k=1200)) for _ in range(250)]))
    path = big.cross().path
    assert (path[0], path[-1]) == (big.entrance, big.exit) and is_walk(path, waits=True)
    assert all(big.is_open(cell, time) for time, cell in enumerate(path))


def test_a_sealed_valley_with_a_huge_period_gives_up():
    sealed = Valley.parse(valley(["." * 499] * 500 + [">" * 499]))
    assert sealed.period == 249_999
    with pytest.raises(SearchLimitError, match="max_minutes"):
        sealed.cross()


def test_the_update_budget():
    memory = Memory([(0, 1), (1, 1), (2, 1)], 3)
    assert memory.steps_by_count() == [4, 4, 4, None]
    with pytest.raises(SearchLimitError, match="max_updates"):
        memory.steps_by_count(max_updates=3)


def test_the_minute_budget_is_exact():
    calm = Valley.parse(valley(["..."]))
    assert calm.cross(2, max_minutes=8).arrivals == [4, 8]
    with pytest.raises(SearchLimitError, match="trip 2"):
        calm.cross(2, max_minutes=7)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Memory.parse("999999,0"),
        lambda: Memory.parse("1,1", size=10**6),
        lambda: Grid.from_walls([], 10**5, 10**5),
        lambda: Office(10).window(10**5, 10**5),
        lambda: Office(10**5000),
        lambda: Valley.parse(valley(["."])).cross(10**9),
        lambda: Valley.parse(valley(["." * 1000] * 1000)),
    ],
)
def test_refusal_comes_before_any_large_allocation(attempt):
    tracemalloc.start()
    try:
        with pytest.raises(InputError):
            attempt()
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20
    finally:
        tracemalloc.stop()


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="64 MiB"):
        Memory.load(tmp_path / "big")
