"""Upload, paste or choose an input, and see its answers and its pictures."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

import ipywidgets as ui

from bfskit.widgets.explorer import Explorer
from bfskit.widgets.panel import Message, Panel, dropdown, offer, row, text_field
from bfskit.widgets.upload import Upload, keep, own_files
from gridlib.errors import FilePath, naming, quote
from gridlib.reading.text import load_file

Puzzle = TypeVar("Puzzle")
HOW_TO_USE = "To use it in the whole lesson, put this line in the INPUT cell and run all cells:"
HOW_TO_MEND = "Correct INPUT at the top of the lesson and run all cells, or give an input here."


class InputBox(Panel, Generic[Puzzle]):
    """Shows `answers(puzzle)` and `explore(puzzle)`, and again for each input that `parse` reads.

    `choices` maps the names in a menu to texts, Paths or numbers. `number` is the label of a field
    for an input that is one number. `puzzle` is the last input that was read.
    """

    def __init__(
        self,
        puzzle: Puzzle | None,
        parse: Callable[[str | bytes], Puzzle],
        answers: Callable[[Puzzle], str],
        explore: Callable[[Puzzle], Explorer],
        *,
        choices: Mapping[str, str | Path | int] | None = None,
        number: str = "",
    ) -> None:
        self._explorer: Explorer | None = None
        super().__init__("")
        self.puzzle: Puzzle | None = None
        self._parse, self._answers, self._explore = parse, answers, explore
        self._choices = dict(choices or {})
        self._left_at: tuple[object, int] = None, 0  # the last slider's values, and its position
        self._source, self._advice, self._line = map(Message, ["source", "advice", "line"])
        controls = row(*self._controls(number))
        words = [self._source, self._error, self._status, self._advice, self._line]
        self.widget.children = self._top = [self._style, controls, *words]
        if puzzle is not None:
            self._use(getattr(puzzle, "source", "") or f"{puzzle!r:.80}", puzzle)

    @classmethod
    def load(
        cls,
        path: FilePath | int,
        parse: Callable[[str | bytes], Puzzle],
        answers: Callable[[Puzzle], str],
        explore: Callable[[Puzzle], Explorer],
        *,
        choices: Mapping[str, str | Path | int] | None = None,
        number: str = "",
    ) -> Self:
        """A box that starts from a file or a number. If that cannot be read, the box says why."""
        box = cls(None, parse, answers, explore, choices=choices, number=number)
        box._replace(Path(str(path)).name or repr(path), lambda: box._load(path))
        if not box._explorer:
            box._advice.say(HOW_TO_MEND)
        return box

    def still(self) -> tuple[bytes, str, str]:
        heading = "\n".join(filter(None, [self._source.text, self._error.text, self.text]))
        if not self._explorer:
            return b"", "", heading
        png, description, text = self._explorer.still()
        return png, description, f"{text}\n\n{heading}\n"

    def close(self) -> None:
        if not self._is_closed and self._explorer:
            self._explorer.close()
        super().close()

    def _controls(self, number: str) -> list[ui.Widget]:
        self._number = text_field(number, "220px", "then Enter")
        self._number.layout.display = None if number else "none"
        self._number.observe(lambda typed: self._take(typed.new, typed.new), "value")
        upload = Upload(self._take)
        self._parts.append(upload.presses)  # to be closed
        paste = ui.Textarea(placeholder="…or paste it here", rows=2, continuous_update=False)
        use = self._button("Use this text", lambda: self._take("pasted text", paste.value))
        self._menu = dropdown("or choose", self._choose)
        self._fill_menu()
        return [self._number, upload, paste, use, self._menu]

    def _fill_menu(self) -> None:
        self._choices |= {f"mine/{path.name}": path for path in own_files()}
        offer(self._menu, self._choices, None)
        self._menu.layout.display = None if self._choices else "none"

    def _choose(self, name: str) -> None:
        self._replace(name, lambda: self._read(name, self._choices[name]))

    def _take(self, name: str, content: str | bytes) -> None:
        if name:  # the number's field has none once it is emptied
            self._replace(name, lambda: self._read(name, content, keeps=True))
            self._fill_menu()

    def _read(self, name: str, source: str | bytes | Path | int, keeps: bool = False) -> Puzzle:
        """Read an input, and say which INPUT stands for it, if a number or a file does."""
        with naming(name):
            puzzle = self._parse(source) if isinstance(source, str | bytes) else self._load(source)
        if isinstance(source, str) and source.strip().isdecimal():
            source = int(source)
        elif keeps and isinstance(source, str | bytes):
            try:
                source = keep(type(puzzle).__name__.lower(), name, source)
            except OSError as error:
                self._advice.say(f"⚠ It could not be saved in data/mine ({error.strerror}).")
        if isinstance(source, Path | int):
            value = source.as_posix() if isinstance(source, Path) else source
            self._advice.say(HOW_TO_USE)
            self._line.say(f"INPUT = {json.dumps(value, ensure_ascii=False)}")
        return puzzle

    def _load(self, source: Any) -> Puzzle:
        if str(source).isdecimal() and not os.path.exists(str(source)):
            return self._parse(str(source))
        return load_file(source, self._parse)

    def _replace(self, name: str, read: Callable[[], Puzzle]) -> None:
        # The old answers go first, so that they cannot be taken for those of an input that fails.
        for message in (self._status, self._advice, self._line):
            message.say("")
        if self._number.value != name:
            self._number.value = ""
        self._source.say(f"Reading {name}…")
        self.widget.children = self._top
        if self._explorer:
            self._left_at = self._explorer.values, self._explorer.slider.value
            self._explorer.close()
            self._explorer = None
        self._attempt(lambda: self._use(name, read()))
        if not self._explorer:
            self._source.say(f"No answers for {name}")

    def _use(self, name: str, puzzle: Puzzle) -> None:
        is_named = name != f"{puzzle!r:.80}" and not name.strip().isdecimal()
        if is_named and getattr(puzzle, "source", None) == "":
            with suppress(AttributeError):
                puzzle.source = name  # type: ignore[attr-defined]
        answers = self._answers(puzzle)
        self._explorer, self.puzzle = self._explore(puzzle), puzzle
        values, position = self._left_at
        if values == self._explorer.values:
            self._explorer.slider.value = position
        skipped = [f"\nSkipped as a note: {quote(t)}" for t in getattr(puzzle, "skipped", ())]
        self._source.say(f"Answers for {name}{''.join(skipped)}")
        self._status.say(answers)
        self.widget.children = [*self._top, self._explorer.widget]
