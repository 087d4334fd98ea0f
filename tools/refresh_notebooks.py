"""Run the lessons and save them with their outputs, the same way every time."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
UNCOMPARED = "nbval-ignore-output"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    )
    client.execute()
    notebook.metadata = nbformat.from_dict(METADATA)  # which drops the widgets' state
    for cell in notebook.cells:
        tags = set(cell.metadata.get("tags", []))
        if cell.cell_type == "code":
            # Without its kernel a widget shows only an error. Its still copy stays.
            cell.outputs = [output for output in cell.outputs if not is_widget(output)]
            # nbval ignores a picture, but not one inside HTML, whose bytes vary with matplotlib.
            if "data:image/png" in str(cell.outputs):
                tags.add(UNCOMPARED)
        cell.metadata = metadata_for(tags)
    nbformat.write(notebook, path)


def is_widget(output: nbformat.NotebookNode) -> bool:
    return WIDGET_VIEW in output.get("data", {})


def metadata_for(tags: set[str]) -> nbformat.NotebookNode:
    """The tags decide what is folded, so a cell that was opened for editing is folded again."""
    metadata = nbformat.NotebookNode()
    if tags:
        metadata["tags"] = sorted(tags)
    if "folded" in tags:
        metadata["jupyter"] = {"source_hidden": True}
    return metadata


if __name__ == "__main__":
    chosen = [Path(name) for name in sys.argv[1:]]
    for lesson in chosen or sorted(NOTEBOOKS.glob("*.ipynb")):
        print(lesson.name, flush=True)
        refresh(lesson)
