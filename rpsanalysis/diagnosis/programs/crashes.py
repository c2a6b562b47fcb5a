"""Find the error, and the line that it names, in what a program printed to standard error."""

import re
from itertools import pairwise

from ...text import printable, quote
from .scratch import Scratch

_ERROR = re.compile(r"error|exception|^panic", re.IGNORECASE)
_LEADS_UP_TO_AN_ERROR = re.compile(r"^\s*\^+$|panicked at")  # As Node and Rust print it.
# File "solve.py", line 3; (solve.js:3:14); at solve.pl line 3
_PLACE = re.compile(r'(?:.*(?:["(]|\bat |file://))?([^"()]+?\.\w+)(?:", line |:| line )([0-9]+)')
_NOT_FOUND = re.compile(
    r"no ?such ?file|(?:file|module|command|class|:) ?not ?found|no module named|NoClassDefFound"
    r"|(?:cannot|can't|could not|unable to) (?:find|locate|load|open|access)"
    r"|internal or external command",
    re.IGNORECASE,
)


def error_in(lines: list[str]) -> str:
    """The last line that states an error, or else the last line. Source and frames are indented."""
    errors = [
        line
        for before, line in pairwise(["", *lines])
        if not line.startswith((" ", "\t", "("))
        and (_ERROR.search(line) or _LEADS_UP_TO_AN_ERROR.search(before))
    ]
    return (errors or lines or [""])[-1]


def is_not_found(error: str) -> bool:
    """Whether an error is that a file, a module or a command was not found."""
    return bool(_NOT_FOUND.search(error))


def crash_in_words(status: int, lines: list[str], scratch: Scratch) -> str:
    """How a program failed, to follow its name in a sentence."""
    error = scratch.without_the_copy(error_in(lines))
    said = f", saying {quote(error, 160)}" if error else ""
    return f"exits with status {status}{_where(lines, scratch)}{said}"


def _where(lines: list[str], scratch: Scratch) -> str:
    """The innermost line of the user's own files. Python lists it last, and the others first."""
    is_python = any(line.startswith('  File "') for line in lines)
    for line in reversed(lines) if is_python else lines:
        if (place := _PLACE.match(line)) and (name := scratch.name_of_own_file(place[1])):
            return f" on line {place[2]} of {printable(name)}"
    return ""
