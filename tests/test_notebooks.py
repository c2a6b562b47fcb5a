"""What strict nbval does not check, and proof that stale outputs fail."""

import re
import subprocess
import sys

import nbformat
import pytest

from rpsanalysis.report import notebooks

COMMITTED = notebooks.committed()


def executed_in_order(notebook):
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    return counts == list(range(1, len(counts) + 1))


@pytest.mark.parametrize("notebook", COMMITTED.values(), ids=COMMITTED)
def test_committed_notebooks_are_executed_and_clean(notebook):
    nbformat.validate(notebook)
    assert executed_in_order(notebook)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        data = output.get("data", {})
        text = output.get("text") or data["text/plain"]
        assert not re.search(r"(^|[\s'\"])(/\w+){2}", text), "an absolute path"
        assert "<td>...</td>" not in data.get("text/html", ""), "rows hidden from nbval"
        if "image/png" in data:
            assert re.search(r"\[[0-9a-f]{12}\]$", text), "a chart without a fingerprint"


def test_a_cell_that_was_never_executed_is_caught():
    notebook = notebooks.committed()["02_part_1"]
    notebook.cells.append(nbformat.v4.new_code_cell("1 + 1"))
    assert not executed_in_order(notebook)


def test_nbval_fails_on_a_stale_number_and_on_a_stale_chart(tmp_path):
    notebook = notebooks.committed()["02_part_1"]
    edits = {"{result.score} in": "{result.score + 1} in", "points(tally,": "points(tally // 2,"}
    for old, new in edits.items():
        (cell,) = (cell for cell in notebook.cells if old in cell.source)
        cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, tmp_path / "stale.ipynb")
    call = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "stale.ipynb"]
    assert "2 failed" in subprocess.run(call, cwd=tmp_path, capture_output=True, text=True).stdout
