"""Score guides. Every total is nine counts times nine payoffs."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from .codes import categorical
from .guides import counts_of, pairs_by_row, pairs_of
from .rules import (
    MEANINGS,
    OPPONENT,
    OUTCOMES,
    PUZZLE,
    SHAPES,
    Grid,
    Points,
    labelled,
    rules_by_reading,
    rules_for,
)

SUMMARY_COLUMNS = pd.Index(["rounds", "wins", "losses", "draws", "score", "opponent_score"])
_PARTS = pd.Index(list(MEANINGS), name="part")
_SHAPE = pd.CategoricalDtype(list(SHAPES))
_OUTCOME = pd.CategoricalDtype(list(OUTCOMES))
_LABELS = {"opponent_shape": _SHAPE, "my_shape": _SHAPE, "outcome": _OUTCOME}
_STRETCH = 1 << 15


def total(counts: Grid, payoff: Grid) -> int:
    """The score of a guide with these counts."""
    return int((counts * payoff).sum())


def counts_to_score(guide: pd.DataFrame, points: Points) -> Grid:
    """The counts of a guide or tally, if no total or difference of totals can overflow."""
    counts = counts_of(guide)
    if points is not PUZZLE:
        most = int(np.abs(rules_for(1, points).payoff).max())
        most = max(most, *map(abs, points.shapes), *map(abs, points.outcomes))
        if int(counts.sum()) * most >= 2**62:
            raise ValueError(f"{counts.sum():,} rounds at up to {most:,} points could overflow")
    return counts


def tally(guide: pd.DataFrame) -> pd.DataFrame:
    """Count how often each of the nine lines occurs.

    Parameters
    ----------
    guide : DataFrame
        A row per round, with the columns `opponent` and `hint`.

    Returns
    -------
    DataFrame
        A tally: index A, B, C (`opponent`) and columns X, Y, Z (`hint`).

    Examples
    --------
    >>> rps.tally(rps.parse_guide("A Y\\nA Y\\nC Z"))
    hint      X  Y  Z
    opponent
    A         0  2  0
    B         0  0  0
    C         0  0  1
    """
    return labelled(counts_of(guide))


def score_rounds(guide: pd.DataFrame, part: int = 1, *, points: Points = PUZZLE) -> pd.DataFrame:
    """Score each round of a guide.

    Parameters
    ----------
    guide : DataFrame
        A row per round, with the columns `opponent` and `hint`.
    part : 1 or 2
        In part 1, X, Y and Z are my shape. In part 2, they are the outcome to reach.
    points : Points
        What the shapes and outcomes are worth.

    Returns
    -------
    DataFrame
        The guide, plus the categorical columns `opponent_shape`, `my_shape` and `outcome`, and the
        integer columns `shape_points`, `outcome_points`, `score` and `opponent_score`.

    Examples
    --------
    >>> scored = rps.score_rounds(rps.parse_guide("A Y\\nB X\\nC Z"), part=2)
    >>> scored[["my_shape", "outcome", "score"]]
      my_shape outcome  score
    0     rock    draw      4
    1     rock    loss      1
    2     rock     win      7
    """
    rules, pairs = rules_for(part, points), pairs_by_row(guide)
    grids: dict[str, Any] = {
        "opponent_shape": OPPONENT.astype(np.int8),
        "my_shape": rules.shape.astype(np.int8),
        "outcome": rules.outcome.astype(np.int8),
        "shape_points": rules.shape_points,
        "outcome_points": rules.outcome_points,
        "score": rules.payoff,
        "opponent_score": rules.opponent.payoff,
    }
    columns: dict[str, Any] = {name: np.empty(len(pairs), g.dtype) for name, g in grids.items()}
    # A stretch at a time, so that the index stays in the processor's cache for all seven columns.
    for start in range(0, len(pairs), _STRETCH):
        rows = slice(start, start + _STRETCH)
        index = pairs[rows].astype(np.intp)
        for name, grid in grids.items():
            grid.take(index, out=columns[name][rows], mode="clip")  # "raise" would copy `out`.
    for name, dtype in _LABELS.items():
        columns[name] = categorical(columns[name], dtype)
    return guide.assign(**pd.DataFrame(columns, index=guide.index, copy=False))


def summarize(guide: pd.DataFrame, *, points: Points = PUZZLE) -> pd.DataFrame:
    """Both parts' totals, with the wins, losses and draws.

    Parameters
    ----------
    guide : DataFrame
        A guide, or a tally such as `read_tally` or `pandas.crosstab` makes.
    points : Points
        What the shapes and outcomes are worth.

    Returns
    -------
    DataFrame
        A row per `part`: `rounds`, `wins`, `losses`, `draws`, `score` and `opponent_score`.

    Raises
    ------
    GuideError
        For a missing or unknown letter, or for counts in long form, as from `value_counts`.

    Examples
    --------
    >>> rps.summarize(rps.read_guide(rps.SAMPLE))
          rounds  wins  losses  draws  score  opponent_score
    part
    1       2500   925     621    954  13420           11679
    2       2500   685     677   1138  12938           12567
    """
    sums = (counts_to_score(guide, points) * _summary_weights(points)).sum(axis=(2, 3))
    return pd.DataFrame(sums, index=_PARTS.view(), columns=SUMMARY_COLUMNS.view())


@lru_cache
def _summary_weights(points: Points) -> Grid:
    """For each part and each column of the summary, what one round of each kind adds."""
    weights = []
    for part in MEANINGS:
        rules = rules_for(part, points)
        loss, draw, win = (rules.outcome == outcome for outcome in range(3))
        weights.append([loss | draw | win, win, loss, draw, rules.payoff, rules.opponent.payoff])
    return np.array(weights, np.int64)


def readings(guide: pd.DataFrame, *, points: Points = PUZZLE) -> pd.DataFrame:
    """My total under each meaning that X, Y and Z could have: 6 as shapes and 6 as outcomes.

    Parameters
    ----------
    guide : DataFrame
        A guide or a tally.
    points : Points
        What the shapes and outcomes are worth.

    Returns
    -------
    DataFrame
        Twelve rows: what `X`, `Y` and `Z` mean, and the `score`.

    Examples
    --------
    >>> rps.readings(rps.read_guide(rps.SAMPLE)).head(2)
          X         Y         Z  score
    0  rock     paper  scissors  13420
    1  rock  scissors     paper  15025
    """
    counts, by_reading = counts_to_score(guide, points), rules_by_reading(points)
    table = pd.DataFrame(list(by_reading), columns=["X", "Y", "Z"])
    table = table.astype(pd.CategoricalDtype([*SHAPES, *OUTCOMES]))
    return table.assign(score=[total(counts, rules.payoff) for rules in by_reading.values()])


def running_lead(guide: pd.DataFrame, part: int = 1, *, points: Points = PUZZLE) -> pd.Series[int]:
    """My total less the opponent's, as the match goes on.

    Parameters
    ----------
    guide : DataFrame
        A guide. A tally will not do, as it has no order.
    part : 1 or 2
        Which meaning X, Y and Z have.
    points : Points
        What the shapes and outcomes are worth.

    Returns
    -------
    Series
        The `lead` after each round, on the guide's own index.

    Examples
    --------
    >>> rps.running_lead(rps.parse_guide("A Y\\nB X\\nC Z")).tolist()
    [7, 0, 0]
    """
    rules, pairs = rules_for(part, points), pairs_of(guide)
    gain = rules.payoff - rules.opponent.payoff
    return pd.Series(gain.take(pairs).cumsum(), index=guide.index, name="lead", copy=False)


def shuffled_hints(guide: pd.DataFrame, *, points: Points = PUZZLE) -> pd.DataFrame:
    """The guide's totals, beside those of the same hints dealt to the rounds at random.

    Nothing is sampled: the mean and spread over all shuffles follow exactly from the tally.

    Parameters
    ----------
    guide : DataFrame
        A guide or a tally.
    points : Points
        What the shapes and outcomes are worth.

    Returns
    -------
    DataFrame
        A row per `part`: the guide's `score`, and the `mean` and `std` of a shuffle's score.

    Examples
    --------
    >>> rps.shuffled_hints(rps.read_guide(rps.SAMPLE)).round(1)
          score     mean    std
    part
    1     13420  12467.1  109.2
    2     12938  12543.6   36.4
    """
    counts = counts_to_score(guide, points)
    rounds = int(counts.sum())
    opponents, hints = (counts.sum(axis=axis) / max(rounds, 1) for axis in (1, 0))
    rows = []
    for part in MEANINGS:
        payoff = rules_for(part, points).payoff
        mean = opponents @ payoff @ hints
        # Points that follow from the opponent alone, or the hint alone, survive any shuffle.
        from_pairing = payoff - (payoff @ hints)[:, None] - opponents @ payoff + mean
        variance = (
            rounds**2 / max(rounds - 1, 1) * (opponents @ from_pairing.round(12) ** 2 @ hints)
        )
        rows.append((total(counts, payoff), rounds * mean, variance**0.5))
    return pd.DataFrame(rows, index=_PARTS.view(), columns=["score", "mean", "std"])
