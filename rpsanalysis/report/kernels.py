"""Jupyter kernels that other users cannot listen to, and that personal settings do not reach."""

import asyncio
import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory, gettempdir
from typing import Any, NamedTuple

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager, KernelManager

MAX_KERNELS = 4
HAS_SOCKETS = os.name == "posix"
_PERSONAL = ("MPLBACKEND", "PYTHONSTARTUP", "PYTHONWARNINGS", "PYTHONOPTIMIZE")


class Kernels(NamedTuple):
    """Running kernels, with the event loop that they belong to."""

    managers: list[AsyncKernelManager]
    runner: asyncio.Runner
    signals: list[int]  # Ctrl-C and the like. Once one has arrived, work should stop.


@contextmanager
def started_kernels() -> Iterator[Kernels]:
    """Start a kernel for each core, without waiting for them to be ready."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")  # Its idle threads would hog a core.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)  # Windows' own upsets pyzmq.
    with _signals_deferred() as signals, runner, ExitStack() as stack:
        count = min(os.process_cpu_count() or 1, MAX_KERNELS)
        yield Kernels([stack.enter_context(_kernel(runner)) for _ in range(count)], runner, signals)


@contextmanager
def _kernel(runner: asyncio.Runner) -> Iterator[AsyncKernelManager]:
    manager = AsyncKernelManager()
    with isolated(manager) as options:
        try:
            runner.run(manager.start_kernel(**options))
            yield manager
        finally:
            if manager.has_kernel:
                runner.run(manager.shutdown_kernel(now=True))


@contextmanager
def isolated(manager: KernelManager) -> Iterator[dict[str, Any]]:
    """Keep other users and personal settings from a kernel. Lends the options to start it with."""
    # With no folders to search, a user's own "python3" cannot replace the running interpreter.
    manager.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
    too_long = HAS_SOCKETS and len(os.fsencode(gettempdir())) > 70  # A socket's path may have 100.
    with TemporaryDirectory(dir="/tmp" if too_long else None) as private:
        if HAS_SOCKETS:
            manager.transport, manager.ip = "ipc", os.path.join(private, "kernel")
        else:  # Any local user can subscribe to a plain TCP port.
            manager.transport_encryption = "required"
        environment = {name: value for name, value in os.environ.items() if name not in _PERSONAL}
        yield {
            "cwd": private,
            "env": environment | {"IPYTHONDIR": private, "MATPLOTLIBRC": os.devnull},
            "extra_arguments": ["--HistoryManager.enabled=False"],
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
        }


@contextmanager
def _signals_deferred() -> Iterator[list[int]]:
    """Collect Ctrl-C and the like, to raise afterwards: Jupyter's client cannot be cut short."""
    received: list[int] = []
    stops = [n for n in signal.Signals if n.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    handlers = {n: handler for n in stops if callable(handler := signal.getsignal(n))}
    for number in handlers:
        signal.signal(number, lambda number, frame: received.append(number))
    try:
        yield received
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
