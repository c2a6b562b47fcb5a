"""Call a user's function on a guide's text, quietly, and say what it did."""

import builtins
import io
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from decimal import Decimal
from numbers import Real

import numpy as np

from ..errors import is_in_a_library
from ..text import printable

type Solve = Callable[[str], object]

_USE_THE_ARGUMENT = "input() has nothing to read. Use the function's argument, which is the guide"


def result_of(solve: Solve, text: str) -> float | str:
    """The function's total, or what it does instead."""
    try:
        result = _call(solve, text)
    except (Exception, SystemExit) as error:
        return printable(f"raises {type(error).__name__}: {error}"[:200]).removesuffix(": ")
    if isinstance(result, np.ndarray) and result.ndim == 0:
        result = result.item()
    if isinstance(result, Real | Decimal) and not isinstance(result, bool):
        with suppress(ValueError, OverflowError):  # NaN and infinity.
            number = float(result)
            return int(number) if number == int(number) else number
    hint = " (return the total, do not print it)" if result is None else " (return one integer)"
    shown = re.sub(" at 0x[0-9a-fA-F]+", "", repr(result)[:200])  # An address differs each time.
    return f"returns {printable(shown[:60])}, which is no number{hint}"


def where_it_raises(solve: Solve, text: str) -> list[str]:
    """A remark on the last of the user's own lines that an exception came through, if any."""
    try:
        _call(solve, text)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if frame.line and not is_in_a_library(frame.filename)]
        return [printable(f"The error is on line {at.lineno}: {at.line}") for at in theirs[-1:]]
    return []


def _call(solve: Solve, text: str) -> object:
    """Call it with nobody at the keyboard or the screen. It may redirect either stream itself."""
    nothing = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")

    def read_a_line(prompt: object = "") -> str:
        """`input` as in a script. Jupyter's own opens a box, whatever `sys.stdin` is."""
        print(prompt, end="")
        if line := sys.stdin.readline():
            return line.removesuffix("\n")
        raise EOFError(_USE_THE_ARGUMENT if sys.stdin is nothing else "EOF when reading a line")

    before = sys.stdin, builtins.input
    sys.stdin, builtins.input = nothing, read_a_line
    try:
        with redirect_stdout(io.StringIO()):
            return solve(text)
    finally:
        sys.stdin, builtins.input = before
