"""Account for the single letters in a table that are part of no round."""

from collections.abc import Iterator

import numpy as np

from ..codes import Codes
from ..text import quote
from . import working
from .blocks import Block
from .cells import BLANK, LONE_A, LONE_X, Table


def columns_of_part_2(guide: Block, blocks: list[Block]) -> Iterator[int]:
    """The spare columns of letters that hold part 2's shape.

    Raises Refusal if any other could be one of the guide's two.
    """
    if guide.header is not None or len(set(guide.columns)) == 1:
        return
    kinds = _loose_letters(guide.table, blocks)[guide.rows]
    is_letter = kinds != BLANK
    for column in np.flatnonzero(is_letter.sum(axis=0) > len(kinds) / 2).tolist():
        beside = is_letter[:, column]
        letters = (kinds[beside, column] - LONE_A) % 3
        if working.is_part_2_shape(letters, column, guide.rows[beside], guide):
            yield column
        elif not working.renames(letters, guide.rounds[beside]):
            raise guide.table.refusal(
                f"column {column + 1} could also be the guide's; "
                "head its two columns opponent and hint"
            )


def refuse_letters_apart(table: Table, blocks: list[Block], least: int) -> None:
    """Raise Refusal if so many rows have a round's two letters with other cells between them."""
    kinds = _loose_letters(table, blocks)
    apart = (kinds < LONE_X).any(axis=1) & ((kinds >= LONE_X) & (kinds != BLANK)).any(axis=1)
    if apart.sum() >= least:
        row = int(apart.argmax())
        cause = "the two letters stand apart; head their columns opponent and hint"
        raise table.refusal(f"{cause}: {quote(table.text(row))}", row)


def _loose_letters(table: Table, blocks: list[Block]) -> Codes:
    """The kinds of the single letters that are part of no round. Every other cell is blank."""
    kinds = np.where((table.kinds >= LONE_A) & (table.kinds < BLANK), table.kinds, np.int8(BLANK))
    for block in blocks:
        kinds[np.ix_(block.has_round, np.array(block.columns))] = BLANK
    return kinds
