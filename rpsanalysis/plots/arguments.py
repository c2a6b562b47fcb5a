"""Check a chart's arguments before anything is drawn."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from ..text import listed


def require(value: object, kind: Any, name: str, wanted: str) -> None:
    """Raise TypeError, saying what is `wanted`, unless the argument is of this type."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def require_each(values: Any, container: Any, kind: Any, name: str, wanted: str) -> None:
    """`require` for a list or dict of one or more items of this type."""
    require(values, container, name, wanted)
    if not len(values):
        raise ValueError(f"{name} is empty, so there is nothing to draw")
    for item in values.values() if isinstance(values, Mapping) else values:
        if not isinstance(item, kind):
            raise TypeError(f"{name} must be {wanted}, but it holds {type(item).__name__}")


def require_columns(table: pd.DataFrame, name: str, columns: Iterable[str]) -> None:
    """`require` for a DataFrame with these columns."""
    wanted = f"a DataFrame with the columns {listed(columns)}"
    require(table, pd.DataFrame, name, wanted)
    if table.empty or not set(columns) <= set(table.columns):
        raise ValueError(f"{name} must be {wanted}, and at least one row")


def require_choice(value: object, name: str, choices: Iterable[str]) -> None:
    """Raise ValueError unless the argument is one of these strings."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be {listed(map(repr, choices), 'or')}, not {value!r:.40}")
