"""The small changes that can be made to one node of a syntax tree. changes.toml lists them."""

import ast
import re
import tomllib
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import combinations

from bfskit.checker.repairing.patterns import Bindings, bracketed, fill, match
from bfskit.checker.repairing.vocabulary import Vocabulary

# Each operator's sign, and then the signs that it may have been meant as.
OPERATORS: dict[type, tuple[str, ...]] = {
    ast.Lt: ("<", "<=", ">"),
    ast.LtE: ("<=", "<", ">="),
    ast.Gt: (">", ">=", "<"),
    ast.GtE: (">=", ">", "<="),
    ast.Eq: ("==", "!=", ">="),
    ast.NotEq: ("!=", "==", "<"),
    ast.In: ("in", "not in"),
    ast.NotIn: ("not in", "in"),
    ast.Is: ("is", "is not", "=="),
    ast.IsNot: ("is not", "is", "!="),
    ast.Add: ("+", "-", "*", "|"),
    ast.Sub: ("-", "+"),
    ast.Mult: ("*", "+", "**"),
    ast.Div: ("/", "//"),
    ast.FloorDiv: ("//", "%"),
    ast.Mod: ("%", "//"),
    ast.BitAnd: ("&", "|"),
    ast.BitOr: ("|", "&"),
}
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
OFFSET = re.compile(r"^[-+]?\d+$| [-+] 1$")
SYMBOL = re.compile(r"'.'")
SYMBOL_OR_WORD = re.compile(r"('.'|\w+)")


@dataclass(frozen=True)
class Slip:
    """One entry of changes.toml: a kind of slip, and how to undo it."""

    rank: int
    question: str
    is_telling: bool = False
    may_hide_a_fault: bool = False
    within: Sequence[str] = ()
    tries: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Change:
    name: str  # of the slip
    code: str  # what takes the node's place
    part: str = ""  # the operator or the word that its question names
    group: Hashable = None  # changes of the same name and group are also tried together

    @property
    def slip(self) -> Slip:
        return slips()[self.name]


@dataclass(frozen=True)
class _Rewrite:
    name: str
    pattern: ast.AST
    templates: Sequence[str]
    within: Sequence[str]


@cache
def slips() -> dict[str, Slip]:
    tables = tomllib.loads(files(__package__).joinpath("changes.toml").read_text("utf-8"))
    return {name: Slip(**table) for name, table in tables.items()}


def changes_of(node: ast.AST, parent: ast.AST, words: Vocabulary) -> Iterator[Change]:
    yield from _by_patterns(node, parent, words)
    # No pattern can say the rest, since these nodes may have any number of parts.
    match node:
        case ast.Compare() | ast.BinOp():
            yield from _other_operators(node)
        case ast.BoolOp():
            yield from _other_conditions(node)
        case ast.Call():
            yield from _other_orders(node)
        case ast.List() | ast.Tuple() | ast.Set():
            yield from _other_moves(node.elts)
        case ast.stmt():
            yield Change("needless", "pass")
    if isinstance(node, ast.BoolOp | ast.Assign | ast.Return | ast.Expr):
        yield from _exchanges(node, words["NAMES"])


@cache
def _rewrites() -> list[_Rewrite]:
    rewrites = []
    for name, slip in slips().items():
        for code, templates in slip.tries.items():
            statement = ast.parse(code).body[0]
            pattern: ast.AST = statement
            if isinstance(statement, ast.Expr) and slip.within != ["Expr"]:
                pattern = statement.value
            rewrites.append(_Rewrite(name, pattern, templates, slip.within))
    return rewrites


def _by_patterns(node: ast.AST, parent: ast.AST, words: Vocabulary) -> Iterator[Change]:
    for rewrite in _rewrites():
        is_misplaced = rewrite.within and type(parent).__name__ not in rewrite.within
        if is_misplaced and not isinstance(node, ast.stmt):
            continue
        bindings = match(rewrite.pattern, node)
        if bindings is not None:
            for template in rewrite.templates:
                yield from _filled(rewrite.name, template, bindings, words)


def _filled(name: str, template: str, bindings: Bindings, words: Vocabulary) -> Iterator[Change]:
    code = fill(template, bindings)
    numbers = bindings.get("_n"), bindings.get("_p")
    capitals = next((word for word in words if word in template), None)
    if capitals is None:
        yield Change(name, code, group=(template, numbers))
        return
    for meaning in words[capitals]:
        group = template, numbers, meaning, bindings.get("_v")
        yield Change(name, code.replace(capitals, meaning), meaning, group)


def _other_operators(node: ast.Compare | ast.BinOp) -> Iterator[Change]:
    operators: Sequence[ast.AST] = node.ops if isinstance(node, ast.Compare) else [node.op]
    operands = node.comparators if isinstance(node, ast.Compare) else [node.right]
    choices = [OPERATORS.get(type(operator), ("",)) for operator in operators]
    signs = [choice[0] for choice in choices]
    for index, (sign, *others) in enumerate(choices):
        operand = operands[index]
        is_text = isinstance(operand, ast.Constant) and isinstance(operand.value, str)
        for other in others[:1] if is_text else others:  # symbols have no order
            new_signs = [*signs[:index], other, *signs[index + 1 :]]
            rest = [f"{new} {bracketed(right)}" for new, right in zip(new_signs, operands)]
            code = " ".join([bracketed(node.left), *rest])
            is_boundary = sign[0] == other[0] and sign[0] in "<>"
            is_lower_bound = ast.unparse(operand) == "0"
            group = index, sign, other, is_lower_bound
            yield Change("boundary" if is_boundary else "operator", code, sign, group)
    if " ^ " in bracketed(node):
        yield Change("caret", bracketed(node).replace(" ^ ", " ** "), group="all")


def _other_conditions(node: ast.BoolOp) -> Iterator[Change]:
    word, other = (" and ", " or ") if isinstance(node.op, ast.And) else (" or ", " and ")
    yield Change("and_or", other.join(map(bracketed, node.values)), group=word)
    for dropped in node.values:
        kept = [bracketed(value) for value in node.values if value is not dropped]
        yield Change("extra_test", word.join(kept), ast.unparse(dropped))


def _other_orders(call: ast.Call) -> Iterator[Change]:
    for first, second in combinations(range(len(call.args)), 2):
        arguments = list(call.args)
        arguments[first], arguments[second] = arguments[second], arguments[first]
        code = ast.unparse(ast.Call(call.func, arguments, call.keywords))
        yield Change("argument_order", code, group=(bracketed(call.func), first, second))


def _other_moves(items: list[ast.expr]) -> Iterator[Change]:
    """For a list of pairs: the four steps, without and with a wait."""
    match items:
        case [ast.Tuple([first_x, first_y]), ast.Tuple(), *_]:
            x = OFFSET.sub("", ast.unparse(first_x)) or "0"
            y = OFFSET.sub("", ast.unparse(first_y)) or "0"
            for moves in (STEPS, [*STEPS, (0, 0)]):
                pairs = ", ".join(f"({x} + {dx}, {y} + {dy})" for dx, dy in moves)
                yield Change("moves", f"[{pairs}]", group=len(moves))


def _exchanges(node: ast.AST, names: Sequence[str]) -> Iterator[Change]:
    """Two variables, or two symbols, each in the other's places."""
    pieces = SYMBOL_OR_WORD.split(ast.unparse(node))
    symbols = sorted({piece for piece in pieces if SYMBOL.fullmatch(piece)})
    variables = sorted({piece for piece in pieces if piece in names})
    for one, other in [*combinations(symbols, 2), *combinations(variables, 2)]:
        exchange = {one: other, other: one}
        code = "".join(exchange.get(piece, piece) for piece in pieces)
        yield Change("exchanged", code, f"`{one}` and `{other}`", (one, other))
