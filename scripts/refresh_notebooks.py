"""Re-execute the notebooks in place, or only those named, and copy the README's charts out."""

import base64
import sys
from pathlib import Path

from rpsanalysis.errors import CommandError
from rpsanalysis.report.execution import execute
from rpsanalysis.report.kernels import started_kernels
from rpsanalysis.report.notebooks import FOLDER, Notebook, load, load_all
from rpsanalysis.report.outputs import tidy

README_CHARTS = {
    ("02_part_1", "plots.points("): "points.png",
    ("06_eight_sorts", "One hand, eight sorts"): "sorts.png",
}


def refresh(paths: list[str]) -> None:
    notebooks = [load(Path(path)) for path in paths] or load_all(print)
    with started_kernels() as kernels:
        execute(notebooks, kernels, print)
    for notebook in notebooks:
        for cell in notebook.code_cells:
            tidy(cell)
        notebook.save(notebook.path.parent)
        copy_readme_charts(notebook)


def copy_readme_charts(notebook: Notebook) -> None:
    for (name, call), picture in README_CHARTS.items():
        for cell in notebook.code_cells:
            if notebook.path == FOLDER / f"{name}.ipynb" and call in cell.source:
                (chart,) = (
                    out.data["image/png"] for out in cell.outputs if "image/png" in out.data
                )
                (FOLDER.parent / "docs" / picture).write_bytes(base64.b64decode(chart))


try:
    refresh(sys.argv[1:])
except CommandError as error:
    sys.exit(str(error))
except OSError as error:
    sys.exit(f"{error.filename}: {error.strerror}")
