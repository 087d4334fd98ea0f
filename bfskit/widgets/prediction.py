"""Ask the reader to commit to an answer, and only then show the result and the reason."""

import tomllib
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from html import escape
from importlib.resources import files

import ipywidgets as ui

from bfskit.plots.canvas import AnyScene, Canvas
from bfskit.widgets.controls import Field, button, row
from bfskit.widgets.frame import caption
from bfskit.widgets.lifetime import close_on_rerun, close_tree
from bfskit.widgets.still import display_live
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
        can_be_given = self.answer in self.choices if self.choices else isinstance(self.answer, int)
        if not can_be_given:
            raise unexpected(f"the answer {self.answer!r}", "one of the choices, or a whole number")


def _lessons_questions() -> dict[str, Question]:
    """They are kept out of the notebooks, where a cell's source would give them away."""
    questions = {}
    for file in sorted(files("bfskit.widgets").joinpath("questions").iterdir(), key=str):
        for name, fields in tomllib.loads(file.read_text("utf-8")).items():
            questions[name] = Question(**fields)
    return questions


QUESTIONS = _lessons_questions()


class Prediction:
    """Asks a lesson's question, by name, or your own. `scenes` are shown with the answer."""

    def __init__(self, question: str | Question, *scenes: AnyScene) -> None:
        self.question = _look_up(question)
        self._asking = _paragraph(f"<b>Predict:</b> {escape(self.question.text)}")
        self._reason = _paragraph(escape(self.question.why))
        if scenes:
            self._reason += _picture(scenes, self.question.description)
        self._controls = self._choice_buttons() or self._number_controls()
        self._result = ui.HTML()
        self.widget = ui.VBox([ui.HTML(self._asking), row(*self._controls), self._result])
        self.widget.add_class("gridlib-prediction")
        close_on_rerun(lambda: close_tree(self.widget))

    def _choice_buttons(self) -> list[ui.Widget]:
        return [button(choice, partial(self._reveal, choice)) for choice in self.question.choices]

    def _number_controls(self) -> list[ui.Widget]:
        def submit() -> None:
            try:
                guess = int(field.value.replace(",", ""))
            except ValueError:
                self._result.value = _paragraph("Type a whole number, in digits. A guess will do.")
            else:
                self._reveal(guess)

        field = Field("140px", submit, spoken_label="Your answer", placeholder="a whole number")
        return [field, button("That is my answer", submit)]

    def _reveal(self, guess: int | str) -> None:
        answer = self.question.answer
        if guess == answer:
            verdict = f"✔ You are right: {answer}."
        else:
            verdict = f"You said: {guess}. The answer: {answer}."
        self._result.value = _paragraph(f"<b>{escape(verdict)}</b>") + self._reason
        for control in self._controls:
            control.disabled = True

    def _ipython_display_(self) -> None:
        display_live(self.widget, f"Predict: {self.question.text}", html=self._folded())

    def _folded(self) -> str:
        """The question for a reader with no kernel, with its answer one click away."""
        items = "".join(f"<li>{escape(choice)}</li>" for choice in self.question.choices)
        choices = f"<ul>{items}</ul>" if items else ""
        answer = _paragraph(f"<b>The answer: {escape(str(self.question.answer))}.</b>")
        return (
            f'<div style="border-left: 4px solid #7d9cc0; padding: 0 12px">{self._asking}{choices}'
            '<details class="gridlib-answer"><summary>Decide, then show the answer</summary>'
            f"{answer}{self._reason}</details></div>"
        )


def _look_up(question: str | Question) -> Question:
    if isinstance(question, Question):
        return question
    if str(question) not in QUESTIONS:
        raise unexpected(quote(str(question)), f"a Question, or one of {', '.join(QUESTIONS)}")
    return QUESTIONS[question]


def _paragraph(html: str) -> str:
    return f'<p style="margin: 6px 0; line-height: 1.5; font-size: 14px">{html}</p>'


def _picture(scenes: Sequence[AnyScene], description: str) -> str:
    png = Canvas().render(scenes)
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    image = f'<img src="{source}" alt="{escape(description)}" style="max-width: 100%">'
    return image + "".join(_paragraph(escape(line)) for line in caption(scenes).splitlines())
