"""Find the numbers that could be a program's total.

Being right never makes a number the total. It only keeps a number from being set aside, so that a
program which prints the right total is asked about and not called wrong.
"""

from ...rules import MEANINGS, rules_for
from ..probes import Probe
from .output import BLANK, Slot
from .readings import Readings


class Candidates:
    """The slots that could hold the total for one part. `own` is the user's guide."""

    def __init__(self, readings: Readings, part: int, own: Probe) -> None:
        self._readings, self._numbers = readings, readings.numbers
        self.part, self.other_part, self._own = part, 3 - part, own
        shared = [slot for slot in self._numbers if slot in readings.second_longest.numbers]
        self.steady = [slot for slot in shared if readings.is_steady(slot)]
        self._counts = {slot for slot in self.steady if readings.is_count(slot)}
        self.changing = {s for s in self.steady if not readings.is_fixed(s)} - self._counts
        self._right_total = readings.longest_probe.right(part)
        self._right = [slot for slot in self._numbers if self._looks_right(slot)]
        self._labels = {slot: number.part for slot, number in self._numbers.items()}
        if self._labels_name_the_players():
            self._labels = dict.fromkeys(self._numbers)

    def labelled(self, slot: Slot, part: int) -> bool:
        """Whether the program calls this number that part's."""
        return self._labels[slot] == part

    def allowed(self, slots: list[Slot]) -> list[Slot]:
        """These slots, less any that is labelled as the other part."""
        return [slot for slot in slots if not self.labelled(slot, self.other_part)]

    def only_the_other_part_is_labelled(self) -> bool:
        """Whether the total, if it is printed at all, has the other part's label."""
        if any(self.labelled(slot, self.part) for slot in self.steady):
            return False
        likely_totals = self._right or list(self.changing) or self.steady
        return not self.allowed(likely_totals)

    def may_hide_the_total(self, slot: Slot) -> bool:
        """Whether a trace ends on the other part's total, so that this part's may be inside it."""
        return self._numbers[slot].in_trace and self._is_the_other_total(slot)

    def slots(self) -> list[Slot]:
        """Every slot that could hold the total."""
        steady = self.allowed(self.steady)
        found = self._outside_a_trace(steady) or self._with_the_trace(steady) or steady
        found = self._less_the_other_total(found)
        if not any(slot in self._right for slot in found):
            found += self.allowed(self._right)
        return found

    def _outside_a_trace(self, steady: list[Slot]) -> list[Slot]:
        """Whole numbers that change with the guide. A total that is never added to joins them."""
        slots = [slot for slot in steady if not self._numbers[slot].in_trace]
        changing = [s for s in slots if s in self.changing and self._readings.is_whole(s)]
        return changing + list(filter(self._is_always_empty, slots)) if changing else []

    def _with_the_trace(self, steady: list[Slot]) -> list[Slot]:
        """The end of a trace, and every number outside it. Counts are left out."""
        # Totals that are printed bare, after bare scores, look like the trace's last lines.
        trace = [
            slot
            for slot in steady
            if self._numbers[slot].in_trace and (slot.lines_after == 0 or self._is_a_total(slot))
        ]
        # Before a trace is trusted, even a number that varies from run to run is a doubt.
        others = self.allowed(list(self._numbers)) if trace else steady
        outside = [slot for slot in others if not self._numbers[slot].in_trace]
        return [slot for slot in outside + trace if slot not in self._counts]

    def _less_the_other_total(self, slots: list[Slot]) -> list[Slot]:
        """Set aside the other part's total, if a label or the order says which part is which."""
        theirs = [slot for slot in slots if self._is_the_other_total(slot)]
        rest = [slot for slot in slots if slot not in theirs]
        if not theirs or not rest:
            return slots
        first, second = (rest, theirs) if self.part == 1 else (theirs, rest)
        in_order = max(map(self._readings.place, first)) < min(map(self._readings.place, second))
        return rest if in_order or any(self.labelled(slot, self.part) for slot in rest) else slots

    def _looks_right(self, slot: Slot) -> bool:
        """Whether it is the right total for the longest probe, and not by chance inside a trace."""
        if self._numbers[slot].value != self._right_total:
            return False
        return slot.lines_after == 0 or self._readings.follows(slot, rules_for(self.part).payoff)

    def _is_always_empty(self, slot: Slot) -> bool:
        """Whether it is always 0, or NaN or the like. A bare None comes from `print(main())`."""
        value = self._numbers[slot].value
        is_empty = value == 0 or (value is None and slot.shape != BLANK)
        return is_empty and self._readings.is_fixed(slot)

    def _is_a_total(self, slot: Slot) -> bool:
        """Whether it is either player's right total for either part."""
        players = [
            rules for part in MEANINGS for rules in (rules_for(part), rules_for(part).opponent)
        ]
        return any(self._readings.follows(slot, rules.payoff) for rules in players)

    def _is_the_other_total(self, slot: Slot) -> bool:
        """Whether it is the other part's right total, and is not labelled as this part's."""
        if self.labelled(slot, self.part):
            return False
        if self.changing:
            return self._readings.follows(slot, rules_for(self.other_part).payoff)
        return self._numbers[slot].value == self._own.right(self.other_part)

    def _labels_name_the_players(self) -> bool:
        """Whether p1 and p2, say, are on the two players' totals for one part."""
        rules = rules_for(self.part)
        mine, theirs = (
            {self._labels[slot] for slot in self.changing if self._readings.follows(slot, payoff)}
            for payoff in (rules.payoff, rules.opponent.payoff)
        )
        return (1 in mine and 2 in theirs) or (2 in mine and 1 in theirs)
