"""Turn a path or an open file into blocks of whole lines in UTF-8."""

import codecs
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import Any, Protocol, TypeAlias

import webencodings

from .causes import Refusal
from .grammar import MAX_LINE

BLOCK_SIZE = 1 << 21


class Readable(Protocol):
    """An open file, in text or binary mode."""

    def read(self, size: int, /) -> Any: ...


Source: TypeAlias = str | os.PathLike[str] | Readable


def name_of(source: Source) -> str:
    """What to call a source in a message or a table."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else "<text>"


def is_large_file(source: Source) -> bool:
    """Whether this is a file on disk that is worth a second thread. A pipe could stall one."""
    if not isinstance(source, str | os.PathLike):
        return False
    return os.path.getsize(os.path.expanduser(source)) > 4 * BLOCK_SIZE


def read_chunks(source: Source) -> Iterator[Any]:
    """The contents as they are stored, piece by piece."""
    try:
        with ExitStack() as stack:
            if isinstance(source, str | os.PathLike):
                source = stack.enter_context(open(os.path.expanduser(source), "rb"))
            while chunk := source.read(BLOCK_SIZE):
                yield chunk
    except IsADirectoryError:
        raise Refusal("this is a folder, not a guide") from None
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        hint = " (for pasted text, use parse_guide)" if "\n" in name_of(source) else ""
        raise Refusal(f"{'no such file' if missing else error.strerror or error}{hint}") from None
    except UnicodeError as error:
        raise Refusal(f"{error}; pass the path, or open it in binary mode") from None


def as_utf8(first: bytes | str, rest: Iterator[Any]) -> Iterable[bytes]:
    """The chunks in UTF-8. Most files are that already, and decoding would double their time."""
    texts = chain([first], rest)
    if isinstance(first, bytes):
        if webencodings.decode(first[:4], "utf-8")[1].name == "utf-8":
            return chain([first.removeprefix(codecs.BOM_UTF8)], rest)
        texts = webencodings.iter_decode(texts, "utf-8")[0]
    return (str(text).encode(errors="replace") for text in texts)


def whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Blocks that each end with a line end, never between a CR and its LF."""
    rest = b""
    for data in chunks:
        end = data.rfind(b"\n") + 1
        if not end:
            data, rest = rest + data, b""
        end = max(end, data.rfind(b"\r", end, -1) + 1)
        if end:
            yield rest + memoryview(data)[:end] if rest else data[:end]  # One copy at most.
        rest = data[end:]
        if len(rest) > 4 * MAX_LINE + 1:
            break  # Too long in any script: the grammar will refuse it, so read no further.
    if rest:
        yield rest + b"\n"
