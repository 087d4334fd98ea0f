"""Cross a valley by hand."""

from bfskit.plots import Scene
from bfskit.widgets.buffers import Json
from bfskit.widgets.controls import Message
from bfskit.widgets.panel import ARROWS, Panel
from bfskit.widgets.screen import Screen, spot_in
from gridlib.grid import Cell
from gridlib.valley import Valley

DESCRIPTION = "The valley now and a minute from now."
HOW_TO = "Click an orange cell, or click the picture and use the arrows. Space waits, and U undoes."
MOVES = {"← Left": (-1, 0), "↑ Up": (0, -1), "↓ Down": (0, 1), "→ Right": (1, 0), "Wait": (0, 0)}
MOVES_BY_KEY = {**ARROWS, " ": (0, 0)}
UNDO_KEYS = ["u", "Backspace"]


class ValleyGame(Panel):
    """Move, wait and undo. `path` holds the walker's cell at each minute so far."""

    def __init__(self, valley: Valley) -> None:
        screen = Screen(
            description=DESCRIPTION,
            buttons=[*MOVES, "Undo", "Restart"],
            keys_taken=[*MOVES_BY_KEY, *UNDO_KEYS],
        )
        super().__init__(DESCRIPTION, screen)
        self._valley = valley
        self._grid = valley.grid
        self._arrivals = valley.cross().arrivals
        self.path = [valley.entrance]
        self.widget.arrange(screen, Message("caption", HOW_TO), self._error)
        self._refresh()

    def _act(self, message: Json) -> None:
        with self._showing_errors():
            match message:
                case {"type": "press"}:
                    self._move_to(spot_in(message).cell)
                case {"label": label} if label in MOVES:
                    self._move_by(MOVES[label])
                case {"key": key} if key in MOVES_BY_KEY:
                    self._move_by(MOVES_BY_KEY[key])
                case {"label": "Restart"}:
                    self._go_back_to(0)
                case _:
                    self._go_back_to(max(self._minute - 1, 0))

    @property
    def _minute(self) -> int:
        return len(self.path) - 1

    def _move_by(self, step: tuple[int, int]) -> None:
        x, y = self.path[-1]
        self._move_to((x + step[0], y + step[1]))

    def _move_to(self, target: Cell) -> None:
        x, y = self.path[-1]
        next_minute = self._minute + 1
        if (x, y) == self._valley.exit:
            return  # the game is over
        if abs(target[0] - x) + abs(target[1] - y) > 1:
            self._refresh(f"{target} is more than one step away. ")
        elif not self._grid.is_open(target):
            self._refresh("That way is walled off. ")
        elif not self._valley.is_open(target, next_minute):
            self._refresh(f"A blizzard will be on {target} at minute {next_minute}. ")
        else:
            self.path.append(target)
            self._refresh()

    def _go_back_to(self, minute: int) -> None:
        del self.path[minute + 1 :]
        self._refresh()

    def _refresh(self, refusal: str = "") -> None:
        valley = self._valley
        here = self.path[-1]
        safe = [cell for cell, _ in valley.neighbors((here, self._minute))]
        now = Scene(
            self._grid,
            blizzards=valley.blizzards(self._minute),
            start=valley.entrance,
            goal=valley.exit,
            focus=here,
            focus_label="you",
            route=list(self.path),
            title="Now",
            text=refusal + self._news(safe),
        )
        later = Scene(
            self._grid,
            blizzards=valley.blizzards(self._minute + 1),
            start=valley.entrance,
            goal=valley.exit,
            focus=here,
            focus_label="you",
            marked=safe,
            marked_label="safe to move to",
            title="A minute from now",
        )
        self._draw([now, later])

    def _news(self, safe: list[Cell]) -> str:
        here = self.path[-1]
        if here == self._valley.exit:
            best = self._arrivals[0]
            verdict = "Nobody can do better." if self._minute == best else "Try again?"
            return f"You arrived at minute {self._minute}. The best is {best}. {verdict}"
        news = f"Minute {self._minute}: you are at {here}."
        return news if safe else f"{news} No move is safe: undo."
