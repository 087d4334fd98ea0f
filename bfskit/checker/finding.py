"""What a check finds, as plain data: notes, conclusions, findings and the verdict."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from importlib.resources import files
from typing import Any

from bfskit.checker.outcome import Arguments, Place


class Kind(StrEnum):
    """How much a finding knows."""

    FAULT = "fault"  # proved: a change to its lines makes every case pass
    PART = "part"  # a change to its lines mends the case shown and others, and spoils none
    SYMPTOM = "symptom"  # the fault first shows on its line, and may lie on another
    ANSWERS = "answers"  # it has no line


@dataclass(frozen=True)
class Words:
    """Templates, which `wording.py` fills with a note's facts."""

    observation: str = ""
    question: str = ""
    mistake: str | None = None
    sign: str = ""  # a pattern for the exceptions that these words are about


@dataclass(frozen=True)
class Note:
    """Something that was observed."""

    words: Words
    facts: Mapping[str, Any] = field(default_factory=dict)
    place: Place | None = None
    tick: int | None = None  # when it shows in the recorded run
    is_of_some: bool = False  # it holds only once the cases that fail in another way are set aside


@dataclass(frozen=True)
class Conclusion:
    note: Note
    kind: Kind
    places: tuple[Place, ...] = ()
    change: Note | None = None  # the question that a repair raises
    lead: Note | None = None  # what to say first
    opening: tuple[Place, int] | None = None  # the first step known to be wrong: a line's nth run


@dataclass(frozen=True)
class Finding:
    """`places` has every line that its repair changes, beginning with `place`."""

    observation: str
    place: Place | None = None
    _: KW_ONLY
    question: str = ""
    kind: Kind = Kind.ANSWERS
    mistake: str | None = None
    places: tuple[Place, ...] = ()

    @property
    def text(self) -> str:
        return f"{self.observation} {self.question}".strip()

    @property
    def line(self) -> int | None:
        """The line's number in the learner's cell or file."""
        return self.place.line if self.place else None


@dataclass(frozen=True, repr=False)
class Verdict:
    """`mistake` is a name, given only when the evidence fits."""

    name: str
    passed: bool
    headline: str
    attempted: bool = True
    mistake: str | None = None
    evidence: str = ""
    advice: str = ""
    findings: Sequence[Finding] = ()  # the most useful first
    scales: bool | None = None  # whether its work grows no faster than the reference's
    score: float = 0.0
    reason: str = ""  # how the score was reached
    case: Arguments | int = 0  # the one to show, or its index if it is one of the exercise's own
    opening: tuple[Place, int] | None = None  # as in a Conclusion


class Phrasebook(dict[str, Words]):
    """The tables of a package's words.toml."""

    def __init__(self, package: str) -> None:
        tables = tomllib.loads(files(package).joinpath("words.toml").read_text("utf-8"))
        super().__init__({key: Words(**table) for key, table in tables.items()})

    def note(
        self, key: str, place: Place | None = None, tick: int | None = None, /, **facts: Any
    ) -> Note:
        return Note(self[key], facts, place, tick)


WORDS = Phrasebook("bfskit.checker")
note = WORDS.note
