"""Render a notebook's cells with nbconvert, as HTML that needs no scripts and no network."""

import base64
import mimetypes
import re
from copy import deepcopy
from functools import cache
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from jinja2 import pass_context
from latex2mathml.converter import convert
from nbconvert.exporters.templateexporter import TemplateExporter
from nbconvert.filters.highlight import Highlight2HTML
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath
from traitlets.config import Config

from ..errors import CommandError
from ..text import printable
from .notebooks import Notebook

TEMPLATES = Path(__file__).with_name("templates")
_IMAGES = ["image/svg+xml", "image/png", "image/jpeg"]
_FORMATS = ["text/html", "text/markdown", *_IMAGES, "text/latex", "text/plain"]  # Best first.
_NEEDS_JUPYTER = "script, iframe, object, embed, video, audio, canvas"
_CONTROLS = "form, button, input, select, img:not([src])"  # Dead without their script.
# latex2mathml does not know these, and would print their & signs.
_ALIGNED = re.compile(r"\{(?:aligned|gathered|gather\*?|eqnarray\*?)\}")
_WIDGET = "application/vnd.jupyter.widget-view+json"


def render_cells(notebook: Notebook, pages: list[str]) -> str:
    """The cells' HTML. A link to a notebook named in `pages` leads to its page."""
    resources = {
        "parameters_cell": notebook.parameters_cell,
        "path": notebook.path,
        "pages": pages,
    }
    document = deepcopy(notebook.document)
    for cell in document.cells:
        for output in cell.get("outputs", []):
            _point_to_the_notebook(output.get("data", {}), notebook.path)
    try:
        return _exporter().from_notebook_node(document, resources)[0]
    except InvalidNotebook as error:  # A missing attachment.
        raise CommandError(printable(f"{notebook.path.name}: {error}")) from None


def _point_to_the_notebook(forms: dict[str, Any], path: Path) -> None:
    """If a page can show nothing of an output but its plain text, have it say so."""
    if forms.keys() - _FORMATS and not forms.keys() & _FORMATS[:-1]:
        text = forms.get("text/plain", "")
        is_a_stand_in = _WIDGET in forms or re.fullmatch("(<.*>)?", text)  # Such as <JSON object>.
        forms["text/html"] = ("" if is_a_stand_in else f"<pre>{escape(text)}</pre>") + _notice(path)


def _notice(path: Path) -> str:
    name = escape(printable(path.name))
    return f'<p class="quiet how">To see this, open <code>{name}</code> in Jupyter and run it.</p>'


@pass_context
def _for_the_page(context: Any, html: str) -> str:
    """A notebook's own HTML, with no scripts, its pictures embedded and its tables scrolling."""
    resources = context["resources"]
    soup = BeautifulSoup(html, "html.parser")
    if soup.select(_NEEDS_JUPYTER):
        for tag in soup.select(f"{_NEEDS_JUPYTER}, {_CONTROLS}"):
            tag.extract()
        soup.append(BeautifulSoup(_notice(resources["path"]), "html.parser"))
    for tag in soup.select("link, meta, base"):
        tag.extract()
    for image in soup.select("img[src]"):
        _embed(image, resources["path"].parent)
    for link in soup.select("a[href]"):
        name, suffix, topic = str(link["href"]).removeprefix("./").partition(".ipynb")
        if suffix and unquote(name) in resources["pages"]:
            link["href"] = f"{name}.html{topic}"
    for heading in soup.select("th"):
        if heading.string:  # A name such as shape_points may wrap at its underscore.
            wrapping = escape(heading.string).replace("_", "_<wbr>")
            heading.clear()
            heading.append(BeautifulSoup(wrapping, "html.parser"))
    for table in soup.select("table"):
        table.wrap(soup.new_tag("div", attrs={"class": "table", "tabindex": "0"}))
    return str(soup)


def _embed(image: Tag, folder: Path) -> None:
    """Put a local picture into the page. Any other becomes a link."""
    source = str(image["src"])
    if source.startswith("data:"):
        return
    kind, path = mimetypes.guess_type(source)[0] or "", folder / unquote(source)
    if kind.startswith("image/") and path.is_file():
        image["src"] = f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
    else:
        link = f'<a href="{escape(source)}">Picture: {escape(str(image.get("alt") or source))}</a>'
        image.replace_with(BeautifulSoup(link, "html.parser"))


class _Renderer(IPythonRenderer):
    """Writes maths as MathML, which a browser draws unaided."""

    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return _mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _mathml(f"\\begin{{{name}}}{body}\\end{{{name}}}", "block")


def _mathml(latex: str, display: str) -> str:
    try:
        return str(convert(_ALIGNED.sub("{align*}", latex), display=display))
    except Exception:  # Its errors share no base class.
        return f"<code>{escape(latex)}</code>"


@pass_context
def _markdown(context: Any, source: str) -> str:
    stored = context.get("cell", {}).get("attachments", {})
    attachments = {quote(name): picture for name, picture in stored.items()} | stored
    renderer = _Renderer(escape=False, attachments=attachments, anchor_link_text="#")
    return _for_the_page(context, MarkdownWithMath(renderer).render(source))


def _line_by_line(highlighted: str) -> str:
    """Give each line of code its indentation as a margin, which it then keeps where it wraps."""

    def with_margins(code: re.Match[str]) -> str:
        lines = code[1].replace("<span></span>", "").rstrip("\n").split("\n")
        return f"<pre>{''.join(map(_with_margin, lines))}</pre>"

    return re.sub("<pre>(.*)</pre>", with_margins, highlighted, flags=re.DOTALL)


def _with_margin(line: str) -> str:
    text = re.sub("<.*?>", "", line)
    indent = len(text) - len(text.lstrip())
    return f'<span class="line" style="--indent: {indent}ch">{line}\n</span>'


@cache
def _exporter() -> TemplateExporter:
    return TemplateExporter(
        Config(NbConvertBase={"display_data_priority": _FORMATS}),
        template_name="basic",
        template_file="cells.html.j2",
        extra_template_paths=[str(TEMPLATES)],
        filters={
            "highlight_code": Highlight2HTML("ipython3"),
            "line_by_line": _line_by_line,
            "markdown2html": _markdown,
            "for_the_page": _for_the_page,
        },
        default_preprocessors=[],
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
