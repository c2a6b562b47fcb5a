"""Charts. Each takes its data first, and returns the Axes of a new, titled and captioned figure.

With `ax=` it draws on your Axes instead, without the caption. A chart with several panels takes and
returns a list of Axes.

`style` has the shared look. `fingerprint` boils a figure's `contents` down for nbval to compare.
"""

lazy from .cycles import cycle, laps
lazy from .experiments import growth, real_sort_rates, sort_shares, throw_rate
lazy from .guides import part_difference, readings, scores
lazy from .hands import before_after, long_strips, pairwise, strips
lazy from .matches import match, point_systems, shuffled
lazy from .mistakes import hidden_families, hidden_mistakes, solver_table
lazy from .payoffs import payoff, points, verdicts
lazy from .replay import comparisons

__all__ = [
    "before_after",
    "comparisons",
    "cycle",
    "growth",
    "hidden_families",
    "hidden_mistakes",
    "laps",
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


def __dir__() -> list[str]:
    """What tab completion offers."""
    return __all__
