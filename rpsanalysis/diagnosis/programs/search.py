"""Put guides to a program, and search what it prints for its total."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...errors import CommandError
from ...files.line_ends import LineEnds
from ...text import counted, quote
from ..endings import PLAIN_COPY, YOUR_GUIDE
from ..findings import failure_in_words
from ..outline import as_text
from ..probes import Pairs, Probe, standard_guides
from ..revealing import revealing_pairs
from .candidates import Candidates
from .output import MOST_REPEATS, Output, Slot
from .printouts import Printouts
from .totals import Choice, changing_words

_IF_NOT_FOUND = (
    "If it uses a Python environment, name that by its full path. "
    "If it uses a helper in a folder above, start the check in that folder."
)

type Runner = Callable[[bytes], Output]


class Request(NamedTuple):
    """What to check."""

    part: int
    answer: int | None  # The total that the program gives on the user's guide.
    pairs: Pairs  # The rounds of that guide. Empty if there is no guide.
    saved: bytes  # The bytes of its file. Empty if there is no guide, or if it is a workbook.
    advice: str  # How to let the program be given another guide.


def guides_for_programs() -> list[Pairs]:
    """The standard guides, and one so long that a line for each round shows as a trace."""
    long = np.tile(revealing_pairs()[::-1], MOST_REPEATS + 1)
    return [*standard_guides(), tuple(long.tolist())]


@dataclass
class Search:
    """A search for the total, on guides that all end alike."""

    run: Runner
    rerun: Runner  # Runs it a second time on a guide that `run` has had.
    request: Request
    ends: LineEnds

    def works(self) -> bool:
        """Whether the program ends well on these guides, with a number that follows them."""
        return bool(self._candidates.changing) and not self.printouts.longest.trouble

    def slot(self) -> Slot:
        """Where the total stands. Raises CommandError if there is none, or a doubt."""
        self._refuse_if_there_is_no_total()
        ignores_the_guide = self._candidates.ignore_the_guide()
        if ignores_the_guide and self._on_users_guide is None:
            raise CommandError(self.same_total())

        try:
            choice = Choice(self.printouts, self._candidates, self._on_users_guide, self._as_saved)
            return choice.slot(self.request.answer)
        except CommandError as doubt:
            known = self.same_total() if ignores_the_guide else self._failure_without_a_number()
            raise CommandError(f"{known}\n\n{doubt}".lstrip()) from None

    def same_total(self) -> str:
        """The message for a total that does not follow the guide."""
        advice = "" if self._candidates.changing else self.request.advice
        return f"It gives the same total whatever guide it is offered. {advice}".strip()

    def total(self, slot: Slot, output: Output) -> float | str:
        """The program's total in this output, or what it does instead."""
        if slot in output.numbers:
            value, line = output.numbers[slot][:2]
            return f"prints {quote(line, 70)}" if value is None else value
        if output.numbers and not output.trouble:
            raise CommandError(changing_words(slot, self.output_with(slot, self.ends), output))
        return _instead(output)

    def output_with(self, slot: Slot, ends: LineEnds) -> Output:
        """The output to quote this slot from: that for the user's guide, if it has the slot."""
        output = self.output(self.request.pairs, ends) if self.request.pairs else None
        return output if output and slot in output.numbers else self.printouts.longest

    def output(self, pairs: Pairs, ends: LineEnds | None = None) -> Output:
        """What it prints for these rounds."""
        if pairs == self.request.pairs:
            name = PLAIN_COPY
        elif len(pairs) == 1:
            name = f"the test guide {quote(as_text(pairs))}"
        else:
            name = f"a test guide of {counted(len(pairs), 'line')}"
        return self.output_for(Probe(pairs, ends or self.ends).text.encode(), name)

    def output_for(self, data: bytes, name: str = "a test guide") -> Output:
        """What it prints for this file. Only the user's very file is called their guide."""
        return self.run(data)._replace(guide=YOUR_GUIDE if data == self.request.saved else name)

    @cached_property
    def printouts(self) -> Printouts:
        """What it prints for the test guides."""
        outputs = {Probe(pairs, self.ends): self.output(pairs) for pairs in guides_for_programs()}
        return Printouts(outputs, lambda probe: self.rerun(probe.text.encode()))

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates(self.printouts, self.request.part, Probe(self.request.pairs, self.ends))

    @cached_property
    def _on_users_guide(self) -> Output | None:
        return self.output(self.request.pairs) if self.request.pairs else None

    def _as_saved(self) -> Output:
        saved = self.request.saved
        return self.output_for(saved) if saved else self.output(self.request.pairs)

    def _failure_without_a_number(self) -> str:
        """A guide for which it prints no number shows it to be wrong, whichever is its total."""
        slots, part = self._candidates.slots(), self.request.part
        for pairs in guides_for_programs():
            output, probe = self.output(pairs), Probe(pairs, self.ends)
            if not output.numbers or output.has_no_number_in(slots):
                instead = self.total(slots[0], output) if output.numbers else _instead(output)
                return failure_in_words(part, probe.text, probe.right(part), instead)
        return ""

    def _refuse_if_there_is_no_total(self) -> None:
        if self._candidates.changing:
            return
        longest, second = self.printouts.longest, self.printouts.second_longest
        if not second.trouble:
            if reworded := self.printouts.reworded():
                raise CommandError(changing_words(reworded, longest, second))
            if self._candidates.steady:
                return
            if longest.numbers:
                raise CommandError(
                    "The command gives no total that holds from run to run: the numbers differ on "
                    f"the same test guide, as in {quote(longest.last_line, 70)}. "
                    "Look at what it starts from."
                )
        # Show the failure on the user's own file, if it is there to be seen.
        own = self._as_saved() if self.request.pairs else second
        failed = own if not own.numbers or own.trouble == second.trouble else second
        advice = f"\n\n{self.request.advice} {_IF_NOT_FOUND}" if failed.not_found else ""
        raise CommandError(
            f"The command gives no total. On {failed.guide}, it {_instead(failed)}.{advice}"
        )


def _instead(output: Output) -> str:
    """What a program did when it gave no total."""
    printed = f"only {quote(output.last_line, 70)}" if output.last_line else "nothing"
    return output.trouble or f"prints {printed}"
