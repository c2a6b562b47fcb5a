"""Start the command as a terminal would, and skip the tests that this machine cannot run."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

PROGRAM = [sys.executable, "-m", "rpsanalysis"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, pipes and a POSIX shell")


def can_make_links():
    """Windows allows it only to an administrator, or in Developer Mode."""
    with TemporaryDirectory() as folder, suppress(OSError):
        Path(folder, "link").symlink_to(folder)
        return Path(folder, "link").is_symlink()
    return False


links = pytest.mark.skipif(not can_make_links(), reason="needs symbolic links")


def needs(*command):
    """Skip a test unless this command works. macOS has a `java` and a `cc` that only fail."""
    try:
        works = subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        works = False
    return pytest.mark.skipif(not works, reason=f"needs a working {command[0]}")


# To run a source file, `java` needs the compiler, which a runtime alone lacks.
needs_java = needs("java", "--describe-module", "jdk.compiler")


def start(*arguments):
    def heed_signals():  # A test run in the background would pass on that it ignores them.
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*PROGRAM, *arguments], text=True, preexec_fn=heed_signals, **pipes)
