"""The mistakes that people make, each as a change to the rules or to the rounds."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from .labels import Codes
from .rules import (
    HINT,
    MEANINGS,
    OPPONENT,
    OUTCOME_POINTS,
    OUTCOMES,
    PAIRS,
    READINGS,
    SHAPE_POINTS,
    SHAPES,
    Grid,
    Rules,
    rules_for,
)

Change: TypeAlias = Callable[[Rules], Rules]

EXAMPLE = np.array([PAIRS.index(line) for line in ("A Y", "B X", "C Z")], np.int8)
TYPO_VALUES = range(10)


class Mistake(NamedTuple):
    """One way to get a wrong total."""

    name: str
    explanation: str  # What a person should look for in their code.
    rules: Change = lambda rules: rules
    rounds: Callable[[Codes], Codes] | None = None
    parts: tuple[int, ...] = (1, 2)


def _shapes_worth(points: Grid) -> Change:
    return lambda r: r._replace(shape_points=points[r.shape])


def _outcomes_worth(points: Grid) -> Change:
    return lambda r: r._replace(outcome_points=points[r.outcome])


def _instead(rules: Rules) -> Change:
    return lambda _: rules


def _extra_points(extra: Grid) -> Change:
    return lambda r: r._replace(outcome_points=r.outcome_points + extra)


NAMED = (
    Mistake(
        "first round taken as a header",
        "The first line is skipped. With pandas.read_csv, pass header=None.",
        rounds=lambda pairs: pairs[1:],
    ),
    Mistake(
        "last round lost",
        "The last line is dropped. Look for code that expects a newline after it, "
        "and save the test guide without one.",
        rounds=lambda pairs: pairs[:-1],
    ),
    Mistake(
        "the example's answer",
        "This is the total of the three-line example. Check which file your program opens.",
        rounds=lambda pairs: EXAMPLE,
    ),
    Mistake(
        "columns swapped",
        "The second letter is used as the opponent's. Check the order in which you unpack a line.",
        rounds=lambda pairs: (3 * HINT + OPPONENT).astype(np.int8).take(pairs),
    ),
    Mistake(
        "the opponent scored",
        "This is the opponent's total. Add up the points for your own shape and your own outcome.",
        lambda r: r.opponent,
    ),
    Mistake(
        "part 2's answer",
        "This is the total for part 2. In part 1, X, Y and Z are your shape.",
        _instead(rules_for(2)),
        parts=(1,),
    ),
    Mistake(
        "part 1's answer",
        "This is the total for part 1. In part 2, X, Y and Z are the outcome to reach.",
        _instead(rules_for(1)),
        parts=(2,),
    ),
    Mistake(
        "win and loss flipped",
        "A loss gets the points for a win, and a win gets none. Check whose side your test takes.",
        _outcomes_worth(OUTCOME_POINTS[::-1]),
    ),
    Mistake(
        "winning and losing shapes flipped",
        "You pick the losing shape to win and the winning shape to lose. "
        "Check which way round you read your table of who beats whom.",
        lambda r: r._replace(shape_points=r.shape_points[:, ::-1]),
        parts=(2,),
    ),
    Mistake(
        "win and draw points swapped",
        "A draw gets the points for a win, and a win those for a draw. Check the two constants.",
        _outcomes_worth(OUTCOME_POINTS[[0, 2, 1]]),
    ),
    Mistake(
        "outcome points left out",
        "Only the shapes are scored. Check that the outcome's points reach the total.",
        _outcomes_worth(0 * OUTCOME_POINTS),
    ),
    Mistake(
        "shape points left out",
        "Only the outcomes are scored. Check that the shape's points reach the total.",
        _shapes_worth(0 * SHAPE_POINTS),
    ),
    Mistake(
        "shape points counted from zero",
        "Each shape earns a point too few. Look for an index used as a score without adding 1.",
        _shapes_worth(SHAPE_POINTS - 1),
    ),
    Mistake(
        "scissors worth 0",
        "Scissors earn no shape points. Look for % 3 on shapes that are numbered from 1 to 3.",
        _shapes_worth(SHAPE_POINTS % 3),
    ),
    Mistake(
        "the higher shape always wins",
        "Scissors beat rock in your code. Look for shapes compared with < or >.",
        lambda r: r._replace(outcome_points=OUTCOME_POINTS[np.sign(r.shape - OPPONENT) + 1]),
    ),
    Mistake(
        "no wrap-around",
        "You add 1 to the opponent's shape to win and take 1 away to lose, "
        "but do not wrap round between scissors and rock.",
        lambda r: r._replace(shape_points=SHAPE_POINTS[OPPONENT] + r.outcome - 1),
        parts=(2,),
    ),
    Mistake(
        "negative remainder",
        "In C, Java, JavaScript, Go and Rust, -1 % 3 is -1. Add 3 before you work out the outcome.",
        lambda r: r._replace(outcome_points=OUTCOME_POINTS[1] * np.fmod(r.shape - OPPONENT + 1, 3)),
        parts=(1,),
    ),
    Mistake(
        "negative remainder",
        "In C, Java, JavaScript, Go and Rust, -1 % 3 is -1. Add 3 before you work out the shape.",
        lambda r: r._replace(shape_points=np.fmod(OPPONENT + r.outcome - 1, 3) + 1),
        parts=(2,),
    ),
)


@cache
def named(part: int) -> tuple[Mistake, ...]:
    """The mistakes in NAMED that apply to a part."""
    return tuple(mistake for mistake in NAMED if part in mistake.parts)


@cache
def misreadings(part: int) -> tuple[Mistake, ...]:
    """The ten meanings of X Y Z that belong to neither part."""
    right = ", ".join(MEANINGS[part])
    return tuple(
        Mistake(
            f"X Y Z read as {', '.join(meaning)}",
            f"In part {part}, X, Y and Z mean {right}. Check how you decode the second letter.",
            _instead(rules),
        )
        for meaning, rules in READINGS.items()
        if meaning not in MEANINGS.values()
    )


def typos(part: int) -> Iterator[Mistake]:
    """One wrong number: first in the shapes' points, then in the nine-cell table."""
    for shape, right in enumerate(SHAPE_POINTS):
        for value in TYPO_VALUES:
            name = f"{SHAPES[shape]} worth {value}"
            if value != right and all(name != mistake.name for mistake in NAMED):
                advice = f"Look for a typo in the points for {SHAPES[shape]}, which are {right}."
                points = np.where(np.arange(3) == shape, value, SHAPE_POINTS)
                yield Mistake(name, advice, _shapes_worth(points))
    rules = rules_for(part)
    for pair, right in enumerate(rules.payoff.flat):
        advice = (
            f"Look at the table cell or the branch for {PAIRS[pair]}, which should give {right}: "
            f"{rules.shape_points.flat[pair]} for {SHAPES[rules.shape.flat[pair]]} and "
            f"{rules.outcome_points.flat[pair]} for a {OUTCOMES[rules.outcome.flat[pair]]}."
        )
        cell = np.arange(9).reshape(3, 3) == pair
        for value in TYPO_VALUES:
            if value != right:
                name = f"{PAIRS[pair]} scored as {value}"
                yield Mistake(name, advice, _extra_points(cell * (value - right)))


@cache
def catalogue(part: int) -> tuple[Mistake, ...]:
    """Every known mistake for a part, the named ones first."""
    return (*named(part), *misreadings(part), *typos(part))
