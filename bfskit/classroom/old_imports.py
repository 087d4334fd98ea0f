"""Bring up to date the imports of work that was stored by releases before 2.0.

Those releases had `gridlib.plots`, `gridlib.widgets` and `gridlib.exercises`.
"""

import re

MOVED = ("plots", "widgets", "exercises")
DOTTED = re.compile(rf"(?<![\w.])gridlib\.({'|'.join(MOVED)})\b")
PLAIN_IMPORT = re.compile(rf"(?m)^([ \t]*import )(?=gridlib\.({'|'.join(MOVED)})\b)")
FROM_IMPORT = re.compile(r"\bfrom gridlib import (\([^)]*\)|[\w, ]*\w)")


def with_new_imports(code: str) -> str:
    """The same code for this release. Every line keeps its number, and need not be valid."""
    # `import gridlib.plots` also gave the name `gridlib`, which later lines may use.
    code = PLAIN_IMPORT.sub(r"\1gridlib, ", code)
    code = DOTTED.sub(r"bfskit.\1", code)
    return FROM_IMPORT.sub(_split_import, code)


def _split_import(statement: re.Match[str]) -> str:
    listed = re.sub(r"#.*|[()]", "", statement[1])
    names = [name.strip() for name in listed.split(",") if name.strip()]
    moved = [name for name in names if name.split()[0] in MOVED]
    kept = [name for name in names if name not in moved]
    if not moved:
        return statement[0]
    line_ends = "\n" * statement[0].count("\n")
    imports = f"from bfskit import ({', '.join(moved)}{line_ends})"
    if kept:
        imports += f"; from gridlib import {', '.join(kept)}"
    return imports
