"""What an exercise is made of."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from gridlib.plots import Scene

Arguments = tuple[Any, ...]
Function = Callable[..., Any]


@dataclass(frozen=True)
class Mistake:
    """A known way to go wrong. `attempts` are functions that make this mistake and no other."""

    name: str
    advice: str
    attempts: Sequence[Function]


@dataclass(frozen=True, repr=False)
class Exercise:
    """A function to write. `cases` holds tuples of arguments, the smallest case first."""

    name: str
    reference: Function
    cases: Sequence[Arguments]
    _: KW_ONLY
    mistakes: Sequence[Mistake] = ()
    hints: Sequence[str] = ()
    draw: Callable[..., Scene] | None = None  # a case's picture, from its arguments
    simplify: Callable[..., Iterable[Arguments]] | None = None  # slightly smaller cases
    tidy: Callable[[Any], Any] | None = None  # applied to answers before they are compared

    def __post_init__(self) -> None:
        if not self.cases or not all(isinstance(case, tuple) for case in self.cases):
            raise ValueError("cases must be a list of one or more tuples of arguments")

    def __repr__(self) -> str:
        return f"<Exercise {self.name}, {len(self.cases)} cases>"
