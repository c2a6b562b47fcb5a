"""Read a block of lines quickly, by asking the grammar about each kind of line just once."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..frames import count
from ..labels import Codes
from ..rules import PAIRS, Grid
from .grammar import MAX_LINE, BadLine, read_line

LINE = re.compile(rb"([^\r\n]*+)(?:\r\n?|\n)")
REFUSED = 127

# Row numbers make every line different. With each digit set to 0, there are few kinds again.
_ZERO_DIGITS = bytes.maketrans(b"123456789", b"000000000")
_PLAIN = bytes.maketrans(b"abcxyz\r\t", b"ABCXYZ\n ")
_SET_PAIR = [
    bytes.maketrans(b"ABCXYZabcxyz", (letters + letters.lower()).encode())
    for letters in (pair[0] * 3 + pair[-1] * 3 for pair in PAIRS)
]


class Batch(NamedTuple):
    """Some rounds in order. `keys` holds the value that stands for each of the nine pairs."""

    values: NDArray[Any]
    counts: Grid
    keys: NDArray[Any] | None = None  # None: the values are pair codes already.

    def pairs(self) -> Codes:
        """The pair code of each round."""
        if self.keys is None:
            return self.values
        pairs = np.zeros(len(self.values), np.int8)
        for pair, key in enumerate(self.keys[1:], 1):
            pairs += (self.values == key).view(np.int8) * np.int8(pair)
        return pairs


def read_regular(block: bytes, margin: int | None) -> tuple[Batch, int] | None:
    """The rounds and the number of lines of a block, if it is regular enough for NumPy."""
    if batch := _alike(block, margin) or _alike(block.translate(_ZERO_DIGITS), margin):
        return batch, len(batch.values)
    if margin is None and (batch := _spaced(block)):
        lines = block.count(b"\n")
        if b"\r" in block:
            lines += block.count(b"\r") - block.count(b"\r\n")
        return batch, lines
    return None


def read_each(block: bytes, margin: int | None) -> Codes:
    """What the grammar makes of each line of any block, with REFUSED for a bad one."""
    lines = block.translate(_ZERO_DIGITS).splitlines()
    verdicts = {line: _verdict(line, margin) for line in set(lines)}
    return np.frombuffer(bytes(map(verdicts.__getitem__, lines)), np.int8)


def _verdict(line: bytes, margin: int | None) -> int:
    try:
        return read_line(line.decode(), margin)
    except BadLine:
        return REFUSED


@lru_cache(maxsize=64)
def _nine_like(line: bytes, margin: int | None) -> list[bytes] | None:
    """This line with each pair of letters in turn, if the grammar reads all nine as just that."""
    nine = [line.translate(table) for table in _SET_PAIR]
    verdicts = [_verdict(line.rstrip(b"\r\n"), margin) for line in nine]
    return nine if verdicts == list(range(9)) else None


def _alike(block: bytes, margin: int | None) -> Batch | None:
    """Read a block whose lines differ from its first only in the two letters."""
    first = LINE.match(block)
    if not first or len(block) % (width := first.end()):
        return None
    if not (nine := _nine_like(first[0], margin)):
        return None
    rounds = len(block) // width
    if width == 4:
        # A line is one 32-bit word. If the nine counts add up, every byte has been checked.
        words, keys = np.frombuffer(block, np.uint32), np.frombuffer(b"".join(nine), np.uint32)
        counts = count(words, keys)
        return Batch(words, counts, keys) if counts.sum() == rounds else None
    # Taking away the "A X" line must leave 0, 1 or 2 at the letters and 0 everywhere else.
    low, high = np.frombuffer(nine[0], np.uint8), np.frombuffer(nine[8], np.uint8)
    above = np.frombuffer(block, np.uint8) - np.frombuffer(nine[0] * rounds, np.uint8)
    if (above > np.frombuffer((high - low).tobytes() * rounds, np.uint8)).any():
        return None
    opponent, hint = np.flatnonzero(high - low)
    pairs = (above[opponent::width].copy() * 3 + above[hint::width].copy()).view(np.int8)
    return Batch(pairs, count(pairs))


def _spaced(block: bytes) -> Batch | None:
    """Read a block of bare rounds with uneven spaces, blank lines, mixed case or line ends."""
    plain = block.translate(_PLAIN)
    if b" " * (MAX_LINE // 4) in plain:
        return None  # Without its spaces, a line that is too long would pass.
    data = np.frombuffer(b"\n" + plain.translate(None, b" "), np.uint8)
    is_end = data == ord("\n")
    bare = data[1:][~(is_end[1:] & is_end[:-1])].tobytes()
    return _alike(bare, None) if bare[2:3] == b"\n" else None
