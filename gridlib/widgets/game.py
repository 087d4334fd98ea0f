"""Cross a valley by hand."""

from functools import partial

from gridlib.plots import Scene
from gridlib.valley import Valley
from gridlib.widgets.panel import Panel, row

MOVES = {"← Left": (-1, 0), "↑ Up": (0, -1), "↓ Down": (0, 1), "→ Right": (1, 0), "Wait": (0, 0)}


class ValleyGame(Panel):
    """Move, wait and undo. `path` holds the walker's cell at each minute so far."""

    def __init__(self, valley: Valley) -> None:
        super().__init__("The valley now, and a minute from now with the safe moves marked.")
        self._valley = valley
        self._best = valley.cross().arrivals
        self.path = [valley.entrance]
        moves = [self._button(name, partial(self._move, *step)) for name, step in MOVES.items()]
        undo = self._button("Undo", lambda: self._go_back(len(self.path) - 1))
        self._arrange([row(*moves, undo, self._button("Restart", lambda: self._go_back(1)))])
        self._refresh()

    def _move(self, dx: int, dy: int) -> None:
        x, y = self.path[-1]
        target, minute = (x + dx, y + dy), len(self.path)
        if self.path[-1] == self._valley.exit:
            self._refresh()
        elif self._valley.is_open(target, minute):
            self.path.append(target)
            self._refresh()
        elif self._valley.grid.is_open(target):
            self._refresh(f"A blizzard will be on {target} at minute {minute}. ")
        else:
            self._refresh("That way is walled off. ")

    def _go_back(self, length: int) -> None:
        del self.path[max(length, 1) :]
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
        scene = partial(Scene, valley.grid, goal=valley.exit, focus=here, focus_label="you")
        now = scene(blizzards=valley.blizzards(time), route=self.path, title="Now", text=text)
        later = scene(
            blizzards=valley.blizzards(time + 1),
            marked=safe,
            marked_label="safe to move to",
            title="A minute from now",
        )
        self._draw([now, later])
