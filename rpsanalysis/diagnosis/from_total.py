"""Explain a wrong total: try every known mistake, and see which ones give it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from ..guides import pairs_of
from ..rules import MEANINGS, PAIRS, is_whole, rules_for
from ..text import capitalized, counted
from .catalogue import by_family, catalogue, right_totals, totals_under
from .mistakes import classics
from .outline import Outline, outline_of
from .revealing import suspects_table

WIDTH = 78


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis:
    """What `diagnose` returns. Print it for the same in plain words."""

    part: int
    answer: int
    expected: int
    suspects: pd.DataFrame

    @property
    def correct(self) -> bool:
        """Whether the answer is the right total."""
        return self.answer == self.expected

    @property
    def one_liners(self) -> pd.DataFrame:
        """The nine one-line guides with their right scores."""
        return pd.DataFrame({"guide": PAIRS, "score": rules_for(self.part).payoff.ravel()})

    @property
    def verdict(self) -> str:
        """One line: right, or too high or too low and by how much."""
        if self.correct:
            return f"{self.answer} is right for part {self.part}."
        gap = self.answer - self.expected
        return (
            f"{self.answer} is wrong for part {self.part}: too {'high' if gap > 0 else 'low'} "
            f"by {abs(gap)}. The right total is {self.expected}."
        )

    def __repr__(self) -> str:
        paragraphs = [self.verdict]
        if not self.correct:
            paragraphs.append(textwrap.fill(self.finding(), WIDTH))
        for number, (name, *details) in enumerate(self.suspects_in_words(), 1):
            paragraphs.append("\n".join([f"{number}. {name}", *map(indented, details)]))
        if not self.correct and self.suspects.empty:
            scores = [f"  {line} scores {score}" for line, score in self.one_liners.to_numpy()]
            paragraphs += [
                f"  {self.command()}",
                "Or run it yourself on these nine one-line guides, and compare:",
                "\n".join("  ".join(scores[i : i + 3]) for i in range(0, 9, 3)),
            ]
        return "\n\n".join(paragraphs)

    def finding(self) -> str:
        """What the search for a mistake found, to follow the verdict on a wrong answer."""
        if self.suspects.empty:
            return (
                f"No known mistake gives {self.answer}. Checking your program "
                "itself tells more (in Python, use check_solver):"
            )
        verb = "gives" if len(self.suspects) == 1 else "give"
        return (
            f"{counted(len(self.suspects), 'known mistake')} {verb} exactly {self.answer}. "
            "A match can be chance, so confirm it with the test."
        )

    def command(self) -> str:
        """What to run when no known mistake matches."""
        return f'rpsanalysis check --part {self.part} --run "python solve.py {{}}"'

    def suspects_in_words(self) -> Iterator[tuple[str, str, str]]:
        """Each suspect's name, explanation and test."""
        for name, explanation, example, right, wrong in self.suspects.to_numpy():
            lines = ", ".join(f'"{line}"' for line in example.splitlines())
            test = f"Test: the guide {lines} should score {right}. This mistake gives {wrong}."
            yield capitalized(name), explanation, test


def indented(text: str) -> str:
    """A paragraph under a suspect's name."""
    return textwrap.fill(text, WIDTH, initial_indent="   ", subsequent_indent="   ")


def diagnose(guide: pd.DataFrame, answer: int, part: int = 1) -> Diagnosis:
    """Say whether an answer is right and, if not, which known mistakes give exactly that total.

    It tries one mistake at a time. A match can be chance: about 3% of the wrong totals within
    3,000 of a real guide's draw a suspect. `check_solver` has no such doubt.

    Parameters
    ----------
    guide : DataFrame
        A guide. A tally will not do, as some mistakes lose the first or last round.
    answer : int
        The total that your program gave.
    part : 1 or 2
        Which part it answers.

    Returns
    -------
    Diagnosis
        Prints in plain words. `correct` says whether the answer is right, `expected` is the right
        total, and `verdict` one sentence on the two. `suspects` has a row per match, classics
        first: `mistake`, `explanation`, `example` (a shortest guide that tells this suspect from
        the others and from a right program), `example_right` and `example_wrong`.

    Examples
    --------
    >>> found = rps.diagnose(rps.read_guide(rps.SAMPLE), answer=12646, part=1)
    >>> found.suspects.drop(columns="explanation")
                            mistake example  example_right  example_wrong
    0  the higher shape always wins     A Z              3              9
    """
    if not is_whole(answer):
        raise ValueError(f"the answer must be a whole number, not {answer!r}")
    return diagnose_outline(outline_of([pairs_of(guide)]), int(answer), part)


def diagnose_outline(guide: Outline, answer: int, part: int) -> Diagnosis:
    """`diagnose`, for a guide that was never held in memory."""
    expected, suspects = int(right_totals(part, guide)), []
    if answer != expected:
        totals = totals_under(catalogue(part), guide).tolist()
        suspects = [m for m, wrong in zip(catalogue(part), totals, strict=True) if wrong == answer]
    return Diagnosis(part, answer, expected, suspects_table(suspects, part))


def mistake_totals(guide: pd.DataFrame, *, everything: bool = False) -> pd.DataFrame:
    """What each mistake makes of a guide. Where the two totals agree, the guide hides it.

    Parameters
    ----------
    guide : DataFrame
        A guide.
    everything : bool
        Take every mistake that `diagnose` knows, and not only the classic ones.

    Returns
    -------
    DataFrame
        A row per `part` and `mistake`, with the `right` and the `wrong` total. With `everything`,
        also the mistake's `family`.

    Examples
    --------
    >>> totals = rps.diagnosis.mistake_totals(rps.parse_guide("A Y\\nB X\\nC Z"))
    >>> totals.loc[(1, "win and loss flipped")].tolist()
    [15, 15]
    """
    outline, rows = outline_of([pairs_of(guide)]), []
    for part in MEANINGS:
        right = int(right_totals(part, outline))
        families = by_family(part) if everything else {"classic": list(classics(part))}
        for family, members in families.items():
            totals = zip(members, totals_under(members, outline), strict=True)
            rows += [(part, mistake.name, right, wrong, family) for mistake, wrong in totals]
    table = pd.DataFrame(rows, columns=["part", "mistake", "right", "wrong", "family"])
    return table.set_index(["part", "mistake"]).drop(columns=[] if everything else "family")
