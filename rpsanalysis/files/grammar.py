"""Read one line of a guide, given where the file keeps its rounds.

Three things hold here that `blocks` relies on: every digit is treated like every other, so is
every word that cannot be part of a round, and two letters among spaces are a round.
"""

import csv
import re
from typing import NamedTuple

from ..rules import PAIRS

MAX_LINE = 10_000
NO_ROUND = 9  # In place of a pair code, which is from 0 to 8.
UNSAVED = "\ufffc"  # Stands for a workbook's formula that has no saved value.

GAP = "[\\s,;|\"'\u2018\u2019\u201c\u201d\u200b\ufeff]"
OPPONENT, HINT, LETTER = "[ABCabc]", "[XYZxyz]", "[ABCXYZabcxyz]"
ROW_NUMBER = f"{GAP}*+(?:(?P<number>[0-9]++|{UNSAVED})[.):]?{GAP}++)?"
SEPARATED = re.compile(f"(?<!\\w)(?:{OPPONENT}{GAP}++{HINT}|{HINT}{GAP}++{OPPONENT})(?!\\w)")
OPEN_QUOTE = re.compile('(?:^|[,;\t]) *"[^"]*+$')

_CODES = {pair[0] + pair[-1]: code for code, pair in enumerate(PAIRS)}
_BLANK = re.compile(f"{GAP}*+(?:```{GAP}*+)?|[ |]*+[-:]++ *+\\|[-:| ]*+")  # Or Markdown's frame.
_WORD = re.compile(f"[^{GAP[1:]}+")
_NEXT_CELL = re.compile("[,;]\t?|[\t|]")
_STARTS_CELL = re.compile(f"{GAP}*?[,;\t|]")
_ROUND = {
    swapped: re.compile(f"{ROW_NUMBER}(?P<first>{first}){GAP}*+(?P<second>{second})")
    for swapped, (first, second) in {False: (OPPONENT, HINT), True: (HINT, OPPONENT)}.items()
}
_PIECE = re.compile(f"{SEPARATED.pattern}|(?<=\t)(?:{OPPONENT}{HINT}|[XYZ][ABC]|{LETTER})(?=\t)")


class Columns(NamedTuple):
    """Where the lines of one file keep their round."""

    swapped: bool = False  # The hint comes before the opponent's letter.
    place: tuple[int, ...] = ()  # In a table, the cells that hold the round.
    delimiter: str | None = None  # Set if a header names those cells, the opponent's first.
    helpers: frozenset[tuple[int, int, int]] = frozenset()  # Column, own pair, and pair there.


class Line(NamedTuple):
    """A line that reads."""

    pair: int
    place: tuple[int, ...] = ()  # The cells that hold the round.
    number: str | None = None  # The row number.
    ignored: tuple[str, ...] = ()  # If any are not blank, all cells, with the round's left blank.
    has_room: bool = False  # Whether any cell follows the round, even a blank one.


class Piece(NamedTuple):
    """A round, or a lone letter, in the cells that are ignored."""

    column: int
    pair: int  # NO_ROUND for a lone letter.
    set_apart: bool  # The line has a round of its own, and a blank cell stands between.


def read_line(line: str, columns: Columns) -> Line | None:
    """What a line without its line end holds, or None if it is neither a round nor harmless."""
    if len(line) > MAX_LINE:
        return None
    if is_blank(line):
        return Line(NO_ROUND)
    cells = split_cells(line, columns.delimiter)
    if line.count('"') % 2 and len(cells) > 1 and OPEN_QUOTE.search(line, 1):
        return None
    if not columns.place or len(cells) == 1:
        return _leading_round(line, cells, columns.swapped)
    own = own_cells(cells, columns)
    if not any(own):
        return Line(NO_ROUND, ignored=tuple(map(trimmed, cells)))
    if columns.delimiter:
        return _named_round(own, cells, columns.place)
    found = _leading_round(line, cells, columns.swapped)
    return found if found and found.place[0] <= columns.place[-1] else None


def _leading_round(line: str, cells: list[str], swapped: bool) -> Line | None:
    if not (found := _ROUND[swapped].match(line)):
        return None
    pair, rest = _code(found["first"] + found["second"]), line[found.end() :]
    first, last = (len(_NEXT_CELL.findall(line, 0, found.end(n))) for n in ("first", "second"))
    place, has_room = tuple(sorted({first, last})), last + 1 < len(cells)
    if is_blank(rest):
        return Line(pair, place, found["number"], (), has_room)
    if not _STARTS_CELL.match(rest):
        return None
    ignored = ("",) * (last + 1) + tuple(map(trimmed, cells[last + 1 :]))
    return Line(pair, place, found["number"], ignored, has_room)


def _named_round(own: list[str], cells: list[str], place: tuple[int, ...]) -> Line | None:
    if list(map(len, own)) != [1, 1] or (pair := _CODES.get("".join(own).upper())) is None:
        return None
    rest = ["" if column in place else trimmed(cell) for column, cell in enumerate(cells)]
    number = None
    if re.fullmatch("[0-9]+", rest[0]):
        number, rest[0] = rest[0], ""
    return Line(pair, place, number, tuple(rest) if any(rest) else (), True)


def pieces_beside(line: Line, columns: Columns) -> list[Piece]:
    """The pieces in a line's ignored cells that no helper column accounts for."""
    cells, found = list(line.ignored), []
    after = max(line.place, default=-1) + 1
    next_two = [cell.upper() for cell in cells[after : after + 2]]
    if columns.delimiter:  # The header vouches for the layout, so notes are only notes.
        cells = [cell if len(cell) <= 3 else "note" for cell in cells]
    elif len(line.place) == 1 and next_two == PAIRS[line.pair].split():
        cells[after : after + 2] = ["split", "again"]  # A round in one cell may follow in two.
    text = "\t".join(["", *cells, ""])
    for match in _PIECE.finditer(text):
        column, pair = text.count("\t", 0, match.start()) - 1, _code(match[0][0] + match[0][-1])
        apart = line.pair != NO_ROUND and not all(cells[after:column])
        harmless_letter = pair == NO_ROUND and (apart or columns.delimiter or not line.place)
        if not harmless_letter and (column, line.pair, pair) not in columns.helpers:
            found.append(Piece(column, pair, apart))
    return found


def split_cells(line: str, delimiter: str | None = None) -> list[str]:
    """The cells of a line. Without a delimiter, any of comma, semicolon, tab and bar ends one."""
    if delimiter is None:
        return _NEXT_CELL.split(line)
    if delimiter == " ":
        return line.split()
    if '"' not in line:
        return line.split(delimiter)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def own_cells(cells: list[str], columns: Columns) -> list[str]:
    """The cells where the round belongs."""
    return [trimmed(cells[column]) if column < len(cells) else "" for column in columns.place]


def is_blank(text: str) -> bool:
    """Whether there is nothing here but gaps, a code fence or the rule of a Markdown table."""
    return bool(_BLANK.fullmatch(text))


def words(text: str) -> list[str]:
    """What stands between the gaps."""
    return _WORD.findall(text)


def trimmed(cell: str) -> str:
    """A cell's words, one space apart."""
    return " ".join(words(cell))


def _code(letters: str) -> int:
    return _CODES.get("".join(sorted(letters.upper())), NO_ROUND)
