"""The list of a report's own files, so that a later report replaces those and no others."""

import ast
import json
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

NAME = ".manifest.json"


def write_manifest(folder: Path, files: Iterable[Path]) -> None:
    """Record these paths, which are relative to the folder."""
    listing = {"files": sorted(file.as_posix() for file in files)}
    (folder / NAME).write_text(json.dumps(listing, indent=1) + "\n")


def own_files(folder: Path) -> set[Path]:
    """The files of the report in this folder, if there is one. None lies outside the folder."""
    try:
        files = [Path(name) for name in json.loads((folder / NAME).read_bytes())["files"]]
    except (OSError, ValueError, LookupError, TypeError):
        files = _copy_named_by_notebooks(folder)
    return {
        file
        for file in files
        if (folder / file).is_file() and (folder / file).resolve().is_relative_to(folder.resolve())
    }


def _copy_named_by_notebooks(folder: Path) -> list[Path]:
    """Reports before 0.3.0 have no manifest, but their notebooks name the copy of the guide."""
    named = Counter[str]()
    for notebook in folder.glob("0[2-9]_*.ipynb"):
        with suppress(OSError, ValueError, LookupError, TypeError, SyntaxError):
            cells = json.loads(notebook.read_bytes())["cells"]
            code = "\n".join("".join(cell["source"]) for cell in cells)
            if found := re.search(r"""^GUIDE = (['"]guide[-0-9]*/.*)""", code, re.MULTILINE):
                named[ast.literal_eval(found[1])] += 1
    # A name in just one notebook is the user's edit.
    return [Path(name) for name, notebooks in named.items() if notebooks > 1]
