"""Charts. Each takes its data first, and returns the Axes of a new, titled and captioned figure.

With `ax=` it draws on your Axes instead, without the caption. A chart with several panels takes and
returns a list of Axes.
"""

from .experiments import growth, real_sort_rates, sort_shares, throw_rate
from .guides import part_difference, readings, scores
from .hands import before_after, long_strips, pairwise, strips
from .matches import match, point_systems, shuffled
from .mistakes import hidden_families, hidden_mistakes, solver_table
from .payoffs import payoff, points, verdicts
from .replay import comparisons

__all__ = [
    "before_after",
    "comparisons",
    "growth",
    "hidden_families",
    "hidden_mistakes",
    "long_strips",
    "match",
    "pairwise",
    "part_difference",
    "payoff",
    "point_systems",
    "points",
    "readings",
    "real_sort_rates",
    "scores",
    "shuffled",
    "solver_table",
    "sort_shares",
    "strips",
    "throw_rate",
    "verdicts",
]
