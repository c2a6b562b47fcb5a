"""Among too many values to try every pair, find a few that break a law.

Merge sort leaves each value no higher than the next, whatever the comparator. That chain ranks the
values, and a pair that contradicts the ranks can be halved down to three values that show why.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..algorithms import sort_positions
from .asking import Comparator

type Evidence = dict[tuple[int, int], int]  # The sign that the function really gave for some pairs.
type _Positions = NDArray[np.intp]  # In the sorted order.
_DIGITS, _LETTERS = re.compile("[0-9]+"), re.compile("[A-Za-z]+")
_ENOUGH = 8  # Findings. They often share one cause.
_ODD_ONES = 6  # Each is compared with every other value.


def search(comparator: Comparator) -> Evidence:
    """Find answers that contradict one another, in at most 80 calls a value."""
    evidence: Evidence = {}
    for finding in islice(_findings(comparator), _ENOUGH):
        evidence |= finding
    return evidence


def _findings(comparator: Comparator) -> Iterator[Evidence]:
    everyone = np.arange(len(comparator))
    with_itself = comparator.signs(everyone, everyone)
    for index in np.flatnonzero(with_itself)[:1].tolist():
        yield {(index, index): int(with_itself[index])}

    def is_above(left: int, right: int) -> int:
        return 1 if comparator.answer(right, left) else -1  # One call, where a sign may take two.

    judge = comparator.sign if comparator.kind == "compare" else is_above
    order = np.array(sort_positions("merge", len(comparator), judge))
    steps, back = comparator.signs(order[:-1], order[1:]), comparator.signs(order[1:], order[:-1])
    for at in np.flatnonzero((steps != -back) | (steps > 0))[:2]:
        a, b = order[at : at + 2].tolist()
        yield {(a, b): int(steps[at]), (b, a): int(back[at])}

    ranks = np.concatenate([[0], np.cumsum(steps != 0)])
    odd_ones = _odd_ones_out([comparator.values[index] for index in order.tolist()])
    for lows, highs in _pairs_to_try(ranks, odd_ones):
        signs = comparator.signs(order[lows], order[highs])
        for at in np.flatnonzero(signs != np.sign(ranks[lows] - ranks[highs]))[:1]:
            yield _halve(comparator, order, ranks, int(lows[at]), int(highs[at]), int(signs[at]))


def _odd_ones_out(values: list[object]) -> list[int]:
    """The positions of a few values that are written unlike the rest, such as "5x" among digits."""
    looks = [_LETTERS.sub("a", _DIGITS.sub("0", repr(value)[:200])) for value in values]
    commonest_first = [look for look, _ in Counter(looks).most_common()]
    unusual = commonest_first[1:]
    return [looks.index(look) for look in reversed(unusual[-_ODD_ONES:])]


def _pairs_to_try(
    ranks: _Positions, odd_ones: list[int]
) -> Iterator[tuple[_Positions, _Positions]]:
    """Pair each position with the next but one, the next ranks, the odd ones and landmarks."""
    positions = np.arange(len(ranks))
    yield positions[:-2], positions[2:]
    beside: list[Any] = [ranks.searchsorted(ranks) - 1, ranks.searchsorted(ranks, "right")]
    for partner in [*beside, *odd_ones, *_landmarks(ranks)]:
        lows, highs = np.minimum(positions, partner), np.maximum(positions, partner)
        untried = (lows >= 0) & (highs < len(ranks)) & (highs - lows > 2)
        yield lows[untried], highs[untried]


def _landmarks(ranks: _Positions) -> list[int]:
    """Positions spread from end to end, more thickly near the ends, and at most two to a rank."""
    last = len(ranks) - 1
    near_end = last // 4 ** np.arange(3, 7)
    marks = sorted({*np.linspace(0, last, 32).astype(int), *near_end, *(last - near_end)})
    by_rank = (list(same) for _, same in groupby(marks, ranks.__getitem__))
    return [mark for same in by_rank for mark in {same[0], same[-1]}]


def _halve(
    comparator: Comparator, order: _Positions, ranks: _Positions, low: int, high: int, sign: int
) -> Evidence:
    """Bisect between two positions whose `sign` contradicts their ranks, down to three values."""
    found = {(low, high): sign}
    while high - low > 1:
        middle = (low + high) // 2
        halves = [(low, middle), (middle, high)]
        found = {(low, high): found[low, high]}
        found |= {(a, b): comparator.sign(order[a], order[b]) for a, b in halves}
        against_ranks = [(a, b) for a, b in halves if found[a, b] != np.sign(ranks[a] - ranks[b])]
        if not against_ranks:
            break
        low, high = against_ranks[0]
    return {(int(order[a]), int(order[b])): given for (a, b), given in found.items()}
