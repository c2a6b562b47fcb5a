"""Pick the guide among a file's blocks, and account for every other round or refuse."""

import numpy as np

from ..codes import Codes
from ..text import counted, listed, quote
from . import causes, rows
from .blocks import MAX_HEADINGS, MAX_LOOKUP, Block, blocks_in
from .cells import Table

_EVIDENCE = 5  # So many rows that agree are unlikely to be chance.
_SECOND_BLOCK = (
    "a second block of rounds stands beside the first; put it below, delete it, or head only the "
    "guide's two columns opponent and hint"
)


def guide_in(tables: list[Table], notes: list[str]) -> tuple[Block, Codes]:
    """The guide's block and its rounds. Adds to `notes` what was read and what was passed over."""
    by_table = {table: blocks_in(table) for table in tables}
    blocks = [block for found in by_table.values() for block in found]
    if not blocks:
        table = max(tables, key=lambda table: table.filled.sum())
        first_rows = np.flatnonzero(table.filled.any(axis=1))[:MAX_HEADINGS].tolist()
        raise causes.no_rounds({table.lines[r]: table.text(r) for r in first_rows}, table.sheet)
    # A real guide repeats pairs, and a table about pairs does not. Among equals, the first wins.
    guide = max(blocks, key=lambda b: (b.repeats, len(b.rows) > 0, b.header is not None))
    notes.append(f"Read the rounds {_where(guide)}.")
    rounds = rows.read_rows(guide, by_table[guide.table], notes)
    for block in blocks:
        if block is not guide:
            size = counted(int(block.has_round.sum()), "round")
            notes.append(f"Passed over {size} {_where(block)}: {_explanation(block, guide)}.")
    for table, found in by_table.items():
        _refuse_unread_rounds(table, found, guide, len(rounds))
    return guide, rounds


def more_of(guide: Block, table: Table, notes: list[str]) -> Codes:
    """The rounds in later rows of the guide's table, under the same checks."""
    more = Block(table, guide.columns, guide.swapped, guide.header)
    others = [b for b in blocks_in(table) if (b.columns, b.swapped) != (more.columns, more.swapped)]
    rows.refuse_lookups(more, [more, *others])
    rows.check_rows_without_round(more, 0, notes)
    for other in others:
        # The file's last few rows are too few to show that a column is a translation.
        if len(more.rounds) > MAX_LOOKUP or not more.has_round[other.rows].all():
            note = f"Passed over later rounds {_where(other)}: {_explanation(other, more)}."
            notes += [] if note in notes else [note]
    return more.by_row[more.has_round]


def _explanation(other: Block, guide: Block) -> str:
    """Why another block is no part of the guide. Raises Refusal if it might be."""
    table, same_sheet = other.table, other.table is guide.table
    if not len(other.rows):
        return "a lookup table"
    if _follows_from(other, guide):
        return "a copy or a translation of the guide"
    is_short = not other.repeats and len(other.rounds) < len(guide.rounds)
    if not same_sheet:
        if is_short:
            return "a short list on another sheet"
        names = f"{quote(guide.table.sheet or '')} and {quote(table.sheet or '')}"
        raise causes.Refusal(f"the sheets {names} hold different guides; {causes.PICK_A_SHEET}")

    beside = guide.has_round[other.rows].any()
    if beside and guide.header is not None and other.header is None:
        return "they are not under the headings opponent and hint"
    left, right = sorted([guide.columns, other.columns], key=min)
    between = table.filled[other.rows, max(left) + 1 : min(right)]
    past_a_blank_column = not between.any(axis=0).all()
    if is_short and past_a_blank_column and (beside or other.neighbours()[other.rows].any()):
        return "a short list that stands apart"
    if not beside:
        raise rows.outside_the_columns(table, other.rows[0])
    cause = "more than one round on the line" if len(other.rows) == 1 else _SECOND_BLOCK
    raise table.refusal(f"{cause}: {quote(table.text(other.rows[0]))}", other.rows[0])


def _follows_from(other: Block, guide: Block) -> bool:
    """Whether each of the other block's rounds is fixed by the guide's round in that row."""
    if len(other.rounds) == len(guide.rounds):
        own = guide.rounds
    elif other.table is guide.table and guide.has_round[other.rows].all():
        own = guide.by_row[other.rows]
    else:
        return False
    if (own == other.rounds).all():
        one_line = len(own) == 1 and other.table is guide.table  # "A X,A X" may be two rounds.
        return len(own) >= min(_EVIDENCE, len(guide.rounds)) and not one_line
    translations = set(zip(own.tolist(), other.rounds.tolist(), strict=True))
    return len(translations) == len(set(own.tolist())) <= len(own) - _EVIDENCE


def _refuse_unread_rounds(table: Table, blocks: list[Block], guide: Block, length: int) -> None:
    """Raise Refusal if a sheet may hold the real guide in a form that is not read."""
    without_round = np.all([table.filled.any(axis=1), *(~b.has_round for b in blocks)], axis=0)
    unread = [table.text(row) for row in np.flatnonzero(without_round).tolist()]
    in_text = len(causes.ROUND_IN_TEXT.findall(" / ".join(unread)))
    most_rows = MAX_HEADINGS if table is guide.table else length
    if (not guide.repeats and len(unread) > most_rows) or (
        table is not guide.table and in_text >= min(length, MAX_LOOKUP)
    ):
        way_out = f"or {causes.PICK_A_SHEET}" if table is not guide.table else "and nothing else"
        raise table.refusal(
            f"there may be rounds here that were not read, besides the {length:,} "
            f'{_where(guide)}; give each a row of its own, such as "A Y", {way_out}'
        )


def _where(block: Block) -> str:
    numbers = [str(column + 1) for column in dict.fromkeys(block.columns)]
    sheet = "" if block.table.sheet is None else f" of the sheet {quote(block.table.sheet)}"
    return f"in column{'s' * (len(numbers) > 1)} {listed(numbers)}{sheet}"
