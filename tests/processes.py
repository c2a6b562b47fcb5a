"""Start the command as a terminal would."""

import os
import signal
import subprocess
import sys

import pytest

PROGRAM = [sys.executable, "-m", "rpsanalysis"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, pipes and a POSIX shell")


def start(*arguments):
    def heed_signals():  # A test run in the background would pass on that it ignores them.
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*PROGRAM, *arguments], text=True, preexec_fn=heed_signals, **pipes)
