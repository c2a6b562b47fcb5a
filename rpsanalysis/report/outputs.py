"""Make a notebook's outputs fit to keep: as Jupyter shows them, and with no local paths."""

import json
import os
import re
import sys
from itertools import groupby
from pathlib import Path

import nbformat
from nbformat import NotebookNode

_OVERWRITTEN = re.compile(r"^.*\r(?=[^\n])", re.MULTILINE)  # By a progress bar, for example.


def tidy(cell: NotebookNode) -> None:
    """Join text that was printed in pieces, and drop warnings and tracebacks, which name files."""
    kept = [output for output in cell.outputs if output.get("name") != "stderr"]
    cell.outputs = []
    for kind, neighbours in groupby(kept, lambda output: output.output_type):
        if kind == "stream":
            text = _OVERWRITTEN.sub("", "".join(output.text for output in neighbours))
            cell.outputs.append(nbformat.v4.new_output("stream", text=text))
        else:
            cell.outputs.extend(neighbours)
    for error in errors_of(cell):
        if error.ename != "PasteError":  # That one has only the reader's own lines.
            error.traceback = [f"{error.ename}: {error.evalue}"]


def make_relative(cell: NotebookNode, folder: Path) -> None:
    """Wherever an output shows a path inside this folder, leave only the part within it."""
    outputs = json.dumps(cell.outputs)
    for spelling in _spellings(folder):
        outputs = outputs.replace(json.dumps(spelling)[1:-1], "")
    cell.outputs = nbformat.from_dict(json.loads(outputs))


def hide_folders_in_errors(cell: NotebookNode, notebooks: Path) -> None:
    """Shorten the paths that errors' messages give, such as that of a module."""
    local: list[str | Path] = [
        notebooks,
        sys.prefix,
        sys.base_prefix,
        Path(__file__).parents[2],
        "~",
    ]
    folders = {Path(os.path.expanduser(folder)) for folder in local}
    spellings = [each for folder in folders if folder.name for each in _spellings(folder)]
    for error in errors_of(cell):
        for spelling in sorted(spellings, key=len, reverse=True):
            error.evalue = error.evalue.replace(spelling, ".../")
            error.traceback = [line.replace(spelling, ".../") for line in error.traceback]


def errors_of(cell: NotebookNode) -> list[NotebookNode]:
    """The outputs that are errors."""
    return [output for output in cell.outputs if output.output_type == "error"]


def _spellings(folder: Path) -> list[str]:
    """How paths in this folder begin, longest first. On Windows, there are three ways."""
    paths = [folder.resolve() / "_", folder / "_"]  # On macOS, /tmp is a link to /private/tmp.
    forms = {form for path in paths for form in (repr(str(path))[1:-1], str(path), path.as_posix())}
    return sorted((form[:-1] for form in forms), key=len, reverse=True)
