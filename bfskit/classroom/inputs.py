"""`gridlib class`: write each student's inputs, and the teacher's answer key.

A student's inputs depend only on the seed and that student. The exception is the rare clash of two
offices, where the later student draws again; class.json records who did, so that it stays that way.
"""

import json
from collections.abc import Hashable, Sequence
from pathlib import Path

from bfskit.answers import memory_answers, office_answers
from bfskit.classroom.roster import Student, counted
from bfskit.classroom.sheets import as_typed, read_rows, save_sheet, sheet_content
from bfskit.classroom.writer import Writer
from bfskit.saving import write_whole
from gridlib import Memory, Office, Valley, bfs
from gridlib.errors import naming, quote, unexpected
from gridlib.generators import memory_input, office_input, valley_input
from gridlib.reading.text import decode

FORMAT = 1
SHORTEST_ID = 5  # a shorter cell is more likely a year or a group


def write_class(students: list[Student], seed: str, folder: Path) -> str:
    teacher = folder / "teacher"
    earlier_draws = _read_draws(teacher / "class.json", seed)
    news: list[str] = []
    if earlier_draws:
        students, news = _relabel(students, _known_students(earlier_draws, teacher))
    draws = office_draws([student.identity for student in students], seed, earlier_draws)
    record = {"format": FORMAT, "seed": seed, "office_draws": draws}
    write_whole(teacher / "class.json", json.dumps(record).encode())

    writer = Writer(folder / "students", stamps=False)
    rows = []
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

    table: list[Sequence[object]] = [list(rows[0]), *(list(row.values()) for row in rows)]
    key = save_sheet(teacher / "answer_key.csv", sheet_content(table, quote_text=True))
    where = f"The answer key is {key.path}. Hand out only the folders in students."
    return "\n".join([*news, str(writer), where, *key.notes])


def _known_students(identities: dict[str, int], teacher: Path) -> dict[str, Student]:
    """The students of earlier runs. The record has their identities, and the keys their names."""
    known = {identity: Student(identity, identity) for identity in identities}
    for key in sorted(teacher.glob("answer_key*.csv"), reverse=True):
        with naming(key):
            rows = read_rows(decode(key.read_bytes()), ",", strict=False)
        for row in rows:
            student = Student(as_typed(row.cell(0)), as_typed(row.cell(1)))
            if student.identity in known:
                known[student.identity] = student
    return known


def _relabel(students: list[Student], known: dict[str, Student]) -> tuple[list[Student], list[str]]:
    """The students with their earlier labels, however the roster has changed, and what changed."""
    present = {student.identity for student in students}
    absent = [student for identity, student in known.items() if identity not in present]
    relabelled: list[Student] = []
    news = []
    for student in students:
        if student.identity in known:
            earlier = known[student.identity]
            if not student.is_named(earlier.name) and earlier.name != earlier.label:
                news.append(f"{student} has the inputs that were made for {earlier}.")
            relabelled.append(student)
            continue
        matches = _earlier_selves(student, absent)
        if not matches:
            news.append(f"New, with new inputs: {student}")
            relabelled.append(student)
        elif len(matches) == 1 and matches[0] not in relabelled:
            news.append(f"{student} keeps the inputs of {matches[0]}.")
            relabelled.append(matches[0])
        else:
            found = f"{quote(str(student))}, who may or may not be {quote(str(matches[0]))}"
            raise unexpected(found, "the column that told them apart before (name it in --column)")
    news += [f"Not on this roster: {student}" for student in absent if student not in relabelled]
    return relabelled, news


def _earlier_selves(student: Student, absent: list[Student]) -> list[Student]:
    """Those of the `absent` who may be this student, by the best evidence that there is."""
    labels = [student.label, *(cell for cell in student.cells if len(cell) >= SHORTEST_ID)]
    unpadded = {label.casefold().lstrip("0") for label in labels}
    by_label = [other for other in absent if other.identity.lstrip("0") in unpadded]
    by_name = [
        other for other in absent if student.is_named(other.name) or other.name in student.cells
    ]
    by_both = [other for other in by_label if other in by_name]
    return by_both or by_name or by_label


def office_draws(identities: Sequence[str], seed: str, earlier: dict[str, int]) -> dict[str, int]:
    """Which draw each student gets, so that no two have both the same maze and the same goal."""
    draws = dict(earlier)
    taken = {_as_walked(seed, identity, draw) for identity, draw in earlier.items()}
    for identity in identities:
        if identity in earlier:
            continue
        draw = 0
        while _as_walked(seed, identity, draw) in taken:
            draw += 1
        draws[identity] = draw
        taken.add(_as_walked(seed, identity, draw))
    return draws


def _office_text(seed: str, identity: str, draw: int) -> str:
    return office_input(json.dumps([seed, identity, draw]))


def _as_walked(seed: str, identity: str, draw: int) -> Hashable:
    """Different numbers can give the same maze, so compare what the walker sees."""
    office = Office.parse(_office_text(seed, identity, draw))
    nearby = bfs(office.start, office.neighbors, max_steps=50).distances
    return office.goal, frozenset(nearby)


def _read_draws(record: Path, seed: str) -> dict[str, int]:
    if not record.exists():
        return {}
    with naming(record):
        try:
            saved = json.loads(record.read_bytes())
            version = saved["format"]
            saved_seed = saved["seed"]
            draws = dict(saved["office_draws"])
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
    arrivals = Valley.parse(inputs["valley"]).cross(3).arrivals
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
