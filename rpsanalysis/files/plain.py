"""Stream a plain list: headings, and then only blank lines and rounds, which may be numbered."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import numpy as np
import pandas as pd

from ..codes import Codes
from ..count_detection import ROWS_CHECKED, Numbers, find_counts
from . import causes
from .blocks import MAX_HEADINGS
from .causes import Refusal
from .cells import BLANK, SWAPPED, TEXT, kind_of
from .sources import whole_lines

_PIECE = 1 << 16  # Bytes. Larger temporary arrays cost page faults in a new process.
_LINE = re.compile(rb"([^\r\n]*+)(?:\r\n?|\n)")
_AS_DOWNLOADED = re.compile(rb"[ABCabc][ ,;|\t][XYZxyz]\r?\n")
# A delimiter before the round, or a tab after it, would make this a row of a table.
_PLAIN = re.compile(r"""[\s"'\ufeff]*+(?:[0-9]++(?:\.0++)?[.):"]? [ "]*+)?([A-Za-z].*+)(?<!\t)""")
_UNIQ = re.compile(rb"[ 0-9]{7} . .")  # How GNU's `uniq -c` writes a line.
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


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
        _refuse_counts(body.splitlines(), kinds)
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
    pieces = whole_lines(chunk[at : at + _PIECE] for at in range(0, len(chunk), _PIECE))
    return np.concatenate([_kinds_of_uneven_lines(piece) for piece in pieces])


def _kinds_of_uneven_lines(chunk: bytes) -> Codes:
    if (found := _by_line_endings(chunk)) is not None:
        return found
    lines = chunk.translate(_DIGITS_TO_ZERO).splitlines()  # Leaves few distinct lines to judge.
    kinds = {line: _kind_of_line(line) for line in set(lines)}
    return np.frombuffer(bytes(map(kinds.__getitem__, lines)), np.int8)


def _by_line_endings(chunk: bytes) -> Codes | None:
    """The kinds, if each line fits in eight bytes but for the first digits of its row number."""
    text = np.frombuffer(bytes(7) + chunk, np.uint8)
    digits = text - np.uint8(ord("0"))
    text = text - digits * (digits < 10)  # Every digit becomes 0.
    ends = np.flatnonzero(text == ord("\n"))
    # Read each line's last eight bytes as one number, and shift out those of earlier lines.
    words = np.ndarray(len(chunk), "<u8", text, strides=1)[ends - 7]
    words >>= ((8 - np.diff(ends, prepend=6)).clip(0) * 8).astype(np.uint64)
    zeros_kept = np.count_nonzero(words.view(np.uint8) == ord("0"))
    zeros_cut = np.count_nonzero(text == ord("0")) - zeros_kept
    codes, distinct = pd.factorize(words, size_hint=64)
    lines = [word.to_bytes(8, "little").rstrip(b"\0") for word in distinct.tolist()]
    bytes_cut = len(chunk) - np.array([len(line) for line in lines], np.intp)[codes].sum()
    if bytes_cut != zeros_cut or not chunk.endswith(b"\n"):
        return None
    if any(len(line.splitlines()) > 1 or (len(line) == 8 and line[:1] != b"0") for line in lines):
        return None  # A lone CR ends a line too, and a number must keep a digit.
    return np.array([_kind_of_short_line(line) for line in lines], np.int8)[codes]


@lru_cache(1024)
def _kind_of_short_line(line: bytes) -> int:
    return _kind_of_line(line.splitlines()[0])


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


def _refuse_counts(lines: list[bytes], kinds: Codes) -> None:
    """Raise Refusal if the rounds' numbers are not row numbers but counts, as from `uniq -c`."""
    head = np.flatnonzero(kinds != BLANK)[:ROWS_CHECKED]
    values = [float(found[0]) if (found := re.search(b"[0-9]+", lines[at])) else 1.0 for at in head]
    numbers = Numbers("count" if _UNIQ.fullmatch(lines[0]) else None, values, leads=True)
    if find_counts(kinds[kinds != BLANK], [numbers]):
        raise Refusal(causes.counts(lines[0].decode(), "they do not number the rows"))
