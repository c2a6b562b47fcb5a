"""Reading, scoring and writing, called as functions."""

import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import rpsanalysis as rps
from rpsanalysis.files.writing import write_rounds

from .timing import Timed, race

PAIRS = [a + b for a in "ABC" for b in "XYZ"]
POINTS = dict(zip(PAIRS, [4, 8, 3, 1, 5, 9, 7, 2, 6], strict=True))  # The peers' own table.
LARGE = 10_000_000


def write(path: Path, rounds: int, *forms: str, head: str = "", skewed: bool = True) -> Path:
    """A guide in which each line takes one of these forms at random."""
    random = np.random.default_rng(rounds)
    weights = random.lognormal(sigma=0.9, size=9) if skewed else np.ones(9)
    pairs = random.choice(9, rounds, p=weights / weights.sum())
    lines = np.array([[form.format(*pair) for pair in PAIRS] for form in forms or ["{} {}\n"]], "O")
    text = "".join(lines[random.integers(len(lines), size=rounds), pairs])
    path.write_bytes((head + text).encode())
    return path


def ours(path: Path) -> int:
    return int(rps.summarize(rps.read_tally(path)).iat[0, 4])


def python_loop(path: Path) -> int:
    points = {f"{pair[0]} {pair[1]}\n": worth for pair, worth in POINTS.items()}
    with path.open() as file:
        return sum(points[line] for line in file)


def pandas_read(path: Path, **options: Any) -> pd.DataFrame:
    """Only reads. Its result is scored outside the timing."""
    return pd.read_csv(path, **{"sep": " ", "header": None, "dtype": "category", **options})


def pandas_map(path: Path) -> pd.Series:
    table = pd.read_csv(path, sep=" ", header=None)
    return (table[0] + table[1]).map(POINTS)


def part_1(result: Any) -> int:
    if isinstance(result, pd.DataFrame):
        return sum(POINTS[(a + b).upper()] * n for (a, b), n in result.value_counts().items())
    return int(np.sum(result))


def first_call(who: str, path: Path, **options: Any) -> Timed:
    """A tally as the `score` command meets it: the first in a new process."""
    call = [sys.executable, "-m", "benchmarks.first_call", who, str(path), repr(options)]
    total, seconds = subprocess.check_output(call, text=True).split()
    return Timed(int(total), float(seconds))


def tallies(folder: Path) -> None:
    path = folder / "guide.txt"
    call, pandas = partial(first_call, "ours", path), partial(first_call, "pandas", path)
    others = {who: (partial(first_call, who, path), None) for who in ("Polars", "Python loop")}
    for rounds, goal in {2500: None, 1_000_000: None, LARGE: 11}.items():
        write(path, rounds)
        race(f"Tally {rounds:,}", call, {"pandas": (pandas, goal), **others}, turns=9)

    clean = path.read_bytes()
    uneven = write(path, LARGE, *["{} {}\n"] * 4, " {}  {}\n", "{}   {} \n", "{} {}\n\n")
    numbered = b"".join(b"%d %s\n" % line for line in enumerate(clean.splitlines()))
    for name, data, options, goal in [
        ("uneven spaces, blank lines", uneven.read_bytes(), {"sep": r"\s+"}, 0.9),
        ("row numbers", numbered, {"usecols": [1, 2]}, 0.9),
        ("CRLF", clean.replace(b"\n", b"\r\n"), {}, 5),
        ("tabs", clean.replace(b" ", b"\t"), {"sep": "\t"}, 5),
        ("lower case", clean.lower(), {}, 5),
        ("a title", b"My guide\n" + clean, {"skiprows": 1}, 5),
        ("no final newline", clean[:-1], {}, 5),
    ]:
        path.write_bytes(data)
        race(f"Tally {LARGE:,}, {name}", call, {"pandas": (partial(pandas, **options), goal)})

    lines, random = clean[:4_000_000].replace(b" ", b",").splitlines(), np.random.default_rng(0)
    words = random.integers(100, 120, (len(lines), 8), np.uint8).view("S8").ravel().tolist()
    vocabulary = b"a I to by so the was close lucky again maybe should have tried".split()
    sentences = map(b" ".join, random.choice(vocabulary, (len(lines), 6)).tolist())
    peers = {"pandas": (partial(pandas, sep=",", usecols=[0, 1]), 0.3)}
    for name, notes in [("a different word", words), ("a sentence", sentences)]:
        path.write_bytes(b"".join(b"%s,%s\n" % row for row in zip(lines, notes, strict=True)))
        race(f"Tally 1,000,000, {name} beside each", call, peers)


def tables(folder: Path) -> None:
    path = folder / "guide.txt"
    for rounds, goal, turns in [(2500, None, 51), (LARGE, 40, 3)]:
        write(path, rounds)
        race(
            f"`score_rounds(read_guide())` {rounds:,}",
            lambda: rps.score_rounds(rps.read_guide(path), 1)["score"],
            {"pandas `map`": (partial(pandas_map, path), goal)},
            part_1,
            turns,
        )
    large, small = rps.read_guide(path), rps.random_guide(2500, seed=1)
    for guide in (small, large):
        race(f"`diagnose` {len(guide):,}", partial(rps.diagnose, guide, 15), {})
        for function in (rps.running_lead, rps.shuffled_hints):
            race(f"`{function.__name__}` {len(guide):,}", lambda f=function, g=guide: len(f(g)), {})

    def last_round_lost(text: str) -> int:
        return sum(POINTS[line[::2]] for line in text.split("\n")[:-1])

    race("`check_solver`, with 2,500", partial(rps.check_solver, last_round_lost, 1, small), {})

    guide = large.head(1_000_000)
    scored = rps.score_rounds(guide)
    a, b = scored["my_shape"].astype(str), scored["opponent_shape"].astype(str)
    verdict = {x + y: rps.play(x, y) for x in a.unique() for y in b.unique()}
    peers = {"pandas `map`": (lambda: (a + b).map(verdict), None)}
    race("`play` 1,000,000 names", partial(rps.play, a, b), peers, Counter)

    peers = {"`to_csv`": (partial(guide.to_csv, path, sep=" ", header=False, index=False), None)}
    race(
        "`write_guide` 1,000,000",
        partial(rps.write_guide, guide, path),
        peers,
        lambda _: ours(path),
    )
    table = folder / "rounds.csv"
    write_rounds(guide, table)
    peers = {"`to_csv`": (partial(pd.read_csv(table).to_csv, table, index=False), None)}
    race(
        "`--rounds` 1,000,000", partial(write_rounds, guide, table), peers, lambda _: ours(table), 3
    )

    paths = [write(folder / f"{n}.txt", 2000 + n) for n in range(1000)]
    race(
        "`summarize_files` 1,000 guides",
        lambda: rps.summarize_files(paths)["score"][::2].tolist(),
        {
            "Python loop": (lambda: list(map(python_loop, paths)), None),
            "pandas": (lambda: list(map(pandas_read, paths)), None),
        },
        lambda results: list(map(part_1, results)),
    )
