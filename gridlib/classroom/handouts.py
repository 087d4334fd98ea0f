"""Write each student's inputs, and the teacher's answer key.

A student's inputs depend only on the seed and that student. The exception is the rare clash of two
offices, where the later student draws again; class.json records who did, so that it stays that way.
"""

import csv
import io
import json
from collections.abc import Callable, Hashable, Sequence
from itertools import count
from pathlib import Path

from gridlib import Memory, Office, Valley, bfs
from gridlib.answers import memory_answers, office_answers, valley_answers
from gridlib.classroom.files import Writer
from gridlib.classroom.roster import Student
from gridlib.errors import naming, unexpected
from gridlib.generators import memory_input, office_input, valley_input

FORMAT = 1


def write_class(
    students: Sequence[Student], seed: str, folder: Path, progress: Callable[[int], None]
) -> str:
    record, key = folder / "teacher" / "class.json", folder / "teacher" / "answer_key.csv"
    draws = office_draws(
        [student.identity for student in students], seed, _read_draws(record, seed)
    )
    _replace(record, json.dumps({"format": FORMAT, "seed": seed, "office_draws": draws}).encode())
    writer, rows = Writer(folder / "students"), []
    for done, student in enumerate(students, start=1):
        own_seed = json.dumps([seed, student.identity])
        inputs = {
            "memory": memory_input(own_seed),
            "office": _office_text(seed, student.identity, draws[student.identity]),
            "valley": valley_input(own_seed),
        }
        for puzzle, text in inputs.items():
            writer.write(f"{student.folder}/{puzzle}.txt", text)
        rows.append(_key_row(student, inputs))
        progress(done)
    return f"{writer}\n{_write_key(key, rows)}"


def office_draws(identities: Sequence[str], seed: str, earlier: dict[str, int]) -> dict[str, int]:
    """Which draw each student gets, so that no two have both the same maze and the same goal."""
    draws = dict(earlier)
    taken = {_fingerprint(_office_text(seed, *item)) for item in earlier.items()}
    for identity in (identity for identity in identities if identity not in earlier):
        for draw in count():
            fingerprint = _fingerprint(_office_text(seed, identity, draw))
            if fingerprint not in taken:
                break
        taken.add(fingerprint)
        draws[identity] = draw
    return draws


def _office_text(seed: str, identity: str, draw: int) -> str:
    return office_input(json.dumps([seed, identity, draw]))


def _fingerprint(text: str) -> Hashable:
    """Different numbers can give the same maze, so compare what the walker sees."""
    office = Office.parse(text)
    return office.goal, frozenset(bfs(office.start, office.neighbors, max_steps=50).distances)


def _read_draws(record: Path, seed: str) -> dict[str, int]:
    if not record.exists():
        return {}
    with naming(record):
        try:
            saved = json.loads(record.read_bytes())
            version, saved_seed, draws = saved["format"], saved["seed"], dict(saved["office_draws"])
        except (ValueError, KeyError, TypeError):
            raise unexpected("a damaged record", "the file as gridlib wrote it") from None
        if version != FORMAT:
            raise unexpected(f"format {version}", f"format {FORMAT} (is your gridlib older?)")
        if saved_seed != seed:
            raise unexpected("a class made with another seed", "the same seed, or a new folder")
    return draws


def _key_row(student: Student, inputs: dict[str, str]) -> dict[str, object]:
    memory = memory_answers(Memory.parse(inputs["memory"])).values
    office = office_answers(Office.parse(inputs["office"])).values
    arrivals = valley_answers(Valley.parse(inputs["valley"])).values["arrivals"]
    return {
        "name": _as_text(student.name),
        "id": _as_text(student.label),
        "folder": student.folder,
        "memory_steps": memory["steps"],
        # In brackets, since some spreadsheets would read 6,1 as a decimal.
        "memory_blocking_byte": memory["blocking_byte"],
        "office_goal": office["goal"],
        "office_steps": office["steps"],
        "office_cells": office["cells"],
        "valley_one_trip": arrivals[0],
        "valley_three_trips": arrivals[2],
    }


def _as_text(cell: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def _write_key(key: Path, rows: list[dict[str, object]]) -> str:
    table = io.StringIO()
    writer = csv.DictWriter(table, list(rows[0]), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    content = table.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents
    news = f"The answer key is {key}. Hand out only the folders in students."
    if key.exists() and key.read_bytes() != content:
        backups = (key.with_name(f"answer_key_earlier_{n}.csv") for n in count(1))
        backup = key.rename(next(path for path in backups if not path.exists()))
        news += f"\nThe earlier key is kept as {backup.name}."
    _replace(key, content)
    return news


def _replace(path: Path, content: bytes) -> None:
    """Write all or nothing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(content)
    draft.replace(path)
