"""The list of sorts, and how to run one as plain Python."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from . import textbook
from .cards import Ints, Judge, Room, room_for
from .java import java

MAX_QUADRATIC_LENGTH = 20_000


class Algorithm(NamedTuple):
    """One way to sort."""

    sort: Callable[[Judge, Ints, Room], bool | None]  # Returns True if it throws.
    quadratic: bool = False


BY_NAME = {
    "java": Algorithm(java),
    "insertion": Algorithm(textbook.insertion, quadratic=True),
    "binary_insertion": Algorithm(textbook.binary_insertion, quadratic=True),
    "merge": Algorithm(textbook.merge),
    "quick": Algorithm(textbook.quick),
    "heap": Algorithm(textbook.heap),
    "selection": Algorithm(textbook.selection, quadratic=True),
    "bubble": Algorithm(textbook.bubble, quadratic=True),
}
ALGORITHMS = tuple(BY_NAME)


def algorithm_for(name: str, length: int) -> Algorithm:
    """The algorithm of this name. Raises ValueError if there is none, or it would take too long."""
    if name not in BY_NAME:
        raise ValueError(
            f"unknown algorithm {name!r}: use one of {', '.join(ALGORITHMS)}, "
            "or a function of (cards, compare)"
        )
    if BY_NAME[name].quadratic and length > MAX_QUADRATIC_LENGTH:
        raise ValueError(
            f"{name} takes quadratic time, so it sorts at most {MAX_QUADRATIC_LENGTH:,} items; "
            "java, merge and heap have no limit"
        )
    return BY_NAME[name]


def sort_positions(name: str, length: int, judge: Judge) -> list[int] | None:
    """The positions from 0 to `length` in the order that the judge gives, or None for a throw."""
    algorithm = algorithm_for(name, length)
    cards = np.arange(length, dtype=np.int64).data
    room = Room(*(array.data for array in room_for(length, length)))
    return None if algorithm.sort(judge, cards, room) else list(cards)
