"""How widgets share the kernel with cells: when their callbacks run, and when they close."""

from collections.abc import Callable
from contextlib import ExitStack
from threading import RLock, current_thread, main_thread
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

_closers_by_cell: dict[str, tuple[str, list[Callable[[], None]]]] = {}


def close_on_rerun(close: Callable[[], None]) -> str:
    """Call `close` when the cell that is now running makes a live view in a later run.

    Returns a name for the view that is the same in every run, or "" if no cell is running.
    """
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if request.get("header", {}).get("msg_type") != "execute_request":
        return ""
    cell = request["metadata"].get("cellId") or request["content"]["code"]
    run = request["header"]["msg_id"]
    last_run, closers = _closers_by_cell.get(cell, (run, []))
    while closers and last_run != run:
        closers.pop()()
    _closers_by_cell[cell] = run, [*closers, close]
    return f"{cell}/{len(closers)}"


def close_tree(widget: Widget, sparing: Widget | None = None) -> None:
    """Close a widget with its children, its layout and its style. Until then it is kept alive."""
    looks = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in {*getattr(widget, "children", ()), *looks} - {None, sparing}:
        close_tree(part, sparing)
    Widget.close(widget)


def take_turns() -> None:
    """Make callbacks and cells take turns, though JupyterLab 4.4 to 4.6 give each a thread.

    Otherwise any widget's message would show the pyplot figure of a running cell half drawn.
    """
    shell: Any = get_ipython()
    handlers = getattr(getattr(shell, "kernel", None), "shell_handlers", {})
    if not (deliver := handlers.get("comm_msg")):
        return  # this is no notebook
    turn, cells_turn = RLock(), ExitStack()

    def deliver_in_turn(*message: Any) -> Any:
        with turn:
            return deliver(*message)

    def on_main_thread(act: Any) -> Any:  # a console on another thread need not wait
        return lambda _: current_thread() is main_thread() and act()

    handlers["comm_msg"] = deliver_in_turn
    begin_cell = on_main_thread(lambda: cells_turn.enter_context(turn))
    shell.events.register("pre_run_cell", begin_cell)
    shell.events.register("post_run_cell", on_main_thread(cells_turn.close))
    begin_cell(None)  # the one that is importing the kit
