"""Turn a path or an open file into chunks of whole lines in UTF-8."""

import codecs
import errno
import glob
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import Any, Protocol

import webencodings

from .causes import Refusal

CHUNK_SIZE = 1 << 19  # Small enough to stay in the processor's cache.
MAX_LINE = 500_000  # Bytes.
_FOR_MANY = (
    'to score several guides, use summarize_files(glob.glob("FOLDER/*.txt")) in Python, '
    "or rpsanalysis score FOLDER/*.txt"
)


class Readable(Protocol):
    """An open file, in text or binary mode."""

    def read(self, size: int, /) -> Any: ...


type Source = str | os.PathLike[str] | Readable


def name_of(source: Source) -> str:
    """What to call a source in a message or a table."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else "<text>"


def read_chunks(source: Source) -> Iterator[Any]:
    """The contents as they are stored, piece by piece."""
    try:
        with ExitStack() as stack:
            if isinstance(source, str | os.PathLike):
                source = stack.enter_context(open(os.path.expanduser(source), "rb"))
            while chunk := source.read(CHUNK_SIZE):
                yield chunk
    except OSError as error:
        raise Refusal(_why_unread(source, error)) from None
    except UnicodeError as error:
        raise Refusal(f"{error}; pass the path, or open it in binary mode") from None


def _why_unread(source: Source, error: OSError) -> str:
    # Windows denies access to a folder, and calls a name with * an invalid argument.
    is_path, name = isinstance(source, str | os.PathLike), name_of(source)
    if is_path and os.path.isdir(os.path.expanduser(name)):
        return f"this is a folder, not a guide; {_FOR_MANY}"
    missing = is_path and error.errno in (errno.ENOENT, errno.EINVAL)
    cause = "no such file" if missing else error.strerror or str(error)
    if "\n" in name:
        return f"{cause} (for pasted text, use parse_guide)"
    if missing and matches_some_file(name):
        return f"this is a pattern, not a guide; {_FOR_MANY}"
    return cause


def matches_some_file(path: str | os.PathLike[str]) -> bool:
    """Whether this path has a wildcard, such as *, that some file fits."""
    name = os.path.expanduser(path)
    return not os.path.lexists(name) and bool(glob.glob(name))


def as_utf8(first: bytes | str, rest: Iterator[Any]) -> Iterable[bytes]:
    """The chunks in UTF-8. Most files are that already, and decoding would double their time."""
    texts = chain([first], rest)
    if isinstance(first, bytes):
        if webencodings.decode(first[:4], "utf-8")[1].name == "utf-8":
            return chain([first.removeprefix(codecs.BOM_UTF8)], rest)
        texts = webencodings.iter_decode(texts, "utf-8")[0]
    return (str(text).encode(errors="replace") for text in texts)


def whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only at line ends, and never between a CR and its LF."""
    rest = b""
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1
        if end := max(end, chunk.rfind(b"\r", end, -1) + 1):
            yield rest + memoryview(chunk)[:end] if rest else chunk[:end]  # One copy at most.
            rest = b""
        if len(rest := rest + chunk[end:]) > MAX_LINE:
            raise Refusal(f"a line is longer than {MAX_LINE:,} bytes; give each round its own")
    if rest:
        yield rest + b"\n"
