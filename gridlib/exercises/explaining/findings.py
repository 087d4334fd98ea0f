"""Gather the findings."""

from typing import Any

from gridlib.exercises.knowledge import Finding


def explain(*evidence: Any) -> tuple[list[Finding], str | None]:
    return [], None
