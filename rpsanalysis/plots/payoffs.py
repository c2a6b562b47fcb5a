"""The rules and a guide's points, as 3 × 3 heatmaps."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..rules import OUTCOMES, PUZZLE, RELATION, SHAPES, Grid, Points, rules_for
from ..scoring import counts_to_score, total
from .heatmaps import draw_cells, draw_nine, label_cells, shades
from .style import panel, panels


def verdicts(*, ax: Axes | None = None) -> Axes:
    """Player 1's outcome in each of the nine pairings.

    Parameters
    ----------
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = rps.plots.verdicts()
    """
    title = "Every shape beats one, loses to one and ties with itself"
    with panel(ax, title, "The outcome for player 1, who picks the row.", 3.6) as ax:
        draw_cells(ax, shades(RELATION + 1), np.array(OUTCOMES)[RELATION + 1], 12)
        label_cells(ax, SHAPES, SHAPES, "Player 1", "Player 2")
        ax.set_aspect(0.55)
    return ax


def payoff(
    part: int = 1, *, points: Points = PUZZLE, ax: Sequence[Axes] | None = None
) -> list[Axes]:
    """Shape points + outcome points = payoff, in three panels.

    Parameters
    ----------
    part : 1 or 2
        Which meaning X, Y and Z have.
    points : Points
        What the shapes and outcomes are worth.
    ax : 3 Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    list of Axes

    Examples
    --------
    >>> axes = rps.plots.payoff(part=2)
    """
    rules = rules_for(part, points)
    title = f"Part {part}: what one round is worth"
    caption = "My points for each line that a guide can hold. Darker is more."
    with panels(ax, title, caption, 3.5, 3) as axes:
        grids = {
            "Shape points": rules.shape_points,
            "+  Outcome points": rules.outcome_points,
            "=  Payoff": rules.payoff,
        }
        _equation(axes, grids, part, most=int(np.max(list(grids.values()))))
    return axes


def points(
    guide: pd.DataFrame, part: int = 1, *, points: Points = PUZZLE, ax: Sequence[Axes] | None = None
) -> list[Axes]:
    """Tally × payoff = points, in three panels.

    Parameters
    ----------
    guide : DataFrame
        A guide or a tally.
    part : 1 or 2
        Which meaning X, Y and Z have.
    points : Points
        What the shapes and outcomes are worth.
    ax : 3 Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    list of Axes

    Examples
    --------
    >>> axes = rps.plots.points(rps.read_guide(rps.SAMPLE), part=1)
    """
    counts, worth = counts_to_score(guide, points), rules_for(part, points).payoff
    title = f"Part {part}: where the total of {total(counts, worth)} comes from"
    caption = (
        "Each cell on the right is the product of the two cells to its left, and the nine add up "
        "to the total. Darker is more, within each panel."
    )
    with panels(ax, title, caption, 3.7, 3) as axes:
        _equation(axes, {"Tally": counts, "×  Payoff": worth, "=  Points": counts * worth}, part)
    return axes


def _equation(axes: list[Axes], grids: dict[str, Grid], part: int, most: int | None = None) -> None:
    for ax, (name, grid) in zip(axes, grids.items(), strict=True):
        draw_nine(ax, name, shades(grid, most), grid.astype(str), part, first=ax is axes[0])
