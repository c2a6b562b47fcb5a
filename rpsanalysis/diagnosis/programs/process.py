"""Run a user's command once, within limits, and leave no process behind."""

import os
import re
import shlex
import subprocess
import time
from collections import deque
from contextlib import suppress
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any

import psutil

from ...errors import CommandError
from ...text import counted
from .crashes import crash_in_words, error_in, is_not_found
from .output import Output, read_output
from .scratch import Scratch

MAX_OUTPUT = 10_000_000  # Bytes, and 100 more for each byte of the guide.
_MOST_ERRORS = 2000  # Lines at the end of standard error. Java's longest trace has 1,025.
# One word of a command, such as solve.py, 'a b' or "a b".
_SHELL_WORD = re.compile(r"""(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\;|&<>()])+""")
_BRACES = ("{}", "'{}'", '"{}"')
_text_file = partial(TemporaryFile, "w+", encoding="utf-8", errors="replace")


def run_once(command: str, scratch: Scratch, data: bytes, seconds: float) -> Output:
    """Run the command in a shell, with the guide at {}, on standard input and in the folder.

    Raises CommandError if it passes a limit.
    """
    scratch.put(data)
    path = shlex.quote(str(scratch.probe)) if os.name == "posix" else f'"{scratch.probe}"'
    command = _SHELL_WORD.sub(lambda word: path if word[0] in _BRACES else word[0], command)
    is_short = len(data) < 400  # Its total is below 1,000, so 227,265 is two numbers.
    with scratch.probe.open("rb") as guide, _text_file() as out, _text_file() as err:
        process = subprocess.Popen(
            command,
            shell=True,
            cwd=scratch.folder,
            env=os.environ | {"PWD": str(scratch.folder)},
            stdin=guide,
            stdout=out,
            stderr=err,
            start_new_session=True,
        )
        try:
            _wait(process, [out, err], seconds * (1 + len(data) // 10**6), data)
        finally:
            _kill(process)
        output = read_output(out, is_short)
        if not process.returncode and not output.last_line:  # Loggers print to standard error.
            output = read_output(err, is_short)
        err.seek(0)
        errors = list(deque((line.rstrip()[:1000] for line in err if line.strip()), _MOST_ERRORS))
    trouble = crash_in_words(process.returncode, errors, scratch) if process.returncode else None
    not_found = is_not_found(error_in(errors) or output.last_line)
    return output._replace(trouble=trouble, not_found=not_found)


def _wait(process: Any, files: list[IO[str]], seconds: float, guide: bytes) -> None:
    deadline, most = time.monotonic() + seconds, MAX_OUTPUT + 100 * len(guide)
    while process.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.01)
        if sum(os.fstat(file.fileno()).st_size for file in files) > most:
            raise CommandError(f"The command prints more than {most // 10**6} MB.")
        if process.returncode is None and time.monotonic() > deadline:
            raise CommandError(
                f"On a guide of {counted(len(guide.splitlines()), 'line')}, the command does not "
                f"finish in {seconds:.3g} seconds. --timeout allows more."
            )


def _kill(process: Any) -> None:
    """End the shell, its descendants and, except on Windows, any orphan in its session."""
    started = []
    if process.returncode is None:
        with suppress(psutil.Error):
            started = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    for other in psutil.process_iter():
        with suppress(OSError, psutil.Error):
            if other in started or (os.name == "posix" and os.getsid(other.pid) == process.pid):
                other.kill()
    process.wait()
    if os.name == "nt":  # Their files cannot be deleted until they are gone.
        psutil.wait_procs(started, timeout=5)
