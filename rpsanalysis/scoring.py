"""Score guides. Every total is nine counts times nine payoffs."""

from typing import Any

import numpy as np
import pandas as pd

from .frames import counts_of, pairs_of
from .labels import categorical
from .rules import MEANINGS, OPPONENT, OUTCOMES, READINGS, SHAPES, Grid, labelled, rules_for

_SHAPE = pd.CategoricalDtype(list(SHAPES))
_OUTCOME = pd.CategoricalDtype(list(OUTCOMES))
_LABELS = {"opponent_shape": _SHAPE, "my_shape": _SHAPE, "outcome": _OUTCOME}
_STRETCH = 1 << 15


def total(counts: Grid, payoff: Grid) -> int:
    """The score of a guide with these counts."""
    return int((counts * payoff).sum())


def tally(guide: pd.DataFrame) -> pd.DataFrame:
    """How often each line occurs: index A B C, columns X Y Z."""
    return labelled(counts_of(guide))


def score_rounds(guide: pd.DataFrame, part: int = 1) -> pd.DataFrame:
    """The guide, with each round's shapes, outcome and points in new columns."""
    rules, pairs = rules_for(part), pairs_of(guide)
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


def _summary_weights(part: int) -> dict[str, Grid]:
    """What one round of each kind adds to each column of the summary."""
    rules = rules_for(part)
    loss, draw, win = (np.int64(1) * (rules.outcome == outcome) for outcome in range(3))
    return {
        "rounds": loss + draw + win,
        "wins": win,
        "losses": loss,
        "draws": draw,
        "score": rules.payoff,
        "opponent_score": rules.opponent.payoff,
    }


SUMMARY_COLUMNS = pd.Index(list(_summary_weights(1)))
_PARTS = pd.Index(list(MEANINGS), name="part")
_WEIGHTS = np.array([list(_summary_weights(part).values()) for part in _PARTS])


def summarize(guide: pd.DataFrame) -> pd.DataFrame:
    """Rounds, wins, losses, draws and both scores of a guide or a tally, a row per part."""
    sums = (counts_of(guide) * _WEIGHTS).sum(axis=(2, 3))
    return pd.DataFrame(sums, index=_PARTS.view(), columns=SUMMARY_COLUMNS.view())


def readings(guide: pd.DataFrame) -> pd.DataFrame:
    """The score of a guide or a tally under each meaning of X Y Z: 6 as shapes, 6 as outcomes."""
    counts = counts_of(guide)
    table = pd.DataFrame(list(READINGS), columns=["X", "Y", "Z"])
    table = table.astype(pd.CategoricalDtype([*SHAPES, *OUTCOMES]))
    return table.assign(score=[total(counts, rules.payoff) for rules in READINGS.values()])
