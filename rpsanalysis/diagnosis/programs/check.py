"""Put the probes, and the user's file as it is saved, to a program."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ...errors import CommandError
from ...guides import as_guide
from ...text import counted, quote
from ..findings import SolverCheck, conclude, ending_in_words, failure_in_words, outcome_in_words
from ..from_total import diagnose
from ..outline import as_text
from ..probes import Probe, Trial, standard_probes
from ..revealing import revealing_pairs
from .candidates import Candidates
from .output import MOST_REPEATS, Output, Slot
from .printouts import Printouts
from .totals import Choice, changing_words

_SPARE_RUNS = 30  # For cutting down a failing guide.
_SAME_TOTAL = "It gives the same total whatever guide it is offered."

type Runner = Callable[[bytes], Output]
type Verdict = tuple[bool, str]  # Whether the program is right, and what to print.


class Request(NamedTuple):
    """What to check."""

    part: int
    answer: int | None  # The total that the program gives on the user's guide.
    pairs: tuple[int, ...]  # The rounds of that guide. Empty if there is no guide.
    saved: bytes  # The bytes of its file. Empty if there is no guide, or if it is a workbook.
    advice: str  # How to let the program be given another guide.


def check_program(run: Runner, request: Request) -> Verdict:
    """`check_solver` for a program. It passes if it is right on guides that end as the user's."""
    text = b"" if b"\0" in request.saved[:4] else request.saved  # UTF-16 is tried only as saved.
    ending = text[len(text.rstrip(b"\r\n")) :].decode()
    final_newline = "\n" if ending or not text else ""
    first_run, second_run = cache(run), cache(run)
    first_run(f"A X{final_newline}".encode())  # If this hangs, try nothing more.

    @cache  # For a clean file, the last two attempts are the same.
    def attempt(request: Request, line_end: str, ending: str, as_saved: bool = True) -> Verdict:
        try:
            return _Attempt(first_run, second_run, request, line_end, ending).verdict(as_saved)
        except CommandError as error:
            return False, str(error)

    remark = ""
    right_with, right_without = (attempt(request, "\n", end, False)[0] for end in ("\n", ""))
    if right_with != right_without:
        remark = f"\n\nIt is right only on guides {ending_in_words(right_with)}."
        request = request._replace(advice="")  # It plainly reads the guides that it is offered.
    correct, said = attempt(request, "\n", final_newline)
    # It may count on CRLF or a blank last line. With no file to go by, either ending will do.
    if not correct and (second := attempt(request, "\r\n" if b"\r\n" in text else "\n", ending))[0]:
        correct, said = second
    return correct, said + remark


@dataclass
class _Attempt:
    """One check of a program, on guides that are all written with the same line ends."""

    run: Runner
    rerun: Runner  # Runs it a second time on a guide that `run` has had.
    request: Request
    line_end: str  # Between two rounds.
    ending: str  # After the last round.

    def verdict(self, as_saved: bool) -> Verdict:
        """Find the total, judge it on clean guides, and with `as_saved` on the user's file too."""
        slot = self._find_the_total()
        if self._printouts.is_fixed(slot):
            return self._diagnose_fixed_total(slot)
        found = self._judge(slot)
        if found.correct and as_saved and (fault := self._fault_on_the_saved_file(slot)):
            return False, f"{fault}\n\n{self._what_was_taken(slot)}"
        return found.correct, f"{found}\n\n{self._what_was_taken(slot)}"

    def _find_the_total(self) -> Slot:
        self._refuse_if_there_is_no_total()
        ignores_the_guide = not self._candidates.changing
        if ignores_the_guide and self._on_users_guide is None:
            raise CommandError(self._same_total())

        def as_saved() -> Output:
            return self._output(self.request.saved or self._users_file)

        try:
            choice = Choice(self._printouts, self._candidates, self._on_users_guide, as_saved)
            return choice.slot(self.request.answer)
        except CommandError as doubt:
            known = self._same_total() if ignores_the_guide else self._failure_without_a_number()
            raise CommandError(f"{known}\n\n{doubt}".lstrip()) from None

    def _failure_without_a_number(self) -> str:
        """A probe for which it prints no number shows it to be wrong, whichever is its total."""
        for probe in self._probes:
            if not (output := self._output(self._file_for(probe))).numbers:
                part = self.request.part
                return failure_in_words(part, probe.text, probe.right(part), _instead(output))
        return ""

    def _refuse_if_there_is_no_total(self) -> None:
        if self._candidates.changing:
            return
        longest, second = self._printouts.longest, self._printouts.second_longest
        if second.trouble:
            cause = second.trouble
        elif reworded := [slot for slot in longest.numbers if slot.shape not in second.shapes()]:
            raise CommandError(changing_words(reworded[-1], longest, second))
        elif self._candidates.steady:
            return
        elif longest.numbers:
            raise CommandError(
                "The command gives no total that holds from run to run: the numbers differ on the "
                f"same test guide, as in {quote(longest.last_line, 70)}. "
                "Look at what it starts from."
            )
        else:
            cause = f"prints {quote(second.last_line, 70)}"
        raise CommandError(f"The command gives no total: it {cause}. {self.request.advice}".strip())

    def _diagnose_fixed_total(self, slot: Slot) -> Verdict:
        """For a total that is the same whatever the program is given."""
        value, line = self._printouts.numbers[slot][:2]
        if not self._users_guide.pairs or not isinstance(value, int):
            return False, f"{self._same_total()}\n\nIt prints {quote(line, 70)}."
        found = diagnose(
            as_guide(np.array(self._users_guide.pairs, np.int8)), value, self.request.part
        )
        taken = f"Taking its total from {quote(line, 70)}:"
        return found.correct, f"{self._same_total()}\n\n{taken}\n{found}"

    def _judge(self, slot: Slot) -> SolverCheck:
        """Compare the number in this slot with the right total, on each clean guide."""
        users_guide = self._users_guide
        trial = Trial(lambda probe: self._total(slot, self._file_for(probe)), self.request.part)
        trial.try_all([*self._probes, users_guide] if users_guide.pairs else self._probes)
        if not any(done.result for done in trial.runs.values() if len(done.probe.pairs) == 1):
            # It may lose a round, so learn its points from each line written twice.
            trial.try_all(users_guide._replace(pairs=(pair, pair)) for pair in range(9))
        found = conclude(trial, _SPARE_RUNS, users_guide.pairs)
        if any(isinstance(done.result, str) for done in trial.runs.values()):
            return replace(found, suspects=found.suspects[:0])  # No known mistake is a crash.
        return found

    def _fault_on_the_saved_file(self, slot: Slot) -> str | None:
        saved, right = self.request.saved, self._users_guide.right(self.request.part)
        if not saved or (result := self._total(slot, saved)) == right:
            return None
        cause = _what_trips(saved, lambda data: self._total(slot, data) == right)
        return (
            f"The solver is right on clean guides, but your file has {cause}.\n"
            f"As saved, it should score {right}, and the solver {outcome_in_words(result)}."
        )

    def _what_was_taken(self, slot: Slot) -> str:
        output = self._output_with(slot)
        value, line = output.numbers[slot][:2]
        where = "" if output is self._on_users_guide else f", for {output.guide}"
        return f"Its total was taken to be the {value} in the line {quote(line, 70)}{where}."

    def _output_with(self, slot: Slot) -> Output:
        """The output to quote this slot from: that for the user's guide, if it has the slot."""
        output = self._on_users_guide
        return output if output and slot in output.numbers else self._printouts.longest

    def _same_total(self) -> str:
        advice = "" if self._candidates.changing else self.request.advice
        return f"{_SAME_TOTAL} {advice}".strip()

    def _total(self, slot: Slot, data: bytes) -> float | str:
        """The program's total for this file, or what it does instead."""
        output = self._output(data)
        if slot in output.numbers:
            value, line = output.numbers[slot][:2]
            return f"prints {quote(line, 70)}" if value is None else value
        if output.numbers and not output.trouble:
            raise CommandError(changing_words(slot, self._output_with(slot), output))
        return _instead(output)

    def _output(self, data: bytes) -> Output:
        """What it prints for this file, with a name for the file."""
        if self.request.pairs and data in (self.request.saved, self._users_file):
            guide = "your guide"
        elif len(lines := data.strip().splitlines()) == 1:
            guide = f"the test guide {quote(lines[0].decode(errors='replace'))}"
        else:
            guide = f"a test guide of {counted(len(lines), 'line')}"
        return self.run(data)._replace(guide=guide)

    def _file_for(self, probe: Probe) -> bytes:
        return (as_text(probe.pairs).replace("\n", self.line_end) + self.ending).encode()

    @cached_property
    def _users_guide(self) -> Probe:
        return Probe(self.request.pairs, bool(self.ending))

    @cached_property
    def _users_file(self) -> bytes:
        return self._file_for(self._users_guide)

    @cached_property
    def _on_users_guide(self) -> Output | None:
        return self._output(self._users_file) if self._users_guide.pairs else None

    @cached_property
    def _probes(self) -> list[Probe]:
        newline = bool(self.ending)
        # Every pair occurs so often in this one that a line for each round shows as a trace.
        long = np.tile(revealing_pairs()[::-1], MOST_REPEATS + 1)
        standard = [probe for probe in standard_probes() if probe.final_newline == newline]
        return [*standard, Probe(tuple(long.tolist()), newline)]

    @cached_property
    def _printouts(self) -> Printouts:
        outputs = {probe: self._output(self._file_for(probe)) for probe in self._probes}
        return Printouts(outputs, lambda probe: self.rerun(self._file_for(probe)))

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates(self._printouts, self.request.part, self._users_guide)


def _instead(output: Output) -> str:
    """What a program did when it gave no total."""
    printed = f"only {quote(output.last_line, 70)}" if output.last_line else "nothing"
    return output.trouble or f"prints {printed}"


def _what_trips(saved: bytes, is_right: Callable[[bytes], bool]) -> str:
    """Name what trips the program in this file, by taking out one thing at a time."""
    without = {
        "a byte-order mark": saved.removeprefix(codecs.BOM_UTF8),
        "CRLF line ends": saved.replace(b"\r\n", b"\n"),
        "a blank line": re.sub(rb"(?m)^\r?\n", b"", saved),
    }
    causes = (cause for cause, data in without.items() if is_right(data))
    return next(causes, 'something other than plain lines such as "A Y"')
