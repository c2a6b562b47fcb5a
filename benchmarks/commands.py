"""Whole processes, and charts."""

import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from rpsanalysis import plots
from rpsanalysis.report.notebooks import load_all
from tests.plots.examples import arguments_for

from .scoring import LARGE, POINTS, write
from .timing import duration, race, row

PROGRAM = ["-m", "rpsanalysis"]
SOLVER = f"import sys; print(sum({POINTS}[line[:3:2]] for line in sys.stdin))"
# A child's peak memory starts from its parent's, so a small process in between does the measuring.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:]);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def python(*arguments: Any, **options: Any) -> bytes:
    call = [sys.executable, *map(str, arguments)]
    return subprocess.run(call, capture_output=True, check=True, **options).stdout


def processes(folder: Path) -> None:
    small, large = write(folder / "small.txt", 2500), write(folder / "large.txt", LARGE)
    peers = {"`import pandas`": (partial(python, "-c", "import pandas"), 1 / 1.3)}
    race("`score` command 2,500", partial(python, *PROGRAM, "score", small), peers, lambda _: 0, 15)

    (folder / "huge.txt").write_bytes(large.read_bytes() * 10)

    def peak(*arguments: Any) -> float:
        output = python("-c", PEAK, sys.executable, *PROGRAM, *arguments)
        return int(output.split()[-1]) / (1e6 if sys.platform == "darwin" else 1e3)

    for command in (["score"], ["check", "--part", "1", "--answer", "0"]):
        huge, base = (peak(*command, path) for path in (folder / "huge.txt", small))
        goal = f"+50 MB{'' if huge - base <= 50 else ' MISSED'}"
        work = f"`{command[0]}` command 100,000,000, memory"
        row(work, f"{huge:.0f} MB", "2,500", f"{base:.0f} MB", "", goal)

    (folder / "solve.py").write_text(SOLVER)
    check = [*PROGRAM, "check", small, "--part", 1, "--run", f"{sys.executable} solve.py"]
    race("`check --run`, a Python program", partial(python, *check, cwd=folder), {}, turns=3)
    for what, code in [("short hand", "sort_hand('RPS')"), ("batch", "sort_hands(s.all_hands(8))")]:
        first = ["-c", f"from rpsanalysis import sorting as s; s.{code}"]
        race(
            f"First {what}, empty Numba cache",
            lambda f=first: python(*f, env=cold(folder)),
            {},
            turns=1,
        )


def cold(folder: Path) -> dict[str, str]:
    return os.environ | {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=folder)}


def reports(folder: Path) -> None:
    small, large = write(folder / "small.txt", 2500), write(folder / "large.txt", LARGE)

    def report(path: Path, **options: Any) -> None:
        python(*PROGRAM, "report", path, "-o", folder / path.stem, "--force", **options)

    def nbconvert() -> None:
        rerun = [
            folder / "small" / f"{nb.name}.ipynb" for nb in load_all(print) if nb.parameters_cell
        ]
        python("-m", "nbconvert", "--execute", "--to", "html", "--output-dir", folder, *rerun)

    peer = {"nbconvert": (nbconvert, 3.5)}  # Five turns leave this ratio too unsteady to judge.
    race("`report` command 2,500", partial(report, small), peer, turns=15)
    warm = {"warm cache": (partial(report, small), 1 / 1.15)}
    race("`report` command, empty Numba cache", lambda: report(small, env=cold(folder)), warm)

    call, waits = [sys.executable, *PROGRAM, "report", small, "-o", folder / "small", "--force"], []
    for _ in range(3):
        start = time.perf_counter()
        with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            assert process.stdout.readline().startswith(b"Part 1")
            waits.append(time.perf_counter() - start)
            process.communicate()
    row("`report` command, until the totals show", duration(statistics.median(waits)))

    peers = {"2,500": (partial(report, small), None)}
    race(f"`report` command {LARGE:,}", partial(report, large), peers, turns=3)
    big, little = (
        sum(page.stat().st_size for page in (folder / name).glob("*.html")) / 1e6
        for name in ("large", "small")
    )
    row(f"`report` command {LARGE:,}, pages", f"{big:.2f} MB", "2,500", f"{little:.2f} MB")


def charts(folder: Path) -> None:
    def draw(name: str, arguments: list[Any]) -> None:
        figure = np.ravel(getattr(plots, name)(*arguments))[0].figure
        figure.savefig(io.BytesIO())
        plt.close(figure)

    plt.switch_backend("agg")
    for name in plots.__all__:
        race(f"`plots.{name}` to PNG", partial(draw, name, arguments_for(name)), {}, turns=3)
