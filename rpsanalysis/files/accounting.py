"""Pick the guide among a file's blocks, and account for every other round or refuse."""

import numpy as np

from ..codes import Codes
from ..text import counted, quote
from . import causes, rows
from .blocks import MAX_HEADINGS, MAX_LOOKUP, Block, blocks_in
from .cells import BLANK, LONE_A, Table

_EVIDENCE = 5  # So many rows that agree are unlikely to be chance.
_SECOND_BLOCK = "a second block of rounds stands beside the first; put it below or delete it"
_IF_WORKING = ", or if it is only working, head the guide's two columns opponent and hint"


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
    notes += _note_on_other_columns(guide, by_table[guide.table])
    _refuse_spare_letters(guide, by_table[guide.table])
    _refuse_short_lists(guide)
    for table, found in by_table.items():
        _refuse_unread_rounds(table, found, guide, len(rounds))
    return guide, rounds


def more_of(guide: Block, table: Table, notes: list[str]) -> Codes:
    """The rounds in later rows of the guide's table, under the same checks."""
    more = Block(table, guide.columns, guide.swapped, guide.header)
    others = blocks_in(table, besides=more)
    rows.refuse_lookups(more, [more, *others])
    rows.check_rows_without_round(more, 0, notes)
    _refuse_short_lists(more)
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
    if _is_copy(other, guide):
        return "a copy of the guide"
    if (
        same_sheet
        and guide.header is not None
        and other.header is None
        and _translates(other, guide)
    ):
        return "a translation of the guide"
    is_short = not other.repeats and len(other.rounds) < len(guide.rounds)
    if not same_sheet:
        if is_short:
            return "a short list on another sheet"
        names = f"{quote(guide.table.sheet or '')} and {quote(table.sheet or '')}"
        raise causes.Refusal(f"the sheets {names} hold different guides; {causes.PICK_A_SHEET}")

    beside = guide.has_round[other.rows].any()
    left, right = sorted([guide.columns, other.columns], key=min)
    between = table.filled[other.rows, max(left) + 1 : min(right)]
    past_a_blank_column = not between.any(axis=0).all()
    if is_short and past_a_blank_column and (beside or other.neighbours()[other.rows].any()):
        return "a short list that stands apart"
    if not beside:
        raise rows.outside_the_columns(table, other.rows[0])
    cause = _SECOND_BLOCK + (_IF_WORKING if _translates(other, guide) else "")
    if len(other.rows) == 1:
        cause = "more than one round on the line"
    raise table.refusal(f"{cause}: {quote(table.text(other.rows[0]))}", other.rows[0])


def _is_copy(other: Block, guide: Block) -> bool:
    """Whether the other block repeats the guide, whole or in the rows beside it."""
    if len(other.rounds) == len(guide.rounds):
        own = guide.rounds
    elif other.table is guide.table:
        own = guide.by_row[other.rows]
    else:
        return False
    one_line = len(own) == 1 and other.table is guide.table  # "A X,A X" may be two rounds.
    enough = len(own) >= min(_EVIDENCE, len(guide.rounds)) and not one_line
    return enough and bool((own == other.rounds).all())


def _translates(other: Block, guide: Block) -> bool:
    """Whether each of the other block's rounds is fixed by the guide's round in that row."""
    own = guide.by_row[other.rows].tolist()
    translations = set(zip(own, other.rounds.tolist(), strict=True))
    return min(own) >= 0 and len(translations) == len(set(own)) <= len(own) - _EVIDENCE


def _note_on_other_columns(guide: Block, blocks: list[Block]) -> list[str]:
    """The note on the columns beside the guide that belong to no block, if there are any."""
    filled = np.flatnonzero(guide.table.filled[guide.has_round].any(axis=0)).tolist()
    in_blocks = {column for block in blocks for column in block.columns}
    others = [column + 1 for column in filled if column not in in_blocks]
    return [f"Passed over the cells in {causes.numbered('column', others)}."] if others else []


def _refuse_spare_letters(guide: Block, blocks: list[Block]) -> None:
    """Raise Refusal if another column of letters could be one of the guide's two."""
    if guide.header is not None or len(set(guide.columns)) == 1:
        return
    kinds = guide.table.kinds[guide.rows]
    is_letter = (kinds >= LONE_A) & (kinds < BLANK)
    for block in blocks:
        is_letter[np.ix_(block.has_round[guide.rows], np.array(block.columns))] = False
    for column in np.flatnonzero(is_letter.sum(axis=0) > len(kinds) / 2).tolist():
        beside = is_letter[:, column]
        letters = (kinds[beside, column] - LONE_A) % 3
        renames = any((letters == own).all() for own in np.divmod(guide.rounds[beside], 3))
        if not renames or len(letters) < _EVIDENCE:
            raise guide.table.refusal(
                f"column {column + 1} could also be the guide's; "
                "head its two columns opponent and hint"
            )


def _refuse_short_lists(guide: Block) -> None:
    """Raise Refusal for a list, such as the puzzle's example, set off from an unbroken guide."""
    runs = np.split(guide.rows, np.flatnonzero(np.diff(guide.rows) > 1) + 1)
    *others, longest = sorted(runs, key=len)
    if others and all(
        3 <= len(run) < len(longest) and len(set(guide.by_row[run])) == len(run) for run in others
    ):
        first, last = (guide.table.lines[row] for row in others[0][[0, -1]])
        raise guide.table.refusal(
            f"lines {first} to {last} are set off from the guide and may be no part of it; "
            "delete them, or close the gap"
        )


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
    numbers = [column + 1 for column in dict.fromkeys(block.columns)]
    sheet = "" if block.table.sheet is None else f" of the sheet {quote(block.table.sheet)}"
    return f"in {causes.numbered('column', numbers)}{sheet}"
