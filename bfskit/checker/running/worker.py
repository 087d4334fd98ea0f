"""The other process. It runs one job after another, and ends when the notebook hangs up."""

import logging
import os
import pickle
import random
import signal
import sys
from pathlib import Path
from types import FrameType

from bfskit.checker.running import stand_ins
from bfskit.checker.running.messages import GREETING, Reply, Request, failure, perform
from bfskit.checker.running.parcel import learners_modules
from bfskit.checker.running.pulse import HEART, Pulse
from bfskit.checker.running.tracer import Tracer


def serve(pulse_file: Path) -> None:
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):  # nothing that is printed from now on may reach the two channels
        os.dup2(nowhere, stream)
    HEART.pulse = Pulse.shared_through(pulse_file)
    HEART.pulse.process = os.getpid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _on_terminate)
    stand_ins.install()
    logging.disable()
    replies.write(GREETING)
    replies.flush()
    while requests.peek(1):
        replies.write(_pickled(_answer(pickle.load(requests))))
        replies.flush()
        for module in learners_modules():  # they may be edited before the next job
            sys.modules.pop(module.__name__, None)


def _answer(request: Request) -> Reply:
    sys.path[:] = request.path
    os.chdir(request.folder)
    sys.setrecursionlimit(request.recursion_limit)
    random.seed(0)
    HEART.begin_job(request.fatal)
    try:
        job, arguments = pickle.loads(request.packed_job).open()
    except Exception:  # noqa: BLE001 (unpickling runs the learner's own code)
        return Reply(is_refusal=True)
    return perform(job, arguments)


def _pickled(reply: Reply) -> bytes:
    try:
        return pickle.dumps(reply)
    except Exception:  # noqa: BLE001 (it is raised again in the notebook)
        return pickle.dumps(failure())


def _on_terminate(number: int, frame: FrameType | None) -> None:
    pulse = HEART.pulse
    if pulse.alarm and pulse.alarmed_beat != pulse.beats:
        return  # the call that it was meant for is over
    if not (pulse.alarm and pulse.call and Tracer.active):
        os._exit(1)
    sys.settrace(None)
    Tracer.active.outcome.is_dear = True
    Tracer.active.stop(pulse.explanation, frame)


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
