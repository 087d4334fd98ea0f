"""The other process. It runs one job after another, and ends when the notebook hangs up."""

import logging
import os
import pickle
import random
import signal
import sys
import traceback
from types import FrameType
from typing import IO, Any

from bfskit.checker.errors import CheckerError
from bfskit.checker.running import stand_ins
from bfskit.checker.running.origin import is_learners
from bfskit.checker.running.pulse import PROCESS, PULSE
from bfskit.checker.running.tracer import Tracer


def serve() -> None:
    requests, replies, shared = (os.fdopen(os.dup(n), m) for n, m in enumerate(["rb", "wb", "r+b"]))
    for number in range(3):  # nothing that the learner's code does may reach those
        os.dup2(os.open(os.devnull, os.O_RDWR), number)
    PULSE.share(shared)
    PULSE.numbers[PROCESS] = os.getpid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _on_alarm)
    stand_ins.install()
    logging.disable()
    while requests.peek(1):  # type: ignore[attr-defined]
        sys.path[:], folder, depth, PULSE.fatal, packed = pickle.load(requests)
        os.chdir(folder)
        sys.setrecursionlimit(depth)
        random.seed(0)
        _reply(replies, *_run(packed, replies))
        for name, module in list(sys.modules.items()):  # they may be edited before the next job
            if (file := getattr(module, "__dict__", {}).get("__file__")) and is_learners(file):
                del sys.modules[name]


def _run(packed: bytes, replies: IO[bytes]) -> tuple[str, Any]:
    try:
        job, parcels = pickle.loads(packed)
        for parcel in parcels:
            parcel.open()
    except Exception:
        return "refused", None
    try:
        for result in job(*parcels):
            _reply(replies, "result", result)
    except Exception as error:
        return "error", error if type(error) is ValueError else CheckerError(traceback.format_exc())
    return "done", None


def _reply(replies: IO[bytes], kind: str, content: Any) -> None:
    replies.write(pickle.dumps((kind, content)))
    replies.flush()


def _on_alarm(number: int, frame: FrameType | None) -> None:
    if not Tracer.active:
        os._exit(1)
    sys.settrace(None)
    Tracer.active.outcome.is_dear = True
    Tracer.active.stop(PULSE.alarm, frame)
