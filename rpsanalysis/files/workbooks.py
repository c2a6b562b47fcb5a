"""Read an .xlsx workbook: each sheet becomes a table of cells."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

lazy from openpyxl import load_workbook  # Slow to import, and most guides are text.

from ..codes import Codes
from ..text import listed, quote
from .accounting import guide_in
from .blocks import blocks_in
from .causes import PICK_A_SHEET, UNSAVED, Refusal, blank_row_notes
from .cells import Table

SIGNATURE = b"PK\x03\x04"
MAX_WORKBOOK = 500_000_000  # Bytes, packed or unpacked. A full sheet of rounds is a quarter of it.


def read_workbook(chunks: Iterable[bytes], sheet: str | None, notes: list[str]) -> Codes:
    """The rounds on the named sheet, or else of the one guide on the visible sheets."""
    try:
        # openpyxl warns about the styles and extensions that it drops. Only values matter here.
        with warnings.catch_warnings(action="ignore"):
            tables, hidden = _tables(_stored(chunks), sheet)
    except Refusal, MemoryError:
        raise
    except Exception as error:  # Damage shows in many ways, in zipfile, XML or openpyxl.
        cause = "not an .xlsx workbook that opens; if it is .xlsb or .ods, save it as .xlsx or CSV"
        raise Refusal(cause) from error
    if hidden:
        notes.append(f"Did not read the hidden sheets: {listed(map(quote, hidden))}.")
    if hidden and not any(map(blocks_in, tables)):
        raise Refusal(
            f"no rounds show; for the hidden {listed(map(quote, hidden))}, {PICK_A_SHEET}"
        )
    guide, rounds = guide_in(tables, notes)
    notes += blank_row_notes(guide.table.blank_rows)
    return rounds


def _stored(chunks: Iterable[bytes]) -> io.BytesIO:
    too_large = Refusal(f"a workbook may hold {MAX_WORKBOOK // 10**6} MB; save it as CSV")
    file = io.BytesIO()
    for chunk in chunks:
        if file.tell() + file.write(chunk) > MAX_WORKBOOK:
            raise too_large
    with zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK:
            raise too_large
    return file


def _tables(file: io.BytesIO, wanted: str | None) -> tuple[list[Table], list[str]]:
    """The sheets to read, and the names of those that are passed over for being hidden."""
    sheets = {sheet.title: sheet for sheet in load_workbook(file, read_only=True).worksheets}
    if wanted is None:
        names = [name for name, sheet in sheets.items() if sheet.sheet_state == "visible"]
    elif not (names := [name for name in sheets if name.casefold() == str(wanted).casefold()]):
        raise Refusal(
            f"no sheet is named {quote(str(wanted))}; it has {listed(map(quote, sheets))}"
        )
    tables, saved = [], None
    for name in names:
        rows = _without_empty_ends(map(_texts, _rows(sheets[name])))
        if any(UNSAVED in row for row in rows):
            # openpyxl gives either the formulas or their saved values, so read the sheet again.
            saved = saved or load_workbook(file, read_only=True, data_only=True)
            for row, cells in zip(rows, _rows(saved[name]), strict=False):
                for column, cell in enumerate(cells[: len(row)]):
                    if cell.value is not None or cell.data_type != "n":  # "" is saved as a type.
                        row[column] = _text(cell)
        tables.append(Table(rows, range(1, len(rows) + 1), ",", name))
    return tables, [name for name in sheets if wanted is None and name not in names]


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # The stated size may be wrong, or reach to the farthest cell.
    yield from sheet.rows


def _texts(cells: Any) -> list[str]:
    return [_text(cell) for cell in cells]


def _without_empty_ends(rows: Iterable[list[str]]) -> list[list[str]]:
    """Drop the cells past the last value, which a sheet stores if they are formatted."""
    kept: list[list[str]] = []
    for number, row in enumerate(rows):
        while row and not row[-1]:
            row.pop()
        if row:
            kept += [*([] for _ in range(number - len(kept))), row]
    return kept


def _text(cell: Any) -> str:
    return UNSAVED if cell.data_type == "f" else "" if cell.value is None else str(cell.value)
