"""Solvers written as people write them. They know nothing of the catalogue."""

import csv
import io
import math
from pathlib import Path

import pandas as pd

from .. import naive


def numbers(lines):
    return [(ord(line[0]) - 65, ord(line[2]) - 88) for line in lines]


def with_pandas(lines, part):
    table = pd.read_csv(io.StringIO("\n".join(lines)), sep=" ")
    return naive.score([" ".join(row) for row in table.to_numpy()], part)


def each_round(points):
    """A solver that finds the right shapes, as numbers from 0, and scores them its own way."""

    def solve(lines, part):
        shapes = [(o, h if part == 1 else (o + h - 1) % 3) for o, h in numbers(lines)]
        return sum(points(me, them, (me - them + 1) % 3) for them, me in shapes)

    return solve


def in_c(lines, part):
    if part == 1:
        return sum(h + 1 + 3 * int(math.fmod(h - o + 1, 3)) for o, h in numbers(lines))
    return sum(int(math.fmod(o + h - 1, 3)) + 1 + 3 * h for o, h in numbers(lines))


BOTH = {
    "first round taken as a header": with_pandas,
    "last round lost": lambda lines, p: naive.score("\n".join(lines).split("\n")[:-1], p),
    "the example's answer": lambda lines, p: naive.score(["A Y", "B X", "C Z"], p),
    "columns swapped": lambda lines, p: naive.score(
        [f"{'ABC'[h]} {'XYZ'[o]}" for o, h in numbers(lines)], p
    ),
    "the opponent scored": each_round(lambda me, them, result: them + 1 + 6 - 3 * result),
    "win and loss flipped": each_round(lambda me, them, result: me + 1 + [6, 3, 0][result]),
    "win and draw points swapped": each_round(lambda me, them, result: me + 1 + [0, 6, 3][result]),
    "outcome points left out": each_round(lambda me, them, result: me + 1),
    "shape points left out": each_round(lambda me, them, result: 3 * result),
    "shape points counted from zero": each_round(lambda me, them, result: me + 3 * result),
    "scissors worth 0": each_round(lambda me, them, result: (me + 1) % 3 + 3 * result),
    "the higher shape always wins": each_round(
        lambda me, them, result: me + 1 + (6 if me > them else 3 if me == them else 0)
    ),
    "negative remainder": in_c,
    "only the first round counts": lambda lines, p: naive.score(lines[:1], p),
    "only the last round counts": lambda lines, p: naive.score(lines[-1:], p),
    "last round counted twice": lambda lines, p: naive.score(lines + lines[-1:], p),
    "every second line skipped": lambda lines, p: naive.score(lines[::2], p),
    "every second line skipped, from the first": lambda lines, p: naive.score(lines[1::2], p),
    "repeated lines counted once": lambda lines, p: naive.score(set(lines), p),
    "no round counted": lambda lines, p: 0,
    "the total doubled": lambda lines, p: naive.score(lines * 2, p),
    "lines with B score nothing": lambda lines, p: naive.score(
        [x for x in lines if x[0] != "B"], p
    ),
    "no break after the shapes": each_round(lambda me, them, result: [6, 5, 3][me] + 3 * result),
    "rock worth 3": each_round(lambda me, them, result: [3, 2, 3][me] + 3 * result),
}
SOLVERS = {(name, part): solver for name, solver in BOTH.items() for part in (1, 2)} | {
    ("part 2's answer", 1): lambda lines, p: naive.score(lines, 2),
    ("part 1's total added in", 2): lambda lines, p: naive.score(lines, 1) + naive.score(lines, 2),
    ("part 1's answer", 2): lambda lines, p: naive.score(lines, 1),
    ("no wrap-around", 2): lambda lines, p: sum(o + h + 3 * h for o, h in numbers(lines)),
    ("winning and losing shapes flipped", 2): lambda lines, p: sum(
        (o - h + 1) % 3 + 1 + 3 * h for o, h in numbers(lines)
    ),
}
with (Path(__file__).parents[1] / "data" / "real_bugs.csv").open() as file:
    REAL_BUGS = [
        (int(row["part"]), {pair: int(row[pair.replace(" ", "")]) for pair in naive.PAIRS})
        for row in csv.DictReader(file)
    ]


def row_for(name, suspects):
    """A mistake that is the same table as another is named in that one's explanation."""
    found = suspects["mistake"].eq(name) | suspects["explanation"].str.contains(name)
    (row,) = suspects[found].to_dict("records")
    return row
