"""Upload or paste an input, and see its answers and its pictures."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

import ipywidgets as ui

from gridlib.errors import naming
from gridlib.widgets.explorer import Explorer
from gridlib.widgets.panel import Message, Panel, dropdown, row

Puzzle = TypeVar("Puzzle")


class InputBox(Panel, Generic[Puzzle]):
    """Shows `answers(puzzle)` and `explore(puzzle)`, and again for each input that `parse` reads.

    `choices` maps the names in a menu to input texts.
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
        super().__init__("")
        self._parse, self._answers, self._explore = parse, answers, explore
        self._explorer: Explorer | None = None
        self._source = Message("status")
        self._upload = ui.FileUpload(description="Upload a file", layout={"width": "auto"})
        self._upload.observe(self._guarded(self._read_upload), "value")
        paste = ui.Textarea(placeholder="…or paste your input here", rows=2)
        use = self._button("Use this text", lambda: self._read("pasted text", paste.value))
        self._choices = choices or {}
        self._menu = dropdown("or choose", list(self._choices))
        self._menu.observe(self._guarded(self._read_choice), "value")
        self._menu.layout.display = None if choices else "none"
        self._top = [
            row(self._upload, paste, use, self._menu),
            self._error,
            self._source,
            self._status,
        ]
        self._use(puzzle)

    def close(self) -> None:
        if self._parts and self._explorer:
            self._explorer.close()
        super().close()

    def _read_upload(self) -> None:
        for file in self._upload.value:
            self._upload.value = ()  # so that the same file, once mended, can be sent again
            self._read(file["name"], bytes(file["content"]))

    def _read_choice(self) -> None:
        if name := self._menu.value:
            self._read(name, self._choices[name])

    def _read(self, name: str, content: str | bytes) -> None:
        with naming(name):
            self._use(self._parse(content))
        self._source.say(f"Showing {name}")
        if self._menu.value != name:
            self._menu.value = None

    def _use(self, puzzle: Puzzle) -> None:
        # All that can fail comes first, so that the last good input stays.
        answers, explorer = self._answers(puzzle), self._explore(puzzle)
        previous, self._explorer, self.puzzle = self._explorer, explorer, puzzle
        self._status.say(answers)
        self.widget.children = [*self._top, explorer.widget]
        if previous:
            previous.close()

    def _still(self) -> tuple[bytes, str, str]:
        assert self._explorer is not None
        png, description, text = self._explorer._still()
        return png, description, f"{text}\n\n{self.text}"
