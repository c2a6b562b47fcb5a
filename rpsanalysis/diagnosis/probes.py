"""Put guides to a solver, and cut one that it gets wrong down to a shortest."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ..files.line_ends import LineEnds
from ..guides import count
from ..rules import rules_for
from ..scoring import total
from .mistakes import EXAMPLE
from .outline import as_text, pair_codes
from .revealing import revealing_pairs

_MAX_LINES = 3_000_000  # In all the guides that are tried while cutting one down.

type Pairs = tuple[int, ...]  # A guide's pair codes.


class Probe(NamedTuple):
    """An ordinary guide to try."""

    pairs: Pairs
    ends: LineEnds

    @property
    def text(self) -> str:
        """The guide as the solver gets it."""
        newline, at_the_end = self.ends
        return as_text(self.pairs).replace("\n", newline) + newline * at_the_end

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

    @property
    def gave_a_number(self) -> bool:
        """Whether the result is a total at all."""
        return not isinstance(self.result, str)


type Solver = Callable[[Probe], float | str]


def standard_guides() -> list[Pairs]:
    """The nine one-line guides, for the table, and a few longer ones, for the loop."""
    several = [
        pair_codes("A Y", "C X"),
        pair_codes("B Z", "B Z"),
        EXAMPLE,
        pair_codes("C Y", "A X", "C Y", "B Y"),
        tuple(revealing_pairs().tolist()),
    ]
    return [*product(range(9), repeat=1), *several]


class Trial:
    """The runs of one solver on one part, on guides that all end alike."""

    def __init__(self, solver: Solver, part: int, ends: LineEnds) -> None:
        self.solver, self.part, self.ends = solver, part, ends
        self.runs: dict[Pairs, ProbeResult] = {}

    def run(self, pairs: Pairs) -> ProbeResult:
        """What the solver makes of this guide. None is put to it twice."""
        if pairs not in self.runs:
            probe = Probe(pairs, self.ends)
            self.runs[pairs] = ProbeResult(probe, probe.right(self.part), self.solver(probe))
        return self.runs[pairs]

    def try_all(self, guides: Iterable[Pairs]) -> None:
        """Put each guide that has any rounds to the solver."""
        for pairs in filter(None, guides):
            self.run(pairs)

    def shortest_failure(self, spare_runs: int) -> ProbeResult | None:
        """The shortest wrong run that this many more runs can find."""
        wrong = [pairs for pairs, run in self.runs.items() if run.wrong]
        if not wrong:
            return None
        last_run, lines = len(self.runs) + spare_runs, 0

        def fails(pairs: Pairs) -> bool:
            nonlocal lines
            lines += len(pairs)
            affordable = len(self.runs) < last_run and lines < _MAX_LINES
            return affordable and self.run(pairs).wrong

        pairs = _shortest_start(min(wrong, key=len), fails)
        while shorter := next(filter(fails, _shorter_than(pairs, self.part)), None):
            pairs = _shortest_start(shorter, fails)
        return self.runs[pairs]


def _shortest_start(pairs: Pairs, fails: Callable[[Pairs], bool]) -> Pairs:
    """Bisect for the first rounds of this guide that still fail, but pass without their last."""
    passes = 0
    while len(pairs) - passes > 1:
        middle = (passes + len(pairs)) // 2
        if fails(pairs[:middle]):
            pairs = pairs[:middle]
        else:
            passes = middle
    return pairs


def _shorter_than(pairs: Pairs, part: int) -> Iterator[Pairs]:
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
