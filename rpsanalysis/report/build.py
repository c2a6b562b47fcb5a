"""The steps of a report: first the totals, which take a moment, and then the notebooks."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from ..diagnosis.from_total import diagnose
from ..files.read import read_guide
from ..files.sources import Source, name_of, read_chunks
from ..scoring import summarize
from .staging import Staging, staging_for


class Request(NamedTuple):
    """What to report on, and where."""

    source: Source
    sheet: str | None
    answers: Mapping[int, int | None]  # By part.
    folder: Path | None  # None for a new one under reports/.
    force: bool


class Report:
    """A report whose guide has been read."""

    def __init__(self, request: Request, staging: Staging) -> None:
        self._request, self._staging = request, staging
        with staging.open_copy() as copy:
            guide = read_guide(_Copying(request.source, copy), sheet=request.sheet)
        self.notes: list[str] = guide.attrs["notes"]
        self.summary = summarize(guide)
        answers = request.answers.items()
        self.diagnoses = [diagnose(guide, n, part) for part, n in answers if n is not None]

    def finish(self, tell: Callable[[str], None]) -> Path:
        """Run the notebooks and write the pages. Returns the page to open."""
        from . import kernels, notebooks, pages  # The totals need not wait for these.

        staging = self._staging
        answers = {f"PART{part}": answer for part, answer in self._request.answers.items()}
        parameters = {"GUIDE": staging.copy.as_posix(), "SHEET": self._request.sheet, **answers}
        chapters = notebooks.load_all()
        for notebook in chapters:
            notebook.set_parameters(parameters)
        stale = [nb for nb in chapters if nb.parameters_cell or not nb.is_cleanly_executed]
        kernels.execute(stale, staging.folder, tell)
        for notebook in chapters:
            notebook.save(staging.folder)
        pages.write_notebooks(staging.folder, chapters)
        pages.write_index(
            staging.folder, chapters, staging.copy, self.summary, self.notes, self.diagnoses
        )
        return staging.publish() / "index.html"


@contextmanager
def start_report(request: Request) -> Iterator[Report]:
    """Read the guide. Unless `finish` is called and succeeds, nothing is left behind."""
    is_file = isinstance(request.source, str | os.PathLike)
    name = Path(name_of(request.source)).name if is_file else "stdin.txt"
    with staging_for(name, request.folder, request.force) as staging:
        yield Report(request, staging)


class _Copying:
    """A guide that is copied as it is read, since standard input cannot be read twice."""

    def __init__(self, source: Source, copy: IO[bytes]) -> None:
        self.name, self._chunks, self._copy = name_of(source), read_chunks(source), copy

    def read(self, size: int, /) -> bytes:
        chunk: bytes = next(self._chunks, b"")
        self._copy.write(chunk)
        return chunk
