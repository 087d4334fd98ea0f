"""Words above or below the data are skipped and shown, unless they could be data or a setting."""

import json

import pytest
from plain import CASES

from gridlib import Grid, InputError, Memory, Office, Valley

TITLES = json.loads((CASES / "titles.json").read_text(encoding="utf-8"))
KINDS = {
    "memory": (Memory.parse, (CASES / "memory/example.txt").read_text()),
    "spaced memory": (Memory.parse, "5 4\n4 2\n2 0\n"),
    "office": (Office.parse, "1364\ngoal: 7,4\n"),
    "valley": (Valley.parse, (CASES / "valley/small.txt").read_text()),
    "grid": (Grid.parse, "..#.\n#...\n..#.\n"),
    "maze": (lambda text: Grid.parse(text, walls="#"), "S.#...\n#...#.\n..#..E\n"),
}
MAPS = ["valley", "grid", "maze"]


def with_line(kind, side, line):
    parse, clean = KINDS[kind]
    return parse(f"{line}\n{clean}" if side == "above" else f"{clean}{line}\n")


def lines(group):
    return [(side, line) for side in ("above", "below") for line in TITLES[side][group]]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("side", "line"), lines("skipped"))
def test_words_are_skipped_and_shown(kind, side, line):
    parse, clean = KINDS[kind]
    puzzle = with_line(kind, side, line)
    assert (puzzle, puzzle.skipped) == (parse(clean), (line,))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("side", "line"), lines("ambiguous"))
def test_an_ambiguous_line_is_shown_or_refused_with_the_remedy(kind, side, line):
    parse, clean = KINDS[kind]
    try:
        puzzle = with_line(kind, side, line)
    except InputError as error:
        assert line in str(error) and "mend or delete" in str(error)
    else:
        assert (puzzle, puzzle.skipped) == (parse(clean), (line,))


DOUBTFUL = {
    "memory": ["2,", "2,O", "l,0", "2,0 # last", "5.0x4.0", "size: 9", "7 by 7", "y first", "j, i"],
    "spaced memory": ["2 O", "2 nan", "two 0", "2 0 last", "2.0e+00 O.0e+00"],
    "office": ["l364", "mine: 1350", "goal: O,4", "Goal (7- 4)", "Ziel 7,4", "within 20 steps"],
    "valley": ["#S#######", "######E#"],
    "grid": ["..E.", "XXXX", "xoox", "..#. is the last row of the map", "1011"],
    "maze": ["..#..", "S.#...#", "..E"],
}


@pytest.mark.parametrize("side", ["above", "below"])
@pytest.mark.parametrize(("kind", "line"), [(k, line) for k in DOUBTFUL for line in DOUBTFUL[k]])
def test_what_could_be_data_or_a_setting_is_never_skipped(kind, side, line):
    with pytest.raises(InputError, match="mend or delete that line") as caught:
        with_line(kind, side, line)
    assert caught.value.line == (1 if side == "above" else KINDS[kind][1].count("\n") + 1)


@pytest.mark.parametrize("kind", KINDS)
def test_words_inside_the_data_are_refused(kind):
    parse, clean = KINDS[kind]
    with pytest.raises(InputError, match="line 2"):
        parse(clean.replace("\n", "\nand some more\n", 1))


@pytest.mark.parametrize("kind", MAPS)
@pytest.mark.parametrize("gap", [*TITLES["separators between a map's cells"], ", ", '","'])
def test_a_map_may_have_a_column_to_each_cell(kind, gap):
    parse, clean = KINDS[kind]
    end = '"' if '"' in gap else ""
    text = "".join(f"{end}{gap.join(row)}{end}\r\n" for row in clean.split())
    assert parse(text) == parse(f"## Day 24\n{text}The end") == parse(clean)


@pytest.mark.parametrize("text", ["#,.\n#,,#\n#,.", "#,.\n#,..\n#,.", "#####\n# # #\n#####"])
def test_an_empty_or_double_cell_is_never_closed_up(text):
    with pytest.raises(InputError, match=r"line 2.*column 2"):
        Grid.parse(text)


def test_files_that_are_easy_to_misread():
    folder = CASES / "misread"
    with pytest.raises(InputError, match="line 1"):
        Grid.load(folder / "grid-first-row.txt")
    assert Memory.load(folder / "memory-trial-title.txt").cells == ((0, 2), (1, 0), (2, 1))
    assert Memory.load(folder / "memory-y-val.txt").cells == ((2, 0), (0, 1), (2, 2))
    for name in ("office-goal-brackets.txt", "office-target.txt"):
        assert Office.load(folder / name) == Office(10, goal=(7, 4))
