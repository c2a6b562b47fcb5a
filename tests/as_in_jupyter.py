"""A pytest plugin that has nbval run a notebook as Jupyter does, and explain a failure."""

import os
import shlex
from contextlib import ExitStack

import nbval.plugin
import pytest
from jupyter_client.manager import KernelManager
from jupyter_core.utils import ensure_event_loop
from nbval.kernel import RunningKernel

from rpsanalysis.report.kernels import isolated
from rpsanalysis.report.notebooks import is_skipped

# What changes from run to run in ordinary outputs, and says nothing about the results.
NOISE = {
    r"\bat 0x[0-9a-fA-F]+": "at ADDRESS",
    r"\bT_[0-9a-f]{5}": "T_STYLER",
    r"<Figure size [0-9.]+x[0-9.]+": "<Figure size",
    r"\bText\([-0-9.e]+, [-0-9.e]+,": "Text(",
}
ADVICE = """\
If the saved result is stale, or came from your own matplotlibrc or IPython settings, or from a
kernel that had already run other cells, refresh it:
make notebooks NOTEBOOK={path}
seaborn's barplot, lineplot and regplot resample at random, so pass them seed=0. Its stripplot
jitters at random, so call numpy.random.seed(0) first.
If the cell cannot give the same output twice, as with a timing, a redraw or an unseeded sample,
add this as its last line:
# NBVAL_IGNORE_OUTPUT"""
HAS_RAISED = pytest.StashKey[bool]()


class Kernel(RunningKernel):
    """nbval's kernel, without personal settings, so that it gives here what it gives in CI."""

    def __init__(self, kernel_name, cwd, startup_timeout):
        ensure_event_loop(prefer_selector_loop=True)  # Windows' own loop upsets pyzmq.
        self.km, self.cleanup = KernelManager(), ExitStack()
        options = self.cleanup.enter_context(isolated(self.km))
        self.km.start_kernel(**options | {"cwd": cwd})
        self.kc = self.km.client()
        self.kc.start_channels()
        self.kc.wait_for_ready(startup_timeout)
        self._ensure_iopub_up()

    def execute_cell_input(self, cell_input, allow_stdin=None):
        # nbval turns the history off, and IPython then overlooks a closing semicolon.
        return self.kc.execute(cell_input, allow_stdin=allow_stdin, stop_on_error=False)

    def stop(self):
        with self.cleanup:
            super().stop()


def pytest_configure():
    nbval.plugin.RunningKernel = Kernel


def pytest_itemcollected(item):
    if isinstance(item, nbval.plugin.IPyNbCell):
        item.parent.sanitize_patterns.update(NOISE)
        compare = item.compare_outputs
        item.compare_outputs = lambda *runs: compare(*map(comparable, runs))


def comparable(outputs):
    """Without warnings, or the vector forms of a chart, which hold the date."""
    for output in outputs:
        for form in ("image/svg+xml", "application/pdf"):
            output.get("data", {}).pop(form, None)
    return [output for output in outputs if output.get("name") != "stderr"]


def pytest_runtest_setup(item):
    if isinstance(item, nbval.plugin.IPyNbCell) and is_skipped(item.cell):
        pytest.skip("it is tagged skip-execution")
    if item.parent.stash.get(HAS_RAISED, False):  # Its error would be lost among those it causes.
        pytest.skip("an earlier cell raised an exception")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    try:
        return (yield)
    except nbval.plugin.NbCellError as error:
        if str(error) == "Cell outputs differ":
            path = shlex.quote(
                os.path.relpath(item.path, item.config.rootpath).replace(os.sep, "/")
            )
            error.inner_traceback += "\n" + ADVICE.format(path=path)
        else:
            item.parent.stash[HAS_RAISED] = True
        raise
