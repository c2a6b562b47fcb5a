"""Whole families of wrong tables, each built from a few parts."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

import numpy as np

from ..rules import (
    HINT,
    HINTS,
    MEANINGS,
    OPPONENT,
    OPPONENTS,
    OUTCOMES,
    PAIRS,
    SHAPES,
    Grid,
    rules_by_reading,
    rules_for,
)
from ..text import listed
from .mistakes import OUTCOME_POINTS, SHAPE_POINTS, Mistake

TYPO_VALUES = range(10)


def misreadings(part: int) -> Iterator[Mistake]:
    """Other meanings of X Y Z."""
    advice = (
        f"In part {part}, X, Y and Z mean {', '.join(MEANINGS[part])}. "
        "Check how you decode the second letter."
    )
    for meaning, rules in rules_by_reading().items():
        yield Mistake(f"X Y Z read as {', '.join(meaning)}", advice, rules.payoff)


def wrong_sources(part: int) -> Iterator[Mistake]:
    """Shape points, outcome points or both, taken from the wrong place."""
    rules = rules_for(part)
    mine, theirs, earned = rules.shape_points, SHAPE_POINTS[OPPONENT], rules.outcome_points
    shapes = {
        "": mine,
        "the opponent's shape points": theirs,
        "shape points taken from X Y Z": SHAPE_POINTS[HINT],
        "both players' shape points": mine + theirs,
        "no shape points": 0 * mine,
        "shape points from zero": mine - 1,
    }
    outcomes = {
        "": earned,
        "win and loss flipped": OUTCOME_POINTS[2 - rules.outcome],
        "no outcome points": 0 * earned,
        "outcome points taken from X Y Z": OUTCOME_POINTS[HINT],
        "outcome points taken from Z Y X": OUTCOME_POINTS[2 - HINT],
        "draws scored as losses": earned * (rules.outcome != 1),
        "every round scored as a win": 0 * earned + OUTCOME_POINTS[2],
    }
    advice = "A round earns the points of your own shape and of your own outcome. Trace each back."
    for names in sorted(product(shapes, outcomes), key=all):  # One fault before two.
        table = shapes[names[0]] + outcomes[names[1]]
        yield Mistake(", and ".join(filter(None, names)), advice, table)
    on_a_draw = np.where(rules.outcome == 1, theirs, earned)
    yield Mistake("a draw worth both shapes", advice, mine + on_a_draw)


def wrong_orders(part: int) -> Iterator[Mistake]:
    """The right values, listed in another order."""
    rules = rules_for(part)
    for order in map(list, permutations(range(3))):
        shapes, outcomes = SHAPE_POINTS[order], OUTCOME_POINTS[order]
        read_as = ", ".join(SHAPES[shape] for shape in order)
        yield Mistake(
            f"{', '.join(SHAPES)} worth {', '.join(map(str, shapes))}",
            f"They are worth {listed(map(str, SHAPE_POINTS))}. Check the order of the constants.",
            shapes[rules.shape] + rules.outcome_points,
        )
        yield Mistake(
            f"{', '.join(OUTCOMES)} worth {', '.join(map(str, outcomes))}",
            f"They are worth {listed(map(str, OUTCOME_POINTS))}. Check the order of the constants.",
            rules.shape_points + outcomes[rules.outcome],
        )
        advice = f"A, B and C mean {listed(SHAPES)}. Check how you decode the letters."
        yield Mistake(f"A B C read as {read_as}", advice, rules.payoff[order])
        yield Mistake(
            f"both columns read in the order {read_as}", advice, rules.payoff[order][:, order]
        )


def wrong_branches(part: int) -> Iterator[Mistake]:
    """A row or column of the table that is lost, copied or run into the next."""
    rules, other = rules_for(part), 3 - part
    right, stale = rules.payoff, rules_for(other).payoff
    yield Mistake("the total doubled", "Look for a loop or a sum that runs twice.", 2 * right)
    yield Mistake(
        f"part {other}'s total added in",
        "Reset the total between the two parts.",
        right + stale,
    )
    falls = "Each case runs on into the next. End every case of the switch with break."
    for axis, (letters, branch) in enumerate([(OPPONENTS, OPPONENT), (HINTS, HINT)]):
        yield Mistake(f"no break after {listed(letters)}", falls, _run_on(right, axis))
        for index, letter in enumerate(letters):
            here, points = branch == index, right.take([index], axis)
            advice = f"Look at the branch for {letter}."
            unseen = "Look for a stray space, a carriage return or a wrong letter in your tests."
            yield Mistake(f"lines with {letter} score nothing", unseen, right * ~here)
            yield Mistake(f"only lines with {letter} score", unseen, right * here)
            yield Mistake(
                f"every line scored as if it had {letter}",
                f"{advice} Its test may be always true, or the other branches copies of it.",
                points + 0 * right,
            )
            yield Mistake(
                f"lines with {letter} scored as in part {other}",
                f"{advice} It has not been changed for part {part}.",
                np.where(here, stale, right),
            )
            for target, copy in enumerate(letters):
                yield Mistake(
                    f"{copy} scored as {letter}",
                    f"Look at the branch for {copy}, which is a copy of that for {letter}.",
                    np.where(branch == target, points, right),
                )
    shapes, outcomes = _run_on(SHAPE_POINTS, 0), _run_on(OUTCOME_POINTS, 0)
    yield Mistake("no break after the shapes", falls, shapes[rules.shape] + rules.outcome_points)
    yield Mistake(
        "no break after the outcomes", falls, rules.shape_points + outcomes[rules.outcome]
    )
    yield Mistake("no break after the nine lines", falls, _run_on(right.ravel(), 0).reshape(3, 3))


def _run_on(points: Grid, axis: int) -> Grid:
    """Each case's points, plus those of all the cases after it."""
    return np.flip(np.flip(points, axis).cumsum(axis), axis)


def typos(part: int) -> Iterator[Mistake]:
    """One wrong digit, in the shapes' points or in the table of nine."""
    rules = rules_for(part)
    for (shape, name), value in product(enumerate(SHAPES), TYPO_VALUES):
        yield Mistake(
            f"{name} worth {value}",
            f"Look for a typo in the points for {name}, which are {SHAPE_POINTS[shape]}.",
            np.where(rules.shape == shape, value, rules.shape_points) + rules.outcome_points,
        )
    right = rules.payoff
    for pair, line in enumerate(PAIRS):
        advice = (
            f"Look at the table cell or the branch for {line}, which should give "
            f"{right.flat[pair]}: {rules.shape_points.flat[pair]} for "
            f"{SHAPES[rules.shape.flat[pair]]} and {rules.outcome_points.flat[pair]} for a "
            f"{OUTCOMES[rules.outcome.flat[pair]]}."
        )
        for value in TYPO_VALUES:
            table = right.copy()
            table.flat[pair] = value
            yield Mistake(f"{line} scored as {value}", advice, table)


def exchanges(part: int) -> Iterator[Mistake]:
    """Two cells with each other's points."""
    right = rules_for(part).payoff
    for one, two in combinations(range(9), 2):
        table = right.copy()
        table.flat[[one, two]] = right.flat[[two, one]]
        yield Mistake(
            f"{PAIRS[one]} and {PAIRS[two]} exchanged",
            f"{PAIRS[one]} should give {right.flat[one]}, and {PAIRS[two]} {right.flat[two]}.",
            table,
        )
