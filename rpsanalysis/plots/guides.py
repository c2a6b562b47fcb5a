"""Charts of a guide's totals."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..rules import MEANINGS, PAIRS, PUZZLE, Points, rules_by_reading, rules_for
from ..scoring import counts_to_score, total
from .style import ACCENT, GREY, LIGHT_ACCENT, background, legend_above, panel, rule_lines, signed


def scores(
    guide: pd.DataFrame, part: int = 1, *, points: Points = PUZZLE, ax: Axes | None = None
) -> Axes:
    """My total and the opponent's, each split into shape points and outcome points.

    Parameters
    ----------
    guide : DataFrame
        A guide or a tally.
    part : 1 or 2
        Which meaning X, Y and Z have.
    points : Points
        What the shapes and outcomes are worth.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> rps.plots.scores(rps.read_guide(rps.SAMPLE), part=2).figure.savefig("scores.png")
    """
    counts, rules = counts_to_score(guide, points), rules_for(part, points)
    sides = (rules, rules.opponent)
    shape = np.array([total(counts, side.shape_points) for side in sides])
    outcome = np.array([total(counts, side.outcome_points) for side in sides])
    mine, theirs = shape + outcome
    leader = "I score more" if mine > theirs else "the opponent scores more"
    title = f"Part {part}: {'the totals are level' if mine == theirs else leader}"
    caption = "Both players are scored by the same rules. Labels give shape + outcome = total."
    with panel(ax, title, caption, 2.9, headroom=True) as ax:
        ax.barh([0, 1], shape, 0.42, color=LIGHT_ACCENT, label="Shape points")
        starts = np.where(np.sign(shape) == np.sign(outcome), shape, 0)  # Negatives go left.
        ax.barh([0, 1], outcome, 0.42, left=starts, color=ACCENT, label="Outcome points")
        for row, (first, second) in enumerate(zip(shape, outcome, strict=True)):
            words = f" {first} + {second} = {first + second}".replace("+ -", "− ")
            ax.text(0, row - 0.26, words, transform=ax.get_yaxis_transform(), va="bottom")
        ax.set_yticks([0, 1], ["Me", "Opponent"])
        ax.set(xlabel="Points", ylabel="Player", ylim=(1.4, -0.75))
        ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        legend_above(ax, 2)
    return ax


def part_difference(
    guide: pd.DataFrame, *, points: Points = PUZZLE, ax: Axes | None = None
) -> Axes:
    """What each pair adds to part 2's total minus part 1's, through shape and outcome points.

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
    >>> ax = rps.plots.part_difference(rps.read_guide(rps.SAMPLE))
    """
    counts, one, two = counts_to_score(guide, points), rules_for(1, points), rules_for(2, points)
    shape = (counts * (two.shape_points - one.shape_points)).ravel()
    outcome = (counts * (two.outcome_points - one.outcome_points)).ravel()
    net = shape + outcome
    title = f"Part 2 minus part 1, pair by pair: {signed(net.sum())} in all"
    caption = (
        "Bars to the right are points that part 2 gains over all the rounds with that pair. "
        "The right-hand column adds each pair's two bars."
    )
    with panel(ax, title, caption, 5.0, headroom=True) as ax:
        rows = np.arange(9)
        ax.barh(rows - 0.19, shape, 0.38, color=LIGHT_ACCENT, label="Shape points")
        ax.barh(rows + 0.19, outcome, 0.38, color=ACCENT, label="Outcome points")
        ax.axvline(0, color=GREY, linewidth=1)
        for row, change in enumerate(net):
            ax.text(1.02, row, signed(change), transform=ax.get_yaxis_transform(), va="center")
        ax.set_yticks(rows, [f"{p} × {n:,}" for p, n in zip(PAIRS, counts.flat, strict=True)])
        ax.set_yticks(rows[1:] - 0.5, minor=True)
        rule_lines(ax, "minor")
        ax.tick_params(axis="y", which="both", length=0)
        reach = 1.05 * max(np.abs(shape).max(), np.abs(outcome).max(), 1)
        ax.set(xlabel="Change in points", ylabel="Pair × rounds")
        ax.set(xlim=(-reach, reach), ylim=(8.5, -0.5))
        ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, symmetric=True))
        legend_above(ax, 2)
    return ax


def readings(guide: pd.DataFrame, *, points: Points = PUZZLE, ax: Axes | None = None) -> Axes:
    """The totals under all twelve meanings of X Y Z, between the worst and best possible play.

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
    >>> ax = rps.plots.readings(rps.read_guide(rps.SAMPLE))
    """
    counts, worth = counts_to_score(guide, points), rules_for(1, points).payoff
    by_reading = rules_by_reading(points)
    totals = {meaning: total(counts, rules.payoff) for meaning, rules in by_reading.items()}
    worst = total(counts, worth.min(axis=1, keepdims=True))
    best = total(counts, worth.max(axis=1, keepdims=True))
    parts: dict[tuple[str, ...], int] = {meaning: part for part, meaning in MEANINGS.items()}
    caption = (
        "Worst and best play answer each of the opponent's shapes with the reply that earns the "
        "fewest or the most points."
    )
    title = "The same letters under all twelve readings"
    with panel(ax, title, caption, 5.2, headroom=True) as ax:
        ranked = sorted(totals, key=totals.__getitem__)
        for row, meaning in enumerate(ranked):
            score, part = totals[meaning], parts.get(meaning)
            ax.plot(score, row, "D" if part else "o", color=ACCENT if part else GREY, markersize=8)
            side = 1 if score < (worst + best) / 2 else -1  # The label goes where the room is.
            ax.annotate(
                f"Part {part}: {score}" if part else str(score),
                (score, row),
                xytext=(9 * side, 0),
                textcoords="offset points",
                ha="left" if side > 0 else "right",
                va="center",
                fontweight="bold" if part else "normal",
                bbox={"facecolor": background(ax), "linewidth": 0, "pad": 1},
            )
        for bound, name, edge, align in ((worst, "Worst", 0, "left"), (best, "Best", 1, "right")):
            ax.axvline(bound, color=GREY, linestyle="--", linewidth=1)
            ax.text(
                edge, 1.01, f"{name} play: {bound}", transform=ax.transAxes, ha=align, va="bottom"
            )
        ax.set_yticks(range(12), [", ".join(meaning) for meaning in ranked])
        ax.set(xlabel="My total", ylabel="What X, Y, Z mean", ylim=(-0.7, 11.7))
        ax.xaxis.set_major_locator(MaxNLocator(4, integer=True))
        rule_lines(ax)
    return ax
