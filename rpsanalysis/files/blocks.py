"""Read a block of lines quickly, by asking the grammar about each kind of line just once."""

import re
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..codes import Codes
from ..guides import count
from ..rules import PAIRS, Grid
from . import grammar
from .grammar import MAX_LINE, NO_ROUND, Columns
from .lookalikes import MAX_ASIDES

_LINE = re.compile(rb"([^\r\n]*+)(?:\r\n?|\n)")

# A line's verdict is its pair code or NO_ROUND, plus these flags.
_IGNORED, _DOUBTFUL = 16, 32
_PLAIN = bytes.maketrans(b"abcxyz\r\t", b"ABCXYZ\n ")
_SET_PAIR = [
    bytes.maketrans(b"ABCXYZabcxyz", (letters + letters.lower()).encode())
    for letters in (pair[0] * 3 + pair[-1] * 3 for pair in PAIRS)
]


class Rounds(NamedTuple):
    """What one block holds. Lines are given by their place in it, from 0."""

    counts: Grid
    pairs: Codes  # In order. May be empty if only the counts were asked for.
    lines: int
    last: dict[int, bytes]  # The last ten rounds.
    ignored: int = 0  # How many lines have cells that were ignored.
    first_ignored: tuple[int, bytes] = (0, b"")
    doubtful: tuple[tuple[int, bytes], ...] = ()  # Lines that do not read, or hold a second piece.


def read_block(block: bytes, columns: Columns, with_pairs: bool) -> Rounds:
    """Read whole lines by the fastest route that is sure of them."""
    rounds = _alike(block, columns, with_pairs)
    if not rounds:
        zeroed = _with_zero_digits(block)
        rounds = _alike(zeroed, columns) or _unevenly_spaced(zeroed, columns)
    if not rounds:
        kinds = _without_prose(zeroed, columns)
        rounds = _alike(kinds, columns) or _line_by_line(kinds, columns, block)
    if rounds.ignored:
        at = rounds.first_ignored[0]
        rounds = rounds._replace(first_ignored=(at, line_of(block, at)[1]))
    return rounds


def line_of(block: bytes, place: int) -> re.Match[bytes]:
    """One line of a block, counted from 0. Its text is group 1."""
    return next(islice(_LINE.finditer(block), place, None))


def _verdict(text: bytes, columns: Columns) -> int:
    line = grammar.read_line(text.decode(errors="replace"), columns)
    if line is None:
        return NO_ROUND + _DOUBTFUL
    if not line.ignored:
        return line.pair
    return line.pair + _IGNORED + _DOUBTFUL * bool(grammar.pieces_beside(line, columns))


def _line_by_line(kinds: bytes, columns: Columns, block: bytes) -> Rounds:
    lines = kinds.splitlines()
    by_kind = {line: _verdict(line, columns) for line in set(lines)}
    verdicts = np.frombuffer(bytes(map(by_kind.__getitem__, lines)), np.int8)
    with_round = np.flatnonzero(verdicts % np.int8(_IGNORED) != NO_ROUND)
    pairs, ignored = verdicts[with_round] % np.int8(_IGNORED), (verdicts & _IGNORED) > 0
    doubtful = np.flatnonzero(verdicts & _DOUBTFUL)[: MAX_ASIDES + 1].tolist()
    as_written = block.splitlines() if doubtful else []
    return Rounds(
        count(pairs),
        pairs,
        len(lines),
        last={at: lines[at] for at in with_round[-10:].tolist()},
        ignored=int(ignored.sum()),
        first_ignored=(int(ignored.argmax()), b""),
        doubtful=tuple((at, as_written[at]) for at in doubtful),
    )


@lru_cache(maxsize=64)
def _nine_like(line: bytes, columns: Columns) -> tuple[list[bytes], bool] | None:
    """This line with each pair in turn, if all nine read so, and whether cells are ignored."""
    nine = [line.translate(table) for table in _SET_PAIR]
    flags = {_verdict(like.rstrip(b"\r\n"), columns) - pair for pair, like in enumerate(nine)}
    letters = sum(a != b for a, b in zip(nine[0], nine[8], strict=True))
    return (nine, _IGNORED in flags) if letters == 2 and flags in ({0}, {_IGNORED}) else None


def _alike(block: bytes, columns: Columns, with_pairs: bool = True) -> Rounds | None:
    """Read a block whose lines differ from its first only in the two letters."""
    first = _LINE.match(block)
    if not first or len(block) % (width := first.end()) or width > MAX_LINE:
        return None
    if not (like := _nine_like(first[0], columns)):
        return None
    (nine, ignored), lines = like, len(block) // width
    last = dict(enumerate(block[-10 * width :].splitlines(), max(lines - 10, 0)))
    if width == 4 + first[0].endswith(b"\r\n") and nine[0][1] == nine[8][1]:
        # A line starts with one 32-bit word. If the counts add up, every byte has been checked.
        words = np.ascontiguousarray(np.ndarray(lines, "<u4", block, strides=(width,)))
        keys = np.frombuffer(b"".join(line[:4] for line in nine), "<u4").reshape(3, 3)
        counts = _count_words(words, keys.T).T if columns.swapped else _count_words(words, keys)
        ends = lines if width == 4 else np.count_nonzero(np.frombuffer(block, "u1") == ord("\n"))
        if counts.sum() < lines or ends < lines:
            return None
        pairs = _pairs_of_words(words, keys) if with_pairs else np.zeros(0, np.int8)
        return Rounds(counts, pairs, lines, last)
    # Taking away the "A X" line must leave 0, 1 or 2 at the letters and 0 everywhere else.
    span = np.frombuffer(nine[8], np.uint8) - np.frombuffer(nine[0], np.uint8)
    above = np.frombuffer(block, np.uint8) - np.frombuffer(nine[0] * lines, np.uint8)
    if (above > np.frombuffer(span.tobytes() * lines, np.uint8)).any():
        return None
    opponent, hint = sorted(np.flatnonzero(span), reverse=columns.swapped)
    pairs = (above[opponent::width].copy() * 3 + above[hint::width].copy()).view(np.int8)
    return Rounds(count(pairs), pairs, lines, last, lines * ignored)


def _pairs_of_words(words: NDArray[Any], keys: NDArray[Any]) -> Codes:
    above = words - keys[0, 0]
    left, right = above.astype(np.int8), (above >> 16).astype(np.int8)
    opponent, hint = (left, right) if keys[1, 0] - keys[0, 0] == 1 else (right, left)
    return np.asarray(opponent * np.int8(3) + hint)


def _count_words(words: NDArray[Any], keys: NDArray[Any]) -> Grid:
    """How often each key occurs. Each half of a word has one letter, so six comparisons do."""
    if len(words) < 20_000:  # Packing bits does not pay on so few.
        return count(words, keys.flat)
    left = _where_equal(words, keys[:, 0])
    right = _where_equal(words >> 16, keys[0] >> 16)
    return np.asarray(
        np.bitwise_count(left[:, None] & right).sum(axis=2, dtype=np.uint32), np.int64
    )


def _where_equal(words: NDArray[Any], three: NDArray[Any]) -> NDArray[np.uint64]:
    """For each of three keys, a bit for each word: whether their lower halves are equal."""
    equal = np.packbits(words.astype(np.uint16) == three.astype(np.uint16)[:, None], axis=1)
    padding = np.zeros((3, -equal.shape[1] % 8), np.uint8)
    return np.concatenate([equal, padding], axis=1).view(np.uint64)


def _unevenly_spaced(block: bytes, columns: Columns) -> Rounds | None:
    """Read a block of bare rounds with uneven spaces, blank lines, mixed case or line ends."""
    if columns.place:
        return None  # In a table, a tab is more than a space.
    plain = block.translate(_PLAIN)
    if b" " * (MAX_LINE // 4) in plain:
        return None  # Without its spaces, a line that is too long would pass.
    data = np.frombuffer(b"\n" + plain.translate(None, b" "), np.uint8)
    is_end = data == ord("\n")
    bare = data[1:][~(is_end[1:] & is_end[:-1])].tobytes()
    if bare[2:3] != b"\n" or not (rounds := _alike(bare, columns)):
        return None
    lines = block.count(b"\n")
    if b"\r" in block:
        lines += block.count(b"\r") - block.count(b"\r\n")
    return rounds._replace(lines=lines)


def _with_zero_digits(block: bytes) -> bytes:
    """Row numbers make every line different. With each digit set to 0, there are few kinds."""
    data = np.frombuffer(block, np.uint8)
    digit = data - np.uint8(ord("0"))
    digit *= digit < 10
    return bytes(np.subtract(data, digit, out=digit))


def _without_prose(block: bytes, columns: Columns) -> bytes:
    """The block with each stretch of ordinary words cut down to "w", so that notes are alike."""
    data = np.frombuffer(b"\n\n" + block + b"\n\n", np.uint8)
    ends = np.flatnonzero((data == ord("\n")) | (data == ord("\r")))
    if np.diff(ends).max() > MAX_LINE:
        return block
    place = (data | 32) - np.uint8(ord("a"))
    letter = place < 26
    in_word = letter | (data == ord("0"))
    # Prose is a word with a letter that no round has, or with a letter among three characters.
    core = letter & (place - np.uint8(3) < 20)
    core[1:-1] |= (
        in_word[:-2] & in_word[1:-1] & in_word[2:] & (letter[:-2] | letter[1:-1] | letter[2:])
    )
    if not block.isascii():
        core |= _other_scripts(data)
    prose = core.copy()
    prose[1:-1] |= in_word[1:-1] & (core[:-2] | core[2:])
    if columns.delimiter != " ":
        prose[1:-1] |= (data[1:-1] == ord(" ")) & prose[:-2] & prose[2:]
    keep = ~(prose[2:-2] & prose[1:-3])
    return np.where(prose, np.uint8(ord("w")), data)[2:-2][keep].tobytes()


def _other_scripts(data: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """The bytes of accented, Cyrillic, Chinese and suchlike letters. No gap is among them."""
    found = ((data >= 0xC3) & (data <= 0xDF)) | ((data >= 0xE4) & (data <= 0xED))
    for _ in range(2):  # In UTF-8, up to two bytes from 0x80 to 0xBF follow the first.
        found[1:] |= found[:-1] & (data[1:] >> 6 == 2)
    return found
