from hashlib import sha256

import plain
import pytest
from plain import ROOT

from gridlib import InputError, Memory, Office, Valley
from gridlib.generators import memory_input, office_input, valley_input


@pytest.mark.parametrize("seed", range(4))
def test_memories_are_shaped_like_real_ones(seed):
    memory = Memory.parse(memory_input(seed))
    assert (memory.size, len(memory.cells), len(set(memory.cells))) == (71, 3450, 3450)
    assert 234 <= memory.steps_after(1024) <= 436
    assert 2850 <= memory.blocking_count() <= 3037
    maze = plain.rectangle(71, 71) - set(memory.cells[:2450])
    doors = sum(((x + 1, y) in maze) + ((x, y + 1) in maze) for x, y in maze)
    assert doors + 1 == len(maze) == len(plain.distances(maze, (0, 0)))  # a tree


@pytest.mark.parametrize("seed", range(4))
def test_offices_and_valleys_are_solvable(seed):
    office = Office.parse(office_input(seed))
    assert (
        60 <= plain.distances(plain.office_cells(office.favorite, 153), (1, 1))[office.goal] <= 150
    )
    assert len(plain.crossing(valley_input(seed, 9, 4).split(), 3)[0]) == 3
    text = valley_input(seed)
    assert 0.07 < text.count(".") / 3000 < 0.13
    assert not {row[x] for row in Valley.parse(text).rows for x in (1, 120)} & {"^", "v"}


def test_an_even_memory_is_refused():
    with pytest.raises(InputError, match="odd"):
        memory_input(0, 70)


def test_the_data_files_come_from_the_calls_that_their_readme_gives():
    rows = [row.split("`") for row in (ROOT / "data/README.md").read_text("utf-8").splitlines()]
    recipes = {row[1]: row[3] for row in rows if len(row) > 3 and "_input(" in row[3]}
    assert len(recipes) == 6
    for name, call in recipes.items():
        generators = {f.__name__: f for f in (memory_input, office_input, valley_input)}
        assert (ROOT / "data" / name).read_text() == eval(call, generators), name


@pytest.mark.parametrize(
    ("generate", "arguments", "digest"),
    [
        (memory_input, (1,), "13cef185e6b50f59"),
        (memory_input, ("spring/ada", 21), "a51b8b1660d469c6"),
        (office_input, (1,), "f5d7532a4aa362c3"),
        (office_input, ("spring/ada",), "4930ea9cbff39843"),
        (valley_input, (1,), "6839f8ea363e248b"),
        (valley_input, ("spring/ada", 9, 4), "c58f432ac1aa3f2d"),
    ],
)
def test_a_seed_gives_what_it_gave_in_the_first_release(generate, arguments, digest):
    """A class folder is rebuilt from its seed, so these must never change."""
    assert sha256(generate(*arguments).encode()).hexdigest().startswith(digest)
