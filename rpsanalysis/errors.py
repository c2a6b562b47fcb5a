"""The errors that users meet."""

import site
import sysconfig
from collections.abc import Sequence
from pathlib import Path


class GuideError(ValueError):
    """A guide cannot be read or scored. For a file, the message is "FILE, line N: cause".

    Examples
    --------
    >>> try:
    ...     rps.parse_guide("A Y\\nB Q")
    ... except rps.GuideError as error:
    ...     print(error)
    <text>, line 2: Q is not X, Y or Z in "B Q"
    """


class CommandError(Exception):
    """A command could not do its work. The message is shown as it is, with no traceback."""


def without_traceback[Error: Exception](error: Error, instead: Sequence[str] = ()) -> Error:
    """Have IPython show just the message, or these lines, and no way into the package."""
    lines = list(instead) or [f"{type(error).__name__}: {error}"]
    error._render_traceback_ = lambda: lines  # type: ignore[attr-defined]
    return error


def is_in_a_library(file: str) -> bool:
    """Whether a line of a traceback is in this package or another, and so not the user's own."""
    folders = [str(Path(__file__).parent), sysconfig.get_path("stdlib"), *site.getsitepackages()]
    return any(map(Path(file).is_relative_to, [*folders, site.getusersitepackages()]))
