"""Follow each number that a program prints from one guide to the next."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from ...rules import MEANINGS, Grid, rules_for
from ..outline import outlines_of
from ..probes import Probe
from .output import Output, Slot

_BYTES_PER_LINE = (4, 5)  # With LF and with CRLF.
_COUNTS = [
    *(np.full((3, 3), per_round) for per_round in (1, *_BYTES_PER_LINE)),
    *(1 * (rules_for(part).outcome == outcome) for part in MEANINGS for outcome in range(3)),
]


class Printouts:
    """What a program printed for the probes. Its slots are those of the longest probe's output.

    Runs that failed are left out, unless nearly all did: a program may always exit with an error.
    """

    def __init__(self, outputs: Mapping[Probe, Output], rerun: Callable[[Probe], Output]) -> None:
        finished = [probe for probe in outputs if not outputs[probe].trouble]
        probes = finished if len(finished) > 1 else list(outputs)
        probes.sort(key=lambda probe: len(probe.pairs), reverse=True)
        self._outputs = [outputs[probe] for probe in probes]
        self._tallies = outlines_of(probe.pairs for probe in probes).every
        self.longest_probe = probes[0]
        self.longest, self.second_longest = self._outputs[:2]
        self.numbers = self.longest.numbers
        self._again = rerun(self.longest_probe)

    def is_steady(self, slot: Slot) -> bool:
        """Whether a second run on the same guide gives the same number, as a timing does not."""
        again = self._again.numbers.get(slot)
        return again is not None and again.value == self.numbers[slot].value

    def is_fixed(self, slot: Slot) -> bool:
        """Whether it is the same for every guide."""
        return slot in self.second_longest.numbers and len(set(self._values(slot).values())) == 1

    def is_count(self, slot: Slot) -> bool:
        """Whether it counts the guide's rounds, bytes or outcomes, give or take one."""
        counts = (self.follows(slot, grid, off_by) for grid in _COUNTS for off_by in (-1, 0, 1))
        return not self.is_fixed(slot) and any(counts)

    def is_whole(self, slot: Slot) -> bool:
        """Whether it never has a fraction, as an average does."""
        return not any(isinstance(value, float) for value in self._values(slot).values())

    def follows(self, slot: Slot, payoff: Grid, off_by: int = 0) -> bool:
        """Whether it is each guide's total under this payoff."""
        totals = self._tallies @ payoff.ravel() + off_by
        return all(value == totals[run] for run, value in self._values(slot).items())

    def output_without(self, slot: Slot) -> Output | None:
        """An output that has other numbers but not this slot, if there is one."""
        others = (each for each in self._outputs if each.numbers and slot not in each.numbers)
        return next(others, None)

    def reworded(self) -> Slot | None:
        """The last slot in a line that reads differently for the next longest probe, if any."""
        shapes = self.second_longest.shapes()
        return next((slot for slot in reversed(self.numbers) if slot.shape not in shapes), None)

    def distinct(self, slots: Iterable[Slot], on_users_guide: Output | None) -> list[Slot]:
        """These slots, less any that only repeats another, on the probes and the user's guide."""
        outputs = [*self._outputs, *([on_users_guide] if on_users_guide else [])]

        def agree(a: Slot, b: Slot) -> bool:
            both = (each.numbers for each in outputs if a in each.numbers and b in each.numbers)
            return all(numbers[a].value == numbers[b].value for numbers in both)

        def preference(slot: Slot) -> tuple[int, tuple[int, int]]:
            return sum(slot in each.numbers for each in outputs), self.place(slot)

        kept: list[Slot] = []
        for slot in sorted(slots, key=preference, reverse=True):
            if not any(agree(slot, other) for other in kept):
                kept.append(slot)
        return sorted(kept, key=self.place)

    def place(self, slot: Slot) -> tuple[int, int]:
        """A key that sorts slots in the order in which they are printed."""
        return self.numbers[slot].line_number, -slot.numbers_after

    def _values(self, slot: Slot) -> dict[int, float | None]:
        """What the slot holds in each output that has it, by the output's index."""
        return {
            run: output.numbers[slot].value
            for run, output in enumerate(self._outputs)
            if slot in output.numbers
        }
