"""Find the bug in a Python function that scores guides."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import product

import pandas as pd

from ..files.line_ends import LineEnds, is_the_file
from ..guides import pairs_of
from ..rules import rules_for
from .calling import result_of, where_it_raises
from .endings import EITHER_ENDING, PLAIN_COPY, YOUR_GUIDE, UsersGuide, kindest
from .findings import SolverCheck, conclude, outcome_in_words
from .probes import Probe, Solver, Trial, standard_guides

_SPARE_RUNS = 2000  # For cutting down a failing guide.
_OPEN_GIVES_LF = 'It needs your file read with newline="", as open() otherwise gives it LF.'


def check_solver(
    solve: Callable[[str], object], part: int = 1, guide: pd.DataFrame | None = None
) -> SolverCheck:
    """Try a solver on about 100 short guides, and say what is wrong with it.

    One-line guides give its nine scores, and longer ones show faults in its loop. They end their
    lines as the file of `guide` does, and with no file either ending will do. What the solver
    prints is dropped, and its standard input is empty.

    Parameters
    ----------
    solve : function
        From the text of a guide to its total. An exception, or a result that is no number, is a
        finding and is not raised.
    part : 1 or 2
        Which part it solves.
    guide : DataFrame, optional
        Your own guide, from `read_guide`, to try last. Some faults, such as an overflow, need a
        long one. CRLF is given as LF, as by `open`, unless the solver does better with CRLF.

    Returns
    -------
    SolverCheck
        Prints in plain words. `correct` says whether every total was right. `table` has the
        solver's points for each line, labelled like `payoff_matrix`, with NaN where it failed.
        `example` is the text of a shortest guide that it gets wrong, or None; `example_right` is
        that guide's total, and `example_result` the solver's, or what it did instead. `suspects`
        has the known mistakes that behave exactly as it does, with the columns of `diagnose`.
        If `carries_its_total` from call to call, `table` has only what each call adds.

    Examples
    --------
    >>> def solve(text):
    ...     rounds = [(ord(line[0]) - 65, ord(line[2]) - 88) for line in text.splitlines()]
    ...     return sum(me + 1 + (them - me + 1) % 3 * 3 for them, me in rounds)
    >>> found = rps.check_solver(solve, part=1)
    >>> found.example, found.suspects["mistake"].tolist()
    ('A Y\\n', ['win and loss flipped'])
    """
    if not callable(solve):
        raise TypeError(f"solve must be a function of a guide's text, not {type(solve).__name__}")
    rules_for(part)  # Refuses an unknown part.
    users_guide = _as_saved(guide)

    def solver(probe: Probe) -> float | str:
        return result_of(solve, probe.text)

    endings = EITHER_ENDING
    if saved := users_guide.ends:
        endings = list(dict.fromkeys([saved._replace(newline="\n"), saved]))
    # A total that is carried from call to call shows most plainly in the first calls.
    one_line = standard_guides()[0]
    first_calls = {ends: [solver(Probe(one_line, ends)) for _ in range(3)] for ends in endings}
    ends = kindest(endings, solver, part)
    first, thrice = Probe(one_line, ends), first_calls[ends]
    totals = [result for result in thrice if not isinstance(result, str)]
    carries = len(totals) == 3 and totals[2] - totals[1] == totals[1] - totals[0] != 0
    trial = Trial(_less_the_last(solver, first) if carries else solver, part, ends)
    trial.try_all([*standard_guides(), *product(range(9), repeat=2), users_guide.pairs])
    found = conclude(trial, _SPARE_RUNS, users_guide)
    if ends.newline != "\n":
        found = replace(found, remarks=[*found.remarks, _OPEN_GIVES_LF])
    if found.example and isinstance(found.example_result, str):
        found = replace(found, remarks=[*where_it_raises(solve, found.example), *found.remarks])
    return _with_unsteady_answers(found, first, thrice, carries) if len(set(thrice)) > 1 else found


def _as_saved(guide: pd.DataFrame | None) -> UsersGuide:
    """A guide's rounds, and what `read_guide` noted of its file."""
    if guide is None:
        return UsersGuide()
    pairs = tuple(pairs_of(guide).tolist())
    if (saved_as := guide.attrs.get("saved_as")) is None:
        return UsersGuide(pairs)
    ends = LineEnds(*saved_as["line_ends"]) if saved_as["line_ends"] else None
    is_plain = ends is not None and is_the_file(Probe(pairs, ends).text, saved_as)
    return UsersGuide(pairs, ends, YOUR_GUIDE if is_plain else PLAIN_COPY)


def _less_the_last(solver: Solver, first: Probe) -> Solver:
    """What a solver that carries its total over would give if it started afresh."""
    last = solver(first)

    def afresh(probe: Probe) -> float | str:
        nonlocal last
        if isinstance(last, str):  # It may have added some rounds before it failed.
            last = solver(first)
        before, last = last, solver(probe)
        return last if isinstance(last, str) or isinstance(before, str) else last - before

    return afresh


def _with_unsteady_answers(
    found: SolverCheck, probe: Probe, results: list[float | str], carries: bool
) -> SolverCheck:
    """Add that one guide got different answers, of which one at least is wrong."""
    right = probe.right(found.part)
    wrong = next(result for result in results if result != right)
    answers = ", then ".join(map(outcome_in_words, results))
    remark = f"Called three times on one guide, it {answers}. It keeps something between calls."
    suspects = found.suspects
    if carries:
        remark += " From here on, the total that it carries over is taken away."
        advice = "Look for a total that lives outside the function, or in a default argument."
        row = ["total carried over from the call before", advice, probe.text.strip(), right, wrong]
        suspects = pd.DataFrame([row, *suspects.to_numpy().tolist()], columns=suspects.columns)
    return replace(
        found,
        suspects=suspects,
        remarks=[remark, *found.remarks] if carries else [remark],
        example=probe.text,
        example_right=right,
        example_result=wrong,
        carries_its_total=carries,
    )
