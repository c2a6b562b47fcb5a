"""What the notebooks use to open a guide, take a pasted function and write sentences.

Importing it also gives every matplotlib figure a fingerprint, so that nbval notices a stale chart,
and adds the `%%check` magic of `pasting`.
"""

import os
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display
from matplotlib.figure import Figure

from .errors import GuideError, without_traceback
from .files.read import read_guide
from .files.sources import matches_some_file
from .pasting import check
from .plots.fingerprint import as_output
from .samples import SAMPLE
from .text import counted, listed, printable

__all__ = ["counted", "listed", "open_guide", "say"]

Figure._repr_mimebundle_ = as_output  # type: ignore[attr-defined]
_shell: Any = get_ipython()
if _shell:
    _shell.register_magic_function(check, "cell")


def open_guide(path: str | os.PathLike[str] | None, sheet: str | None = None) -> pd.DataFrame:
    """Read a guide, or the bundled sample for None, and print its name, size and notes.

    From the `notebooks` folder, a file that is not there is also looked for one folder up.
    """
    try:
        guide = read_guide(SAMPLE) if path is None else read_guide(_find(path), sheet=sheet)
    except GuideError as error:
        raise without_traceback(error) from None
    name = "the bundled sample" if path is None else printable(Path(path).name)
    print(f"Read {counted(len(guide), 'round')} from {name}.", *guide.attrs["notes"], sep="\n")
    return guide


def _find(given: str | os.PathLike[str]) -> Path:
    path = Path(given).expanduser()
    in_a_clone = Path.cwd().name == "notebooks" and not path.is_absolute()
    if not in_a_clone:
        return path
    for place in (path, ".." / path):
        if os.path.lexists(place) or matches_some_file(place):  # The reader explains a pattern.
            return place
    raise GuideError(
        f"{printable(str(given))}: no such file in the notebooks folder or the one above it. "
        "A fresh clone has no input.txt, as git leaves it out: before you commit a notebook, "
        "set GUIDE = None, restart the kernel, run all the cells and save it."
    )


def say(text: str) -> None:
    """Show Markdown. It is not escaped, so use `print` for file names and other users' text."""
    display(Markdown(text))
