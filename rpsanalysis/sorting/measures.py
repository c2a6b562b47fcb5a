"""How sorted is a hand? Five measures, in one pass."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..rules import RELATION
from .cards import Ints
from .compiling import compiled, worth_compiling
from .hands import Batch, Hands, as_batch


def measure(hands: Hands) -> pd.DataFrame:
    """Measure how sorted each hand is.

    Parameters
    ----------
    hands : 2-D array of codes, list of hands, or one hand
        They need not have been sorted.

    Returns
    -------
    DataFrame
        A row per hand, with these columns.

        adjacent_sorted: no card beats the next one.
        laps: trips round the cycle, (forward steps - backward steps + 1) / 3.
        inverted_pairs: pairs of cards, at any distance, in which the earlier beats the later.
        least_inverted: the fewest inverted pairs that any order of these cards has.
        unlike_pairs: pairs of cards that do not tie.

    Examples
    --------
    >>> rps.sorting.measure(["RPS", "RPSRPS"])
       adjacent_sorted  laps  inverted_pairs  least_inverted  unlike_pairs
    0             True   1.0               1               1             3
    1             True   2.0               5               4            12
    """
    batch = as_batch(hands)
    is_compiled = worth_compiling(len(batch.lengths), 4 * len(batch.shapes))
    return pd.DataFrame(measures_of(batch, is_compiled), copy=False)


def measures_of(hands: Batch, is_compiled: bool) -> dict[str, NDArray[Any]]:
    """The columns of `measure`."""
    found = np.empty((5, len(hands.lengths)), np.int64)
    if is_compiled:
        compiled(measure_each)(RELATION, hands.shapes, hands.lengths, found)
    else:
        measure_each(RELATION.data, hands.shapes.data, hands.lengths.data, found)
    backward, steps, inverted, least, unlike = found
    return {
        "adjacent_sorted": backward == 0,
        "laps": (steps + 1) / 3,
        "inverted_pairs": inverted,
        "least_inverted": least,
        "unlike_pairs": unlike,
    }


def measure_each(relation: Ints, shapes: Ints, lengths: Ints, found: Ints) -> None:
    """Fill a column of `found` for each hand. It runs compiled, or as it is on memoryviews."""
    start = 0
    for h in range(len(lengths)):
        hand = shapes[start : start + lengths[h]]
        start += lengths[h]
        rocks = papers = scissors = backward = steps = inverted = 0
        for i in range(len(hand)):
            shape = hand[i] & 3  # Tells the compiler that the index is not negative.
            step = relation[shape, hand[max(i - 1, 0)] & 3]
            steps += step
            backward += step < 0
            inverted += (
                rocks * (relation[0, shape] > 0)
                + papers * (relation[1, shape] > 0)
                + scissors * (relation[2, shape] > 0)
            )
            rocks += shape == 0
            papers += shape == 1
            scissors += shape == 2
        products = rocks * papers, papers * scissors, scissors * rocks
        found[0, h], found[1, h], found[2, h] = backward, steps, inverted
        found[3, h], found[4, h] = min(products), sum(products)
