"""Stream a plain list: headings, and then only blank lines and rounds, which may be numbered."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..codes import Codes
from ..count_detection import ROWS_CHECKED, Column, find_counts
from . import causes
from .blocks import MAX_HEADINGS
from .causes import Refusal
from .cells import BLANK, SWAPPED, TEXT, kind_of
from .sources import whole_lines

_LINES_AT_ONCE = 10_000  # Larger temporary arrays cost page faults in a new process.
_MIXER = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio.
_UNMIXER = pow(_MIXER, -1, 2**64)
_LINE = re.compile(rb"([^\r\n]*+)(?:\r\n?|\n)")
_AS_DOWNLOADED = re.compile(rb"[ABCabc][ ,;|\t][XYZxyz]\r?\n")
# A delimiter before the round, or a tab after it, would make this a row of a table.
_PLAIN = re.compile(r"""[\s"'\ufeff]*+(?:[0-9]++(?:\.0++)?[.):"]? [ "]*+)?([A-Za-z].*+)(?<!\t)""")
_LONG_LINE = re.compile(rb"[^\n]{9}")
_UNIQ = re.compile(rb"[ 0-9]{7} . .")  # How GNU's `uniq -c` writes a line.


def plain_list(opening: bytes, rest: Iterator[bytes], notes: list[str]) -> Iterator[Codes] | None:
    """The rounds, chunk by chunk, or None if the opening is not that of a plain list."""
    headings: dict[int, str] = {}
    for number, line in enumerate(_LINE.finditer(opening), 1):
        if (kind := _kind_of_line(line[1])) == TEXT:
            headings[number] = line[1].decode(errors="replace")
            if len(headings) > MAX_HEADINGS:
                return None
        elif kind != BLANK:
            break
    else:
        return None
    if any(causes.not_a_heading(text, text, line[1].isupper()) for text in headings.values()):
        return None
    body = opening[line.start() :]
    if (kinds := _kinds_of_lines(body)).max() == TEXT:
        return None
    if re.search(b"[0-9]", line[1]):
        _refuse_counts(body.splitlines(), kinds, list(headings.values()))
    notes += [causes.heading_note(*heading) for heading in headings.items()]
    return chain([kinds[kinds != BLANK]], _stream(rest, number + len(kinds)))


def _stream(chunks: Iterator[bytes], next_line: int) -> Iterator[Codes]:
    for chunk in chunks:
        kinds = _kinds_of_lines(chunk)
        if (highest := kinds.max()) == TEXT:
            text = chunk.splitlines()[kinds.argmax()].decode(errors="replace")
            raise Refusal(causes.not_a_round(text, text), next_line + int(kinds.argmax()))
        next_line += len(kinds)
        yield kinds[kinds != BLANK] if highest == BLANK else kinds


def _kinds_of_lines(chunk: bytes) -> Codes:
    if (pairs := _as_words(chunk)) is not None:
        return pairs
    size = _LINES_AT_ONCE * 1000 // (1 + chunk.count(b"\n", 0, 1000))
    pieces = whole_lines(chunk[at : at + size] for at in range(0, len(chunk), size))
    return np.concatenate([_kinds_of_uneven_lines(piece) for piece in pieces])


def _kinds_of_uneven_lines(chunk: bytes) -> Codes:
    """Judge each distinct line once. There are few, once all the digits are 0."""
    text = np.frombuffer(chunk, np.uint8)
    digits = text - np.uint8(ord("0"))
    chunk = (text - digits * (digits < 10)).tobytes()
    if (words := _line_words(chunk)) is None:
        words = _line_words(_squeezed(chunk))
    if words is not None:
        return _kinds_of_words(words)
    lines = chunk.splitlines()
    kinds = {line: _kind_of_line(line) for line in set(lines)}
    return np.frombuffer(bytes(map(kinds.__getitem__, lines)), np.int8)


def _squeezed(chunk: bytes) -> bytes:
    """With one space or 0 for each run of them, which changes no line's kind."""
    text = np.frombuffer(chunk, np.uint8)
    repeats = (text[:-1] == text[1:]) & ((text[1:] == ord(" ")) | (text[1:] == ord("0")))
    return text[:-1].compress(~repeats).tobytes() + chunk[-1:]


def _line_words(chunk: bytes) -> NDArray[np.uint64] | None:
    """Each line as one 64-bit number, if all fit. That is far quicker than splitting them."""
    if b"\0" in chunk or _LONG_LINE.match(chunk) or _has_lone_cr(chunk):
        return None
    ends = np.flatnonzero(np.frombuffer(chunk, np.uint8) == ord("\n"))
    lengths = np.diff(ends, prepend=-1) - 1
    if lengths.max() > 8:
        return None
    # Read the eight bytes before each line end, and shift out those of earlier lines.
    words = np.ndarray(len(chunk), "<u8", bytes(8) + chunk, strides=1).take(ends)
    return np.asarray(words >> ((8 - lengths) * 8).view(np.uint64), np.uint64)


def _has_lone_cr(chunk: bytes) -> bool:
    return b"\r" in chunk and chunk.count(b"\r") > chunk.count(b"\r\n")


def _kinds_of_words(words: NDArray[np.uint64]) -> Codes:
    # Words that differ only in a middle byte collide in pandas' hash table. Multiplying by an odd
    # number spreads the difference, and can be undone.
    codes, mixed = pd.factorize(words * np.uint64(_MIXER), size_hint=64)
    distinct = mixed * np.uint64(_UNMIXER)
    return np.array(list(map(_kind_of_word, distinct.tolist())), np.int8).take(codes)


@lru_cache(1024)
def _kind_of_word(word: int) -> int:
    return _kind_of_line(word.to_bytes(8, "little").rstrip(b"\0\r"))


def _kind_of_line(line: bytes) -> int:
    """Its pair code, BLANK, or TEXT for anything else."""
    text = line.decode(errors="replace")
    if (found := _PLAIN.fullmatch(text)) and (kind := kind_of(found[1])) < SWAPPED:
        return kind
    return BLANK if kind_of(text) == BLANK else TEXT


def _as_words(chunk: bytes) -> Codes | None:
    """The pairs, if every line is like "A Y" with the same case, gap and line end."""
    first = _AS_DOWNLOADED.match(chunk)
    if not first or len(chunk) % (width := first.end()):
        return None
    if width == 5 and chunk[4::5] != b"\n" * (len(chunk) // 5):
        return None
    # Read four bytes of each line as one number, and subtract the number of "A X". That leaves the
    # opponent's code in the low half and the hint's in the high half, or else a half above 2.
    lowest = first[0][:4].translate(bytes.maketrans(b"BCYZbcyz", b"AAXXaaxx"))
    words = np.ndarray(len(chunk) // width, "<u4", chunk, strides=width)
    codes = words - np.frombuffer(lowest, "<u4")
    if codes.view(np.uint16).max() > 2:
        return None
    codes *= np.uint32((3 << 24) + (1 << 8))  # Puts 3 * opponent + hint into the top byte.
    codes >>= np.uint32(24)
    return np.asarray(codes, np.int8)


def _refuse_counts(lines: list[bytes], kinds: Codes, headings: list[str]) -> None:
    """Raise Refusal if the rounds' numbers are not row numbers but counts."""
    pairs, head = kinds[kinds != BLANK], np.flatnonzero(kinds != BLANK)[:ROWS_CHECKED]
    values = [float(found[0]) if (found := re.search(b"[0-9]+", lines[at])) else 1.0 for at in head]
    words = " ".join(headings[-1:]).lower().replace('"', "").split()
    is_like_uniq = _UNIQ.fullmatch(lines[0])
    if len(words) == 3 and not is_like_uniq:  # One for each column.
        name = words[0]
    else:
        # `uniq -c` writes its counts in this place, and never has two neighbours alike.
        is_numbered = values[0] <= 1 and (np.diff(values) == 1).all() and not is_like_uniq
        name = "" if is_numbered or (pairs[1:] == pairs[:-1]).any() else "count"
    if find_counts(pairs, [Column(name, values, values, on_the_right=False)]):
        raise Refusal(causes.counts([1], "it does not number the rows"))
