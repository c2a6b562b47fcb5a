"""The steps of a report: first the totals, which take a moment, and then the notebooks."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ..diagnosis.from_total import Diagnosis, diagnose
from ..files.copying import Copying
from ..files.read import read_guide
from ..files.sources import Source
from ..samples import SAMPLE
from ..scoring import summarize
from .staging import Staging

# The totals need not wait for these.
lazy from . import execution, notebooks, outputs, pages
lazy from .kernels import started_kernels
lazy from .notebooks import Notebook


class Totals(NamedTuple):
    """What is known as soon as the guide has been read."""

    summary: pd.DataFrame
    notes: list[str]
    diagnoses: list[Diagnosis]
    is_the_sample: bool


def read_totals(
    staging: Staging, source: Source, sheet: str | None, answers: dict[int, int]
) -> Totals:
    """Read the guide, copying it into the report. `answers` are the user's, by part."""
    with staging.open_copy() as copy:
        guide = read_guide(Copying(source, copy), sheet=sheet)
    diagnoses = [diagnose(guide, answer, part) for part, answer in answers.items()]
    return Totals(summarize(guide), guide.attrs["notes"], diagnoses, source is SAMPLE)


def write_report(
    staging: Staging, totals: Totals, sheet: str | None, tell: Callable[[str], None]
) -> Path:
    """Run the notebooks and write the pages. Returns the page to open."""
    answers = {f"PART{found.part}": found.answer for found in totals.diagnoses}
    values: dict[str, object] = {"SHEET": sheet, "PART1": None, "PART2": None, **answers}
    # Pages are written beside the kernels, in the time that those spend waiting or stopping.
    with ThreadPoolExecutor(1) as writer, started_kernels() as kernels:
        # Only now is nbformat imported, which is slow. The kernels spend that time on starting.
        chapters, written = notebooks.load_all(tell), []
        for notebook in chapters:
            notebook.set_parameters({"GUIDE": (staging.folder / staging.copy).as_posix(), **values})

        def write(notebook: Notebook) -> None:
            for cell in filter(notebooks.is_pasted, notebook.code_cells):
                if outputs.errors_of(cell):
                    tell(str(notebook.error_at(cell, "the pasted code fails, as its page shows")))
            written.append(writer.submit(_write_chapter, notebook, chapters, staging, values))

        to_run = []
        for notebook in chapters:
            if notebook.parameters_cell or not notebook.is_fit_to_show:
                notebook.clear_skipped_cells()
                to_run.append(notebook)
            else:
                write(notebook)
        # The later ones take longest. With those first, the kernels finish together.
        execution.execute(to_run[::-1], kernels, tell, when_done=write)
    for chapter in written:
        chapter.result()
    pages.write_index(staging.folder, chapters, staging.copy, **totals._asdict())
    return staging.publish() / "index.html"


def _write_chapter(
    notebook: Notebook, chapters: list[Notebook], staging: Staging, values: dict[str, object]
) -> None:
    """Save a notebook that has its outputs, and its page."""
    # It ran beside its own files. From now on it finds the guide inside the report.
    notebook.set_parameters({"GUIDE": staging.copy.as_posix(), **values})
    for cell in notebook.code_cells:
        outputs.make_relative(cell, staging.folder)
        outputs.hide_folders_in_errors(cell, notebook.path.parent)
        outputs.tidy(cell)
    notebook.save(staging.folder)
    pages.write_page(staging.folder, notebook, chapters)
