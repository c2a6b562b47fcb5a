"""Settings for the tests, the docstrings' examples and the notebooks alike."""

import os

import matplotlib
import pandas as pd
import pytest
from hypothesis import settings

import rpsanalysis as rps
from rpsanalysis.report.notebooks import OURS

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
matplotlib.use("agg")
os.environ.pop("MPLBACKEND", None)  # In a kernel, it would keep the charts from showing.

# What changes from run to run in ordinary outputs, and says nothing about the results.
NOISE = {
    r"\bat 0x[0-9a-fA-F]+": "at ADDRESS",
    r"\bT_[0-9a-f]{5}": "T_STYLER",
    r"<Figure size [0-9.]+x[0-9.]+": "<Figure size",
}


def pytest_itemcollected(item):
    """In a user's own notebook, nbval overlooks that noise and any warnings."""
    if item.path.suffix == ".ipynb" and item.path.stem not in OURS:
        item.parent.sanitize_patterns.update(NOISE)
        compare = item.compare_outputs
        item.compare_outputs = lambda *runs: compare(*map(without_warnings, runs))


def without_warnings(outputs):
    return [output for output in outputs if output.get("name") != "stderr"]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch, doctest_namespace):
    """Run each test and example in an empty folder, and close its figures afterwards."""
    import matplotlib.pyplot as plt

    doctest_namespace.update(rps=rps, pd=pd)
    monkeypatch.chdir(tmp_path)
    yield
    plt.close("all")
