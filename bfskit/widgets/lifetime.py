"""How widgets share the kernel with cells: when their callbacks run, and when they close."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from threading import RLock, current_thread, main_thread

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

from bfskit.widgets.buffers import Json

Callback = Callable[[], None]

# These messages only ask to see something, and so change nothing that a picture depends on.
ONLY_LOOKING = ("ahead", "route")


@dataclass
class CellRun:
    """One run of a cell, with a function that closes each view that it made."""

    request_id: str
    closers: list[Callback] = field(default_factory=list)


_last_runs: dict[str, CellRun] = {}  # by the cell's id
_waiting_for_other_code: set[Callback] = set()


def running_request() -> Json | None:
    """The notebook's request to run a cell, if that is what the kernel is doing."""
    kernel = getattr(get_ipython(), "kernel", None)
    if kernel is None:
        return None
    request: Json = kernel.get_parent()
    is_cell = request.get("header", {}).get("msg_type") == "execute_request"
    return request if is_cell else None


def close_on_rerun(close: Callback) -> str:
    """Call `close` when the cell that is now running makes a live view in a later run.

    Returns a name for the view that is the same in every run, or "" if no cell is running.
    """
    request = running_request()
    if request is None:
        return ""
    cell = request["metadata"].get("cellId") or request["content"]["code"]
    request_id = request["header"]["msg_id"]
    run = _last_runs.setdefault(cell, CellRun(request_id))
    if run.request_id != request_id:
        run.request_id = request_id
        while run.closers:
            close_earlier = run.closers.pop()
            close_earlier()
    run.closers.append(close)
    return f"{cell}/{len(run.closers) - 1}"


def close_tree(widget: Widget, sparing: Widget | None = None) -> None:
    """Close a widget with its children, its layout and its style. Until then it is kept alive."""
    parts = list(getattr(widget, "children", ()))
    parts.append(getattr(widget, "layout", None))
    parts.append(getattr(widget, "style", None))
    for part in parts:
        if isinstance(part, Widget) and part is not sparing:
            close_tree(part, sparing)
    widget.close()


def before_other_code(callback: Callback) -> None:
    """Call `callback` once, just before the next cell or widget's callback runs."""
    _waiting_for_other_code.add(callback)


def _announce_other_code() -> None:
    while _waiting_for_other_code:
        callback = _waiting_for_other_code.pop()
        callback()


def _is_only_looking(message: Json) -> bool:
    content = message["content"].get("data", {}).get("content")
    return isinstance(content, dict) and content.get("type") in ONLY_LOOKING


def take_turns() -> None:
    """Make callbacks and cells take turns, though JupyterLab 4.4 to 4.6 give each a thread.

    Otherwise any widget's message would show the pyplot figure of a running cell half drawn.
    """
    shell = get_ipython()
    kernel = getattr(shell, "kernel", None)
    if shell is None or kernel is None or "comm_msg" not in kernel.shell_handlers:
        return  # this is no notebook
    deliver = kernel.shell_handlers["comm_msg"]
    turn = RLock()
    cells_turn = ExitStack()

    def deliver_in_turn(stream: object, sender: object, message: Json) -> object:
        with turn:
            if not _is_only_looking(message):
                _announce_other_code()
            return deliver(stream, sender, message)

    def begin_cell(_: object) -> None:
        if current_thread() is main_thread():  # a console on another thread need not wait
            cells_turn.enter_context(turn)
            _announce_other_code()

    def end_cell(_: object) -> None:
        if current_thread() is main_thread():
            cells_turn.close()

    kernel.shell_handlers["comm_msg"] = deliver_in_turn
    shell.events.register("pre_run_cell", begin_cell)
    shell.events.register("post_run_cell", end_cell)
    begin_cell(None)  # the one that is importing the kit
