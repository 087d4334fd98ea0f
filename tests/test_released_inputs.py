"""What a release's readers took in correctly is still read. They come from git's history."""

import json
import subprocess
import sys
from itertools import product

import pytest
from plain import CASES, ROOT

import gridlib

PAIRS = [line.split(",") for line in (CASES / "memory/example.txt").read_text().split()]
ROWS = {"Valley": (CASES / "valley/small.txt").read_text().split(), "Grid": ["..#..", "#...."]}
PAIR_FORMS = [("", "{x},{y}"), ("", "{x} {y}"), ("", "({x}, {y}),"), ("y;x", "{y};{x};;")]
PAIR_FORMS += [(",x,y", "{n},{x},{y}"), ("| x | y |\n|---|---|", "| {x} | {y} |")]
WORDS = ["Day", "Parts", "Exercise", "input", "MAZE", "NOTES", "Jenny Cox", "origin top left"]
WORDS += ["day24.txt", "Grid_A", "Dec", "Step", "Übung", "Yang Xu", "Trial and error"]
NUMBERS = ["{}", "{} 3", "{}18", "{} 1,2", "13 12 2016 {}", "{} 2024-12-18 10:30", "{} 1-3"]
DRESSES = ["{}", "## {}", '"{}",,', "----\n{}\n----", "{}:\n```"]
READ_ALL = """
import json, sys, gridlib
def is_read(kind, clean, text):
    try:
        return getattr(gridlib, kind).parse(text) == getattr(gridlib, kind).parse(clean)
    except gridlib.InputError:
        return False
print(json.dumps([gridlib.__file__, [is_read(*form) for form in json.load(sys.stdin)]]))
"""


def bodies():
    """Each kind's clean text first, and then other ways to write it."""
    yield "Office", ["1364", "Your puzzle input is 1364.", '"1364",,', "favorite = 1364"]
    for kind, rows in ROWS.items():
        yield kind, ["\n".join(map(form.format, rows)) for form in ["{}", '"{}",', "  `{}`"]]
    tables = [
        [header, *(line.format(n=n, x=x, y=y) for n, (x, y) in enumerate(PAIRS))]
        for header, line in PAIR_FORMS
    ]
    yield "Memory", list(map("\n".join, tables))


@pytest.mark.parametrize("release", ["eb4a603", "2fd7802"])
def test_what_a_release_read_is_still_read(release, tmp_path):
    archive = subprocess.run(["git", "archive", release, "gridlib"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this checkout lacks the release's commit")
    subprocess.run(["tar", "x"], cwd=tmp_path, input=archive.stdout, check=True)
    titles = [dress.format(form.format(w)) for w, form, dress in product(WORDS, NUMBERS, DRESSES)]
    forms = [
        (kind, texts[0], f"{title}\n{text}")
        for kind, texts in bodies()
        for title, text in product(titles, texts)
    ]
    command = [sys.executable, "-c", READ_ALL]
    output = subprocess.check_output(command, cwd=tmp_path, input=json.dumps(forms), text=True)
    source, were_read = json.loads(output)
    assert source.startswith(str(tmp_path.resolve())) and sum(were_read) > len(forms) / 2
    for (kind, clean, text), was_read in zip(forms, were_read):
        if was_read:
            assert getattr(gridlib, kind).parse(text) == getattr(gridlib, kind).parse(clean), text
