"""The score, check and report commands."""

import argparse
import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from .diagnosis import diagnose
from .errors import GuideError, OutputError, printable
from .many import FORMATS, as_table, summarize_files, summary_rows
from .reading import Source, named_notes, read_guide
from .reading.sources import name_of
from .samples import SAMPLE
from .writing import write_rounds

DEFAULT_GUIDE = "input.txt"


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 when done, or 1 for a bad file or a wrong answer."""
    parser = _parser()
    args = parser.parse_args(argv)
    if args.run is _score and args.rounds and len(args.guides) > 1:
        parser.error("--rounds takes one guide")
    try:
        status: int = args.run(args)
        print(end="", flush=True)
    except BrokenPipeError:
        raise
    except (GuideError, OutputError) as error:
        _tell(str(error))
        return 1
    except OSError as error:
        _tell(printable(f"{error.filename or 'cannot write'}: {error.strerror or error}"))
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rpsanalysis", description="Score and explain Rock-Paper-Scissors strategy guides."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    guide_help = f"a text, CSV or .xlsx file, or - for standard input (default: {DEFAULT_GUIDE})"

    about = "print both parts' totals for one guide or many"
    score = commands.add_parser("score", help=about, description=about)
    score.add_argument("guides", nargs="*", metavar="GUIDE", help=guide_help)
    score.add_argument("--format", choices=FORMATS, default="table", help="(default: table)")
    score.add_argument("--rounds", type=Path, metavar="FILE.csv", help="also write every round")
    score.set_defaults(run=_score)

    about = "say whether an answer is right, and which mistake would explain it if not"
    check = commands.add_parser("check", help=about, description=about)
    check.add_argument("guide", nargs="?", metavar="GUIDE", help=guide_help)
    check.add_argument("--part", type=int, choices=(1, 2), required=True)
    check.add_argument("--answer", type=_total, metavar="N", required=True, help="your total")
    check.set_defaults(run=_check)

    about = "run the notebooks on a guide, and write them as pages to read"
    report = commands.add_parser("report", help=about, description=about)
    which = report.add_mutually_exclusive_group()
    which.add_argument("guide", nargs="?", metavar="GUIDE", help=guide_help)
    which.add_argument("--sample", action="store_true", help="use the bundled sample guide")
    report.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="(default: a new folder under reports/)"
    )
    report.add_argument("--force", action="store_true", help="overwrite the report's files in DIR")
    for part in (1, 2):
        report.add_argument(f"--part{part}", type=_total, metavar="N", help="an answer to check")
    report.set_defaults(run=_report)
    return parser


def _total(text: str) -> int:
    if not re.fullmatch(r"[-+]?(\d{1,30}|\d{1,3}(,\d{3}){1,9})", text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text.replace(",", ""))


def _score(args: argparse.Namespace) -> int:
    sources = [_source(guide) for guide in args.guides or [None]]
    if args.rounds:
        if _same_file(sources[0], args.rounds):
            raise OutputError(f"{printable(str(args.rounds))}: --rounds would overwrite the guide")
        guide = _read(sources[0])
        write_rounds(guide, args.rounds)
        table = as_table(summary_rows(name_of(sources[0]), guide))
    else:
        table = summarize_files(_with_progress(sources))
    errors = table["error"].dropna().tolist()
    for message in table.attrs.get("notes", []) + errors:
        _tell(message)
    print(FORMATS[args.format](table), end="")
    return 1 if errors else 0


def _check(args: argparse.Namespace) -> int:
    found = diagnose(_read(_source(args.guide)), args.answer, args.part)
    print(found)
    return 0 if found.correct else 1


def _report(args: argparse.Namespace) -> int:
    from .report import write_report  # Only this command needs Jupyter, which is slow to import.

    source = SAMPLE if args.sample else _source(args.guide)
    claims = {1: args.part1, 2: args.part2}
    report = write_report(source, args.output, force=args.force, claims=claims, tell=_tell)
    for part, score in report.scores.items():
        print(f"Part {part}: {score}")
    for found in report.diagnoses:
        print(found.verdict)
    print(f"Open {printable(str(report.page))}")
    return 0 if all(found.correct for found in report.diagnoses) else 1


def _source(guide: str | None) -> Source:
    if guide is None and not os.path.lexists(DEFAULT_GUIDE):
        raise GuideError(f"{DEFAULT_GUIDE}: no such file; save your guide there, or give its path")
    if guide != "-":
        return DEFAULT_GUIDE if guide is None else guide
    if sys.stdin is None:
        raise GuideError("standard input is closed")
    return sys.stdin.buffer


def _read(source: Source) -> pd.DataFrame:
    guide = read_guide(source)
    for note in named_notes(source, guide):
        _tell(note)
    return guide


def _same_file(source: Source, path: Path) -> bool:
    try:
        guide = os.path.expanduser(source) if isinstance(source, str) else sys.stdin.fileno()
        return os.path.samestat(os.stat(guide), path.stat())
    except OSError:
        return False


def _with_progress(sources: list[Source]) -> Iterator[Source]:
    if len(sources) == 1 or not sys.stderr.isatty():
        yield from sources
        return
    line = ""
    for number, source in enumerate(sources, 1):
        line = f"Scoring guide {number:,} of {len(sources):,}"
        print(line, end="\r", file=sys.stderr, flush=True)
        yield source
    print(" " * len(line), end="\r", file=sys.stderr, flush=True)


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
