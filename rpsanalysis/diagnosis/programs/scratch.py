"""A copy of the user's folder, in which the guide can be replaced. Nothing links back out of it."""

import filecmp
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...errors import CommandError
from ...text import printable

MAX_BYTES, MAX_FILES = 1_000_000_000, 50_000
_PARENT = re.compile(r"(?<!\.)\.\.(?![\w.])")  # As in ../solve.py, ..\solve.py and cd ..


class Scratch:
    """The working folder, and as much above it as the guide's path or the command reaches."""

    def __init__(self, root: Path, guide: Path | None, command: str) -> None:
        root = root.resolve()  # On macOS it is behind a link, and a program sees the real path.
        here = Path.cwd()
        given = Path(os.path.abspath(guide or "input.txt"))
        levels_up = len(_PARENT.findall(command))
        top = [here, *here.parents][: levels_up + 1][-1]
        if guide and not guide.is_absolute():
            top = Path(os.path.commonpath([top, given]))
        self._root, self._top = root, top
        self.folder, self.probe = self._copy_of(here), root / "input.txt"

        usual = ["input.txt", "input", *([] if given.is_relative_to(top) else [given.name])]
        inputs = [path for path in map(here.joinpath, usual) if _may_replace(path, guide)]
        paths = self._within_limits()
        self._names = {path.name for path in paths}
        for path in paths:
            self._copy(path)
            if guide and path.is_file() and path.samefile(guide):
                inputs.append(path)
        self._inputs = {self._copy_of(path) for path in [*inputs, *([given] if guide else [])]}

    def put(self, data: bytes) -> None:
        """Save a guide at the path for {}, and wherever the program may look for its input."""
        for path in (self.probe, *self._inputs):
            if path.parent.resolve().is_relative_to(self._root):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.unlink(missing_ok=True)  # The program may have left a link there.
                path.write_bytes(data)

    def without_the_copy(self, message: str) -> str:
        """A program's message, with the paths that it would show in the user's own folder."""
        return message.replace(str(self.folder), ".").replace(str(self._root / "copy"), "")

    def name_of_own_file(self, path: str) -> str | None:
        """The name of a file that a program mentions, unless it is a library's. Java's are bare."""
        is_copied = (self.folder / path).is_relative_to(self._root)
        return Path(path).name if is_copied and Path(path).name in self._names else None

    def _copy_of(self, path: Path) -> Path:
        return self._root.joinpath("copy", *path.parts[1:])

    def _within_limits(self) -> list[Path]:
        paths, size = [], 0
        for path in self._walk(self._top, ()):
            paths.append(path)
            size += path.stat().st_size
            if size > MAX_BYTES or len(paths) > MAX_FILES:
                raise CommandError(
                    f"{printable(str(self._top))} has over {MAX_FILES:,} files or "
                    f"{MAX_BYTES // 10**6:,} MB, which is too much to copy. Run the check from the "
                    "program's own folder, and name a guide outside it by its full path"
                )
        return paths

    def _walk(self, path: Path, above: tuple[Path, ...]) -> Iterator[Path]:
        """The files and folders to copy, following links but never round a loop."""
        with suppress(OSError):
            if path.is_file() or self._is_inner_link(path):
                yield path
            elif path.is_dir() and path.resolve() not in (*above, self._root):
                yield path
                for child in sorted(path.iterdir()):
                    if not _is_left_out(child):
                        yield from self._walk(child, (*above, path.resolve()))

    def _is_inner_link(self, path: Path) -> bool:
        return path.is_symlink() and path.exists() and path.resolve().is_relative_to(self._top)

    def _copy(self, path: Path) -> None:
        if self._is_inner_link(path):  # As in node_modules/.bin. It leads to the copy.
            self._copy_of(path).symlink_to(self._copy_of(path.resolve()))
        elif path.is_dir():
            self._copy_of(path).mkdir(parents=True)
        else:
            with suppress(PermissionError):
                shutil.copy2(path, self._copy_of(path))


def _is_left_out(path: Path) -> bool:
    """Whether this is version control or a Python environment."""
    marks = (path / "pyvenv.cfg", path / "conda-meta")
    return path.name in (".git", ".hg", ".svn") or any(map(os.path.exists, marks))


def _may_replace(path: Path, guide: Path | None) -> bool:
    """Whether a probe may be saved here: nothing has this name, or a copy of the guide has."""
    return not (path.is_file() or path.is_dir()) or bool(guide and filecmp.cmp(path, guide, False))
