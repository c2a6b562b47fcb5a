"""Check the guide's own columns: headings first, and then a round or nothing in every row."""

import re
from collections.abc import Iterator
from itertools import compress, takewhile

import numpy as np

from ..codes import Codes
from ..count_detection import ROWS_CHECKED, Column, find_counts
from ..text import quote
from . import causes
from .blocks import MAX_HEADINGS, Block
from .causes import Refusal
from .cells import LINES, TEXT, Table

_IN_THOUSANDS = re.compile("0|[1-9][0-9]{0,2}(?:[.,][0-9]{3})*")  # 75 or 1,132
_NUMBER = re.compile(r"\s*([-+]?[.,]?[0-9][0-9.,]*+(?:[eE][-+]?[0-9]+)?)[\s%):]*")


def read_rows(guide: Block, blocks: list[Block], notes: list[str]) -> Codes:
    """The guide's rounds, given all the blocks of its table. Raises Refusal."""
    table, with_round = guide.table, np.flatnonzero(guide.has_round)
    start = with_round[0] if guide.header is None else min(with_round[0], guide.header + 1)
    refuse_lookups(guide, blocks)
    headings = np.flatnonzero(guide.used[:start]).tolist()
    in_capitals = _own_text(guide, with_round[0]).isupper()
    for row in headings:
        if cause := causes.not_a_heading(_own_text(guide, row), table.text(row), in_capitals):
            raise table.refusal(cause, row)
    if len(headings) > MAX_HEADINGS:
        raise table.refusal(f"more than {MAX_HEADINGS} heading lines", headings[MAX_HEADINGS])
    notes += [causes.heading_note(table.lines[row], table.text(row)) for row in headings]
    check_rows_without_round(guide, int(start), notes)
    head = with_round[:ROWS_CHECKED].tolist()
    above = range(headings[-1] if headings else 0, head[0])
    columns = dict(_columns_beside(guide, head, above, [b for b in blocks if b is not guide]))
    if found := find_counts(guide.by_row[with_round], list(columns.values())):
        numbers = [at + 1 for at, column in columns.items() if column in found[0]]
        raise table.refusal(causes.counts(numbers, found[1]))
    return guide.by_row[with_round]


def refuse_lookups(guide: Block, blocks: list[Block]) -> None:
    """Raise Refusal for a lookup in the guide's columns, unless it is the whole guide."""
    lines = guide.table.lines
    for block in blocks:
        for run in block.lookups if set(block.columns) & set(guide.columns) else ():
            if block is not guide or len(run) < guide.has_round.sum():
                raise guide.table.refusal(
                    f"lines {lines[run[0]]} to {lines[run[-1]]} look like a "
                    f"{'legend' if len(run) == 3 else 'lookup table'}; "
                    "move them to the right of the guide, or if they are rounds to score, "
                    "clear the cells beside them"
                )


def check_rows_without_round(guide: Block, start: int, notes: list[str]) -> None:
    """Raise Refusal where a round may have been lost, and note the rows that have other cells."""
    table, no_round = guide.table, ~guide.has_round
    if damaged := (np.flatnonzero((guide.used & no_round)[start:]) + start).tolist():
        row = damaged[0]
        raise table.refusal(causes.not_a_round(_own_text(guide, row), table.text(row)), row)
    could_hide = (table.kinds == LINES) | ((table.kinds == TEXT) & no_round[:, None])
    for row, column in np.argwhere(could_hide):
        if causes.ROUND_IN_TEXT.search(table.cell(row, column)):
            raise outside_the_columns(table, row)
    if lost := np.flatnonzero(table.filled.any(axis=1) & ~guide.used).tolist():
        lines = causes.numbered("line", [table.lines[row] for row in lost])
        notes.append(f"Found cells but no round on {lines}.")


def outside_the_columns(table: Table, row: int) -> Refusal:
    """The refusal for a round that would otherwise be lost."""
    cause = "a round outside the guide's columns, or in other text; move it or delete it"
    return table.refusal(f"{cause}: {quote(table.text(row))}", row)


def _own_text(guide: Block, row: int) -> str:
    return "\t".join(guide.table.cell(row, column) for column in sorted(set(guide.columns)))


def _columns_beside(
    guide: Block, head: list[int], above: range, others: list[Block]
) -> Iterator[tuple[int, Column]]:
    """The other columns in these rows. Past a blank column, they may belong to another block."""
    table, left = guide.table, min(guide.columns)
    filled = np.asarray(table.filled[head].any(axis=0))
    for column in sorted(set(np.flatnonzero(filled).tolist()) - set(guide.columns)):
        beside = table.filled[head, column]
        if any((beside <= b.used[head]).all() and not b.used[head].all() for b in others):
            continue  # The column ends with a shorter block, such as a lookup, and is part of it.
        if not others or filled[min(column, left) : max(column, left)].all():
            cells = [table.cell(row, column) for row in head]
            name = _name([table.cell(row, column).strip().lower() for row in above])
            numbers = _numbers(list(compress(cells, beside)), len(head))
            yield column, Column(name, cells, numbers, on_the_right=column > left)


def _name(above: list[str]) -> str:
    """The nearest word above a column, or else a number, such as the 0 that pandas writes."""
    filled = [cell for cell in reversed(above) if cell]
    words = [cell for cell in filled if not _NUMBER.fullmatch(cell)]
    return [*words, *filled, ""][0]


def _numbers(filled: list[str], rows: int) -> list[float]:
    """The values of a column's filled cells, if all are numbers and they fill most of its rows."""
    numbers = [found[1] for found in takewhile(bool, map(_NUMBER.fullmatch, filled)) if found]
    if not len(numbers) == len(filled) > rows / 2:
        return []
    if all(map(_IN_THOUSANDS.fullmatch, numbers)):
        return [float(re.sub("[.,]", "", number)) for number in numbers]
    # The last point or comma is taken as the decimal one.
    return [float(re.sub("[.,](?=.*[.,])", "", n).replace(",", ".")) for n in numbers]
