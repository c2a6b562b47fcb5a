"""Put the probes, and the user's file as it is saved, to a program."""

import codecs
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...errors import CommandError
from ...text import listed, quote
from ..findings import SolverCheck, conclude, outcome_in_words
from ..mistakes import EXAMPLE
from ..probes import Probe, Trial, both_ways, standard_probes
from .output import commas_part_numbers, numbers_in, place_of_total
from .process import Printed, run_once
from .scratch import Scratch

_SPARE_RUNS = 30  # For cutting down a failing guide.
_HOW_TO_MEND = (
    "Have it read the path that {} stands for in the command, or standard input, or input.txt in "
    "its working folder. If it opens another name there, give that file as GUIDE."
)


class OwnGuide(NamedTuple):
    """The user's guide."""

    pairs: tuple[int, ...]
    saved: bytes | None  # None for a workbook.
    path: Path | None


class _Program:
    def __init__(
        self, command: str, scratch: Scratch, seconds: float, on_run: Callable[[], None]
    ) -> None:
        self._command, self._scratch = command, scratch
        self._seconds, self._on_run = seconds, on_run
        self._printed: dict[bytes, Printed] = {}
        self._stopped: list[Probe] = []

    def on_file(self, data: bytes) -> Printed:
        if data not in self._printed:
            self._on_run()
            seconds = self._seconds * (1 + len(data) // 1_000_000)
            self._printed[data] = run_once(self._command, self._scratch, data, seconds)
        return self._printed[data]

    def on_probe(self, probe: Probe) -> Printed | None:
        """None, to spare the wait, for a guide as long as one like it that had to be stopped."""
        for stopped in self._stopped:
            alike = stopped.final_newline == probe.final_newline and stopped != probe
            if alike and len(stopped.pairs) <= len(probe.pairs):
                return None
        printed = self.on_file(probe.text.encode())
        if printed.stopped:
            self._stopped.append(probe)
        return printed


def check_program(
    command: str, part: int, own: OwnGuide | None, seconds: float, on_run: Callable[[], None]
) -> SolverCheck:
    """`check_solver` for a shell command. Raises CommandError if it never scores a probe."""
    with TemporaryDirectory(prefix="rpsanalysis-") as root:
        scratch = Scratch(Path(root), own.path if own else None, command.count("../"))
        return _check(_Program(command, scratch, seconds, on_run), part, own)


def _check(program: _Program, part: int, own: OwnGuide | None) -> SolverCheck:
    probes = standard_probes() + both_ways([own.pairs] if own else [])
    outputs = {probe: printed for probe in probes if (printed := program.on_probe(probe))}
    commas_part = any(commas_part_numbers(outputs[probe].text) for probe in probes[:2])
    parse = cache(partial(numbers_in, commas_part=commas_part))
    numbers = {probe: parse(printed.text) for probe, printed in outputs.items()}
    if not (place := place_of_total(numbers, part)):
        raise CommandError(_why_no_total(outputs[probes[0]], any(numbers.values())))

    def total_in(printed: Printed) -> float | str:
        number = parse(printed.text).get(place)
        return number.value if number else printed.trouble or "prints no total"

    def solver(probe: Probe) -> float | str | None:
        printed = program.on_probe(probe)
        return printed and total_in(printed)

    trial = Trial(solver, part)
    trial.try_all(probes)
    if not any(run.result for run in trial.runs.values() if len(run.probe.pairs) == 1):
        trial.try_all(Probe((pair, pair), True) for pair in range(9))  # A round may be lost.
    found = conclude(trial, _SPARE_RUNS, own.pairs if own else None)
    if own and own.saved:
        found = _as_saved(found, own, own.saved, lambda data: total_in(program.on_file(data)))
    shown = max((p for p in numbers if place in numbers[p]), key=lambda p: p.pairs == EXAMPLE)
    taken = numbers[shown][place]
    remark = f"Its total was taken to be the {taken.value} in the line {quote(taken.line, 70)}."
    return replace(found, remarks=[*found.remarks, remark])


def _why_no_total(first: Printed, any_number: bool) -> str:
    if first.trouble:
        return f"The command gives no total: on a one-line guide it {first.trouble}. {_HOW_TO_MEND}"
    if not any_number:
        return "The command prints no number. Have it print its total to standard output."
    last_line = quote((first.text.strip().splitlines() or [""])[-1], 70)
    return (
        f"The command ignores the guides that it is given: it prints {last_line} for every one. "
        f"{_HOW_TO_MEND}"
    )


def _as_saved(
    found: SolverCheck, own: OwnGuide, saved: bytes, total_of: Callable[[bytes], float | str]
) -> SolverCheck:
    """Add what the program makes of the file's own bytes, if that differs from a clean copy."""
    clean = Probe(own.pairs, saved.endswith(b"\n"))
    right, result = clean.right(found.part), total_of(saved)
    if result == total_of(clean.text.encode()):
        return found
    remark = f"On your file exactly as saved, the solver {outcome_in_words(result)}"
    if result == right:
        return replace(found, remarks=[*found.remarks, f"{remark}, which is right."])
    short = Probe(EXAMPLE[:1], True)
    tripping = {
        name: data
        for name, data in _oddities(saved, short.text).items()
        if total_of(data) != total_of(short.text.encode())
    }
    causes = listed(tripping or ['something other than plain lines such as "A Y"'])
    remarks = [*found.remarks, f"{remark}. What trips it is that the file has {causes}."]
    if not found.correct:
        return replace(found, remarks=remarks)
    example = next(iter(tripping.values()), saved)
    return replace(
        found,
        remarks=remarks,
        example=example.decode(errors="replace"),
        example_right=short.right(found.part) if tripping else right,
        example_result=total_of(example),
    )


def _oddities(saved: bytes, text: str) -> dict[str, bytes]:
    """For each way in which the saved file differs from a clean one, this text made so."""
    ways = [
        ("a byte-order mark", saved.startswith(codecs.BOM_UTF8), text.encode("utf-8-sig")),
        ("the encoding UTF-16", b"\0" in saved[:4], text.encode("utf-16")),
        ("CRLF line ends", b"\r\n" in saved, text.replace("\n", "\r\n").encode()),
        ("a blank line", b"\n\n" in b"\n" + saved.replace(b"\r", b""), f"\n{text}\n".encode()),
        ("spaces at the ends of lines", b" \n" in saved, text.replace("\n", " \n").encode()),
        ("lower-case letters", saved.islower(), text.lower().encode()),
    ]
    return {name: data for name, present, data in ways if present}
