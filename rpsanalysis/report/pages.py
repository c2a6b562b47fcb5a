"""Write the notebooks as pages that need no network and no scripts, and an index to them."""

import re
from collections.abc import Sequence
from pathlib import Path

import mistune
import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..diagnosis.from_total import Diagnosis
from ..text import capitalized, counted, printable
from .notebooks import Notebook, tags_of, text_of

_as_html = mistune.create_markdown(escape=True, plugins=["table"])


def _prose(stored: str | list[str]) -> Markup:
    """Markdown as HTML, with links to notebooks turned into links to their pages."""
    html = re.sub(r'(<a href="\w+)\.ipynb"', r'\1.html"', str(_as_html(text_of(stored))))
    return _tables(html)


def _tables(stored: str | list[str]) -> Markup:
    """HTML whose tables scroll if they must, after their headings have wrapped at underscores."""
    html = re.sub("<th[ >][^<]*", lambda th: th[0].replace("_", "_<wbr>"), text_of(stored))
    return Markup(
        re.sub("(?s)<table.*?</table>", r'<div class="table" tabindex="0">\g<0></div>', html)
    )


def _code(stored: str | list[str]) -> Markup:
    return Markup(highlight(text_of(stored), PythonLexer(), HtmlFormatter()))


_JINJA = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
_JINJA.filters.update(
    prose=_prose, tables=_tables, code=_code, text=text_of, tags=tags_of, capitalized=capitalized
)


def write_notebooks(folder: Path, notebooks: Sequence[Notebook]) -> None:
    """Write a page for each notebook."""
    for place, notebook in enumerate(notebooks):
        page = _JINJA.get_template("notebook.html.j2").render(
            title=notebook.title, notebook=notebook, notebooks=notebooks, place=place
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
    (folder / "index.html").write_text(page, "utf-8")
