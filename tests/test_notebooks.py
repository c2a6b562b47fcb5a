"""What strict nbval does not check, and proof that stale outputs fail."""

import re
import shutil
import subprocess
import sys
from itertools import pairwise

import nbformat
import pytest

from rpsanalysis.report import execution, kernels, notebooks

COMMITTED = {name: notebooks.load(notebooks.FOLDER / f"{name}.ipynb") for name in notebooks.OURS}


def read(name):
    return nbformat.read(notebooks.FOLDER / f"{name}.ipynb", as_version=4)


@pytest.mark.parametrize("name", COMMITTED)
def test_committed_notebooks_are_executed_and_clean(name):
    notebook = read(name)
    nbformat.validate(notebook)
    assert all(cell.execution_count for cell in COMMITTED[name].code_cells)
    assert "%matplotlib" not in "".join(cell.source for cell in notebook.cells)
    for output in [out for cell in notebook.cells for out in cell.get("outputs", [])]:
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        data = output.get("data", {})
        text = output.get("text") or data["text/plain"]
        assert not re.search(r"(^|[\s'\"])(/\w+){2}", text), "an absolute path"
        assert "<td>...</td>" not in data.get("text/html", ""), "rows hidden from nbval"
        assert "<NA>" not in text
        if "image/png" in data:
            assert re.search(r"\[[0-9a-f]{12}\]$", text), "a chart without a fingerprint"


@pytest.mark.parametrize("name", COMMITTED)
def test_a_claim_that_ends_in_a_colon_is_followed_by_a_result(name):
    for prose, cell in pairwise(read(name).cells):
        if prose.cell_type == "markdown" and prose.source.rstrip("*").endswith(":"):
            assert cell.outputs, prose.source


def test_nbval_fails_on_a_stale_number_and_on_a_stale_chart(tmp_path):
    notebook = read("02_part_1")
    edits = {"{expected} in": "{expected + 1} in", "points(tally,": "points(tally // 2,"}
    for old, new in edits.items():
        (cell,) = (cell for cell in notebook.cells if old in cell.source)
        cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, tmp_path / "stale.ipynb")
    call = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "stale.ipynb"]
    report = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True).stdout
    failed = set(map(int, re.findall(r"FAILED stale.ipynb::Cell (\d+)", report)))
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert failed == {
        n for n, source in enumerate(code) if any(e in source for e in edits.values())
    }


def test_an_ordinary_notebook_of_the_users_passes_until_a_number_is_stale(tmp_path):
    code = [
        "import warnings, pandas as pd; table = pd.DataFrame({'a': range(500)})",
        "table.plot()",
        "table.head().style.background_gradient()",
        "table",
        "print('before'); warnings.warn('careful'); print('after')",
        "len(table)",
    ]
    cells = [nbformat.v4.new_markdown_cell("![](a.png)"), *map(nbformat.v4.new_code_cell, code)]
    mine = notebooks.Notebook(tmp_path / "11_mine.ipynb", nbformat.v4.new_notebook(cells=cells))
    with kernels.started_kernels() as running:
        execution.execute([mine], running, print)
    mine.cells[-1].source += " + 1"
    mine.save(tmp_path)
    shutil.copy(notebooks.FOLDER.parent / "conftest.py", tmp_path)
    call = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "11_mine.ipynb"]
    report = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"FAILED 11_mine.ipynb::Cell (\d+)", report) == ["5"]
    assert "5 passed" in report
