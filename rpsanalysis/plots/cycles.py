"""The cycle of shapes, and a hand's trips round it."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes

from ..rules import RELATION, SHAPES
from ..sorting.hands import LETTERS
from .hands import codes_of
from .style import GREY, SHAPE_COLOURS, in_cell, ink_on, panel, rule_lines, scaled


def cycle(*, ax: Axes | None = None) -> Axes:
    """The three shapes in a circle, each pointing to the one that beats it.

    Parameters
    ----------
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = rps.plots.cycle()
    """
    caption = "Each arrow points to the greater shape. Follow three, and you are back at the start."
    corners = [(-1, 0), (0, 1.3), (1, 0)]
    with panel(ax, "rock < paper < scissors < rock", caption, 3.3) as ax:
        gap = scaled(40)
        arrow = {"arrowstyle": "-|>", "color": GREY, "lw": 2, "shrinkA": gap, "shrinkB": gap}
        for shape, corner in enumerate(corners):
            _draw_card(ax, *corner, shape, SHAPES[shape], size=68)
            ax.annotate("", corners[(shape + 1) % 3], corner, arrowprops=arrow, size=scaled(22))
        ax.set(xlim=(-2.6, 2.6), ylim=(-0.5, 1.8))
        ax.set_axis_off()
    return ax


def laps(hand: str, *, ax: Axes | None = None) -> Axes:
    """A short hand as a walk round the cycle: up for a greater card, and down for a lesser one.

    Parameters
    ----------
    hand : str
        From 2 to 32 letters.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = rps.plots.laps("RPSRPS")
    """
    shapes = codes_of(hand)
    thirds = np.cumsum([1, *RELATION[shapes[1:], shapes[:-1]]])
    caption = (
        "The first card counts a third of a lap. Each step up adds a third, and each step down "
        "takes a third away."
    )
    made = "one lap" if thirds[-1] == 3 else f"{thirds[-1] / 3:.3g} laps"
    size = min(20, 440 / len(shapes))  # Points. The cards of a long hand shrink to stay apart.
    with panel(ax, f"This hand makes {made} of the cycle", caption, 3.6) as ax:
        ax.plot(thirds / 3, color=GREY)
        for position, shape in enumerate(shapes):
            _draw_card(ax, position, thirds[position] / 3, shape, LETTERS[shape], size)
        ax.set_yticks(range(min(thirds.min() // 3, 0), thirds.max() // 3 + 2))
        ax.set(xlabel="Position", ylabel="Laps so far", xticks=range(0, len(shapes), 2))
        rule_lines(ax)
    return ax


def _draw_card(ax: Axes, x: float, y: float, shape: int, label: str, size: float) -> None:
    ax.plot(x, y, "o", color=SHAPE_COLOURS[shape], markersize=scaled(size))
    in_cell(ax, x, y, label, color=ink_on(SHAPE_COLOURS[shape]), weight="bold")
