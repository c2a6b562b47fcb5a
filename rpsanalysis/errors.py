"""The errors that users meet."""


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
