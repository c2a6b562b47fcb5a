"""How sorted is a hand? Five measures, in one pass."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..labels import Codes
from ..rules import RELATION
from .core import Ints, compiled
from .hands import Batch, Hands, as_batch


def measure(hands: Hands) -> pd.DataFrame:
    """A row per hand, sorted or not.

    adjacent_sorted: no card beats the next one.
    laps: trips round the cycle, (forward steps - backward steps + 1) / 3.
    inverted_pairs: pairs of cards, at any distance, in which the earlier beats the later.
    least_inverted: the fewest inverted pairs that any order of these cards has.
    unlike_pairs: pairs of cards that do not tie.
    """
    return pd.DataFrame(measures_of(as_batch(hands)), copy=False)


def measures_of(hands: Batch) -> dict[str, NDArray[Any]]:
    """The columns of `measure`."""
    found = np.empty((5, len(hands.lengths)), np.int64)
    _measure_each(RELATION, hands.shapes, hands.lengths, found)
    backward, steps, inverted, least, unlike = found
    return {
        "adjacent_sorted": backward == 0,
        "laps": (steps + 1) / 3,
        "inverted_pairs": inverted,
        "least_inverted": least,
        "unlike_pairs": unlike,
    }


@compiled
def _measure_each(relation: Ints, shapes: Codes, lengths: Ints, found: Ints) -> None:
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
