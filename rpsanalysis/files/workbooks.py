"""Find the guide in an .xlsx workbook. Each sheet is read as lines of cells."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ..codes import Codes
from ..text import listed, quote
from . import grammar
from .causes import NoGuide, Refusal
from .lines import OPENING, rounds_in

SIGNATURE = b"PK\x03\x04"
MAX_WORKBOOK = 500_000_000  # Bytes, packed or unpacked. A full sheet of rounds is a quarter of it.
_HOW_TO_PICK = "pick one with --sheet NAME, sheet=NAME in Python, or SHEET in a notebook"


class _Guide(NamedTuple):
    pairs: Codes
    notes: list[str]


def read_workbook(chunks: Iterable[bytes], sheet: str | None, notes: list[str]) -> Codes:
    """The rounds on the named sheet, or else of the one guide on the visible sheets."""
    try:
        with warnings.catch_warnings():
            # openpyxl warns about the styles and extensions that it drops. Only values matter here.
            warnings.filterwarnings("ignore", module="openpyxl")
            workbook = _Workbook(_stored(chunks))
            name, guide = _only_guide(workbook) if sheet is None else _named(workbook, sheet)
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # Damage shows in many ways, in zipfile, XML or openpyxl.
        raise Refusal("a binary file, but not an .xlsx workbook that opens") from error
    if len(workbook.sheets) > 1:
        notes.append(f"Read the sheet {quote(name)}.")
    notes += guide.notes
    return guide.pairs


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


class _Workbook:
    """Sheets are streamed: `pandas.read_excel` would pad each out to its farthest cell."""

    def __init__(self, file: io.BytesIO) -> None:
        from openpyxl import load_workbook  # Slow to import, and most guides are text.

        # openpyxl gives formulas or their saved values, so a sheet with formulas is read both ways.
        self._saved = cache(lambda: load_workbook(file, read_only=True, data_only=True))
        self.sheets = {s.title: s for s in load_workbook(file, read_only=True).worksheets}

    def read(self, name: str) -> _Guide:
        lines, notes = self.lines(name), list[str]()
        blocks = iter(lambda: "".join(islice(lines, 1000)).encode(errors="replace"), b"")
        try:
            return _Guide(np.concatenate([r.pairs for r in rounds_in(blocks, notes)]), notes)
        except Refusal as refusal:
            if len(self.sheets) > 1:
                refusal.cause += f" (sheet {quote(name)})"
            raise

    def lines(self, name: str) -> Iterator[str]:
        """A line per row. The last two empty cells tell the grammar that this is a table."""
        saved = None
        for number, row in enumerate(_rows(self.sheets[name])):
            if saved is None and any(cell.data_type == "f" for cell in row):
                saved = islice(_rows(self._saved()[name]), number, None)
            cells = map(_text, row, row if saved is None else next(saved))
            yield "\t".join(cells).rstrip("\t") + "\t\t\n"


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()
    yield from sheet.rows


def _text(written: Any, saved: Any) -> str:
    if saved.value is not None:
        return " ".join(str(saved.value).split()).replace('"', "'")
    # A formula that gave an empty string has no value either, but it has the type of one.
    return grammar.UNSAVED if written.data_type == "f" and saved.data_type == "n" else ""


def _named(workbook: _Workbook, sheet: str) -> tuple[str, _Guide]:
    for name in workbook.sheets:
        if name.casefold() == str(sheet).casefold():  # As in Excel.
            return name, workbook.read(name)
    names = listed(map(quote, workbook.sheets))
    raise Refusal(f"no sheet is named {quote(str(sheet))}; it has {names}")


def _only_guide(workbook: _Workbook) -> tuple[str, _Guide]:
    visible = [name for name, sheet in workbook.sheets.items() if sheet.sheet_state == "visible"]
    guides: dict[str, _Guide] = {}
    lookup_tables: dict[str, _Guide] = {}
    refusals = []
    for name in visible:
        try:
            guide = workbook.read(name)
        except NoGuide as refusal:
            refusals.append(refusal)
        except Refusal:
            if not guides:
                raise
            if _starts_otherwise(workbook.lines(name), next(iter(guides.values())).pairs):
                raise _different(next(iter(guides)), name) from None
        else:
            each_once = sorted(guide.pairs[:10]) == list(range(9))
            has_more = any(note.startswith("Ignored") for note in guide.notes)
            (lookup_tables if each_once and has_more else guides)[name] = guide
    if found := guides or lookup_tables:
        first, guide = next(iter(found.items()))
        for name, other in guides.items():
            if not np.array_equal(guide.pairs, other.pairs):
                raise _different(first, name)
        return first, guide
    reason = max(refusals, key=lambda r: r.line is not None, default=NoGuide("no sheet shows"))
    if hidden := [quote(name) for name in workbook.sheets if name not in visible]:
        reason.cause += f"; to read a hidden sheet ({listed(hidden, 'or')}), {_HOW_TO_PICK}"
    raise reason


def _starts_otherwise(lines: Iterator[str], pairs: Codes) -> bool:
    """Whether a sheet that does not read opens with more than a lookup table, and other rounds."""
    read = (grammar.read_line(line, grammar.Columns()) for line in islice(lines, OPENING))
    found = [line.pair for line in read if line and line.pair != grammar.NO_ROUND]
    shared = min(len(pairs), 9)
    return len(found) > max(9, len(pairs)) + 9 or (
        len(found) > 9 and found[:shared] != pairs[:shared].tolist()
    )


def _different(first: str, second: str) -> Refusal:
    return Refusal(
        f"the sheets {quote(first)} and {quote(second)} hold different guides; {_HOW_TO_PICK}"
    )
