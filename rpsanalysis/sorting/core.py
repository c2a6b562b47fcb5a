"""What every algorithm builds on: cards, the judge who compares them, and compilation."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
_F = TypeVar("_F", bound=Callable[..., Any])

# A card is its place in the hand times CARD, plus its shape. Algorithms only move and compare them.
CARD = 256


def compiled(function: _F) -> _F:
    """Compile a function that Python calls, and cache it on disk.

    None of the compiled code allocates, so Numba's reference counting can be off (`_nrt`). It would
    otherwise cost more than the comparisons do.
    """
    return cast(_F, njit(cache=True, nogil=True, _nrt=False)(function))


def helper(function: _F) -> _F:
    """Compile a function that only compiled code calls. It is cached as part of its caller."""
    return cast(_F, register_jitable(_nrt=False)(function))


class Judge(NamedTuple):
    """Compares cards, and keeps count."""

    relation: Ints  # relation[a, b] is 1, 0 or -1 as shape a is above, level with or below shape b.
    calls: Ints  # One number: the comparisons so far.
    trace: Ints  # A row per comparison: the two cards. The last row takes whatever does not fit.


@helper
def compare(judge: Judge, left: int, right: int) -> int:
    """1 if the left card beats the right one, -1 if it loses, and 0 for a tie."""
    row = min(judge.calls[0], len(judge.trace) - 1)  # Much cheaper than asking whether to trace.
    judge.trace[row, 0] = left
    judge.trace[row, 1] = right
    judge.calls[0] += 1
    sign: int = judge.relation[left & (CARD - 1), right & (CARD - 1)]
    return sign


@helper
def swap(cards: Ints, i: int, j: int) -> None:
    """Exchange two cards."""
    cards[i], cards[j] = cards[j], cards[i]


@helper
def copy(source: Ints, target: Ints, start: int, end: int) -> None:
    """`target[start:end] = source[start:end]`, which Numba would do through a new array."""
    for i in range(start, end):
        target[i] = source[i]
