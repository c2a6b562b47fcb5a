"""Charts of mistakes: which guides hide them, and what one does to a solver's table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from ..diagnosis import SolverCheck, mistake_totals
from ..rules import rules_for
from .arguments import require, require_each
from .heatmaps import draw_cells, draw_nine, label_cells, shades
from .style import ALERT, PALE, panel, panels, signed

_GUIDES = 'a dict of guides, such as {"Mine": guide}'
_PLAIN_OR_ALERT = np.array([to_rgb(PALE), to_rgb(ALERT)])


def hidden_mistakes(
    guides: Mapping[str, pd.DataFrame], part: int = 1, *, ax: Axes | None = None
) -> Axes:
    """Which test input hides which classic mistake.

    Parameters
    ----------
    guides : dict of DataFrame
        A guide for each column, under its label.
    part : 1 or 2
        Which meaning X, Y and Z have.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = rps.plots.hidden_mistakes({"Example": rps.parse_guide("A Y\\nB X\\nC Z")})
    """
    rules_for(part)  # Refuses an unknown part.
    require_each(guides, Mapping, pd.DataFrame, "guides", _GUIDES)
    tables = [mistake_totals(guide).xs(part) for guide in guides.values()]
    gaps = np.array([table["wrong"] - table["right"] for table in tables]).T
    caption = (
        "A number is how far the mistake moves that input's total. Where it is hidden, a program "
        "with the mistake still gets the right total."
    )
    title = f"Part {part}: what each input hides"
    with panel(ax, title, caption, 1.7 + 0.28 * len(gaps)) as ax:
        words = np.array([[signed(gap) if gap else "hidden" for gap in row] for row in gaps])
        draw_cells(ax, _PLAIN_OR_ALERT[(gaps == 0).astype(int)], words, 10.5)
        label_cells(ax, list(tables[0].index), list(guides), "Mistake", "Test input", top=True)
        ax.set_aspect("auto")
    return ax


def hidden_families(guides: Mapping[str, pd.DataFrame], *, ax: Axes | None = None) -> Axes:
    """How many of all the known mistakes each test input hides, by family.

    Parameters
    ----------
    guides : dict of DataFrame
        A guide for each column, under its label.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = rps.plots.hidden_families({"Sample": rps.read_guide(rps.SAMPLE)})
    """
    require_each(guides, Mapping, pd.DataFrame, "guides", _GUIDES)
    tables = [mistake_totals(guide, everything=True) for guide in guides.values()]
    by_family = [(t["right"] == t["wrong"]).groupby(t["family"], sort=False) for t in tables]
    sizes, hidden = by_family[0].size(), np.array([families.sum() for families in by_family]).T
    caption = (
        "A number is how many of that family's mistakes still give the right total, over both "
        "parts. Darker is a larger share of the family."
    )
    with panel(ax, "How many mistakes each input hides", caption, 1.9 + 0.32 * len(sizes)) as ax:
        colours = shades(hidden / sizes.to_numpy()[:, None], 1, ALERT)
        draw_cells(ax, colours, hidden.astype(str), 11)
        rows = [f"{family} ({size})" for family, size in sizes.items()]
        label_cells(ax, rows, list(guides), "Family (its size)", "Test input", top=True)
        ax.set_aspect("auto")
    return ax


def solver_table(found: SolverCheck, *, ax: Sequence[Axes] | None = None) -> list[Axes]:
    """A solver's points for each line, beside the right ones.

    Parameters
    ----------
    found : SolverCheck
        From `check_solver`.
    ax : 2 Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    list of Axes

    Examples
    --------
    >>> axes = rps.plots.solver_table(rps.check_solver(lambda text: 5 * text.count(" ")))
    """
    require(found, SolverCheck, "found", "the result of check_solver")
    right, given = rules_for(found.part).payoff, found.table.to_numpy(float)
    wrong = given != right
    lines = f"{9 - wrong.sum()} of the nine lines"
    title, name = f"Part {found.part}: the solver scores {lines} right", "The solver"
    points_shown = "The points for a guide of one line"
    if found.carries_its_total:
        title = f"Part {found.part}: without the carried total, it gets {lines} right"
        name = "What each call adds"
        points_shown += ", less the total that the solver carries over from the call before"
    caption = f"{points_shown}. A cross on orange marks where the solver differs."
    with panels(ax, title, caption, 4.1, 2) as axes:
        words = [
            f"{'fails' if np.isnan(points) else f'{points:g}'}{' ✗' * bool(differs)}"
            for points, differs in zip(given.flat, wrong.flat, strict=True)
        ]
        colours = _PLAIN_OR_ALERT[wrong.astype(int)]
        draw_nine(axes[0], name, colours, np.reshape(words, (3, 3)), found.part, first=True)
        plain = _PLAIN_OR_ALERT[0 * right]
        draw_nine(axes[1], "The rules", plain, right.astype(str), found.part, first=False)
    return axes
