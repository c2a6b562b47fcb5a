"""Judge a program's total on the test guides, and on the user's file as it is saved."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np

from ...errors import CommandError
from ...files.line_ends import LineEnds
from ...guides import as_guide
from ...text import quote
from ..endings import EITHER_ENDING, PLAIN_COPY, YOUR_GUIDE, UsersGuide, kindest, other_endings
from ..findings import SolverCheck, conclude, outcome_in_words
from ..from_total import diagnose
from ..probes import Probe, Trial, standard_guides
from .output import JOINED_DIGITS, Slot
from .search import Request, Runner, Search, guides_for_programs

_SPARE_RUNS = 30  # For cutting down a failing guide.

type Verdict = tuple[bool, str]  # Whether the program is right, and what to print.


def check_program(run: Runner, request: Request) -> Verdict:
    """`check_solver` for a program."""
    users_guide = _as_saved(request)
    endings = [users_guide.ends] if users_guide.ends else EITHER_ENDING
    own = Search(cache(run), cache(run), request, endings[0])
    own.output(standard_guides()[0])  # If this hangs, try nothing more.
    try:
        search, slot = _find_the_total(own)
        if search.printouts.is_fixed(slot) and search.printouts.numbers[slot].value is not None:
            return _diagnose_fixed_total(search, slot)

        def solver(probe: Probe) -> float | str:
            return search.total(slot, search.output(*probe))

        trial = Trial(solver, request.part, kindest(endings, solver, request.part))
        found = _judge(trial, users_guide)
        fault = _fault_on_the_saved_file(search, slot) if found.correct else None
        taken = _what_was_taken(search, slot, trial.ends)
    except CommandError as error:
        return False, str(error)
    return found.correct and not fault, f"{fault or found}\n\n{taken}"


def _as_saved(request: Request) -> UsersGuide:
    ends = LineEnds.of(request.saved) if request.saved else None
    is_plain = ends is not None and Probe(request.pairs, ends).text.encode() == request.saved
    return UsersGuide(request.pairs, ends, YOUR_GUIDE if is_plain else PLAIN_COPY)


def _find_the_total(own: Search) -> tuple[Search, Slot]:
    """The total's slot. A program that its owner's line ends stop may show it on others."""
    if not own.works():
        longest = standard_guides()[-1]
        for ends in other_endings(own.ends):
            other = replace(own, ends=ends)
            with suppress(CommandError):
                if other.output(longest) != own.output(longest) and other.works():
                    return other, other.slot()
    return own, own.slot()


def _diagnose_fixed_total(search: Search, slot: Slot) -> Verdict:
    """For a total that is the same whatever the program is given."""
    request = search.request
    value, line = search.printouts.numbers[slot][:2]
    if not request.pairs or not isinstance(value, int):
        return False, f"{search.same_total()}\n\nIt prints {quote(line, 70)}."
    found = diagnose(as_guide(np.array(request.pairs, np.int8)), value, request.part)
    taken = f"Taking its total from {quote(line, 70)}:"
    return found.correct, f"{search.same_total()}\n\n{taken}\n{found}"


def _judge(trial: Trial, users_guide: UsersGuide) -> SolverCheck:
    """Compare the program's total with the right one, on each plain guide."""
    trial.try_all([*guides_for_programs(), users_guide.pairs])
    if not any(run.result for pairs, run in trial.runs.items() if len(pairs) == 1):
        # It may lose a round, so learn its points from each line written twice.
        trial.try_all((pair, pair) for pair in range(9))
    found = conclude(trial, _SPARE_RUNS, users_guide)
    if not all(run.gave_a_number for run in trial.runs.values()):
        return replace(found, suspects=found.suspects[:0])  # No known mistake is a crash.
    return found


def _fault_on_the_saved_file(search: Search, slot: Slot) -> str | None:
    request = search.request
    right = Probe(request.pairs, search.ends).right(request.part)

    def total(data: bytes) -> float | str:
        return search.total(slot, search.output_for(data))

    if not request.saved or (result := total(request.saved)) == right:
        return None
    cause = _what_trips(request.saved, lambda data: total(data) == right)
    return (
        f"The solver is right on clean guides, but your file has {cause}.\n"
        f"As saved, it should score {right}, and the solver {outcome_in_words(result)}."
    )


def _what_trips(saved: bytes, is_right: Callable[[bytes], bool]) -> str:
    """Name what trips the program in this file, by taking out one thing at a time."""
    without = {
        "a byte-order mark": saved.removeprefix(codecs.BOM_UTF8),
        "mixed line ends": re.sub(rb"\r?\n", LineEnds.of(saved).newline.encode(), saved),
        "a blank line": re.sub(rb"(?m)^\r?\n", b"", saved),
    }
    causes = (cause for cause, data in without.items() if is_right(data))
    return next(causes, 'something other than plain lines such as "A Y"')


def _what_was_taken(search: Search, slot: Slot, ends: LineEnds) -> str:
    output = search.output_with(slot, ends)
    number = output.numbers[slot]
    where = "" if output.guide == YOUR_GUIDE else f", for {output.guide}"
    hint = " Look for points that are joined as text." if number.name == JOINED_DIGITS else ""
    line = quote(number.line, 70)
    crash = f" After that, it {output.trouble}." if output.trouble else ""
    return f"Its total was taken to be the {number.name} in the line {line}{where}.{hint}{crash}"
