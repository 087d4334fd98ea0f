"""Run the lessons and save them with their outputs, the same way every time."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from bfskit.widgets.still import WIDGET_VIEW

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
UNCOMPARED = "nbval-ignore-output"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)  # which drops the widgets' state
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in ("alt", "tags") if key in cell.metadata}
        if cell.cell_type == "code":
            # Without its kernel a widget shows only an error. Its still copy stays.
            cell.outputs = [out for out in cell.outputs if WIDGET_VIEW not in out.get("data", {})]
            # nbval ignores a picture, but not one inside HTML, whose bytes vary with matplotlib.
            if "data:image/png" in str(cell.outputs):
                cell.metadata["tags"] = sorted({*cell.metadata.get("tags", []), UNCOMPARED})
        if "alt" in cell.metadata:  # pyplot gives its pictures no description
            cell.outputs[0].metadata["image/png"] = {"alt": cell.metadata["alt"]}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        print(lesson.name, flush=True)
        refresh(lesson)
