"""Split what a program prints into numbers, each in a slot that holds from one run to the next."""

import re
from collections import defaultdict, deque
from typing import IO, NamedTuple

_RECURRING = 10  # Of a line that is printed more often, only the last counts.
_MAX_SHAPES = 10_000
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_THOUSANDS = re.compile(r"(?<![0-9,.])[1-9][0-9]{0,2}(?:[,._'\u00a0\u202f][0-9]{3})+(?![0-9])")
# "answer 1" is a label only if a number follows, since it may be a total of 1.
_LABEL = (
    r"(?<![a-z])(?:(?:part|pt?|puzzle|task|star)[ _#-]?(?:0?{0}|{1})\b|{2}(?: part| star|:)"
    r"|(?:answer|solution|result)[ _#-]?{0}\b(?=\D+\d)|^\W*{0}[:).] (?=\D*\d))"
)
_TOKEN = re.compile(
    f"(?P<part1>{_LABEL.format(1, 'one|a|i', 'first')})"
    f"|(?P<part2>{_LABEL.format(2, 'two|b|ii', 'second')})"
    r"|day ?[0-9]+|(?P<timing>[0-9][0-9.]*+ ?(?:[mnuµ]?s|sec\w*)\b)"
    r"|(?P<number>(?:(?<!\w)-)?[0-9]{1,30}(?:\.[0-9]+)?|\b(?:nan|none|null|nil|undefined)\b)",
    re.IGNORECASE,
)


class Slot(NamedTuple):
    """Where a number stands."""

    shape: str  # Its line, with the numbers blanked.
    from_the_end: int  # Among the lines of that shape.
    position: int  # Among the line's numbers.


class Number(NamedTuple):
    """What was printed in a slot."""

    value: float | None  # None for a word such as NaN.
    line: str
    line_number: int
    part: int | None  # The part that it is labelled with.


class Output(NamedTuple):
    """The end of one run."""

    numbers: dict[Slot, Number]
    last_line: str
    trouble: str | None = None  # How it failed, such as "exits with status 1".


def read_output(file: IO[str], commas: bool) -> Output:
    """The numbers in a file. With `commas`, 227,265 is two numbers and not one."""
    by_shape = defaultdict[str, deque[list[Number]]](lambda: deque(maxlen=_RECURRING + 1))
    heading, last_line = None, ""
    file.seek(0)
    for line_number, text in enumerate(iter(lambda: file.readline(10_000), "")):
        line = _COLOUR.sub("", text).strip()
        last_line = line or last_line
        text = line.replace(",", ", ") if commas else line
        text = _THOUSANDS.sub(lambda found: re.sub("[^0-9]", "", found[0]), text)
        labels, row = list[int](), []
        for token in _TOKEN.finditer(text):
            if token["number"]:
                row.append(
                    Number(_value(token[0]), line[:200], line_number, [heading, *labels][-1])
                )
            elif token["part1"] or token["part2"]:
                labels.append(1 if token["part1"] else 2)
        if labels and row and row[0].part is None and len(labels) == len(row):  # "15 for part 1"
            row = [number._replace(part=part) for number, part in zip(row, labels, strict=True)]
        if not row:
            heading = [heading, *labels][-1]
        elif (shape := _shape(text)) in by_shape or len(by_shape) < _MAX_SHAPES:
            by_shape[shape].append(row)
    slots = {
        Slot(shape, from_the_end, position): number
        for shape, rows in by_shape.items()
        for from_the_end, row in enumerate([rows[-1]] if len(rows) > _RECURRING else reversed(rows))
        for position, number in enumerate(row)
    }
    return Output(slots, last_line)


def _value(text: str) -> float | None:
    return None if text.isalpha() else float(text) if float(text) % 1 else int(float(text))


def _shape(line: str) -> str:
    """A line without its numbers, timings, padding, plurals and letters of the guide."""
    blanked = _TOKEN.sub(
        lambda token: "#" if token["number"] or token["timing"] else token[0], line
    )
    return re.sub(r"\b[ABCXYZ]\b|s\b|\s+", "", blanked)[:200]
