"""Cross a valley by hand."""

from functools import partial

from bfskit.plots import Scene
from bfskit.widgets.pointer import Spot
from bfskit.widgets.panel import ARROWS, Panel, row
from gridlib.valley import Valley

MOVES = {"← Left": (-1, 0), "↑ Up": (0, -1), "↓ Down": (0, 1), "→ Right": (1, 0), "Wait": (0, 0)}
HOW_TO = "Click an orange cell, or click the picture and use the arrows. Space waits, and U undoes."


class ValleyGame(Panel):
    """Move, wait and undo. `path` holds the walker's cell at each minute so far."""

    def __init__(self, valley: Valley) -> None:
        super().__init__("The valley now and a minute from now.")
        self._valley, self._grid = valley, valley.grid
        self._best = valley.cross().arrivals
        self.path = [valley.entrance]
        keys = {key: partial(self._move, *step) for key, step in {**ARROWS, " ": (0, 0)}.items()}
        back = partial(self._go_back, -1)
        self._take_keys({**keys, "u": back, "Backspace": back}, HOW_TO)
        moves = [self._button(name, partial(self._move, *step)) for name, step in MOVES.items()]
        undo = self._button("Undo", back)
        restart = self._button("Restart", partial(self._go_back, 1))
        self._arrange([row(row(*moves).add_class("gridlib-moves"), undo, restart)])
        self._refresh()

    def _on_pointer(self, action: str, spot: Spot | None) -> None:
        super()._on_pointer(action, spot)
        if action == "press" and spot:
            (x, y), (a, b) = self.path[-1], spot.cell
            if (a - x, b - y) in MOVES.values():
                self._move(a - x, b - y)
            else:
                self._refresh(f"{spot.cell} is more than one step away. ")

    def _move(self, dx: int, dy: int) -> None:
        (x, y), self._spot = self.path[-1], None
        target, minute = (x + dx, y + dy), len(self.path)
        if self._valley.is_open(target, minute) and (x, y) != self._valley.exit:
            self.path.append(target)
            self._refresh()
        elif self._grid.is_open(target):
            self._refresh(f"A blizzard will be on {target} at minute {minute}. ")
        else:
            self._refresh("That way is walled off. ")

    def _go_back(self, end: int) -> None:
        self.path[:] = self.path[:end] or self.path
        self._refresh()

    def _refresh(self, refusal: str = "") -> None:
        valley, here, time = self._valley, self.path[-1], len(self.path) - 1
        safe = [cell for cell, _ in valley.neighbors((here, time))]
        if here == valley.exit:
            verdict = "Nobody can do better." if [time] == self._best else "Try again?"
            text = f"You arrived at minute {time}. The best is {self._best[0]}. {verdict}"
        else:
            trapped = "" if safe else " No move is safe: undo."
            text = f"{refusal}Minute {time}: you are at {here}.{trapped}"
        ends = partial(Scene, self._grid, start=valley.entrance, goal=valley.exit)
        scene = partial(ends, focus=here, focus_label="you")
        now = scene(blizzards=valley.blizzards(time), route=self.path, title="Now", text=text)
        later = scene(
            blizzards=valley.blizzards(time + 1),
            marked=safe,
            marked_label="safe to move to",
            title="A minute from now",
        )
        self._draw([now, later])
