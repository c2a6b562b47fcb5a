"""Read text as a table. Its opening is looked at whole, and then the guide's columns stream."""

import csv
import io
import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..codes import Codes
from ..text import quote
from .accounting import guide_in, more_of
from .blocks import Block, blocks_in, may_end_in_a_lookup, pairs_in
from .causes import Refusal, blank_row_notes
from .cells import Table, kind_of

WHOLE_ROWS, WHOLE_BYTES = 10_000, 20_000_000  # What is looked at whole, whichever comes first.
_SAMPLE = 20_000  # Bytes, for choosing the delimiter.
_SPACED_HEADINGS = re.compile(rb'(?i)opponent"? .*hint|hint"? .*opponent')


def read_table(opening: bytes, rest: Iterator[bytes], notes: list[str]) -> Iterator[Codes]:
    """The rounds, chunk by chunk. Raises Refusal."""
    splitter = _Splitter(_delimiter(opening[:_SAMPLE]))
    guide, rounds = guide_in([_judged_whole(opening, rest, splitter)], notes)
    yield rounds
    blank_rows = guide.table.blank_rows
    for chunk in rest:
        if not splitter.unfinished and (pairs := _skim(chunk, guide)) is not None:
            splitter.next_line += len(pairs)
            yield pairs
        else:
            table = splitter.table(chunk)
            blank_rows += table.blank_rows
            yield more_of(guide, table, notes)
    notes += blank_row_notes(blank_rows)
    if splitter.unfinished:
        raise Refusal(f"a quote is never closed: {quote(splitter.unfinished)}", splitter.next_line)


def _judged_whole(opening: bytes, rest: Iterator[bytes], splitter: _Splitter) -> Table:
    """The opening, with as many more chunks as a guide of real size needs, however wide it is."""
    rows, lines = splitter.split(opening)
    filled, size = sum(map(any, rows)), len(opening)
    while filled < WHOLE_ROWS and size < WHOLE_BYTES and (chunk := next(rest, b"")):
        more_rows, more_lines = splitter.split(chunk)
        rows += more_rows
        lines += more_lines
        filled, size = filled + sum(map(any, more_rows)), size + len(chunk)
    return Table(rows, lines, splitter.delimiter)


class _Splitter:
    """Splits one chunk after another into cells. A quoted cell may run on into the next."""

    def __init__(self, delimiter: str) -> None:
        self.delimiter, self.next_line, self.unfinished = delimiter, 1, ""

    def table(self, chunk: bytes) -> Table:
        return Table(*self.split(chunk), self.delimiter)

    def split(self, chunk: bytes) -> tuple[list[tuple[str, ...]], list[int]]:
        """The rows that end in this chunk, and the line on which each starts."""
        text = self.unfinished + chunk.decode(errors="replace")
        lines = io.StringIO(text, newline="").readlines()
        # The extra line makes a row of its own, unless a quote is still open.
        reader = csv.reader([*lines, "\n"], delimiter=self.delimiter, skipinitialspace=True)
        cells, starts = [], [0]
        try:
            for row in reader:
                cells.append(tuple(row))  # The garbage collector passes over tuples.
                starts.append(reader.line_num)
        except csv.Error:
            cause = f"a cell is longer than {csv.field_size_limit():,} characters"
            raise Refusal(f"{cause}; is a quote left open?", self.next_line + starts[-1]) from None
        numbers = (np.array(starts[:-2], int) + self.next_line).tolist()
        self.next_line += starts[-2]
        self.unfinished = "".join(lines[starts[-2] :])
        return cells[:-1], numbers


def _delimiter(sample: bytes) -> str:
    """The one that gives the most rounds. A space counts only under opponent and hint."""

    def merit(delimiter: str) -> tuple[int, int]:
        blocks = blocks_in(_Splitter(delimiter).table(sample))
        rounds = max((int(block.has_round.sum()) for block in blocks), default=0)
        return rounds, sample.count(delimiter.encode()) * (delimiter != " ")

    marks = ",;\t| " if _SPACED_HEADINGS.search(sample) else ",;\t|"
    present = [mark for mark in marks if mark.encode() in sample]
    return max(present, key=merit) if len(present) > 1 else [*present, ","][0]


def _skim(chunk: bytes, guide: Block) -> Codes | None:
    """The pairs, if every line has just one. pandas is quick because it skips the other columns."""
    try:
        frame = pd.read_csv(
            io.BytesIO(chunk),
            sep=guide.table.delimiter,
            header=None,
            usecols=list(set(guide.columns)),
            dtype="category",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,  # A chunk is small, and needs no cutting up.
        )
    except ValueError:
        return None
    several_lines = b'"' in chunk and len(frame) != chunk.count(b"\n")
    if _possible_hints(chunk) > len(frame) or several_lines or frame.isna().to_numpy().any():
        return None  # There may be other rounds, or a row that stops short.
    opponents, hints = (
        np.fromiter(map(kind_of, map(str, column.categories)), np.int8)[column.codes]
        for column in (pd.Categorical(frame[at]) for at in guide.columns)
    )
    pairs = pairs_in(opponents, hints, guide.columns[0] == guide.columns[1], guide.swapped)
    return pairs if pairs.min() >= 0 and not may_end_in_a_lookup(pairs) else None


def _possible_hints(chunk: bytes) -> int:
    """How many letters could be a round's hint: X, Y and Z, and x, y and z outside a word."""
    text = np.frombuffer(chunk, np.uint8)
    capitals = np.count_nonzero(text - np.uint8(ord("X")) < 3)
    is_small_hint = text - np.uint8(ord("x")) < 3
    is_gap = (text | np.uint8(32)) - np.uint8(ord("a")) >= 26  # Not a letter of either case.
    return int(capitals + np.count_nonzero(is_gap[:-2] & is_small_hint[1:-1] & is_gap[2:]))
