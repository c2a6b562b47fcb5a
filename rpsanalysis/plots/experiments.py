"""Charts of what happens to many hands."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, PercentFormatter

from .arguments import require_choice, require_columns
from .heatmaps import draw_cells, label_cells, shades
from .style import ACCENT, ALERT, GREY, LIGHT_ACCENT, legend_above, panel, rule_lines, scaled

_MARKERS = "osD^vPX*"
_COLOURS = (ACCENT, ALERT, "#5F8A96", "#CC79A7", "#9C7A35", "#56B4E9", "#B0356E", GREY)


def sort_shares(shares: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """How often each sort ends adjacent-sorted, and how often optimal.

    Parameters
    ----------
    shares : DataFrame
        A row per algorithm, with the shares `adjacent_sorted` and `optimal`.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> shares = pd.DataFrame({"adjacent_sorted": [1], "optimal": [0.4]}, index=["merge"])
    >>> ax = rps.plots.sort_shares(shares)
    """
    require_columns(shares, "shares", ["adjacent_sorted", "optimal"])
    title = "How often each sort ends adjacent-sorted, and how often optimal"
    caption = (
        "Adjacent-sorted: no card beats the next. Optimal: no order of the same cards has fewer "
        "inverted pairs."
    )
    with panel(ax, title, caption, 1.6 + 0.42 * len(shares), headroom=True) as ax:
        rows = np.arange(len(shares))
        for name, shift, colour in (
            ("adjacent_sorted", -0.2, LIGHT_ACCENT),
            ("optimal", 0.2, ACCENT),
        ):
            label = name.replace("_", "-").capitalize()
            bars = ax.barh(rows + shift, shares[name], 0.4, color=colour, label=label)
            words = ["always" if share == 1 else f"{share:.1%}" for share in shares[name]]
            ax.bar_label(bars, words, padding=4, fontsize=scaled(10))
        ax.set_yticks(rows, list(shares.index))
        ax.set(xlabel="Share of hands", ylabel="Sort", xlim=(0, 1.14), ylim=(len(rows) - 0.4, -0.6))
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        legend_above(ax, 2)
    return ax


def growth(table: pd.DataFrame, column: str, *, ax: Axes | None = None) -> Axes:
    """How a measure of each sort's result grows with the length of the hand.

    Parameters
    ----------
    table : DataFrame
        Rows of `order` (the sort), `length` and the measure. The orders "shuffle" and
        "best possible" are drawn as bounds.
    column : "laps" or "inverted_share"
        The measure.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> table = pd.DataFrame({"order": "merge", "length": [100, 1000], "laps": [2.1, 3.0]})
    >>> ax = rps.plots.growth(table, "laps")
    """
    require_choice(column, "column", ["laps", "inverted_share"])
    require_columns(table, "table", ["order", "length", column])
    title, label = {
        "laps": ("How many laps the result makes as hands grow", "Mean laps (log scale)"),
        "inverted_share": (
            "How much stays inverted as hands grow",
            "Inverted share of unlike pairs",
        ),
    }[column]
    caption = "Means over random hands. The dashed lines are a shuffle and the best possible order."
    with panel(ax, title, caption, 4.6) as ax:
        lines = {str(name): rows for name, rows in table.groupby("order", sort=False)}
        styles = cycle(zip(_COLOURS, _MARKERS, strict=True))
        for name in sorted(lines, key=lambda name: name in ("shuffle", "best possible")):
            x, y = lines[name]["length"], lines[name][column]
            if name in ("shuffle", "best possible"):
                dashes = (5, 2) if name == "shuffle" else (1.5, 1.5)
                ax.plot(x, y, color=GREY, dashes=dashes, linewidth=2, label=name, zorder=3)
            else:
                colour, marker = next(styles)
                ax.plot(x, y, color=colour, marker=marker, markersize=6, label=name)
        _log_lengths(ax, sorted(set(table["length"])))
        if column == "laps":
            ax.set_yscale("log")
            ax.yaxis.set_major_formatter("{x:,g}")
            ax.yaxis.set_minor_locator(NullLocator())
        else:
            ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.set_ylabel(label)
        rule_lines(ax)
        handles, names = ax.get_legend_handles_labels()
        by_end = sorted(range(len(names)), key=lambda i: -lines[names[i]][column].iloc[-1])
        ordered = [handles[i] for i in by_end], [names[i] for i in by_end]
        ax.legend(*ordered, loc="center left", bbox_to_anchor=(1, 0.5))
    return ax


def throw_rate(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """The chance that Java throws, by the length of the hand.

    Parameters
    ----------
    table : DataFrame
        Rows of `length`, `hands` and `threw` (how many of them did).
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> table = pd.DataFrame({"length": [32, 64, 128], "hands": 100, "threw": [1, 16, 52]})
    >>> ax = rps.plots.throw_rate(table)
    """
    require_columns(table, "table", ["length", "hands", "threw"])
    hands, share = table["hands"].to_numpy(), (table["threw"] / table["hands"]).to_numpy()
    # Wilson's interval, which stays inside 0 to 1 and does not shrink to nothing at either end.
    z = 1.96
    centre = (share + z**2 / (2 * hands)) / (1 + z**2 / hands)
    half = z * np.sqrt(share * (1 - share) / hands + z**2 / (4 * hands**2)) / (1 + z**2 / hands)
    caption = (
        "Random hands in which each shape is equally likely. The band is a 95% Wilson interval."
    )
    with panel(ax, "The longer the hand, the likelier Java is to throw", caption, 4.0) as ax:
        ax.fill_between(table["length"], centre - half, centre + half, color=LIGHT_ACCENT)
        ax.plot(table["length"], share, color=ACCENT, marker="o", markersize=3, linewidth=1)
        ax.axvline(32, color=GREY, linestyle="--", linewidth=1)
        ax.text(33, 0.97, "Merging starts at 32", va="top")
        powers = 2 ** np.arange(32)
        _log_lengths(
            ax, list(powers[(powers >= table["length"].min()) & (powers <= table["length"].max())])
        )
        ax.set(ylabel="Hands on which Java throws", ylim=(-0.02, 1.02))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        rule_lines(ax)
    return ax


def real_sort_rates(table: pd.DataFrame, column: str, *, ax: Axes | None = None) -> Axes:
    """How often each real sort complains, or ends adjacent-sorted, by the length of the hand.

    Parameters
    ----------
    table : DataFrame
        The `by_length` table of `sorting.real_sorts()`.
    column : "complained" or "adjacent_sorted"
        What to show.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = rps.plots.real_sort_rates(rps.sorting.real_sorts().by_length, "complained")
    """
    require_choice(column, "column", ["complained", "adjacent_sorted"])
    require_columns(table, "table", ["sort", "length", "hands", "complained", column])
    title, meaning, colour = {
        "complained": (
            "How often each real sort complains",
            "hands on which it throws or panics",
            ALERT,
        ),
        "adjacent_sorted": (
            "How often each real sort ends adjacent-sorted",
            "returned lists in which no card beats the next, leaving out the complaints",
            ACCENT,
        ),
    }[column]
    out_of = table["hands"] - (0 if column == "complained" else table["complained"])
    shares = table.assign(share=table[column] / out_of)
    grid = shares.pivot(index="sort", columns="length", values="share").loc[table["sort"].unique()]
    caption = f"From {table['hands'].min():,} random hands: the share of {meaning}. Darker is more."
    with panel(ax, title, caption, 1.6 + 0.31 * len(grid)) as ax:
        words = np.vectorize(_percent)(grid.to_numpy())
        draw_cells(ax, shades(grid.fillna(0).to_numpy(), 1, colour), words, 10)
        lengths = [f"{length:,}" for length in grid.columns]
        label_cells(ax, list(grid.index), lengths, "Sort", "Cards in the hand")
        ax.set_aspect("auto")
    return ax


def _percent(share: float) -> str:
    """Only none shows as 0, and only all as 100."""
    if np.isnan(share):
        return "–"
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def _log_lengths(ax: Axes, ticks: Sequence[int]) -> None:
    ax.set_xscale("log")
    ax.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set_xlabel("Cards in the hand (log scale)")
