"""Work out from a solver's runs what is wrong with it, and say so."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, groupby
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..files.line_ends import LineEnds
from ..rules import (
    HINT,
    HINTS,
    OPPONENT,
    OPPONENTS,
    OUTCOMES,
    PAIRS,
    SHAPES,
    labelled,
    rules_for,
)
from ..text import capitalized, counted, listed
from .catalogue import catalogue, totals_under
from .endings import UsersGuide, in_words, on_other_endings
from .from_total import WIDTH, indented
from .mistakes import LAST_ROUND_LOST, Mistake, every_round
from .outline import Counts, Outline, outlines_of
from .probes import ProbeResult, Trial
from .revealing import SHORTEST, suspects_table

# It opens a file, perhaps with the guide for a name, or takes no argument.
_LIKE_A_SCRIPT = r"raises (FileNotFoundError|OSError|TypeError: .* takes 0 positional)"

type LinePoints = NDArray[np.float64]  # A solver's points for each line, or NaN for no number.


@dataclass(frozen=True, eq=False, repr=False)
class SolverCheck:
    """What `check_solver` returns. Print it for the same in plain words."""

    part: int
    runs: int
    table: pd.DataFrame
    suspects: pd.DataFrame
    remarks: Sequence[str] = ()
    example: str | None = None
    example_right: int | None = None
    example_result: float | str | None = None
    carries_its_total: bool = False

    @property
    def correct(self) -> bool:
        """Whether the solver got every guide right."""
        return self.example is None

    def __repr__(self) -> str:
        return "\n\n".join(self._paragraphs())

    def _paragraphs(self) -> Iterator[str]:
        if self.example is None:
            yield f"The solver is right for part {self.part} on all {self.runs} guides tried."
        else:
            yield failure_in_words(self.part, self.example, self.example_right, self.example_result)
        for name, explanation in self.suspects[["mistake", "explanation"]].to_numpy():
            yield f"It behaves exactly like this mistake: {name}.\n{indented(explanation)}"
        yield from (textwrap.fill(remark, WIDTH) for remark in self.remarks)


def failure_in_words(part: int, guide: str, right: int | None, result: float | str | None) -> str:
    """That a solver is wrong, and the guide that shows it."""
    return f"The solver is wrong for part {part}.\n\n" + textwrap.fill(
        f"The shortest failing guide found is {_shown(guide)}. It should score {right}, "
        f"and the solver {outcome_in_words(result)}.",
        WIDTH,
    )


def for_a_script(part: object) -> str:
    """The way out for code that opens its own file. It fits on one line."""
    return f'rpsanalysis check --part {part} --run "python solve.py" takes a script unchanged.'


def outcome_in_words(result: float | str | None) -> str:
    """What a solver did, to follow its name in a sentence."""
    return result if isinstance(result, str) else f"gives {result}"


def _shown(guide: str) -> str:
    """A guide's text within a sentence."""
    lines = guide.rstrip().splitlines()
    repeats = [(line, len(list(same))) for line, same in groupby(lines)]
    parts = [f'"{line}"' + (f" {n:,} times" if n > 1 else "") for line, n in repeats]
    more = f" and more, {counted(len(lines), 'line')} in all" if parts[12:] else ""
    return f"{', '.join(parts[:12])}{more}, with {in_words(LineEnds.of(guide.encode()))}"


def conclude(trial: Trial, spare_runs: int, users_guide: UsersGuide) -> SolverCheck:
    """The verdict on a solver that has had the standard guides, and the user's."""
    part = trial.part
    on_the_ending = on_other_endings(trial, users_guide.ends)
    remarks = [on_the_ending] if on_the_ending else []
    if (failure := trial.shortest_failure(spare_runs)) is None:
        right = labelled(rules_for(part).payoff)
        return SolverCheck(part, len(trial.runs), right, suspects_table([], part), remarks)

    runs = list(trial.runs.values())
    table, loop_fault = _table_and_loop_fault(runs, part)
    if on_the_ending:  # Whatever else it seems to do may come from the line ends.
        suspects = [loop_fault] if loop_fault and loop_fault.name == LAST_ROUND_LOST else []
    else:
        suspects, remarks = _explained(runs, failure, table, loop_fault, part)
    if users_guide.pairs:
        remarks.append(_on_the_users_guide(trial.run(users_guide.pairs), users_guide.name))
    return SolverCheck(
        part,
        len(runs),
        _as_frame(table),
        suspects_table(suspects, part),
        remarks,
        failure.probe.text,
        failure.right,
        failure.result,
    )


def _explained(
    runs: list[ProbeResult],
    failure: ProbeResult,
    table: LinePoints,
    loop_fault: Mistake | None,
    part: int,
) -> tuple[list[Mistake], list[str]]:
    """The known mistakes that behave as a wrong solver does, and what else its runs show."""
    right = rules_for(part).payoff
    loops = [loop_fault] if loop_fault else []
    known = [
        m for m in catalogue(part) if m.rounds_scored is every_round and (m.table == table).all()
    ]
    remarks = []
    if all(str(run.result).startswith("raises") for run in runs):
        remarks.append(
            "It is called with the whole text of a guide as one string, and fails on every one."
        )
        if re.match(_LIKE_A_SCRIPT, str(failure.result)):
            remarks.append(for_a_script(part))
    elif len({run.result for run in runs}) == 1 and failure.gave_a_number:
        guides = outlines_of(run.probe.pairs for run in runs)
        always = (totals_under(catalogue(part), guides) == failure.result).all(axis=1)
        known, loops = list(compress(catalogue(part), always)), []
        remarks.append(
            f"It gives {failure.result} for every guide, so it seems to ignore its argument. "
            "Have it score the text that it is given, and not a file or a variable of its own."
        )
    elif len(offsets := {_error(run) for run in runs}) == 1 and None not in offsets:
        known = []
        remarks.append(
            f"Every total is off by {offsets.pop():+}, however long the guide. "
            "Look at what the total starts from."
        )
    elif (np.isfinite(table) & (table != right)).any():
        remarks.append(_on_the_table(table, part))
    elif (table == right).all() and not loops and len(failure.probe.pairs) > 1:
        remarks.append(
            "It scores each line right on its own, so look at how it reads and adds up many: "
            "a newline left on a line, a limit on the length, a total that overflows, "
            "or a value kept from the round before."
        )
    return [*loops, *known], remarks


def _as_frame(table: LinePoints) -> pd.DataFrame:
    """Label a solver's table, with integers if it holds nothing else."""
    whole = (np.abs(table) < 2**53).all() and (table % 1 == 0).all()
    return labelled(table.astype(np.int64) if whole else table)


def _error(run: ProbeResult) -> float | None:
    return None if isinstance(run.result, str) else run.result - run.right


def _table_and_loop_fault(runs: list[ProbeResult], part: int) -> tuple[LinePoints, Mistake | None]:
    """A table and a fault in the loop that give these totals, or else the one-line totals."""
    totals = {
        run.probe.pairs: run.result
        for run in runs
        if len(run.probe.pairs) <= SHORTEST and not isinstance(run.result, str)
    }
    one_line, same_line_twice = (
        np.array([totals.get((pair,) * times, np.nan) for pair in range(9)], float).reshape(3, 3)
        for times in (1, 2)
    )
    if all(len(pairs) == 1 for pairs in totals):
        return one_line, None
    guides = outlines_of(totals)

    def gives_the_totals(table: LinePoints, rounds_scored: Callable[[Outline], Counts]) -> bool:
        return bool((rounds_scored(guides) @ table.ravel() == list(totals.values())).all())

    faults = [mistake for mistake in catalogue(part) if mistake.rounds_scored is not every_round]
    # A solver that loses a round shows a line's points when the line is written twice. One that
    # counts a round twice gives double the points for a single line.
    for table in (rules_for(part).payoff.astype(float), one_line, same_line_twice, one_line / 2):
        if gives_the_totals(table, every_round):
            break
        for fault in faults:
            if gives_the_totals(table, fault.rounds_scored):
                return table, fault
    return one_line, None


def _on_the_users_guide(run: ProbeResult, name: str) -> str:
    if not run.wrong:
        return f"It does get the right total on {name}, so the fault shows only on others."
    return capitalized(
        f"{name} should score {run.right}, and the solver {outcome_in_words(run.result)}."
    )


def _on_the_table(table: LinePoints, part: int) -> str:
    """Which one-line guides are wrong, and what they have in common."""
    rules = rules_for(part)
    right = rules.payoff
    wrong, errors = table != right, table - right
    given = ["fails" if np.isnan(points) else f"gets {points:g}" for points in table.flat]
    cells = [f"{PAIRS[at]} {given[at]} (right: {right.flat[at]})" for at in np.flatnonzero(wrong)]
    groups: dict[str, Any] = {}
    groups |= {f"every line with {letter}": i == OPPONENT for i, letter in enumerate(OPPONENTS)}
    groups |= {f"every line with {letter}": i == HINT for i, letter in enumerate(HINTS)}
    groups |= {f"every {name}": rules.outcome == i for i, name in enumerate(OUTCOMES)}
    groups |= {f"every round with my {name}": rules.shape == i for i, name in enumerate(SHAPES)}
    groups["every line"] = np.ones((3, 3), bool)
    some = f"{wrong.sum()} of the nine lines"
    which = next((name for name, group in groups.items() if (group == wrong).all()), some)
    alike = len(cells) > 1 and len(set(errors[wrong])) == 1
    how = f", each time by {errors[wrong][0]:+g}" if alike else ""
    return capitalized(f"it is wrong on {which}{how}: {listed(cells)}.")
