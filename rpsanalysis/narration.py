"""What the notebooks use to open a guide and to write sentences with computed numbers."""

import os
from pathlib import Path

import pandas as pd
from IPython.display import Markdown, display

from .errors import counted, printable
from .reading import read_guide
from .samples import SAMPLE

__all__ = ["counted", "open_guide", "say"]


def open_guide(path: str | os.PathLike[str] | None) -> pd.DataFrame:
    """Read a guide, or the bundled sample for None, and print its name, size and notes."""
    guide = read_guide(SAMPLE if path is None else path)
    name = "the bundled sample" if path is None else printable(Path(path).name)
    print(f"Read {counted(len(guide), 'round')} from {name}.", *guide.attrs["notes"], sep="\n")
    return guide


def say(text: str) -> None:
    """Show Markdown. It is not escaped, so use `print` for file names and other users' text."""
    display(Markdown(text))
