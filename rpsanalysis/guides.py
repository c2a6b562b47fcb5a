"""Between the guides and tallies that users hold, and the pair codes and counts behind them."""

from typing import Any

import numpy as np
import pandas as pd

from .codes import Codes, categorical, encode
from .count_detection import ROWS_CHECKED, Column, find_counts
from .errors import GuideError
from .rules import HINTS, OPPONENTS, Grid
from .text import listed

MAX_ROUNDS = 100_000_000
MAX_COUNT = 10**15  # In one cell of a tally.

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
    pairs = pairs_by_row(guide)
    if len(guide.columns) > 2 and len(pairs):
        _refuse_counts(guide.head(ROWS_CHECKED), pairs)
    return pairs


def pairs_by_row(guide: pd.DataFrame) -> Codes:
    """The pair code of each row, whether or not it stands for one round."""
    if not isinstance(guide, pd.DataFrame):
        raise TypeError(_not_a_frame(guide))
    found = list(guide.columns)
    if any(found.count(name) != 1 for name in _LETTERS):
        raise GuideError(
            f"a guide has a row per round and the columns opponent and hint, once each: got {found}"
            f"{_how_to_rename(guide)}"
        )
    opponent, hint = (_letters(guide[name], name) for name in _LETTERS)
    return opponent * np.int8(3) + hint


def counts_of(data: pd.DataFrame) -> Grid:
    """The nine counts of a guide or of a tally."""
    if isinstance(data, pd.DataFrame):
        if data.index.equals(OPPONENTS) and data.columns.equals(HINTS):
            return _whole_numbers(data)
        labels = {str(column).strip().lower() for column in data.columns}
        if labels & {*_CODES["hint"]} and "hint" not in labels and not _holding("hint", data):
            # A tally that a user made, such as a crosstab, can lack labels or order them otherwise.
            rows = _letters(pd.Series(data.index), "opponent")
            columns = _letters(pd.Series(data.columns), "hint")
            counts = np.zeros((3, 3), np.int64)
            np.add.at(counts, np.ix_(rows, columns), _whole_numbers(data))
            return counts
    return count(pairs_of(data))


def count(pairs: Codes) -> Grid:
    """How often each pair occurs. Eight comparisons are faster than `np.bincount`."""
    first_eight = [np.count_nonzero(pairs == pair) for pair in range(8)]
    return np.array([*first_eight, len(pairs) - sum(first_eight)], np.int64).reshape(3, 3)


def _refuse_counts(head: pd.DataFrame, pairs: Codes) -> None:
    """Raise GuideError for counts in long form, which would score as one round for each pair."""
    others = [(label, cells) for label, cells in head.items() if label not in _LETTERS]
    on_the_left = min(map(list(head.columns).index, _LETTERS))
    columns = [_as_column(*other, at >= on_the_left) for at, other in enumerate(others)]
    if found := find_counts(pairs, columns):
        counts, reason = found
        names = [repr(others[columns.index(column)][0]) for column in counts]
        raise GuideError(
            f"the column {listed(names, 'or')} looks like counts, as {reason}. "
            f"If so, make a tally with .pivot_table({'COUNTS' if names[1:] else names[0]}, "
            "'opponent', 'hint', 'sum', fill_value=0). "
            "If each row is one round, pass only [['opponent', 'hint']]"
        )


def _as_column(label: object, cells: pd.Series[Any], on_the_right: bool) -> Column:
    name = str(label).strip().lower()
    if pd.api.types.is_any_real_numeric_dtype(cells.infer_objects()):
        values = cells.to_numpy(float, na_value=np.nan)
        numbers = values[~np.isnan(values)].tolist()
        return Column(name, np.nan_to_num(values).tolist(), numbers, on_the_right)
    return Column(name, list(map(str, cells.tolist())), [], on_the_right)


def _holding(name: str, frame: pd.DataFrame) -> list[object]:
    """The labels of the columns that start with the opponent's letters, or with the hint's."""
    return [
        label
        for label, column in frame.head(ROWS_CHECKED).items()
        if len(column) and all(str(value).strip().lower() in _CODES[name] for value in column)
    ]


def _how_to_rename(frame: pd.DataFrame) -> str:
    """The way out for a frame whose columns have other names."""
    found = {name: _holding(name, frame) for name in _LETTERS if name not in frame.columns}
    if not any(found.values()):
        return ". To read a file, use read_guide" if found else ""
    renames = ", ".join(
        f"{repr(labels[0]) if len(labels) == 1 else '...'}: {name!r}"
        for name, labels in found.items()
    )
    advice = f".rename(columns={{{renames}}})"
    if all(str(labels[0]).lower() in _CODES[name] for name, labels in found.items() if labels):
        return f". If those names are the first round, use read_guide. Otherwise use {advice}"
    return f". Use {advice}"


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


def _letters(column: pd.Series[Any], name: str) -> Codes:
    try:
        return encode(column, _CODES[name], _CHOICES[name])
    except ValueError as error:
        raise GuideError(f"{name}: {error}") from None


def _whole_numbers(tally: pd.DataFrame) -> Grid:
    try:
        values = tally.to_numpy(np.float64)
    except TypeError, ValueError:
        values = np.array(np.nan)
    if not ((values >= 0) & (values <= MAX_COUNT) & (values == np.floor(values))).all():
        raise GuideError("a tally holds whole numbers from 0 to 10**15, with none missing")
    return values.astype(np.int64)
