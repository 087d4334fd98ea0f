"""What an exercise is made of."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random

from bfskit.checker.knowledge import Knowledge
from bfskit.checker.outcome import Arguments, Function

OPTIONAL_FUNCTIONS = ("draw", "simplify", "tidy", "accepts", "solution", "random_case", "telling")


@dataclass(frozen=True)
class Mistake:
    """A known way to go wrong. `attempts` are functions that make this mistake and no other."""

    name: str
    advice: str
    attempts: Sequence[Function]

    def __post_init__(self) -> None:
        _make_list(self, "attempts", callable, "functions")


@dataclass(frozen=True)
class ReferenceFootprint:
    """What a reference does, for an exercise that is handed out with only its answers."""

    work: int  # the most on any case
    calls: frozenset[str]  # the functions of the kit and of libraries that it may be said to use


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
    tidy: Function | None = None  # applied to answers before they are compared
    accepts: Callable[..., bool] | None = None  # accepts(answer, *arguments), in place of ==
    solution: Function | None = None  # what `hint` shows, if not the reference
    random_case: Callable[[Random], Arguments] | None = None  # for grading on unseen cases
    telling: Function | None = None  # whether a case is beyond a guess, and so earns part marks
    footprint: ReferenceFootprint | None = None  # set if the reference only looks its answers up
    knowledge: Knowledge = field(default_factory=Knowledge)  # the kit's exercises have some

    def __post_init__(self) -> None:
        _require_function("reference", self.reference)
        for name in OPTIONAL_FUNCTIONS:
            if getattr(self, name) is not None:
                _require_function(name, getattr(self, name))
        object.__setattr__(self, "cases", list(self.cases))
        self._check_cases()
        _make_list(self, "hints", lambda hint: isinstance(hint, str), "sentences")
        _make_list(self, "mistakes", lambda item: isinstance(item, Mistake), "Mistake objects")

    @property
    def parameters(self) -> str:
        """The names of the arguments, as they stand in a `def`."""
        parameters = inspect.signature(self.reference).parameters.values()
        required = [parameter for parameter in parameters if parameter.default is parameter.empty]
        return ", ".join(parameter.name for parameter in required)

    def _check_cases(self) -> None:
        if not self.cases or not all(isinstance(case, tuple) for case in self.cases):
            raise ValueError("cases must be a list of one or more tuples of arguments")
        case_of_each_length = {len(case): case for case in reversed(self.cases)}
        for case in case_of_each_length.values():
            if not takes(self.reference, case):
                raise ValueError(
                    f"the reference of {self.name} takes ({self.parameters}), which the case "
                    f"{case!r:.60} does not fit. A case of one argument is written (argument,)."
                )

    def __repr__(self) -> str:
        return f"<Exercise {self.name}, {len(self.cases)} cases>"


def takes(function: object, arguments: Arguments) -> bool:
    """Whether it can be called with these arguments."""
    if not callable(function):
        return False
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not tell their arguments
        return True
    return True


def _require_function(name: str, value: object) -> None:
    if not callable(value):
        raise TypeError(f"{name} must be a function, without brackets, not {value!r:.60}")


def _make_list(owner: object, name: str, is_item: Callable[[object], bool], kind: str) -> None:
    """Make the field a list. A single item may stand for a list of one."""
    value = getattr(owner, name)
    is_collection = isinstance(value, Iterable) and not is_item(value)
    items = list(value) if is_collection else [value]
    if not all(map(is_item, items)):
        raise TypeError(f"{name} must be a list of {kind}, not {value!r:.60}")
    object.__setattr__(owner, name, items)
