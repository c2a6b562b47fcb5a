"""Read a guide, or just its tally, from a path, an open file or pasted text."""

from __future__ import annotations

import io
from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd

from ..codes import Codes
from ..errors import GuideError
from ..guides import MAX_ROUNDS, as_guide, count
from ..rules import labelled
from ..text import printable
from . import sources, workbooks
from .causes import Refusal
from .delimited import read_table
from .line_ends import SavedForm
from .plain import plain_list
from .sources import Source, name_of

OPENING = 400_000  # Bytes. These decide between a plain list and a table, and pick its columns.


def read_guide(source: Source, *, sheet: str | None = None) -> pd.DataFrame:
    """Read a guide of up to 100 million rounds.

    Parameters
    ----------
    source : path or open file
        Text, CSV or an .xlsx workbook. docs/formats.md lists the forms.
    sheet : str, optional
        The workbook's sheet. It is needed only if several hold different guides, or it is hidden.

    Returns
    -------
    DataFrame
        A row per round, with the categorical columns `opponent` (A, B, C) and `hint` (X, Y, Z).
        `attrs["notes"]` says what was read, and what was passed over. `attrs["saved_as"]` tells
        `check_solver` how the file ends its lines.

    Raises
    ------
    GuideError
        For anything doubtful, with the line and the cause.

    Examples
    --------
    >>> rps.read_guide(rps.SAMPLE).head(3)
      opponent hint
    0        A    Y
    1        A    Y
    2        B    Z
    """
    notes: list[str] = []
    pieces, length, saved = [], 0, SavedForm()
    for pairs in stream_rounds(source, sheet, notes, saved):
        length += len(pairs)
        if length > MAX_ROUNDS:
            raise GuideError(
                f"{_shown(source)}: more than {MAX_ROUNDS:,} rounds; "
                "read_tally and `rpsanalysis score` count a guide of any size"
            )
        pieces.append(pairs)
    guide = as_guide(np.concatenate(pieces))
    guide.attrs = {"notes": notes, "saved_as": saved.as_attrs()}
    return guide


def parse_guide(text: str) -> pd.DataFrame:
    """Read a guide from pasted text.

    Parameters
    ----------
    text : str
        A round on each line, in any form that a file may have.

    Returns
    -------
    DataFrame
        As from `read_guide`: a row per round, with the columns `opponent` and `hint`.

    Examples
    --------
    >>> guide = rps.parse_guide("them,me\\na,y\\nb,x")
    >>> len(guide), guide.attrs["notes"]
    (2, ['Skipped the heading on line 1: "them,me".'])
    """
    return read_guide(io.StringIO(text, newline=""))


def read_tally(source: Source, *, sheet: str | None = None) -> pd.DataFrame:
    """Count the rounds of a guide of any size, in constant memory.

    Parameters
    ----------
    source : path or open file
        As for `read_guide`.
    sheet : str, optional
        As for `read_guide`.

    Returns
    -------
    DataFrame
        A tally: index A, B, C and columns X, Y, Z. `attrs["notes"]` lists what was passed over.

    Examples
    --------
    >>> rps.summarize(rps.read_tally(rps.SAMPLE))["score"].tolist()
    [13420, 12938]
    """
    notes: list[str] = []
    counts = np.zeros((3, 3), np.int64)
    for pairs in stream_rounds(source, sheet, notes):
        counts += count(pairs)
    tally = labelled(counts)
    tally.attrs["notes"] = notes
    return tally


def stream_rounds(
    source: Source, sheet: str | None, notes: list[str], saved: SavedForm | None = None
) -> Iterator[Codes]:
    """A source's pair codes, chunk by chunk. Adds to `notes` what was passed over."""
    try:
        stored = sources.read_chunks(source)
        stored = saved.watch(stored) if saved else stored
        first = next(stored, b"")
        if first[:4] == workbooks.SIGNATURE:
            yield workbooks.read_workbook(chain([first], stored), sheet, notes)
        elif sheet is not None:
            raise Refusal("a sheet was named, but this is not an .xlsx workbook")
        else:
            chunks = sources.whole_lines(sources.as_utf8(first, stored))
            opening = b""
            while len(opening) < OPENING and (chunk := next(chunks, b"")):
                opening += chunk
            yield from plain_list(opening, chunks, notes) or read_table(opening, chunks, notes)
    except Refusal as refusal:
        raise GuideError(refusal.about(_shown(source))) from refusal.__cause__


def named_notes(source: Source, notes: list[str]) -> list[str]:
    """The notes on what was read from `source`, each led by its name."""
    return [f"{_shown(source)}: {note}" for note in notes]


def _shown(source: Source) -> str:
    return printable(name_of(source)[:300])
