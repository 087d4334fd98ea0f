"""What the notebook and the worker send each other."""

import traceback
from dataclasses import dataclass

from bfskit.checker.errors import CheckerError, ExerciseError
from bfskit.checker.outcome import Arguments, Function
from bfskit.checker.values import Value

# The worker sends this once nothing else can write to its channel. What came before is noise.
GREETING = b"The checker's worker is ready.\n"


@dataclass(frozen=True)
class Request:
    packed_job: bytes  # a Parcel of a function and its arguments, which may need `path` to open
    path: list[str]
    folder: str
    recursion_limit: int
    fatal: dict[int, str]  # the calls that ended an earlier try at this job, and why


@dataclass(frozen=True)
class Reply:
    result: Value = None
    error: Exception | None = None
    is_refusal: bool = False  # the job could not be unpacked


def perform(job: Function, arguments: Arguments) -> Reply:
    """The learner's exceptions are caught call by call, so any that gets this far is ours."""
    try:
        return Reply(job(*arguments))
    except ExerciseError as error:
        return Reply(error=error)
    except Exception:  # noqa: BLE001 (it is raised again in the notebook)
        return failure()


def failure() -> Reply:
    """The reply for the exception that is being handled."""
    message = f"the checker itself failed, which is no fault of yours.\n{traceback.format_exc()}"
    return Reply(error=CheckerError(message))
