"""Run one algorithm over a batch of hands. One traced hand is a batch too."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..labels import Codes
from .algorithms import binary_insertion, bubble, heap, insertion, merge, quick, selection
from .core import CARD, Ints, Judge, compiled
from .hands import Batch
from .java import java

ALGORITHMS = (
    "java",
    "insertion",
    "binary_insertion",
    "merge",
    "quick",
    "heap",
    "selection",
    "bubble",
)
QUADRATIC = ("insertion", "binary_insertion", "selection", "bubble")


class Sorted(NamedTuple):
    """What became of a batch."""

    hands: Batch  # The outputs. After a throw, a hand holds its cards in no particular order.
    threw: NDArray[np.bool_]
    comparisons: Ints
    order: Ints  # The last hand's original positions, in output order.
    trace: Ints  # The last hand's first comparisons, as pairs of original positions.


def run(algorithm: str, hands: Batch, relation: Ints, traced: int = 0) -> Sorted:
    """Sort hands whose shapes index `relation`. Nothing is checked here: callers do that."""
    longest = int(hands.lengths.max(initial=0))
    cards, spare = np.zeros((2, longest), np.int64)
    stack = np.empty((2 * CARD, 3), np.int64)
    edges = np.empty(CARD, np.int64)
    # The count and the trace are written all the time. Padding keeps each out of any cache line
    # that another thread writes to.
    notes = np.zeros((traced + 18, 2), np.int64)
    judge = Judge(relation.astype(np.int64), notes[8], notes[9:-8])
    shapes = hands.shapes.copy()
    threw, comparisons = np.zeros(len(hands.lengths), bool), np.zeros(len(hands.lengths), np.int64)
    which = ALGORITHMS.index(algorithm)
    _sort_each(which, judge, shapes, hands.lengths, cards, spare, stack, edges, threw, comparisons)
    output = Batch(shapes, hands.lengths)
    return Sorted(output, threw, comparisons, cards // CARD, judge.trace[:traced] // CARD)


@compiled
def _sort_each(
    which: int,
    judge: Judge,
    shapes: Codes,
    lengths: Ints,
    room: Ints,
    spare: Ints,
    stack: Ints,
    edges: Ints,
    threw: NDArray[np.bool_],
    comparisons: Ints,
) -> None:
    # The algorithm is chosen by its place in ALGORITHMS: a function as an argument is never cached.
    start = 0
    for h in range(len(lengths)):
        hand, cards = shapes[start : start + lengths[h]], room[: lengths[h]]
        start += lengths[h]
        for i in range(len(hand)):
            cards[i] = i * CARD + int(hand[i])
        judge.calls[0] = 0
        if which == 0:
            threw[h] = java(judge, cards, spare, edges)
        elif which == 1:
            insertion(judge, cards)
        elif which == 2:
            binary_insertion(judge, cards, min(1, len(cards)))
        elif which == 3:
            merge(judge, cards, spare, stack)
        elif which == 4:
            quick(judge, cards, stack)
        elif which == 5:
            heap(judge, cards)
        elif which == 6:
            selection(judge, cards)
        else:
            bubble(judge, cards)
        comparisons[h] = judge.calls[0]
        for i in range(len(hand)):
            hand[i] = cards[i] & (CARD - 1)
