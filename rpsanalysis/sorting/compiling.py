"""Compile the sorts for batches of hands. Numba is imported only once the work is worth it."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from numba import njit
lazy from numba.extending import overload, register_jitable

from ..codes import Codes
from ..rules import RELATION, SHAPES
from .algorithms import BY_NAME
from .cards import COMPILABLE, Ints, Room, compare, room_for
from .hands import Batch

# A compiled card is its position in the hand times _CARD, plus its shape.
_CARD = 4
_FEW_HANDS = 64
_PLAIN_STEPS = 4_000_000  # About a second in all. Compiling takes a few, or half of one if cached.
_plain_steps_taken = 0


def worth_compiling(hands: int, steps: int) -> bool:
    """Whether to compile this work: a batch always, and small jobs once they have added up."""
    global _plain_steps_taken
    if hands > _FEW_HANDS or _plain_steps_taken + steps > _PLAIN_STEPS:
        _plain_steps_taken = _PLAIN_STEPS
        return True
    _plain_steps_taken += steps
    return False


class Sorted(NamedTuple):
    """What became of a batch."""

    hands: Batch  # The outputs. After a throw, a hand holds its cards in no particular order.
    threw: NDArray[np.bool_]
    comparisons: Ints
    order: Ints  # The last hand's original positions, in output order.
    trace: Ints  # The last hand's first comparisons, as pairs of original positions.


class _Judge(NamedTuple):
    relation: Ints
    calls: Ints  # One number: the comparisons so far.
    trace: Ints  # A row per comparison: the two cards. The last row takes whatever does not fit.


def _compare(judge, left, right):  # type: ignore[no-untyped-def]  # Numba compares the signatures.
    row = min(judge.calls[0], len(judge.trace) - 1)  # Much cheaper than asking whether to trace.
    judge.trace[row, 0] = left
    judge.trace[row, 1] = right
    judge.calls[0] += 1
    return judge.relation[left & (_CARD - 1), right & (_CARD - 1)]


def sort_compiled(algorithm: str, hands: Batch, traced: int = 0) -> Sorted:
    """Sort hands under the cycle. Nothing is checked here: callers do that."""
    longest = int(hands.lengths.max(initial=0))
    judge = _Judge(RELATION.astype(np.int64), _padded(1)[0], _padded(traced + 1))
    cards, room = np.zeros(longest, np.int64), room_for(longest, len(SHAPES))
    output = Batch(hands.shapes.copy(), hands.lengths)
    threw, comparisons = np.zeros(len(hands.lengths), bool), np.zeros(len(hands.lengths), np.int64)
    sorter_for(algorithm)(judge, *output, cards, room, threw, comparisons)
    return Sorted(output, threw, comparisons, cards // _CARD, judge.trace[:traced] // _CARD)


def _padded(rows: int) -> Ints:
    """Rows of two zeros in cache lines of their own, so that threads do not slow each other."""
    margin = 8
    return np.zeros((margin + rows + margin, 2), np.int64)[margin:-margin]


@cache
def sorter_for(algorithm: str) -> Callable[..., None]:
    """The compiled loop over a batch, for one algorithm."""
    sort = BY_NAME[algorithm].sort

    def sort_each(
        judge: Any,
        shapes: Codes,
        lengths: Ints,
        all_cards: Ints,
        room: Room,
        threw: NDArray[np.bool_],
        comparisons: Ints,
    ) -> None:
        start = 0
        for h in range(len(lengths)):
            hand, cards = shapes[start : start + lengths[h]], all_cards[: lengths[h]]
            start += lengths[h]
            for i in range(len(hand)):
                cards[i] = i * _CARD + int(hand[i])
            judge.calls[0] = 0
            threw[h] = bool(sort(judge, cards, room))
            comparisons[h] = judge.calls[0]
            for i in range(len(hand)):
                hand[i] = cards[i] & (_CARD - 1)

    sort_each.__qualname__ = algorithm
    return compiled(sort_each)


@cache
def compiled(function: Callable[..., None]) -> Callable[..., None]:
    """A function compiled, and cached on disk if there is a folder for that.

    None of the compiled code allocates, so Numba's reference counting can be off (`_nrt`). It would
    otherwise cost more than the comparisons do.
    """
    # Numba names its cache after the function, and would miss a change in another file.
    function.__qualname__ += f"_{_teach_numba():08x}"
    try:
        result: Callable[..., None] = njit(cache=True, nogil=True, _nrt=False)(function)
    except RuntimeError:  # No folder can be written to.
        result = njit(nogil=True, _nrt=False)(function)
    return result


@cache
def _teach_numba() -> int:
    """Register the algorithms and the compiled judge. Returns a checksum of their source."""
    for function in COMPILABLE:
        register_jitable(_nrt=False)(function)
    overload(compare, jit_options={"_nrt": False})(lambda judge, left, right: _compare)
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return zlib.crc32(b"".join(path.read_bytes() for path in sources))
