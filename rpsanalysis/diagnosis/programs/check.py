"""Put the probes, and the user's file as it is saved, to a program."""

import codecs
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from ...errors import CommandError
from ...guides import as_guide
from ...text import quote
from ..findings import conclude, ending_in_words, outcome_in_words
from ..from_total import diagnose
from ..outline import as_text
from ..probes import Probe, Trial, standard_probes
from ..revealing import revealing_pairs
from .output import Output, Slot
from .totals import depends_on_the_guide, pick_slot, steady_slots

_SPARE_RUNS = 30  # For cutting down a failing guide.

Runner = Callable[[bytes], Output]
Verdict = tuple[bool, str]  # Whether the program is right, and what to print.


class Request(NamedTuple):
    """What to check. With no guide, `pairs` and `saved` are empty, and for a workbook `saved`."""

    part: int
    answer: int | None  # The total that the program gives on the guide.
    pairs: tuple[int, ...]
    saved: bytes
    advice: str  # How to let the program be given another guide.


def check_program(run: Runner, request: Request) -> Verdict:
    """`check_solver` for a program. It passes if it is right on files that end as its owner's."""
    text = b"" if b"\0" in request.saved[:4] else request.saved  # UTF-16 is tried only as saved.
    ending = text[len(text.rstrip(b"\r\n")) :].decode()
    final_newline = "\n" if ending or not text else ""
    remembered = cache(run)
    remembered(f"A X{final_newline}".encode())  # If this hangs, try nothing more.

    @cache  # For a clean file, the first two attempts are the same.
    def attempt(line_end: str, ending: str, saved: bytes = request.saved) -> Verdict:
        try:
            return _check(remembered, run, request._replace(saved=saved), line_end, ending)
        except CommandError as error:
            return False, str(error)

    correct, said = attempt("\n", final_newline)
    # It may count on CRLF or a blank last line. With no file to go by, either ending will do.
    if not correct and (second := attempt("\r\n" if b"\r\n" in text else "\n", ending))[0]:
        correct, said = second
    right_with, right_without = (attempt("\n", end, saved=b"")[0] for end in ("\n", ""))
    if right_with != right_without:
        remark = f"It is right only on guides {ending_in_words(right_with)}."
        said = f"{said.replace(request.advice, '').strip()}\n\n{remark}"
    return correct, said


def _check(run: Runner, rerun: Runner, request: Request, line_end: str, ending: str) -> Verdict:
    def file_for(probe: Probe) -> bytes:
        return (as_text(probe.pairs).replace("\n", line_end) + ending).encode()

    def total_in(data: bytes) -> float | str:
        numbers, last_line, trouble = run(data)
        if slot in numbers:
            value, line = numbers[slot][:2]
            return f"prints {quote(line, 70)}" if value is None else value
        if numbers and not trouble:
            raise CommandError(f"On one guide its total is missing from {quote(last_line, 70)}.")
        return trouble or f"prints only {quote(last_line, 70)}"

    part, answer, own = request.part, request.answer, Probe(request.pairs, bool(ending))
    probes = [probe for probe in standard_probes() if probe.final_newline == own.final_newline]
    # Every pair occurs so often in this one that a line for each round is seen to recur.
    probes.append(own._replace(pairs=tuple(np.tile(revealing_pairs()[::-1], 11).tolist())))
    outputs = {probe: run(file_for(probe)) for probe in probes}
    slots, longest = steady_slots(outputs, lambda probe: rerun(file_for(probe)), request.advice)
    moving = {slot: seen for slot, seen in slots.items() if depends_on_the_guide(seen)}
    fixed = [slot for slot, seen in slots.items() if len(set(seen.values())) == 1]
    if fixed and not moving:
        return _diagnose_printed_total(fixed, longest, request)
    shown = run(file_for(own)) if own.pairs else longest
    slot = pick_slot(moving or slots, longest if answer is None else shown, part, answer)

    trial = Trial(lambda probe: total_in(file_for(probe)), part)
    trial.try_all([*probes, own] if own.pairs else probes)
    if not any(done.result for done in trial.runs.values() if len(done.probe.pairs) == 1):
        trial.try_all(own._replace(pairs=(pair, pair)) for pair in range(9))  # A round may be lost.
    found = conclude(trial, _SPARE_RUNS, own.pairs)
    if any(isinstance(done.result, str) for done in trial.runs.values()):
        found = replace(found, suspects=found.suspects[:0])
    value, line = (shown.numbers.get(slot) or longest.numbers[slot])[:2]
    taken = f"Its total was taken to be the {value} in the line {quote(line, 70)}."
    if found.correct and request.saved and (result := total_in(request.saved)) != own.right(part):
        cause = _what_trips(request.saved, lambda data: total_in(data) == own.right(part))
        return False, (
            f"The solver is right on clean guides, but your file has {cause}.\nAs saved, it should "
            f"score {own.right(part)}, and the solver {outcome_in_words(result)}.\n\n{taken}"
        )
    return found.correct, f"{found}\n\n{taken}"


def _diagnose_printed_total(slots: list[Slot], output: Output, request: Request) -> Verdict:
    """For a program that prints the same whatever it is given."""
    told = f"It gives the same total whatever guide it is offered. {request.advice}"
    if not request.pairs:
        return False, told
    own = Probe(request.pairs, True)
    fixed = {slot: {own: output.numbers[slot].value} for slot in slots}
    try:
        taken = output.numbers[pick_slot(fixed, output, request.part, request.answer)]
    except CommandError as error:
        return False, f"{told}\n\n{error}"
    found = diagnose(as_guide(np.array(own.pairs, np.int8)), int(taken.value or 0), request.part)
    return found.correct, f"{told}\n\nTaking its total from {quote(taken.line, 70)}:\n{found}"


def _what_trips(saved: bytes, is_right: Callable[[bytes], bool]) -> str:
    """The one thing without which the program gets this file right."""
    without = {
        "a byte-order mark": saved.removeprefix(codecs.BOM_UTF8),
        "CRLF line ends": saved.replace(b"\r\n", b"\n"),
        "a blank line": re.sub(rb"(?m)^\r?\n", b"", saved),
    }
    causes = (cause for cause, data in without.items() if is_right(data))
    return next(causes, 'something other than plain lines such as "A Y"')
