from pathlib import Path

import nbformat
import pytest

from rpsanalysis.report import kernels, notebooks


@pytest.fixture(autouse=True)
def folder(scratch_folder, monkeypatch):
    Path("my données").mkdir()
    monkeypatch.chdir("my données")
    Path("input.txt").write_text("A Y\nB X\nC Z\n")


@pytest.fixture(autouse=True)
def shelf(monkeypatch, tmp_path):
    """The folder of notebooks that reports are made from. It starts empty."""
    (folder := tmp_path / "notebooks").mkdir()
    monkeypatch.setattr(notebooks, "FOLDER", folder)
    monkeypatch.setattr(kernels, "MAX_KERNELS", 1)  # Other tests are using the other cores.
    return folder


@pytest.fixture
def quick(shelf):
    """Add a notebook with a parameters cell and these others. A string is a cell of code."""

    def add(*cells, parameters="GUIDE = None", name="11_quick"):
        first = [nbformat.v4.new_markdown_cell("# Title")]
        if parameters:
            first.append(nbformat.v4.new_code_cell(parameters, metadata={"tags": ["parameters"]}))
        rest = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=first + rest), shelf / f"{name}.ipynb")

    return add
