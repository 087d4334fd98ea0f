"""A map of any symbols is read as it was drawn, or refused. It never becomes another map."""

import json
import re
from random import Random
from textwrap import indent

import plain
import pytest

from gridlib import Grid, InputError

SAMPLES = json.loads((plain.CASES / "maps.json").read_text())
SOKOBAN = """\
    #####
    #   #
  ###$  ##
  #  $ . #
### # ## ####
#.  @       #
#############"""


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["what"])
def test_samples(sample):
    try:
        grid = Grid.parse(sample["text"], walls=sample["walls"])
    except InputError as error:
        assert sample["may_refuse"] and error.line
    else:
        assert [grid.width, grid.height] == sample["size"]
        assert len(grid.route(*grid.find("A"), *grid.find("B"))) - 1 == sample["steps_from_A_to_B"]


def table(rows, separator=",", floor="."):
    return "\n".join(separator.join(cell.replace(".", floor) for cell in row) for row in rows)


def numbered(rows):
    return [[str(number), *row] for number, row in enumerate(rows)]


def with_spaces(rows):
    return "\n".join(rows).replace(".", " ")


def markdown(rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


ALWAYS_READ = {
    "plain": "\n".join,
    "titled and fenced": lambda rows: "## Maze 3\n```\n" + "\n".join(rows) + "\n```\nThe end",
    "indented": lambda rows: "\n" + indent("\n".join(rows), "    ") + "\n    ",
    "quoted": lambda rows: "[\n" + "".join(f'  "{row}",\n' for row in rows) + "]",
    "quoted in an e-mail": lambda rows: indent("\n".join(rows), "> "),
    "corrected by a word processor": lambda rows: "\n".join(rows).replace("...", "…"),
    "with the marks that follow emoji": lambda rows: "\n".join(rows).replace("#", "#\ufe0f"),
    "in one column": lambda rows: "".join(f",{row},,\n" for row in rows),
    "commas": table,
    "spaced": lambda rows: table(rows, " "),
    "blank cells": lambda rows: table(rows, ";", floor="") + "\n",
    "blank cells, from Excel": lambda rows: f"sep=,\r\n{table(rows, floor='')}\r\n \r\n",
    "blank cells with tabs": lambda rows: table(rows, "\t", floor="") + "\n",
}
READ_OR_REFUSED = {
    "spaces": with_spaces,
    "spaces, indented": lambda rows: indent(with_spaces(rows), "  ", lambda line: True),
    "spaces, spaced": lambda rows: table(rows, " ", floor=" "),
    "spaces, titled": lambda rows: f"My maze\n{with_spaces(rows)}",
    "blank cells, titled": lambda rows: "My maze,,\n" + table(rows, floor=""),
    "a header": lambda rows: table([map(str, range(len(rows[0]))), *rows]),
    "a header of letters": lambda rows: table(["ABCDEFGHI"[: len(rows[0])], *rows]),
    "an index": lambda rows: table(numbered(rows)),
    "both": lambda rows: table([["", *map(str, range(len(rows[0])))], *numbered(rows)]),
    "words beside": lambda rows: table([[*row, "row"] for row in rows]),
    "a note on the first row": lambda rows: table([[*rows[0], "my way"], *rows[1:]]),
    "a note on the last row": lambda rows: table([*rows[:-1], [*rows[-1], "my way"]]),
    "a list": repr,
    "a list of lists": lambda rows: repr([list(row) for row in rows]).replace("], ", "],\n "),
    "an assigned list": lambda rows: "maze = " + repr(rows).replace(", ", ",\n "),
    "markdown": markdown,
}


def random_rows(random):
    width, height = random.randint(4, 8), random.randint(3, 6)
    cells = random.choices(".#", weights=[3, 2], k=width * height)
    for place, symbol in zip(random.sample(range(len(cells)), 5), "SE#.."):
        cells[place] = symbol
    return ["".join(cells[y * width : (y + 1) * width]) for y in range(height)]


def steps_across(grid):
    route = grid.route(*grid.find("S"), *grid.find("E"))
    return None if route is None else len(route)


@pytest.mark.parametrize("form", ALWAYS_READ)
def test_ordinary_forms_are_read(form):
    random = Random(form)
    for _ in range(100):
        rows = random_rows(random)
        grid = Grid.parse(ALWAYS_READ[form](rows), walls="#")
        assert str(grid).replace(" ", ".").split() == rows


@pytest.mark.parametrize("form", READ_OR_REFUSED)
def test_no_form_changes_a_route(form):
    random = Random(form)
    for _ in range(100):
        rows = random_rows(random)
        try:
            grid = Grid.parse(READ_OR_REFUSED[form](rows), walls="#")
        except InputError as error:
            assert error.line
            continue
        assert steps_across(grid) == steps_across(Grid.parse("\n".join(rows), walls="#")), rows


@pytest.mark.parametrize(
    "text",
    [
        SOKOBAN,
        f"Level 1\n\n{SOKOBAN}\n\nAuthor: unknown\n",
        f"; 1\n\n{SOKOBAN}",
        f"Maze #3\n{SOKOBAN}\nLegend: # is a wall",
        indent(SOKOBAN, "\t"),
        f"{SOKOBAN}  \r\n",
    ],
)
def test_short_rows_are_filled_with_spaces(text):
    rows = str(Grid.parse(text, walls="#")).split("\n")
    assert rows == [row.ljust(13) for row in SOKOBAN.split("\n")]


def test_space_round_a_wall_with_one_gap_is_dropped():
    maze = "# ###\n  # #\n#    \n### #"
    assert str(Grid.parse("\n" + indent(maze, "    ") + "\n\n", walls="#")) == maze


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A  \n # \n## \nB  \n", "line 1: found spaces after"),
        (" A#\n ##\n B#", "line 1: found spaces before"),
        ("\nA#B\n # ", "line 1: found a line above"),
        ("#A#\n# #\n\n#B#", "line 3: found a blank line in"),
        (f"2024-12-18\n{SOKOBAN}", "line 1: found '2024-12-18'"),
        ("2024-12-18\nabc\ndef", "line 1: found '2024-12-18'"),
        ("12 15\n14 18", "line 1: found the number '12'"),
        ("0.0 1.0\n0.0 0.0", "line 1: found the number '0.0'"),
        ("[[False  True]\n [False False]]", "line 1: .*source code"),
        (repr("S.#\n..E"), "line 1: .*source code"),
        ("2 4\nS..#\n.#.E", "line 1: .*size"),
        ("3 2\n0 1 0\n0 0 0", "line 1: .*size"),
        ("3 3\n010\n010\n000", "line 1: .*size"),
        ("####\n#@.#\n####\n\n<^>v", "line 5: .*after a blank line"),
        ("#####\n#S  #  <- start\n#####", "line 2: .*longer than other rows"),
        ("..#.\n.S .#.\n..#E", "line 2"),
        ("#####\n    #S  #\n    #####", "line 1: .*indented less"),
        ("Level\n#####\n#A B#\n#####", "line 1: found 'Level'"),
        ("0123\nS..#\n.#.E", "line 1: .*label for each column"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Grid.parse(text, walls="#")


@pytest.mark.parametrize("options", [{}, {"walls": "#"}])
def test_the_advice_names_the_maps_own_wall(options):
    maze = "%%%%%\n%A%B%\n% % %\n%   %\n%%%%%\n"
    with pytest.raises(InputError) as caught:
        Grid.parse(maze, **options)
    advised = re.search('walls="(.+?)"', str(caught.value))[1]
    assert len(Grid.parse(maze, walls=advised).route((1, 1), (3, 1))) == 7


@pytest.mark.parametrize(("text", "walls"), [("0010\n0000\n0100", "1"), ("1191\n1121\n3111", "")])
def test_the_advice_for_a_map_of_digits(text, walls):
    with pytest.raises(InputError, match=f'walls="{walls}"'):
        Grid.parse(text)


@pytest.mark.parametrize(
    "text", ["S..\n...\n..E", "111\n191\n111", "AAA\nABA\nAAA", "SG.\n...\nS.S"]
)
def test_a_field_needs_no_wall(text):
    assert not Grid.parse(text, walls="#").walls.any()
