"""Matrices drawn as heatmaps."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import NDArray

from ..frames import counts_of
from ..rules import HINTS, MEANINGS, OPPONENTS, OUTCOMES, RELATION, SHAPES, Grid, rules_for
from ..scoring import total
from .cards import codes_of
from .style import ACCENT, ALERT, LIGHT_ACCENT, PALE, in_cell, ink_on, panel, panels, unframe


def verdicts(*, ax: Axes | None = None) -> Axes:
    """Player 1's outcome in each of the nine pairings."""
    title = "Every shape beats one, loses to one and ties with itself"
    with panel(ax, title, "The outcome for player 1, who picks the row.", 3.6) as ax:
        _cells(ax, _shades(RELATION + 1), np.array(OUTCOMES)[RELATION + 1], 12)
        _label(ax, SHAPES, SHAPES, "Player 1", "Player 2")
        ax.set_aspect(0.55)
    return ax


def payoff(part: int = 1, *, ax: Sequence[Axes] | None = None) -> list[Axes]:
    """Shape points + outcome points = payoff."""
    rules = rules_for(part)
    title = f"Part {part}: what one round is worth"
    caption = "My points for each line that a guide can hold. Darker is more."
    with panels(ax, title, caption, 3.5, 3) as axes:
        grids = {
            "Shape points": rules.shape_points,
            "+  Outcome points": rules.outcome_points,
            "=  Payoff": rules.payoff,
        }
        _equation(axes, grids, part, most=int(rules.payoff.max()))
    return axes


def points(guide: pd.DataFrame, part: int = 1, *, ax: Sequence[Axes] | None = None) -> list[Axes]:
    """Tally × payoff = points, for a guide or a tally."""
    counts, worth = counts_of(guide), rules_for(part).payoff
    title = f"Part {part}: where the total of {total(counts, worth)} comes from"
    caption = (
        "Each cell on the right is the product of the two cells to its left, and the nine add up "
        "to the total. Darker is more, within each panel."
    )
    with panels(ax, title, caption, 3.7, 3) as axes:
        _equation(axes, {"Tally": counts, "×  Payoff": worth, "=  Points": counts * worth}, part)
    return axes


def pairwise(hand: str, *, ax: Axes | None = None) -> Axes:
    """Every pair of cards in a short hand, with the inverted pairs marked."""
    shapes = codes_of(hand)
    signs = RELATION[np.ix_(shapes, shapes)]
    later = np.triu(np.ones(signs.shape, bool), 1)
    inverted = int((later & (signs > 0)).sum())
    title = f"Inverted pairs in {hand}: {inverted} of {(later & (signs != 0)).sum()} unlike pairs"
    caption = (
        "Each cell compares an earlier card with a later one, and > marks an inverted pair. "
        "Neighbours meet along the diagonal edge."
    )
    with panel(ax, title, caption, 5.0) as ax:
        colours = np.array([to_rgb(c) for c in (LIGHT_ACCENT, PALE, ALERT, "white")])
        kinds = np.where(later, signs + 1, 3)[:-1, 1:]
        _cells(ax, colours[kinds], np.array(["<", "=", ">", ""])[kinds], 11)
        _label(ax, hand[:-1], hand[1:], "Earlier card", "Later card")
        ax.xaxis.set_ticks_position("top")
        ax.xaxis.set_label_position("top")
    return ax


def _equation(axes: list[Axes], grids: dict[str, Grid], part: int, most: int | None = None) -> None:
    rows = [f"{letter}\n{shape}" for letter, shape in zip(OPPONENTS, SHAPES, strict=True)]
    columns = [f"{letter}\n{word}" for letter, word in zip(HINTS, MEANINGS[part], strict=True)]
    for ax, (name, grid) in zip(axes, grids.items(), strict=True):
        size = min(12, 58 / len(str(grid.max())))  # Long numbers shrink to fit their cells.
        _cells(ax, _shades(grid, most), grid.astype(str), size)
        first = ax is axes[0]
        across = "My shape" if part == 1 else "Outcome to reach"
        _label(ax, rows if first else [""] * 3, columns, "Opponent" if first else "", across)
        ax.tick_params(labelsize=9.5)
        ax.set_title(name)


def _shades(grid: Grid, most: int | None = None) -> NDArray[Any]:
    ramp = mpl.colors.LinearSegmentedColormap.from_list("", ["#F4F1FA", ACCENT])
    return np.asarray(ramp(grid / max(most or grid.max(), 1)))[..., :3]


def _cells(ax: Axes, colours: NDArray[Any], words: NDArray[Any], size: float) -> None:
    ax.imshow(colours)
    for (row, column), word in np.ndenumerate(words):
        if word:
            ink = ink_on(tuple(colours[row, column]))
            in_cell(ax, column, row, word, color=ink, size=size)
    rows, columns = words.shape
    ax.hlines(np.arange(1, rows) - 0.5, -0.5, columns - 0.5, color="white", linewidth=2)
    ax.vlines(np.arange(1, columns) - 0.5, -0.5, rows - 0.5, color="white", linewidth=2)
    unframe(ax)


def _label(ax: Axes, rows: Sequence[str], columns: Sequence[str], down: str, across: str) -> None:
    ax.set_yticks(range(len(rows)), list(rows))
    ax.set_xticks(range(len(columns)), list(columns))
    ax.set(xlabel=across, ylabel=down)
