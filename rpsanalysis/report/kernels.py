"""Execute notebooks in Jupyter kernels, one to a core, that the user's settings do not reach."""

import os
import signal
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import Empty
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from ..errors import CommandError
from ..text import printable
from .notebooks import Cell, Notebook, text_of

_PERSONAL = ("MPLBACKEND", "PYTHONSTARTUP", "PYTHONWARNINGS", "PYTHONOPTIMIZE")
_OUTPUT_FIELDS = {
    "display_data": ("data", "metadata"),
    "execute_result": ("data", "metadata", "execution_count"),
}


def execute(notebooks: Sequence[Notebook], folder: Path, tell: Callable[[str], None]) -> None:
    """Fill in the notebooks' outputs, running them in `folder`. Any error raises CommandError."""
    waiting = sorted(notebooks, key=_charts_in)  # The longest is taken first, from the end.
    with _signals_deferred() as signals, ExitStack() as stack:
        count = min(len(waiting), os.cpu_count() or 1, 4)
        kernels = [_Kernel(stack.enter_context(_started(folder)), stack) for _ in range(count)]
        while not signals and (waiting or not all(kernel.is_free for kernel in kernels)):
            for kernel in kernels:
                if kernel.is_free and waiting:
                    kernel.begin(notebook := waiting.pop())
                    done = len(notebooks) - len(waiting)
                    tell(f"Running {notebook.name} ({done} of {len(notebooks)})")
                kernel.listen()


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


def _charts_in(notebook: Notebook) -> int:
    return sum(text_of(cell["source"]).count("plots.") for cell in notebook.code_cells)


@contextmanager
def _started(folder: Path) -> Iterator[KernelManager]:
    # With no folders to search, a user's own "python3" cannot replace the running interpreter.
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with TemporaryDirectory() as profile:
        environment = {name: value for name, value in os.environ.items() if name not in _PERSONAL}
        try:
            manager.start_kernel(
                cwd=str(folder),
                env=environment | {"IPYTHONDIR": profile, "MATPLOTLIBRC": os.devnull},
                extra_arguments=["--HistoryManager.enabled=False"],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            yield manager
        finally:
            if manager.has_kernel:
                manager.shutdown_kernel(now=True)


class _Kernel:
    """Runs one notebook after another, so that imports are paid for once."""

    def __init__(self, manager: KernelManager, stack: ExitStack) -> None:
        self._manager, self._client = manager, manager.client()
        self._client.start_channels(stdin=False, hb=False, control=False)
        stack.callback(self._client.stop_channels)
        self._heard = False  # Until it has been heard once, outputs could be lost.
        self._name = "the report"
        self._running: dict[str, Cell] = {}  # By the id of the request.

    @property
    def is_free(self) -> bool:
        return self._heard and not self._running

    def begin(self, notebook: Notebook) -> None:
        """Queue all of a notebook's cells. It starts with no variables, and counts from 1."""
        self._name = notebook.name
        self._client.execute("get_ipython().reset(new_session=True)", silent=True)
        for number, cell in enumerate(notebook.code_cells, 1):
            cell.update(outputs=[], execution_count=number)
            cell["metadata"].pop("execution", None)
            self._running[self._client.execute(text_of(cell["source"]), allow_stdin=False)] = cell

    def listen(self) -> None:
        """Take in what the kernel has sent, until it pauses."""
        if not self._heard:
            self._client.kernel_info()
        try:
            for _ in range(100):
                message = self._client.get_iopub_msg(timeout=0.02)
                self._heard = True
                self._take(message["parent_header"].get("msg_id"), message)
        except Empty:
            if not self._manager.is_alive():
                raise CommandError(
                    f"{self._name} failed: the kernel died, perhaps for lack of memory"
                ) from None

    def _take(self, request: str, message: dict[str, Any]) -> None:
        if request not in self._running:
            return
        kind, content = message["msg_type"], message["content"]
        outputs = self._running[request]["outputs"]
        if kind == "error":  # A chart that fails to render sends one too.
            reason = content["evalue"].partition("\n")[0]
            raise CommandError(printable(f"{self._name} failed: {content['ename']}: {reason}"))
        if kind == "status" and content["execution_state"] == "idle":
            del self._running[request]
        elif kind == "stream" and content["name"] == "stdout":  # Warnings would show local paths.
            if not outputs or outputs[-1]["output_type"] != "stream":
                outputs.append({"output_type": "stream", "name": "stdout", "text": ""})
            outputs[-1]["text"] += content["text"]
        elif kind in _OUTPUT_FIELDS:
            outputs.append({"output_type": kind, **{f: content[f] for f in _OUTPUT_FIELDS[kind]}})
