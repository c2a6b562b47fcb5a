"""Tell a table of counts from a list of rounds. Files and DataFrames share this check.

A row such as `A,X,162` stands for 162 rounds, and would score as one.
"""

import re
from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise
from math import isclose, isnan
from typing import NamedTuple

from .codes import Codes
from .rules import MEANINGS, Grid, rules_for

ROWS_CHECKED = 100
# What pandas, Polars and SQL call counts.
_COUNT_NAME = re.compile(r"counts?|count\(.*\)|count_star\(\)|len|size|0|proportion")
_INDEX_NAME = re.compile(r"index|idx?|round|row|line|#|no\.?|nr\.?|level_[0-9]|unnamed: [0-9]+")
_SCORED_NAME = re.compile("(?:part[12]_)?(?:shape_points|outcome_points|score|opponent_score)")


class Numbers(NamedTuple):
    """A column of numbers beside the first rounds."""

    name: str | None  # In lower case. None if the table has no headings.
    values: list[float]
    leads: bool  # It stands to the left of the rounds.


def find_counts(
    all_pairs: Codes, columns: Sequence[Numbers], headings: Collection[str] = ()
) -> tuple[Numbers, str] | None:
    """A column that may say how often each row's pair occurs, and the reason."""
    pairs = all_pairs[:ROWS_CHECKED].tolist()
    repeats = len(set(pairs)) < len(pairs)
    scored = [column for column in columns if _SCORED_NAME.fullmatch(column.name or "")]
    has_outcome = "outcome" in headings or "part1_outcome" in headings
    from_score_rounds = len(scored) >= 4 and has_outcome and not _are_sums(scored, pairs)
    points = _own_points(pairs, columns)
    for column in reversed(columns):  # Counts come after the numbers that label their groups.
        if set(column.values) == {1}:
            continue  # Counts of 1 would change nothing.
        explained = _numbers_the_rows(column) or column.values in points
        if _COUNT_NAME.fullmatch(column.name or "") and not (explained and repeats):
            return column, f"a column is headed {column.name!r}"
        if explained or (from_score_rounds and column in scored):
            continue
        if not _could_be_counts(column, repeats):
            continue
        if all(before != after for before, after in pairwise(pairs)):
            return column, "no two neighbouring rows have the same pair"
        if lists_the_nine(all_pairs):
            return column, "the nine pairs occur equally often"
    return None


def lists_the_nine(pairs: Codes) -> bool:
    """Whether the nine pairs occur equally often."""
    each, left_over = divmod(len(pairs), 9)
    return not left_over and all((pairs == pair).sum() == each for pair in range(9))


def _are_sums(scored: list[Numbers], pairs: list[int]) -> bool:
    """Whether one shape or outcome has several values. Under any points, a round's has just one."""

    def follows(column: Numbers, grid: Grid) -> bool:
        seen = set(zip(grid.take(pairs).tolist(), column.values, strict=False))
        return len(seen) == len({code for code, _ in seen})

    grids = [grid for rules in map(rules_for, MEANINGS) for grid in (rules.shape, rules.outcome)]
    points = [column for column in scored if str(column.name).endswith("_points")]
    return not all(any(follows(column, grid) for grid in grids) for column in points)


def _could_be_counts(column: Numbers, pairs_repeat: bool) -> bool:
    """Whether these are whole numbers that vary, or shares that add up to 1 or 100."""
    values = [value for value in column.values if not isnan(value)]
    if not values or min(values) < 0:
        return False
    if all(value.is_integer() for value in values):
        # One number throughout is a label, such as a game's, but for a bare "2500 A X".
        return len(set(values)) > 1 or (column.name is None and not pairs_repeat)
    return any(isclose(sum(values), whole, rel_tol=0.05) for whole in (1, 100))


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
