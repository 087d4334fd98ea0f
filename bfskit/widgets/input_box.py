"""Upload or paste an input, and see its answers and its pictures."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

import ipywidgets as ui

from bfskit.plots.canvas import new_figure, to_png
from bfskit.widgets.explorer import Explorer
from bfskit.widgets.panel import Message, Panel, dropdown, row
from bfskit.widgets.upload import Upload
from gridlib.errors import FilePath, naming, quote
from gridlib.reading.text import load_file

Puzzle = TypeVar("Puzzle")
NOT_YET_READ: Any = object()


class InputBox(Panel, Generic[Puzzle]):
    """Shows `answers(puzzle)` and `explore(puzzle)`, and again for each input that `parse` reads.

    `choices` maps the names in a menu to input texts. `puzzle` is the last input that was read.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        parse: Callable[[str | bytes], Puzzle],
        answers: Callable[[Puzzle], str],
        explore: Callable[[Puzzle], Explorer],
        *,
        choices: Mapping[str, str] | None = None,
    ) -> None:
        self._explorer: Explorer | None = None
        super().__init__("")
        self.puzzle: Puzzle | None = None
        self._parse, self._answers, self._explore = parse, answers, explore
        self._source = Message("source")
        upload = Upload(self._read)
        self._unseen.append(upload.presses)
        paste = ui.Textarea(placeholder="…or paste it here", rows=2, layout={"width": "200px"})
        use = self._button("Use this text", lambda: self._read("pasted text", paste.value))
        self._choices = choices or {}
        self._menu = dropdown("or choose", list(self._choices))
        self._menu.observe(self._read_choice, "value")
        self._menu.layout.display = None if choices else "none"
        controls = row(upload, paste, use, self._menu)
        self._top = [self._style, controls, self._source, self._error, self._status]
        self.widget.children = self._top
        if puzzle is not NOT_YET_READ:
            self._use(getattr(puzzle, "source", "") or f"{puzzle!r:.80}", puzzle)

    @classmethod
    def load(
        cls,
        path: FilePath,
        parse: Callable[[str | bytes], Puzzle],
        answers: Callable[[Puzzle], str],
        explore: Callable[[Puzzle], Explorer],
        *,
        choices: Mapping[str, str] | None = None,
    ) -> Self:
        """A box that starts from a file. If that cannot be read, the box says why."""
        box = cls(NOT_YET_READ, parse, answers, explore, choices=choices)
        box._replace(Path(str(path)).name or repr(path), lambda: load_file(path, parse))
        return box

    def still(self) -> tuple[bytes, str, str]:
        heading = "\n".join(filter(None, [self._source.text, self._error.text, self.text]))
        if not self._explorer:  # the copy keeps its place for a picture
            blank = new_figure(1, 1).canvas
            blank.draw()
            return to_png(blank), "There is no picture.", heading
        png, description, text = self._explorer.still()
        return png, description, f"{text}\n\n{heading}\n"

    def close(self) -> None:
        if not self._is_closed and self._explorer:
            self._explorer.close()
        super().close()

    def _read_choice(self, _: object) -> None:
        if name := self._menu.value:
            self._read(name, self._choices[name])

    def _read(self, name: str, content: str | bytes) -> None:
        def parse() -> Puzzle:
            with naming(name):
                return self._parse(content)

        if self._menu.value != name:
            self._menu.value = None
        self._replace(name, parse)
        self._display_copy(update=True)

    def _replace(self, name: str, read: Callable[[], Puzzle]) -> None:
        # The old answers go first, so that they cannot be taken for those of an input that fails.
        self._status.say("")
        self._source.say(f"Reading {name}…")
        self.widget.children = self._top
        if self._explorer:
            self._explorer.close()
            self._explorer = None
        self._guarded(lambda: self._use(name, read()))(None)
        if not self._explorer:
            self._source.say(f"No answers for {name}")

    def _use(self, name: str, puzzle: Puzzle) -> None:
        if getattr(puzzle, "source", None) == "" and name != f"{puzzle!r:.80}":
            with suppress(AttributeError):
                puzzle.source = name  # type: ignore[attr-defined]
        answers = self._answers(puzzle)
        self._explorer, self.puzzle = self._explore(puzzle), puzzle
        skipped = [f"\nSkipped as a title: {quote(t)}" for t in getattr(puzzle, "skipped", ())]
        self._source.say(f"Answers for {name}{''.join(skipped)}")
        self._status.say(answers)
        self.widget.children = [*self._top, self._explorer.widget]
