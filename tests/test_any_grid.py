"""Maps of any symbols, and searches from several starts."""

from random import Random

import numpy as np
import plain
import pytest

from gridlib import Grid, InputError, bfs

MAZE = "S.#a\n.a#.\n...E"


def test_symbols_are_kept_and_found_in_reading_order(tmp_path):
    (tmp_path / "maze.txt").write_text(MAZE)
    grid = Grid.load(tmp_path / "maze.txt", walls="#")
    assert (grid[3, 0], grid[3, 2], type(grid[0, 0]), str(grid)) == ("a", "E", str, MAZE)
    assert (grid.find("aS"), grid.find("z"), grid.find("")) == ([(0, 0), (3, 0), (1, 1)], [], [])
    assert "".join(grid[cell] for cell in grid) == MAZE.replace("\n", "")
    assert len(grid.route(*grid.find("SE"))) == 6


@pytest.mark.parametrize(("walls", "count"), [("", 0), ("#", 2), ("#a", 4), ("^]\\-", 0)])
def test_the_named_symbols_are_the_walls(walls, count):
    assert Grid.parse(MAZE, walls=walls).walls.sum() == count


def test_grids_are_equal_if_walls_and_symbols_are():
    assert Grid.parse(".#", walls="#") == Grid.parse(".#") != Grid.parse("S#", walls="#")
    assert Grid.parse(".#", walls="") != Grid.parse(".#")


def test_a_plain_grid_has_symbols_that_follow_its_walls():
    grid = Grid.from_walls([(2, 0)], 3, 2)
    grid.walls[1, 0] = True
    assert (grid.find("#"), grid[0, 1], grid[1, 1]) == ([(2, 0), (0, 1)], "#", ".")


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (4, 0), (0, 3)])
def test_a_cell_outside_never_wraps(cell):
    grid = Grid.parse(MAZE, walls="#")
    assert cell not in grid and (2, 0) in grid
    with pytest.raises(IndexError, match="outside the 4×3 grid"):
        grid[cell]


@pytest.mark.parametrize("seed", range(60))
def test_several_starts_give_the_distance_to_the_nearest(seed):
    random = Random(seed)
    sides = (101, 120) if seed % 20 == 0 else (1, 40)
    width, height = random.randint(*sides), random.randint(*sides)
    cells, density = sorted(plain.rectangle(width, height)), random.choice([0, 0.2, 0.4])
    walls = {cell for cell in cells if random.random() < density}
    grid, starts = Grid.from_walls(walls, width, height), random.choices(cells, k=seed % 7)
    expected = {}
    for start in starts:
        for cell, steps in plain.distances(set(cells) - walls, start).items():
            expected[cell] = min(steps, expected.get(cell, steps))
    field = grid.distances([*starts, (-1, 0)])
    assert {(x, y): field[y, x] for y, x in np.argwhere(~field.mask)} == expected
    search = bfs([start for start in starts if start not in walls], grid.neighbors)
    assert search.distances == expected
    assert [expected[layer[0]] for layer in search.layers()] == sorted(set(expected.values()))
    for goal in random.sample(sorted(expected), min(3, len(expected))):
        for route in (grid.route(starts, goal), search.path_to(goal)):
            assert route[0] in starts and (route[-1], len(route) - 1) == (goal, expected[goal])
            assert plain.is_walk(route) and not walls & set(route)


def test_a_list_of_two_numbers_is_still_one_cell():
    grid = Grid.parse("...\n...")
    assert grid.route([2, 1], [2, 0]) == [(2, 1), (2, 0)]


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda grid: bfs((0, 0), grid.neighbors, is_goal=(3, 2)), r"state == \(3, 2\)"),
        (lambda grid: bfs((0, 0), grid), "neighbors must be a function"),
        (lambda grid: bfs(((0, 0), []), lambda state: []), "cannot hold a list.*tuple"),
        (lambda grid: bfs((0, 0), lambda cell: [[1, 0]]), "cannot hold a list.*tuple"),
        (lambda grid: bfs([0, 0], grid.neighbors), r"Each item of \[0, 0\] is a start"),
        (lambda grid: bfs([1, 2, 3, 0], lambda tiles: [tiles[::-1]]), r"tuple: \(1, 2, 3, 0\)"),
        (lambda grid: bfs([1, 2, 3, 0], lambda tiles: tiles.index(0)), r"tuple: \(1, 2, 3, 0\)"),
        (lambda grid: bfs(["a", "b"], lambda pair: [pair[1]]), r"tuple: \('a', 'b'\)"),
        (lambda grid: bfs("a", {"a": ["b"]}.get), "'b' is not one of its keys"),
        (lambda grid: bfs("a", lambda vertex: {"a": ["b"]}[vertex]), "must be a key"),
    ],
)
def test_a_slip_in_a_search_names_its_cause(slip, cause):
    with pytest.raises((TypeError, AttributeError, LookupError), match=cause):
        slip(Grid.parse(MAZE, walls="#"))


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: Grid.parse("0101\n0001"), "line 1.*walls="),
        (lambda: Grid.parse(MAZE), "line 1.*walls="),
        (lambda: Grid.parse("...\n.E."), "line 2.*walls="),
        (lambda: Grid.parse("0101\n0001", walls=1), "one string"),
        (lambda: Grid.parse("0123", walls="").find(0), "one string"),
        (lambda: Grid.parse("S..\n.E\n...", walls="#"), "line 2: found a row of 2"),
    ],
)
def test_a_slip_with_a_map_names_its_cause(slip, cause):
    with pytest.raises(InputError, match=cause):
        slip()


@pytest.mark.parametrize(
    "text",
    [
        "Sabqp\nabcry\naccEz",
        "BcAA\n..#b\nS.C.\n.a.G",
        "ABBB\nAAAA\nAAAA",
        "~~~\n~.~\n~~~",
        "-----\n-S-7|\n-----",
        ".,;.\n;;.'",
        "🌲🌲\n.🌲",
        "7",
    ],
)
def test_any_rectangle_is_read_as_it_stands(text):
    indented = "\n    " + text.replace("\n", "\r\n    ") + "\n"
    assert str(Grid.parse(text, walls="")) == str(Grid.parse(indented, walls="")) == text


@pytest.mark.parametrize("text", ["#####\n  # #\n#    \n#####", "###\n   \n###", "abc d\ne fgh"])
def test_a_space_may_be_a_cell(text):
    assert str(Grid.parse(text, walls="")) == text


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("abc\ndef\ngh", 3),
        ("Sab qpo\nabcryx\naccszE", 1),
        ("10,11\n12,13", 1),
        ("Day 5\n=====\nS...E\n.....", 2),
        ("S,.,#\n.,.,E\nEND,,", 3),
    ],
)
def test_what_is_a_rectangle_only_by_chance_is_refused(text, line):
    with pytest.raises(InputError, match=f"line {line}.*mend or delete"):
        Grid.parse(text, walls="#")


def test_a_row_that_spells_a_word_is_still_a_row():
    random = Random(0)
    for _ in range(1000):
        width, height = random.randint(1, 8), random.randint(1, 5)
        alphabets = random.choices([".#", "abcABC", "SG.#abc", "0123456789", "<>^v-=|"], k=height)
        text = "\n".join("".join(random.choices(symbols, k=width)) for symbols in alphabets)
        assert str(Grid.parse(text, walls="")) == text
