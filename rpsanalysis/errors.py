"""The errors that users meet."""

from typing import TypeVar

_Error = TypeVar("_Error", bound=Exception)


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
    """A command could not do its work, for a reason that fits on one line."""


def without_traceback(error: _Error) -> _Error:
    """Have IPython show just the message, as a traceback would only lead into the package."""
    lines = [f"{type(error).__name__}: {error}"]
    error._render_traceback_ = lambda: lines  # type: ignore[attr-defined]
    return error
