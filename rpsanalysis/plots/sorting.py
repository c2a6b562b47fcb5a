"""Charts of what happens to many hands."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, PercentFormatter

from .style import ACCENT, ALERT, GREY, INK, LIGHT_ACCENT, legend_above, panel

_MARKERS = "osD^vPX*"
_COLOURS = (ACCENT, ALERT, INK, "#CC79A7", "#8C6D31", "#56B4E9", "#882255", GREY)


def sort_shares(shares: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Bars from a row per algorithm, with the shares adjacent_sorted and optimal."""
    title = "How often each sort ends adjacent-sorted, and how often optimal"
    caption = (
        "Adjacent-sorted: no card beats the next. Optimal: no order of the same cards has fewer "
        "inverted pairs."
    )
    with panel(ax, title, caption, 1.6 + 0.42 * len(shares)) as ax:
        rows = np.arange(len(shares))
        for name, shift, colour in (
            ("adjacent_sorted", -0.2, LIGHT_ACCENT),
            ("optimal", 0.2, ACCENT),
        ):
            label = name.replace("_", "-").capitalize()
            bars = ax.barh(rows + shift, shares[name], 0.4, color=colour, label=label)
            words = ["always" if share == 1 else f"{share:.1%}" for share in shares[name]]
            ax.bar_label(bars, words, padding=4, fontsize=10)
        ax.set_yticks(rows, list(shares.index))
        ax.set(xlabel="Share of hands", ylabel="Sort", xlim=(0, 1.14), ylim=(len(rows) - 0.4, -0.6))
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        legend_above(ax, 2)
    return ax


def growth(table: pd.DataFrame, column: str, *, ax: Axes | None = None) -> Axes:
    """A line per order, from rows of order, length and "laps" or "inverted_share".

    The orders "shuffle" and "best possible" are drawn as bounds.
    """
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
        styles = zip(_COLOURS, _MARKERS, strict=True)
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
        ax.grid(axis="y")
        handles, names = ax.get_legend_handles_labels()
        by_end = sorted(range(len(names)), key=lambda i: -lines[names[i]][column].iloc[-1])
        ordered = [handles[i] for i in by_end], [names[i] for i in by_end]
        ax.legend(*ordered, loc="center left", bbox_to_anchor=(1, 0.5))
    return ax


def throw_rate(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """The chance that Java throws, from rows of length, hands and threw (how many did)."""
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
        ax.grid(axis="y")
    return ax


def _log_lengths(ax: Axes, ticks: Sequence[int]) -> None:
    ax.set_xscale("log")
    ax.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set_xlabel("Cards in the hand (log scale)")
