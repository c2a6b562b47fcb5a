"""Settings for the tests, the docstrings' examples and the notebooks alike."""

import matplotlib
import matplotlib.pyplot as plt
import pandas as pd
import pytest
from hypothesis import settings

import rpsanalysis as rps

pytest_plugins = ["tests.as_in_jupyter"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
matplotlib.rcdefaults()  # Whatever a personal matplotlibrc says.
matplotlib.use("agg")


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch, doctest_namespace):
    """Run each test and example in an empty folder, and close its figures afterwards."""
    doctest_namespace.update(rps=rps, pd=pd)
    monkeypatch.chdir(tmp_path)
    # As in a new process. Otherwise the tests before would decide whether a sort runs compiled.
    monkeypatch.setattr("rpsanalysis.sorting.compiling._plain_steps_taken", 0)
    yield
    plt.close("all")
