"""The one rule on line ends, for functions and programs.

A solver is judged on guides that end as the user's file does, whether it is right or wrong. With no
file to go by, either ending will do. How it fares on other endings is only a remark.
"""

from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

from ..errors import CommandError
from ..files.line_ends import LineEnds
from .probes import Pairs, ProbeResult, Solver, Trial, standard_guides

EITHER_ENDING = [LineEnds("\n", 1), LineEnds("\n", 0)]
YOUR_GUIDE, PLAIN_COPY = "your guide", "a plain copy of your guide"
_NEWLINES = {"\n": "LF line ends", "\r\n": "CRLF line ends", "\r": "CR line ends"}
_AT_THE_END = ["no final newline", "a final newline", "a blank last line"]
_EMPTY_LAST_LINE = " Look for an empty last line, such as splitting the text at newlines leaves."
_NOT_STRIPPED = " Check that each line is stripped of its newline."


class UsersGuide(NamedTuple):
    """The user's own guide. It has no rounds if they gave none."""

    pairs: Pairs = ()
    ends: LineEnds | None = None  # None if it is not from a text file.
    name: str = YOUR_GUIDE  # Or PLAIN_COPY, if the file holds anything but plain lines.


def kindest(endings: list[LineEnds], solver: Solver, part: int) -> LineEnds:
    """The ending on which the solver most often gives a number, and then the right one."""

    def faults(ends: LineEnds) -> tuple[int, int]:
        trial = Trial(solver, part, ends)
        runs = [trial.run(pairs) for pairs in standard_guides()]
        return sum(not run.gave_a_number for run in runs), sum(run.wrong for run in runs)

    return endings[0] if len(endings) == 1 else min(endings, key=faults)


def other_endings(ends: LineEnds) -> list[LineEnds]:
    """The usual endings that differ from this one, the nearest first."""
    near = product((ends.at_the_end, 1, 0), (ends.newline, "\n", "\r\n"))
    return list(dict.fromkeys(LineEnds(newline, count) for count, newline in near))[1:]


def on_other_endings(trial: Trial, saved: LineEnds | None) -> str | None:
    """A remark on the first other ending on which the solver does better or worse.

    `saved` is that of the user's file. A function may have been judged on LF in place of its CRLF.
    """
    wrong = [run for run in trial.runs.values() if run.wrong]
    others = [Trial(trial.solver, trial.part, ends) for ends in other_endings(trial.ends)]
    if not wrong:
        shortest, *_, longest = standard_guides()
        for other in others:
            may_meet_it = other.ends.newline in ("\n", trial.ends.newline)  # The puzzle gives LF.
            if may_meet_it and not _always(_is_right, other, [shortest, longest]):
                return _worse(other.ends, trial.ends, has_a_file=saved is not None)
        return None
    if saved is None:  # It was judged on the kindest.
        return None

    def better(does: str, other: LineEnds) -> str:
        own = trial.ends if other.newline == "\n" else saved
        return (
            f"It {does} on guides with {in_words(other, own)}, "
            f"but your file has {in_words(own, other)}.{_hints(own, other)}"
        )

    guides = [*(run.probe.pairs for run in wrong), *trial.runs]
    others = [other for other in others if other.ends != saved]
    for other in others:
        if _always(_is_right, other, guides):
            return better("is right", other.ends)
    if not _follows_the_guide(trial):
        for other in others:
            if _always(lambda run: run.gave_a_number, other, guides) and _follows_the_guide(other):
                is_at_the_end = other.ends.at_the_end < trial.ends.at_the_end
                return better("gets further", other.ends) + _NOT_STRIPPED * is_at_the_end
    return None


def in_words(ends: LineEnds, unlike: LineEnds | None = None) -> str:
    """An ending's name, as in "CRLF line ends and a final newline", or just what sets it apart."""
    unlike = unlike or LineEnds("\n", at_the_end=-1)
    words = [_NEWLINES[ends.newline]] if ends.newline != unlike.newline else []
    if ends.at_the_end != unlike.at_the_end:
        words.append(_AT_THE_END[min(ends.at_the_end, 2)])
    return " and ".join(words)


def _is_right(run: ProbeResult) -> bool:
    return not run.wrong


def _follows_the_guide(trial: Trial) -> bool:
    return len({run.result for run in trial.runs.values() if run.gave_a_number}) > 1


def _always(holds: Callable[[ProbeResult], bool], trial: Trial, guides: Iterable[Pairs]) -> bool:
    try:
        return all(holds(trial.run(pairs)) for pairs in guides)
    except CommandError:  # A program may hang on an ending that its owner never gave it.
        return False


def _worse(other: LineEnds, judged: LineEnds, has_a_file: bool) -> str:
    like = ", like your file" if has_a_file else ""
    return (
        f"It was judged on guides with {in_words(judged, other)}{like}. "
        f"It fails on guides with {in_words(other, judged)}.{_hints(other, judged)}"
    )


def _hints(fails_on: LineEnds, works_on: LineEnds) -> str:
    hints = _EMPTY_LAST_LINE if fails_on.at_the_end > works_on.at_the_end else ""
    if fails_on.newline != works_on.newline:
        hints += r' Split the text at "\n", and strip any "\r" from each line.'
    return hints
