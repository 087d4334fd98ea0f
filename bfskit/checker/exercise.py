"""What an exercise is made of."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any

from bfskit.checker.knowledge import Knowledge
from bfskit.checker.outcome import Arguments, Function

NOT_FUNCTIONS = {"name", "cases", "mistakes", "hints", "knowledge"}


@dataclass(frozen=True)
class Mistake:
    """A known way to go wrong. `attempts` are functions that make this mistake and no other."""

    name: str
    advice: str
    attempts: Sequence[Function]

    def __post_init__(self) -> None:
        _set_list(self, "attempts", callable, "functions")


@dataclass(frozen=True, repr=False, eq=False)
class Exercise:
    """A function to write. `cases` holds tuples of arguments, the smallest case first."""

    name: str
    reference: Function
    cases: Sequence[Arguments]
    _: KW_ONLY
    mistakes: Sequence[Mistake] = ()
    hints: Sequence[str] = ()
    draw: Function | None = None  # a case's picture, from its arguments
    simplify: Callable[..., Iterable[Arguments]] | None = None  # slightly smaller cases
    tidy: Callable[[Any], Any] | None = None  # applied to answers before they are compared
    accepts: Callable[..., bool] | None = None  # accepts(answer, *arguments), in place of ==
    solution: Function | None = None  # what `hint` shows, if not the reference
    random_case: Callable[[Random], Arguments] | None = None  # for grading on unseen cases
    telling: Function | None = None  # whether a case is beyond a guess, and so earns part marks
    knowledge: Knowledge = field(default_factory=Knowledge)  # the kit's exercises have some

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            is_left_out = value is None and name != "reference"
            if not (callable(value) or is_left_out or name in NOT_FUNCTIONS):
                raise TypeError(f"{name} must be a function, without brackets, not {value!r:.60}")
        object.__setattr__(self, "cases", list(self.cases))
        if not self.cases or not all(isinstance(case, tuple) for case in self.cases):
            raise ValueError("cases must be a list of one or more tuples of arguments")
        for case in self.cases:
            if not takes(self.reference, case):
                raise ValueError(
                    f"the reference of {self.name} takes ({self.parameters}), which the case "
                    f"{case!r:.60} does not fit. A case of one argument is written (argument,)."
                )
        _set_list(self, "hints", lambda hint: isinstance(hint, str), "sentences")
        _set_list(self, "mistakes", lambda each: isinstance(each, Mistake), "Mistake objects")

    @property
    def parameters(self) -> str:
        parameters = inspect.signature(self.reference).parameters.values()
        return ", ".join(p.name for p in parameters if p.default is p.empty)

    def __repr__(self) -> str:
        return f"<Exercise {self.name}, {len(self.cases)} cases>"


def takes(function: Function, arguments: Arguments) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not tell their arguments
        pass
    return True


def _set_list(owner: object, name: str, is_item: Callable[[Any], bool], kind: str) -> None:
    """Make the field a list. A single item may stand for a list of one."""
    value = getattr(owner, name)
    items = list(value) if isinstance(value, Iterable) and not is_item(value) else [value]
    if not all(map(is_item, items)):
        raise TypeError(f"{name} must be a list of {kind}, not {value!r:.60}")
    object.__setattr__(owner, name, items)
