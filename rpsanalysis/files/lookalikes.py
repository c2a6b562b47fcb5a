"""Turn away what reads as rounds line by line, and would give a wrong total as a whole."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from ..guides import COUNT_NAMES, named_as_counts
from ..rules import MEANINGS, PAIRS, rules_for
from ..text import quote
from . import grammar
from .causes import NoGuide, Refusal
from .grammar import NO_ROUND, Columns, Line, Piece

MAX_ASIDES = 36  # Four lookup tables.

_NUMBER = re.compile(r"[-+]?[.,]?[0-9][0-9., ]*(?:[eE][-+]?[0-9]+)? ?%?")
_LEGEND = [PAIRS.index(line) for line in ("A X", "B Y", "C Z")]
_LETTERS = re.compile(f"{grammar.LETTER} ?{grammar.LETTER}?")
_UNIQ = re.compile("[ 0-9]{7} . .")  # As GNU's `uniq -c` writes a line.
_INDEX_NAME = re.compile(r"index|idx?|round|row|line|#|no\.?|nr\.?|level_[0-9]|unnamed: [0-9]+")
_POINTS_NAME = re.compile(r"(?:part[12]_)?(?:shape_points|outcome_points|score|opponent_score)")

_Table = dict[int, tuple[str, ...]]  # The ignored cells, by column.


class Aside(NamedTuple):
    """A piece in a line's ignored cells, with the line."""

    number: int
    text: str
    piece: Piece
    own_pair: int


def asides_on(number: int, text: str, line: Line, columns: Columns) -> list[Aside]:
    """The pieces beside one line that no helper column accounts for."""
    return [Aside(number, text, piece, line.pair) for piece in grammar.pieces_beside(line, columns)]


def refuse_counts(lines: list[Line], header: str | None, columns: Columns, first: str) -> None:
    """Raise NoGuide if these opening rounds carry numbers that may say how often each occurs."""
    if all(line.number or line.ignored for line in lines):
        names = [] if header is None else grammar.split_cells(header.lower(), columns.delimiter)
        if reason := _why_counts(lines, [grammar.trimmed(name) for name in names], first):
            raise NoGuide(
                f"looks like a table of counts, as lines such as {quote(first)} carry numbers "
                f"and {reason}; a guide has a line for every round"
            )


def _why_counts(lines: list[Line], names: list[str], first: str) -> str | None:
    pairs = [line.pair for line in lines]
    table = dict(enumerate(zip(*(line.ignored for line in lines), strict=False)))
    table = _before_any_lookup(table, max(lines[0].place))
    numbers = {at: cells for at, cells in table.items() if all(map(_NUMBER.fullmatch, cells))}
    name_at = dict(enumerate(names)).get
    for at in (at for at in numbers if name_at(at) in COUNT_NAMES):
        others = [cells for other, cells in table.items() if other != at]
        if named_as_counts(name_at(at, ""), pairs, others):
            return f"a column is headed {quote(names[at])}"
    leading = [int(line.number[-18:]) for line in lines if line.number and line.number.isdigit()]
    leading_name = names[0] if len(names) > max(lines[0].place) > 0 else None
    if _UNIQ.fullmatch(first):
        leading_name = "count"
    if len(leading) == len(lines) and not _numbers_rows(leading, pairs, leading_name):
        return "those do not number the rows"
    if (
        len(set(pairs)) < len(pairs)
        or sum(bool(_POINTS_NAME.fullmatch(name)) for name in names) >= 4
    ):
        return None
    unexplained = [
        cells
        for at, cells in numbers.items()
        if not _INDEX_NAME.fullmatch(name_at(at, ""))
        and not (at < min(lines[0].place) and name_at(at) == "")
    ]
    return None if _own_points(unexplained, pairs) else "no pair repeats"


def _before_any_lookup(table: _Table, guide_ends: int) -> _Table:
    """Past a blank column, a column of letters starts a lookup table, whose numbers are its own."""
    for at in range(guide_ends + 2, len(table)):
        if not any(table[at - 1]) and all(map(_LETTERS.fullmatch, table[at])):
            return dict(islice(table.items(), at))
    return table


def _numbers_rows(numbers: list[int], pairs: list[int], name: str | None) -> bool:
    """Whether the numbers before the rounds are an index, and not counts as from `uniq -c`."""
    if name is not None and (name == "" or _INDEX_NAME.fullmatch(name)):
        return True
    if set(numbers) == {1} or any(before == after for before, after in pairwise(pairs)):
        return True  # Counts of 1 change nothing, and counting would have merged two neighbours.
    steps = {after - before for before, after in pairwise(numbers)}
    rising, repeats = min(steps, default=0) > 0, len(set(pairs)) < len(pairs)
    if len(numbers) > 9:
        return rising or steps == {-1}
    if name in COUNT_NAMES and not repeats:
        return False
    from_the_top = numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))
    return from_the_top or (rising and name not in (None, *COUNT_NAMES))


def _own_points(columns: Sequence[Sequence[str]], pairs: list[int]) -> bool:
    """Whether these columns are the rounds' scores, alone or with the working behind them."""
    scores, working = [], []
    for rules in map(rules_for, MEANINGS):
        scores.append(rules.payoff.take(pairs).tolist())
        grids = (rules.shape_points, rules.outcome_points, rules.opponent.payoff)
        working += [list(accumulate(scores[-1])), *(grid.take(pairs).tolist() for grid in grids)]
    found = [[cell.removesuffix(".0") for cell in cells] for cells in columns]
    as_scores, as_working = ([list(map(str, c)) for c in known] for known in (scores, working))
    explained = all(cells in as_scores or cells in as_working for cells in found)
    return not found or (explained and any(cells in as_scores for cells in found))


def refuse_lookup_table(from_one_end: Iterable[tuple[int, Line]]) -> None:
    """Raise Refusal if a guide's outermost rounds are a table of the nine pairs, or a legend."""
    outermost = list(islice(from_one_end, 10))
    pairs = [line.pair for _, line in outermost]
    if len(set(pairs[:9])) == 9 and _set_off(outermost, 9, _numbers_on):
        size, kind = 9, "a lookup table, with each pair once and a number"
    elif pairs[:3] in (_LEGEND, _LEGEND[::-1]) and _set_off(outermost, 3, _cells_on):
        size, kind = 3, "a legend of the letters"
    else:
        return
    numbers = [number for number, _ in outermost[:size]]
    raise Refusal(
        f"lines {min(numbers)} to {max(numbers)} look like {kind}; "
        "delete them, or move them to the right of the guide"
    )


def _set_off(rounds: list[tuple[int, Line]], size: int, extras: Callable[[Line], int]) -> bool:
    """Whether the first rounds all have extras, and a wider gap or fewer extras come next."""
    if len(rounds) <= size or not (fewest := min(extras(line) for _, line in rounds[:size])):
        return False
    *within, between = (abs(b - a) for (a, _), (b, _) in pairwise(rounds[: size + 1]))
    return between > max(within) or extras(rounds[size][1]) < fewest


def _cells_on(line: Line) -> int:
    return sum(map(bool, line.ignored))


def refuse_lookup_on_the_left(rounds: list[Line], columns: Columns) -> None:
    """Raise Refusal if the leftmost block is a lookup table, and other rounds stand beside it."""
    if len(rounds) == len({line.pair for line in rounds}) == 9 and all(map(_numbers_on, rounds)):
        beside = [piece.pair for line in rounds for piece in grammar.pieces_beside(line, columns)]
        if 0 < len(set(beside) - {NO_ROUND}) < 9:
            raise Refusal("a lookup table stands to the left of the guide; move it to the right")


def _numbers_on(line: Line) -> int:
    return bool(line.number) + sum(bool(_NUMBER.fullmatch(cell)) for cell in line.ignored)


def refuse_second_guide(asides: Sequence[Aside]) -> None:
    """Raise Refusal unless the pieces in ignored cells make lookup tables.

    A lookup table is short and repeats no pair. Where it touches the guide, or reaches past it, it
    could be stray rounds, so there it must hold all nine.
    """
    by_column = defaultdict(list)
    for aside in asides:
        by_column[aside.piece.column].append(aside)
    all_nine = len({aside.piece.pair for aside in asides}) == 9
    for column in by_column.values():
        pairs = [aside.piece.pair for aside in column]
        tables = [pairs[start : start + 9] for start in range(0, len(pairs), 9)]
        short = len(asides) <= MAX_ASIDES and all(len(set(t)) == len(t) for t in tables)
        whole = all_nine and len(pairs) % 3 == 0  # It may be laid out in three columns.
        close = [aside for aside in column if not aside.piece.set_apart]
        if short and NO_ROUND not in pairs and (whole or not close):
            continue
        first = (close or column)[0]
        if first.own_pair == NO_ROUND and short:
            raise Refusal(
                f"{quote(first.text)} has a round outside the guide's columns; "
                "move it if it is a round, or delete it if it is working",
                first.number,
            )
        if len(column) == 1 or first.piece.pair == NO_ROUND:
            cause = f"more than one round on the line, or part of another: {quote(first.text)}"
            raise Refusal(cause, first.number)
        raise Refusal(
            f"a second block of rounds stands beside the first, as in {quote(first.text)}; "
            "put it below the first, or delete it",
            first.number,
        )
