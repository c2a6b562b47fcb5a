"""Turn one guide into a folder of executed notebooks and pages."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

import pandas as pd

from ..diagnosis import Diagnosis, diagnose
from ..errors import OutputError, printable
from ..reading import Source, named_notes, read_guide
from ..reading.sources import name_of, read_chunks
from ..scoring import summarize


class Report(NamedTuple):
    """Where to look, and the headline results."""

    page: Path
    scores: dict[int, int]
    diagnoses: list[Diagnosis]


def write_report(
    source: Source,
    folder: Path | None,
    force: bool,
    claims: Mapping[int, int | None],
    tell: Callable[[str], None],
) -> Report:
    """Write a report into `folder`, or into a new one under reports/, whole or not at all.

    `claims` holds the answers to check, by part. `tell` receives notes and progress.
    """
    name = Path(name_of(source)).name if isinstance(source, str | os.PathLike) else "stdin.txt"
    if folder:
        _check_free(folder, force)
    with _staging(folder or Path("reports")) as staged:
        copy = Path("guide", name)
        guide = _read_and_copy(source, staged / copy)
        for note in named_notes(source, guide):
            tell(note)
        summary = summarize(guide)
        diagnoses = [diagnose(guide, n, part) for part, n in claims.items() if n is not None]

        # Imported only now, so that a bad guide is refused without the wait.
        from . import notebooks, pages

        parameters = {"GUIDE": copy.as_posix(), **{f"PART{p}": n for p, n in claims.items()}}
        done = notebooks.rerun(staged, parameters, tell)
        tell("Writing the pages")
        pages.write(staged, done, printable(name), summary, guide.attrs["notes"], diagnoses)

        folder = folder or _new_folder(Path(name).stem.strip(". ") or "guide")
        _check_free(folder, force)
        _move(staged, folder)
    return Report(
        folder / "index.html", dict(zip(summary.index, summary["score"], strict=True)), diagnoses
    )


class _Copying:
    """A guide that is copied as it is read, since standard input cannot be read twice."""

    def __init__(self, source: Source, copy: IO[bytes]) -> None:
        self.name, self._chunks, self._copy = name_of(source), read_chunks(source), copy

    def read(self, size: int, /) -> bytes:
        chunk: bytes = next(self._chunks, b"")
        self._copy.write(chunk)
        return chunk


def _read_and_copy(source: Source, copy: Path) -> pd.DataFrame:
    """The copy lets the notebooks rerun wherever the report goes. Git is told to leave it out."""
    copy.parent.mkdir()
    copy.with_name(".gitignore").write_text("*\n")
    with open(copy.parent.with_name("partial"), "wb") as file:
        guide = read_guide(_Copying(source, file))
    os.replace(file.name, copy)
    return guide


def _check_free(folder: Path, force: bool) -> None:
    name = printable(str(folder))
    if os.path.lexists(folder) and not folder.is_dir():
        raise OutputError(f"{name}: exists and is not a folder")
    if not force and folder.is_dir() and any(not _is_staging(p) for p in folder.iterdir()):
        raise OutputError(f"{name}: the folder is not empty; choose another, or pass --force")


def _is_staging(path: Path) -> bool:
    return path.name.startswith(".report-")


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """A hidden folder on the same disk, so that finished files move into place without copying."""
    folder = folder.absolute()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    try:
        hidden = TemporaryDirectory(dir=nearest, prefix=".report-")
    except OSError as error:
        raise OutputError(
            f"{printable(str(nearest))}: cannot write there: {error.strerror}"
        ) from None
    with hidden:
        staged = Path(hidden.name, "report")
        staged.mkdir()
        yield staged


def _new_folder(stem: str) -> Path:
    """Claim reports/STEM, or else reports/STEM-2 and so on."""
    Path("reports").mkdir(exist_ok=True)
    for number in count(1):
        folder = Path("reports", stem if number == 1 else f"{stem}-{number}")
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        break
    return folder


def _move(staged: Path, folder: Path) -> None:
    """Move the report's files in, the index last. Any other files in the folder stay."""
    files = sorted((p for p in staged.rglob("*") if p.is_file()), key=lambda p: p.stem == "index")
    targets = [folder / file.relative_to(staged) for file in files]
    for target in targets:
        if target.is_dir() or target.parent.is_file():
            raise OutputError(f"{printable(str(target))}: a folder or file is in the way")
    for file, target in zip(files, targets, strict=True):
        target.parent.mkdir(parents=True, exist_ok=True)
        file.replace(target)
