"""Failures that are not the learner's."""


class CheckerError(RuntimeError):
    """The check could not be made. This says nothing about the function, and is never a mark."""


class ExerciseError(ValueError):
    """An exercise cannot judge a case, as when its reference raises an exception."""
