"""Write the notebooks as pages that need no network and no scripts, and an index to them."""

import re
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from nbconvert.exporters.html import HTMLExporter
from nbformat import NotebookNode

from ..diagnosis import Diagnosis
from ..errors import counted
from .notebooks import parameters_cell

_TEMPLATES = Path(__file__).with_name("templates")


def write(
    folder: Path,
    notebooks: dict[str, NotebookNode],
    guide_name: str,
    summary: pd.DataFrame,
    notes: list[str],
    diagnoses: list[Diagnosis],
) -> None:
    """Write index.html and a page for each notebook."""
    jinja = Environment(
        loader=FileSystemLoader(_TEMPLATES), autoescape=True, undefined=StrictUndefined
    )
    cells = HTMLExporter(
        template_name="basic",
        raw_template=(_TEMPLATES / "cells.html.j2").read_text(encoding="utf-8"),
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
    )
    chapters = []
    for name, notebook in notebooks.items():
        title = notebook.cells[0].source.splitlines()[0].lstrip("# ")
        chapters.append({"name": name, "title": title, "rerun": bool(parameters_cell(notebook))})
        body = cells.from_notebook_node(notebook)[0]
        body = re.sub(r'(<a href="\w+)\.ipynb"', r'\1.html"', body)
        page = jinja.get_template("notebook.html.j2").render(title=title, name=name, body=body)
        (folder / f"{name}.html").write_text(page, encoding="utf-8")
    index = jinja.get_template("index.html.j2").render(
        title=f"Scores for {guide_name}",
        rounds=counted(summary["rounds"].iloc[0], "round"),
        parts=summary.to_dict("index"),
        notes=notes,
        diagnoses=diagnoses,
        chapters=chapters,
    )
    (folder / "index.html").write_text(index, encoding="utf-8")
