"""Put a conclusion into words. No other step handles a sentence."""

from string import Formatter
from typing import Any

from bfskit.checker.finding import WORDS, Conclusion, Finding, Note
from bfskit.checker.outcome import Place, shortened, written


class _Writer(Formatter):
    """`{x:value}` is Python's way to write x, `{x:code}` is code, and `{n:step}` counts steps."""

    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, Place):
            return f"line {value.line}"
        match spec:
            case "":
                return str(value)
            case "value":
                return written(value, 70)
            case "code":
                return f"`{shortened(str(value), 70)}`"
            case "route":
                return shortened(" → ".join(map(written, value)), 110)
            case "where":
                parts = [f"`{name}` is {text}" for name, text in value.items()]
                return f" There, {' and '.join(parts[:4])}." if parts else ""
        return f"{value} {spec}{'s' * (value != 1)}"


def word(conclusion: Conclusion) -> Finding:
    """One observation and one question. A named mistake asks better than an unusual repair."""
    note, lead, places = conclusion.note, conclusion.lead, (*dict.fromkeys(conclusion.places),)
    is_own = note.words.question and note.words.mistake and note.place in (None, *places)
    change = conclusion.change
    asking = note if not change or (is_own and change.facts["rank"] > 1) else change
    seen = [_observed(each) for each in (lead, note) if each]
    return Finding(
        " ".join(filter(None, seen)),
        places[0] if places else None,
        question=_filled(asking, asking.words.question),
        kind=conclusion.kind,
        mistake=(lead and lead.words.mistake) or note.words.mistake,
        places=places,
    )


def _observed(note: Note) -> str:
    text = _filled(note, note.words.observation)
    scope = WORDS["of_some"].observation
    return scope + text[:1].lower() + text[1:] if note.is_of_some else text


def _filled(note: Note, template: str) -> str:
    text = _Writer().format(template, place=note.place, **note.facts)
    return text[:1].upper() + text[1:] if template.startswith("{place}") else text
