"""Between the DataFrames that users hold and the pair codes and counts behind them."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .errors import GuideError
from .labels import Codes, categorical, encode
from .rules import HINTS, OPPONENTS, Grid

_LETTERS = {"opponent": OPPONENTS, "hint": HINTS}
_DTYPES = {name: pd.CategoricalDtype(list(letters)) for name, letters in _LETTERS.items()}
_CODES = {name: {c.lower(): i for i, c in enumerate(letters)} for name, letters in _LETTERS.items()}
_CHOICES = {"opponent": "A, B or C", "hint": "X, Y or Z"}
MAX_COUNT = 10**15  # Far below where a total would overflow.


def as_guide(pairs: Codes) -> pd.DataFrame:
    """A row per round, from pair codes."""
    opponent = pairs // np.int8(3)
    codes = {"opponent": opponent, "hint": pairs - opponent * np.int8(3)}
    columns = {name: categorical(codes[name], dtype) for name, dtype in _DTYPES.items()}
    return pd.DataFrame(columns, copy=False)


def pairs_of(guide: pd.DataFrame) -> Codes:
    """The pair code of each round. Raises GuideError for a missing or unknown letter."""
    if not isinstance(guide, pd.DataFrame):
        raise TypeError(
            f"a guide is a DataFrame, not a {type(guide).__name__}: use read_guide or parse_guide"
        )
    found = list(guide.columns)
    if any(found.count(name) != 1 for name in _LETTERS):
        raise GuideError(
            f"a guide has a row per round and the columns opponent and hint, once each: got {found}"
        )
    opponent, hint = (_letters(guide[name], name) for name in _LETTERS)
    return opponent * np.int8(3) + hint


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


def count(values: NDArray[Any], keys: Any = range(9)) -> Grid:
    """How often each of nine keys occurs. Nine comparisons are faster than `np.bincount`."""
    return np.array([np.count_nonzero(values == key) for key in keys], np.int64).reshape(3, 3)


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
