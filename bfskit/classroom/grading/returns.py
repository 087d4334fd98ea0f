"""feedback.zip, in which each page has the name by which Canvas or Moodle knows whose it is."""

import io
import json
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from bfskit.classroom.grading.marks import StudentMarks
from bfskit.classroom.grading.pages import FeedbackPage
from bfskit.classroom.grading.senders import MOODLE, canvas_upload
from bfskit.classroom.roster import Roster

PAGE_NAME = "feedback.html"


@dataclass(frozen=True)
class ReturnedFile:
    name: str
    content: bytes


def returned_file(marks: StudentMarks, page: FeedbackPage, roster: Roster) -> ReturnedFile | None:
    """None if the student's work did not come with a name from Canvas or Moodle."""
    html = page.html.encode(errors="replace")
    for part in PurePosixPath(marks.upload).parts:
        moodle = MOODLE.match(part)
        if moodle:
            is_folder = moodle[0] == part
            return ReturnedFile(f"{part}/{PAGE_NAME}" if is_folder else moodle[0] + PAGE_NAME, html)
    if roster.worksheet:
        name = re.sub(r"[_/\\]", " ", marks.student.name)
        folder = f"{name}_{roster.participant_number(marks.student)}_assignsubmission_file"
        return ReturnedFile(f"{folder}/{PAGE_NAME}", html)

    upload = canvas_upload(marks.upload)
    if upload is None or not upload["file"]:
        return None
    # Canvas hands it to the student under their upload's own name, so it must be of that type.
    name = upload.string
    if name.lower().endswith(".zip"):
        return ReturnedFile(name, zipped({PAGE_NAME: html}))
    return ReturnedFile(name, _as_notebook(page.body))


def _as_notebook(html: str) -> bytes:
    # On one line, and with no sign that Markdown or MathJax would act on, the page stays as it is.
    line = re.sub(r"[\n\r$`\\]", lambda sign: f"&#{ord(sign[0])};", html)
    source = f'<div class="tex2jax_ignore mathjax_ignore">{line}</div>'
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    # Without this, JupyterLab would first ask the student to choose a kernel.
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"cells": [cell], "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook).encode()


def zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, file_content in files.items():
            member = zipfile.ZipInfo(name)  # with no date, so that the same pages give the same zip
            member.external_attr = 0o644 << 16
            archive.writestr(member, file_content, zipfile.ZIP_DEFLATED)
    return content.getvalue()
