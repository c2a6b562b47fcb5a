"""Take the one number that could be a program's total, or else say what would settle it."""

from collections.abc import Callable, Iterable

from ...errors import CommandError
from ...text import quote
from .candidates import Candidates
from .output import Number, Output, Slot
from .printouts import Printouts

_MOST_LISTED = 20
_PRINT_IT_ALONE = "have it print the total alone, in the same words for every guide."


class Choice:
    """The choice of a total. `on_users_guide` is the output for a clean copy of theirs, if any.

    `as_saved` runs the program on the user's very file. Only a question or an answer needs that.
    """

    def __init__(
        self,
        printouts: Printouts,
        candidates: Candidates,
        on_users_guide: Output | None,
        as_saved: Callable[[], Output],
    ) -> None:
        self._printouts, self._candidates = printouts, candidates
        self._on_users_guide, self._as_saved = on_users_guide, as_saved
        self._slots = printouts.distinct(candidates.slots(), on_users_guide)

    def slot(self, answer: int | None) -> Slot:
        """The slot of the total. Raises CommandError if there is a doubt that `answer` leaves."""
        if self._candidates.only_the_other_part_is_labelled():
            raise CommandError(self._wrong_label())
        if answer is not None:
            return self._slot_of_the_answer(answer)
        if len(self._slots) == 1 and not self._candidates.may_hide_the_total(self._slots[0]):
            return self._slots[0]
        raise CommandError(self._question())

    def _what_the_user_sees(self) -> list[Output]:
        return [self._as_saved(), self._on_users_guide] if self._on_users_guide else []

    def _holding(self, value: float | None, slots: list[Slot]) -> Slot | None:
        """The one slot among these that has this value on the user's guide."""
        for output in self._what_the_user_sees():
            found = [s for s in slots if s in output.numbers and output.numbers[s].value == value]
            if len(found := self._printouts.distinct(found, self._on_users_guide)) == 1:
                return found[0]
        return None

    def _slot_of_the_answer(self, answer: int) -> Slot:
        """The user knows best, so a number that was set aside can be the answer too."""
        printed = {
            slot: output
            for output in self._what_the_user_sees()
            for slot, number in output.numbers.items()
            if number.value == answer
        }
        for slots in (self._slots, self._candidates.allowed(self._candidates.steady)):
            if slot := self._holding(answer, slots):
                return slot
            if printed.keys() & slots:
                raise CommandError(
                    f"Several of its numbers are {answer} on your guide, and differ on others. "
                    f"Give a longer guide, or {_PRINT_IT_ALONE}"
                )
        for slot, output in printed.items():
            if output.numbers[slot].part == self._candidates.other_part:
                raise CommandError(self._wrong_label())
            if slot not in self._printouts.numbers:
                raise CommandError(changing_words(slot, output, self._printouts.longest))
        raise CommandError(self._why_one_is_missing() or self._not_printed(answer))

    def _question(self) -> str:
        doubt = "More than one number could be the total."
        part = self._candidates.part
        if len(self._slots) > 1 and all(self._candidates.labelled(s, part) for s in self._slots):
            doubt = f"More than one number is labelled as part {part}."
        if self._on_users_guide is None:
            return f"{doubt} Name your guide as GUIDE to choose among them, or {_PRINT_IT_ALONE}"
        output = max(self._what_the_user_sees(), key=lambda each: len(self._choices_in(each)))
        if output.has_no_number_in(self._slots):
            return f"{doubt}{self._beside_the_choices(output)} To learn more, {_PRINT_IT_ALONE}"
        if not (choices := self._choices_in(output)):
            return self._why_one_is_missing() or (
                f"{doubt} Your guide does not tell them apart, so give a longer one, "
                f"or {_PRINT_IT_ALONE}"
            )
        question = doubt + self._beside_the_choices(output)
        question += f" Add --answer N, where N is its total on {output.guide}:{_listed(choices)}"
        if len(choices) == 1 or len(choices) < len(self._slots):
            question += f"\nIf its total is not listed, {_PRINT_IT_ALONE}"
        return question

    def _beside_the_choices(self, output: Output) -> str:
        """A sentence on a candidate that cannot be given as `--answer`, such as NaN."""
        held = (output.numbers[slot] for slot in self._slots if slot in output.numbers)
        if number := next((each for each in held if each.value is None), None):
            line = quote(number.line, 70)
            return f" On {output.guide}, it may be the {number.name} in the line {line}."
        return ""

    def _choices_in(self, output: Output) -> list[Number]:
        """The candidates in this output for which `--answer` leads to a verdict."""
        return [
            number
            for slot, number in output.numbers.items()
            if slot in self._slots
            and isinstance(number.value, int)
            and self._printouts.is_whole(slot)
            and self._printouts.is_steady(slot)
            and self._printouts.output_without(slot) is None
            and self._holding(number.value, self._slots) == slot
        ]

    def _why_one_is_missing(self) -> str | None:
        """The cause, if a candidate is not printed for every guide."""
        for slot in reversed(self._slots):
            if self._on_users_guide and slot not in self._on_users_guide.numbers:
                if self._on_users_guide.trouble:
                    return f"On {self._on_users_guide.guide} it {self._on_users_guide.trouble}."
                return changing_words(slot, self._printouts.longest, self._on_users_guide)
            if other := self._printouts.output_without(slot):
                return changing_words(slot, self._on_users_guide or self._printouts.longest, other)
        return None

    def _not_printed(self, answer: int) -> str:
        guide, numbers = self._shown()
        return f"It does not give {answer} on your guide. On {guide}, it gives:{_listed(numbers)}"

    def _wrong_label(self) -> str:
        part, other = self._candidates.part, self._candidates.other_part
        guide, numbers = self._shown()
        return (
            f"A number that is labelled as part {other} is never taken for part {part}. Have it "
            f'print "Part {part}:" before its total for part {part}. On {guide}, it labels as '
            f"part {other}:{_listed(number for number in numbers if number.part == other)}"
        )

    def _shown(self) -> tuple[str, list[Number]]:
        """The user's guide or else a probe, with its numbers. Of a trace, only the last line."""
        output = next(
            o for o in [*self._what_the_user_sees(), self._printouts.longest] if o.numbers
        )
        numbers = output.numbers.items()
        return output.guide, [n for slot, n in numbers if not (n.in_trace and slot.lines_after)]


def changing_words(slot: Slot, output: Output, other: Output) -> str:
    """The message for a program whose total is in a slot that `output` has and `other` lacks."""
    shapes = output.shapes()
    instead = [number for at, number in other.numbers.items() if at.shape not in shapes]
    line = max(instead, key=lambda number: number.line_number).line if instead else None
    return (
        "The words around its total change with the guide. It prints "
        f"{quote(output.numbers[slot].line, 70)} for {output.guide}, and "
        f"{quote(line, 70) if line else 'no such line'} for {other.guide}. "
        "Have it print the total in the same words for every guide."
    )


def _listed(numbers: Iterable[Number]) -> str:
    last = sorted(numbers, key=lambda number: number.line_number)[-_MOST_LISTED:]
    return "".join(f"\n  {number.name} in the line {quote(number.line, 70)}" for number in last)
