"""A stand-in for the working folder, in which the guide can be replaced by a probe."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

USUAL_NAMES = ("input.txt", "input")
MAX_COPIED = 100_000_000  # Bytes. What does not fit is linked.
_FILE_COST = 20_000  # What a file counts for at the least, which caps their number.
_TOOLS = {"node_modules", "venv", "__pycache__"}


class Scratch:
    """A copy of the working folder under `root`, so that what a program writes stays there."""

    def __init__(self, root: Path, guide: Path | None, levels_up: int) -> None:
        here = Path.cwd()
        top = [here, *here.parents][: levels_up + 1][-1]
        self.folder = root / "work" / here.relative_to(top)
        self.path = root / USUAL_NAMES[0]
        self._root, self._room = root, MAX_COPIED
        self._names = {*USUAL_NAMES, *([guide.name] if guide else [])}
        inputs = [here / name for name in USUAL_NAMES if not (here / name).is_dir()]
        if guide and (path := Path(os.path.abspath(guide))).is_relative_to(top):
            inputs.append(path)
        self._inputs = {root / "work" / path.relative_to(top) for path in inputs}
        self._mirror(top, root / "work", {folder for path in inputs for folder in path.parents})

    def put(self, data: bytes) -> None:
        """Save a probe at `path`, and under every name at which a program may look for it."""
        for path in (self.path, *self._inputs):
            if path.parent.resolve().is_relative_to(self._root.resolve()):
                path.unlink(missing_ok=True)  # Never write through a link.
                path.write_bytes(data)

    def _mirror(self, source: Path, target: Path, needed: set[Path]) -> None:
        """Copy what fits, files first. The `needed` folders hold probes, so are never links."""
        target.mkdir()
        entries = []
        with suppress(OSError):
            entries = [path for path in source.iterdir() if path != self._root]
        for path in sorted(entries, key=lambda path: (path not in needed, os.path.isdir(path))):
            copy = target / path.name
            if path in needed:
                self._mirror(path, copy, needed)
            elif path.name in self._names and os.path.isfile(path):
                self._inputs.add(copy)
            elif not self._fits(path):
                with suppress(OSError):
                    copy.symlink_to(path)
            elif path.is_dir():
                self._mirror(path, copy, needed)
            else:
                with suppress(OSError):
                    shutil.copy2(path, copy)
                    self._room -= _cost(path)

    def _fits(self, path: Path) -> bool:
        if os.path.isdir(path):
            tool = path.name in _TOOLS or path.name.startswith(".")
            if tool or path.is_symlink() or os.path.exists(path / "pyvenv.cfg"):
                return False
        elif not os.path.isfile(path):
            return False
        room = self._room
        return all((room := room - _cost(file)) >= 0 for file in _files_in(path))


def _files_in(path: Path) -> Iterator[Path]:
    yield path
    for folder, folders, files in os.walk(path):
        yield from (Path(folder, name) for name in folders + files)


def _cost(path: Path) -> int:
    with suppress(OSError):
        return max(path.stat().st_size, _FILE_COST)
    return _FILE_COST
