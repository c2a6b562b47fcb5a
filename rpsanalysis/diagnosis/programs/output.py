"""Find which of the numbers that a program prints is its total."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...rules import MEANINGS, rules_for
from ..catalogue import catalogue, right_totals, totals_under
from ..outline import outlines_of
from ..probes import Probe

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_PART = {
    1: r"(?:part|p|puzzle|task|star|solution|answer)[ _#-]?(?:0?1|one|a|i)\b|first|^\W*1[:).] ",
    2: r"(?:part|p|puzzle|task|star|solution|answer)[ _#-]?(?:0?2|two|b|ii)\b|second\b|^\W*2[:).] ",
}
_TOKEN = re.compile(
    f"(?<![a-z])(?:(?P<part1>{_PART[1]})|(?P<part2>{_PART[2]})|day ?[0-9]+)"
    r"|[0-9.]+ ?(?:[mnuµ]?s|sec\w*)\b"  # A timing.
    r"|(?<=[0-9],)0[0-9]{2}"  # The end of 1,004, which is never a number of its own.
    r"|(?P<number>(?:(?<!\w)-)?[0-9]{1,30}(?:\.[0-9]+)?)",
    re.IGNORECASE,
)
_THOUSANDS = re.compile(r"(?<![0-9,.])[1-9][0-9]{0,2}(?:[,.'\u00a0\u202f][0-9]{3})+(?![0-9])")


class Place(NamedTuple):
    """Where a number stands, in terms that hold from one run to the next."""

    grouped: bool  # Whether "13,420" is one number.
    line: str | None  # Its line with the digits taken out, or None for any line.
    position: int  # Among those lines' numbers, from 0 up or from -1 down.


class Number(NamedTuple):
    """A number that was printed."""

    value: float
    line: str
    ordinal: int  # On its line, from 1.
    label: str  # The text between the number before and this one.
    part: int | None  # The part last mentioned.


def numbers_in(text: str) -> dict[Place, Number]:
    """Every number, under each of the places that describe it."""
    text, places = _COLOUR.sub("", text), {}
    joined = _THOUSANDS.sub(lambda found: re.sub("[^0-9]", "", found[0]), text)
    plain = _scan(text)
    for grouped, numbers in ((False, plain), (True, plain if joined == text else _scan(joined))):
        seen = Counter[str]()
        for at, number in reversed(list(enumerate(numbers))):
            shape = re.sub(r"-?[0-9.]+|\s+", "", number.line) + str(number.part)
            seen[shape] += 1
            for line, position in ((shape, -seen[shape]), (None, at), (None, at - len(numbers))):
                places[Place(grouped, line, position)] = number
    return places


def _scan(text: str) -> list[Number]:
    numbers, part = [], None
    for line in text.splitlines():
        ordinal = end = 0
        tokens = list(_TOKEN.finditer(line))
        parts = [int(t.lastgroup[-1]) for t in tokens if t.lastgroup in ("part1", "part2")]
        if len(parts) == 1:  # As in "15 points in part 2".
            part = parts[0]
        for token in tokens:
            if token["number"]:
                value, ordinal = float(token[0]), ordinal + 1
                value = int(value) if value.is_integer() else value
                numbers.append(Number(value, line[:200], ordinal, line[end : token.start()], part))
                end = token.end()
            elif token.lastgroup and len(parts) > 1:
                part = int(token.lastgroup[-1])
    return numbers


def place_of_total(printed: Mapping[Probe, dict[Place, Number]], part: int) -> Place | None:
    """The place that behaves most like this part's total, or None if the output never moves."""
    runs = {probe: numbers for probe, numbers in printed.items() if numbers}
    if not runs:
        return None
    lengths = np.array([len(probe.pairs) for probe in runs])
    each = list(runs.values())
    values = {
        place: np.array([run[place].value if place in run else np.nan for run in each])
        for place in [*each[lengths.argmin()], *list(each[lengths.argmax()])[:300]]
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
        found, number = values[place], next(run[place] for run in each if place in run)
        missing, matches = np.isnan(found), int((found == right).sum())
        return (
            missing.mean() <= 0.5,
            number.part == part and place in varying,
            number.part != 3 - part,
            matches == len(runs),
            bool((np.abs(found) > lengths).any()),  # No count of rounds is so large.
            not any((missing | (found == other)).all() for other in others),
            place.line is not None and not missing.any(),  # Always on the same line.
            bool(re.search(f"total|sum|answer|result|{_PART[part]}", number.line, re.IGNORECASE)),
            matches > len(runs) / 3,
            bool(re.search("total|sum|answer|result", number.label, re.IGNORECASE)),
            bool(((mistaken == found) | missing).all(axis=1).any()),
            place in varying,
            matches,
            -missing.sum(),
            place.line is not None,  # After a crash, another number can take a position.
            place.grouped,
        )

    return max(values, key=likeness)
