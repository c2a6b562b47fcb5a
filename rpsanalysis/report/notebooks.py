"""Find the notebooks, set their parameters and execute them."""

import re
import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from ..errors import OutputError, printable

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the notebooks inside the package, and a checkout has them beside it.
FOLDER = (
    _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
)


def committed() -> dict[str, NotebookNode]:
    """The notebooks as shipped, by name, in reading order."""
    paths = sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))
    return {path.stem: nbformat.read(path, as_version=4) for path in paths}


def parameters_cell(notebook: NotebookNode) -> NotebookNode | None:
    """The cell that names the guide, in a notebook that takes one."""
    return next((c for c in notebook.cells if "parameters" in c.metadata.get("tags", [])), None)


def rerun(
    folder: Path, parameters: Mapping[str, object], tell: Callable[[str], None]
) -> dict[str, NotebookNode]:
    """Write every notebook into `folder`, after executing there those that take parameters."""
    notebooks = committed()
    cells = {name: cell for name, nb in notebooks.items() if (cell := parameters_cell(nb))}

    def assign(line: re.Match[str]) -> str:
        return f"{line[1]} = {parameters[line[1]]!r}"

    with kernel(folder) as execute:
        for number, (name, cell) in enumerate(cells.items(), 1):
            tell(f"Running {name} ({number} of {len(cells)})")
            cell.source = re.sub(r"^(\w+) = None", assign, cell.source, flags=re.MULTILINE)
            execute(name, notebooks[name])
    for name, notebook in notebooks.items():
        nbformat.write(notebook, folder / f"{name}.ipynb")
    return notebooks


@contextmanager
def kernel(folder: Path) -> Iterator[Callable[[str, NotebookNode], None]]:
    """Lend a function that executes notebooks. They share a kernel, so imports are paid once."""
    # With no folders to search, a user's own "python3" cannot replace the running interpreter.
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client: Any = None

    def execute(name: str, notebook: NotebookNode) -> None:
        # Each notebook starts with no variables, and counts its cells from 1.
        reset = "get_ipython().reset(new_session=True)"
        client.execute_interactive(reset, silent=True, output_hook=lambda message: None)
        runner = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
        runner.km, runner.kc = manager, client
        try:
            for index, cell in enumerate(notebook.cells):
                runner.execute_cell(cell, index)
        except CellExecutionError as error:
            raise OutputError(printable(f"{name} failed: {error.ename}: {error.evalue}")) from None
        except DeadKernelError:
            raise OutputError(f"{name} failed: the kernel died") from None

    try:
        manager.start_kernel(
            cwd=str(folder),
            extra_arguments=["--HistoryManager.enabled=False"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        client = manager.client()
        client.start_channels()
        try:
            client.wait_for_ready(timeout=120)
        except RuntimeError as error:
            raise OutputError(f"the Jupyter kernel did not start: {error}") from None
        yield execute
    finally:
        if client:
            client.stop_channels()
        if manager.has_kernel:
            manager.shutdown_kernel(now=True)
