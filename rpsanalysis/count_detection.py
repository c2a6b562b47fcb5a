"""Tell a table of counts from a list of rounds. Files and DataFrames share this check.

A row such as `A,X,162` stands for 162 rounds, and would score as one. Numbers are taken for counts
if they are named so, if the rows fall as real rounds almost never do, or if a table that is too
short to tell has the shape of counts.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import comb, perm, prod
from typing import NamedTuple

from .codes import Codes
from .rules import MEANINGS, rules_for

ROWS_CHECKED = 1000
_MOST_COLUMNS = 6  # To group by, and to try as the counts.
_BEYOND_CHANCE = 1 / 1000
_COUNT_NAME = re.compile(
    r"counts?|count\(.*\)|count_star\(\)|len|size|0|proportion"  # From pandas, Polars and SQL.
    "|counta? of .*|n|cnt|freq|frequency|times|occurrences|tally|rounds|weight"
)
_SCORED = ("shape_points", "outcome_points", "score", "opponent_score")


class Column(NamedTuple):
    """A column beside the first rounds."""

    name: str  # In lower case.
    cells: Sequence[object]
    numbers: list[float]  # Without its blanks. Empty unless it is a column of numbers.
    on_the_right: bool  # Counts stand after their pairs, and a saved index before them.


def find_counts(all_pairs: Codes, columns: list[Column]) -> tuple[list[Column], str] | None:
    """The columns that may say how often each row's pair occurs, and the reason."""
    pairs, suspects = all_pairs[:ROWS_CHECKED].tolist(), []
    points, repeats = _own_points(pairs, columns), len(set(pairs)) < len(pairs)
    for column in (c for c in columns if set(c.numbers) - {1}):  # Counts of 1 change nothing.
        explained = _numbers_the_rows(column) or column.numbers in points
        if _COUNT_NAME.fullmatch(column.name) and not (explained and repeats):
            return [column], "it is named so"
        if not explained and min(column.numbers) >= 0:
            suspects.append(column)
    counts = [c for c in suspects[-_MOST_COLUMNS:] if _chance(pairs, columns, c) < _BEYOND_CHANCE]
    if not counts and lists_the_nine(all_pairs):
        counts = suspects
    if counts:
        return counts, "the pairs are spread too evenly for real rounds"
    counts = [c for c in suspects if c.on_the_right and _whole_and_unequal(c.numbers)]
    return (counts, "no pair repeats") if len(counts) == 1 and not repeats else None


def lists_the_nine(pairs: Codes) -> bool:
    """Whether the nine pairs occur equally often, which is always beyond chance."""
    each, left_over = divmod(len(pairs), 9)
    return not left_over and all((pairs == pair).sum() == each for pair in range(9))


def _numbers_the_rows(column: Column) -> bool:
    """Whether it goes up or down by one."""
    return {after - before for before, after in pairwise(column.numbers)} in ({1}, {-1})


def _whole_and_unequal(numbers: list[float]) -> bool:
    return len(set(numbers)) > 1 and all(number.is_integer() for number in numbers)


def _chance(pairs: list[int], columns: list[Column], counts: Column) -> float:
    """How often real rounds would look so much like run lengths, or like a grouped table."""
    chances = [(8 / 9) ** (len(pairs) - 1) if all(a != b for a, b in pairwise(pairs)) else 1]
    others = (c.cells for c in columns if c is not counts and not _numbers_the_rows(c))
    labels = [cells for cells in others if not _fixed_by(pairs, cells)][:_MOST_COLUMNS]
    for used in range(len(labels) + 1):
        rows = list(zip(pairs, *labels[:used], strict=True))
        if len(set(rows)) < len(rows):
            continue  # A pair repeats within a group.
        groups: dict[object, list[int]] = {}
        for row in rows:
            groups.setdefault(row[1:], []).append(row[0])
        # Sorting a whole guide puts every group in order, so that says nothing about them.
        in_order = all(group == sorted(group) for group in groups.values())
        ways = comb if in_order and not (used and pairs == sorted(pairs)) else perm
        chances.append(prod(ways(9, len(group)) / 9 ** len(group) for group in groups.values()))
    return min(chances)


def _fixed_by(keys: list[int], cells: Sequence[object]) -> bool:
    """Whether rows with the same key always have the same cell."""
    return len(set(zip(keys, cells, strict=False))) == len(set(keys))


def _own_points(pairs: list[int], columns: list[Column]) -> list[Sequence[float]]:
    """The rounds' points in either part, and the columns of `score_rounds` under any points."""
    found: list[Sequence[float]] = []
    named = {column.name: column.numbers for column in columns}
    for rules in map(rules_for, MEANINGS):
        grids = (rules.payoff, rules.shape_points, rules.outcome_points, rules.opponent.payoff)
        score, shape, outcome, theirs = (grid.take(pairs).tolist() for grid in grids)
        if score in (column.numbers for column in columns):  # The working alone could be chance.
            found += [score, list(accumulate(score)), shape, outcome, theirs]
        given = [named.get(name, []) for name in _SCORED]
        if "outcome" in named and _fixed_by(shape, given[0]) and _fixed_by(outcome, given[1]):
            found += given  # Sums of them would differ from one pair to the next.
    return found
