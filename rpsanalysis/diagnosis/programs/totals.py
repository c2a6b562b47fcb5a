"""Decide which number is a program's total. Whether a number is right plays no part."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from ...errors import CommandError
from ...rules import MEANINGS, Grid, rules_for
from ...text import quote
from ..outline import outlines_of
from ..probes import Probe
from .output import Number, Output, Slot

Seen = dict[Probe, float | None]  # What one slot held for each guide.


def steady_slots(
    outputs: Mapping[Probe, Output], rerun: Callable[[Probe], Output], advice: str
) -> tuple[dict[Slot, Seen], Output]:
    """The slots of the two longest guides that a rerun leaves alone, and the longest's output."""
    finished = [probe for probe in outputs if not outputs[probe].trouble]
    probes = sorted(finished if len(finished) > 1 else outputs, key=lambda probe: -len(probe.pairs))
    longest, second, again = outputs[probes[0]], outputs[probes[1]], rerun(probes[1]).numbers
    slots = {
        slot: {p: found.value for p in probes if (found := outputs[p].numbers.get(slot))}
        for slot, number in second.numbers.items()
        if slot in longest.numbers and slot in again and again[slot].value == number.value
    }
    if not slots or (second.trouble and not any(map(depends_on_the_guide, slots.values()))):
        trouble = second.trouble or f"prints {quote(second.last_line, 70)}"
        raise CommandError(f"The command gives no total: it {trouble}. {advice}")
    return slots, longest


def depends_on_the_guide(seen: Seen) -> bool:
    """Whether a slot changes with the guide, and is no count of its rounds, bytes or outcomes."""
    counts = [np.full(9, per_line) for per_line in (1, 4, 5)]
    counts += [1 * (rules_for(part).outcome == each) for part in MEANINGS for each in range(3)]
    return len(set(seen.values())) > 1 and not _is_always(seen, counts, offsets=(-1, 0, 1))


def pick_slot(
    slots: Mapping[Slot, Seen], shown: Output, part: int, answer: int | None = None
) -> Slot:
    """The slot of the total, among these of `shown`. Raises CommandError if there is a doubt."""
    numbers = {slot: shown.numbers[slot] for slot in slots if slot in shown.numbers}
    left = [slot for slot, number in numbers.items() if number.part != 3 - part]
    printed = _listed(numbers.values())
    if not left:
        raise CommandError(f"It prints no total for part {part}, only:{printed}")
    if answer is not None:
        if not (left := [slot for slot in left if numbers[slot].value == answer]):
            raise CommandError(f"It does not give {answer} on the guide:{printed}")
    else:
        # Someone else's total counts only if it is labelled as this part's, or is all there is.
        opponents = [rules_for(each).opponent.payoff for each in MEANINGS]
        theirs = {None: [*opponents, rules_for(3 - part).payoff], part: opponents}
        left = [s for s in left if not _is_always(slots[s], theirs[numbers[s].part])] or [*numbers]
        # A total grows with the guide, and the longest guide comes first.
        sizes = {slot: [abs(value or 0) for value in slots[slot].values()] for slot in left}
        left = [slot for slot in left if sizes[slot][0] > 2 * min(sizes[slot][:2])] or left
        if len({tuple(slots[slot].values()) for slot in left}) > 1:
            raise CommandError(
                "More than one number could be the total. Add --answer N, where N is the total "
                f"that it gives on your guide:{_listed(numbers[slot] for slot in left)}"
            )
    return max(left, key=lambda slot: numbers[slot].line_number)


def _is_always(seen: Seen, grids: list[Grid], offsets: tuple[int, ...] = (0,)) -> bool:
    """Whether one of these grids, taken as a payoff, gives a slot's number for every guide."""
    tallies = outlines_of(probe.pairs for probe in seen).every
    gaps = [np.array([*seen.values()], float) - tallies @ np.ravel(grid) for grid in grids]
    return any((gap == offset).all() for gap in gaps for offset in offsets)


def _listed(numbers: Iterable[Number]) -> str:
    last = sorted(numbers, key=lambda number: number.line_number)[-12:]
    return "".join(f"\n  {value} in the line {quote(line, 70)}" for value, line, *_ in last)
