"""A table of cells, and what kind of thing each one holds."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..codes import Codes
from ..rules import PAIRS
from .causes import GAP, Refusal

MAX_COLUMNS, MAX_CELLS = 16_384, 200_000_000  # Cells are rows times the widest row.

# The kinds of cell. A round such as "A Y" is its pair code, from 0 to 8, and then come:
SWAPPED = 9  # 9 to 17: the same with the letters swapped, such as "Y A".
LONE_A = 18  # 18 to 20: A, B or C on its own.
LONE_X = 21  # 21 to 23: X, Y or Z on its own.
BLANK = 24
TEXT = 25  # Anything else on one line.
LINES = 26  # Text of several lines.
_ROUNDS = [pair.replace(" ", "") for pair in PAIRS]
_IN_ORDER = [*_ROUNDS, *(pair[::-1] for pair in _ROUNDS), *"ABCXYZ", ""]
_KINDS = {letters: kind for kind, letters in enumerate(_IN_ORDER)}
_FRAME = "```|[-:|][-:| ]++"  # Markdown's code fence, and the rule under a table's headings.
_TWO_LETTERS = re.compile(f"{GAP}*+(?:{_FRAME})?([A-Za-z]?+){GAP}*+([A-Za-z]?+){GAP}*+")
# A cell is surely TEXT if it is one line that starts with a word or a number, as in "a note".
_NOT_PLAIN_TEXT = re.compile(r"(?!(?>[ \w]*?(?:\w{3}|[0-9]))[^\r\n]*+\Z)")


def kind_of(cell: str) -> int:
    """What a cell holds, ignoring case, spaces and quotes."""
    if found := _TWO_LETTERS.fullmatch(cell):
        return _KINDS.get((found[1] + found[2]).upper(), TEXT)
    return LINES if "\n" in cell or "\r" in cell else TEXT


class Table:
    """Rows of any lengths, with the line on which each starts."""

    def __init__(
        self,
        rows: Sequence[Sequence[str]],
        lines: Sequence[int],
        delimiter: str,
        sheet: str | None = None,
    ) -> None:
        height = len(rows)
        if not any(map(any, rows[1::2])):  # Double-spaced, as Python's csv module saves on Windows.
            rows, lines = rows[::2], lines[::2]
        self.rows, self.lines, self.delimiter, self.sheet = rows, lines, delimiter, sheet
        self.kinds = _kinds_in(rows)
        self.filled: NDArray[np.bool_] = self.kinds != BLANK
        self.blank_rows = height - int(self.filled.any(axis=1).sum())

    def cell(self, row: int, column: int) -> str:
        """One cell's text. Past the end of its row, it is empty."""
        return self.rows[row][column] if column < len(self.rows[row]) else ""

    def text(self, row: int) -> str:
        """A row as one line of text."""
        return self.delimiter.join(self.rows[row])

    def refusal(self, cause: str, row: int | None = None) -> Refusal:
        """A refusal that names this sheet, and the row's line if one is given."""
        return Refusal(cause, None if row is None else self.lines[row], self.sheet)


def _kinds_in(rows: Sequence[Sequence[str]]) -> Codes:
    """The kind of each cell. An extra blank column gives the first and the last a neighbour."""
    widths = np.fromiter(map(len, rows), np.intp, len(rows))
    width = int(widths.max(initial=0)) + 1
    if width - 1 > MAX_COLUMNS or len(rows) * width > MAX_CELLS:
        raise Refusal(f"a table {width - 1:,} cells wide is too large; put one round on each line")
    codes, distinct = pd.factorize(np.fromiter(chain.from_iterable(rows), object))
    # Most cells in a column of notes are different, so one quick pattern passes over those.
    worth_a_look = np.fromiter(map(_NOT_PLAIN_TEXT.match, distinct), bool, len(distinct))
    by_code = np.full(len(distinct), TEXT, np.int8)
    by_code[worth_a_look] = list(map(kind_of, distinct[worth_a_look]))
    kinds = np.full((len(rows), width), BLANK, np.int8)
    kinds[np.arange(width) < widths[:, None]] = by_code[codes]
    return np.asfortranarray(kinds)  # It is read a column at a time.
