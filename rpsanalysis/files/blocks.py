"""Find every round in a table. A block is the rounds in one column, or in two."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..codes import Codes
from ..guides import count
from ..rules import PAIRS
from .cells import BLANK, HINT, OPPONENT, SWAPPED, Table

MAX_HEADINGS = 20
MAX_LOOKUP = 36  # Rows: each of the nine pairs, up to four times.
_LEGEND = [PAIRS.index(pair) for pair in ("A X", "B Y", "C Z")]


class Block:
    """The rounds in the columns (opponent, hint). If the two are the same, one cell holds both."""

    def __init__(
        self,
        table: Table,
        columns: tuple[int, int],
        swapped: bool = False,
        header: int | None = None,
    ) -> None:
        self.table, self.columns, self.swapped = table, columns, swapped
        self.header = header  # The row that calls these columns opponent and hint, if any.
        cells = table.kinds[:, np.minimum(columns, table.kinds.shape[1] - 1)]
        self.by_row = pairs_in(cells[:, 0], cells[:, 1], columns[0] == columns[1], swapped)
        self.used: NDArray[np.bool_] = (cells != BLANK).any(axis=1)
        self.has_round: NDArray[np.bool_] = self.by_row >= 0
        self.lookups = list(self._lookups())
        outside_lookups = self.has_round.copy()
        for run in self.lookups:
            outside_lookups[run] = False
        self.rows = np.flatnonzero(outside_lookups)
        self.rounds: Codes = self.by_row[self.rows]
        self.repeats = bool(count(self.rounds).max() > 1)

    def neighbours(self) -> NDArray[np.bool_]:
        """For each row, whether the cells to the left and to the right are filled."""
        sides = [min(self.columns) - 1, max(self.columns) + 1]
        return self.table.filled[:, np.minimum(sides, self.table.filled.shape[1] - 1)]

    def _lookups(self) -> Iterator[range]:
        """The runs of rows that list pairs in order to say something about each."""
        has_round = self.has_round
        # A run ends at a row with no round, and where a neighbour turns blank or filled.
        state = has_round * (self.neighbours() @ np.array([1, 2]))
        # Something that touches a lookup can change one neighbour, so try both ways of counting.
        edges = (np.flatnonzero(np.diff(s, prepend=0, append=0)) for s in (state, np.sign(state)))
        for start, end in sorted({run for each in edges for run in pairwise(each.tolist())}):
            if state[start] and end - start <= MAX_LOOKUP:
                pairs = self.by_row[start:end].tolist()
                at_an_end = not (has_round[:start].any() and has_round[end:].any())
                each_equally = sorted(pairs) == sorted(list(range(9)) * (len(pairs) // 9))
                if each_equally or (pairs == _LEGEND and at_an_end):
                    yield range(start, end)


def pairs_in(opponents: Codes, hints: Codes, one_cell: bool, swapped: bool) -> Codes:
    """From the kinds of a block's cells to a pair code for each row, or -1 for no round."""
    if one_cell:
        pairs = opponents - np.int8(SWAPPED * swapped)
        valid = (pairs >= 0) & (pairs < 9)
    else:
        pairs = (opponents - np.int8(OPPONENT)) * np.int8(3) + hints - np.int8(HINT)
        valid = (opponents >= OPPONENT) & (opponents < HINT) & (hints >= HINT) & (hints < BLANK)
    return np.where(valid, pairs, np.int8(-1))


def blocks_in(table: Table, besides: Block | None = None) -> list[Block]:
    """Every block that holds a round, from the left, apart from one that is known already."""
    headers = dict(_named_columns(table))
    filled = np.flatnonzero(table.filled.any(axis=0)).tolist()
    with_letters = set(np.flatnonzero((table.kinds < BLANK).any(axis=0)).tolist())
    candidates = [(columns, columns[1] < columns[0]) for columns in headers]
    candidates += [((at, at), swapped) for at in with_letters for swapped in (False, True)]
    candidates += [((a, b), False) for a, b in pairwise(filled) if {a, b} <= with_letters]
    candidates += [((at + 1, at), True) for at in with_letters if at + 1 in with_letters]
    blocks, taken = [], np.zeros(table.kinds.shape, bool)
    if besides:
        taken[np.ix_(besides.has_round, np.array(besides.columns))] = True
    for columns, swapped in candidates:
        block = Block(table, columns, swapped, headers.get(columns))
        cells = np.ix_(np.flatnonzero(block.has_round), np.array(columns))
        if not taken[cells].any(axis=1).all():  # A letter belongs to one round only.
            taken[cells] = True
            blocks.append(block)
    return sorted(blocks, key=lambda block: min(block.columns))


def _named_columns(table: Table) -> Iterator[tuple[tuple[int, int], int]]:
    """The columns that are headed opponent and hint, with the heading's row."""
    for row in np.flatnonzero(table.filled.any(axis=1))[: MAX_HEADINGS + 1][::-1].tolist():
        names = [cell.strip().lower() for cell in table.rows[row]]
        opponents, hints = (
            [at for at, name in enumerate(names) if name == wanted]
            for wanted in ("opponent", "hint")
        )
        yield from ((columns, row) for columns in zip(opponents, hints, strict=False))
