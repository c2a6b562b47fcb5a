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


def write_pages(folder: Path, notebooks: list[Notebook], copy: Path, **totals: object) -> None:
    """Write the pages on the guide whose copy lies at `copy` within the report."""

    def write(name: str, template: str, **values: object) -> None:
        page = _JINJA.get_template(f"{template}.html.j2").render(notebooks=notebooks, **values)
        (folder / f"{name}.html").write_text(page, "utf-8", errors="replace", newline="\n")

    for number, notebook in enumerate(notebooks, 1):
        cells = render_cells(notebook, [other.name for other in notebooks])
        write(notebook.name, "notebook", title=notebook.title, cells=cells, number=number)
    write("index", "index", title=f"Scores for {printable(copy.name)}", copy=copy, **totals)
