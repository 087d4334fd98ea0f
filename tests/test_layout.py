"""The two packages import one way, and give each name one meaning."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("gridlib", "bfskit")
    for path in (ROOT / package).rglob("*.py")
}
TREES = {module: ast.parse(path.read_text("utf-8")) for module, path in FILES.items()}
LAYERS = ["plots", "widgets", "checker", "exercises", "classroom"]


def imports_of(module):
    found = set()
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            found |= {name if name in FILES else node.module for name in names}
    return found & FILES.keys()


def test_gridlib_stands_alone():
    for module in FILES:
        if module.startswith("gridlib"):
            assert not [name for name in imports_of(module) if name.startswith("bfskit")], module


def test_each_layer_imports_only_those_above_it():
    for number, layer in enumerate(LAYERS):
        below = tuple(f"bfskit.{each}" for each in LAYERS[number + 1 :])
        for module in (each for each in FILES if each.startswith(f"bfskit.{layer}")):
            assert not [each for each in imports_of(module) if each.startswith(below)], module


@pytest.mark.parametrize("depth", [2, 3, 4])
def test_no_two_parts_of_bfskit_import_each_other(depth):
    graph = defaultdict(set)
    for module in (each for each in FILES if each.startswith("bfskit")):
        part, *others = (".".join(m.split(".")[:depth]) for m in [module, *imports_of(module)])
        graph[part] |= set(others) - {part}
    assert len(list(TopologicalSorter(graph).static_order())) >= len(LAYERS)  # or a CycleError


def test_no_two_classes_or_types_share_a_name():
    homes = defaultdict(list)
    for module, tree in TREES.items():
        for node in tree.body:
            targets = [node] if isinstance(node, ast.ClassDef) else getattr(node, "targets", [])
            for name in (getattr(each, "name", getattr(each, "id", "")) for each in targets):
                if name[:1].isupper() and not name.isupper():
                    homes[name].append(module)
    assert {name: modules for name, modules in homes.items() if modules[1:]} == {}
