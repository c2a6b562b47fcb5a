"""Split what a program prints into numbers, each in a slot that holds from one run to the next."""

import re
from collections import deque
from collections.abc import Iterator
from typing import IO, NamedTuple

MOST_REPEATS = 10  # A line that is printed more often is a trace, and only its end is kept.
_MOST_IN_A_LINE = 20  # A line with more numbers, such as a printed list, is a trace too.
ANY_NUMBER = "#"  # Stands for a number in the shape of a line.
_MAX_SHAPES = 10_000
_MOST_DIGITS = 30  # More is no total, but points that were joined as text.
JOINED_DIGITS = "long run of digits"
_BEYOND_WHAT_IS_SHOWN = re.compile(r"([0-9]{200})[0-9]+")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# 13,420 or 13.420 or 13_420
_THOUSANDS = re.compile(r"(?<![0-9,.])[1-9][0-9]{0,2}(?:[,._'\u00a0\u202f][0-9]{3})+(?![0-9])")
# "Part 1", "p1", "part one", "first part", or "1:" at the start of a line.
# "answer 1" is a label only if a number follows, since it may be a total of 1.
_LABEL = (
    r"(?<![a-z])(?:(?:part|pt?|puzzle|task|star)[ _#-]?(?:0?{0}|{1})\b|{2}(?: part| star|:)"
    r"|(?:answer|solution|result)[ _#-]?{0}\b(?=\D+\d)|^\W*{0}[:).] (?=\D*\d))"
)
_LINE_NUMBER = re.compile(r"^(\W*)[12](?=[:).] )")  # It labels a part, or starts a numbered trace.
# A label, "day 2", a timing such as "3 ms" or "0:00:01.5", or a number or a word such as NaN.
_TOKEN = re.compile(
    f"(?P<part1>{_LABEL.format(1, 'one|a|i', 'first')})"
    f"|(?P<part2>{_LABEL.format(2, 'two|b|ii', 'second')})"
    r"|day ?[0-9]+"
    r"|(?P<timing>[0-9][0-9.]*+ ?(?:[mnuµ]?s|sec\w*)\b|\b[0-9]{1,2}(?::[0-9]{2}){2}\b[0-9.]*)"
    r"|(?P<number>(?:(?<!\w)-)?[0-9]+(?:\.[0-9]+)?|\b(?:nan|none|null|nil|undefined)\b)",
    re.IGNORECASE,
)


class Slot(NamedTuple):
    """Where a number stands."""

    heading: int | None  # The part that the last heading above it names.
    shape: str  # Its line, with the numbers blanked.
    lines_after: int  # How many later lines have that heading and shape.
    numbers_after: int  # How many numbers follow it in its line.


class Number(NamedTuple):
    """What was printed in a slot."""

    value: float | None  # None for a word such as NaN, or for JOINED_DIGITS.
    line: str
    name: str  # What to call it in a sentence.
    line_number: int
    part: int | None  # The part that it is labelled with.
    in_trace: bool = False  # Whether it is one of many, such as one for each round.


class Output(NamedTuple):
    """What one run printed, and how it ended."""

    numbers: dict[Slot, Number]
    last_line: str
    trouble: str | None = None  # How it failed, such as "exits with status 1".
    not_found: bool = False  # Whether it says that a file, a module or a command is missing.
    guide: str = "a test guide"  # What to call its input. The user has seen only "your guide".

    def has_no_number_in(self, slots: list[Slot]) -> bool:
        """Whether each of these slots holds NaN or the like."""
        held = [self.numbers.get(slot) for slot in slots]
        return bool(held) and all(number and number.value is None for number in held)

    def shapes(self) -> set[str]:
        """The shapes of the lines that hold numbers."""
        return {slot.shape for slot in self.numbers}


def read_output(file: IO[str], commas_separate: bool) -> Output:
    """The numbers in a file. With `commas_separate`, 227,265 is two numbers and not one."""
    alike: dict[tuple[int | None, str], deque[list[Number]]] = {}  # By heading and shape.
    heading, last_line = None, ""
    for line_number, text in enumerate(_lines(file)):
        line = _COLOUR.sub("", text).strip()
        last_line = line or last_line
        text = line.replace(",", ", ") if commas_separate else line
        text = _THOUSANDS.sub(lambda found: re.sub("[^0-9]", "", found[0]), text)
        words, heading = _labelled_numbers(text, heading)
        if words and ((key := (heading, _shape(text))) in alike or len(alike) < _MAX_SHAPES):
            row = [_number(word, line[:200], line_number, part) for word, part in words]
            alike.setdefault(key, deque(maxlen=MOST_REPEATS + 1)).append(row)
    numbers = {}
    for key, rows in alike.items():
        for row_index, row in enumerate(rows, 1):
            in_trace = len(rows) > MOST_REPEATS or len(row) > _MOST_IN_A_LINE
            for index, number in enumerate(row, 1):
                slot = Slot(*key, len(rows) - row_index, len(row) - index)
                numbers[slot] = number._replace(in_trace=in_trace)
    return Output(numbers, last_line)


def _lines(file: IO[str]) -> Iterator[str]:
    """The lines of a file. A very long one comes in pieces."""
    file.seek(0)
    for whole in file:
        line = _BEYOND_WHAT_IS_SHOWN.sub(r"\1", whole)
        yield from (line[at : at + 10_000] for at in range(0, len(line), 10_000))


def _labelled_numbers(
    line: str, heading: int | None
) -> tuple[list[tuple[str, int | None]], int | None]:
    """A line's numbers, each with its part, and the heading that holds after the line."""
    labels, words, parts = list[int](), [], []
    for token in _TOKEN.finditer(line):
        if token["number"]:
            words.append(token[0])
            parts.append(labels[-1] if labels else heading)
        elif token["part1"] or token["part2"]:
            labels.append(1 if token["part1"] else 2)
    if labels and not words:
        return [], labels[-1]
    if labels and parts[0] is None and len(labels) == len(words):  # "15 for part 1"
        parts = [*labels]
    return list(zip(words, parts, strict=True)), heading


def _number(word: str, line: str, line_number: int, part: int | None) -> Number:
    whole, _, fraction = word.partition(".")
    if word.isalpha() or len(whole) > _MOST_DIGITS:
        return Number(None, line, word if word.isalpha() else JOINED_DIGITS, line_number, part)
    value = float(word) if fraction.strip("0") else int(whole)
    return Number(value, line, str(value), line_number, part)


def _shape(line: str) -> str:
    """A line without its numbers, timings, padding, plurals and letters of the guide."""
    line = _LINE_NUMBER.sub(r"\g<1>0", line)
    blanked = _TOKEN.sub(
        lambda token: ANY_NUMBER if token["number"] or token["timing"] else token[0], line
    )
    return re.sub(r"\b[ABCXYZ]\b|s\b|\s+", "", blanked)[:200]
