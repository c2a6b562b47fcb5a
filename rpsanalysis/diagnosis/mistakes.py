"""The mistakes that have names. Each is a wrong table of points, or a wrong set of rounds."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..rules import OPPONENT, PUZZLE, Grid, rules_for
from .outline import Counts, Outline, pair_codes

SHAPE_POINTS, OUTCOME_POINTS = np.array(PUZZLE.shapes), np.array(PUZZLE.outcomes)
LAST_ROUND_LOST = "last round lost"
EXAMPLE = pair_codes("A Y", "B X", "C Z")


def every_round(guide: Outline) -> Counts:
    """The tally of the rounds that a right loop scores: all of them."""
    return guide.every


class Mistake(NamedTuple):
    """One way to get a wrong total."""

    name: str
    explanation: str  # What a person should look for in their code.
    table: Grid  # The points for each line.
    rounds_scored: Callable[[Outline], Counts] = every_round


def classics(part: int) -> Iterator[Mistake]:
    """Mistakes that were seen in public solutions."""
    rules, other = rules_for(part), 3 - part
    right, shape, outcome = rules.payoff, rules.shape, rules.outcome
    shape_points, outcome_points = rules.shape_points, rules.outcome_points
    yield Mistake(
        "first round taken as a header",
        "The first line is skipped. With pandas.read_csv, pass header=None.",
        right,
        lambda guide: guide.every - guide.first,
    )
    yield Mistake(
        LAST_ROUND_LOST,
        "The last line is dropped. Look for code that expects a newline after it, "
        "and save the test guide without one.",
        right,
        lambda guide: guide.every - guide.last,
    )
    yield Mistake(
        "the example's answer",
        "This is the total of the three-line example. Check which file your program opens.",
        right,
        lambda guide: 0 * guide.every + np.bincount(EXAMPLE, minlength=9),
    )
    yield Mistake(
        "columns swapped",
        "The second letter is used as the opponent's. Check the order in which you unpack a line.",
        right.T,
    )
    yield Mistake(
        "the opponent scored",
        "This is the opponent's total. Add up the points for your own shape and your own outcome.",
        rules.opponent.payoff,
    )
    yield Mistake(
        f"part {other}'s answer",
        f"This is the total for part {other}. In part {part}, X, Y and Z are "
        f"{'your shape' if part == 1 else 'the outcome to reach'}.",
        rules_for(other).payoff,
    )
    yield Mistake(
        "win and loss flipped",
        "A loss gets the points for a win, and a win gets none. Check whose side your test takes.",
        shape_points + OUTCOME_POINTS[2 - outcome],
    )
    if part == 2:
        yield Mistake(
            "winning and losing shapes flipped",
            "You pick the losing shape to win and the winning shape to lose. "
            "Check which way round you read your table of who beats whom.",
            shape_points[:, ::-1] + outcome_points,
        )
    yield Mistake(
        "win and draw points swapped",
        "A draw gets the points for a win, and a win those for a draw. Check the two constants.",
        shape_points + OUTCOME_POINTS[[0, 2, 1]][outcome],
    )
    yield Mistake(
        "outcome points left out",
        "Only the shapes are scored. Check that the outcome's points reach the total.",
        shape_points,
    )
    yield Mistake(
        "shape points left out",
        "Only the outcomes are scored. Check that the shape's points reach the total.",
        outcome_points,
    )
    yield Mistake(
        "shape points counted from zero",
        "Each shape earns a point too few. Look for an index used as a score without adding 1.",
        right - 1,
    )
    yield Mistake(
        "scissors worth 0",
        "Scissors earn no shape points. Look for % 3 on shapes that are numbered from 1 to 3.",
        shape_points % 3 + outcome_points,
    )
    yield Mistake(
        "the higher shape always wins",
        "The code lets scissors beat rock. Look for shapes compared with < or >.",
        shape_points + OUTCOME_POINTS[np.sign(shape - OPPONENT) + 1],
    )
    if part == 2:
        yield Mistake(
            "no wrap-around",
            "You add 1 to the opponent's shape to win and take 1 away to lose, "
            "but do not wrap round between scissors and rock.",
            SHAPE_POINTS[OPPONENT] + outcome - 1 + outcome_points,
        )
    yield Mistake(
        "negative remainder",
        "In C, Java, JavaScript, Go and Rust, -1 % 3 is -1. Add 3 before you work out the "
        f"{'outcome' if part == 1 else 'shape'}.",
        shape_points + OUTCOME_POINTS[1] * np.fmod(shape - OPPONENT + 1, 3)
        if part == 1
        else np.fmod(OPPONENT + outcome - 1, 3) + 1 + outcome_points,
    )


_LOOP_FAULTS: list[tuple[str, str, Callable[[Outline], Counts]]] = [
    (
        "only the first round counts",
        "Look for a return inside the loop, or a single line read in place of all of them.",
        lambda guide: guide.first,
    ),
    (
        "only the last round counts",
        "Look for = in place of +=, a total that is reset inside the loop, or a newline left on "
        "every line but the last.",
        lambda guide: guide.last,
    ),
    (
        "last round counted twice",
        "Look for a loop that tests for the end of the file before it reads, and so runs once "
        "more on the old line. Save the test guide with a final newline.",
        lambda guide: guide.every + guide.last,
    ),
    (
        "every second line skipped",
        "Only lines 1, 3, 5 and so on count. Look for two reads in each turn of the loop.",
        lambda guide: guide.odd,
    ),
    (
        "every second line skipped, from the first",
        "Only lines 2, 4, 6 and so on count. Look for a read in the loop's test and another in "
        "its body.",
        lambda guide: guide.every - guide.odd,
    ),
    (
        "repeated lines counted once",
        "Look for lines that go into a set, or become the keys of a dictionary.",
        lambda guide: np.minimum(guide.every, 1),
    ),
]


def loop_faults(part: int) -> Iterator[Mistake]:
    """The right points, added up over the wrong rounds."""
    right = rules_for(part).payoff
    for name, explanation, rounds_scored in _LOOP_FAULTS:
        yield Mistake(name, explanation, right, rounds_scored)
    yield Mistake(
        "no round counted",
        "The input may be used up already: a file or an iterator can be read just once.",
        0 * right,
    )
