"""Turn a column of labels, however a user built it, into small integer codes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .text import quote

type Codes = NDArray[np.int8]


def encode(column: pd.Series[Any], known: Mapping[str, int], choices: str) -> Codes:
    """Look each value up in `known`, ignoring case and surrounding spaces.

    Each distinct value is looked up once. A missing or unknown one raises ValueError.
    """
    if isinstance(column.dtype, pd.CategoricalDtype):
        positions, values = column.array.codes, column.dtype.categories
    else:
        positions, values = pd.factorize(column)
    table = [known.get(str(value).strip().lower(), -1) for value in values.tolist()]
    if table == list(range(len(table))):
        codes: Codes = positions.astype(np.int8, copy=False)
    else:
        codes = np.array([*table, -1], np.int8).take(positions)  # A missing value is at -1.
    if len(codes) and codes.min() < 0:
        row = int(codes.argmin())
        value = column.iloc[row]
        found = f"a missing value ({value})" if positions[row] < 0 else quote(str(value))
        where = f" (row {column.index[row]})" if len(column) > 1 else ""
        raise ValueError(f"{found} is not {choices}{where}")
    return codes


def categorical(codes: Codes, dtype: pd.CategoricalDtype) -> pd.Categorical:
    """Label codes that are known to be in range."""
    return pd.Categorical.from_codes(codes, dtype=dtype, validate=False)
