"""A copy of a function in which every expression reports its value."""

import ast
import sys
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bfskit.checker.observing.source import Definition, rebuilt
from bfskit.checker.outcome import Function, Place, Trial
from bfskit.checker.running.guard import run_guarded

SAMPLE_WORK = 8000
PROBED = (ast.Name, ast.Tuple, ast.List, ast.Call, ast.Subscript, ast.BinOp, ast.Compare)
LOOPS = (ast.For, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(frozen=True, eq=False)
class Probe:
    node: ast.expr
    above: Sequence[ast.AST]  # the nodes that it lies in, the nearest first
    place: Place
    is_test: bool

    @cached_property
    def code(self) -> str:
        return ast.unparse(self.node)

    @property
    def is_in_for(self) -> bool:
        return any(isinstance(node, LOOPS) for node in self.above)


@dataclass(eq=False, slots=True)
class Sighting:
    site: Probe
    value: Any
    tick: int
    variables: dict[str, Any]  # kept only for a test


class Probed:
    """`function` is None if there is no source to make it from."""

    def __init__(self, original: Function, definitions: Sequence[Definition]) -> None:
        self.clock: Callable[[], int] = int
        self.sightings: list[Sighting] = []
        self.sites: list[Probe] = []
        trees = [self._instrumented(each.tree, each, ()) for each in definitions]
        codes = [replace(each, tree=tree).compiled() for each, tree in zip(definitions, trees)]
        self.function = rebuilt(original, codes, __probe__=self._report)

    def take(self) -> list[Sighting]:
        sightings, self.sightings = self.sightings, []
        return sightings

    def truths(self, trials: Sequence[Trial]) -> dict[Probe, set[bool]]:
        """The ways in which each test comes out on these cases."""
        truths: dict[Probe, set[bool]] = {}
        for trial in trials if self.function else ():
            assert self.function
            run_guarded(self.function, trial.case, work=SAMPLE_WORK)
            for each in self.take():
                if each.site.is_test:
                    truths.setdefault(each.site, set()).add(each.value)
        return truths

    def _report(self, index: int, value: Any) -> Any:
        site = self.sites[index]
        variables = dict(sys._getframe(1).f_locals) if site.is_test else {}
        seen = bool(value) if site.is_test else value
        self.sightings.append(Sighting(site, seen, self.clock(), variables))
        return value

    def _instrumented(self, node: Any, definition: Definition, above: tuple[ast.AST, ...]) -> Any:
        if isinstance(node, list):
            return [self._instrumented(each, definition, above) for each in node]
        if not isinstance(node, ast.AST) or isinstance(node, ast.pattern | ast.JoinedStr | ast.arg):
            return deepcopy(node)
        fields, inside = ast.iter_fields(node), (node, *above)
        parts = {name: self._instrumented(part, definition, inside) for name, part in fields}
        copy: Any = ast.copy_location(type(node)(**parts), node)
        if not isinstance(node, PROBED) or isinstance(vars(node).get("ctx"), ast.Store | ast.Del):
            return copy
        if node is getattr(above[0], "func", None):
            return copy
        self.sites.append(Probe(node, above, definition.place(node.lineno), _is_test(node, above)))
        index = ast.Constant(len(self.sites) - 1)
        call = ast.Call(ast.Name("__probe__", ast.Load()), [index, copy], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def _is_test(node: ast.AST, above: Sequence[ast.AST]) -> bool:
    """Whether its truth decides something."""
    parent = above[0]
    if isinstance(parent, ast.BoolOp) or isinstance(getattr(parent, "op", None), ast.Not):
        return _is_test(parent, above[1:])
    is_result = type(parent) in (ast.Return, ast.Lambda) and type(node) in (ast.BoolOp, ast.Compare)
    return is_result or node is getattr(parent, "test", None) or node in getattr(parent, "ifs", ())
