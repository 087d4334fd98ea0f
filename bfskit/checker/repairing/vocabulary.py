"""What a function has that a change may use, such as the names of its variables and its sets."""

import ast
import linecache
import re

from bfskit.checker.source import Definition

Vocabulary = dict[str, list[str]]  # for each word in capitals of changes.toml, what it may be

TESTED_IN = re.compile(r"(?:if|and|or) .* in (\w+)")
MADE_AS_A_SET = re.compile(r"(\w+) = (?:{|set)")
ADDED_TO_A_SET = re.compile(r"\.add\((.*)\)")
RETURNED = re.compile(r"return (?!None)(.*)")
COORDINATES = re.compile(r"\b([a-z]\w*(?: \+ \w+)?, [a-z]\w*(?: \+ \w+)?)(?:\)| =| in)")
QUOTED_CAPITAL = re.compile(r"['\"]([A-Z])['\"]")
TAKEN_FROM = re.compile(r"(\w+)\.pop")


def vocabulary_of(definition: Definition) -> Vocabulary:
    code = ast.unparse(definition.tree)
    nodes = list(ast.walk(definition.tree))
    parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    assigned = [name.id for name in names if isinstance(name.ctx, ast.Store)]
    unused = [name for name in parameters if len(re.findall(rf"\b{name}\b", code)) == 1]
    sets = TESTED_IN.findall(code) + MADE_AS_A_SET.findall(code)
    cell = "".join(linecache.getlines(definition.file))
    capitals = "".join(sorted(set(QUOTED_CAPITAL.findall(cell))))
    words = {
        "NAMES": parameters + assigned,
        "COUNTS": [name for name in assigned if _is_added_up(name, code)],
        "SETS": sets + unused,
        "MARKS": [name for name in sets if name not in parameters],  # no change adds to an argument
        "STORED": ADDED_TO_A_SET.findall(code),
        "RESULTS": RETURNED.findall(code),
        "PAIRS": COORDINATES.findall(code),
        "SYMBOLS": [repr(capitals)],
        "QUEUES": TAKEN_FROM.findall(code),
        "HEAPS": ["heappush"] if "heappop" in code else [],
    }
    return {word: list(dict.fromkeys(meanings)) for word, meanings in words.items()}


def _is_added_up(name: str, code: str) -> bool:
    return bool(re.search(rf"\+ {name}\b|\b{name} \+ [a-z]", code))
