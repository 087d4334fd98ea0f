"""The small changes to try on a learner's syntax tree, each with the question that it raises."""

import ast
import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import combinations

BOUNDARY = "Is this comparison right when its two sides are equal?"
NUMBER = "Is a number here off by one?"
ORDER = "Are these in the right order?"
MOVES = "Are these just the moves that are allowed?"
TEST = "Does this test say what you mean?"
INDENT = "Is this line indented as you meant?"
RESULT = "What should be handed back here?"

COMPARISONS = {"<": "<= >", "<=": "< >=", ">": ">= <", ">=": "> <=", "==": "!= >=", "!=": "== <"}
COMPARISONS |= {"in": "not_in", "not in": "in", "is": "is_not ==", "is not": "is !="}
SIGNS = {"+": "- *", "-": "+", "*": "+", "/": "//", "//": "%", "%": "//", "&": "|"}
CALLS = {"append": "add extend", "add": "append update", "extend": "append", "update": "add"}
CALLS |= {"appendleft": "append", "min": "max", "max": "min", "any": "all", "all": "any"}
CALLS |= {"gcd": "lcm", "list": "tuple", "set": "frozenset", "lower": "upper", "upper": "lower"}
CALLS |= {"isupper": "islower", "islower": "isupper", "find": "count", "reversed": "list"}
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
WILD = 3  # the rank of a change that may mend some cases by luck


@dataclass(frozen=True)
class Vocabulary:
    """What one function has that a change may use."""

    names: list[str]
    sets: list[str]
    stored: list[str]  # the values that it adds to those
    results: list[str]  # the expressions that it returns
    has_heap: bool


@dataclass(frozen=True)
class Change:
    """New code for one node. Changes of the same `kind` are also tried together."""

    rank: int  # the usual slips have rank 0, and are tried first
    question: str
    code: str | Sequence[ast.stmt | str]
    kind: str = ""
    line: int = 0


def expression_changes(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Iterator[Change]:
    text = _text(node)
    match node:
        case ast.Compare():
            yield from _comparisons(node)
            yield from _compared(node, words)
        case ast.Constant(bool(truth)):
            yield Change(1, RESULT, str(not truth))
        case ast.Constant(int(number)):
            for near in (number - 1, number + 1):
                # Starting a count at 1 can hide a fault on a later line, so that comes first.
                yield Change(0 if number else WILD, NUMBER, str(near), f"{number} to {near}")
            if number > 2:
                yield Change(1, "Does this number hold for every input?", "0")
        case ast.BinOp(left, _, right):
            sign = _symbol(ast.BinOp(ast.Name("a"), node.op, ast.Name("b")))
            for other in SIGNS.get(sign, "").split():
                code = f"{_text(left)} {other} {_text(right)}"
                yield Change(1, "Is the arithmetic right?", code, f"{sign} to {other}")
            is_number = isinstance(right, ast.Constant)
            question = NUMBER if is_number and sign in "+-" else "Is all of this needed?"
            yield Change(int(not is_number), question, _text(left), f"no {sign} {_text(right)}")
        case ast.BoolOp(op, values):
            word, other = (" and ", " or ") if isinstance(op, ast.And) else (" or ", " and ")
            yield Change(1, TEST, other.join(map(_text, values)), word)
            for value in values:
                yield Change(2, TEST, word.join(_text(v) for v in values if v is not value))
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield Change(1, TEST if isinstance(node.op, ast.Not) else NUMBER, _text(operand))
        case ast.Call():
            yield from _calls(node, words)
        case ast.Attribute() if node is not getattr(parent, "func", None):
            yield Change(0, "Is this method called, or only named?", f"{text}()")
        case ast.Subscript(ast.Subscript(table, first), second):
            yield Change(
                0, ORDER, f"{_text(table)}[{ast.unparse(second)}][{ast.unparse(first)}]", "table"
            )
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            yield from _moves(items)
            if len(items) == 2:
                yield Change(1, ORDER, f"({_text(items[1])}, {_text(items[0])})", f"swap {text}")
                yield Change(1, "Should this be a list, or a tuple?", f"tuple({text})", "tuple")
        case ast.ListComp(item, loops) | ast.SetComp(item, loops) if loops:
            for name in words.sets:
                code = f"{text[1:-2]} if {_text(item)} not in {name}{text[-2]}"
                yield Change(2, "Should all of these be kept?", code)
        case ast.Name(name) if name in words.names:
            # Nobody means `low + low`, although it can turn a bisection into a right scan.
            beside = [vars(part).get("id") for part in ast.iter_child_nodes(parent)]
            question = f"Is `{name}` the variable that you mean?"
            for other in words.names:
                if other not in beside:
                    yield Change(WILD, question, other, name + other)
    yield from _by_role(node, parent, words)


def _by_role(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Iterator[Change]:
    text = _text(node)
    if isinstance(parent, ast.Return):
        if isinstance(node, ast.Constant | ast.UnaryOp | ast.List) or "inf" in text:
            yield Change(0, RESULT, "None", "none")
        for result in words.results if isinstance(node, ast.Constant) else ():
            yield Change(0, RESULT, result)
        yield Change(1, RESULT, f"{text}[::-1]")
        yield Change(2, RESULT, f"len({text})")
    if isinstance(parent, ast.stmt) and "^" in text:  # it binds more loosely than a power does
        yield Change(0, "What does `^` do in Python?", text.replace("^", "**"))
    if node is getattr(parent, "test", None):
        yield from _exchanges(text, words.names)
    if node is getattr(parent, "test", None) or isinstance(parent, ast.BoolOp | ast.Return):
        yield Change(2, TEST, f"not {text}")
    if isinstance(parent, ast.If) and isinstance(node, ast.Call | ast.Name | ast.UnaryOp):
        is_negated = isinstance(node, ast.UnaryOp)
        code = f"{_text(getattr(node, 'operand', node))} is {'' if is_negated else 'not '}None"
        yield Change(1, "Can this be 0, which counts as false?", code)
    is_value = isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.BinOp)
    is_used = not isinstance(parent, ast.Expr | ast.Attribute | ast.For | ast.If | ast.BoolOp)
    is_base = node is getattr(parent, "func", None) or (
        isinstance(parent, ast.Subscript) and node is parent.value
    )
    if is_value and is_used and not is_base:
        for sign in "+-":
            yield Change(2, NUMBER, f"{text} {sign} 1", f"{text} {sign} 1")


def _comparisons(node: ast.Compare) -> Iterator[Change]:
    sides = [_text(side) for side in (node.left, *node.comparators)]
    signs = [_symbol(ast.Compare(ast.Name("a"), [op], [ast.Name("b")])) for op in node.ops]
    for index, sign in enumerate(signs):
        for rank, other in enumerate(COMPARISONS[sign].split()):
            new = [*signs[:index], other.replace("_", " "), *signs[index + 1 :]]
            code = sides[0] + "".join(f" {a} {b}" for a, b in zip(new, sides[1:]))
            is_boundary = sign[0] in "<>" and not rank
            kind = f"{index} {sign} {other} {sides[index + 1] == '0'}"
            yield Change(int(not is_boundary), BOUNDARY if is_boundary else TEST, code, kind)
    if signs in (["<"], [">="]):
        code = f"{'not ' * (signs == ['>='])}0 <= {sides[0]} < {sides[1]}"
        yield Change(1, "Can this value be negative?", code, "negative")


def _compared(node: ast.Compare, words: Vocabulary) -> Iterator[Change]:
    """A whole state is often mixed up with its cell."""
    left, right = _text(node.left), _text(node.comparators[0])
    match node.ops:
        case [ast.Eq()]:
            question = "Are the two sides of this test the same kind of thing?"
            yield Change(1, question, f"{left}[0] == {right}")
        case [ast.In() | ast.NotIn() as op] if right[1:-1] in words.sets:
            question = f"Is what this looks up the kind of thing that `{right[1:-1]}` holds?"
            for value in words.stored:
                yield Change(1, question, f"{value} {'not ' * isinstance(op, ast.NotIn)}in {right}")


def _calls(node: ast.Call, words: Vocabulary) -> Iterator[Change]:
    callee, arguments = ast.unparse(node.func), [ast.unparse(each) for each in node.args]
    owner, dot, name = callee.rpartition(".")

    def call(function: str, *given: str) -> str:
        return f"{function}({', '.join([*given, *map(ast.unparse, node.keywords)])})"

    if name == "pop":
        for code in (f"{owner}.popleft()", f"{owner}.pop(0)"):
            yield Change(0, "Which end should a queue be taken from?", code)
    if name == "append" and words.has_heap:
        push = "__import__('heapq').heappush"
        yield Change(0, "Does this keep a heap in order?", call(push, owner, *arguments))
    if name == "reverse":
        yield Change(0, "What does `reverse()` hand back?", f"{owner}[::-1]")
    if name == "len":
        yield Change(2, "Does this count more than you mean?", f"{_text(node)} - 2", "less 2")
    for other in CALLS.get(name, "").split():
        yield Change(
            1, f"Is `{name}` what you need here?", call(owner + dot + other, *arguments), other
        )
    if name in ("deque", "set", "list") and len(arguments) == 1:
        question = f"`{name}(...)` takes its argument apart. Which items does it get here?"
        yield Change(0, question, call(callee, f"[{arguments[0]}]"), "wrap")
    if name in ("append", "add") and len(arguments) > 1:
        yield Change(0, "How many arguments does this take?", f"{callee}({call('', *arguments)})")
    if name == "max" and len(arguments) == 2:
        yield Change(
            1, "When do both repeat together?", f"{_text(node.args[0])} * {_text(node.args[1])}"
        )
    for i, j in combinations(range(len(arguments)), 2):
        swapped = list(arguments)
        swapped[i], swapped[j] = swapped[j], swapped[i]
        yield Change(1, "Are the arguments in the right order?", call(callee, *swapped))


def _moves(items: list[ast.expr]) -> Iterator[Change]:
    """A list of pairs may be the moves, as offsets or as cells beside (x, y)."""
    if len(items) < 2 or not all(isinstance(i, ast.Tuple) and len(i.elts) == 2 for i in items):
        return
    parts = [getattr(part, "left", part) for part in getattr(items[0], "elts", [])]
    x, y = ("0" if isinstance(part, ast.Constant | ast.UnaryOp) else _text(part) for part in parts)
    for moves in (STEPS, [*STEPS, (0, 0)]):
        yield Change(0, MOVES, f"[{', '.join(f'({x} + {a}, {y} + {b})' for a, b in moves)}]")


def block_changes(block: list[ast.stmt], words: Vocabulary) -> Iterator[Change]:
    """Here `code` stands for the whole block, and is a list of statements and their texts."""
    for index, statement in enumerate(block):
        before, after = block[:index], block[index + 1 :]
        for change in _statements(statement, words):
            code = [change.code] if isinstance(change.code, str) else change.code
            line = change.line or statement.lineno
            yield Change(change.rank, change.question, [*before, *code, *after], line=line)
        if before and isinstance(previous := copy(before[-1]), ast.If | ast.For | ast.While):
            previous.body = [*previous.body, statement]
            yield Change(1, INDENT, [*before[:-1], previous, *after], line=statement.lineno)
        if before and not isinstance(statement, ast.Return | ast.FunctionDef):
            swapped = [*before[:-1], statement, before[-1], *after]
            question = "Are this step and the next in the right order?"
            yield Change(2, question, swapped, line=before[-1].lineno)


def _statements(statement: ast.stmt, words: Vocabulary) -> Iterator[Change]:
    is_raise = isinstance(statement, ast.Raise)
    yield Change(0 if is_raise else 2, "What is this line for?", "pass")
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"), [*_, value])):
            yield Change(0, "Should this be printed, or returned?", f"return {_text(value)}")
        case ast.Expr(ast.Call(ast.Attribute(_, "append" | "add" | "appendleft"), [value])):
            yield from _marking(ast.unparse(statement), value, words.sets)
        case ast.Break() | ast.Return():
            yield Change(
                1, "Should everything stop here, or only this turn of the loop?", "continue"
            )
        case ast.For():
            yield from _restoring(statement)
        case ast.Continue():
            yield Change(2, "Should only this turn of the loop end here?", "break")
        case ast.AugAssign(target, ast.Add(), ast.Tuple() as value):
            question = "Does this add one item, or each of its parts?"
            yield Change(0, question, f"{ast.unparse(target)} += [{_text(value)}]")
    if isinstance(statement, ast.If | ast.For | ast.While) and len(statement.body) > 1:
        shorter = copy(statement)
        *shorter.body, last = statement.body
        yield Change(1, INDENT, [shorter, last], line=last.lineno)
    if not hasattr(statement, "body"):
        yield from _exchanges(ast.unparse(statement), words.names)


def _exchanges(source: str, names: list[str]) -> Iterator[Change]:
    words = re.split(r"(\w+)", source)
    for first, second in combinations(dict.fromkeys(filter(names.__contains__, words)), 2):
        code = "".join({first: second, second: first}.get(word, word) for word in words)
        question = f"Have `{first}` and `{second}` changed places?"
        yield Change(2, question, code, first + second)


def _restoring(loop: ast.For) -> Iterator[Change]:
    """Give back, at each turn of the loop, the old value of what one of its lines changes."""
    for inner in ast.walk(loop):
        match inner:
            case ast.AugAssign(target) | ast.Assign([target]) if not isinstance(
                target, ast.Subscript
            ):
                names = ast.unparse(target)
                keep, restore = ast.parse(f"_kept = {names}; {names} = _kept").body
                new = ast.For(loop.target, loop.iter, [restore, *loop.body], loop.orelse)
                for node in (new, *ast.walk(keep), *ast.walk(restore)):
                    ast.copy_location(node, loop)
                question = "Should the next turn of the loop start from the value that is set here?"
                yield Change(1, question, [keep, new], line=inner.lineno)


def _marking(source: str, value: ast.expr, sets: list[str]) -> Iterator[Change]:
    """Mark what is queued, or queue only what is not in some collection."""
    parts = getattr(value, "elts", [])
    keys = [_text(value), *map(_text, parts[:2])]
    keys += [f"({_text(parts[0])}, {_text(parts[1])})"] if len(parts) > 2 else []
    for name in sets:
        for key in keys:
            yield Change(
                1, "Is what is queued here marked as seen?", f"{name}.add({key}); {source}"
            )
            yield Change(1, "Should every one be let in here?", f"if {key} not in {name}: {source}")


def _text(node: ast.expr) -> str:
    return f"({ast.unparse(node)})"


def _symbol(node: ast.expr) -> str:
    return ast.unparse(node)[2:-2]
