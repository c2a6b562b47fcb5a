"""Sorting, against Python's `sorted` and a warm JVM."""

import shutil
import subprocess
from contextlib import ExitStack
from functools import cmp_to_key, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rpsanalysis import sorting

from .timing import race

JAVA = Path(__file__).parents[1] / "tests" / "sorting" / "SortHands.java"
SIGNS = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]


def python_sorts(hands: list[list[int]]) -> list[list[int]]:
    key = cmp_to_key(lambda a, b: SIGNS[a][b])
    return [sorted(hand, key=key) for hand in hands]


def jvm_sorts(jvm: Any) -> int:
    print(file=jvm.stdin, flush=True)
    return int(jvm.stdout.readline())


def java(folder: Path) -> None:
    for length, shapes in [(12, 3), (100, 3), (1000, 2)]:
        hands = np.random.default_rng(length).integers(shapes, size=(2_400_000 // length, length))
        hands = hands.astype(np.int8)
        work, ours = (
            f"`sort_hands` java, {len(hands):,} × {length:,}",
            partial(sorting.sort_hands, hands),
        )
        # Under a cycle, `sorted` and Java give other orders, but they must keep the same cards.
        done = ~ours()["threw"]
        race(
            work,
            ours,
            {"`sorted`": (partial(python_sorts, hands.tolist()), 6)},
            lambda r, done=done: _measures(r)["unlike_pairs"][done].tolist(),
        )
        if not shutil.which("java"):
            continue
        (folder / "hands").write_text("".join(f"{sorting.spell(hand)}\n" for hand in hands))
        with ExitStack() as stack:
            call = ["java", str(JAVA), str(folder / "hands"), "serve"]
            pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            jvm = stack.enter_context(subprocess.Popen(call, text=True, **pipes))
            for _ in range(10):
                jvm_sorts(jvm)
            peers = {"JVM": (partial(jvm_sorts, jvm), None)}
            race(work, ours, peers, lambda r: r if isinstance(r, int) else r["comparisons"].sum())


def _measures(result: Any) -> pd.DataFrame:
    return result if isinstance(result, pd.DataFrame) else sorting.measure(np.array(result))


def others(folder: Path) -> None:
    twelve = sorting.all_hands(12)
    for name in sorting.ALGORITHMS:
        race(f"`sort_hands` {name}, all hands of 12", partial(sorting.sort_hands, twelve, name), {})
    check = partial(sorting.check_comparator, lambda a, b: a - b, range(1000))
    race("`check_comparator` 1,000 values", check, {})
    for count in (100_000, 1_000_000):
        values = [*np.random.default_rng(1).random(count - 1).tolist(), float("nan")]
        for what, given in (("one NaN", values), ("no fault", values[:-1])):
            check = partial(sorting.check_comparator, usual, given)
            race(f"`check_comparator` {count:,} values, {what}", check, {}, turns=1)
    values = values[:100_000]
    race(
        "`sort_with` java, 100,000 values",
        lambda: sorting.sort_with(usual, values).output,
        {"`sorted`": (partial(sorted, values, key=cmp_to_key(usual)), None)},
    )
    race("`throwing_input`", partial(sorting.throwing_input, usual, [1, float("nan"), 2]), {})


def usual(a: float, b: float) -> int:
    return (a > b) - (a < b)
