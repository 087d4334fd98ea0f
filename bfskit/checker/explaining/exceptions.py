"""Explain an exception, or an answer that is never handed back."""

import ast
import re
from collections.abc import Mapping
from typing import NamedTuple

from bfskit.checker.finding import Finding
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.recording import Call
from bfskit.checker.outcome import CallSite, Place
from bfskit.checker.values import brief, listed


class Advice(NamedTuple):
    sign: str  # a pattern for the exception's message
    question: str


# The first that fits is used.
ADVICE = [
    Advice(
        "'list' object has no attribute '(popleft|appendleft)'",
        "That method belongs to a deque, and this is a plain list. "
        "Should the queue be made with `deque([...])`?",
    ),
    Advice(
        "'(list|set|dict|tuple|frozenset|collections.deque)' object has no attribute",
        "A list or a deque has `append`, a set has `add`, a dict takes `d[key] = value`, "
        "and a tuple or a frozenset cannot change. Which of those was this made as?",
    ),
    Advice(
        "unhashable",
        "A list or a set cannot go in a set or be a dict's key. "
        "Which part of this value should be a tuple or a frozenset?",
    ),
    Advice(
        "'NoneType'",
        "Where did that None come from: a search with no route, a function with no `return`, "
        "or a method such as `append`? What should happen when it is None?",
    ),
    Advice("unpack", "Do the names on the left match the shape of what you stored or passed?"),
    Advice(
        "changed size|mutated during",
        "The collection changes while a loop goes through it. "
        "Could the new items go into another one?",
    ),
    Advice(
        "^KeyError",
        "There is no such key in the dict. Should it have been stored before this line, "
        "or should this line be skipped when it is missing?",
    ),
    Advice("from an? empty|from empty", "What should end the loop once nothing is left to take?"),
    Advice(
        "is an empty sequence|iterable argument is empty",
        "On which cases is there nothing to choose from, and what is the answer then?",
    ),
    Advice("^IndexError", "Is that the right index here, and what should keep it in range?"),
    Advice(
        "^NameError|^UnboundLocal",
        "Where should that name get its value, and has that line been run by then?",
    ),
    Advice("'<' not supported", "Which two values are compared there, and do they have an order?"),
    Advice(
        "'(function|method|builtin_function_or_method)' object",
        "A function does its work only when it is called, with round brackets. Is it called here?",
    ),
    Advice(
        "not iterable",
        "`deque(x)`, `set(x)` and `for` take x apart. Should this be one item, or a list of items?",
    ),
    Advice(
        "positional argument",
        "Which arguments does that function take, and which is it given when it is called?",
    ),
    Advice(
        "not callable|not subscriptable",
        "Round brackets call a function, and square ones look in a list or a dict. "
        "Which is meant here?",
    ),
    Advice(
        "item assignment",
        "A string or a tuple cannot be changed in place. Could a set keep the marks?",
    ),
    Advice(
        "^RecursionError",
        "What stops it from coming back to a state that it has seen? A queue needs no recursion.",
    ),
    Advice("", "Which of the values on that line is not what you expected?"),
]


def exception(evidence: Evidence) -> Finding | None:
    outcome = evidence.trial.outcome
    if not outcome.error or not outcome.stack:
        return None
    # A helper that passes its own check was handed something wrong, so its caller is marked.
    stack = list(outcome.stack)
    helper = None
    while len(stack) > 1 and stack[-1].place.function in evidence.attempt.sound:
        helper = stack.pop().place.function
    site = stack[-1]
    if outcome.error is NotImplementedError:
        return _unfinished(evidence, site.place)
    message = outcome.explanation.rstrip(".")
    if helper:
        return evidence.finding(
            f"`{helper}` passes its own check, but raises {message} on what line "
            f"{site.place.line} hands to it.{there(site.values)}",
            f"Is each argument the sort of thing that `{helper}` expects, in the right order?",
            site.place,
        )
    observation = f"Line {site.place.line} raises {message}."
    question = next(advice.question for advice in ADVICE if re.search(advice.sign, message))
    return (
        _shadowed(evidence, site, observation)
        or _helper_without_return(evidence, observation)
        or evidence.finding(observation + there(site.values), question, site.place)
    )


def missing_return(evidence: Evidence) -> Finding | None:
    trial = evidence.trial
    is_none = trial.outcome.finished and trial.outcome.value is None
    if not (is_none and trial.expected is not None and evidence.is_whole):
        return None
    call = evidence.recording.calls[0]
    if not _lacks_return(evidence, call):
        return None
    return evidence.finding(
        f"`{call.code.co_name}` ends without returning a value, so Python hands back None.",
        f"Which value is the answer, {brief(trial.right.value)}, and where is its `return`?",
        call.place,
        mistake="missing_return",
    )


def there(values: Mapping[str, str]) -> str:
    """A sentence on a few variables, with a space before it."""
    parts = [f"`{name}` is {text}" for name, text in values.items()]
    return f" There, {listed(parts[:4])}." if parts else ""


def _unfinished(evidence: Evidence, place: Place) -> Finding:
    if place != evidence.trial.outcome.stack[0].place:
        observation = f"It calls `{place.function}`, which is not written yet."
        question = "Have you finished that function, and run its cell again?"
    else:
        observation = f"Line {place.line} is left over from the empty exercise, and raises."
        question = "Is that line still needed?"
    return evidence.finding(observation, question, place)


def _shadowed(evidence: Evidence, site: CallSite, observation: str) -> Finding | None:
    """A name that is called on the line, and that has been given to a variable."""
    message = evidence.trial.outcome.explanation
    if not (re.search("not callable|^UnboundLocal", message) and evidence.recording.steps):
        return None
    step = evidence.recording.steps[-1]
    for name in re.findall(r"(?<![.\w])(\w+)\(", site.place.source):
        is_data = name in step.variables and not callable(step.variables[name])
        if not (is_data or f"variable '{name}'" in message):
            continue
        # `neighbors = neighbors(cell)` hides a function; `graph(vertex)` has the wrong brackets.
        assignments = [
            definition.place(node.lineno)
            for definition, node in evidence.nodes(ast.Name)
            if node.id == name and isinstance(node.ctx, ast.Store)
            if definition.holds(site.place.file, site.place.line)
        ]
        is_subscripted = any(
            ast.unparse(node.value) == name for _, node in evidence.nodes(ast.Subscript)
        )
        is_local = name in step.call.code.co_varnames + step.call.code.co_cellvars
        if assignments and not is_subscripted:
            return evidence.finding(
                f"{observation} Line {assignments[0].line} makes `{name}` the name of a variable, "
                "which hides any function of that name.",
                "Could the variable have a name of its own?",
                assignments[0],
                mistake="shadowed_name",
            )
        if not (is_local or is_subscripted):
            return evidence.finding(
                f"{observation} `{name}` is not a function but {brief(step.variables.get(name))}.",
                f"Has a cell given the name `{name}` to a variable? If so, rename that, and run "
                "the function's cell again.",
                site.place,
                mistake="shadowed_name",
            )
    return None


def _helper_without_return(evidence: Evidence, observation: str) -> Finding | None:
    returns = [step for step in evidence.recording.steps if step.event == "return"]
    if not re.search("'NoneType'|gave None", observation) or not returns:
        return None
    call = returns[-1].call
    if not _lacks_return(evidence, call):
        return None
    return evidence.finding(
        f"{observation} Before that, `{call.code.co_name}` ended without returning a value, so "
        "Python handed back None.",
        f"What should `{call.code.co_name}` hand back, and where is its `return`?",
        call.place,
        mistake="missing_return",
    )


def _lacks_return(evidence: Evidence, call: Call) -> bool:
    """Whether it ran off its end, and that is not just a search's way to say "no route"."""
    if call.result is not None or call.is_generator or "return" in call.place.source:
        return False
    for definition, function in evidence.nodes(ast.FunctionDef):
        is_here = definition.holds(call.place.file, call.place.line)
        if is_here and function.name == call.code.co_name:
            values = [node.value for node in ast.walk(function) if isinstance(node, ast.Return)]
            has_result = any(value and ast.unparse(value) != "None" for value in values)
            last = function.body[-1]
            is_dropped = isinstance(last, ast.Expr | ast.Assign) and "print" not in ast.unparse(
                last
            )
            return is_dropped or not has_result
    return False
