"""Make cells and widget callbacks take turns.

JupyterLab 4.4 to 4.6 send widgets' messages to a second thread of the kernel. A slider could then
draw on the pyplot figure of a running cell, and any message at all would show that figure half
drawn. With one lock, a message waits for the cell to end, as it does on every other host.
"""

from threading import RLock, current_thread, main_thread
from typing import Any

from IPython.core.getipython import get_ipython


class Turns:
    def __init__(self, shell: Any) -> None:
        self._lock = RLock()
        self._cell_has_turn = False
        self._deliver = shell.kernel.shell_handlers["comm_msg"]
        shell.kernel.shell_handlers["comm_msg"] = self._on_message
        shell.events.register("pre_run_cell", self._begin_cell)
        shell.events.register("post_run_cell", self._end_cell)
        self._begin_cell(None)  # the one that is importing the kit

    def _on_message(self, *message: Any) -> Any:
        with self._lock:
            return self._deliver(*message)

    def _begin_cell(self, _: object) -> None:
        if current_thread() is main_thread() and not self._cell_has_turn:
            self._cell_has_turn = self._lock.acquire()

    def _end_cell(self, _: object) -> None:
        if current_thread() is main_thread() and self._cell_has_turn:
            self._cell_has_turn = False
            self._lock.release()


def take_turns() -> None:
    """From now on, if this is a notebook's kernel."""
    shell = get_ipython()
    if "comm_msg" in getattr(getattr(shell, "kernel", None), "shell_handlers", ()):
        Turns(shell)
