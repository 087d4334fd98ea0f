"""The small changes that can be made to one node of a syntax tree. changes.toml lists them."""

import ast
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from itertools import combinations
from typing import Any

CHANGES = tomllib.loads(files(__package__).joinpath("changes.toml").read_text("utf-8"))
SIGNS = {"Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=", "Eq": "==", "NotEq": "!=", "In": "in"}
SIGNS |= {"NotIn": "not in", "Is": "is", "IsNot": "is not", "Add": "+", "Sub": "-", "Mult": "*"}
SIGNS |= {"Div": "/", "FloorDiv": "//", "Mod": "%", "BitAnd": "&", "BitOr": "|"}
OPERATORS = {"<": "<= >", "<=": "< >=", ">": ">= <", ">=": "> <=", "==": "!= >=", "!=": "== <"}
OPERATORS |= {"in": "not_in", "not in": "in", "is": "is_not ==", "is not": "is !=", "|": "&"}
OPERATORS |= {"+": "- * |", "-": "+", "*": "+ **", "/": "//", "//": "%", "%": "//", "&": "|"}
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]

Vocabulary = dict[str, list[str]]  # for each word in capitals of changes.toml, what it may be


def _pattern(text: str, table: dict[str, Any]) -> ast.AST:
    statement = ast.parse(text).body[0]
    is_expression = isinstance(statement, ast.Expr) and table.get("within") != ["Expr"]
    return vars(statement)["value"] if is_expression else statement


PATTERNS = [
    (key, _pattern(pattern, table), results)
    for key, table in CHANGES.items()
    for pattern, results in table.get("tries", {}).items()
]


@dataclass(frozen=True)
class Change:
    """Changes of the same `key` and `group` are also tried together."""

    key: str
    code: str
    part: str = ""
    group: str = ""

    @property
    def rank(self) -> int:
        return int(CHANGES[self.key]["rank"])


def vocabulary(function: ast.AST, cell: str) -> Vocabulary:
    """What a function has that a change may use. No change may add to one of its arguments."""
    nodes = list(ast.walk(function))
    text, given = ast.unparse(function), [node.arg for node in nodes if type(node) is ast.arg]
    stored = [node.id for node in nodes if type(node) is ast.Name and type(node.ctx) is ast.Store]
    sets = re.findall(r"(?:if|and|or) .* in (\w+)", text) + re.findall(r"(\w+) = (?:{|set)", text)
    words = {
        "NAMES": given + stored,
        "COUNTS": [name for name in stored if re.search(rf"\+ {name}\b|\b{name} \+ [a-z]", text)],
        "SETS": sets + [name for name in given if len(re.findall(rf"\b{name}\b", text)) == 1],
        "MARKS": [name for name in sets if name not in given],
        "STORED": re.findall(r"\.add\((.*)\)", text),
        "RESULTS": re.findall(r"return (?!None)(.*)", text),
        "PAIRS": re.findall(r"\b([a-z]\w*(?: \+ \w+)?, [a-z]\w*(?: \+ \w+)?)(?:\)| =| in)", text),
        "SYMBOLS": [repr("".join(sorted({*re.findall(r"['\"]([A-Z])['\"]", cell)})))],
        "QUEUES": re.findall(r"(\w+)\.pop", text),
        "HEAPS": ["heappush"] * ("heappop" in text),
    }
    return {name: list(dict.fromkeys(each)) for name, each in words.items()}


def changes(node: Any, parent: ast.AST, words: Vocabulary) -> Iterator[Change]:
    for key, pattern, results in PATTERNS:
        within, found = CHANGES[key].get("within"), dict[str, str]()
        is_placed = not within or type(parent).__name__ in within or isinstance(node, ast.stmt)
        for result in results if is_placed and _matches(pattern, node, found) else ():
            hole = next((name for name in words if name in result), "")
            code = re.sub(r"\b(_[a-z]\d?)\b", r"%(\1)s", result.replace("%", "%%")) % found
            for word in words.get(hole, [""]):
                group = str([result, word, *map(found.get, ["_n", "_p", "_v" * bool(hole)])])
                yield Change(key, code.replace(hole or "\0", word), word, group)
    yield from _rearranged(node, words)


def _matches(pattern: Any, node: Any, found: dict[str, str]) -> bool:
    if isinstance(pattern, ast.Name) and pattern.id.startswith("_"):
        value = getattr(node, "value", None) if type(node) is ast.Constant else None
        sorts = {"n": type(value) is int, "v": type(node) is ast.Name}
        sorts["p"] = sorts["n"] and bool(value)
        sorts["s"] = type(value) is str and len(value) == 1
        if is_match := isinstance(node, ast.expr) and sorts.get(pattern.id[1], True):
            found[pattern.id] = _text(node)
        return is_match
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, list):
        pairs = zip(pattern, node)
        return len(pattern) == len(node) and all(_matches(*pair, found) for pair in pairs)
    if not isinstance(pattern, ast.AST):
        return bool(pattern == node)
    names = [name for name in pattern._fields if name != "ctx"]
    return all(_matches(getattr(pattern, name), getattr(node, name, None), found) for name in names)


def _rearranged(node: Any, words: Vocabulary) -> Iterator[Change]:
    """The changes that no pattern can say, since a node may have any number of parts."""
    match node:
        case ast.Compare(left) | ast.BinOp(left):
            ops = vars(node).get("ops") or [vars(node)["op"]]
            rest = vars(node).get("comparators") or [vars(node)["right"]]
            signs = [SIGNS.get(type(op).__name__, "") for op in ops]
            for index, sign in enumerate(signs):
                is_symbol = type(getattr(rest[index], "value", None)) is str  # these have no order
                for other in OPERATORS.get(sign, "").split()[: 1 if is_symbol else None]:
                    new = [*signs[:index], other.replace("_", " "), *signs[index + 1 :]]
                    code = _text(left) + "".join(f" {a} {_text(b)}" for a, b in zip(new, rest))
                    key = "boundary" if sign[0] == other[0] and sign[0] in "<>" else "operator"
                    is_lower_bound = _text(rest[index]) == "(0)"
                    yield Change(key, code, sign, f"{index} {sign} {other} {is_lower_bound}")
            if " ^ " in _text(node):
                yield Change("caret", _text(node).replace(" ^ ", " ** "))
        case ast.BoolOp(op, values):
            word, other = (" and ", " or ") if isinstance(op, ast.And) else (" or ", " and ")
            yield Change("and_or", other.join(map(_text, values)), group=word)
            for value in values:
                kept = word.join(_text(each) for each in values if each is not value)
                yield Change("extra_test", kept, ast.unparse(value), str(id(value)))
        case ast.Call(callee, given, options):
            for i, j in combinations(range(len(given)), 2):
                swapped = [given[{i: j, j: i}.get(n, n)] for n in range(len(given))]
                code = ast.unparse(ast.Call(callee, swapped, options))
                yield Change("argument_order", code, group=f"{_text(callee)} {i} {j}")
        case ast.expr(elts=[ast.Tuple([a, b]), ast.Tuple(), *_]):  # type: ignore[misc]
            x, y = (re.sub(r"^[-+]?\d+$| [-+] 1$", "", ast.unparse(part)) or "0" for part in (a, b))
            for moves in (STEPS, [*STEPS, (0, 0)]):
                code = ", ".join(f"({x} + {dx}, {y} + {dy})" for dx, dy in moves)
                yield Change("moves", f"[{code}]", group=str(len(moves)))
        case ast.stmt():
            yield Change("needless", "pass", group=str(id(node)))
    if isinstance(node, ast.BoolOp | ast.Assign | ast.Return | ast.Expr):
        parts = re.split(r"('.'|\w+)", ast.unparse(node))
        names = [p for p in dict.fromkeys(parts) if p in words["NAMES"] or re.fullmatch("'.'", p)]
        for one, two in combinations(sorted(names), 2):
            code = "".join({one: two, two: one}.get(part, part) for part in parts)
            if ("'" in one) == ("'" in two):
                yield Change("exchanged", code, f"`{one}` and `{two}`", one + two)


def _text(node: ast.AST) -> str:
    return ast.unparse(node) if type(node) in (ast.Name, ast.Starred) else f"({ast.unparse(node)})"
