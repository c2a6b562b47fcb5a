"""The rules of the game, stated once, and what follows from them."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any, NamedTuple, TypeAlias, overload

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .labels import Codes, categorical, encode

SHAPES = ("rock", "paper", "scissors")
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
SHAPE_POINTS = np.array([1, 2, 3], np.int64)
OUTCOMES = ("loss", "draw", "win")
OUTCOME_POINTS = np.array([0, 3, 6], np.int64)

# RELATION[a, b] is 1 if shape a beats shape b, -1 if it loses and 0 for a tie.
RELATION = np.array([[(BEATS[a] == b) - (BEATS[b] == a) for b in SHAPES] for a in SHAPES])

SHAPE_CODES = {**{shape: code for code, shape in enumerate(SHAPES)}, "stone": 0}
VERDICTS = pd.CategoricalDtype(["Player 1 wins", "Tie", "Player 2 wins"])

# A grid has a cell for each line that a guide can hold: rows A B C, columns X Y Z.
# Counting along the rows gives each pair of letters its code, from 0 (A X) to 8 (C Z).
Grid: TypeAlias = NDArray[np.int64]
OPPONENTS = pd.Index(["A", "B", "C"], name="opponent")
HINTS = pd.Index(["X", "Y", "Z"], name="hint")
PAIRS = tuple(f"{opponent} {hint}" for opponent in OPPONENTS for hint in HINTS)
OPPONENT, HINT = np.indices((3, 3), np.int64)

Column: TypeAlias = "pd.Series[Any] | Sequence[str] | NDArray[Any]"


class Rules(NamedTuple):
    """What each line of a guide means, as grids. Shapes and outcomes are 0, 1 or 2."""

    shape: Grid
    outcome: Grid
    shape_points: Grid
    outcome_points: Grid

    @classmethod
    def playing(cls, shape: Grid, against: Grid = OPPONENT) -> "Rules":
        """The outcomes and points that follow from playing these shapes."""
        outcome = RELATION[shape, against] + 1
        return cls(shape, outcome, SHAPE_POINTS[shape], OUTCOME_POINTS[outcome])

    @property
    def payoff(self) -> Grid:
        """The points for one round of each kind."""
        return self.shape_points + self.outcome_points

    @property
    def opponent(self) -> "Rules":
        """The same rounds, seen from the other side."""
        return Rules.playing(OPPONENT, against=self.shape)


def _all_readings() -> dict[tuple[str, ...], Rules]:
    # reply[opponent, outcome] is the shape that reaches that outcome.
    reply = RELATION.T.argsort(axis=1)
    orders = [np.array(order) for order in permutations(range(3))]
    shapes = {tuple(SHAPES[i] for i in order): order[HINT] for order in orders}
    outcomes = {tuple(OUTCOMES[i] for i in order): reply[:, order] for order in orders}
    return {meaning: Rules.playing(shape) for meaning, shape in (shapes | outcomes).items()}


# The twelve things that X, Y and Z could mean, and the two that the puzzle asks about.
READINGS = _all_readings()
MEANINGS = {1: SHAPES, 2: OUTCOMES}


def rules_for(part: int) -> Rules:
    """The rules of part 1 or part 2."""
    if part not in MEANINGS:
        raise ValueError(f"part must be 1 or 2, not {part!r}")
    return READINGS[MEANINGS[part]]


def labelled(grid: NDArray[Any]) -> pd.DataFrame:
    """A grid as a DataFrame with index A B C and columns X Y Z."""
    return pd.DataFrame(grid, index=OPPONENTS.view(), columns=HINTS.view())


def payoff_matrix(part: int = 1) -> pd.DataFrame:
    """My points for each line that a guide can hold: index A B C, columns X Y Z."""
    return labelled(rules_for(part).payoff)


@overload
def play(player1: str, player2: str) -> str: ...  # type: ignore[overload-overlap]
@overload
def play(player1: "str | Column", player2: "str | Column") -> "pd.Series[Any]": ...
def play(player1: "str | Column", player2: "str | Column") -> "str | pd.Series[Any]":
    """Judge a round: "Player 1 wins", "Player 2 wins" or "Tie".

    Each side is a shape's name or a column of names. Columns are paired by position and give a
    Series of verdicts with the index of the first Series. One name plays against a whole column.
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
