"""What real languages' sorts did, as recorded by scripts/real_sorts/record.py."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

import pandas as pd

RECORD = Path(__file__).with_name("real_sorts.json")


class RealSorts(NamedTuple):
    """What `real_sorts` returns."""

    sorts: pd.DataFrame
    by_length: pd.DataFrame
    with_nan: pd.DataFrame


def real_sorts() -> RealSorts:
    """What the sorts of six languages, and of NumPy and pandas, do with the cycle.

    The results were recorded from the real runtimes, so none needs to be installed.

    Returns
    -------
    RealSorts
        `sorts` has a row per `sort`: the runtime's `version`, and its `output` for "PSSRPRPSPSRR".
        `by_length` has a row per `sort` and `length`: how many random `hands` it was given, on how
        many it `complained`, and how many ended `adjacent_sorted`. `with_nan` has a row per `sort`
        and `input` of floats, with the `output`.

    Examples
    --------
    >>> rps.sorting.real_sorts().sorts.loc["Java", "output"]
    'PSSSSRRRRPPP'
    """
    tables = {
        name: pd.DataFrame(rows[1:], columns=rows[0])
        for name, rows in json.loads(RECORD.read_bytes()).items()
    }
    return RealSorts(tables["sorts"].set_index("sort"), tables["by_length"], tables["with_nan"])
