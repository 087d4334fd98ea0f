import io
import json
import tomllib
from importlib import metadata

import pytest
from plain import CASES, ROOT

from bfskit.classroom.cli import main

EXAMPLE = CASES / "memory/example.txt"


def run(capsys, *words):
    status = main([str(word) for word in words])
    return status, *capsys.readouterr()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["memory", EXAMPLE], {"size": 7, "count": 12, "steps": 22, "blocking_byte": [6, 1]}),
        (["memory", EXAMPLE, "--count", 21], {"steps": None}),
        (["memory", EXAMPLE, "--size", 9, "--count", 0], {"size": 9, "steps": 16}),
        (["memory", CASES / "memory/full-size.txt"], {"count": 1024, "steps": 278}),
        (["office", 1364], {"steps": 86, "cells": 127}),
        (["office", 10, "--goal", "7,4", "--limit", 49], {"steps": 11, "cells": 149}),
        (["valley", CASES / "valley/small.txt", "--trips", 2], {"arrivals": [21, 47]}),
    ],
)
def test_json(capsys, words, expected):
    status, out, _ = run(capsys, "solve", *words, "--json")
    assert status == 0 and expected.items() <= json.loads(out).items()


def test_standard_input_and_the_settings_used(capsys, monkeypatch):
    saved = io.BytesIO((CASES / "saved/memory-utf16.txt").read_bytes())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(saved))
    _, out, _ = run(capsys, "solve", "memory", "-")
    assert "7x7" in out and "after 12 bytes: 22" in out and "6,1" in out


def test_no_route_is_a_result(capsys):
    status, out, err = run(capsys, "solve", "valley", CASES / "valley/no-way-back.txt")
    assert (status, err) == (0, "") and "trip: 14" in out and "no route on trip 2" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["memory", CASES / "refused/memory-typo.txt"], "memory-typo.txt, line 4"),
        (["memory", EXAMPLE, "--count", 26], "example.txt: found a byte count of 26"),
        (["memory", CASES], "cannot read"),
        (["office", -3], "0 or more"),
        (["office", 1364, "--max-states", 9], "larger --max-states"),
        (["valley", CASES / "valley/small.txt", "--trips", 0], "number of trips"),
    ],
)
def test_errors(capsys, words, cause):
    status, out, err = run(capsys, "solve", *words)
    assert (status, out) == (1, "") and cause in err


def test_a_skipped_title_is_shown_beside_the_answers(capsys, tmp_path):
    (tmp_path / "titled.txt").write_text(f"My second try\n{EXAMPLE.read_text()}")
    for form in ([], ["--json"]):
        _, out, _ = run(capsys, "solve", "memory", tmp_path / "titled.txt", *form)
        assert "My second try" in out and "22" in out


def test_the_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"gridlib {metadata.version('bfs-teaching-kit')}\n"


def test_requirements_and_pyproject_agree():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    # The rest of the dependencies come with these, and need no bounds of their own.
    bounded = [package for package in project["dependencies"] if ">" in package]
    assert sorted(line for line in lines if line[0] not in "#-") == sorted(bounded)
