"""Score many guides into one table, and write it as text, CSV or JSON."""

import json
import os
from collections.abc import Iterable

import pandas as pd

from .errors import GuideError, printable
from .reading import Source, named_notes, read_tally
from .reading.sources import name_of
from .rules import MEANINGS
from .scoring import SUMMARY_COLUMNS, summarize

_NUMBERS = ["part", *SUMMARY_COLUMNS]


def summarize_files(paths: Iterable[Source] | str | os.PathLike[str]) -> pd.DataFrame:
    """A row per guide and part: file, part, the columns of `summarize`, and error.

    A bad file gets one row with only file and error, and does not stop the rest.
    `attrs["notes"]` lists what the reader skipped or ignored, by file.
    """
    rows: list[list[object]] = []
    notes = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        name = name_of(path)
        try:
            tally = read_tally(path)
        except GuideError as error:
            rows.append([name, *[None] * len(_NUMBERS), str(error)])
            continue
        notes += named_notes(path, tally)
        rows += summary_rows(name, tally)
    table = as_table(rows)
    table.attrs["notes"] = notes
    return table


def summary_rows(name: str, guide: pd.DataFrame) -> list[list[object]]:
    """The rows for one good guide or tally."""
    sums = summarize(guide).to_numpy().tolist()
    return [[name, part, *row, None] for part, row in zip(MEANINGS, sums, strict=True)]


def as_table(rows: list[list[object]]) -> pd.DataFrame:
    """Label the rows. The numbers stay integers where a bad file leaves a gap."""
    # Python's own strings can hold any file name; Arrow's refuse one that is not UTF-8.
    text = pd.StringDtype("python", na_value=float("nan"))
    dtypes = {"file": text, **dict.fromkeys(_NUMBERS, pd.Int64Dtype()), "error": text}
    return pd.DataFrame(rows, columns=list(dtypes), dtype=object).astype(dtypes)


def _as_text(table: pd.DataFrame) -> str:
    """The good rows. The file column appears when there is more than one guide."""
    good = table[table["error"].isna()]
    if good.empty:
        return ""
    rows = [_NUMBERS, *([str(number) for number in row] for row in good[_NUMBERS].to_numpy())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
    if len(table) > len(MEANINGS):
        names = ["file", *map(printable, good["file"])]
        width = max(map(len, names))
        lines = [f"{name:{width}}  {line}" for name, line in zip(names, lines, strict=True)]
    return "\n".join(lines) + "\n"


def _as_csv(table: pd.DataFrame) -> str:
    def as_text(cell: str) -> str:
        """A leading apostrophe stops a spreadsheet from running a name as a formula."""
        cell = printable(cell)
        return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell

    safe = {
        name: pd.Series([as_text(cell) for cell in table[name].fillna("")], dtype=object)
        for name in ("file", "error")
    }
    return table.assign(**safe).to_csv(index=False, lineterminator="\n")


def _as_json(table: pd.DataFrame) -> str:
    records = table.to_dict("records")
    rows = [{key: None if pd.isna(cell) else cell for key, cell in row.items()} for row in records]
    return json.dumps(rows, indent=2) + "\n"


FORMATS = {"table": _as_text, "csv": _as_csv, "json": _as_json}
