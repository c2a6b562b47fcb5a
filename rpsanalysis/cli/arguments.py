"""What can be typed after `rpsanalysis`."""

import argparse
import glob
import os
import re
from collections.abc import Sequence
from pathlib import Path

from .. import __version__
from .formats import FORMATS

DEFAULT_GUIDE = "input.txt"
DEFAULT_TIMEOUT = 10
_SHELL_EXPANDS_WILDCARDS = os.name != "nt"
_GUIDE_HELP = f"a text, CSV or .xlsx file, or - for standard input (default: {DEFAULT_GUIDE})"


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    """The call's options, with its `command`. A wrong call exits with status 2."""
    parser = argparse.ArgumentParser(
        prog="rpsanalysis", description="Score and explain Rock-Paper-Scissors strategy guides."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND", dest="command")
    for name, about, add_options in [
        ("score", "print both parts' totals for one guide or many", _score),
        ("check", "find the mistake behind a wrong answer, or in a program", _check),
        ("report", "run the notebooks on a guide, and write them as pages to read", _report),
    ]:
        command = commands.add_parser(name, help=about, description=about)
        add_options(command)
        command.add_argument("--sheet", metavar="NAME", help="the sheet to read in a workbook")
    args = parser.parse_args(argv)
    if args.command == "score":
        args.guides = [name for given in args.guides for name in _expanded(given)]
        if args.rounds and len(args.guides) > 1:
            parser.error("--rounds takes one guide")
    if args.command == "check" and args.answer is None and args.run is None:
        parser.error("check needs --answer, --run or both")
    return args


def _score(score: argparse.ArgumentParser) -> None:
    score.add_argument("guides", nargs="*", metavar="GUIDE", help=_GUIDE_HELP)
    score.add_argument("--format", choices=FORMATS, default="table", help="(default: table)")
    score.add_argument("--rounds", type=Path, metavar="FILE.csv", help="also write every round")


def _check(check: argparse.ArgumentParser) -> None:
    check.add_argument("guide", nargs="?", metavar="GUIDE", help=_GUIDE_HELP)
    check.add_argument("--part", type=int, choices=(1, 2), required=True)
    check.add_argument("--answer", type=_total, metavar="N", help="your total on the guide")
    check.add_argument(
        "--run",
        metavar="COMMAND",
        help="your program, which is run about 20 times in a copy of this folder. It may "
        "read the path that {} stands for, standard input, or GUIDE",
    )
    check.add_argument(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help=f"the time limit for each run (default: {DEFAULT_TIMEOUT})",
    )


def _report(report: argparse.ArgumentParser) -> None:
    which = report.add_mutually_exclusive_group()
    which.add_argument("guide", nargs="?", metavar="GUIDE", help=_GUIDE_HELP)
    which.add_argument("--sample", action="store_true", help="use the bundled sample guide")
    report.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="(default: a new folder under reports/)"
    )
    report.add_argument("--force", action="store_true", help="replace the earlier report in DIR")
    for part in (1, 2):
        report.add_argument(f"--part{part}", type=_total, metavar="N", help="an answer to check")


def _expanded(name: str) -> list[str]:
    """The files that * and ? stand for on Windows, where no name can hold either."""
    if _SHELL_EXPANDS_WILDCARDS or not re.search("[*?]", name):
        return [name]
    pattern = os.path.expanduser(name).replace("[", "[[]")  # A bracket can be part of a name.
    return sorted(glob.glob(pattern)) or [name]


def _total(text: str) -> int:
    if not re.fullmatch(r"[-+]?(\d{1,30}|\d{1,3}(,\d{3}){1,9})", text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text.replace(",", ""))


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+", text) or not float(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return float(text)
