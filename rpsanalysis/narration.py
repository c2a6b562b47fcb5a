"""What the notebooks use to open a guide and to write sentences with computed numbers."""

import os
from pathlib import Path

import pandas as pd
from IPython.display import Markdown, display

from .errors import GuideError
from .files.read import read_guide
from .samples import SAMPLE
from .text import counted, listed, printable

__all__ = ["counted", "listed", "open_guide", "say"]


def open_guide(path: str | os.PathLike[str] | None, sheet: str | None = None) -> pd.DataFrame:
    """Read a guide, or the bundled sample for None, and print its name, size and notes.

    From the `notebooks` folder, a file that is not there is also looked for one folder up.
    """
    try:
        guide = read_guide(SAMPLE) if path is None else read_guide(_find(path), sheet=sheet)
    except GuideError as error:
        # The fault is in the file, so IPython is told to show the message and no traceback.
        message = [f"GuideError: {error}"]
        error._render_traceback_ = lambda: message  # type: ignore[attr-defined]
        raise
    name = "the bundled sample" if path is None else printable(Path(path).name)
    print(f"Read {counted(len(guide), 'round')} from {name}.", *guide.attrs["notes"], sep="\n")
    return guide


def _find(given: str | os.PathLike[str]) -> Path:
    path, here = Path(given).expanduser(), Path.cwd()
    places = [path, Path("..", path)] if here.name == "notebooks" else [path]
    if found := next(filter(os.path.lexists, places), None):
        return found
    folders = dict.fromkeys(os.path.dirname(os.path.abspath(place)) for place in places)
    raise GuideError(printable(f"{path.name}: no such file in {listed(folders, 'or in')}"))


def say(text: str) -> None:
    """Show Markdown. It is not escaped, so use `print` for file names and other users' text."""
    display(Markdown(text))
