"""House rules for our own notebooks. A reader who did as a page invites breaks none of them."""

import re
import subprocess
import sys
from itertools import pairwise

import nbformat
import pytest

from rpsanalysis.report import notebooks

from .unedited import FOLDER, is_tagged


@pytest.fixture(params=notebooks.OURS)
def notebook(request):
    return notebooks.load(FOLDER / f"{request.param}.ipynb")


def test_every_cell_has_been_run(notebook):
    """nbval passes a cell that has not."""
    assert all(cell.execution_count for cell in notebook.code_cells)
    assert notebook.is_fit_to_show


def test_the_outputs_are_clean(notebook):
    """Those of a cell to edit may be the reader's."""
    for cell in (cell for cell in notebook.code_cells if not is_tagged(cell, "editable")):
        assert "%matplotlib" not in cell.source
        for output in cell.outputs:
            data = output.get("data", {})
            text = output.get("text") or data["text/plain"]
            assert not re.search(r"(^|[\s'\"])(/\w+){2}", text), "an absolute path"
            assert "<td>...</td>" not in data.get("text/html", ""), "rows hidden from nbval"
            assert "<NA>" not in text
            if "image/png" in data:
                assert re.search(r"\[[0-9a-f]{12}\]$", text), "a chart without a fingerprint"


def test_a_claim_that_ends_in_a_colon_is_followed_by_a_result(notebook):
    for prose, cell in pairwise(notebook.cells):
        if prose.cell_type == "markdown" and prose.source.rstrip("*").endswith(":"):
            assert cell.outputs, prose.source


def test_ruff_accepts_all_but_the_cells_to_edit(notebook):
    pytest.importorskip("ruff")
    for cell in notebook.code_cells:
        if is_tagged(cell, "editable") or is_tagged(cell, "parameters"):
            cell.source = ""
    # The names that those cells define are now missing. nbval finds any other that is.
    for command in (["check", "--ignore", "F821"], ["format", "--diff"]):
        done = subprocess.run(
            [sys.executable, "-m", "ruff", *command, "--stdin-filename", notebook.path],
            input=nbformat.writes(notebook.document),
            cwd=FOLDER.parent,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
