"""Write guides, and tables of rounds that the reader can open again."""

from __future__ import annotations

import errno
import io
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import numpy as np
import pandas as pd

from ..errors import CommandError
from ..guides import as_guide, pairs_of
from ..rules import MEANINGS, PAIRS
from ..scoring import score_rounds
from ..text import printable

_LINES = np.array([f"{pair}\n".encode() for pair in PAIRS])
_ROWS_AT_ONCE = 1 << 16
# Text under one of these names would not open in the program that the name promises.
_NOT_TEXT = re.compile(r"\.(xls[xm]?|ods|parquet|feather|pkl|json|gz|zip)", re.IGNORECASE)


def write_guide(guide: pd.DataFrame, target: str | os.PathLike[str] | IO[Any]) -> None:
    """Write a guide as plain text, one "A Y" a line.

    Parameters
    ----------
    guide : DataFrame
        A row per round, with the columns `opponent` and `hint`.
    target : path or open file
        A file at the path is replaced by a new one, whole or not at all. If standard output or
        standard error goes to that file, the guide is added to what was printed.

    Raises
    ------
    ValueError
        If the path names another format, such as .xlsx. Use `guide.to_excel` for a workbook.
    OSError
        If it cannot be written. A file at the path is then as it was.

    Examples
    --------
    >>> rps.write_guide(rps.random_guide(100, seed=1), "mine.txt")
    >>> len(rps.read_guide("mine.txt"))
    100
    """
    data = _LINES[pairs_of(guide)].data.cast("B")
    if isinstance(target, str | os.PathLike):
        if _NOT_TEXT.fullmatch(suffix := Path(target).suffix):
            raise ValueError(
                f"write_guide writes plain text, not {suffix}: name the file .txt, or use "
                "pandas' own method, such as guide.to_excel(path, index=False)"
            )
        with replacing(Path(os.path.expanduser(target))) as file:
            file.write(data)
    elif isinstance(target, io.TextIOBase) or hasattr(target, "encoding"):
        target.write(str(data, "ascii"))
    else:
        target.write(data)


def write_rounds(guide: pd.DataFrame, path: Path) -> None:
    """Write a CSV with a row per round and both parts' columns, whole or not at all.

    Only an earlier table of rounds is replaced: `score --rounds b.txt`, with --rounds taken for
    a switch, must not destroy the guide b.txt.
    """
    name, pieces = printable(str(path)), _rounds_csv(guide)
    if _NOT_TEXT.fullmatch(path.suffix):
        raise CommandError(f"{name}: the table of rounds is CSV, so give it a name that ends .csv")
    if _stream_into(path):
        raise CommandError(f"{name}: the command's own output goes there; choose another name")
    header = next(pieces)
    if os.path.exists(path) and not _starts_with(path, header):
        raise CommandError(f"{name}: exists and is no table of rounds; choose another name")
    with replacing(path) as file:
        file.write(header.encode())
        file.writelines(map(str.encode, pieces))


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Lend a draft, which takes this file's place only once it is complete.

    Raises OSError if it cannot be written, and the file is then as it was. A pipe, a device and the
    file that is being printed to are written to, and never replaced.
    """
    stream = _stream_into(path)
    if stream or (os.path.exists(path) and not path.is_file()):
        for printed in filter(None, (sys.stdout, sys.stderr)):
            printed.flush()  # So that it comes first.
        with open(os.dup(stream) if stream else path, "wb") as file:
            yield file
        return
    target = Path(os.path.realpath(path))  # A link stays a link.
    refuse_read_only(path)
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".draft-") as folder:
            with (draft := Path(folder, "draft")).open("wb") as file:
                yield file
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:  # Name the file, and not its draft.
        raise OSError(error.errno, f"cannot write there: {error.strerror}", str(path)) from None


def _stream_into(path: Path) -> int | None:
    """The descriptor of standard output or standard error, if it goes to this plain file."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def refuse_read_only(path: Path) -> None:
    """Raise PermissionError for a read-only file, which moving another over it would not do."""
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "cannot write there: the file is read-only", str(path))


def _starts_with(path: Path, header: str) -> bool:
    """Whether this is a plain file that is empty or has this header."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(header)) in (b"", header.encode())


def _rounds_csv(guide: pd.DataFrame) -> Iterator[str]:
    # Past its number, a row is one of nine, so pandas formats just those.
    nine = as_guide(np.arange(9, dtype=np.int8))
    shared = ["opponent", "hint", "opponent_shape"]
    parts = [score_rounds(nine, p).set_index(shared).add_prefix(f"part{p}_") for p in MEANINGS]
    header, *rows = pd.concat(parts, axis=1).to_csv().splitlines()
    yield f"round,{header}\n"
    pairs = pairs_of(guide)
    for start in range(0, len(pairs), _ROWS_AT_ONCE):
        numbered = enumerate(pairs[start : start + _ROWS_AT_ONCE].tolist(), start + 1)
        yield "".join([f"{number},{rows[pair]}\n" for number, pair in numbered])
