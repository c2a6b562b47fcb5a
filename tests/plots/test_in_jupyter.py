"""The charts in a real kernel, with no `%matplotlib inline`."""

import pytest

from rpsanalysis import plots

from ..as_in_jupyter import Kernel


@pytest.fixture(scope="module")
def kernel():
    running = Kernel("python3", cwd=None, startup_timeout=60)
    running.kc.execute_interactive("import pandas as pd, rpsanalysis as rps", timeout=60)
    yield running.kc
    running.stop()


def shown_by(kernel, code):
    messages = []
    reply = kernel.execute_interactive(code, output_hook=messages.append, timeout=60)
    assert reply["content"]["status"] == "ok"
    return [m["content"]["data"] for m in messages if m["msg_type"] == "display_data"]


def test_charts_keep_showing_after_our_first(kernel):
    for code in ["rps.plots.verdicts()", "rps.plots.verdicts()", "pd.Series([1, 2]).plot()"]:
        assert sum("image/png" in output for output in shown_by(kernel, code)) == 1


def test_tab_offers_the_charts_only(kernel):
    shown_by(kernel, "rps.plots.points, rps.plots.strips")
    offered = kernel.complete("rps.plots.", reply=True, timeout=60)["content"]["matches"]
    assert {name.rpartition(".")[2] for name in offered} == set(plots.__all__)
