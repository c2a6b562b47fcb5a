"""Pick the guide among a file's blocks, and account for every other round or refuse."""

import numpy as np

from ..codes import Codes
from ..text import counted, quote
from . import causes, letters, rows, working
from .blocks import MAX_HEADINGS, MAX_LOOKUP, Block, blocks_in
from .cells import Table


def guide_in(tables: list[Table], notes: list[str]) -> tuple[Block, Codes]:
    """The guide's block and its rounds. Adds to `notes` what was read and what was passed over."""
    by_table = {table: blocks_in(table) for table in tables}
    blocks = [block for found in by_table.values() for block in found]
    if not blocks:
        table = max(tables, key=lambda table: table.filled.sum())
        letters.refuse_letters_apart(table, [], least=1)
        first_rows = np.flatnonzero(table.filled.any(axis=1))[:MAX_HEADINGS].tolist()
        raise causes.no_rounds({table.lines[r]: table.text(r) for r in first_rows}, table.sheet)
    # A real guide repeats pairs, and a table about pairs does not. Among equals, the first wins.
    guide = max(blocks, key=lambda b: (b.repeats, len(b.rows) > 0, b.header is not None))
    if not guide.repeats:  # It may be only a lookup, or the example.
        for table, found in by_table.items():
            letters.refuse_letters_apart(table, found, least=10)  # More than a row for each pair.
    notes.append(f"Read the rounds {_where(guide)}.")
    rounds = rows.read_rows(guide, by_table[guide.table], notes)
    for block in blocks:
        if block is not guide:
            size = counted(int(block.has_round.sum()), "round")
            notes.append(f"Passed over {size} {_where(block)}: {_explanation(block, guide)}.")
    shapes = list(letters.columns_of_part_2(guide, by_table[guide.table]))
    notes += _notes_on_other_columns(guide, by_table[guide.table], shapes)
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
    if working.is_copy(other, guide):
        return "a copy of the guide"
    if same_sheet and working.is_part_2_round(other, guide):
        return "the working for part 2"
    only_the_guide_is_headed = guide.header is not None and other.header is None
    if same_sheet and only_the_guide_is_headed and working.translates(other, guide):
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
    cause = _second_block(other, guide)
    raise table.refusal(f"{cause}: {quote(table.text(other.rows[0]))}", other.rows[0])


def _second_block(other: Block, guide: Block) -> str:
    """The cause and the way out. Putting working below the guide would count its rounds twice."""
    if len(other.rows) == 1:
        return "more than one round on the line"
    if not (working.translates(other, guide) or working.translates(guide, other)):
        return (
            "a second block of rounds stands beside the first; delete it or, only if it is more "
            "of the guide, put it below"
        )
    can_be_headed = all(b.header is None and len(set(b.columns)) == 2 for b in (guide, other))
    return (
        "a second block of rounds follows the first row for row, so one looks like working; delete "
        "the working" + ", or head the guide's two columns opponent and hint" * can_be_headed
    )


def _notes_on_other_columns(guide: Block, blocks: list[Block], shapes: list[int]) -> list[str]:
    """The notes on the columns of part 2's shape, and on any other that belongs to no block."""
    named = {*shapes, *(column for block in blocks for column in block.columns)}
    filled = np.flatnonzero(guide.table.filled[guide.has_round].any(axis=0)).tolist()
    others = [column + 1 for column in filled if column not in named]
    notes = [f"Passed over column {column + 1}: the working for part 2." for column in shapes]
    if others:
        notes.append(f"Passed over the cells in {causes.numbered('column', others)}.")
    return notes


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
