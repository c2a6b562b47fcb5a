"""Run the score, check and report commands.

What only one of them needs is imported lazily, so that `score` starts as quickly as pandas does.
"""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from ..errors import CommandError, GuideError
from ..files import workbooks
from ..files.copying import Copying
from ..files.read import named_notes, read_guide, stream_rounds
from ..files.sources import Source, name_of
from ..files.writing import write_rounds
from ..guides import pairs_of
from ..samples import SAMPLE
from ..summaries import as_table, summarize_files, summary_rows
from ..text import printable
from .arguments import DEFAULT_GUIDE, parse
from .formats import FORMATS
lazy from ..diagnosis.from_total import diagnose_outline
lazy from ..diagnosis.outline import outline_of
lazy from ..diagnosis.programs.check import check_program
lazy from ..diagnosis.programs.process import run_once
lazy from ..diagnosis.programs.scratch import Scratch
lazy from ..diagnosis.programs.search import Request
lazy from ..report.build import read_totals, write_report
lazy from ..report.staging import staging_for


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 when done, or 1 for a bad file or a wrong answer."""
    args = parse(argv)
    try:
        status = {"score": _score, "check": _check, "report": _report}[args.command](args)
        print(end="", flush=True)
        return status
    except BrokenPipeError:
        raise
    except (GuideError, CommandError) as error:
        _tell(str(error))
    except OSError as error:
        _tell(printable(f"{error.filename or 'cannot write'}: {error.strerror or error}"))
    except MemoryError:
        _tell("out of memory; `rpsanalysis score` needs very little for a text guide of any size")
    return 1


def _score(args: Namespace) -> int:
    sources = [_source(guide) for guide in args.guides or [None]]
    if args.rounds:
        if _same_file(sources[0], args.rounds):
            raise CommandError(f"{printable(str(args.rounds))}: --rounds would overwrite the guide")
        guide = _read(sources[0], args.sheet)
        write_rounds(guide, args.rounds)
        table = as_table(summary_rows(name_of(sources[0]), guide))
    else:
        table = summarize_files(_with_progress(sources), sheet=args.sheet)
    errors = table["error"].dropna().tolist()
    _tell(*table.attrs.get("notes", []), *errors)
    print(FORMATS[args.format](table), end="")
    return 1 if errors else 0


def _check(args: Namespace) -> int:
    if args.run is not None:
        return _check_program(args)
    source, notes = _source(args.guide), list[str]()
    outline = outline_of(stream_rounds(source, args.sheet, notes))
    _tell(*named_notes(source, notes))
    found = diagnose_outline(outline, args.answer, args.part)
    print(found)
    return 0 if found.correct else 1


def _check_program(args: Namespace) -> int:
    pairs, saved, path = list[int](), b"", None
    if args.guide is not None or args.answer is not None or os.path.lexists(DEFAULT_GUIDE):
        source = _source(args.guide)
        copy = io.BytesIO()
        pairs = pairs_of(_read(Copying(source, copy), args.sheet)).tolist()
        saved = copy.getvalue()
        if isinstance(source, str) and Path(source).expanduser().is_file():
            path = Path(source).expanduser()
    advice = "Have it read {} in the command, standard input, or the guide by a relative path."
    if not args.guide:
        advice += " If its input is not input.txt, name that file as GUIDE."
    as_text = b"" if saved.startswith(workbooks.SIGNATURE) else saved
    with (
        # On Windows, a process that the program left running may hold on to the folder.
        TemporaryDirectory(prefix="rpsanalysis-", ignore_cleanup_errors=True) as root,
        _progress(f"Run {{}} of about 20, with at most {args.timeout:g} seconds each") as step,
    ):
        scratch = Scratch(Path(root), path, args.run)

        def run(data: bytes) -> Any:
            step()
            return run_once(args.run, scratch, data, args.timeout)

        correct, text = check_program(
            run, Request(args.part, args.answer, tuple(pairs), as_text, advice)
        )
    print(text)
    return 0 if correct else 1


def _report(args: Namespace) -> int:
    source = SAMPLE if args.sample else _source(args.guide)
    answers = {part: n for part, n in {1: args.part1, 2: args.part2}.items() if n is not None}
    name = "stdin.txt" if args.guide == "-" else Path(name_of(source)).name
    with staging_for(name, args.output, args.force) as staging:
        totals = read_totals(staging, source, args.sheet, answers)
        _tell(*named_notes(source, totals.notes))
        for part, score in totals.summary["score"].items():
            print(f"Part {part}: {score}", flush=True)
        for found in totals.diagnoses:
            print(found.verdict, flush=True)
        page = write_report(staging, totals, args.sheet, _tell)
    print(f"Open {printable(str(page))}")
    return 0 if all(found.correct for found in totals.diagnoses) else 1


def _source(guide: str | None) -> Source:
    if guide is None and not os.path.lexists(DEFAULT_GUIDE):
        raise GuideError(f"{DEFAULT_GUIDE}: no such file; save your guide there, or give its path")
    if guide != "-":
        return DEFAULT_GUIDE if guide is None else guide
    if sys.stdin is None:
        raise GuideError("standard input is closed")
    return sys.stdin.buffer


def _read(source: Source, sheet: str | None) -> pd.DataFrame:
    guide = read_guide(source, sheet=sheet)
    _tell(*named_notes(source, guide.attrs["notes"]))
    return guide


def _same_file(source: Source, path: Path) -> bool:
    try:
        guide = os.path.expanduser(source) if isinstance(source, str) else sys.stdin.fileno()
        return os.path.samestat(os.stat(guide), path.stat())
    except OSError:
        return False


def _with_progress(sources: list[Source]) -> Iterator[Source]:
    with _progress(f"Scoring guide {{:,}} of {len(sources):,}", len(sources) > 1) as step:
        for source in sources:
            step()
            yield source


@contextmanager
def _progress(template: str, wanted: bool = True) -> Iterator[Callable[[], None]]:
    """Lend a function that counts a step on one line of a terminal. The line is wiped after."""
    shown, numbers = wanted and sys.stderr.isatty(), count(1)

    def show(line: str) -> None:
        if shown:
            print(line, end="\r", file=sys.stderr, flush=True)

    try:
        yield lambda: show(template.format(next(numbers)))
    finally:
        show(" " * (len(template) + 8))


def _tell(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr, flush=True)
