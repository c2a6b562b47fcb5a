"""Write a page for each notebook, and an index to them."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..diagnosis.from_total import Diagnosis
from ..text import counted, printable
from .cells import TEMPLATES, render_cells
from .notebooks import Notebook

_JINJA = Environment(
    loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def write_notebooks(folder: Path, notebooks: Sequence[Notebook]) -> None:
    """Write a page for each notebook."""
    for number, notebook in enumerate(notebooks, 1):
        page = _JINJA.get_template("notebook.html.j2").render(
            title=notebook.title,
            cells=render_cells(notebook, [other.name for other in notebooks]),
            notebook=notebook,
            notebooks=notebooks,
            number=number,
        )
        (folder / f"{notebook.name}.html").write_text(page, "utf-8", errors="replace")


def write_index(
    folder: Path,
    notebooks: Sequence[Notebook],
    copy: Path,
    summary: pd.DataFrame,
    notes: list[str],
    diagnoses: list[Diagnosis],
) -> None:
    """Write index.html, for the guide whose copy lies at `copy` within the report."""
    page = _JINJA.get_template("index.html.j2").render(
        title=f"Scores for {printable(copy.name)}",
        rounds=counted(summary["rounds"].iloc[0], "round"),
        parts=summary.to_dict("index"),
        notes=notes,
        diagnoses=diagnoses,
        notebooks=notebooks,
        copy_folder=copy.parent.name,
    )
    (folder / "index.html").write_text(page, "utf-8", errors="replace")
