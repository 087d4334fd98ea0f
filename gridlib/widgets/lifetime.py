"""Close widgets that are no longer shown. ipywidgets keeps each one alive until it is closed."""

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

_made_by_cell: dict[str, tuple[str, list[Widget]]] = {}


def close_on_rerun(widget: Widget) -> None:
    """Close `widget` when the cell that is now running makes widgets in a later run."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if request.get("header", {}).get("msg_type") != "execute_request":
        return
    cell = request["metadata"].get("cellId") or request["content"]["code"]
    run = request["header"]["msg_id"]
    last_run, widgets = _made_by_cell.get(cell, (run, []))
    if last_run != run:
        while widgets:
            widgets.pop().close()
    _made_by_cell[cell] = run, [*widgets, widget]


def close_tree(widget: Widget) -> None:
    """Close a widget with its children, its layout and its style."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        close_tree(part)
    Widget.close(widget)
