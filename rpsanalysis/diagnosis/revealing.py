"""Guides that expose mistakes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, permutations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..codes import Codes
from ..guides import as_guide, pairs_of
from ..rules import MEANINGS
from ..samples import random_guide, seeded
from .catalogue import catalogue, right_totals, totals_under
from .mistakes import Mistake
from .outline import as_text, outline_of, outlines_of_rows

SHORTEST = sum(range(1, 10))
_SEEDS_PER_GUIDE = 200


def revealing_guide() -> pd.DataFrame:
    """A shortest guide on which every known mistake changes the total, in both parts.

    A typo shows only if its pair occurs, and two exchanged cells only if their pairs occur a
    different number of times. So the nine counts are at least 1 to 9, which makes 45 rounds.

    Returns
    -------
    DataFrame
        A guide: a row per round, with the columns `opponent` and `hint`.

    Examples
    --------
    >>> sorted(rps.tally(rps.diagnosis.revealing_guide()).to_numpy().ravel().tolist())
    [1, 2, 3, 4, 5, 6, 7, 8, 9]
    """
    return as_guide(revealing_pairs())


@cache
def revealing_pairs() -> Codes:
    """`revealing_guide` as pair codes."""
    # Neighbouring permutations tend to fail for the same reason, so take them far apart.
    orders = islice(permutations(range(1, 10)), 0, None, 97)
    return next(filter(_hides_nothing, (np.arange(9, dtype=np.int8).repeat(o) for o in orders)))


def revealing_seeds(count: int, rounds: int = 2500) -> list[int]:
    """The first seeds, from 1, whose `random_guide` lets no known mistake get a right total.

    Parameters
    ----------
    count : int
        How many seeds, such as one for each student.
    rounds : int
        The length of the guides. Few random guides under 150 rounds qualify, and none under 45.

    Returns
    -------
    list of int
        Seeds for `random_guide(rounds, seed)`. A release that knows more mistakes may pass over
        more of them, so keep the list.

    Raises
    ------
    ValueError
        If the guides are too short.

    Examples
    --------
    >>> seeds = rps.diagnosis.revealing_seeds(10)
    >>> len(seeds), 9 in seeds
    (10, False)
    """
    tried = range(1, _SEEDS_PER_GUIDE * count + 1 if rounds >= SHORTEST else 1)
    good = (seed for seed in tried if _hides_nothing(pairs_of(random_guide(rounds, seed))))
    if len(seeds := list(islice(good, count))) < count:
        raise ValueError(
            f"random guides of {rounds:,} rounds are too short to expose every known mistake; "
            "use 150 rounds or more"
        )
    return seeds


def _hides_nothing(pairs: Codes) -> bool:
    guide = outline_of([pairs])
    return all(right_totals(p, guide) not in totals_under(catalogue(p), guide) for p in MEANINGS)


def suspects_table(suspects: Sequence[Mistake], part: int) -> pd.DataFrame:
    """A row per suspect, with a shortest guide on which its total is its alone, and wrong."""
    tests: dict[int, tuple[str, int, int]] = {}
    for guides in _test_guides() if suspects else ():
        outlines = outlines_of_rows(guides)
        right, wrong = right_totals(part, outlines), totals_under(suspects, outlines)
        for number in set(range(len(suspects))) - set(tests):
            telling = (wrong[number] != right) & ((wrong == wrong[number]).sum(axis=0) == 1)
            if telling[at := int(telling.argmax())]:
                tests[number] = as_text(guides[at].tolist()), int(right[at]), int(wrong[number, at])
        if len(tests) == len(suspects):
            break
    rows = [(m.name, m.explanation, *tests[number]) for number, m in enumerate(suspects)]
    columns = ["mistake", "explanation", "example", "example_right", "example_wrong"]
    return pd.DataFrame(rows, columns=columns)


def _test_guides() -> Iterator[NDArray[np.integer]]:
    """Every guide of up to four lines, then ever longer random ones. A row is a guide."""
    for length in range(1, 5):
        yield np.indices((9,) * length).reshape(length, -1).T
    random = seeded(0)
    for length in (5, 6, 8, 12, 20, 40, 80, 160):
        yield random.randint(9, size=(2000, length))
