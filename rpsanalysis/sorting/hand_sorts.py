"""Sort one hand and look at every step, or sort many and keep the measures."""

from __future__ import annotations

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..codes import Codes
from ..rules import RELATION
from .algorithms import algorithm_for
from .compiling import compiled, sort_compiled, sorter_for, worth_compiling
from .hands import Batch, Hand, Hands, as_batch, as_letters, as_shapes
from .measures import measure_each, measures_of
from .runs import Run, Sort, run_sort, sort_name, trace_table

MAX_QUADRATIC_WORK = 20_000_000_000  # The squared lengths of all the hands, added up.
_STEPS_PER_TASK = 1_000_000  # A millisecond or two.
_NULLABLE = {"b": pd.arrays.BooleanArray, "i": pd.arrays.IntegerArray, "f": pd.arrays.FloatingArray}


@dataclass(frozen=True)
class SortResult:
    """What `sort_hand` returns."""

    hand: str
    algorithm: str
    output: str | None
    order: list[int] | None
    threw: bool
    comparisons: int
    _steps: Sequence[int] = field(default=(), repr=False, compare=False)

    @cached_property
    def trace(self) -> pd.DataFrame:
        """A row per comparison: two original positions, and a sign that is 1 if left won."""
        return trace_table(self.comparisons, lambda: self._steps or self._replayed())

    def _replayed(self) -> Any:
        """A compiled sort records nothing unless it is asked to, so run it again."""
        if not self.comparisons:
            return []
        shapes = as_shapes(self.hand)
        left, right = sort_compiled(self.algorithm, _alone(shapes), self.comparisons).trace.T
        return np.column_stack([left, right, RELATION[shapes[left], shapes[right]]])


def sort_hand(hand: Hand, algorithm: Sort = "java") -> SortResult:
    """Sort one hand, with each shape above the one that it beats.

    Parameters
    ----------
    hand : str, list or Series
        Letters such as "RPS", shape names, codes, or a column of shapes.
    algorithm : str or function
        One of `ALGORITHMS`. The quadratic ones (insertion, binary_insertion, selection and bubble)
        take at most 20,000 cards. Or your own `my_sort(cards, compare)`, which returns a sorted
        list or sorts `cards` in place. It learns about the cards only from `compare(a, b)`, which
        is -1, 0 or 1.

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
    >>> def one_pass(cards, compare):
    ...     for i in range(len(cards) - 1):
    ...         if compare(cards[i], cards[i + 1]) > 0:
    ...             cards[i], cards[i + 1] = cards[i + 1], cards[i]
    >>> rps.sorting.sort_hand("PRR", one_pass).output
    'RRP'
    """
    shapes = as_shapes(hand)
    if isinstance(algorithm, str) and worth_compiling(1, _work(algorithm, _alone(shapes))):
        done = sort_compiled(algorithm, _alone(shapes))
        run = Run(None if done.threw[0] else done.order.tolist(), int(done.comparisons[0]), ())
    else:
        run = _sort_in_python(algorithm, shapes)
    return SortResult(
        hand=as_letters(shapes),
        algorithm=sort_name(algorithm),
        output=None if run.order is None else as_letters(shapes[run.order]),
        order=run.order,
        threw=run.order is None,
        comparisons=run.comparisons,
        _steps=run.steps,
    )


def sort_hands(hands: Hands, algorithm: Sort = "java") -> pd.DataFrame:
    """Sort many hands, on every core. The first large batch waits a few seconds for the compiler.

    Parameters
    ----------
    hands : 2-D array of codes, or list of hands
        A flat list of single shapes is one hand.
    algorithm : str or function
        As for `sort_hand`. A function runs uncompiled, on one core. For a quadratic algorithm,
        hands × length² may be at most 2 × 10**10.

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
    if isinstance(algorithm, str) and worth_compiling(
        len(batch.lengths), work := _work(algorithm, batch)
    ):
        sorter_for(algorithm), compiled(measure_each)  # Set up once, before the threads start.
        sort, tasks = partial(_sort_and_measure, algorithm), _split(batch, work)
        with ThreadPoolExecutor(os.process_cpu_count()) as pool:
            pieces = list(pool.map(sort, tasks) if len(tasks) > 1 else map(sort, tasks))
    else:
        pieces = [_sort_and_measure_in_python(algorithm, batch)]
    found = {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}
    columns: dict[str, Any] = {name: found.pop(name) for name in ("threw", "comparisons")}
    for name, values in found.items():
        columns[name] = _NULLABLE[values.dtype.kind](values, columns["threw"].copy())
    return pd.DataFrame(columns, copy=False)


def _alone(shapes: Codes) -> Batch:
    return Batch(shapes, np.array([len(shapes)], np.int64))


def _sort_in_python(algorithm: Sort, hand: Codes) -> Run:
    shapes, against = hand.tolist(), RELATION[hand].tolist()
    return run_sort(algorithm, len(hand), lambda left, right: against[left][shapes[right]])


def _sort_and_measure_in_python(algorithm: Sort, hands: Batch) -> dict[str, NDArray[Any]]:
    output = hands.shapes.copy()
    threw, comparisons = np.zeros(len(hands.lengths), bool), np.zeros(len(hands.lengths), np.int64)
    for row, (start, end) in enumerate(pairwise([0, *np.cumsum(hands.lengths).tolist()])):
        order, comparisons[row], _ = _sort_in_python(algorithm, output[start:end])
        threw[row] = order is None
        if order:
            output[start:end] = output[start:end][order]
    measures = measures_of(Batch(output, hands.lengths), is_compiled=False)
    return {"threw": threw, "comparisons": comparisons, **measures}


def _sort_and_measure(algorithm: str, hands: Batch) -> dict[str, NDArray[Any]]:
    done = sort_compiled(algorithm, hands)
    measures = measures_of(done.hands, is_compiled=True)
    return {"threw": done.threw, "comparisons": done.comparisons, **measures}


def _work(algorithm: str, hands: Batch) -> int:
    """Roughly how many steps this takes. Raises ValueError if it is too much."""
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
