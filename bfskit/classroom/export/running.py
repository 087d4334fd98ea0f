"""Run a notebook, and put recorded frames or a still copy in the place of each widget."""

from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output

from bfskit.classroom.export.recording import RECORDING
from bfskit.widgets.still import STILL, WIDGET_VIEW

NO_COPY = "(These controls work only in JupyterLab.)"
KERNEL_DIED = "its kernel died, so the page has the saved outputs and no sliders"
CELL_SECONDS = 300
# This leaves no name behind among the lesson's own.
RECORDER = "__import__('importlib').import_module('bfskit.classroom.export.frames')"


class RanNotebook(NamedTuple):
    notebook: NotebookNode  # with fresh outputs
    troubles: list[str]  # a line for each thing that went wrong


def run(notebook: NotebookNode, folder: Path) -> RanNotebook:
    ran = deepcopy(notebook)
    ran.cells.append(new_code_cell())  # the place for our own questions to the kernel
    client = _new_client(ran)
    try:
        with client.setup_kernel(cwd=str(folder), cleanup_kc=True):
            for index, cell in enumerate(ran.cells[:-1]):
                client.execute_cell(cell, index)
                if cell.cell_type == "code":
                    cell.outputs = _without_widgets(cell.outputs, client)
    except DeadKernelError:
        return RanNotebook(notebook, [KERNEL_DIED])
    ran.cells.pop()
    return RanNotebook(ran, _errors_in(ran))


def _new_client(notebook: NotebookNode) -> NotebookClient:
    # With no folder of kernels to look in, "python3" is this very Python, which has gridlib.
    specs = KernelSpecManager(kernel_dirs=[])
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs)
    kernel.transport_encryption = "auto"  # an older jupyter-client would warn of a keyword
    return NotebookClient(
        notebook,
        km=kernel,
        allow_errors=True,
        coalesce_streams=True,
        timeout=CELL_SECONDS,
        interrupt_on_timeout=True,
    )


def _errors_in(notebook: NotebookNode) -> list[str]:
    errors = []
    for number, cell in enumerate(notebook.cells, start=1):
        if "raises-exception" in cell.metadata.get("tags", ()):
            continue
        for output in cell.get("outputs", ()):
            if output.output_type == "error":
                errors.append(f"cell {number} raised {output.ename}, which its page shows")
    return errors


def _without_widgets(outputs: list[NotebookNode], client: NotebookClient) -> list[NotebookNode]:
    """A widget with sliders gives way to their recordings, and any other to its still copy."""
    shown = [output for output in outputs if output.get("name") != "stderr"]
    kept = []
    recordings = []  # of the latest widget
    for index, output in enumerate(shown):
        view = output.get("data", {}).get(WIDGET_VIEW)
        if view:
            recordings = _record(view["model_id"], client)
            kept += recordings
            has_copy = index + 1 < len(shown) and _is_part_of_copy(shown[index + 1])
            if not recordings and not has_copy:
                kept.append(new_output("display_data", {"text/plain": NO_COPY}))
        elif not (recordings and _is_part_of_copy(output)):
            kept.append(output)
    return kept


def _is_part_of_copy(output: NotebookNode) -> bool:
    return STILL in output.get("metadata", ())


def _record(model_id: str, client: NotebookClient) -> list[NotebookNode]:
    question = new_code_cell(f"{RECORDER}.display_recordings({model_id!r})")
    client.execute_cell(question, len(client.nb.cells) - 1, store_history=False)
    answer = question.outputs[-1]  # whatever the slider's own function prints comes before it
    if answer.output_type == "error":
        return [answer]
    recordings = answer.data["application/json"]
    return [new_output("display_data", {RECORDING: recording}) for recording in recordings]
