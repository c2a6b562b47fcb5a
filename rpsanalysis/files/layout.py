"""Decide, from a file's opening lines, where its rounds are. docs/formats.md has the four rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ..text import quote
from . import causes, grammar, lookalikes
from .causes import NoGuide, Refusal
from .grammar import NO_ROUND, Columns, Line
from .lookalikes import Aside

MAX_HEADINGS = 20
_TALLY_ROW = re.compile(f"{grammar.ROW_NUMBER}{grammar.OPPONENT}(?:{grammar.GAP}++[0-9.]++)++")

# An opening is mostly the same nine lines, here and in the next file.
_read_line = lru_cache(maxsize=1024)(grammar.read_line)


class Layout(NamedTuple):
    """What the opening says about a file."""

    columns: Columns
    start: int  # The line number of the first round.
    headings: dict[int, str]  # The lines above it, by number.
    asides: list[Aside]  # Rounds that stand beside the headings.


def layout_of(opening: Mapping[int, str]) -> Layout:
    """The layout of a file that starts with these lines, by number. Raises Refusal."""
    if not opening:
        raise NoGuide('no rounds such as "A Y"; it is empty')
    if cause := causes.other_format(next(iter(opening.values()))):
        raise NoGuide(cause)
    columns, header = _named_columns(opening) or (_unnamed_columns(opening), 0)
    rounds = {
        number: line
        for number, text in opening.items()
        if number > header and (line := _round_on(text, columns))
    }
    if not rounds:
        raise _no_rounds(opening, columns)
    start = next(iter(rounds))
    above = {n: text for n, text in opening.items() if n < start and not grammar.is_blank(text)}
    _check_headings(above, columns, header)
    lines = list(rounds.values())
    if all(_read_line(text, columns) or text in above.values() for text in opening.values()):
        names = above.get(header) or next(reversed(above.values()), None)
        lookalikes.refuse_counts(lines, names, columns, opening[start])
    lookalikes.refuse_lookup_table(rounds.items())
    columns = columns._replace(helpers=_helpers(lines, columns))
    lookalikes.refuse_lookup_on_the_left(lines, columns)
    return Layout(columns, start, above, _beside_headings(above, columns))


def _named_columns(opening: Mapping[int, str]) -> tuple[Columns, int] | None:
    """The columns that a header calls opponent and hint, and the header's line number."""
    only_a_heading = None
    for number, text in opening.items():
        for delimiter in ",;\t| " if "hint" in text.lower() else "":
            cells = grammar.split_cells(text[: grammar.MAX_LINE], delimiter)
            names = [grammar.trimmed(cell).lower() for cell in cells]
            if "opponent" not in names or "hint" not in names:
                continue
            opponent, hint = names.index("opponent"), names.index("hint")
            below = [line for at, line in opening.items() if at > number and delimiter in line]
            # R's tables and printed DataFrames give their row names no heading.
            for shift in (0, 1):
                columns = Columns(hint < opponent, (opponent + shift, hint + shift), delimiter)
                if any(_round_on(line, columns) for line in below):
                    return columns, number
            only_a_heading = _leading_columns(opening, swapped=hint < opponent), number
    return only_a_heading


def _unnamed_columns(opening: Mapping[int, str]) -> Columns:
    """The round comes first, with its letters in the order that most lines have."""
    lines = Counter(opening.values())
    usual, swapped = (
        sum(times for text, times in lines.items() if _round_on(text, columns))
        for columns in (Columns(swapped=False), Columns(swapped=True))
    )
    return _leading_columns(opening, swapped > usual)


def _leading_columns(opening: Mapping[int, str], swapped: bool) -> Columns:
    """In a table, the guide is the leftmost block of rounds. In plain text, indents are gaps."""
    plain = Columns(swapped)
    lines = [line for text in dict.fromkeys(opening.values()) if (line := _round_on(text, plain))]
    if not any(line.has_room for line in lines):
        return plain
    return Columns(swapped, min((line.place for line in lines), key=lambda place: place[0]))


def _round_on(text: str, columns: Columns) -> Line | None:
    line = _read_line(text, columns)
    return line if line and line.pair != NO_ROUND else None


def _check_headings(above: Mapping[int, str], columns: Columns, header: int) -> None:
    for seen, (number, text) in enumerate(above.items()):
        if number == header:
            continue
        if header and number > header and columns.delimiter and not _read_line(text, columns):
            raise Refusal(causes.not_a_round(text, columns), number)
        if cause := causes.not_a_heading(text, columns._replace(delimiter=None)):
            raise Refusal(cause, number)
        if seen >= MAX_HEADINGS:
            raise Refusal(f"more than {MAX_HEADINGS} heading lines: {quote(text)}", number)


def _no_rounds(opening: Mapping[int, str], columns: Columns) -> NoGuide:
    lines = {number: text for number, text in opening.items() if not grammar.is_blank(text)}
    if 0 < sum(bool(_TALLY_ROW.match(text)) for text in lines.values()) >= len(lines) / 3:
        return NoGuide(
            "looks like a tally, not a list of rounds; in Python, load it with "
            "pandas.read_csv(path, index_col=0) and pass that to summarize"
        )
    for number, text in lines.items():
        if cause := causes.not_a_heading(text, columns):
            return NoGuide(cause, number)
    holds = f"it starts {quote(next(iter(lines.values())), 80)}" if lines else "it is empty"
    return NoGuide(f'no rounds such as "A Y"; {holds}')


def _helpers(rounds: list[Line], columns: Columns) -> frozenset[tuple[int, int, int]]:
    """What may stand in the columns that follow from each line's own round."""
    beside = defaultdict(list)
    for line in rounds:
        for piece in grammar.pieces_beside(line, columns) if line.ignored else ():
            beside[piece.column].append((line.pair, piece.pair))
    allowed = set()
    for column, seen in beside.items():
        follows = dict(seen)
        letters = set(follows.values()) == {NO_ROUND}
        copied = all(own == other for own, other in seen)
        # Five repeats that agree are unlikely to be chance.
        derived = len(set(seen)) == len(follows) and len(seen) - len(set(follows.values())) >= 5
        if len(seen) > max(1, len(rounds) / 2) and (letters or copied or derived):
            allowed |= {
                (column, own, other)
                for own in range(9)
                for other in ([follows[own]] if own in follows else range(NO_ROUND + 1))
            }
    return frozenset(allowed)


def _beside_headings(above: Mapping[int, str], columns: Columns) -> list[Aside]:
    asides = []
    for number, text in above.items():
        cells = tuple(map(grammar.trimmed, grammar.split_cells(text, columns.delimiter)))
        asides += lookalikes.asides_on(number, text, Line(NO_ROUND, ignored=cells), columns)
    return asides
