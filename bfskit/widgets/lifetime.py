"""Close widgets that are no longer shown. ipywidgets keeps each one alive until it is closed."""

from collections.abc import Callable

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
    if last_run != run:
        while closers:
            closers.pop()()
    _closers_by_cell[cell] = run, [*closers, close]
    return f"{cell}/{len(closers)}"


def close_tree(widget: Widget, sparing: Widget | None = None) -> None:
    """Close a widget with its children, its layout and its style."""
    if widget is sparing:
        return
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        close_tree(part, sparing)
    Widget.close(widget)
