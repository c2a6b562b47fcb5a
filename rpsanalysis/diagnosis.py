"""Explain a wrong total: try every known mistake, and see which ones give it."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count as count_from
from itertools import product

import numpy as np
import pandas as pd

from .errors import counted
from .frames import as_guide, count, pairs_of
from .labels import Codes
from .mistakes import Mistake, catalogue, misreadings, named
from .rules import MEANINGS, PAIRS, rules_for
from .scoring import total

_SUSPECT_COLUMNS = ["mistake", "explanation", "example", "example_right", "example_wrong"]


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis:
    """The verdict on one answer. Print it for the same in plain words."""

    part: int
    answer: int
    expected: int
    suspects: pd.DataFrame  # A row per mistake that gives the answer; none if it is right.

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
        return "\n\n".join(self._paragraphs())

    def _paragraphs(self) -> Iterator[str]:
        yield self.verdict
        if self.correct:
            return
        if self.suspects.empty:
            yield (
                "No known mistake gives that total on this guide. Run your program on each\n"
                "of these nine one-line guides, and compare:"
            )
            scores = [f"  {line} scores {score}" for line, score in self.one_liners.to_numpy()]
            yield "\n".join("  ".join(scores[i : i + 3]) for i in range(0, 9, 3))
            yield "If all nine agree, look at how you read the file and add up its rounds."
            return
        verb = "gives" if len(self.suspects) == 1 else "give"
        yield (
            f"{counted(len(self.suspects), 'known mistake')} {verb} exactly that total on this "
            "guide.\nA match can be chance, so confirm it with the test."
        )
        for number, row in enumerate(self.suspects.to_numpy(), 1):
            name, explanation, example, right, wrong = row
            lines = ", ".join(f'"{line}"' for line in example.splitlines())
            test = f"Test: the guide {lines} should score {right}. This mistake gives {wrong}."
            advice = textwrap.indent(f"{textwrap.fill(explanation, 75)}\n{test}", "   ")
            yield f"{number}. {name[0].upper()}{name[1:]}\n{advice}"


def diagnose(guide: pd.DataFrame, answer: int, part: int = 1) -> Diagnosis:
    """Say whether an answer is right and, if not, which known mistakes give exactly that total."""
    if not isinstance(answer, int | float | np.number) or answer % 1 != 0:
        raise ValueError(f"the answer must be a whole number, not {answer!r}")
    answer = int(answer)
    rules_for(part)  # Refuses an unknown part.
    mistakes = catalogue(part)
    expected, *totals = _totals(pairs_of(guide), part, mistakes)
    rows = []
    for mistake, wrong in zip(mistakes, totals, strict=True):
        if wrong == answer != expected:
            example = _shortest_guide({part: [mistake]})
            text = "\n".join(PAIRS[pair] for pair in example)
            on_example = _totals(example, part, [mistake])
            rows.append((mistake.name, mistake.explanation, text, *on_example))
    return Diagnosis(part, answer, expected, pd.DataFrame(rows, columns=_SUSPECT_COLUMNS))


def mistake_totals(guide: pd.DataFrame) -> pd.DataFrame:
    """What each named mistake makes of a guide: index part and mistake; columns right, wrong."""
    pairs, rows = pairs_of(guide), []
    for part in MEANINGS:
        right, *wrong = _totals(pairs, part, named(part))
        rows += [(part, m.name, right, w) for m, w in zip(named(part), wrong, strict=True)]
    table = pd.DataFrame(rows, columns=["part", "mistake", "right", "wrong"])
    return table.set_index(["part", "mistake"])


def revealing_guide() -> pd.DataFrame:
    """A shortest guide that exposes every named mistake and misreading, in both parts."""
    return as_guide(_shortest_guide({p: [*named(p), *misreadings(p)] for p in MEANINGS}))


def _totals(pairs: Codes, part: int, mistakes: Iterable[Mistake]) -> Iterator[int]:
    """The right total, and then the total under each mistake."""
    rules, counts = rules_for(part), count(pairs)
    yield total(counts, rules.payoff)
    for mistake in mistakes:
        changed = count(mistake.rounds(pairs)) if mistake.rounds else counts
        yield total(changed, mistake.rules(rules).payoff)


def _shortest_guide(mistakes: dict[int, Sequence[Mistake]]) -> Codes:
    """Try guides in order of length, until all of these mistakes change the total."""

    def exposes(pairs: Codes, part: int) -> bool:
        totals = _totals(pairs, part, mistakes[part])
        right = next(totals)
        return right not in totals

    guides = (np.array(g, np.int8) for n in count_from(1) for g in product(range(9), repeat=n))
    return next(pairs for pairs in guides if all(exposes(pairs, part) for part in mistakes))
