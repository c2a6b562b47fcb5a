"""Charts of a guide's totals. All but `hidden_mistakes` take a tally too."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..diagnosis import mistake_totals
from ..frames import counts_of
from ..rules import MEANINGS, PAIRS, READINGS, rules_for
from ..scoring import total
from .style import ACCENT, ALERT, GREY, INK, LIGHT_ACCENT, in_cell, legend_above, panel, unframe


def scores(guide: pd.DataFrame, part: int = 1, *, ax: Axes | None = None) -> Axes:
    """My total and the opponent's, each split into shape points and outcome points."""
    counts, rules = counts_of(guide), rules_for(part)
    sides = (rules, rules.opponent)
    shape = np.array([total(counts, side.shape_points) for side in sides])
    outcome = np.array([total(counts, side.outcome_points) for side in sides])
    mine, theirs = shape + outcome
    leader = "I score more" if mine > theirs else "the opponent scores more"
    title = f"Part {part}: {'the totals are level' if mine == theirs else leader}"
    caption = "Both players are scored by the same rules. Labels give shape + outcome = total."
    with panel(ax, title, caption, 2.9) as ax:
        ax.barh([0, 1], shape, 0.42, color=LIGHT_ACCENT, label="Shape points")
        ax.barh([0, 1], outcome, 0.42, left=shape, color=ACCENT, label="Outcome points")
        for row, (first, second) in enumerate(zip(shape, outcome, strict=True)):
            ax.text(0, row - 0.26, f" {first} + {second} = {first + second}", va="bottom")
        ax.set_yticks([0, 1], ["Me", "Opponent"])
        ax.set(xlabel="Points", ylabel="Player", ylim=(1.4, -0.75))
        ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        legend_above(ax, 2)
    return ax


def part_difference(guide: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """What each pair adds to part 2's total minus part 1's, through shape and outcome points."""
    counts, one, two = counts_of(guide), rules_for(1), rules_for(2)
    shape = (counts * (two.shape_points - one.shape_points)).ravel()
    outcome = (counts * (two.outcome_points - one.outcome_points)).ravel()
    net = shape + outcome
    title = f"Part 2 minus part 1, pair by pair: {_signed(net.sum())} in all"
    caption = (
        "Bars to the right are points that part 2 gains over all the rounds with that pair. "
        "The right-hand column adds each pair's two bars."
    )
    with panel(ax, title, caption, 5.0) as ax:
        rows = np.arange(9)
        ax.barh(rows - 0.19, shape, 0.38, color=LIGHT_ACCENT, label="Shape points")
        ax.barh(rows + 0.19, outcome, 0.38, color=ACCENT, label="Outcome points")
        ax.axvline(0, color=GREY, linewidth=1)
        for row, change in enumerate(net):
            ax.text(1.02, row, _signed(change), transform=ax.get_yaxis_transform(), va="center")
        ax.set_yticks(rows, [f"{p} × {n:,}" for p, n in zip(PAIRS, counts.flat, strict=True)])
        ax.set_yticks(rows[1:] - 0.5, minor=True)
        ax.grid(axis="y", which="minor")
        ax.tick_params(axis="y", which="both", length=0)
        reach = 1.05 * max(np.abs(shape).max(), np.abs(outcome).max(), 1)
        ax.set(xlabel="Change in points", ylabel="Pair × rounds")
        ax.set(xlim=(-reach, reach), ylim=(8.5, -0.5))
        ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, symmetric=True))
        legend_above(ax, 2)
    return ax


def readings(guide: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """The totals under all twelve meanings of X Y Z, between the worst and best possible play."""
    counts, worth = counts_of(guide), rules_for(1).payoff
    totals = {meaning: total(counts, rules.payoff) for meaning, rules in READINGS.items()}
    worst = total(counts, worth.min(axis=1, keepdims=True))
    best = total(counts, worth.max(axis=1, keepdims=True))
    parts: dict[tuple[str, ...], int] = {meaning: part for part, meaning in MEANINGS.items()}
    caption = (
        "Worst and best play answer each of the opponent's shapes with the reply that earns the "
        "fewest or the most points."
    )
    with panel(ax, "The same letters under all twelve readings", caption, 5.2) as ax:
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
                bbox={"facecolor": "white", "linewidth": 0, "pad": 1},
            )
        for bound, name, align in ((worst, "Worst", "left"), (best, "Best", "right")):
            ax.axvline(bound, color=GREY, linestyle="--", linewidth=1)
            ax.text(bound, 11.8, f"{name} play: {bound}", ha=align, va="bottom")
        ax.set_yticks(range(12), [", ".join(meaning) for meaning in ranked])
        ax.set(xlabel="My total", ylabel="What X, Y, Z mean", ylim=(-0.7, 11.7))
        ax.xaxis.set_major_locator(MaxNLocator(4, integer=True))
        ax.grid(axis="y")
    return ax


def hidden_mistakes(
    guides: Mapping[str, pd.DataFrame], part: int = 1, *, ax: Axes | None = None
) -> Axes:
    """Which test input hides which named mistake. The keys of `guides` label the columns."""
    rules_for(part)  # Refuses an unknown part.
    tables = [mistake_totals(guide).xs(part) for guide in guides.values()]
    caption = (
        "A number is how far the mistake moves that input's total. Where it is hidden, a program "
        "with the mistake still gets the right total."
    )
    height = 1.7 + 0.28 * len(tables[0])
    with panel(ax, f"Part {part}: which input hides which mistake", caption, height) as ax:
        for column, table in enumerate(tables):
            for row, gap in enumerate(table["wrong"] - table["right"]):
                colour, ink = ("#F1F3F5", INK) if gap else (ALERT, "white")
                ax.barh(row, 0.96, 0.88, left=column - 0.48, color=colour)
                word = _signed(gap) if gap else "hidden"
                in_cell(ax, column, row, word, color=ink, size=10.5)
        ax.set_xticks(range(len(guides)), list(guides))
        ax.set_yticks(range(len(tables[0])), list(tables[0].index))
        ax.set(xlabel="Test input", ylabel="Mistake", ylim=(len(tables[0]) - 0.5, -0.5))
        ax.xaxis.set_ticks_position("top")
        ax.xaxis.set_label_position("top")
        unframe(ax)
    return ax


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
