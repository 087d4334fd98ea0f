"""Upload, paste or choose an input, and see its answers and its pictures."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Generic, Self, TypeVar

import ipywidgets as ui

from bfskit.answers import describe_notes
from bfskit.widgets import own_inputs
from bfskit.widgets.controls import Field, Menu, Message, row
from bfskit.widgets.explorer import Explorer
from bfskit.widgets.still import Still
from bfskit.widgets.upload import Upload
from bfskit.widgets.values import Values
from bfskit.widgets.view import View
from bfskit.widgets.wording import lines
from gridlib.errors import FilePath, InputError
from gridlib.reading.text import load_file

Puzzle = TypeVar("Puzzle")
Choice = str | Path | int  # an input's text, its file, or its number

HOW_TO_USE = "To start from it next time, put this line in the INPUT cell:"
HOW_TO_MEND = "Correct INPUT and run the cells again, or give an input here."
PASTED = "pasted text"
LONGEST_NAME = 80  # characters


class InputBox(View, Generic[Puzzle]):
    """Shows `answers(puzzle)` and `explore(puzzle)`, and again for each input that `parse` reads.

    `choices` maps the names in a menu to texts, Paths or numbers. `number` is the label of a field
    for an input that is one number. `puzzle` is the last input that was read.
    """

    _explorer: Explorer | None = None

    def __init__(
        self,
        puzzle: Puzzle | None,
        parse: Callable[[str | bytes], Puzzle],
        answers: Callable[[Puzzle], str],
        explore: Callable[[Puzzle], Explorer],
        *,
        choices: Mapping[str, Choice] | None = None,
        number: str = "",
    ) -> None:
        super().__init__()
        self.puzzle: Puzzle | None = None
        self._parse = parse
        self._answers = answers
        self._explore = explore
        self._given_choices = dict(choices or {})
        # Where the last slider was left. The next opens there if it has the same values.
        self._last_values: Values = ()
        self._last_position = 0

        self._source = Message("source")
        self._status = Message("answers")
        self._advice = Message("advice")
        self._line = Message("line")
        controls = row(*self._controls(number))
        self._top = [controls, self._source, self._error, self._status, self._advice, self._line]
        self.widget.arrange(*self._top)
        if puzzle is not None:
            self._show(getattr(puzzle, "source", "") or repr(puzzle)[:LONGEST_NAME], puzzle)

    @classmethod
    def load(
        cls,
        path: FilePath | int,
        parse: Callable[[str | bytes], Puzzle],
        answers: Callable[[Puzzle], str],
        explore: Callable[[Puzzle], Explorer],
        *,
        choices: Mapping[str, Choice] | None = None,
        number: str = "",
    ) -> Self:
        """A box that starts from a file or a number. If that cannot be read, the box says why."""
        box = cls(None, parse, answers, explore, choices=choices, number=number)
        box._start_from(path)
        return box

    @property
    def heading(self) -> str:
        """The words above the explorer: the input's name, and its answers or its fault."""
        return lines(self._source.text, self.error, self.text)

    def still(self) -> Still:
        if self._explorer is None:
            return Still(b"", "", self.heading)
        still = self._explorer.still()
        return still._replace(text=f"{still.text}\n\n{self.heading}\n")

    def close(self) -> None:
        if self._explorer is not None:
            self._close_explorer(self._explorer)
        super().close()

    def _controls(self, number_label: str) -> list[ui.Widget]:
        self._number = Field("240px", self._on_number, label=number_label, placeholder="then Enter")
        self._number.layout.display = None if number_label else "none"
        paste = Field("180px", spoken_label="Your input", placeholder="…or paste it here", rows=2)
        use = self._button("Use this text", lambda: self._on_text(PASTED, paste.value))
        self._menu = Menu("or choose", self._on_choice)
        self._fill_menu()
        return [self._number, Upload(self._on_file, self._on_refusal), paste, use, self._menu]

    def _fill_menu(self) -> None:
        own = {f"mine/{path.name}": path for path in own_inputs.files_for(self._parse)}
        self._choices = self._given_choices | own
        self._menu.offer(self._choices)
        self._menu.layout.display = None if self._choices else "none"

    # The ways in

    def _start_from(self, source: FilePath | int) -> None:
        self._replace(Path(str(source)).name or repr(source), lambda: self._load(source))
        if self._explorer is None:
            self._advice.say(HOW_TO_MEND)

    def _on_choice(self, name: str) -> None:
        self._replace(name, lambda: self._read_choice(self._choices[name]))

    def _on_number(self) -> None:
        typed = self._number.value
        if typed.strip():
            self._on_text(typed, typed)

    def _on_text(self, name: str, text: str) -> None:
        if text.strip().isdecimal():  # a number needs no file
            self._replace(name, lambda: self._read_choice(text))
        else:
            self._replace(name, lambda: self._read_and_keep("pasted.txt", text))
        self._fill_menu()

    def _on_file(self, name: str, content: bytes) -> None:
        self._replace(name, lambda: self._read_and_keep(name, content))
        self._fill_menu()

    def _on_refusal(self, name: str, reason: str) -> None:
        def refuse() -> Puzzle:
            raise InputError(reason)

        self._replace(name, refuse)

    # Reading

    def _load(self, source: FilePath | int) -> Puzzle:
        is_number = str(source).isdecimal() and not os.path.exists(str(source))
        if is_number or isinstance(source, int):
            return self._parse(str(source))
        return load_file(source, self._parse)

    def _read_choice(self, choice: Choice) -> Puzzle:
        if not isinstance(choice, str):
            puzzle = self._load(choice)
            self._offer_line(choice)
            return puzzle
        puzzle = self._parse(choice)
        if choice.strip().isdecimal():
            self._offer_line(int(choice))
        return puzzle

    def _read_and_keep(self, file_name: str, content: str | bytes) -> Puzzle:
        puzzle = self._parse(content)
        kind = type(puzzle).__name__.lower()
        data = content.encode() if isinstance(content, str) else content
        try:
            self._offer_line(own_inputs.keep(kind, file_name, data))
        except OSError as error:
            self._advice.say(f"⚠ It could not be saved in data/mine ({error.strerror}).")
        return puzzle

    def _offer_line(self, source: Path | int) -> None:
        value = source.as_posix() if isinstance(source, Path) else source
        self._advice.say(HOW_TO_USE)
        self._line.say(f"INPUT = {json.dumps(value, ensure_ascii=False)}")

    # Showing

    def _replace(self, name: str, read: Callable[[], Puzzle]) -> None:
        # The old answers go first, so that they cannot be taken for those of an input that fails.
        self._clear()
        if self._number.value != name:
            self._number.value = ""
        self._source.say(f"Reading {name}…")
        with self._showing_errors():
            puzzle = _read_naming(name, read)
            if not name.strip().isdecimal():
                _name_source(puzzle, name)
            self._show(name, puzzle)
        if self._explorer is None:
            self._source.say(f"No answers for {name}")

    def _clear(self) -> None:
        self._text = ""
        for message in (self._status, self._advice, self._line):
            message.say("")
        if self._explorer is not None:
            self._close_explorer(self._explorer)

    def _close_explorer(self, explorer: Explorer) -> None:
        self.widget.arrange(*self._top)
        self._explorer = None
        with suppress(RuntimeError):  # a later run of the cell may have closed it first
            self._last_values = explorer.values
            self._last_position = explorer.slider.value
        explorer.close()

    def _show(self, name: str, puzzle: Puzzle) -> None:
        answers = self._answers(puzzle)
        explorer = self._explore(puzzle)
        if explorer.values == self._last_values:
            explorer.slider.value = self._last_position
        self.puzzle = puzzle
        self._explorer = explorer
        self._text = answers
        skipped = describe_notes(getattr(puzzle, "skipped", ()))
        self._source.say(lines(f"Answers for {name}", *skipped))
        self._status.say(answers)
        self.widget.arrange(*self._top, explorer.widget)


def _read_naming(name: str, read: Callable[[], Puzzle]) -> Puzzle:
    """An error names the input, unless it already has a file's whole path."""
    try:
        return read()
    except InputError as error:
        error.file = error.file or name
        raise


def _name_source(puzzle: object, name: str) -> None:
    """Give the input's name to a puzzle that has a place for it, so that its pictures say it."""
    if hasattr(puzzle, "source") and puzzle.source == "":
        with suppress(AttributeError):  # a reader's own class may be frozen
            puzzle.source = name
