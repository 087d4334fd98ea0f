"""The values along a slider: finding one, writing one, and reading one as it was typed."""

import re
from collections.abc import Iterable, Sequence
from math import isfinite
from numbers import Real
from typing import SupportsFloat, TypeGuard, cast

from gridlib.errors import quote, unexpected, whole_number

GROUPED = re.compile(r"-?\d{1,3}([,.'_\s]\d{3}){1,5}")  # as in 1,024 or 1.024
PLAIN = re.compile(r"-?(\d{0,15}\.)?\d{1,15}")

Values = Sequence[object]


def slider_values(last: int | Iterable[object]) -> Values:
    """The numbers from 0 to `last`, or the values of `last` if it has some."""
    if isinstance(last, str) or not isinstance(last, Iterable):
        # A largest distance is often a float, or a number of numpy's.
        end = int(float(last)) if _is_number(last) else last
        return range(whole_number(cast(int, end), "slider's last value") + 1)
    values = last if isinstance(last, range) else tuple(last)
    if not values:
        raise unexpected(f"{quote(last)} as the slider's values", "at least one value")
    return values


def position_in(values: Values, value: object, label: str) -> int:
    """Where `value` is in `values`. A number that is not there stands for the nearest one."""
    if isinstance(values, range):  # it may be too long to go through
        if _is_number(value):
            position = round((float(value) - values.start) / values.step)
            return min(max(position, 0), len(values) - 1)
    elif _is_number(value) and len(numbers := _numbers_in(values)) == len(values):
        gaps = [abs(number - float(value)) for number in numbers]
        return gaps.index(min(gaps))
    elif value in values:
        return values.index(value)
    ends = f"from {written(values[0])} to {written(values[-1])}"
    raise unexpected(f"{quote(value)} as the {label}", f"one of its values, {ends}")


def written(value: object) -> str:
    """A value as the readout shows it, without a float's rounding noise."""
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def read_typed(values: Values, text: str) -> object:
    """The value or number that `text` names, or else the text itself."""
    typed = text.strip().replace("−", "-")
    is_range = isinstance(values, range)
    # Among whole numbers, 1.024 can only be a thousand and twenty-four.
    if GROUPED.fullmatch(typed) and (is_range or "." not in typed):
        typed = re.sub(r"[^-\d]", "", typed)
    if not is_range:
        for value in values:
            if written(value).lower() == typed.lower():
                return value
    return float(typed) if PLAIN.fullmatch(typed) else typed


def step_size(values: Values) -> int:
    """How much each value is greater than the one before, or 0 unless they are a rising range."""
    return max(values.step, 0) if isinstance(values, range) else 0


def readout_width(values: Values) -> int:
    """In characters, with room for the field's padding."""
    longest = max(len(written(value)) for value in [*values[:99], values[-1]])
    return max(longest, 4) + 3


def _numbers_in(values: Values) -> list[float]:
    return [float(value) for value in values if _is_number(value)]


def _is_number(value: object) -> TypeGuard[SupportsFloat]:
    return isinstance(value, Real) and isfinite(value)
