"""Run a sort in plain Python, one of ours or the user's, and record its comparisons."""

import inspect
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple, NoReturn

import numpy as np
import pandas as pd

from ..errors import without_traceback
from ..text import counted
from .algorithms import ALGORITHMS, sort_positions
from .cards import Judge

MAX_TRACE = 5_000_000  # Comparisons.
_LAST_STEPS = 100_000
_USE_COMPARE = "use compare(a, b), which is below zero if a comes first, and above zero if b does"

type Sort = str | Callable[[list[Any], Callable[[Any, Any], int]], Iterable[Any] | None]


class Run(NamedTuple):
    """What one sort did."""

    order: list[int] | None  # The original positions, in output order. None after a throw.
    comparisons: int
    steps: Sequence[int]  # For each comparison: the two positions and the sign.


@dataclass(frozen=True, repr=False)
class Card:
    """What a user's sort moves about. It has no order of its own, so that `compare` is asked."""

    position: int

    def __repr__(self) -> str:
        return f"card {self.position}"

    def __lt__(self, other: object) -> NoReturn:
        raise without_traceback(TypeError(f"cards have no < or > of their own: {_USE_COMPARE}"))

    __le__ = __gt__ = __ge__ = __lt__


def sort_name(sort: Sort) -> str:
    """What to call a sort in a result or a chart."""
    if isinstance(sort, str):
        return sort
    name = getattr(sort, "__name__", "your sort")
    return f"your {name}" if name in ALGORITHMS else name


def run_sort(sort: Sort, length: int, judge: Judge) -> Run:
    """Sort the positions from 0 to `length`, in the order that the judge gives."""
    steps, comparisons = array("i"), 0
    most = MAX_TRACE + length**2

    def recorded(left: int, right: int) -> int:
        nonlocal comparisons
        sign = judge(left, right)
        comparisons += 1
        if comparisons <= MAX_TRACE:
            steps.extend((left, right, sign))
        elif comparisons > most:
            raise ValueError(
                f"{sort_name(sort)} has not finished after {most:,} comparisons; "
                f"{_why_endless(steps)}"
            )
        return sign

    if callable(sort):
        return Run(_run_users_sort(sort, length, recorded), comparisons, steps)
    return Run(sort_positions(sort, length, recorded), comparisons, steps)


def _why_endless(steps: Sequence[int]) -> str:
    """What the last recorded answers say about a sort that does not end."""
    last = steps[-3 * _LAST_STEPS :]
    answers = set(zip(last[::3], last[1::3], last[2::3], strict=True))
    order = TopologicalSorter[int]()
    for left, right, sign in answers:
        if sign:
            order.add(*((left, right) if sign > 0 else (right, left)))
    try:
        order.prepare()
    except CycleError:
        return "a sort that waits for every pair to be in order never ends under a cycle"
    if any(sign == 0 for _, _, sign in answers):
        return "it keeps comparing cards that tie, so look for a loop that swaps them, as with >= 0"
    return "look for a loop that makes no progress"


def _run_users_sort(sort: Callable[..., Any], length: int, judge: Judge) -> list[int]:
    def compare(left: Card, right: Card) -> int:
        if not (isinstance(left, Card) and isinstance(right, Card)):
            raise TypeError(f"compare takes two of the cards, not {left!r:.40} and {right!r:.40}")
        return judge(left.position, right.position)

    if not takes_arguments(sort, 2):
        cause = f"{sort_name(sort)} must take the two arguments (cards, compare)"
        raise without_traceback(TypeError(f"{cause}, and {_USE_COMPARE}"))
    cards = list(map(Card, range(length)))
    result = sort(cards, compare)
    if not isinstance(result, Iterable | None):
        raise TypeError(f"{sort_name(sort)} must return a list or None, not {result!r:.40}")
    output = list(cards if result is None else result)
    order = [card.position for card in output if isinstance(card, Card)]
    lost, extra = length - len(set(order)), len(output) - len(set(order))
    if lost or extra:
        raise ValueError(
            f"{sort_name(sort)} must give back each card once, but of {counted(length, 'card')} "
            f"it lost {lost:,}, and it repeated or invented {extra:,}"
        )
    return order


def takes_arguments(function: Callable[..., Any], how_many: int) -> bool:
    """Whether the function's signature allows a call with so many arguments."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(how_many))
    except TypeError:
        return False
    except ValueError:  # It has no signature, so calling it will have to tell.
        pass
    return True


def trace_table(comparisons: int, steps: Callable[[], Any]) -> pd.DataFrame:
    """A row per comparison. The steps are asked for only if there are not too many."""
    if comparisons > MAX_TRACE:
        raise ValueError(f"a trace holds at most {MAX_TRACE:,} comparisons, not {comparisons:,}")
    rows = np.array(steps(), np.int64).reshape(-1, 3)
    return pd.DataFrame(rows, columns=["left", "right", "sign"])
