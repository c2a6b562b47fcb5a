"""Run a user's command once, within limits, and leave no process behind."""

import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from ...text import quote
from .scratch import Scratch

MAX_OUTPUT = 10_000_000  # Bytes.


class Printed(NamedTuple):
    """The end of one run."""

    text: str
    trouble: str | None = None  # How it failed, such as "exits with status 1".
    stopped: bool = False  # It passed a limit.


def run_once(command: str, scratch: Scratch, data: bytes, seconds: float) -> Printed:
    """Run the command in a shell, with the guide at {}, on standard input and in the folder."""
    scratch.put(data)
    path = shlex.quote(str(scratch.path)) if os.name == "posix" else f'"{scratch.path}"'
    with scratch.path.open("rb") as guide, TemporaryFile() as out, TemporaryFile() as errors:
        process = subprocess.Popen(
            command.replace("{}", path),
            shell=True,
            cwd=scratch.folder,
            env=os.environ | {"PWD": str(scratch.folder)},
            stdin=guide,
            stdout=out,
            stderr=errors,
            start_new_session=True,
        )
        try:
            limit = _wait(process, [out, errors], seconds)
        finally:
            _kill(process)
        if limit:
            return Printed("", limit, stopped=True)
        text, complaint = _contents(out), _contents(errors)
    if not process.returncode:
        return Printed(text or complaint)  # Loggers print to standard error.
    lines = complaint.replace(str(scratch.folder), ".").strip().splitlines()
    errors_named = [line for line in lines if "error" in line.lower() or "xception" in line]
    said = f", saying {quote((errors_named or lines)[-1], 160)}" if lines else ""
    return Printed(text, f"exits with status {process.returncode}{said}")


def _wait(process: "subprocess.Popen[bytes]", files: list[IO[bytes]], seconds: float) -> str | None:
    """Wait for the end, or say which limit was passed."""
    deadline = time.monotonic() + seconds
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.01)
        if sum(os.fstat(file.fileno()).st_size for file in files) > MAX_OUTPUT:
            return f"prints more than {MAX_OUTPUT // 10**6} MB"
        if process.returncode is not None:
            return None
        if time.monotonic() > deadline:
            return f"does not finish in {seconds:.3g} seconds (--timeout allows more)"


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """End the shell and everything that it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/f", "/t", "/pid", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _contents(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MAX_OUTPUT).decode(errors="replace")
