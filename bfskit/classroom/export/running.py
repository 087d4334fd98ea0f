"""Run a notebook, and put recorded frames or a still copy in the place of each widget."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import zip_longest
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_output

from bfskit.widgets.still import STILL, WIDGET_VIEW

SLIDER = "application/vnd.gridlib.slider+json"  # as `frames.record` makes it
NO_COPY = "(These controls work only in JupyterLab.)"
CELL_SECONDS = 300


def run(notebook: Any, folder: Path) -> tuple[Any, list[str]]:
    """The notebook with fresh outputs, and a line for each thing that went wrong."""
    ran = deepcopy(notebook)
    ran.cells.append(new_code_cell())  # the place for our own questions to the kernel
    # With no folder of kernels to look in, "python3" is this very Python, which has gridlib.
    specs = KernelSpecManager(kernel_dirs=[])
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs)
    kernel.transport_encryption = "auto"  # an older jupyter-client would warn of a keyword
    client = NotebookClient(ran, km=kernel, allow_errors=True, coalesce_streams=True)
    client.timeout, client.interrupt_on_timeout = CELL_SECONDS, True
    try:
        with client.setup_kernel(cwd=str(folder), cleanup_kc=True):
            for index, cell in enumerate(ran.cells[:-1]):
                client.execute_cell(cell, index)
                if cell.cell_type == "code":
                    cell.outputs = [*_without_widgets(cell.outputs, client)]
    except DeadKernelError:
        return notebook, ["its kernel died, so the page has the saved outputs and no sliders"]
    ran.cells.pop()
    return ran, [
        f"cell {number} raised {output.ename}, which its page shows"
        for number, cell in enumerate(ran.cells, start=1)
        for output in cell.get("outputs", ())
        if output.output_type == "error" and "raises-exception" not in cell.metadata.get("tags", ())
    ]


def _without_widgets(outputs: list[Any], client: NotebookClient) -> Iterator[Any]:
    sliders, shown = [], [output for output in outputs if output.get("name") != "stderr"]
    for output, after in zip_longest(shown, shown[1:], fillvalue=dict[str, Any]()):
        if view := output.get("data", {}).get(WIDGET_VIEW):
            yield from (sliders := _record(view["model_id"], client))
            if not (sliders or STILL in after.get("metadata", ())):
                yield new_output("display_data", {"text/plain": NO_COPY})
        elif not (sliders and STILL in output.get("metadata", ())):
            yield output


def _record(model_id: str, client: NotebookClient) -> list[Any]:
    module = "__import__('importlib').import_module('bfskit.classroom.export.frames')"
    question = new_code_cell(f"{module}.record({model_id!r})")
    client.execute_cell(question, len(client.nb.cells) - 1, store_history=False)
    answer = question.outputs[-1]  # whatever the slider's own function prints comes before it
    if answer.output_type == "error":
        return [answer]
    return [new_output("display_data", {SLIDER: each}) for each in answer.data["application/json"]]
