"""Match a piece of a syntax tree against a pattern, which is Python with holes in it.

In a pattern, `_n` stands for any whole number, `_p` for a positive one, `_v` for a variable, `_s`
for a symbol such as 'a', and any other name with a leading underscore for any expression.
"""

import ast
import re

Bindings = dict[str, str]  # the code that each hole stands for

HOLE = re.compile(r"\b_[a-z]\d?\b")


def match(pattern: ast.AST, node: ast.AST) -> Bindings | None:
    """What the holes stand for, or None if the node does not match.

    >>> pattern, node = (ast.parse(code, mode="eval") for code in ["_a + _n", "steps + 1"])
    >>> match(pattern, node)
    {'_a': 'steps', '_n': '(1)'}
    """
    bindings: Bindings = {}
    return bindings if _matches(pattern, node, bindings) else None


def fill(template: str, bindings: Bindings) -> str:
    return HOLE.sub(lambda hole: bindings[hole[0]], template)


def bracketed(node: ast.AST) -> str:
    """Its code, in a form that can stand anywhere."""
    code = ast.unparse(node)
    return code if isinstance(node, ast.Name | ast.Starred) else f"({code})"


def _matches(pattern: object, node: object, bindings: Bindings) -> bool:
    if isinstance(pattern, ast.Name) and pattern.id.startswith("_"):
        if not (isinstance(node, ast.expr) and _fits(pattern.id, node)):
            return False
        bindings[pattern.id] = bracketed(node)
        return True
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, list) and isinstance(node, list):
        is_as_long = len(pattern) == len(node)
        return is_as_long and all(_matches(*pair, bindings) for pair in zip(pattern, node))
    if isinstance(pattern, ast.AST):
        fields = [name for name in pattern._fields if name != "ctx"]
        pairs = ((getattr(pattern, name, None), getattr(node, name, None)) for name in fields)
        return all(_matches(*pair, bindings) for pair in pairs)
    return pattern == node


def _fits(hole: str, node: ast.expr) -> bool:
    value = node.value if isinstance(node, ast.Constant) else None
    match hole[1]:
        case "n":
            return type(value) is int
        case "p":
            return type(value) is int and value > 0
        case "s":
            return type(value) is str and len(value) == 1
        case "v":
            return isinstance(node, ast.Name)
    return True
