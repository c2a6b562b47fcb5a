"""The steps of a report: first the totals, which take a moment, and then the notebooks."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..copying import Copying
from ..diagnosis.from_total import diagnose
from ..files.read import read_guide
from ..files.sources import Source, name_of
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
            guide = read_guide(Copying(request.source, copy), sheet=request.sheet)
        self.notes: list[str] = guide.attrs["notes"]
        self.summary = summarize(guide)
        answers = request.answers.items()
        self.diagnoses = [diagnose(guide, n, part) for part, n in answers if n is not None]

    def finish(self, tell: Callable[[str], None]) -> Path:
        """Run the notebooks and write the pages. Returns the page to open."""
        from .kernels import started_kernels  # The totals need not wait for this import.

        staging = self._staging
        with started_kernels() as kernels:
            # These take a second to import, which the kernels spend on starting.
            from . import execution, notebooks, pages
            from .parameters import set_parameters

            chapters = notebooks.load_all()
            for notebook in chapters:
                set_parameters(notebook, self._parameters(staging.folder / staging.copy))
            stale = [nb for nb in chapters if nb.parameters_cell or not nb.is_cleanly_executed]
            execution.execute(stale, kernels, tell)
        for notebook in chapters:
            # They ran beside their own files. From now on they find the guide inside the report.
            set_parameters(notebook, self._parameters(staging.copy))
            notebook.remove_from_outputs(f"{staging.folder.as_posix()}/")
            notebook.drop_warnings()
            notebook.save(staging.folder)
        pages.write_notebooks(staging.folder, chapters)
        pages.write_index(
            staging.folder, chapters, staging.copy, self.summary, self.notes, self.diagnoses
        )
        return staging.publish() / "index.html"

    def _parameters(self, guide: Path) -> dict[str, object]:
        answers = {f"PART{part}": answer for part, answer in self._request.answers.items()}
        return {"GUIDE": guide.as_posix(), "SHEET": self._request.sheet, **answers}


@contextmanager
def start_report(request: Request) -> Iterator[Report]:
    """Read the guide. Unless `finish` is called and succeeds, nothing is left behind."""
    is_file = isinstance(request.source, str | os.PathLike)
    name = Path(name_of(request.source)).name if is_file else "stdin.txt"
    with staging_for(name, request.folder, request.force) as staging:
        yield Report(request, staging)
