"""Find which of the numbers that a program prints is its total."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules import MEANINGS, rules_for
from ..catalogue import catalogue, right_totals, totals_under
from ..outline import outlines_of
from ..probes import Probe

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_PART = {
    1: r"(?:part|p|puzzle|task|star|solution|answer)[ _#-]?(?:0?1|one|a|i)\b|first|^\W*1[:).] ",
    2: r"(?:part|p|puzzle|task|star|solution|answer)[ _#-]?(?:0?2|two|b|ii)\b|second\b|^\W*2[:).] ",
}
_LABELS = {"part1": 1, "part2": 2}
_TOKEN = re.compile(
    f"(?<![a-z])(?:(?P<part1>{_PART[1]})|(?P<part2>{_PART[2]})|day ?[0-9]+)"
    r"|[0-9.]+ ?(?:[mnuµ]?s|sec\w*)\b"  # A timing.
    r"|(?P<number>(?:(?<!\w)-)?[0-9]{1,30}(?:\.[0-9]+)?)",
    re.IGNORECASE,
)
_SOMETHING_ELSE = re.compile(
    r"\b(?:opponent|elf|their|time|elapsed|took|bytes)\b(?:s|score|total|\W)*$", re.IGNORECASE
)
_THOUSANDS = re.compile(r"(?<![0-9,.])[1-9][0-9]{0,2}(?:[,._'\u00a0\u202f][0-9]{3})+(?![0-9])")


class Place(NamedTuple):
    """Where a number stands, in terms that hold from one run to the next."""

    line: str | None  # Its line with the digits taken out, or None for any line.
    position: int  # Among those lines' numbers, from 0 up or from -1 down.


class Number(NamedTuple):
    """A number that was printed."""

    value: float
    line: str
    label: str  # The text between the number before and this one.
    part: int | None  # The part last mentioned.
    in_trace: bool = False  # Its line is one of many alike, as when each round is printed.


def commas_part_numbers(printed: str) -> bool:
    """Whether a program that prints this for one round writes "4,3", and so never "13,420"."""
    return bool(re.search("[0-9],[0-9]", _THOUSANDS.sub("0", printed)))


def numbers_in(text: str, commas_part: bool = False) -> dict[Place, Number]:
    """Every number, under each of the places that describe it."""
    rows = list(_numbers_by_line(_COLOUR.sub("", text).splitlines(), commas_part))
    shapes = [re.sub(r"-?[0-9][0-9,._']*|\b[ABCXYZ]\b|\s+", "", row[0].line) for row in rows]
    alike, seen, places = Counter(shapes), Counter[str](), {}
    numbers = [
        (f"{shape}{number.part}", number._replace(in_trace=alike[shape] > 4))
        for shape, row in zip(shapes, rows, strict=True)
        for number in row
    ]
    for at, (shape, number) in reversed(list(enumerate(numbers))):
        seen[shape] += 1
        for place in (Place(shape, -seen[shape]), Place(None, at), Place(None, at - len(numbers))):
            places[place] = number
    return places


def _numbers_by_line(lines: list[str], commas_part: bool) -> Iterator[list[Number]]:
    part = None
    for line in lines:
        text = line.replace(",", ", ") if commas_part else line
        text = _THOUSANDS.sub(lambda found: re.sub("[^0-9]", "", found[0]), text)
        tokens = [token for token in _TOKEN.finditer(text) if token.lastgroup]
        labels = [_LABELS[token.lastgroup] for token in tokens if token.lastgroup in _LABELS]
        # A label names the numbers after it, or as in "15 for part 1", those before it.
        labels_follow = bool(labels) and tokens[0]["number"] and not tokens[-1]["number"]
        if labels_follow or len(labels) == 1:
            part = labels[0]
        numbers, end = [], 0
        for token in tokens:
            if not token["number"]:
                passed = labels.pop(0)
                part = labels[0] if labels_follow and labels else passed
                continue
            value, label = float(token[0]), text[end : token.start()]
            numbers.append(
                Number(int(value) if value.is_integer() else value, line[:200], label, part)
            )
            end = token.end()
        if numbers:
            yield numbers


def place_of_total(printed: Mapping[Probe, dict[Place, Number]], part: int) -> Place | None:
    """The place that behaves most like this part's total, or None if the output never moves."""
    runs = {probe: numbers for probe, numbers in printed.items() if numbers}
    if not runs:
        return None
    lengths = np.array([len(probe.pairs) for probe in runs])
    each = list(runs.values())
    longest_first = [each[at] for at in lengths.argsort()[::-1]]
    values: dict[Place, NDArray[np.float64]] = {
        place: np.array([run[place].value if place in run else np.nan for run in each])
        for place in [*each[lengths.argmin()], *list(longest_first[0])[:300]]
    }
    varying = {place for place, found in values.items() if len({*found[~np.isnan(found)]}) > 1}
    if len(runs) > 2 and not varying:
        return None

    guides = outlines_of([probe.pairs for probe in runs])
    right, mistaken = right_totals(part, guides), totals_under(catalogue(part), guides)
    others = [right_totals(3 - part, guides)]
    others += [guides.every @ rules_for(one).opponent.payoff.ravel() for one in MEANINGS]

    def likeness(place: Place) -> tuple[object, ...]:
        """The signs of a total, with the weightiest first."""
        found, number = values[place], next(run[place] for run in longest_first if place in run)
        missing, matches = np.isnan(found), int((found == right).sum())
        return (
            missing.mean() <= 0.5,
            number.part == part and place in varying and not number.in_trace,
            number.part != 3 - part,
            place in varying and bool((np.abs(found) > lengths).any()),  # Not a count of rounds.
            not _SOMETHING_ELSE.search(number.label),
            not number.in_trace,
            matches == len(runs),
            not any((missing | (found == other)).all() for other in others),
            place.line is not None and not missing.any(),  # Always on the same line.
            bool(re.search(f"total|sum|answer|result|{_PART[part]}", number.line, re.IGNORECASE)),
            matches > len(runs) / 3,
            bool(re.search("total|sum|answer|result", number.label, re.IGNORECASE)),
            bool(((mistaken == found) | missing).all(axis=1).any()),
            matches,
            -missing.sum(),
            place.line is not None,  # After a crash, another number can take a position.
        )

    return max(values, key=likeness)
