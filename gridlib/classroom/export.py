"""The lessons as HTML pages that load nothing from the network."""

import re
from pathlib import Path

from gridlib.classroom.files import Writer, lessons

# nbconvert's page, without the scripts that it would fetch. It also gets each
# picture's description, which nbconvert would drop.
TEMPLATE = """{% extends "lab/index.html.j2" %}
{% block html_head_js %}{% endblock %}
{% block jupyter_widgets %}{% endblock %}
{% block html_head_js_mathjax %}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}
{% block data_png scoped %}<div class="jp-RenderedImage jp-OutputArea-output">
<img src="data:image/png;base64,{{ output.data['image/png'] | escape_html }}"
 alt="{{ output | get_metadata('alt', 'image/png') | e }}"></div>{% endblock %}
"""


def write_html(folder: Path) -> Writer:
    # Imported here because they take a second to load, and `gridlib solve` should not wait.
    import nbformat
    from nbconvert import HTMLExporter

    writer, exporter = Writer(folder), HTMLExporter(raw_template=TEMPLATE)
    for path in lessons():
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = re.sub(r"(\]\(\w+)\.ipynb", r"\1.html", cell.source)
        page, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": path.stem}})
        writer.write(f"{path.stem}.html", page)
    return writer
