"""Between the guides and tallies that users hold, and the pair codes and counts behind them."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .codes import Codes, categorical, encode
from .errors import GuideError
from .rules import HINTS, OPPONENTS, Grid

MAX_ROUNDS = 100_000_000
MAX_COUNT = 10**15  # In one cell of a tally.

# What pandas calls a column of counts, and what people rename it to.
_PANDAS_COUNTS = {"count", "size", "proportion", "0"}
COUNT_NAMES = _PANDAS_COUNTS | {
    *("counts", "cnt", "n", "len", "value", "freq", "frequency", "times", "rounds"),
    *("occurrences", "tally", "share", "percent"),
}

_LETTERS = {"opponent": OPPONENTS, "hint": HINTS}
_DTYPES = {name: pd.CategoricalDtype(list(letters)) for name, letters in _LETTERS.items()}
_CODES = {name: {c.lower(): i for i, c in enumerate(letters)} for name, letters in _LETTERS.items()}
_CHOICES = {"opponent": "A, B or C", "hint": "X, Y or Z"}


def as_guide(pairs: Codes) -> pd.DataFrame:
    """A row per round, from pair codes."""
    opponent = pairs // np.int8(3)
    codes = {"opponent": opponent, "hint": pairs - opponent * np.int8(3)}
    columns = {name: categorical(codes[name], dtype) for name, dtype in _DTYPES.items()}
    return pd.DataFrame(columns, copy=False)


def pairs_of(guide: pd.DataFrame) -> Codes:
    """The pair code of each round. Raises GuideError unless every row is one round."""
    if not isinstance(guide, pd.DataFrame):
        raise TypeError(_not_a_frame(guide))
    found = list(guide.columns)
    if any(found.count(name) != 1 for name in _LETTERS):
        raise GuideError(
            f"a guide has a row per round and the columns opponent and hint, once each: got {found}"
        )
    opponent, hint = (_letters(guide[name], name) for name in _LETTERS)
    pairs = opponent * np.int8(3) + hint
    if len(found) > 2 and len(pairs):
        _refuse_counts(guide.head(100), pairs[:100].tolist())
    return pairs


def counts_of(data: pd.DataFrame) -> Grid:
    """The nine counts of a guide or of a tally."""
    if isinstance(data, pd.DataFrame):
        if data.index.equals(OPPONENTS) and data.columns.equals(HINTS):
            return _whole_numbers(data)
        labels = {str(column).strip().lower() for column in data.columns}
        if labels & {*_CODES["hint"]} and "hint" not in labels:
            # A tally that a user made, such as a crosstab, can lack labels or order them otherwise.
            rows = _letters(pd.Series(data.index), "opponent")
            columns = _letters(pd.Series(data.columns), "hint")
            counts = np.zeros((3, 3), np.int64)
            np.add.at(counts, np.ix_(rows, columns), _whole_numbers(data))
            return counts
    return count(pairs_of(data))


def count(values: NDArray[Any], keys: Iterable[Any] = range(9)) -> Grid:
    """How often each of nine keys occurs. Nine comparisons are faster than `np.bincount`."""
    return np.array([np.count_nonzero(values == key) for key in keys], np.int64).reshape(3, 3)


def named_as_counts(name: str, pairs: Sequence[int], others: Iterable[Sequence[str]]) -> bool:
    """Whether a column of numbers with this name says how often each row's pair occurs.

    It does if no pair repeats, or if pandas chose the name and no pair repeats within the groups
    that the other columns make.
    """
    groups = [column for column in others if 2 * len(set(column)) <= len(column)]
    keys = zip(pairs, *(groups if name in _PANDAS_COUNTS else []), strict=True)
    return name in COUNT_NAMES and len(set(keys)) == len(pairs)


def _refuse_counts(head: pd.DataFrame, pairs: list[int]) -> None:
    """Raise GuideError for counts in long form, which would score as one round for each pair."""
    if len(set(pairs)) < len(pairs) and not _PANDAS_COUNTS & {str(c).lower() for c in head}:
        return
    extra = [column for name, column in head.items() if name not in _LETTERS]
    for column in extra:
        if not pd.api.types.is_any_real_numeric_dtype(column.infer_objects()):
            continue
        others = [list(map(str, other)) for other in extra if other is not column]
        alone = not others and _in_order_of_counting(pairs, column)
        if alone or named_as_counts(str(column.name).lower(), pairs, others):
            raise GuideError(
                f"the column {column.name!r} looks like counts, and a guide has a row per round. "
                f"If so, make a tally with .pivot_table({column.name!r}, 'opponent', 'hint', "
                "'sum', fill_value=0). If each row is one round, leave the column out"
            )


def _in_order_of_counting(pairs: list[int], column: "pd.Series[Any]") -> bool:
    """Whether five or more different pairs stand as groupby, melt or value_counts leave them."""
    by_hint = sorted(pairs, key=lambda pair: (pair % 3, pair))
    if len(pairs) < 5 or len(set(pairs)) < len(pairs) or column.diff().nunique() == 1:
        return False
    ordered = pairs in (sorted(pairs), by_hint) or column.is_monotonic_decreasing
    return ordered and bool(((column >= 0) & (column % 1 == 0)).all())


def _not_a_frame(value: object) -> str:
    library, kind = type(value).__module__.partition(".")[0], type(value).__name__
    if hasattr(value, "to_pandas"):
        advice = "convert it with .to_pandas()"
    elif isinstance(value, pd.Series):
        advice = "counts by opponent and hint become a tally with .unstack(fill_value=0)"
    else:
        advice = "use read_guide or parse_guide"
    name = kind if library == "builtins" else f"{library} {kind}"
    return f"a guide is a pandas DataFrame, not a {name}: {advice}"


def _letters(column: "pd.Series[Any]", name: str) -> Codes:
    try:
        return encode(column, _CODES[name], _CHOICES[name])
    except ValueError as error:
        raise GuideError(f"{name}: {error}") from None


def _whole_numbers(tally: pd.DataFrame) -> Grid:
    try:
        values = tally.to_numpy(np.float64)
    except (TypeError, ValueError):
        values = np.array(np.nan)
    if not ((values >= 0) & (values <= MAX_COUNT) & (values == np.floor(values))).all():
        raise GuideError("a tally holds whole numbers from 0 to 10**15, with none missing")
    return values.astype(np.int64)
