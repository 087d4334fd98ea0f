"""What a check found, as plain data that can leave the worker."""

from collections.abc import Sequence
from dataclasses import dataclass

from bfskit.checker.finding import Finding
from bfskit.checker.outcome import Arguments, Place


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
    score: float = 0.0
    reason: str = ""  # how the score was reached
    case: Arguments | int = 0  # the one to show, or its index if it is one of the exercise's own
    opening: tuple[Place, int] | None = None  # as in a Conclusion
