"""Ordinary files read as the clean one does. Any other is refused with its cause."""

import html
import json
from pathlib import Path
from random import Random

import numpy as np
import pytest
from plain import CASES

from bfskit.answers import office_answers
from gridlib import Grid, InputError, Memory, Office, Valley

FORMS = json.loads((CASES / "forms.json").read_text())
PUZZLES = {"memory": Memory, "office": Office, "valley": Valley}
CLEAN = {
    Memory: (CASES / "memory/example.txt").read_text(),
    Valley: (CASES / "valley/small.txt").read_text(),
    Office: "1364\n",
    Grid: "..#.\n#...\n..#.\n",
}
PAIRS = [line.split(",") for line in CLEAN[Memory].split()]
every_reader = pytest.mark.parametrize("reader", CLEAN)


@pytest.mark.parametrize("form", FORMS["same_result"], ids=lambda form: form["file"])
def test_saved_samples(form):
    reader, same = PUZZLES[form["puzzle"]], form["same_as"]
    expected = Office(same) if reader is Office else reader.load(CASES / same)
    assert reader.load(CASES / form["file"]) == expected


CAUSES = {
    "memory-login": "line 1: .*log-in",
    "memory-cut-short": "line 25: .*cut short",
    "memory-typo": "line 4: found '3,O'",
    "memory-first-line-typo": "line 1: found '5,x'",
    "memory-negative": "line 5: .*outside the grid",
    "memory-huge": "line 26: .*limit",
    "memory-wrong-puzzle": "line 1: .*looks like a valley map",
    "office-two-numbers": "line 2: .*second number",
    "valley-ragged": "line 3: found a row of 8 cells; expected 9",
    "valley-cut-short": "line 5: .*bottom wall is missing",
    "valley-no-gate": "line 1: found no entrance",
}


@pytest.mark.parametrize("form", FORMS["refused"], ids=lambda form: form["file"])
def test_refused_samples(form):
    path = CASES / form["file"]
    with pytest.raises(InputError, match=f"{path.name}, {CAUSES[path.stem]}"):
        PUZZLES[form["puzzle"]].load(path)


SAVED = {
    "cr": lambda text: text.replace("\n", "\r"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "no final newline": str.rstrip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "odd spaces": lambda text: "\t" + text.replace("\n", " \xa0\n\xa0 "),
    "escaped": lambda text: text.replace(">", "&gt;").replace("<", "&#60;"),
    "fence": lambda text: f"Mine:\n```text\n{text}```\n",
    "title": lambda text: f"Advent of Code 2024, day 18\n=====\n{text}",
    "heading": lambda text: f"### Day 24\n{text}",
    "a title as wide as the map": lambda text: f"maze\n{text}",
    "a title that names the axes": lambda text: f"Cells (x,y)\n{text}",
    "accents": lambda text: f"Entrée d’André\n{text}",
    "a title with an alarming word": lambda text: f"Trial and error\n{text}",
    "saved by a browser": lambda text: (
        '<html><head><meta name="color-scheme" content="light dark"></head><body>'
        f'<pre style="white-space: pre-wrap;">{html.escape(text)}</pre></body></html>'
    ),
    "quoted": lambda text: "".join(f'"{line}"\n' for line in text.split()),
}


@every_reader
@pytest.mark.parametrize("form", SAVED)
def test_forms_in_every_encoding(reader, form, tmp_path):
    text, clean = SAVED[form](CLEAN[reader]), reader.parse(CLEAN[reader])
    assert reader.parse(text) == clean
    for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]:
        (tmp_path / "input").write_bytes(text.encode(encoding, "ignore"))
        assert reader.load(tmp_path / "input") == clean, encoding
    assert reader.parse(f"\ufeff{text}".encode("utf-16-be")) == clean


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", "{x} {y}"),
        ("", "{x}\t{y}"),
        ("", "[{x}, {y}],"),
        ("", "{x}.0,{y}.0"),
        ("# x y", "{x}.000000000000000000e+00 {y}E+00"),
        ("sep=;\nX;Y", "{x};{y};;"),
        ('"x","y"', '"{x}","{y}"'),
        ("y,x", "{y},{x}"),
        ("Y position\tX position", "{y}\t{x}"),
        ("Y_VAL X_VAL", "{y} {x}"),
        ("yloc xloc", "{y} {x}"),
        ("rownum colnum", "{y} {x}"),
        ("posY posX", "{y} {x}"),
        ("Coordinates (y, x)", "{y} {x}"),
        ("y1,x1", "{y},{x}"),
        ("byte_y;byte_x", "{y};{x}"),
        ("Y (from the top)\tX (from the left)", "{y}\t{x}"),
        ("row_idx col_idx", "{y} {x}"),
        ("row,x,y", "{n},{x},{y}"),
        ("row,col", "{y},{x}"),
        (",x,y", "{n},{x},{y}"),
        ("byte,y,x", "{n},{y},{x}"),
        ("| x | y |\n|---|---|", "| {x} | {y} |"),
    ],
)
def test_pairs(header, line):
    lines = [line.format(n=n, x=x, y=y) for n, (x, y) in enumerate(PAIRS)]
    assert Memory.parse("\n".join([header, *lines])) == Memory.parse(CLEAN[Memory])


def test_a_python_list_of_pairs():
    assert Memory.parse("[(1, 0), (2, 1)]").cells == ((1, 0), (2, 1))


FIRST_LINES = ["5", "5,", "x,4", "five,4", "five 4", "5.4", "5,4,3", "(5, 4", "first: 5,4", "#5,4"]
UNCLEAR = ["71", "7x7", "size: 7", "7,7", "down,across", "Bytes as y then x", "a,b"]
UNCLEAR += ["down across", "Y first", "order: yx"]


@pytest.mark.parametrize("first", FIRST_LINES + UNCLEAR)
def test_a_doubtful_first_line_is_never_skipped(first):
    with pytest.raises(InputError) as caught:
        Memory.parse(f"{first}\n{CLEAN[Memory]}")
    assert caught.value.line == 1


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (Memory, "0,5,4\n1,4,2", "index column"),
        (Memory, "n,x,y\n2,0,1\n1,1,1", "line 3.*landing order"),
        (Memory, "```\n1,1\n```\n2,2", "line 3.*delete that line"),
        (Memory, "1,1\n" + "9" * 5000 + ",1", "line 2"),
        (Memory, "x,y\nn/a,4\n1,1", "line 2: found 'n/a,4'"),
        (Memory, "x,y,note\n1,1,checked", "line 2.*third column"),
        (Memory, "1,1\n1.5e+00,1", "line 2"),
        (Memory, "x,y", "header and nothing"),
        (Memory, "1364", "favorite number"),
        (Office, "1,364", "no separators"),
        (Office, "-5", "0 or more"),
        (Office, "Your puzzle input is -5.", "0 or more"),
        (Office, "Day 13", "whole number"),
        (Office, "mine 1350\n1364", "line 1"),
        (Office, "9" * 5000, "5,000 digits"),
        (Office, CLEAN[Memory], "falling bytes"),
        (Grid, "..x.\n....", "line 1"),
        (Office, "start: 3,3\n10", "line 1"),
        (Office, "goal_x: 7\ngoal_y: 4\n10", "line 1"),
        (Office, "limit 20\n10", "line 1"),
        (Office, "goal: y=4, x=7\n10", "line 1"),
        (Office, "walk to 7,4\n10", "line 1"),
        (Office, "goal: -7,4\n10", "line 1"),
        (Grid, "XXX.\n..#.\n....", "line 1"),
        (Grid, "xoox\n..#.\n....", "line 1"),
        (Grid, "SOXE\n..#.\n....", "line 1"),
        (Grid, "****\n..#.\n....", "line 1"),
        (Grid, "Mine\nXXX\n..#.", "line 2"),
        (Valley, "<body>\n<pre>#.###\n#..#\n###.#</pre>", "line 3: found a row of 4"),
        (Grid, ",#,.\n#,.,", "line 1"),
        (Grid, "..abc.\n......", "line 1"),
        (Grid, CLEAN[Valley], "line 2.*valley map"),
        (Valley, "#..##\n#...#\n###.#", "line 1: found 2 gaps"),
        (Valley, ".####\n#...#\n###.#", "corner"),
        (Valley, "#.###\n....#\n###.#", "line 2"),
        (Valley, "#.###\n#.#.#\n###.#", "line 2"),
        (Valley, "#.###\n#...#\n#####", "line 3: found no exit"),
        (Valley, "#.###\n#...#\n#...#", "bottom wall is missing"),
        (Valley, CLEAN[Memory], "falling bytes"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_refusals(reader, text, cause):
    with pytest.raises(InputError, match=cause):
        reader.parse(text)


@every_reader
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"PK\x03\x04", "Excel"),
        (b"{\\rtf1\\ansi\n1364\n}", "rich-text"),
        (b"<!DOCTYPE html>\n<p>\n1364", "web page.*save it as text"),
        (b"<html><body><p>For example:</p><pre>1364</pre></body></html>", "web page"),
        (b"", "empty"),
        ("1,1\n".encode("utf-16")[:-1], "binary"),
        ("1,1\n".encode("utf-16-le"), "binary.*UTF-8"),
        (b"404 Not Found", "error page"),
        (b"500 Internal Server Error", "error page"),
    ],
)
def test_files_that_are_no_input(reader, content, cause):
    with pytest.raises(InputError, match=cause):
        reader.parse(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: cannot read"):
        Grid.load(tmp_path / "absent.txt")


def test_a_path_from_the_folder_above_gets_a_hint(monkeypatch):
    monkeypatch.chdir(CASES / "valley")
    with pytest.raises(InputError, match=r'try "\.\./memory/example\.txt"'):
        Memory.load("memory/example.txt")


def test_a_size_and_a_count_are_checked():
    with pytest.raises(InputError, match=r"line 6: found the cell 6,3.*6×6"):
        Memory.parse(CLEAN[Memory], size=6)
    with pytest.raises(InputError, match="byte count of 26; expected at most 25"):
        Memory.parse(CLEAN[Memory]).steps_after(26)


@pytest.mark.parametrize(
    "text",
    ["Your puzzle input was `1364`.", "FAVORITE_NUMBER = 1364", "favorite=1364", "Day 13\n1364"],
)
def test_office_sentences(text):
    assert Office.parse(text) == Office(1364)


GOALS = ["goal: 7,4", "goal: [7, 4]", "target: 7,4", "Goal 7 4", "GOAL;7;4", "exit at x=7, y=4."]


@pytest.mark.parametrize("title", ["Parts 1,2", "Day 13 part 1 2", "Dec 13, 16", "Step 1: input"])
def test_a_numbered_title_is_no_goal(title):
    office = Office.parse(f"{title}\n10")
    assert (office.favorite, office.goal, office.skipped) == (10, (31, 39), (title,))


@pytest.mark.parametrize("goal", GOALS)
def test_an_office_file_may_set_the_goal(goal):
    for text in (f"10\n{goal}", f"{goal}\n10"):
        office = Office.parse(text)
        assert (office.goal, office.steps_to(office.goal), office.skipped) == ((7, 4), 11, ())


@every_reader
def test_a_puzzle_knows_its_file_and_its_titles(reader, tmp_path):
    (tmp_path / "mine.txt").write_text(f"Maze\n====\nDay 5\n{CLEAN[reader]}")
    loaded, clean = reader.load(tmp_path / "mine.txt"), reader.parse(CLEAN[reader])
    assert (loaded.source, loaded.skipped) == ("mine.txt", ("Maze", "Day 5"))
    assert (clean.source, clean.skipped) == ("", ())
    assert loaded == clean


def test_titles_are_shown_beside_the_answers():
    answers = office_answers(Office.parse("Day 13\n1364"))
    assert answers.lines[-1] == "Skipped as a note: 'Day 13'"
    assert answers.values["skipped"] == ("Day 13",)
    assert "skipped" not in office_answers(Office(1364)).values


@every_reader
def test_the_wrong_call_names_the_right_one(reader):
    for call, argument, advice in [
        (reader.parse, CLEAN[reader].split() * 500, r"join\(rows\)"),
        (reader.parse, Path("day18.txt"), "call load"),
        (reader.parse, "day18.txt", "call load"),
        (reader.parse, "data/mine/input", "call load"),
        (reader.load, CLEAN[reader] * 500, "call parse"),
        (reader.load, "", "cannot read"),
        (reader.load, "13,50", "call parse"),
    ]:
        with pytest.raises(InputError, match=advice) as caught:
            call(argument)
        assert len(str(caught.value)) < 200


@pytest.mark.parametrize("path", ["absent.txt", 1350, CASES / "refused/memory-typo.txt"])
def test_a_load_error_gives_a_notebook_one_line_in_place_of_a_traceback(path):
    with pytest.raises(InputError) as caught:
        Memory.load(path)
    assert caught.value._render_traceback_() == [f"InputError: {caught.value}"]


ROWS = [list("..#"), list("...")]


@pytest.mark.parametrize("rows", [ROWS, np.array(ROWS, dtype=object), [[0, 0, 1], [0, 0, 0]]])
def test_a_grid_from_rows(rows):
    assert str(Grid(rows)) == "..#\n..."


@pytest.mark.parametrize(
    "rows",
    [[["0", "1"]], [list("S.#")], [[0, 1], [0]], [(1, 2), (3, 4)], [[None, 1]], "..#", {(0, 1)}],
    ids=str,
)
def test_rows_that_are_no_map(rows):
    with pytest.raises(InputError, match="equal lists"):
        Grid(rows)


@pytest.mark.parametrize("cell", [("1", "0"), "10", (0.5, 0), (1, 0, 0), {1, 0}, None], ids=repr)
def test_what_is_no_cell_is_never_taken_for_no_route(cell):
    grid = Grid(ROWS)
    for call in [
        Office(10).steps_to,
        grid.distances,
        lambda cell: grid.route((0, 0), cell),
        lambda cell: Office(10, goal=cell),
        lambda cell: Memory([cell], 3),
        lambda cell: Grid.from_walls([cell], 3, 2),
    ]:
        with pytest.raises(InputError, match="two whole numbers"):
            call(cell)


@pytest.mark.parametrize("cell", [[7, 4], (7.0, 4.0), np.array([7, 4], dtype=np.int8)], ids=repr)
def test_any_pair_of_whole_numbers_is_a_cell(cell):
    assert Office(10).steps_to(cell) == 11
    assert Memory([cell], 8).cells == ((7, 4),)


@every_reader
def test_arbitrary_input_gives_a_result_or_an_input_error(reader):
    random, outcomes = Random(7), set()
    scraps = [*"0123456789,;.#<>^v()[]\"'`|-xy \t\n\r\0\ud800²٣", "```", "&#00;", "goal:", "x,y\n"]
    for _ in range(400):
        pieces = list(CLEAN[reader] if random.random() < 0.7 else "")
        for _ in range(random.randint(1, 6)):
            at = random.randint(0, len(pieces))
            pieces[at : at + random.randint(0, 2)] = random.choice(scraps)
        text = "".join(pieces)
        encoded = text.encode(random.choice(["utf-8", "utf-16"]), "ignore")
        for content in (text, encoded[: random.randint(0, 200)], random.randbytes(9)):
            try:
                outcomes.add(type(reader.parse(content)))
            except InputError:
                outcomes.add(InputError)
    assert outcomes == {reader, InputError}


def test_an_office_loads_from_its_number_unless_a_file_has_that_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Office.load(1358) == Office.load("1358") == Office(1358)
    Path("1358").write_text("10")
    assert (Office.load(1358), Office.load("1358")) == (Office(1358), Office(10))
