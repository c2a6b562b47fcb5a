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


def test_a_function_pasted_under_another_name_is_not_mistaken_for_the_old_one(kernel):
    def error_after(*cells):
        for code in cells:
            reply = kernel.execute_interactive(code, output_hook=lambda _: None, timeout=60)
        return reply["content"].get("evalue")

    ask = "from rpsanalysis.narration import pasted; pasted('solve')"
    assert "call your function solve" in error_after(ask)
    assert error_after("def helper(): pass\ndef solve(text): pass", ask, ask) is None
    assert "add the line `solve = mine`" in error_after("def mine(text): pass", ask, ask)
    assert error_after("solve = mine", ask) is None
    assert error_after("def key(a): pass", "pasted('key')", ask) is None
