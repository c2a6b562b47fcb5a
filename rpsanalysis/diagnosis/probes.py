"""Put guides to a solver, and cut one that it gets wrong down to a shortest."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ..guides import count
from ..rules import rules_for
from ..scoring import total
from .mistakes import EXAMPLE
from .outline import as_text, pair_codes
from .revealing import revealing_pairs

_MAX_LINES = 3_000_000  # In all the guides that are tried while cutting one down.


class Probe(NamedTuple):
    """An ordinary guide to try."""

    pairs: tuple[int, ...]
    final_newline: bool

    @property
    def text(self) -> str:
        """The guide as the solver gets it."""
        return as_text(self.pairs) + "\n" * self.final_newline

    def right(self, part: int) -> int:
        """The right total."""
        return total(count(np.array(self.pairs, np.int8)), rules_for(part).payoff)


class ProbeResult(NamedTuple):
    """What a solver made of a probe."""

    probe: Probe
    right: int
    result: float | str  # Its total, or what it did instead, such as "raises KeyError: 'X'".

    @property
    def wrong(self) -> bool:
        """Whether the result is anything but the right total."""
        return self.result != self.right


type Solver = Callable[[Probe], float | str]


def both_ways(guides: Iterable[tuple[int, ...]]) -> list[Probe]:
    """Each guide with a final newline and without."""
    return [Probe(pairs, newline) for pairs in guides for newline in (True, False)]


def standard_probes() -> list[Probe]:
    """The nine one-line guides, for the table, and a few longer ones, for the loop."""
    several = [
        pair_codes("A Y", "C X"),
        pair_codes("B Z", "B Z"),
        EXAMPLE,
        pair_codes("C Y", "A X", "C Y", "B Y"),
        tuple(revealing_pairs().tolist()),
    ]
    return both_ways([*product(range(9), repeat=1), *several])


class Trial:
    """The runs of one solver on one part."""

    def __init__(self, solver: Solver, part: int) -> None:
        self.part = part
        self.runs: dict[Probe, ProbeResult] = {}
        self._solver = solver

    def fails(self, probe: Probe) -> bool:
        """Whether the solver gets this probe wrong. No probe is put to it twice."""
        if probe not in self.runs:
            self.runs[probe] = ProbeResult(probe, probe.right(self.part), self._solver(probe))
        return self.runs[probe].wrong

    def try_all(self, probes: Iterable[Probe]) -> None:
        """Put each probe to the solver."""
        for probe in probes:
            self.fails(probe)

    def shortest_failure(self, spare_runs: int) -> ProbeResult | None:
        """The shortest wrong run that this many more runs can find."""
        wrong = [run.probe for run in self.runs.values() if run.wrong]
        if not wrong:
            return None
        best = min(wrong, key=lambda probe: len(probe.pairs))
        last_run, lines = len(self.runs) + spare_runs, 0

        def fails(pairs: tuple[int, ...]) -> bool:
            nonlocal lines
            lines += len(pairs)
            affordable = len(self.runs) < last_run and lines < _MAX_LINES
            return affordable and self.fails(best._replace(pairs=pairs))

        pairs = _shortest_start(best.pairs, fails)
        while shorter := next(filter(fails, _shorter_than(pairs, self.part)), None):
            pairs = _shortest_start(shorter, fails)
        return self.runs[best._replace(pairs=pairs)]


def _shortest_start(
    pairs: tuple[int, ...], fails: Callable[[tuple[int, ...]], bool]
) -> tuple[int, ...]:
    """Bisect for the first rounds of this guide that still fail, but pass without their last."""
    passes = 0
    while len(pairs) - passes > 1:
        middle = (passes + len(pairs)) // 2
        if fails(pairs[:middle]):
            pairs = pairs[:middle]
        else:
            passes = middle
    return pairs


def _shorter_than(pairs: tuple[int, ...], part: int) -> Iterator[tuple[int, ...]]:
    """Guides that may fail as this one does, the most promising first."""
    if len(pairs) <= 2:
        return  # Every one-line guide has been tried.
    yield from (pairs[-size:] for size in (2, 3) if size < len(pairs))
    # A total that overflows does so soonest on the best-paid pair.
    yield (int(rules_for(part).payoff.argmax()),) * (len(pairs) - 1)
    for pieces in (2, 4, 8, 16, 32):
        size = -(-len(pairs) // pieces)
        yield from (pairs[:at] + pairs[at + size :] for at in range(0, len(pairs), size))
    for length in range(2, min(len(pairs), 4)):
        yield from product(range(9), repeat=length)
