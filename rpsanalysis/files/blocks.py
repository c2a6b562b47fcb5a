"""Find every round in a table. A block is the rounds in one column, or in two."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..codes import Codes
from ..count_detection import lists_the_nine
from ..guides import count
from ..rules import PAIRS
from .cells import BLANK, LONE_A, LONE_X, SWAPPED, Table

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
        """The annotated runs that list the nine pairs equally often, or are a legend at an end."""
        for run in self._annotated_runs():
            pairs = self.by_row[run]
            if lists_the_nine(pairs) or (pairs.tolist() == _LEGEND and self._is_at_an_end(run)):
                yield run

    def _annotated_runs(self) -> list[range]:
        """The short runs of rounds that each have a filled cell beside them."""
        left, right = (self.neighbours() & self.has_round[:, None]).T
        # A lookup is filled on the same sides all the way down. Something else may touch part of
        # one side, so a run that is filled on either side counts too.
        runs = {*_runs(left & ~right), *_runs(right & ~left), *_runs(left & right)}
        runs.update(_runs(left | right))
        return [range(start, end) for start, end in sorted(runs) if end - start <= MAX_LOOKUP]

    def _is_at_an_end(self, run: range) -> bool:
        return not (self.has_round[: run.start].any() and self.has_round[run.stop :].any())


def may_end_in_a_lookup(pairs: Codes) -> bool:
    """Whether the last pairs are those of a lookup. Only the cells beside them can settle it."""
    endings = (pairs[-length:] for length in range(9, MAX_LOOKUP + 1, 9))
    return pairs[-3:].tolist() == _LEGEND or any(map(lists_the_nine, endings))


def _runs(flags: NDArray[np.bool_]) -> Iterator[tuple[int, int]]:
    """Where each run of true flags starts and ends."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return zip(changes[::2], changes[1::2], strict=True)


def pairs_in(opponents: Codes, hints: Codes, one_cell: bool, swapped: bool) -> Codes:
    """From the kinds of a block's cells to a pair code for each row, or -1 for no round."""
    if one_cell:
        pairs = opponents - np.int8(SWAPPED * swapped)
        valid = (pairs >= 0) & (pairs < 9)
    else:
        pairs = (opponents - np.int8(LONE_A)) * np.int8(3) + hints - np.int8(LONE_X)
        valid = (opponents >= LONE_A) & (opponents < LONE_X) & (hints >= LONE_X) & (hints < BLANK)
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
