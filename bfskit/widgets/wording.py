"""Small helpers for the sentences under a picture."""

from gridlib.errors import InputError


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "step"), counted(2, "step")
    ('1 step', '2 steps')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def lines(*texts: str) -> str:
    """The texts that are not empty, each on its own line."""
    return "\n".join(text for text in texts if text)


def error_line(error: Exception) -> str:
    """An error as a view shows it. A fault in the input needs no Python name."""
    if isinstance(error, InputError):
        return f"⚠ {error}"
    return f"⚠ {type(error).__name__}: {error}"
