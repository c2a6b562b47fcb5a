"""Recognise a person's working: rounds and letters that follow from the guide, row for row."""

import numpy as np
from numpy.typing import NDArray

from ..codes import Codes
from ..rules import rules_for
from .blocks import Block

_EVIDENCE = 5  # So many rows that agree are unlikely to be chance.
_EVIDENCE_OF_PART_2 = 10


def is_copy(other: Block, guide: Block) -> bool:
    """Whether the other block repeats the guide, whole or in the rows beside it."""
    if len(other.rounds) == len(guide.rounds):
        own = guide.rounds
    elif other.table is guide.table:
        own = guide.by_row[other.rows]
    else:
        return False
    one_line = len(own) == 1 and other.table is guide.table  # "A X,A X" may be two rounds.
    enough = len(own) >= min(_EVIDENCE, len(guide.rounds)) and not one_line
    return enough and bool((own == other.rounds).all())


def translates(other: Block, guide: Block) -> bool:
    """Whether each of the other block's rounds is fixed by the guide's round in that row."""
    own = guide.by_row[other.rows].tolist()
    translations = set(zip(own, other.rounds.tolist(), strict=True))
    return min(own) >= 0 and len(translations) == len(set(own)) <= len(own) - _EVIDENCE


def renames(letters: Codes, rounds: Codes) -> bool:
    """Whether these letters, as codes, are one of the rounds' own two in another alphabet."""
    same = any((letters == own).all() for own in np.divmod(rounds, 3))
    return same and len(letters) >= _EVIDENCE


def is_part_2_shape(letters: Codes, column: int, rows: NDArray[np.intp], guide: Block) -> bool:
    """Whether letters in these rows, to the guide's right, are the shape that part 2 calls for."""
    rounds = guide.by_row[rows]
    if column <= max(guide.columns) or len(rows) < _EVIDENCE_OF_PART_2 or rounds.min() < 0:
        return False
    return bool((letters == rules_for(2).shape.take(rounds)).all())


def is_part_2_round(other: Block, guide: Block) -> bool:
    """Whether the other block has that shape after the opponent's letter, or in both alphabets."""
    first, second = np.divmod(other.rounds, 3)
    if not is_part_2_shape(second, min(other.columns), other.rows, guide):
        return False
    return bool((first == guide.by_row[other.rows] // 3).all() or (first == second).all())
