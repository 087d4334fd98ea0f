"""The checker's own failures."""


class CheckerError(RuntimeError):
    """The check could not be made. This says nothing about the function, and is never a mark."""
