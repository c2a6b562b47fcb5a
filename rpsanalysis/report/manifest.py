"""The list of a report's own files, so that a later report replaces those and no others."""

import ast
import json
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from html import unescape
from pathlib import Path
from urllib.parse import unquote

NAME = ".manifest.json"
# The index of every release says this, so it marks a report that has no manifest.
_SIGNATURE = "Each notebook also lies in this folder as an <code>.ipynb</code> file"


def write_manifest(folder: Path, files: Iterable[Path]) -> None:
    """Record these paths, which are relative to the folder."""
    listing = {"files": sorted(file.as_posix() for file in files)}
    (folder / NAME).write_text(json.dumps(listing, indent=1) + "\n")


def own_files(folder: Path) -> set[Path]:
    """The files of the report in this folder, if there is one. None lies outside the folder."""
    try:
        names = [NAME, *json.loads((folder / NAME).read_bytes())["files"]]
        files = [Path(name) for name in names]
    except OSError, ValueError, LookupError, TypeError:
        files = _named_by_index(folder) + _copy_named_by_notebooks(folder)
    return {
        file
        for file in files
        if (folder / file).is_file() and (folder / file).resolve().is_relative_to(folder.resolve())
    }


def _named_by_index(folder: Path) -> list[Path]:
    """Reports before 0.3.0 have no manifest, but their index lists the notebooks."""
    index = folder / "index.html"
    text = index.read_text("utf-8", errors="replace") if index.is_file() else ""
    if _SIGNATURE not in text:
        return []
    names = [unquote(unescape(link)) for link in re.findall(r'<li><a href="(.+?)\.html">', text)]
    return [Path(index.name), *(Path(name + end) for name in names for end in (".html", ".ipynb"))]


def _copy_named_by_notebooks(folder: Path) -> list[Path]:
    """The notebooks of those reports name the copy of the guide."""
    named = Counter[str]()
    for notebook in folder.glob("0[2-9]_*.ipynb"):
        with suppress(OSError, ValueError, LookupError, TypeError, SyntaxError):
            cells = json.loads(notebook.read_bytes())["cells"]
            code = "\n".join("".join(cell["source"]) for cell in cells)
            if found := re.search(r"""^GUIDE = (['"]guide[-0-9]*/.*)""", code, re.MULTILINE):
                named[ast.literal_eval(found[1])] += 1
    # A name in just one notebook is the user's edit.
    return [Path(name) for name, notebooks in named.items() if notebooks > 1]
