"""The result of a check, as plain data."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from bfskit.checker.finding import Finding, Kind
from bfskit.checker.growth import Curves
from bfskit.checker.outcome import Arguments
from bfskit.checker.values import Value


@dataclass(frozen=True)
class Replay:
    """The run to step through. A number is an index among the cases of the check."""

    case: Arguments | int = 0
    earlier: Sequence[Arguments | int] = ()  # what they leave behind matters


@dataclass(frozen=True, repr=False)
class Verdict:
    name: str
    passed: bool
    headline: str
    _: KW_ONLY
    attempted: bool = True
    scales: bool | None = None  # whether its work grows no faster than the reference's
    score: float = 0.0
    reason: str = ""  # how the score was reached
    findings: Sequence[Finding] = ()  # the most useful first
    evidence: str = ""  # the call, what was expected, and what came back
    printed: str = ""  # by the function, on that call
    advice: str = ""
    curves: Curves | None = None  # for a slow function
    scene: Value = None  # the picture of the failing case
    replay: Replay = Replay()
    stepper: Callable[[], Value] | None = None  # makes the view of the failing case
    trouble: str = ""  # the traceback, if the checker failed while it looked for findings

    @property
    def mistake(self) -> str | None:
        """The name of a known mistake, if that alone accounts for the failures."""
        names = {finding.mistake for finding in self.findings} - {None}
        if len(names) != 1 or self.findings[0].kind is Kind.PART:
            return None
        return self.findings[0].mistake

    def __bool__(self) -> bool:
        return self.passed
