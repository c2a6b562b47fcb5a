"""Whole processes, and charts."""

import io
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import rpsanalysis as rps
from rpsanalysis import plots, sorting

from .scoring import LARGE, write
from .timing import race, row

PROGRAM = ["-m", "rpsanalysis"]
# A child's peak memory starts from its parent's, so a small process in between does the measuring.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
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
    unit = 1e6 if sys.platform == "darwin" else 1e3
    huge, base = (
        int(python("-c", PEAK, sys.executable, *PROGRAM, "score", path).split()[-1]) / unit
        for path in (folder / "huge.txt", small)
    )
    goal = f"+50 MB{'' if huge - base <= 50 else ' MISSED'}"
    row(
        "`score` command 100,000,000, memory", f"{huge:.0f} MB", "2,500", f"{base:.0f} MB", "", goal
    )

    def report(path: Path) -> None:
        python(*PROGRAM, "report", path, "-o", folder / path.stem, "--force")

    peers = {"2,500": (partial(report, small), 1 / 1.5)}
    race(f"`report` command {LARGE:,}", partial(report, large), peers, turns=3)
    big, little = (
        sum(page.stat().st_size for page in (folder / name).glob("*.html")) / 1e6
        for name in ("large", "small")
    )
    row(f"`report` command {LARGE:,}, pages", f"{big:.2f} MB", "2,500", f"{little:.2f} MB")

    def first_sort() -> None:
        fresh = os.environ | {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=folder)}
        python("-c", "from rpsanalysis import sorting; sorting.sort_hands('RPS')", env=fresh)

    race("First sort, with compiling", first_sort, {}, turns=1)


def charts(folder: Path) -> None:
    guide, hand = rps.random_guide(2500, seed=1), sorting.sort_hand("PSSRPRPSPSRR")
    long = sorting.random_hands(1, 2500, seed=1)[0]
    table = pd.DataFrame({"length": [32, 64, 128], "hands": 100, "threw": [1, 16, 52]})
    table = table.assign(order="merge", laps=2.0, adjacent_sorted=1.0, optimal=0.4)
    arguments: dict[str, list[Any]] = {
        "before_after": [[hand] * 7],
        "comparisons": [hand],
        "growth": [table, "laps"],
        "hidden_mistakes": [dict.fromkeys("abc", guide)],
        "long_strips": [[sorting.sort_hand(long, name) for name in sorting.ALGORITHMS]],
        "pairwise": [hand.hand],
        "payoff": [],
        "sort_shares": [table],
        "strips": [hand.hand, dict.fromkeys("abcdefghi", hand.order)],
        "throw_rate": [table],
        "verdicts": [],
    }

    def draw(name: str) -> None:
        figure = np.ravel(getattr(plots, name)(*arguments.get(name, [guide])))[0].figure
        figure.savefig(io.BytesIO())
        plt.close(figure)

    plt.switch_backend("agg")
    for name in plots.__all__:
        race(f"`plots.{name}` to PNG", partial(draw, name), {}, turns=3)
