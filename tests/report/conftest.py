from pathlib import Path

import nbformat
import pytest

from rpsanalysis.report import notebooks


@pytest.fixture(autouse=True)
def folder(scratch_folder, monkeypatch):
    Path("my données").mkdir()
    monkeypatch.chdir("my données")
    Path("input.txt").write_text("A Y\nB X\nC Z\n")


@pytest.fixture
def quick(monkeypatch, tmp_path):
    """Swap the real notebooks for one with a parameters cell and these others, or for none."""
    (folder := tmp_path / "notebooks").mkdir()
    monkeypatch.setattr(notebooks, "FOLDER", folder)

    def use(*code, parameters="GUIDE = None", name="01_quick"):
        cells = [nbformat.v4.new_markdown_cell("# Title"), *map(nbformat.v4.new_code_cell, code)]
        if parameters:
            cells.insert(
                1, nbformat.v4.new_code_cell(parameters, metadata={"tags": ["parameters"]})
            )
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{name}.ipynb")

    return use
