"""The one grammar for a line of a guide. docs/formats.md gives it in words.

Two things hold here that `routes` relies on: every digit is treated like every other, and a line
of two letters among spaces is a round.
"""

import re
from itertools import pairwise, takewhile

from ..errors import printable, quote
from ..rules import PAIRS

MAX_LINE = 10_000

# A line reads as a pair code from 0 to 8 or as NO_ROUND, plus IGNORED if it has cells to ignore.
NO_ROUND = 9
IGNORED = 16

_CODES = {pair.replace(" ", ""): code for code, pair in enumerate(PAIRS)}

_GAP = "[\\s,;\"'\u2018\u2019\u201c\u201d\u200b\ufeff]"
_NUMBER = f"{_GAP}*+(?:(?P<number>[0-9]++)[.):]?{_GAP}++)?"
_PAIR = f"(?P<opponent>[ABCabc])(?P<between>{_GAP}*+)(?P<hint>[XYZxyz])"
_LETTER = "[ABCXYZabcxyz]"

_BLANK = re.compile(f"{_GAP}*+(?:```{_GAP}*+)?")
_ROUND = re.compile(_NUMBER + _PAIR)
_NEXT_CELL = re.compile("[,;]\t?|\t")
_STARTS_CELL = re.compile(f"{_GAP}*?[,;\t]")
_WORTH_A_LOOK = re.compile(f'"|\\b{_LETTER}{{1,2}}\\b')  # Spares most notes the full check.
_LONE_PIECE = re.compile(f"{_GAP}*+(?:{_LETTER}|[ABCabc][XYZxyz]){_GAP}*+")
_SEPARATED_PAIR = re.compile(f"(?<!\\w)[ABCabc]{_GAP}++[XYZxyz](?!\\w)")
_TWO_ROUNDS = re.compile(f"(?:[ABCabc]{_GAP}*+[XYZxyz]\\W*+){{2}}")
_SWAPPED = re.compile(f"(?<!\\w)[XYZxyz]{_GAP}*+[ABCabc](?!\\w)")
_OPEN_QUOTE = re.compile('[,;\t] *"[^"]*+$')
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")


class BadLine(Exception):
    """A line that is neither blank nor a round. The message is the cause."""


def read_line(line: str, margin: int | None = None) -> int:
    """Read a line without its line end, or raise BadLine. For `margin`, see `margin_of`."""
    if len(line) > MAX_LINE:
        raise BadLine(_cause(line))
    found = _ROUND.match(line)
    if not found and _BLANK.fullmatch(line):
        return NO_ROUND
    if margin and not line[0].isalnum():
        cells = _NEXT_CELL.split(line)
        if not any(map(_words, cells[:margin])):
            if _holds_piece(cells):
                raise BadLine(
                    f"{quote(line)} stands to the right of the guide's columns; "
                    "move it if it is a round, or delete it if it is working"
                )
            return NO_ROUND + IGNORED
    if not found:
        raise BadLine(_cause(line))
    pair, rest = _CODES[(found["opponent"] + found["hint"]).upper()], line[found.end() :]
    if _BLANK.fullmatch(rest):
        return pair
    if not _STARTS_CELL.match(rest):
        raise BadLine(_cause(line))
    if _WORTH_A_LOOK.search(rest):
        _check_cells(found, rest)
    return pair + IGNORED


def _check_cells(found: re.Match[str], rest: str) -> None:
    """Raise BadLine if the cells after a round could hide another."""
    line, cells = found.string, _NEXT_CELL.split(rest)[1:]
    letters = [[letter.upper()] for letter in found.group("opponent", "hint")]
    split_again = [_words(cell.upper()) for cell in cells[:2]] == letters
    if split_again and not _NEXT_CELL.search(found["between"]):
        cells = cells[2:]
    if _holds_piece(list(takewhile(_words, cells))):
        raise BadLine(f"more than one round on the line, or part of another: {quote(line)}")
    if line.count('"') % 2 and _OPEN_QUOTE.search(rest):
        raise BadLine(f"a quoted cell runs on to the next line; keep it on one: {quote(line)}")


def check_heading(line: str, cause: BadLine) -> None:
    """Raise BadLine unless this line, no round for that cause, is safe to skip as a heading."""
    body = _body(line)
    if len(line) > MAX_LINE or _CONTROL.search(line):
        raise cause
    if _SEPARATED_PAIR.search(line) or _TWO_ROUNDS.match(body) or _SWAPPED.match(body):
        raise cause
    start = "".join(_words(body)[:2])
    if (
        _holds_piece(_NEXT_CELL.split(line))
        or re.match("[ABCabc].?[XYZxyz]", body)
        or (len(start) <= 3 and re.search(_LETTER, start))
    ):
        raise BadLine(f"a header or a damaged round, so delete it or mend it: {cause}")


def margin_of(first_round: str) -> int | None:
    """In a table with room beside the guide, how many cells from the left that room starts.

    A lookup table there can reach past the guide, and those rows must not pass for rounds.
    """
    found = _ROUND.match(first_round)
    assert found
    margin = len(_NEXT_CELL.split(found[0])) + 1
    return margin if len(_NEXT_CELL.split(first_round)) > margin else None


def looks_like_counts(rounds: list[str], headings: list[str]) -> bool:
    """Whether these lines, among which no pair repeats, could be a table of counts."""
    matches = [found for line in rounds if (found := _ROUND.match(line))]
    cells_hold_numbers = all(
        any(re.fullmatch(f"{_GAP}*[0-9.]+%?{_GAP}*", cell) for cell in _NEXT_CELL.split(rest))
        for rest in (found.string[found.end() :] for found in matches)
    )
    columns = _words(headings[-1].lower()) if headings else []
    if cells_hold_numbers and {"count", "counts", "freq", "frequency", "size"} & {*columns}:
        return True
    numbers = [int(found["number"][-18:]) for found in matches if found["number"]]
    if len(numbers) < len(matches):
        return cells_hold_numbers
    if len(numbers) == 1:
        return numbers[0] > 1
    return any(after != before + 1 for before, after in pairwise(numbers))


def looks_like_runs(rounds: list[str]) -> bool:
    """Whether these lines, in which a pair comes back, could be `uniq -c` of an unsorted guide."""
    matches = [re.fullmatch(f" +([0-9]{{1,9}}) {_PAIR}", line) for line in rounds]
    runs = [(int(found[1]), found["opponent"] + found["hint"]) for found in matches if found]
    return (
        len(runs) == len(rounds)
        and all(before[1] != after[1] for before, after in pairwise(runs))
        and any(before[0] >= after[0] for before, after in pairwise(runs))
    )


def _words(text: str) -> list[str]:
    return [word for word in re.split(f"{_GAP}+", text) if word]


def _body(line: str) -> str:
    """The line without its indent and row number."""
    return re.sub(f"^{_NUMBER}", "", line)


def _holds_piece(cells: list[str]) -> bool:
    """Whether these cells hold a round or half of one."""
    return any(map(_LONE_PIECE.fullmatch, cells)) or bool(_SEPARATED_PAIR.search(",".join(cells)))


def _cause(line: str) -> str:
    """Say what is wrong with a line that the grammar does not accept."""
    shown = quote(line)
    if _CONTROL.search(line):
        return f"binary data, not text in UTF-8 or in UTF-16 with a byte-order mark: {shown}"
    if len(line) > MAX_LINE:
        return f"longer than {MAX_LINE:,} characters, and a guide has one round a line: {shown}"
    if "\ufffd" in line:
        return f"not a round: {shown} holds bytes that are not UTF-8; save the file as UTF-8"
    body = _body(line)
    if _TWO_ROUNDS.match(body):
        return f"more than one round on the line: {shown}"
    if _ROUND.match(line):
        return f"text follows the two letters with no comma or tab before it: {shown}"
    if _SWAPPED.search(body):
        return f"the columns look swapped, as A, B or C must come first: {shown}"
    if _SEPARATED_PAIR.search(body):
        return f"only a row number may come before the two letters: {shown}"
    words = _words(body)
    if len(words) == 1 and re.fullmatch(_LETTER, words[0]):
        return f"one letter where two are needed: {shown}"
    letters = words[0] if words and len(words[0]) == 2 else "".join(words[:2])
    if len(letters) != 2:
        return f'not a round such as "A Y": {shown}'
    if letters[0] not in "ABCabc":
        return f"{printable(letters[0])} is not A, B or C in {shown}"
    return f"{printable(letters[1])} is not X, Y or Z in {shown}"
