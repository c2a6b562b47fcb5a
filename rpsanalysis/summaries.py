"""Score many guides into one table."""

from __future__ import annotations

import os
from collections.abc import Iterable

import pandas as pd

from .errors import GuideError
from .files.read import named_notes, read_tally
from .files.sources import Source, name_of
from .rules import MEANINGS
from .scoring import SUMMARY_COLUMNS, summarize
from .text import printable

NUMBER_COLUMNS = ["part", *SUMMARY_COLUMNS]


def summarize_files(paths: Iterable[Source] | str, *, sheet: str | None = None) -> pd.DataFrame:
    """Score many guides. A bad file does not stop the rest.

    Parameters
    ----------
    paths : paths or open files, or one path
        The guides, each of any size. For a folder of them, pass `glob.glob("guides/*.txt")`.
    sheet : str, optional
        The sheet to read in each workbook.

    Returns
    -------
    DataFrame
        A row per file and part: `file`, `part`, the columns of `summarize`, and `error`. A bad
        file has one row, with only `file` and `error`, and the numbers are then nullable integers.
        `attrs["notes"]` lists what was skipped or ignored, by file.

    Raises
    ------
    GuideError
        If there are no files, as when a pattern matches nothing.

    Examples
    --------
    >>> table = rps.summarize_files([rps.SAMPLE, "absent.txt"])
    >>> table["score"].tolist(), table["error"].dropna().tolist()
    ([13420, 12938, <NA>], ['absent.txt: no such file'])
    """
    rows: list[list[object]] = []
    notes = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        try:
            tally = read_tally(path, sheet=sheet)
        except GuideError as error:
            rows.append([name_of(path), *[None] * len(NUMBER_COLUMNS), str(error)])
            continue
        notes += named_notes(path, tally.attrs["notes"])
        rows += summary_rows(name_of(path), tally)
    if not rows:
        raise GuideError(
            "no files were given. If they came from a pattern, nothing matched it: "
            f"check that it starts from the working folder, {printable(os.getcwd())}"
        )
    table = as_table(rows)
    table.attrs["notes"] = notes
    return table


def summary_rows(name: str, guide: pd.DataFrame) -> list[list[object]]:
    """The rows for one good guide or tally."""
    sums = summarize(guide).to_numpy().tolist()
    return [[name, part, *row, float("nan")] for part, row in zip(MEANINGS, sums, strict=True)]


def as_table(rows: list[list[object]]) -> pd.DataFrame:
    """Label the rows. Names stay Python strings, since Arrow's refuse one that is not UTF-8."""
    table = pd.DataFrame(rows, columns=["file", *NUMBER_COLUMNS, "error"], dtype=object)
    integers = "Int64" if table["error"].notna().any() else "int64"  # A bad file has no numbers.
    return table.astype(dict.fromkeys(NUMBER_COLUMNS, integers))
