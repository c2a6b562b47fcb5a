"""Time rivals in turns, check that they agree, and print the rows."""

import statistics
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

HEADER = "| Work | Ours | Peer | Peer's | Peer ÷ ours | Goal |\n|---|--:|---|--:|--:|--:|"


class Timed(NamedTuple):
    """The result of a call that timed itself, as one in another process must."""

    result: Any
    seconds: float


def timed(call: Callable[[], Any]) -> Timed:
    start = time.perf_counter()
    result = call()
    return result if isinstance(result, Timed) else Timed(result, time.perf_counter() - start)


def race(
    work: str,
    ours: Callable[[], Any],
    peers: Mapping[str, tuple[Callable[[], Any], float | None]],
    answer: Callable[[Any], Any] = lambda result: result,
    turns: int = 5,
) -> None:
    """Print a row for each peer, given as its call and the ratio to reach.

    An untimed first turn warms everyone up, and `answer` must make the same of all its results.
    """
    calls = [ours, *(call for call, _ in peers.values())]
    first, *others = (answer(timed(call).result) for call in calls)
    assert all(other == first for other in others), f"the results differ: {work}"
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(turns):
        for call, taken in zip(calls, times, strict=True):
            taken.append(timed(call).seconds)
    mine, *theirs = map(statistics.median, times)
    if not peers:
        row(work, duration(mine))
    for (name, (_, goal)), peer in zip(peers.items(), theirs, strict=True):
        ratio = peer / mine
        target = "" if goal is None else f"{goal:.2g}{'' if ratio >= goal else ' MISSED'}"
        row(
            work,
            duration(mine),
            name,
            duration(peer),
            f"{ratio:.{2 if ratio < 2 else 1}f}",
            target,
        )


def row(*cells: str) -> None:
    print(f"| {' | '.join([*cells, *[''] * (6 - len(cells))])} |", flush=True)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
