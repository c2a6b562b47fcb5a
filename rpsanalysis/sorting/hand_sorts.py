"""Sort one hand and look at every step, or sort many and keep the measures."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..rules import RELATION
from .algorithms import algorithm_for, sort_places
from .compiling import Sorted, compiled, sort_compiled, sorter_for, worth_compiling
from .hands import Batch, Hand, Hands, as_batch, as_letters, as_shapes
from .measures import measure_each, measures_of

MAX_TRACE = 5_000_000  # Comparisons.
MAX_QUADRATIC_WORK = 20_000_000_000  # The squared lengths of all the hands, added up.
_STEPS_PER_TASK = 1_000_000  # A millisecond or two.


@dataclass(frozen=True)
class SortResult:
    """What `sort_hand` returns."""

    hand: str
    algorithm: str
    output: str | None
    order: list[int] | None
    threw: bool
    comparisons: int

    @cached_property
    def trace(self) -> pd.DataFrame:
        """A row per comparison: two original positions, and a sign that is 1 if left won."""
        check_traceable(self.comparisons)
        shapes = as_shapes(self.hand)
        left, right = _sort_one(shapes, self.algorithm, self.comparisons).trace.T
        sign = RELATION[shapes[left], shapes[right]]
        return pd.DataFrame({"left": left, "right": right, "sign": sign})


def check_traceable(comparisons: int) -> None:
    """Raise ValueError if a trace would be too long."""
    if comparisons > MAX_TRACE:
        raise ValueError(f"a trace holds at most {MAX_TRACE:,} comparisons, not {comparisons:,}")


def sort_hand(hand: Hand, algorithm: str = "java") -> SortResult:
    """Sort one hand, with each shape above the one that it beats.

    Parameters
    ----------
    hand : str, list or Series
        Letters such as "RPS", shape names, codes, or a column of shapes.
    algorithm : str
        One of `ALGORITHMS`. The quadratic ones (insertion, binary_insertion, selection and bubble)
        take at most 20,000 cards.

    Returns
    -------
    SortResult
        `hand` and `output` as letters, `order` (the original positions, in output order), `threw`,
        `comparisons`, and `trace` (a row per comparison, up to 5 million: `left`, `right`, `sign`).
        After a throw, `output` and `order` are None.

    Examples
    --------
    >>> result = rps.sorting.sort_hand("PSSRPRPSPSRR")
    >>> result.output, result.comparisons
    ('PSSSSRRRRPPP', 26)
    """
    shapes = as_shapes(hand)
    done = _sort_one(shapes, algorithm)
    threw = bool(done.threw[0])
    return SortResult(
        hand=as_letters(shapes),
        algorithm=algorithm,
        output=None if threw else as_letters(done.hands.shapes),
        order=None if threw else done.order.tolist(),
        threw=threw,
        comparisons=int(done.comparisons[0]),
    )


def sort_hands(hands: Hands, algorithm: str = "java") -> pd.DataFrame:
    """Sort many hands, on every core. The first large batch waits a few seconds for the compiler.

    Parameters
    ----------
    hands : 2-D array of codes, or list of hands
        A flat list of single shapes is one hand.
    algorithm : str
        As for `sort_hand`. For a quadratic one, hands × length² may be at most 2 × 10**10.

    Returns
    -------
    DataFrame
        A row per hand: `threw`, `comparisons`, and the columns of `measure` for its output, which
        are missing after a throw.

    Examples
    --------
    >>> done = rps.sorting.sort_hands(rps.sorting.random_hands(1000, 100, seed=100))
    >>> print(done["threw"].mean().round(1))
    0.4
    """
    batch = as_batch(hands)
    steps = _steps(algorithm, batch)
    if not worth_compiling(len(batch.lengths), steps):
        pieces = [_measured(_sort_plainly(algorithm, batch), is_compiled=False)]
    else:
        sorter_for(algorithm), compiled(measure_each)  # Set up once, before the threads start.
        sort, tasks = partial(_sort_and_measure, algorithm), _split(batch, steps)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            pieces = list(pool.map(sort, tasks) if len(tasks) > 1 else map(sort, tasks))
    found = {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}
    columns: dict[str, Any] = {name: found.pop(name) for name in ("threw", "comparisons")}
    masked = {
        "b": pd.arrays.BooleanArray,
        "i": pd.arrays.IntegerArray,
        "f": pd.arrays.FloatingArray,
    }
    for name, values in found.items():
        columns[name] = masked[values.dtype.kind](values, columns["threw"].copy())
    return pd.DataFrame(columns, copy=False)


def _sort_one(shapes: NDArray[np.int8], algorithm: str, traced: int = 0) -> Sorted:
    batch = Batch(shapes, np.array([len(shapes)], np.int64))
    sort = sort_compiled if worth_compiling(1, _steps(algorithm, batch)) else _sort_plainly
    return sort(algorithm, batch, traced)


def _sort_plainly(algorithm: str, hands: Batch, traced: int = 0) -> Sorted:
    """What `sort_compiled` gives, with no wait for the compiler."""
    output, threw, comparisons = hands.shapes.copy(), list[bool](), list[int]()
    order: list[int] | None = []
    trace: list[tuple[int, int]] = []

    def judge(left: int, right: int) -> int:
        comparisons[-1] += 1
        if traced:
            trace.append((left, right))
        sign: int = against[left][shapes[right]]
        return sign

    for start, end in pairwise([0, *np.cumsum(hands.lengths).tolist()]):
        hand = output[start:end]
        shapes, against = hand.tolist(), RELATION[hand].tolist()
        comparisons.append(0)
        order = sort_places(algorithm, len(hand), judge)
        threw.append(order is None)
        if order:
            hand[:] = hand[order]
    return Sorted(
        Batch(output, hands.lengths),
        np.array(threw, bool),
        np.array(comparisons, np.int64),
        np.array(order or [], np.int64),
        np.array(trace, np.int64).reshape(-1, 2),
    )


def _sort_and_measure(algorithm: str, hands: Batch) -> dict[str, NDArray[Any]]:
    return _measured(sort_compiled(algorithm, hands), is_compiled=True)


def _measured(done: Sorted, is_compiled: bool) -> dict[str, NDArray[Any]]:
    measures = measures_of(done.hands, is_compiled)
    return {"threw": done.threw, "comparisons": done.comparisons, **measures}


def _steps(algorithm: str, hands: Batch) -> int:
    """Roughly how much work this is. Raises ValueError if it is too much."""
    if not algorithm_for(algorithm, int(hands.lengths.max(initial=0))).quadratic:
        return 16 * len(hands.shapes)
    if (work := int(hands.lengths @ hands.lengths)) > MAX_QUADRATIC_WORK:
        raise ValueError(
            f"{algorithm} takes quadratic time, so the number of hands times their length squared "
            f"may be at most {MAX_QUADRATIC_WORK:,}"
        )
    return work // 2


def _split(hands: Batch, steps: int) -> list[Batch]:
    """Tasks short enough to share out evenly between cores, and for Ctrl-C to get a turn."""
    groups = np.array_split(
        hands.lengths, max(1, min(len(hands.lengths), steps // _STEPS_PER_TASK))
    )
    edges = pairwise(np.cumsum([0, *(lengths.sum() for lengths in groups)]))
    return [Batch(hands.shapes[a:b], group) for (a, b), group in zip(edges, groups, strict=True)]
