"""Score guides. Every total is nine counts times nine payoffs."""

import numpy as np
import pandas as pd

from .frames import counts_of, pairs_of
from .labels import categorical, look_up
from .rules import MEANINGS, OPPONENT, OUTCOMES, READINGS, SHAPES, Grid, labelled, rules_for

_SHAPE = pd.CategoricalDtype(list(SHAPES))
_OUTCOME = pd.CategoricalDtype(list(OUTCOMES))


def total(counts: Grid, payoff: Grid) -> int:
    """The score of a guide with these counts."""
    return int((counts * payoff).sum())


def tally(guide: pd.DataFrame) -> pd.DataFrame:
    """How often each line occurs: index A B C, columns X Y Z."""
    return labelled(counts_of(guide))


def score_rounds(guide: pd.DataFrame, part: int = 1) -> pd.DataFrame:
    """The guide, with each round's shapes, outcome and points in new columns."""
    rules, pairs = rules_for(part), pairs_of(guide)
    labels = {
        "opponent_shape": (OPPONENT, _SHAPE),
        "my_shape": (rules.shape, _SHAPE),
        "outcome": (rules.outcome, _OUTCOME),
    }
    points = {
        "shape_points": rules.shape_points,
        "outcome_points": rules.outcome_points,
        "score": rules.payoff,
        "opponent_score": rules.opponent.payoff,
    }
    columns = {
        **{name: categorical(look_up(grid, pairs), kind) for name, (grid, kind) in labels.items()},
        **{name: look_up(grid, pairs).astype(np.int64) for name, grid in points.items()},
    }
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
    return pd.DataFrame(sums, index=_PARTS.copy(), columns=SUMMARY_COLUMNS.copy())


def readings(guide: pd.DataFrame) -> pd.DataFrame:
    """The score of a guide or a tally under each meaning of X Y Z: 6 as shapes, 6 as outcomes."""
    counts = counts_of(guide)
    table = pd.DataFrame(list(READINGS), columns=["X", "Y", "Z"])
    table = table.astype(pd.CategoricalDtype([*SHAPES, *OUTCOMES]))
    return table.assign(score=[total(counts, rules.payoff) for rules in READINGS.values()])
