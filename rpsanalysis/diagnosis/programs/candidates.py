"""Find the numbers that could be a program's total.

Being right never makes a number the total. It only keeps a number from being set aside, so that a
program which prints the right total is asked about and not called wrong.
"""

from ...rules import MEANINGS, rules_for
from ..probes import Probe
from .output import ANY_NUMBER, Slot
from .printouts import Printouts

_NO_RESULT = ("None", "null", "nil", "undefined")


class Candidates:
    """The slots that could hold the total for one part."""

    def __init__(self, printouts: Printouts, part: int, users_guide: Probe) -> None:
        self._printouts, self._numbers = printouts, printouts.numbers
        self.part, self.other_part, self._users_guide = part, 3 - part, users_guide
        self._shared = [slot for slot in self._numbers if slot in printouts.second_longest.numbers]
        self.steady = [slot for slot in self._shared if printouts.is_steady(slot)]
        self._counts = {slot for slot in self.steady if printouts.is_count(slot)}
        self.changing = {s for s in self.steady if not printouts.is_fixed(s)} - self._counts
        self._right_total = printouts.longest_probe.right(part)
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
        """Whether it is the other part's total, and this part's may be where no slot holds it.

        That is inside a trace, or in a line whose words change with the guide.
        """
        is_elsewhere = self._numbers[slot].in_trace or self._printouts.reworded() is not None
        return is_elsewhere and self._is_the_other_total(slot)

    def ignore_the_guide(self) -> bool:
        """Whether there is a number among them, and none that changes with the guide."""
        return not self.changing and any(self._numbers[s].value is not None for s in self.slots())

    def slots(self) -> list[Slot]:
        """Every slot that could hold the total. The steps are the rows of the manual's table."""
        printouts = self._printouts
        found = [s for s in self._shared if not printouts.is_fixed(s) or self._is_empty(s)]
        found = [s for s in found if printouts.is_steady(s) and printouts.is_whole(s)]
        found = [s for s in found if s not in self._counts]
        found = self.allowed(found)
        found = [s for s in found if not self._numbers[s].in_trace]
        if not self.changing.intersection(found):  # There is no other number, so look again.
            steady = self.allowed(self.steady)
            found = self._with_the_trace(steady) or steady
        found = self._less_the_other_total(self._less_a_bare_none(found))
        # The right total is a doubt wherever it stands.
        return found if any(s in self._right for s in found) else found + self.allowed(self._right)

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
        in_order = max(map(self._printouts.place, first)) < min(map(self._printouts.place, second))
        return rest if in_order or any(self.labelled(slot, self.part) for slot in rest) else slots

    def _looks_right(self, slot: Slot) -> bool:
        """Whether it is the right total for the longest probe, and not by chance inside a trace."""
        if self._numbers[slot].value != self._right_total:
            return False
        return slot.lines_after == 0 or self._printouts.follows(slot, rules_for(self.part).payoff)

    def _is_empty(self, slot: Slot) -> bool:
        """Whether it is 0, or NaN or the like."""
        return not self._numbers[slot].value

    def _less_a_bare_none(self, slots: list[Slot]) -> list[Slot]:
        """Set aside what `print(main())` adds, if another number could be this part's total."""
        bare = [s for s in slots if s.shape == ANY_NUMBER and self._printouts.is_fixed(s)]
        rest = [s for s in slots if not (s in bare and self._numbers[s].name in _NO_RESULT)]
        return slots if all(map(self._is_the_other_total, rest)) else rest

    def _is_a_total(self, slot: Slot) -> bool:
        """Whether it is either player's right total for either part."""
        players = [
            rules for part in MEANINGS for rules in (rules_for(part), rules_for(part).opponent)
        ]
        return any(self._printouts.follows(slot, rules.payoff) for rules in players)

    def _is_the_other_total(self, slot: Slot) -> bool:
        """Whether it is the other part's right total, and is not labelled as this part's."""
        if self.labelled(slot, self.part):
            return False
        if self.changing:
            return self._printouts.follows(slot, rules_for(self.other_part).payoff)
        return self._numbers[slot].value == self._users_guide.right(self.other_part)

    def _labels_name_the_players(self) -> bool:
        """Whether p1 and p2, say, are on the two players' totals for one part."""
        rules = rules_for(self.part)
        mine, theirs = (
            {self._labels[slot] for slot in self.changing if self._printouts.follows(slot, payoff)}
            for payoff in (rules.payoff, rules.opponent.payoff)
        )
        return (1 in mine and 2 in theirs) or (2 in mine and 1 in theirs)
