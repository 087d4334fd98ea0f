"""A copy of a function in which expressions report their values."""

import ast
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property

from bfskit.checker.outcome import Arguments, Function, Place
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.source import Definition, rebuilt
from bfskit.checker.values import Value, shortened

SAMPLE_WORK = 8000
PROBED = (ast.Name, ast.Tuple, ast.List, ast.Call, ast.Subscript, ast.BinOp, ast.Compare)
LEFT_ALONE = (ast.pattern, ast.JoinedStr, ast.arg)


@dataclass(frozen=True, eq=False)
class Probe:
    """An expression in the learner's code."""

    node: ast.expr
    above: Sequence[ast.AST]  # the nodes that it lies in, the nearest first
    place: Place
    is_test: bool  # its truth decides something

    @cached_property
    def code(self) -> str:
        return shortened(ast.unparse(self.node), 70)


@dataclass(eq=False, slots=True)
class Sighting:
    probe: Probe
    value: Value
    tick: int
    variables: dict[str, Value]  # kept only for a test


class Instrumented:
    """`function` is the copy, or None if there is no source to make it from."""

    def __init__(self, original: Function, definitions: Sequence[Definition]) -> None:
        self.probes: list[Probe] = []
        self.sightings: list[Sighting] = []
        self.clock: Callable[[], int] = int
        probed = [replace(part, tree=self._copy(part.tree, part, ())) for part in definitions]
        codes = [definition.compiled() for definition in probed]
        self.function = rebuilt(original, codes, __probe__=self.report)

    def wants(self, probe: Probe) -> bool:
        return True

    def report(self, index: int, value: Value) -> Value:
        probe = self.probes[index]
        if probe.is_test:
            variables = dict(sys._getframe(1).f_locals)  # noqa: SLF001 (it is documented)
            self.sightings.append(Sighting(probe, bool(value), self.clock(), variables))
        else:
            self.sightings.append(Sighting(probe, value, self.clock(), {}))
        return value

    def _copy(self, node: Value, definition: Definition, above: tuple[ast.AST, ...]) -> Value:
        if isinstance(node, list):
            return [self._copy(item, definition, above) for item in node]
        if not isinstance(node, ast.AST) or isinstance(node, LEFT_ALONE):
            return deepcopy(node)
        parts = {
            name: self._copy(part, definition, (node, *above))
            for name, part in ast.iter_fields(node)
        }
        copy: Value = ast.copy_location(type(node)(**parts), node)
        if not isinstance(node, PROBED) or not _is_read(node, above[0]):
            return copy
        probe = Probe(node, above, definition.place(node.lineno), _is_test(node, above))
        if not self.wants(probe):
            return copy
        self.probes.append(probe)
        index = ast.Constant(len(self.probes) - 1)
        call = ast.Call(ast.Name("__probe__", ast.Load()), [index, copy], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def ways_of_tests(
    function: Function, definitions: Sequence[Definition], cases: Sequence[Arguments]
) -> dict[Probe, set[bool]]:
    """The ways in which each test comes out on these cases."""
    instrumented = Instrumented(function, definitions)
    if instrumented.function is None:
        return {}
    for case in cases:
        run_guarded(instrumented.function, case, work=SAMPLE_WORK)
    ways = defaultdict(set)
    for sighting in instrumented.sightings:
        if sighting.probe.is_test:
            ways[sighting.probe].add(sighting.value)
    return ways


def _is_read(node: ast.expr, parent: ast.AST) -> bool:
    """Whether its value is used: it is not assigned to, deleted or called."""
    is_target = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    is_called = isinstance(parent, ast.Call) and parent.func is node
    return not (is_target or is_called)


def _is_test(node: ast.AST, above: Sequence[ast.AST]) -> bool:
    match above[0]:
        case ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
            return _is_test(above[0], above[1:])
        case ast.Return() | ast.Lambda():
            return isinstance(node, ast.BoolOp | ast.Compare)
        case ast.comprehension(ifs=conditions):
            return node in conditions
    return node is getattr(above[0], "test", None)
