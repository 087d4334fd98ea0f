"""The course's students.json, which gives each student one key for the whole course.

Names, addresses and the roster's columns may all change. A student is known again by any ID that
an earlier roster gave them, or else by name.
"""

import json
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path

from bfskit.classroom.grading.stored import read_stored
from bfskit.classroom.roster import Roster, Student
from bfskit.classroom.roster.students import is_same_name
from bfskit.saving import write_whole
from gridlib.errors import InputError

FORMAT = 1


@dataclass
class KnownStudent:
    names: list[str] = field(default_factory=list)  # the latest last
    ids: dict[str, str] = field(default_factory=dict)  # by kind

    def is_named(self, name: str) -> bool:
        return any(is_same_name(own_name, name) for own_name in self.names)

    def shares_an_id(self, ids: dict[str, str]) -> bool:
        return any(self.ids.get(kind) == value for kind, value in ids.items())

    def has_another_id(self, ids: dict[str, str]) -> bool:
        """An address may change, but another ID of the same kind is another student."""
        kinds = (self.ids.keys() & ids.keys()) - {"email"}
        return any(self.ids[kind] != ids[kind] for kind in kinds)


class Register:
    def __init__(self, course: Path) -> None:
        self._path = course / "students.json"
        self.known: dict[str, KnownStudent] = {}
        self.renamed: dict[Student, str] = {}  # the name that each had until this roster
        if self._path.exists():
            with read_stored(self._path, FORMAT) as stored:
                self.known = {key: KnownStudent(**own) for key, own in stored["students"].items()}

    def save(self) -> None:
        students = {key: asdict(known) for key, known in self.known.items()}
        text = json.dumps({"format": FORMAT, "students": students}, indent=1, ensure_ascii=False)
        write_whole(self._path, text.encode())

    def enrol(self, roster: Roster, lab: str) -> dict[Student, str]:
        """Each student's key, in the roster's order. Newcomers get new ones."""
        ids = _telling_ids(roster, lab)
        keys = self._keys_by_id(ids)
        unmatched = {student: ids[student] for student in ids if student not in keys}
        keys |= self._keys_by_name(unmatched, taken=set(keys.values()))
        self._refuse_mix_ups(roster.students, keys)
        for student in roster.students:
            if student not in keys:
                keys[student] = self._new_key(student)
            known = self.known.setdefault(keys[student], KnownStudent())
            if known.names and not is_same_name(known.names[-1], student.name):
                self.renamed[student] = known.names[-1]
            known.names = [name for name in known.names if name != student.name] + [student.name]
            known.ids |= ids[student]
        return {student: keys[student] for student in roster.students}

    def _keys_by_id(self, ids: dict[Student, dict[str, str]]) -> dict[Student, str]:
        keys = {}
        for student, own_ids in ids.items():
            matches = [key for key, known in self.known.items() if known.shares_an_id(own_ids)]
            if len(matches) > 1:
                raise self._doubt(student, matches)
            if matches:
                keys[student] = matches[0]
        return keys

    def _keys_by_name(
        self, ids: dict[Student, dict[str, str]], taken: set[str]
    ) -> dict[Student, str]:
        keys = {}
        for student, own_ids in ids.items():
            matches = [
                key
                for key, known in self.known.items()
                if key not in taken
                and known.is_named(student.name)
                and not known.has_another_id(own_ids)
            ]
            # In a list of names alone, "Li Wei" and "Wei Li" may both be there.
            exact = [key for key in matches if self.known[key].names[-1] == student.name]
            matches = exact or matches
            if len(matches) > 1:
                raise self._doubt(student, matches)
            if matches:
                keys[student] = matches[0]
        return keys

    def _refuse_mix_ups(self, students: list[Student], keys: dict[Student, str]) -> None:
        """If the IDs are only row numbers, one student's may have passed to another."""
        claims = Counter(keys.values())
        unchanged = {key for student, key in keys.items() if self.known[key].is_named(student.name)}
        renamed = set(claims) - unchanged
        for student in students:
            key = keys.get(student)
            if key and claims[key] > 1:
                raise self._doubt(student, [key])
            if key in unchanged:
                continue
            # Either this student has another's ID, or another has this student's.
            others = self.known.keys() - unchanged if key else renamed
            namesakes = [other for other in others if self.known[other].is_named(student.name)]
            if namesakes:
                raise self._doubt(student, sorted(namesakes))

    def _doubt(self, student: Student, keys: list[str]) -> InputError:
        earlier = " or ".join(f"{self.known[key].names[-1]} ({key})" for key in keys)
        return InputError(
            f"nothing was graded, because {student} may or may not be the earlier {earlier}. "
            "Name with --column a column whose values have stayed the same, "
            f"or correct the entries in {self._path}."
        )

    def _new_key(self, student: Student) -> str:
        key = student.folder
        while key in self.known:
            key += "x"
        return key


def _telling_ids(roster: Roster, lab: str) -> dict[Student, dict[str, str]]:
    """Each student's IDs, without any that two students share."""
    ids = {}
    for student in roster.students:
        # A spreadsheet drops leading zeros.
        ids[student] = {kind: value.lstrip("0") for kind, value in student.ids.items()}
        participant = roster.participant_number(student)
        if participant:
            ids[student][f"participant in {lab}"] = participant
    counts = Counter(pair for own_ids in ids.values() for pair in own_ids.items())
    return {
        student: {kind: value for kind, value in own_ids.items() if counts[kind, value] == 1}
        for student, own_ids in ids.items()
    }
