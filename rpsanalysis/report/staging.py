"""Build a report in a hidden folder and move it into place, harming no file that is not its own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from ..errors import CommandError
from ..files.writing import refuse_read_only
from ..text import printable
from .manifest import own_files, write_manifest

_PREFIX = ".report-"
_IGNORE_ALL = b"*\n"
_INDEX = Path("index.html")


class Staging:
    """A report in the making."""

    def __init__(self, folder: Path, name: str, target: Path | None, force: bool) -> None:
        self.folder, self._target, self._force = folder, target, force
        self._earlier = own_files(target) if target else set()
        # The notebooks read this copy, so that they rerun wherever the report goes.
        self.copy = Path(next(filter(lambda f: self._may_hold(f, name), _numbered("guide"))), name)
        if target:  # The commonest clash need not wait for the notebooks to run.
            self._check_replaceable(target, [_INDEX])

    def _may_hold(self, folder: str, name: str) -> bool:
        """Whether this folder is new, or an earlier report's with no file of the user's at risk."""
        if not self._target or not os.path.lexists(path := self._target / folder):
            return True
        ignore = path / ".gitignore"
        return (
            any(file.parent == Path(folder) for file in self._earlier)
            and (not ignore.exists() or ignore.read_bytes().replace(b"\r", b"") == _IGNORE_ALL)
            and (Path(folder, name) in self._earlier or not os.path.lexists(path / name))
        )

    @contextmanager
    def open_copy(self) -> Iterator[IO[bytes]]:
        """The file to copy the guide into. Git is told to leave it out."""
        folder = self.folder / self.copy.parent
        folder.mkdir()
        (folder / ".gitignore").write_bytes(_IGNORE_ALL)
        with open(folder / f"{_PREFIX}partial", "wb") as file:
            yield file
        os.replace(file.name, self.folder / self.copy)

    def publish(self) -> Path:
        """Move the report's files in, the index last. Returns their folder."""
        target = self._target or _new_folder(self.copy.stem.strip(". ") or "guide")
        _check_free(target, self._force)
        # The .gitignore is never removed, as it may by then hide a file of the user's.
        write_manifest(self.folder, (file for file in self._files() if file.name != ".gitignore"))
        files = self._files()
        self._check_replaceable(target, files)
        for file in self._earlier - set(files):
            (target / file).unlink(missing_ok=True)
        for file in sorted(files, key=lambda file: file == _INDEX):
            (target / file).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / file).replace(target / file)
        return target

    def _check_replaceable(self, target: Path, files: list[Path]) -> None:
        """Raise unless these would take the place of nothing but a report's writable files."""
        ours = {*self._earlier, self.copy.parent / ".gitignore"}  # `_may_hold` has read that one.
        for file in sorted(ours):
            refuse_read_only(target / file)
        for file in files:
            if file not in ours and os.path.lexists(target / file):
                raise CommandError(
                    f"{printable(str(target / file))} is in the way, and is no part of an earlier "
                    "report; move it, or choose another folder"
                )

    def _files(self) -> list[Path]:
        return [path.relative_to(self.folder) for path in self.folder.rglob("*") if path.is_file()]


@contextmanager
def staging_for(name: str, target: Path | None, force: bool) -> Iterator[Staging]:
    """A hidden folder on the target's disk, so that finished files move without copying."""
    if target:
        _check_free(target, force)
    wanted = (target or Path("reports")).absolute()
    nearest = next(path for path in (wanted, *wanted.parents) if path.exists())
    try:
        hidden = TemporaryDirectory(dir=nearest, prefix=_PREFIX)
    except OSError as error:
        raise CommandError(printable(f"{nearest}: cannot write there: {error.strerror}")) from None
    with hidden:
        yield Staging(Path(hidden.name), name, target, force)


def _check_free(folder: Path, force: bool) -> None:
    name = printable(str(folder))
    if os.path.lexists(folder) and not folder.is_dir():
        raise CommandError(f"{name}: exists and is not a folder")
    if not force and any(not path.name.startswith(_PREFIX) for path in folder.glob("*")):
        raise CommandError(f"{name}: the folder is not empty; choose another, or pass --force")


def _numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def _new_folder(stem: str) -> Path:
    """Claim reports/STEM, or else reports/STEM-2 and so on."""
    Path("reports").mkdir(exist_ok=True)
    names = _numbered(stem)
    while True:
        with suppress(FileExistsError):
            (folder := Path("reports", next(names))).mkdir()
            return folder
