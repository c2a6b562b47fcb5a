"""Write a page for each notebook, and an index to them."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..text import counted, printable
from .cells import TEMPLATES, render_cells
from .notebooks import Notebook

_JINJA = Environment(
    loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_JINJA.filters.update(counted=counted)


def write_page(folder: Path, notebook: Notebook, notebooks: list[Notebook]) -> None:
    """Write the page of one of these notebooks."""
    names = [each.name for each in notebooks]
    values = {"cells": render_cells(notebook, names), "number": names.index(notebook.name) + 1}
    _write(folder, notebook.name, "notebook", title=notebook.title, notebooks=notebooks, **values)


def write_index(folder: Path, notebooks: list[Notebook], copy: Path, **totals: object) -> None:
    """Write the index, for the guide whose copy lies at `copy` within the report."""
    title = f"Scores for {printable(copy.name)}"
    _write(folder, "index", "index", title=title, notebooks=notebooks, copy=copy, **totals)


def _write(folder: Path, name: str, template: str, **values: object) -> None:
    page = _JINJA.get_template(f"{template}.html.j2").render(**values)
    (folder / f"{name}.html").write_text(page, "utf-8", errors="replace", newline="\n")
