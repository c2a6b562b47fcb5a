"""Write the table of `summarize_files` as text, CSV or JSON."""

import json

import pandas as pd

from ..rules import MEANINGS
from ..summaries import NUMBER_COLUMNS
from ..text import printable


def _as_text(table: pd.DataFrame) -> str:
    """The good rows. The file column appears when there is more than one guide."""
    good = table[table["error"].isna()]
    if good.empty:
        return ""
    rows = [
        NUMBER_COLUMNS,
        *([str(number) for number in row] for row in good[NUMBER_COLUMNS].to_numpy()),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths, strict=True)) for row in rows]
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
        name: pd.Series(
            ["" if pd.isna(cell) else as_text(cell) for cell in table[name]], dtype=object
        )
        for name in ("file", "error")
    }
    return table.assign(**safe).to_csv(index=False, lineterminator="\n")


def _as_json(table: pd.DataFrame) -> str:
    records = table.to_dict("records")
    rows = [{key: None if pd.isna(cell) else cell for key, cell in row.items()} for row in records]
    return json.dumps(rows, indent=2) + "\n"


FORMATS = {"table": _as_text, "csv": _as_csv, "json": _as_json}
