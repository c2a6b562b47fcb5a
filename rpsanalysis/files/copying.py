"""Keep a guide's bytes while it is read, since a pipe cannot be read twice."""

from typing import IO

from .sources import Source, name_of, read_chunks


class Copying:
    """A source that writes whatever is read from it to `copy`."""

    def __init__(self, source: Source, copy: IO[bytes]) -> None:
        self.name, self._chunks, self._copy = name_of(source), read_chunks(source), copy

    def read(self, size: int, /) -> bytes:
        chunk: bytes = next(self._chunks, b"")
        self._copy.write(chunk)
        return chunk
