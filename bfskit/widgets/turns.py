"""Make cells and widget callbacks take turns, as they do on one thread.

JupyterLab 4.4 to 4.6 send widgets' messages to a second thread. A slider could then draw on the
pyplot figure of a running cell, and any message at all would show that figure half drawn.
"""

from contextlib import ExitStack
from threading import RLock, current_thread, main_thread
from typing import Any

from IPython.core.getipython import get_ipython


def take_turns() -> None:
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
