"""Read a lesson as it is saved, and borrow its functions without running the whole of it."""

import ast
from contextlib import chdir
from functools import cache

import nbformat
import plain

FOLDER = plain.ROOT / "notebooks"
PATHS = {path.name.split("_")[0]: path for path in sorted(FOLDER.glob("0*.ipynb"))}


def tags_of(cell):
    return cell.metadata.get("tags", [])


def names_defined_by(statement):
    match statement:
        case ast.FunctionDef(name):
            return [name]
        case ast.Import(aliases) | ast.ImportFrom(_, aliases):
            return [alias.asname or alias.name for alias in aliases]
        case ast.Assign([ast.Name(name)]):
            return [name]
        case ast.Assign([ast.Tuple(targets)]):
            return [target.id for target in targets]
    return []


class Names(dict):
    """A lesson's variables. Each is worked out from its last definition, when it is first used."""

    def __init__(self, sources):
        self.definitions = {}
        for source in sources:
            for statement in ast.parse(source).body:
                for name in names_defined_by(statement):
                    self.definitions[name] = statement

    def __missing__(self, name):
        module = ast.Module([self.definitions[name]], type_ignores=[])
        with chdir(FOLDER):
            exec(compile(module, "lesson", "exec"), self)
        return self[name]


class Page:
    def __init__(self, number):
        self.notebook = nbformat.read(PATHS[number], as_version=4)
        self.cells = self.notebook.cells
        self.code = [cell for cell in self.cells if cell.cell_type == "code"]
        self.prose = "\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")
        self.names = Names(cell.source for cell in self.code)

    def __getitem__(self, name):
        return self.names[name]

    def tagged(self, tag):
        return [cell for cell in self.cells if tag in tags_of(cell)]

    def source(self, words):
        """The one code cell that holds `words`."""
        (source,) = [cell.source for cell in self.code if words in cell.source]
        return source

    def output(self, words):
        """The saved text of the one code cell that holds `words`."""
        (cell,) = [cell for cell in self.code if words in cell.source]
        return "\n".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)

    def edited(self, *replacements):
        """The lesson's variables for a reader who has made these (old, new) changes to its code."""
        sources = [cell.source for cell in self.code]
        for old, new in replacements:
            assert any(old in source for source in sources)
            sources = [source.replace(old, new) for source in sources]
        return Names(sources)

    def says(self, *phrases):
        return all(phrase in self.prose for phrase in phrases)


page = cache(Page)


def floor_of(grid):
    return {cell for cell in plain.rectangle(grid.width, grid.height) if grid.is_open(cell)}


def ends_of_walks(start, neighbors, depth):
    """The states that walks of 0, 1, … `depth` steps can end on. Nothing is ever marked."""
    ends = [{start}]
    for _ in range(depth):
        ends.append({after for state in ends[-1] for after in neighbors(state)})
    return ends


def fewest(start, neighbors, goal, depth=15):
    """The length of the shortest walk to `goal`, or None if none of up to `depth` steps has it."""
    for steps, ends in enumerate(ends_of_walks(start, neighbors, depth)):
        if goal in ends:
            return steps
    return None
