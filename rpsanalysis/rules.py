"""The rules of the game, stated once, and what follows from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from numbers import Real
from typing import Any, NamedTuple, overload

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .codes import Codes, categorical, encode

SHAPES = ("rock", "paper", "scissors")
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
OUTCOMES = ("loss", "draw", "win")
MEANINGS = {1: SHAPES, 2: OUTCOMES}  # What X, Y and Z stand for in each part.
MAX_POINTS = 10**9

# RELATION[a, b] is 1 if shape a beats shape b, -1 if it loses and 0 for a tie.
RELATION = np.array([[(BEATS[a] == b) - (BEATS[b] == a) for b in SHAPES] for a in SHAPES])

SHAPE_CODES = {**{shape: code for code, shape in enumerate(SHAPES)}, "stone": 0}
VERDICTS = pd.CategoricalDtype(["Player 1 wins", "Tie", "Player 2 wins"])

# A grid has a cell for each line that a guide can hold: rows A B C, columns X Y Z.
# Counting along the rows gives each pair of letters its code, from 0 (A X) to 8 (C Z).
type Grid = NDArray[np.int64]
OPPONENTS = pd.Index(["A", "B", "C"], name="opponent")
HINTS = pd.Index(["X", "Y", "Z"], name="hint")
PAIRS = tuple(f"{opponent} {hint}" for opponent in OPPONENTS for hint in HINTS)
OPPONENT, HINT = np.indices((3, 3), np.int64)

type Column = pd.Series[Any] | Sequence[str] | NDArray[Any]


@dataclass(frozen=True)
class Points:
    """What each shape and each outcome is worth. The defaults are the puzzle's.

    A Series is read by its labels, which are the six names below.

    Parameters
    ----------
    shapes : three whole numbers
        The points for playing rock, paper and scissors.
    outcomes : three whole numbers
        The points for a loss, a draw and a win.

    Raises
    ------
    ValueError
        For anything but whole numbers from -10**9 to 10**9.

    Examples
    --------
    >>> football = rps.Points(shapes=(0, 0, 0), outcomes=(0, 1, 3))
    >>> rps.summarize(rps.parse_guide("A Y\\nB Z"), points=football)["score"].tolist()
    [6, 4]
    """

    shapes: Sequence[int] = (1, 2, 3)
    outcomes: Sequence[int] = (0, 3, 6)

    def __post_init__(self) -> None:
        for name, order in (("shapes", SHAPES), ("outcomes", OUTCOMES)):
            given = getattr(self, name)
            if isinstance(given, pd.Series) and list(given.index) != [0, 1, 2]:
                given = given.rename(lambda label: str(label).strip().lower())
                if sorted(given.index) != sorted(order):
                    raise ValueError(f"a Series of {name} needs the labels {', '.join(order)}")
                given = given[list(order)].to_numpy()
            in_order = isinstance(given, tuple | list | range) or np.ndim(given) == 1
            values = list(given[:4]) if in_order else []
            if len(values) != 3 or not all(map(is_whole, values)):
                raise ValueError(
                    f"{name} must be three whole numbers, for {', '.join(order)}: got {given!r}"
                )
            whole = tuple(map(int, values))
            if max(map(abs, whole)) > MAX_POINTS:
                raise ValueError(
                    f"{name} must lie within ±{MAX_POINTS:,}, or totals could overflow"
                )
            object.__setattr__(self, name, whole)


def is_whole(value: object) -> bool:
    """Whether this is a number with no fraction. True and False do not count."""
    return isinstance(value, Real) and not isinstance(value, bool) and float(value % 1) == 0


PUZZLE = Points()


class Rules(NamedTuple):
    """What each line of a guide means, as grids. Shapes and outcomes are 0, 1 or 2."""

    shape: Grid
    outcome: Grid
    points: Points

    @classmethod
    def playing(cls, shape: Grid, against: Grid = OPPONENT, points: Points = PUZZLE) -> Rules:
        """The outcomes that follow from playing these shapes."""
        return cls(shape, RELATION[shape, against] + 1, points)

    @property
    def shape_points(self) -> Grid:
        """The points for the shape, in one round of each kind."""
        return np.array(self.points.shapes, np.int64)[self.shape]

    @property
    def outcome_points(self) -> Grid:
        """The points for the outcome, in one round of each kind."""
        return np.array(self.points.outcomes, np.int64)[self.outcome]

    @property
    def payoff(self) -> Grid:
        """All the points for one round of each kind."""
        return self.shape_points + self.outcome_points

    @property
    def opponent(self) -> Rules:
        """The same rounds, seen from the other side."""
        return Rules.playing(OPPONENT, self.shape, self.points)


def rules_by_reading(points: Points = PUZZLE) -> dict[tuple[str, ...], Rules]:
    """The rules under each of the twelve things that X, Y and Z could mean."""
    if not isinstance(points, Points):
        raise TypeError(f"points must be a Points(shapes=..., outcomes=...), not {points!r:.40}")
    return _rules_by_reading(points)


@lru_cache
def _rules_by_reading(points: Points) -> dict[tuple[str, ...], Rules]:
    reply = RELATION.T.argsort(axis=1)  # reply[opponent, outcome] is the shape that reaches it.
    orders = [np.array(order) for order in permutations(range(3))]
    shapes = {tuple(SHAPES[i] for i in order): order[HINT] for order in orders}
    outcomes = {tuple(OUTCOMES[i] for i in order): reply[:, order] for order in orders}
    return {
        meaning: Rules.playing(shape, points=points)
        for meaning, shape in (shapes | outcomes).items()
    }


def rules_for(part: int, points: Points = PUZZLE) -> Rules:
    """The rules of part 1 or part 2."""
    if not is_whole(part) or part not in MEANINGS:
        raise ValueError(f"part must be 1 or 2, not {part!r:.40}")
    return rules_by_reading(points)[MEANINGS[part]]


def labelled(grid: NDArray[Any]) -> pd.DataFrame:
    """A grid as a DataFrame with index A B C and columns X Y Z."""
    return pd.DataFrame(grid, index=OPPONENTS.view(), columns=HINTS.view())


def payoff_matrix(part: int = 1, *, points: Points = PUZZLE) -> pd.DataFrame:
    """My points for each line that a guide can hold.

    Parameters
    ----------
    part : 1 or 2
        In part 1, X, Y and Z are my shape. In part 2, they are the outcome to reach.
    points : Points
        What the shapes and outcomes are worth.

    Returns
    -------
    DataFrame
        Index A, B, C (`opponent`) and columns X, Y, Z (`hint`).

    Examples
    --------
    >>> rps.payoff_matrix(part=1)
    hint      X  Y  Z
    opponent
    A         4  8  3
    B         1  5  9
    C         7  2  6
    """
    return labelled(rules_for(part, points).payoff)


@overload
def play(player1: str, player2: str) -> str: ...  # type: ignore[overload-overlap]
@overload
def play(player1: str | Column, player2: str | Column) -> pd.Series[Any]: ...
def play(player1: str | Column, player2: str | Column) -> str | pd.Series[Any]:
    """Judge one round, or a column of rounds.

    Parameters
    ----------
    player1, player2 : str, or a list, array or Series of str
        "rock" (or "stone"), "paper" or "scissors", in any case and with any surrounding spaces.
        Columns are paired by position, and one name plays against a whole column.

    Returns
    -------
    str or Series
        "Player 1 wins", "Player 2 wins" or "Tie". Columns give a Series of these, with the index
        of the first Series.

    Raises
    ------
    ValueError
        For any other value, or columns of different lengths.

    Examples
    --------
    >>> rps.play("Stone", "scissors")
    'Player 1 wins'
    >>> rps.play(["rock", "paper"], "paper").tolist()
    ['Player 2 wins', 'Tie']
    """
    sides = (player1, player2)
    columns = [side for side in sides if pd.api.types.is_list_like(side)]
    if len({len(column) for column in columns}) > 1:
        raise ValueError(f"the columns differ in length: {len(player1):,} and {len(player2):,}")
    verdicts = (1 - RELATION).astype(np.int8).take(_shapes(player1) * np.int8(3) + _shapes(player2))
    if not columns:
        return str(VERDICTS.categories[verdicts[0]])
    index = next((side.index for side in sides if isinstance(side, pd.Series)), None)
    return pd.Series(categorical(verdicts, VERDICTS), index=index, name="verdict")


def _shapes(side: Any) -> Codes:
    if isinstance(side, str) and (code := SHAPE_CODES.get(side.strip().lower())) is not None:
        return np.array([code], np.int8)
    column = pd.Series(side if pd.api.types.is_list_like(side) else [side], copy=False)
    return encode(column, SHAPE_CODES, "rock (or stone), paper or scissors")
