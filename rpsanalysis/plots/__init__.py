"""Charts. Each takes its data first, draws on `ax` if given one, and returns the Axes.

A chart with several panels takes and returns a list of Axes.
"""

from .cards import before_after, long_strips, strips
from .grids import pairwise, payoff, points, verdicts
from .guides import hidden_mistakes, part_difference, readings, scores
from .replay import comparisons
from .sorting import growth, sort_shares, throw_rate

__all__ = [
    "before_after",
    "comparisons",
    "growth",
    "hidden_mistakes",
    "long_strips",
    "pairwise",
    "part_difference",
    "payoff",
    "points",
    "readings",
    "scores",
    "sort_shares",
    "strips",
    "throw_rate",
    "verdicts",
]
