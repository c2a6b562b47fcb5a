"""A notebook that was just run passes nbval, and a stale one fails and says what to do."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rpsanalysis.report import execution, kernels, notebooks

from .unedited import FOLDER

OPENING = """
import warnings, pandas as pd, matplotlib.pyplot as plt, rpsanalysis as rps
from rpsanalysis.narration import open_guide, say
guide = open_guide(GUIDE)
"""


def run_and_save(code):
    cells = [new_markdown_cell("![](a.png)"), *map(new_code_cell, code)]
    mine = notebooks.Notebook(Path("11_mine.ipynb").absolute(), new_notebook(cells=cells))
    with kernels.started_kernels() as running:
        execution.execute([mine], running, print)
    mine.save(Path())
    return mine


def validate(path="11_mine.ipynb", **settings):
    """The numbers of the cells that fail, and all that pytest says."""
    options = ["-p", "tests.as_in_jupyter", "--nbval", "--nbval-current-env"]
    report = subprocess.run(
        [sys.executable, "-m", "pytest", *options, path],
        env=os.environ | {"PYTHONPATH": str(FOLDER.parent), "PYTHONIOENCODING": "utf-8"} | settings,
        capture_output=True,
        encoding="utf-8",
    ).stdout
    return [int(number) for number in re.findall(r"FAILED \S+::Cell (\d+)", report)], report


def test_a_fresh_notebook_in_everyday_style_passes_whatever_the_settings():
    code = [
        "GUIDE = None",
        OPENING,
        "plt.style.use(['ggplot', {'figure.figsize': (9, 3), 'axes.titlelocation': 'left'}])",
        "guide['hint'].value_counts().plot.bar();",
        "plt.hist(rps.score_rounds(guide)['score']); plt.title('Scores')",
        "guide.head().style",
        "guide",
        "len(_)",
        "print('before'); warnings.warn('careful'); print('after')",
        "%%time\nlen(guide)\n# NBVAL_IGNORE_OUTPUT",
        "%config InlineBackend.figure_formats = ['svg']\nplt.plot([1, 2]);",
    ]
    mine = run_and_save(code)
    mine.code_cells[2].source = "pass"  # That style stood for the author's matplotlibrc.
    mine.save(Path())
    Path("settings").mkdir()
    Path("settings/matplotlibrc").write_text("hist.bins: 3")
    _, report = validate(MATPLOTLIBRC=str(Path("settings").absolute()))
    assert f"= {len(code)} passed" in report, report


def test_each_stale_result_fails_and_says_how_to_refresh_or_exempt_it():
    stale = [
        "rps.summarize(guide).loc[1, 'score']",
        "say(f'{rps.score_rounds(guide, 1).score.sum()} points')",
        "ax = rps.plots.points(guide, 1)",
        "rps.score_rounds(guide, 1)['score'].cumsum().plot();",
    ]
    mine = run_and_save(["GUIDE = None", OPENING, *stale, "%time pass", "len(guide)"])
    for cell in mine.code_cells:
        cell.source = cell.source.replace("1", "2")
    mine.code_cells[-2].outputs[0].text += "Slower"
    mine.save(Path())
    failed, report = validate()
    assert failed == [2, 3, 4, 5, 6]
    assert report.count("make notebooks NOTEBOOK=11_mine.ipynb") >= 5
    assert "seaborn's barplot" in report
    assert report.count("\n# NBVAL_IGNORE_OUTPUT") >= 5, report


def test_a_guide_that_git_left_out_is_one_failure_that_says_what_to_do():
    Path("notebooks").mkdir()
    cells = map(new_code_cell, ["GUIDE = 'input.txt'", OPENING, "len(guide)"])
    nbformat.write(new_notebook(cells=list(cells)), "notebooks/11_mine.ipynb")
    failed, report = validate("notebooks/11_mine.ipynb")
    assert failed == [1]
    assert "before you commit a notebook, set GUIDE = None" in report


def test_a_cell_that_a_report_skips_is_skipped():
    mine = run_and_save(["total = 1", "pass", "total"])
    mine.code_cells[1].update(source="total = 2", metadata={"tags": ["skip-execution"]})
    mine.save(Path())
    _, report = validate()
    assert "2 passed, 1 skipped" in report, report
