"""Turn a path, an open file or a workbook into blocks of whole lines in UTF-8."""

import io
import os
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import Any, Protocol, TypeAlias

import pandas as pd
import webencodings

from ..errors import GuideError, printable
from .grammar import MAX_LINE

BLOCK_SIZE = 1 << 20
MAX_WORKBOOK = 500_000_000  # Bytes, packed or unpacked. A full sheet of rounds is a quarter of it.
_ZIP = b"PK\x03\x04"


class Readable(Protocol):
    """An open file, in text or binary mode."""

    def read(self, size: int, /) -> Any: ...


Source: TypeAlias = str | os.PathLike[str] | Readable


def name_of(source: Source) -> str:
    """What to call a source in a message or a table."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else "<text>"


def read_chunks(source: Source) -> Iterator[Any]:
    """The contents as they are stored, piece by piece."""
    name = printable(name_of(source))
    try:
        with ExitStack() as stack:
            if isinstance(source, str | os.PathLike):
                source = stack.enter_context(open(os.path.expanduser(source), "rb"))
            while chunk := source.read(BLOCK_SIZE):
                yield chunk
    except IsADirectoryError:
        raise GuideError(f"{name}: this is a folder, not a guide") from None
    except FileNotFoundError:
        hint = " (for pasted text, use parse_guide)" if "\n" in name_of(source) else ""
        raise GuideError(f"{name[:300]}: no such file{hint}") from None
    except OSError as error:
        raise GuideError(f"{name[:300]}: {error.strerror or error}") from None
    except UnicodeError as error:
        raise GuideError(f"{name}: {error}; pass the path, or open it in binary mode") from None


def read_blocks(source: Source) -> Iterator[bytes]:
    """Blocks that each end with a line end, never between a CR and its LF."""
    rest = b""
    for text in _texts(source):
        data = text.encode(errors="replace")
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


def _texts(source: Source) -> Iterable[str]:
    chunks = read_chunks(source)
    first = next(chunks, "")
    chunks = chain([first], chunks)
    if isinstance(first, str):
        return chunks
    if first.startswith(_ZIP):
        return _workbook(chunks, printable(name_of(source)))
    texts: Iterable[str] = webencodings.iter_decode(chunks, "utf-8")[0]
    return texts


def _workbook(chunks: Iterator[bytes], name: str) -> Iterator[str]:
    """The first sheet's rows, joined by tabs."""
    file = io.BytesIO()
    try:
        for chunk in chunks:
            file.write(chunk)
            _check_size(file.tell(), name)
        with zipfile.ZipFile(file) as archive:
            _check_size(sum(member.file_size for member in archive.infolist()), name)
        # openpyxl warns about the styles and extensions that it drops, and only values matter here.
        warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
        with pd.ExcelFile(file, engine="openpyxl") as workbook:
            # Rows are streamed: read_excel would first pad the sheet out to its farthest cell.
            sheet = workbook.book.worksheets[0]
            sheet.reset_dimensions()
            lines = map(_join, sheet.values)
            while text := "".join(islice(lines, 1000)):
                yield text
    except GuideError:
        raise
    except (
        Exception
    ) as error:  # A damaged workbook fails in many ways, in zipfile, XML or openpyxl.
        raise GuideError(f"{name}: a binary file, but not an .xlsx workbook that opens") from error


def _check_size(size: int, name: str) -> None:
    if size > MAX_WORKBOOK:
        raise GuideError(f"{name}: a workbook may hold {MAX_WORKBOOK // 10**6} MB; save it as CSV")


def _join(row: Iterable[object]) -> str:
    """A row as a line. The last two empty cells tell the grammar that this is a table."""
    cells = ("" if cell is None else " ".join(str(cell).split()).replace('"', "'") for cell in row)
    return "\t".join(cells).rstrip("\t") + "\t\t\n"
