"""Note how a file ends its lines, since most solvers work on their owner's file and no other."""

import re
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from . import workbooks

_NEWLINE = re.compile(rb"\r\n|\r|\n")
_START, _END = 400_000, 100  # Bytes that are kept. A checksum of all would slow a large file.


class LineEnds(NamedTuple):
    """What ends a line, and how many of those follow the last round."""

    newline: str = "\n"
    at_the_end: int = 1

    @classmethod
    def of(cls, data: bytes) -> Self:
        """The line ends in a file's bytes."""
        text = data.replace(b"\0", b"")  # As UTF-16 has beside each letter.
        first = _NEWLINE.search(text)
        last = text[len(text.rstrip(b"\r\n")) :]
        return cls(first[0].decode() if first else "\n", len(_NEWLINE.findall(last[-_END:])))


class SavedForm:
    """A file's line ends, and enough to tell whether some text is that very file."""

    def __init__(self) -> None:
        self._start, self._end, self._size = b"", b"", 0

    def watch(self, chunks: Iterator[Any]) -> Iterator[Any]:
        """The same chunks, of which it keeps the start and the end."""
        for chunk in chunks:
            if len(self._start) < _START:
                self._start += _as_bytes(chunk[: _START - len(self._start)])
            self._end = (self._end + _as_bytes(chunk[-_END:]))[-_END:]
            self._size += len(chunk)
            yield chunk

    def as_attrs(self) -> dict[str, Any]:
        """What a guide keeps of its file. These are plain values, as pandas saves them in JSON."""
        is_text = not self._start.startswith(workbooks.SIGNATURE)
        ends = list(LineEnds.of(self._start + self._end)) if is_text else None
        return {"line_ends": ends, "size": self._size, "checksum": zlib.crc32(self._start)}


def is_the_file(text: str, saved_as: dict[str, Any]) -> bool:
    """Whether this plain text is what a file with these attrs held."""
    checksum = zlib.crc32(text[:_START].encode())
    return (len(text), checksum) == (saved_as["size"], saved_as["checksum"])


def _as_bytes(piece: bytes | str) -> bytes:
    return piece.encode(errors="replace") if isinstance(piece, str) else piece
