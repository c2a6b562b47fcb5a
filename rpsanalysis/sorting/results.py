"""Sort one hand and look at every step, or sort many and keep the measures."""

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
from .engine import ALGORITHMS, QUADRATIC, Sorted, run
from .hands import Batch, Hand, Hands, as_batch, as_letters, as_shapes
from .measures import measures_of

MAX_TRACE = 5_000_000  # Comparisons.
MAX_QUADRATIC_LENGTH = 20_000
MAX_QUADRATIC_WORK = 20_000_000_000  # The squared lengths of all the hands, added up.
_STEPS_PER_TASK = 1_000_000  # A millisecond or two.


@dataclass(frozen=True)
class SortResult:
    """One sorted hand. If the sort threw, `order` and `output` are None."""

    hand: str
    algorithm: str
    output: str | None
    order: list[int] | None  # The original positions, in output order.
    threw: bool
    comparisons: int

    @cached_property
    def trace(self) -> pd.DataFrame:
        """A row per comparison: two original positions, and a sign that is 1 if left won."""
        if self.comparisons > MAX_TRACE:
            raise ValueError(
                f"a trace holds at most {MAX_TRACE:,} comparisons, not {self.comparisons:,}"
            )
        shapes = as_shapes(self.hand)
        left, right = _sort_one(shapes, self.algorithm, self.comparisons).trace.T
        sign = RELATION[shapes[left], shapes[right]]
        return pd.DataFrame({"left": left, "right": right, "sign": sign})


def sort_hand(hand: Hand, algorithm: str = "java") -> SortResult:
    """Sort letters such as "RPS", shape names, codes, or a column of shapes."""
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
    """A row per hand: threw, comparisons, and the output's measures, missing after a throw."""
    batch = as_batch(hands)
    _check(algorithm, batch)
    sort, tasks = partial(_sort_and_measure, algorithm), _split(algorithm, batch)
    if len(tasks) == 1:
        pieces = [sort(batch)]
    else:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            pieces = list(pool.map(sort, tasks))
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
    _check(algorithm, batch)
    return run(algorithm, batch, RELATION, traced)


def _sort_and_measure(algorithm: str, hands: Batch) -> dict[str, NDArray[Any]]:
    done = run(algorithm, hands, RELATION)
    return {"threw": done.threw, "comparisons": done.comparisons, **measures_of(done.hands)}


def _split(algorithm: str, hands: Batch) -> list[Batch]:
    """Tasks short enough to share out evenly between cores, and for Ctrl-C to get a turn."""
    steps = hands.lengths @ hands.lengths if algorithm in QUADRATIC else 16 * len(hands.shapes)
    count = max(1, min(len(hands.lengths), steps // _STEPS_PER_TASK))
    groups = np.array_split(hands.lengths, count)
    edges = pairwise(np.cumsum([0, *(lengths.sum() for lengths in groups)]))
    return [Batch(hands.shapes[a:b], group) for (a, b), group in zip(edges, groups, strict=True)]


def _check(algorithm: str, hands: Batch) -> None:
    if algorithm not in ALGORITHMS:
        raise ValueError(f"unknown algorithm {algorithm!r}: use one of {', '.join(ALGORITHMS)}")
    if algorithm not in QUADRATIC:
        return
    if hands.lengths.max(initial=0) > MAX_QUADRATIC_LENGTH:
        raise ValueError(
            f"{algorithm} takes quadratic time, so a hand may hold at most "
            f"{MAX_QUADRATIC_LENGTH:,} cards; java, merge, quick and heap have no limit"
        )
    if hands.lengths @ hands.lengths > MAX_QUADRATIC_WORK:
        raise ValueError(
            f"{algorithm} takes quadratic time, so the number of hands times their length squared "
            f"may be at most {MAX_QUADRATIC_WORK:,}"
        )
