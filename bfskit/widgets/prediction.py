"""Ask the reader to commit to an answer, and only then show the result and the reason."""

import tomllib
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as ui

from bfskit.plots.canvas import Canvas
from bfskit.widgets.lifetime import close_on_rerun, close_tree
from bfskit.widgets.panel import button, row, text_field
from bfskit.widgets.still import caption, display_live
from gridlib.errors import quote, unexpected


@dataclass(frozen=True)
class Question:
    """Something to predict. `answer` is one of `choices` or, if there are none, a whole number."""

    text: str
    answer: int | str
    why: str
    _: KW_ONLY
    choices: Sequence[str] = ()
    description: str = ""  # of the picture that goes with the answer

    def __post_init__(self) -> None:
        if not (self.answer in self.choices if self.choices else isinstance(self.answer, int)):
            raise unexpected(f"the answer {self.answer!r}", "one of the choices, or a whole number")


# The lessons' questions are kept out of the notebooks, where a cell's source would give them away.
QUESTIONS = {
    name: Question(**entry)
    for file in sorted(files("bfskit.widgets").joinpath("questions").iterdir(), key=str)
    for name, entry in tomllib.loads(file.read_text("utf-8")).items()
}


class Prediction:
    """Asks a lesson's question, by name, or your own. `scenes` are shown with the answer."""

    def __init__(self, question: str | Question, *scenes: Any) -> None:
        if not isinstance(question := QUESTIONS.get(str(question), question), Question):
            raise unexpected(quote(str(question)), f"a Question, or one of {', '.join(QUESTIONS)}")
        self.question = question
        self._asking = _paragraph(f"<b>Predict:</b> {escape(question.text)}")
        picture = _picture(scenes, question.description) if scenes else ""
        self._reason = _paragraph(escape(question.why)) + picture
        self._result = ui.HTML()
        self._controls = [button(each, partial(self._reveal, each)) for each in question.choices]
        if not question.choices:
            box = text_field("", "140px", "a whole number")
            box.on_msg(lambda *_: self._reveal(box.value))  # its only message is Enter
            self._controls = [box, button("That is my answer", lambda: self._reveal(box.value))]
        self.widget = ui.VBox([ui.HTML(self._asking), row(*self._controls), self._result])
        self.widget.add_class("gridlib-prediction")
        close_on_rerun(lambda: close_tree(self.widget))

    def _reveal(self, given: str) -> None:
        answer = self.question.answer
        try:
            guess = given if self.question.choices else int(given.replace(",", ""))
        except ValueError:
            self._result.value = _paragraph("Type a whole number, in digits. A guess will do.")
            return
        verdict = "✔ You are right:" if guess == answer else f"You said: {guess}. The answer:"
        self._result.value = _paragraph(f"<b>{escape(f'{verdict} {answer}.')}</b>") + self._reason
        for control in self._controls:
            control.disabled = True

    def _ipython_display_(self) -> None:
        question = self.question
        items = "".join(f"<li>{escape(choice)}</li>" for choice in question.choices)
        choices = f"<ul>{items}</ul>" if items else ""
        answer = _paragraph(f"<b>The answer: {escape(str(question.answer))}.</b>")
        folded = (
            f'<div style="border-left: 4px solid #7d9cc0; padding: 0 12px">{self._asking}{choices}'
            '<details class="gridlib-answer"><summary>Decide, then show the answer</summary>'
            f"{answer}{self._reason}</details></div>"
        )
        display_live(self.widget, f"Predict: {question.text}", html=folded)


def _paragraph(html: str) -> str:
    return f'<p style="margin: 6px 0; line-height: 1.5; font-size: 14px">{html}</p>'


def _picture(scenes: Sequence[Any], description: str) -> str:
    source = f"data:image/png;base64,{b64encode(Canvas().render(scenes)).decode()}"
    image = f'<img src="{source}" alt="{escape(description)}" style="max-width: 100%">'
    return image + "".join(_paragraph(escape(line)) for line in caption(scenes).splitlines())
