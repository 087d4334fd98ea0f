"""What the grader asks of a sitting, and what it hears back.

The request is a pickle, since the grader is trusted. The replies are lines of JSON, and each is
checked, since a student's code can write them too.
"""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, field
from pathlib import Path

from bfskit.exercises import Shares

REQUEST_FILE = "request.pickle"
REPLIES_FILE = "replies.jsonl"
LAB_FOLDER = "lab"
LONGEST_TEXT = 20_000
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


@dataclass(frozen=True)
class CodeStep:
    source: str


@dataclass(frozen=True)
class CheckStep:
    """A test that `gridlib course` wrote."""

    test: str
    function: str  # its name in the notebook
    packed: bytes  # a pickle of the exercise, or its name, and of the unseen cases
    all_or_none: bool


@dataclass(frozen=True)
class TeachersStep:
    """A test that the teacher wrote."""

    test: str
    source: str
    out_of: float


@dataclass(frozen=True)
class SittingRequest:
    steps: list[CodeStep | CheckStep | TeachersStep]
    shares: Shares
    answers: list[str]  # the names of the notebook's exercises
    # The statements and tests that ended an earlier process, and how.
    fatal: dict[str, str] = field(default_factory=dict)
    # A folder with links to the kit's packages. Without one, the sitting is not confined.
    packages: Path | None = None

    @property
    def tests(self) -> list[str]:
        return [step.test for step in self.steps if not isinstance(step, CodeStep)]


@dataclass(frozen=True)
class AnswerResult:
    share: float | None  # of full marks. It is None if the kit failed, which is never a mark.
    reason: str  # how the share was reached
    mistake: str = ""  # its name, or failing that the report's headline, if it cost points
    report: str = ""
    picture: str = ""  # a PNG file in base64


@dataclass(frozen=True)
class SittingReply:
    kind: str  # "began", "error", "result" or "finished"
    step: str = ""  # a test's name, or the text of a statement
    error: str = ""
    result: AnswerResult | None = None

    def as_line(self) -> bytes:
        return json.dumps(asdict(self)).encode() + b"\n"


def read_reply(line: bytes) -> SittingReply:
    """Raises ValueError unless the line is a reply in which every part has the right type."""
    try:
        parts = json.loads(line)
        result = None if parts["result"] is None else _read_result(parts["result"])
        if not isinstance(parts["step"], str):
            raise TypeError
        return SittingReply(_text(parts["kind"]), parts["step"], _text(parts["error"]), result)
    except (LookupError, TypeError, RecursionError) as error:
        raise ValueError("not a reply") from error


def _read_result(parts: dict[str, object]) -> AnswerResult:
    share = parts["share"]
    if share is not None and not (isinstance(share, int | float) and 0 <= share <= 1):
        raise ValueError("not a share")
    picture = b64decode(str(parts["picture"]))
    if not picture.startswith(PNG_SIGNATURE):
        picture = b""
    return AnswerResult(
        share=None if share is None else float(share),
        reason=_text(parts["reason"]),
        mistake=_text(parts["mistake"]),
        report=_text(parts["report"]),
        picture=b64encode(picture).decode(),
    )


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value[:LONGEST_TEXT].encode(errors="replace").decode()
