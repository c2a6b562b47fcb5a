"""What every algorithm builds on. It moves cards, and learns about them only from a judge.

A card is an integer. The same code runs as plain Python, on memoryviews, and compiled, on arrays.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

type Ints = Any  # Of 64-bit integers. A slice is a view.
type Judge = Callable[[int, int], int]

COMPILABLE: list[Callable[..., Any]] = []


def compilable[Function: Callable[..., Any]](function: Function) -> Function:
    """Mark a function that compiled code may call. Until then it is plain Python."""
    COMPILABLE.append(function)
    return function


class Room(NamedTuple):
    """Working memory, since compiled code allocates none."""

    spare: Ints  # As long as the hand.
    stack: Ints  # Rows of three, for ranges that are still to be sorted.
    edges: Ints  # Where Java's runs begin.


def room_for(length: int, distinct: int) -> Room:
    """Room to sort this many cards, of which this many can be told apart."""
    return Room(*(np.zeros(shape, np.int64) for shape in (length, (distinct + 256, 3), 256)))


def compare(judge: Judge, left: int, right: int) -> int:
    """1 if the left card is above the right one, -1 if it is below, and 0 for a tie.

    In compiled code, `compiling._compare` takes this function's place and looks the answer up.
    """
    return judge(left, right)


@compilable
def swap(cards: Ints, i: int, j: int) -> None:
    """Exchange two cards."""
    cards[i], cards[j] = cards[j], cards[i]


@compilable
def copy(source: Ints, target: Ints, start: int, end: int) -> None:
    """`target[start:end] = source[start:end]`, which Numba would do through a new array."""
    for i in range(start, end):
        target[i] = source[i]
