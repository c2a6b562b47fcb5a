"""What the notebooks use to open a guide, take a pasted function and write sentences.

Importing it also gives every matplotlib figure a fingerprint, so that nbval notices a stale chart.
"""

import inspect
import os
import re
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display
from matplotlib.figure import Figure

from .errors import GuideError
from .files.read import read_guide
from .plots.fingerprint import as_output
from .samples import SAMPLE
from .text import counted, listed, printable

__all__ = ["counted", "listed", "open_guide", "pasted", "say"]

Figure._repr_mimebundle_ = as_output  # type: ignore[attr-defined]

_PASTED_NAMES = set[str]()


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
    path = Path(given).expanduser()
    in_a_clone = Path.cwd().name == "notebooks" and not path.is_absolute()
    if os.path.lexists(path) or not in_a_clone:
        return path
    if os.path.lexists(above := Path("..", path)):
        return above
    raise GuideError(
        f"{printable(str(given))}: no such file in the notebooks folder or the one above it. "
        "A fresh clone has no input.txt, as git leaves it out: before you commit a notebook, "
        "set GUIDE = None, run all the cells and save it."
    )


def pasted(name: str) -> Any:
    """The function that the reader pasted under this name. Prints its docstring's first line.

    A kernel remembers the function from before. So if a later cell has defined one under another
    name, this raises NameError, and does not go on with the old one.
    """
    shell: Any = get_ipython()
    _PASTED_NAMES.add(name)
    for code in reversed(shell.user_ns["In"]):
        assigned = set(re.findall(r"(?m)^(?:def |from \S+ import |(?=\w+ *=))(\w+)", code))
        if name in assigned:
            break
        functions = re.findall(r"(?m)^(?:def |(?=\w+ *= *lambda))(\w+)", code)
        if functions and not assigned & _PASTED_NAMES:
            raise NameError(
                f"the last function that you defined is {functions[-1]}, not {name}. To check it, "
                f"add the line `{name} = {functions[-1]}`. Either way, run the cell above again"
            )
    if name not in shell.user_ns:
        raise NameError(f"call your function {name}, and run its cell first")
    about = (inspect.getdoc(shell.user_ns[name]) or "").partition("\n")[0]
    print(f"Checking {name}: {about}" if about else f"Checking {name}.")
    return shell.user_ns[name]


def say(text: str) -> None:
    """Show Markdown. It is not escaped, so use `print` for file names and other users' text."""
    display(Markdown(text))
