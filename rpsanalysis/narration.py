"""What the notebooks use to open a guide, take a pasted function and write sentences.

Importing it also gives every matplotlib figure a fingerprint, so that nbval notices a stale chart.
"""

import inspect
import os
from functools import partial, update_wrapper
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display
from matplotlib.figure import Figure

from .errors import GuideError, without_traceback
from .files.read import read_guide
from .plots.fingerprint import as_output
from .samples import SAMPLE
from .text import counted, listed, printable

__all__ = ["counted", "listed", "open_guide", "pasted", "say"]

Figure._repr_mimebundle_ = as_output  # type: ignore[attr-defined]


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
    if os.path.lexists(path) or not in_a_clone:
        return path
    if os.path.lexists(above := Path("..", path)):
        return above
    raise GuideError(
        f"{printable(str(given))}: no such file in the notebooks folder or the one above it. "
        "A fresh clone has no input.txt, as git leaves it out: before you commit a notebook, "
        "set GUIDE = None, run all the cells and save it."
    )


class _Checked(partial[Any]):
    """Stands under a function's name once `pasted` has handed it over, and behaves as it does."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self.func, name)


def pasted(name: str) -> Any:
    """The function that the reader pasted under this name. Prints its docstring's first line.

    A kernel keeps a function after its cell has been overwritten. So each definition is handed
    over once, and this raises NameError until the name has been defined again.
    """
    shell: Any = get_ipython()
    function = shell.user_ns.get(name)
    if isinstance(function, _Checked):
        cause = f"{name} has not been defined again since it was last checked"
    elif not callable(function):
        cause = f"there is no function called {name}"
    else:
        shell.user_ns[name] = update_wrapper(_Checked(function), function, updated=())
        about = (inspect.getdoc(function) or "").partition("\n")[0]
        print(f"Checking {name}: {about}" if about else f"Checking {name}.")
        return function
    advice = f"Make sure that the cell above defines {name}, run it, and then run this one."
    raise without_traceback(NameError(f"{cause}. {advice}"))


def say(text: str) -> None:
    """Show Markdown. It is not escaped, so use `print` for file names and other users' text."""
    display(Markdown(text))
