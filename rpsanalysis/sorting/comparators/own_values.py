"""Sort a user's values with their comparator, and find an input on which Java throws."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...samples import seeded
from ..algorithms import sort_positions
from ..runs import Sort, run_sort, sort_name, trace_table
from .asking import Comparator
from .check import faults_of
from .laws import Witness

_TRIES = {32: 1500, 48: 500, 64: 1500}  # By length. Java never throws on fewer than 32.


@dataclass(frozen=True)
class SortedValues:
    """What `sort_with` returns."""

    algorithm: str
    output: list[Any] | None
    order: list[int] | None
    threw: bool
    comparisons: int
    _steps: Sequence[int] = field(repr=False)

    @cached_property
    def trace(self) -> pd.DataFrame:
        """A row per comparison: two original positions, and the sign of the answer."""
        return trace_table(self.comparisons, lambda: self._steps)


def sort_with(
    function: Callable[..., Any],
    values: Iterable[Any],
    algorithm: Sort = "java",
    kind: str = "compare",
) -> SortedValues:
    """Sort your own values with your own comparator, by any of the algorithms.

    Parameters
    ----------
    function, values, kind
        As for `check_comparator`. A predicate is asked both ways round if it first says False.
    algorithm : str or function
        As for `sort_hand`. "java" makes the comparisons that `Collections.sort` makes.

    Returns
    -------
    SortedValues
        `output` (a list of the values), `order` (their original positions), `threw`, `comparisons`
        and `trace`, as from `sort_hand`. After a throw, `output` and `order` are None.

    Examples
    --------
    >>> rps.sorting.sort_with(lambda a, b: a < b, [3, float("nan"), 1], kind="less").output
    [3, nan, 1]
    """
    comparator = Comparator(function, values, kind)
    order, comparisons, steps = run_sort(algorithm, len(comparator), comparator.sign)
    output = None if order is None else [comparator.values[index] for index in order]
    return SortedValues(sort_name(algorithm), output, order, order is None, comparisons, steps)


def throwing_input(
    function: Callable[..., Any],
    values: Iterable[Any],
    kind: str = "compare",
    *,
    positions: bool = False,
) -> list[Any] | None:
    """Find a list on which Java's sort throws "Comparison method violates its general contract!".

    It makes a regression test: a few offending values alone never throw. The search is seeded.

    Parameters
    ----------
    function, values, kind
        As for `check_comparator`.
    positions : bool
        Whether to give each value's position among `values` in its place, which suits long rows.

    Returns
    -------
    list or None
        From 32 to 64 of the values, with repeats. None if no law is broken, if the answers are not
        repeatable, or if no such list was found: on some faults, Java never throws.

    Examples
    --------
    >>> def close_enough(a, b):
    ...     return 0 if abs(a - b) < 0.1 else a - b
    >>> hand = rps.sorting.throwing_input(close_enough, [1, 1.06, 1.12])
    >>> len(hand), rps.sorting.sort_with(close_enough, hand).threw
    (32, True)
    """
    comparator = Comparator(function, values, kind)
    witnesses = [fault.indices for fault in faults_of(comparator) if fault.law != "repeatability"]
    if not witnesses:
        return None
    sign = cache(comparator.sign)

    def throws(hand: list[int]) -> bool:
        return sort_positions("java", len(hand), lambda a, b: sign(hand[a], hand[b])) is None

    hands = _hands(witnesses, _level_with(witnesses[0][0], comparator), len(comparator))
    hand = next(filter(throws, hands), None)
    if hand is None or positions:
        return hand
    return [comparator.values[index] for index in hand]


def _level_with(index: int, comparator: Comparator) -> list[int]:
    """Some values that are neither plainly below this one nor plainly above it."""
    others = np.arange(min(len(comparator), 10_000))
    there, back = comparator.signs(others, [index]), comparator.signs([index], others)
    return [index, *others[there == back][:64].tolist()]


def _hands(witnesses: list[Witness], level: list[int], count: int) -> Iterator[list[int]]:
    """Random lists of indices, each drawn from a witness and, as the tries go on, from others."""
    random = seeded(0)
    for length, tries in _TRIES.items():
        for number in range(tries):
            pool = list(witnesses[number % len(witnesses)])
            if number >= 200:
                pool += random.randint(count, size=random.choice([0, 1, 2, 3, 5, 40])).tolist()
                pool += random.choice(level, random.choice([0, 20])).tolist()
            weights = random.dirichlet(np.full(len(pool), random.choice([0.5, 2.0])))
            yield random.choice(pool, length, p=weights).tolist()
