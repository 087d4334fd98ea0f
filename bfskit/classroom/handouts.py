"""Write each student's inputs, and the teacher's answer key.

A student's inputs depend only on the seed and that student. The exception is the rare clash of two
offices, where the later student draws again; class.json records who did, so that it stays that way.
"""

import csv
import json
from collections.abc import Hashable, Sequence
from itertools import count
from pathlib import Path

from bfskit.answers import memory_answers, office_answers, valley_answers
from bfskit.classroom.roster import Student, counted
from bfskit.classroom.writer import Writer, write_sheet
from bfskit.saving import write_whole
from gridlib import Memory, Office, Valley, bfs
from gridlib.errors import naming, quote, unexpected
from gridlib.generators import memory_input, office_input, valley_input

FORMAT = 1


def write_class(students: list[Student], seed: str, folder: Path) -> str:
    record, key = folder / "teacher" / "class.json", folder / "teacher" / "answer_key.csv"
    earlier = _read_draws(record, seed)
    news: list[str] = []
    students = _relabel(students, _known_names(earlier, key.parent), news)
    draws = office_draws([student.identity for student in students], seed, earlier)
    saved = {"format": FORMAT, "seed": seed, "office_draws": draws}
    write_whole(record, json.dumps(saved).encode())
    writer, rows = Writer(folder / "students", stamps=False), []
    for student in counted(students, len(students)):
        own_seed = json.dumps([seed, student.identity])
        inputs = {
            "memory": memory_input(own_seed),
            "office": _office_text(seed, student.identity, draws[student.identity]),
            "valley": valley_input(own_seed),
        }
        for puzzle, text in inputs.items():
            writer.write(f"{student.folder}/{puzzle}.txt", text)
        rows.append(_key_row(student, inputs))
    table = [rows[0].keys(), *(row.values() for row in rows)]
    key, notes = write_sheet(key, table, quoting=csv.QUOTE_NONNUMERIC)
    where = f"The answer key is {key}. Hand out only the folders in students."
    return "\n".join([*news, str(writer), where, *notes])


def _known_names(identities: dict[str, int], teacher: Path) -> dict[str, Student]:
    """The students of earlier runs. The record has their identities, and the keys their names."""
    known = {identity: Student(identity, identity) for identity in identities}
    for key in sorted(teacher.glob("answer_key*.csv"), reverse=True):
        for row in csv.reader(key.read_text("utf-8-sig", "replace").splitlines()):
            name, label, *_ = (cell.removeprefix("'") for cell in [*row, "", ""])
            student = Student(name, label)
            if student.identity in known:
                known[student.identity] = student
    return known


def _relabel(students: list[Student], known: dict[str, Student], news: list[str]) -> list[Student]:
    """Give known students their earlier labels, however the roster has changed, and say so."""
    present = {student.identity for student in students}
    absent = [student for identity, student in known.items() if identity not in present]
    claimed: dict[Student, Student] = {}
    for student in students if known else []:
        if old := known.get(student.identity):
            if not (student.is_named(old.name) or old.name == old.label):
                news.append(f"{student} has the inputs that were made for {old}.")
            continue
        # A short cell is more likely a year or a group than an ID.
        labels = [student.label, *(cell for cell in student.cells if len(cell) > 4)]
        plain = {label.casefold().lstrip("0") for label in labels}
        by_label = [old for old in absent if old.identity.lstrip("0") in plain]
        by_name = [old for old in absent if student.is_named(old.name)]
        matches = [old for old in by_label if old in by_name] or by_name or by_label
        if len(matches) > 1 or set(matches) & set(claimed.values()):
            found = f"{quote(str(student))}, who may or may not be {quote(str(matches[0]))}"
            raise unexpected(found, "the column that told them apart before (name it in --column)")
        if matches:
            claimed[student] = matches[0]
            news.append(f"{student} keeps the inputs of {matches[0]}.")
        else:
            news.append(f"New, with new inputs: {student}")
    news += [f"Not on this roster: {old}" for old in absent if old not in claimed.values()]
    return [claimed.get(student, student) for student in students]


def office_draws(identities: Sequence[str], seed: str, earlier: dict[str, int]) -> dict[str, int]:
    """Which draw each student gets, so that no two have both the same maze and the same goal."""
    draws = dict(earlier)
    taken = {_fingerprint(seed, *item) for item in earlier.items()}
    for identity in (identity for identity in identities if identity not in earlier):
        draws[identity] = next(n for n in count() if _fingerprint(seed, identity, n) not in taken)
        taken.add(_fingerprint(seed, identity, draws[identity]))
    return draws


def _office_text(seed: str, identity: str, draw: int) -> str:
    return office_input(json.dumps([seed, identity, draw]))


def _fingerprint(seed: str, identity: str, draw: int) -> Hashable:
    """Different numbers can give the same maze, so compare what the walker sees."""
    office = Office.parse(_office_text(seed, identity, draw))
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
        "name": student.name,
        "id": student.label,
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
