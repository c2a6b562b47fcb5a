"""Run notebooks with nbclient. Ours share kernels, so imports are paid for once."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from ..errors import CommandError
from ..text import printable
from .kernels import Kernels
from .notebooks import Notebook, is_skipped, may_fail

CELL_SECONDS = 300
_RESET = "get_ipython().reset(new_session=True); __import__('os').chdir({folder!r})"
# Ours make little garbage, and a reset would search all of pandas and matplotlib for it.
_COLLECT_SELDOM = "__import__('gc').freeze(); __import__('gc').set_threshold(100_000)"
type _Taker = Callable[[Notebook], None]


def execute(
    notebooks: Sequence[Notebook],
    kernels: Kernels,
    tell: Callable[[str], None],
    when_done: _Taker = lambda notebook: None,
) -> None:
    """Fill in the outputs, running each notebook in its own folder. Raises CommandError."""

    def announced() -> Iterator[Notebook]:
        for number, notebook in enumerate(notebooks, 1):
            tell(printable(f"Running {notebook.name} ({number} of {len(notebooks)})"))
            yield notebook

    needed = kernels._replace(managers=kernels.managers[: len(notebooks)])
    kernels.runner.run(_share_out(announced(), needed, when_done))


async def _share_out(waiting: Iterator[Notebook], kernels: Kernels, when_done: _Taker) -> None:
    """Keep every kernel busy until the notebooks run out, one fails or a signal arrives."""
    workers = [asyncio.create_task(_work(each, waiting, when_done)) for each in kernels.managers]
    busy = set(workers)
    try:
        while busy and not kernels.signals:
            finished, busy = await asyncio.wait(busy, timeout=0.05)
            for worker in finished:
                worker.result()
    finally:
        for worker in workers:
            worker.cancel()
        await asyncio.gather(*workers, return_exceptions=True)


async def _work(
    manager: AsyncKernelManager, waiting: Iterator[Notebook], when_done: _Taker
) -> None:
    kernel: Any = manager.client()
    kernel.allow_stdin = False
    kernel.start_channels(hb=False)
    try:
        await _wait_until_ready(kernel)
        previous = None
        for notebook in waiting:
            # Only ours share a kernel. A user's could change a setting, or depend on our imports.
            if previous and not (previous.is_ours and notebook.is_ours):
                await manager.restart_kernel(now=True)
                await _wait_until_ready(kernel)
            await _run(notebook, manager, kernel)
            when_done(notebook)
            previous = notebook
    finally:
        kernel.stop_channels()
    await manager.shutdown_kernel(now=True)  # While the others are still at work.


async def _wait_until_ready(kernel: Any) -> None:
    try:
        await kernel.wait_for_ready(timeout=120)
    except RuntimeError as error:
        raise CommandError(f"the Jupyter kernel did not start: {error}") from None


async def _run(notebook: Notebook, manager: AsyncKernelManager, kernel: Any) -> None:
    client = NotebookClient(notebook.document, manager, timeout=CELL_SECONDS, record_timing=False)
    client.kc = kernel
    if notebook.is_ours:
        kernel.execute(_COLLECT_SELDOM, silent=True)
    kernel.execute(_RESET.format(folder=str(notebook.path.parent)), silent=True)
    for index, cell in enumerate(notebook.cells):
        if not is_skipped(cell) and (cause := await _run_cell(client, cell, index)):
            raise notebook.error_at(cell, cause)


async def _run_cell(client: NotebookClient, cell: NotebookNode, index: int) -> str | None:
    """Run one cell, and return the cause if it fails."""
    errors = []
    client.allow_errors = may_fail(cell)  # Or the kernel could drop the next cell.
    try:
        await client.async_execute_cell(cell, index, client.code_cells_executed + 1)
    except CellExecutionError as error:
        errors.append((error.ename, error.evalue))
    except CellTimeoutError:
        return f"it did not finish in {CELL_SECONDS} seconds"
    except DeadKernelError:
        return "the kernel died, perhaps for lack of memory"
    # A chart that cannot be drawn shows only among the outputs, and an unknown magic only above.
    shown = [(out.ename, out.evalue) for out in cell.get("outputs", []) if "ename" in out]
    if may_fail(cell) or not shown + errors:
        return None
    name, message = (shown + errors)[0]
    return f"{name}: {message.strip()}".splitlines()[0].removesuffix(": ")
