"""Charts that explore a match: how it unfolds, what the hints know, and other points."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator

from ..rules import MEANINGS, PUZZLE, Grid, Points, rules_for
from ..samples import seeded
from ..scoring import counts_to_score, running_lead, shuffled_hints, summarize
from .arguments import require_each
from .style import ACCENT, GREY, LIGHT_ACCENT, legend_above, panel, panels, scaled

_MAX_POINTS = 1001  # On the line of the running lead.
# A shuffle's total is about normal only if it expects this many of each pair that can occur.
_LEAST_EXPECTED = 10
_SHUFFLES = 20_000
_BEYOND_THREE_SIGMA = 0.00135  # The share of a bell curve, on each side.


def match(
    guide: pd.DataFrame, part: int = 1, *, points: Points = PUZZLE, ax: Sequence[Axes] | None = None
) -> list[Axes]:
    """My running lead, beside how often each round score occurs.

    Parameters
    ----------
    guide : DataFrame
        A guide. A tally will not do, as it has no order.
    part : 1 or 2
        Which meaning X, Y and Z have.
    points : Points
        What the shapes and outcomes are worth.
    ax : 2 Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    list of Axes

    Examples
    --------
    >>> axes = rps.plots.match(rps.read_guide(rps.SAMPLE))
    """
    lead = running_lead(guide, part, points=points)
    worth = rules_for(part, points).payoff.ravel()
    rounds = pd.Series(counts_to_score(guide, points).ravel()).groupby(worth).sum()
    played = np.unique(np.linspace(0, len(lead), _MAX_POINTS).round().astype(int))
    leads = np.append(0, lead.to_numpy()[played[1:] - 1])
    final = int(leads[-1])
    ending = f"{abs(final):,} {'ahead' if final > 0 else 'behind'}" if final else "level"
    caption = "Above the grey line I am ahead of the opponent, and below it I am behind."
    with panels(ax, f"Part {part}: the match ends with me {ending}", caption, 3.9, 2) as axes:
        left, right = axes
        left.axhline(0, color=GREY, linewidth=1)
        left.plot(played, leads, color=ACCENT, marker="o" if len(lead) < 30 else "")
        left.set(title="As it unfolds", xlabel="Rounds played", ylabel="My lead in points")
        right.bar(range(len(rounds)), rounds, 0.75, color=ACCENT)
        right.set_xticks(range(len(rounds)), list(map(str, rounds.index)))
        right.set(
            title="How often each score occurs", xlabel="My points in a round", ylabel="Rounds"
        )
        for axis in (left.xaxis, left.yaxis, right.yaxis):
            axis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
            axis.set_major_formatter(EngFormatter(sep="") if len(lead) > 20_000 else "{x:,g}")
    return axes


def shuffled(guide: pd.DataFrame, *, points: Points = PUZZLE, ax: Axes | None = None) -> Axes:
    """Both parts' totals, against those of the same hints shuffled.

    The band reaches three standard deviations each way. Where a letter is too rare for a bell
    curve, it holds the same share of 20,000 seeded shuffles.

    Parameters
    ----------
    guide : DataFrame
        A guide or a tally.
    points : Points
        What the shapes and outcomes are worth.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = rps.plots.shuffled(rps.read_guide(rps.SAMPLE))
    """
    table, counts = shuffled_hints(guide, points=points), counts_to_score(guide, points)
    caption = "The diamond is the guide's total, and the line the mean of all shuffles. "
    if table["std"].any():
        caption += (
            "The band holds about 997 shuffles in 1,000, so a total outside it is strong evidence "
            "that the hints are linked to the opponent's moves. "
        )
    caption += "Each part has its own scale."
    with panel(ax, "The guide against its own hints, shuffled", caption, 4.2) as ax:
        ax.set_axis_off()
        for part, score, mean, spread in table.itertuples():
            scale = ax.inset_axes((0, 0.68 if part == 1 else 0.14, 1, 0.16))
            low, high = _range_of_chance(counts, rules_for(part, points).payoff, mean, spread)
            verdict = "is what every shuffle scores"
            if spread:
                scale.axvspan(low, high, color=LIGHT_ACCENT, linewidth=2)
                verdict = _against_chance(score, low, high)
            scale.axvline(mean, color=GREY, linewidth=2)
            scale.plot(score, 0, "D", color=ACCENT, markersize=9)
            scale.set_title(f"Part {part}: {score} {verdict}", loc="left", size=scaled(11))
            half = 1.2 * max(mean - low, high - mean, abs(score - mean), 2)
            scale.set(xlim=(mean - half, mean + half), yticks=[], xlabel="My total")
            scale.spines["left"].set_visible(False)
            scale.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    return ax


def _range_of_chance(counts: Grid, payoff: Grid, mean: float, spread: float) -> tuple[float, float]:
    """Three standard deviations each way or, with no bell curve, that share of many shuffles."""
    expected = np.outer(counts.sum(axis=1) / max(int(counts.sum()), 1), counts.sum(axis=0))
    if not spread or expected[expected > 0].min() >= _LEAST_EXPECTED:
        return mean - 3 * spread, mean + 3 * spread
    totals = np.sort(_shuffled_tallies(counts) @ payoff.ravel())
    beyond = round(_BEYOND_THREE_SIGMA * len(totals))
    return totals[beyond], totals[-1 - beyond]


def _shuffled_tallies(counts: Grid) -> Grid:
    """The nine counts of many shuffles, found by dealing the hints to each opponent in turn."""
    random, tallies = seeded(0), np.zeros((_SHUFFLES, 3, 3), np.int64)
    for opponent, hint in np.ndindex(3, 3):
        hints_left = counts.sum(axis=0) - tallies.sum(axis=1)
        to_deal = counts[opponent].sum() - tallies[:, opponent].sum(axis=1)
        these, later = hints_left[:, hint], hints_left[:, hint + 1 :].sum(axis=1)
        some = to_deal > 0
        tallies[some, opponent, hint] = random.hypergeometric(
            these[some], later[some], to_deal[some]
        )
    return tallies.reshape(-1, 9)


def _against_chance(score: int, low: float, high: float) -> str:
    if low <= score <= high:
        return "is within the range of chance"
    return "is more than chance would give" if score > high else "is less than chance would give"


def point_systems(
    guide: pd.DataFrame, systems: Mapping[str, Points], *, ax: Axes | None = None
) -> Axes:
    """My lead in both parts, under each of several systems of points.

    Parameters
    ----------
    guide : DataFrame
        A guide or a tally.
    systems : dict of Points
        Each system, under its label.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> systems = {"Puzzle": rps.Points(), "Football": rps.Points((0, 0, 0), (0, 1, 3))}
    >>> ax = rps.plots.point_systems(rps.read_guide(rps.SAMPLE), systems)
    """
    wanted = 'a dict of Points, such as {"Puzzle": Points()}'
    require_each(systems, Mapping, Points, "systems", wanted)
    tables = [summarize(guide, points=points) for points in systems.values()]
    leads = np.array([table["score"] - table["opponent_score"] for table in tables])
    per_round = leads / max(int(tables[0]["rounds"].iloc[0]), 1)
    caption = "A bar to the right is a match that I win, and one to the left is the opponent's."
    height = 1.9 + 0.6 * len(systems)
    with panel(ax, "Who wins under each system of points", caption, height, headroom=True) as ax:
        rows = np.arange(len(systems))
        for part, shift, colour in zip(MEANINGS, (-0.2, 0.2), (ACCENT, LIGHT_ACCENT), strict=True):
            widths = per_round[:, part - 1]
            bars = ax.barh(rows + shift, widths, 0.38, color=colour, label=f"Part {part}")
            ax.bar_label(bars, list(map(_lead_label, widths)), padding=4, fontsize=scaled(10))
        ax.axvline(0, color=GREY, linewidth=1)
        reach = 1.5 * (np.abs(per_round).max() or 1)
        ax.set_yticks(rows, list(systems))
        ax.set(xlabel="My lead in points per round", ylabel="System")
        ax.set(xlim=(-reach, reach), ylim=(len(rows) - 0.4, -0.6))
        ax.xaxis.set_major_locator(MaxNLocator(5, symmetric=True))
        legend_above(ax, 2)
    return ax


def _lead_label(lead: float) -> str:
    """Write "+0.70" or "−62.4": at least one decimal, and at least two digits that count."""
    if not lead:
        return "0"
    decimals = max(1, 1 - math.floor(math.log10(abs(lead))))
    return f"{lead:+,.{decimals}f}".replace("-", "−")
