"""Tell a table of counts from a list of rounds. Files and DataFrames share this check.

A row such as `A,X,162` stands for 162 rounds, and would score as one.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from .rules import MEANINGS, rules_for

ROWS_CHECKED = 100
_COUNT_NAME = re.compile(
    "counts?|cnt|n|len|size|0|value|freq|frequency|times|rounds|occurrences|tally"
    "|proportion|share|percent"
)
_INDEX_NAME = re.compile(r"index|idx?|round|row|line|#|no\.?|nr\.?|level_[0-9]|unnamed: [0-9]+")
_SCORED_NAME = re.compile("(?:part[12]_)?(?:shape_points|outcome_points|score|opponent_score)")


class Numbers(NamedTuple):
    """A column of numbers beside the first rounds."""

    name: str | None  # In lower case. None if the table has no headings.
    values: list[float]
    leads: bool  # It stands to the left of the rounds.


def find_counts(pairs: list[int], columns: Sequence[Numbers]) -> tuple[Numbers, str] | None:
    """The first column that may say how often each row's pair occurs, and the reason."""
    repeats = len(set(pairs)) < len(pairs)
    neighbours_differ = all(before != after for before, after in pairwise(pairs))
    from_score_rounds = sum(bool(_SCORED_NAME.fullmatch(c.name or "")) for c in columns) >= 4
    points = _own_points(pairs, columns)
    for column in columns:
        if set(column.values) == {1}:
            continue  # Counts of 1 would change nothing.
        explained = _numbers_the_rows(column) or column.values in points
        if _COUNT_NAME.fullmatch(column.name or "") and not (explained and repeats):
            return column, f"a column is headed {column.name!r}"
        if explained or from_score_rounds:
            continue
        if not repeats:
            return column, "no pair repeats"
        if neighbours_differ and (column.leads or len(pairs) >= ROWS_CHECKED):
            return column, "no two neighbouring rows have the same pair"
    return None


def _numbers_the_rows(column: Numbers) -> bool:
    name, values, leads = column
    if _INDEX_NAME.fullmatch(name or "") or (leads and name == ""):
        return True
    steps = {after - before for before, after in pairwise(values)}
    if len(values) > 9:  # Too many to be the counts of nine pairs that happen to be in order.
        return min(steps) > 0 or steps == {-1}
    return steps <= {1} and values[0] in (0, 1) and (leads or len(values) > 2)


def _own_points(pairs: list[int], columns: Sequence[Numbers]) -> list[list[int]]:
    """The rounds' scores in each part and, if a column holds one of those, the working too."""
    scores, working = [], []
    for rules in map(rules_for, MEANINGS):
        scores.append(rules.payoff.take(pairs).tolist())
        grids = (rules.shape_points, rules.outcome_points, rules.opponent.payoff)
        working += [list(accumulate(scores[-1])), *(grid.take(pairs).tolist() for grid in grids)]
    return scores + working if any(column.values in scores for column in columns) else []
