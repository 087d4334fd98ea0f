"""One thing that a check has found out."""

from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bfskit.checker.outcome import Place


class Kind(StrEnum):
    """How much a finding has proved."""

    FAULT = "fault"  # a change to its lines makes every case pass
    PART = "part"  # a change to its lines mends the case shown and others, and spoils none
    SYMPTOM = "symptom"  # something was seen on its line, and the cause may lie on another
    ANSWERS = "answers"  # it has no line


class Moment(NamedTuple):
    """A point in a run: when a line runs for the nth time."""

    place: Place
    nth: int


@dataclass(frozen=True)
class Finding:
    """The observation says only what was seen. The question leads to the fault."""

    observation: str
    question: str = ""
    _: KW_ONLY
    mistake: str | None = None
    places: tuple[Place, ...] = ()
    proof: Kind | None = None  # FAULT or PART, if a change to its lines was shown to help
    moment: Moment | None = field(default=None, repr=False)  # where the stepper should open

    @property
    def text(self) -> str:
        return f"{self.observation} {self.question}".strip()

    @property
    def place(self) -> Place | None:
        return self.places[0] if self.places else None

    @property
    def line(self) -> int | None:
        """The line's number in the learner's cell or file."""
        return self.place.line if self.place else None

    @property
    def kind(self) -> Kind:
        if self.proof:
            return self.proof
        return Kind.SYMPTOM if self.places else Kind.ANSWERS
