"""Ordinary files read as the clean one does. Any other is refused with its cause."""

import json
from random import Random

import pytest
from plain import CASES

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
    "accents": lambda text: f"Entrée d’André\n{text}",
    "quoted": lambda text: "".join(f'"{line}"\n' for line in text.split()),
}


@every_reader
@pytest.mark.parametrize("form", SAVED)
def test_forms_in_every_encoding(reader, form, tmp_path):
    text, clean = SAVED[form](CLEAN[reader]), reader.parse(CLEAN[reader])
    assert reader.parse(text) == clean
    for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]:
        (tmp_path / "input").write_bytes(text.encode(encoding, "ignore"))
        assert reader.load(tmp_path / "input") == clean, encoding


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", "{x} {y}"),
        ("", "{x}\t{y}"),
        ("", "[{x}, {y}],"),
        ("", "{x}.0,{y}.0"),
        ("sep=;\nX;Y", "{x};{y};;"),
        ('"x","y"', '"{x}","{y}"'),
        ("y,x", "{y},{x}"),
        ("Y position\tX position", "{y}\t{x}"),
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
        (Memory, "```\n1,1\n```\n2,2", "line 4.*fence"),
        (Memory, "1,1\n" + "9" * 5000 + ",1", "line 2"),
        (Memory, "x,y\nn/a,4\n1,1", "line 2: found 'n/a,4'"),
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
        (b"<!DOCTYPE html>\n<p>\n1364", "error page"),
        (b"Error\n404", "error page"),
        (b"500 Internal Server Error", "error page"),
    ],
)
def test_files_that_are_no_input(reader, content, cause):
    with pytest.raises(InputError, match=cause):
        reader.parse(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: cannot read"):
        Grid.load(tmp_path / "absent.txt")


def test_a_size_and_a_count_are_checked():
    with pytest.raises(InputError, match=r"line 6: found the cell 6,3.*6×6"):
        Memory.parse(CLEAN[Memory], size=6)
    with pytest.raises(InputError, match="byte count of 26; expected at most 25"):
        Memory.parse(CLEAN[Memory]).steps_after(26)


@pytest.mark.parametrize("text", ["Your puzzle input was `1364`.", "favorite=1364", "Day 13\n1364"])
def test_office_sentences(text):
    assert Office.parse(text) == Office(1364)


def test_an_office_file_may_set_the_goal():
    assert Office.parse("10\ngoal: 7,4") == Office(10, goal=(7, 4))


@every_reader
def test_arbitrary_input_gives_a_result_or_an_input_error(reader):
    random, outcomes = Random(7), set()
    scraps = [*"0123456789,;.#<>^v()[]\"'`|-xy \t\n\r\0\ud800²٣", "```", "&#00;", "goal:", "x,y\n"]
    for _ in range(1500):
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
