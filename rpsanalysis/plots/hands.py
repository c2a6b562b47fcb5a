"""Charts of single hands."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb, to_rgba, to_rgba_array
from matplotlib.ticker import MaxNLocator

from ..codes import Codes
from ..rules import RELATION
from ..sorting import SortResult
from ..sorting.hands import LETTERS, as_letters, as_shapes
from .arguments import require_each
from .heatmaps import draw_cells, label_cells
from .style import (
    ALERT,
    GREY,
    LIGHT_ACCENT,
    PALE,
    SHAPE_COLOURS,
    background,
    in_cell,
    ink_on,
    panel,
    panels,
    scaled,
    unframe,
)

MAX_LETTERED = 32  # Cards in a strip. Past this, the letters no longer fit.
_RESULTS = "a list of results from sort_hand"
_KEY = "R is rock, P paper and S scissors. The small number is a card's original position."


def codes_of(hand: str) -> Codes:
    """The shapes of a hand that is short enough to draw card by card."""
    shapes = as_shapes(hand)
    if not 2 <= len(shapes) <= MAX_LETTERED:
        raise ValueError(f"this chart draws 2 to {MAX_LETTERED} cards; strips draws any number")
    return shapes


def strips(
    hand: str,
    orders: Mapping[str, Sequence[int] | None],
    *,
    title: str = "One hand in several orders",
    ax: Axes | None = None,
) -> Axes:
    """One hand in several orders, each as a strip of cards.

    Parameters
    ----------
    hand : str
        Letters. Past 32, each card is a mark, as in `long_strips`.
    orders : dict
        Under each label, the original positions in some order, or None for a sort that threw.
    title : str
        The chart's title.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = rps.plots.strips("RSPR", {"java": rps.sorting.sort_hand("RSPR").order})
    """
    shapes = as_shapes(hand)
    if not len(shapes):
        raise ValueError("hand is empty, so there is nothing to draw")
    wanted = 'a dict of orders, such as {"java": result.order}'
    require_each(orders, Mapping, list | tuple | range | np.ndarray | None, "orders", wanted)
    if len(shapes) > MAX_LETTERED:
        rows = [
            (name, None if order is None else shapes.take(order)) for name, order in orders.items()
        ]
        return _marks(rows, len(shapes), title, "Order", ax)
    caption = f"{_KEY} Wherever a card beats the next one, a red bar stands between them."
    with panel(ax, title, caption, 1.5 + 0.45 * len(orders)) as ax:
        for row, order in enumerate(orders.values()):
            draw_strip(ax, row, shapes, order, breaks=True)
        longest = max(len(shapes if order is None else order) for order in orders.values())
        frame_strips(ax, list(orders), longest, "Order")
    return ax


def before_after(results: Sequence[SortResult], *, ax: Sequence[Axes] | None = None) -> list[Axes]:
    """Short hands as they were dealt, beside what a sort made of them.

    Parameters
    ----------
    results : list of SortResult
        From `sort_hand`, on hands of 2 to 32 cards.
    ax : 2 Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    list of Axes

    Examples
    --------
    >>> axes = rps.plots.before_after([rps.sorting.sort_hand("SPRSPR")])
    """
    require_each(results, Sequence, SortResult, "results", _RESULTS)
    names = " and ".join(dict.fromkeys(result.algorithm for result in results))
    title = f"Hands before and after the {names} sort"
    with panels(ax, title, _KEY, 1.5 + 0.42 * len(results), 2) as (before, after):
        for row, result in enumerate(results):
            shapes = codes_of(result.hand)
            draw_strip(before, row, shapes, range(len(shapes)))
            draw_strip(after, row, shapes, result.order)
            dealt = list(range(len(shapes)))
            if result.order in (dealt, dealt[::-1]):
                word = "unchanged" if result.order == dealt else "reversed"
                after.text(len(shapes) - 0.3, row, word, va="center", size=scaled(9.5))
        longest = max(len(result.hand) for result in results)
        frame_strips(before, [str(row + 1) for row in range(len(results))], longest, "Hand")
        frame_strips(after, [""] * len(results), longest, "")
        before.set_title("Before")
        after.set_title("After")
    return [before, after]


def long_strips(results: Sequence[SortResult], *, ax: Axes | None = None) -> Axes:
    """One hand of any length, and what each of several sorts made of it.

    Parameters
    ----------
    results : list of SortResult
        From `sort_hand`, all on the same hand.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = rps.plots.long_strips([rps.sorting.sort_hand("RSP" * 50, "merge")])
    """
    require_each(results, Sequence, SortResult, "results", _RESULTS)
    hand = results[0].hand
    outputs = [("unsorted", hand), *((result.algorithm, result.output) for result in results)]
    rows = [(name, None if output is None else as_shapes(output)) for name, output in outputs]
    return _marks(rows, len(hand), f"What each sort makes of a hand of {len(hand):,}", "Sort", ax)


def _marks(
    rows: list[tuple[str, Codes | None]], length: int, title: str, down: str, ax: Axes | None
) -> Axes:
    """Labelled rows of cards that are too many for letters. None is a sort that threw."""
    caption = (
        "Each card is a mark: rock low and blue, paper halfway and yellow, scissors high and "
        "green. Each step up the cycle adds a third of a lap, and each step down takes a third."
    )
    with panel(ax, title, caption, 1.5 + 0.42 * len(rows)) as ax:
        for row, (_, shapes) in enumerate(rows):
            if shapes is None:
                _threw(ax, row)
                continue
            picture = np.zeros((3, len(shapes), 4))
            picture[shapes, np.arange(len(shapes))] = to_rgba_array(SHAPE_COLOURS)[shapes]
            extent = (-0.5, len(shapes) - 0.5, row + 0.38, row - 0.38)
            # The picture is smoothed to fit, so repeat its pixels to keep the edges crisp.
            picture = picture.repeat(8, axis=0).repeat(1 + 600 // len(shapes), axis=1)
            ax.imshow(picture, extent=extent, origin="lower", aspect="auto")
        ax.hlines(np.arange(len(rows) - 1) + 0.5, -0.5, length - 0.5, color=GREY, linewidth=0.5)
        frame_strips(ax, [name for name, _ in rows], length, down)
    return ax


def pairwise(hand: str, *, ax: Axes | None = None) -> Axes:
    """Every pair of cards in a short hand, with the inverted pairs marked.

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
    >>> ax = rps.plots.pairwise("RPSRPS")
    """
    shapes = codes_of(hand)
    hand = as_letters(shapes)
    signs = RELATION[np.ix_(shapes, shapes)]
    later = np.triu(np.ones(signs.shape, bool), 1)
    inverted = int((later & (signs > 0)).sum())
    title = f"Inverted pairs in {hand}: {inverted} of {(later & (signs != 0)).sum()} unlike pairs"
    caption = (
        "Each cell compares an earlier card with a later one, and > marks an inverted pair. "
        "Neighbours meet along the diagonal edge."
    )
    with panel(ax, title, caption, 5.0) as ax:
        colours = np.array([to_rgba(c) for c in (LIGHT_ACCENT, PALE, ALERT, "none")])
        kinds = np.where(later, signs + 1, 3)[:-1, 1:]
        draw_cells(ax, colours[kinds], np.array(["<", "=", ">", ""])[kinds], 11)
        label_cells(ax, hand[:-1], hand[1:], "Earlier card", "Later card", top=True)
    return ax


def draw_strip(
    ax: Axes,
    row: int,
    shapes: Codes,
    order: Sequence[int] | None,
    faded: Iterable[int] = (),
    inline: bool = False,
    breaks: bool = False,
) -> None:
    """One row of cards. `inline` puts letter and number on one line; `breaks` adds the bars."""
    if order is None:
        _threw(ax, row)
        return
    colours = np.array([to_rgb(SHAPE_COLOURS[shapes[card]]) for card in order])
    pale = np.isin(order, list(faded))
    colours[pale] += 0.8 * (to_rgb(background(ax)) - colours[pale])
    outline = np.array([(-0.46, -0.42), (0.46, -0.42), (0.46, 0.42), (-0.46, 0.42)])
    cards = [np.add(outline, (x, row)) for x in range(len(order))]
    ax.add_collection(PolyCollection(cards, color=colours, linewidth=0))
    for x, position in enumerate(order):
        letter = LETTERS[shapes[position]]
        ink = GREY if pale[x] else ink_on(tuple(colours[x]))
        if inline:
            in_cell(ax, x, row, f"{letter}{position}", color=ink, size=scaled(9.5))
        else:
            in_cell(ax, x, row - 0.14, letter, color=ink, weight="bold")
            in_cell(ax, x, row + 0.24, str(position), color=ink, size=scaled(8))
    if breaks:
        dealt = shapes[list(order)]
        gaps = np.flatnonzero(RELATION[dealt[:-1], dealt[1:]] > 0) + 0.5
        ax.vlines(gaps, row - 0.48, row + 0.48, color=ALERT, linewidth=4)


def _threw(ax: Axes, row: int) -> None:
    words = "throws: Comparison method violates its general contract!"
    ax.text(0.01, row, words, transform=ax.get_yaxis_transform(), va="center", color=ALERT)


def frame_strips(ax: Axes, labels: list[str], length: int, down: str) -> None:
    """Label the rows, from the top down, and the positions."""
    ax.set_yticks(range(len(labels)), labels)
    ax.set(
        xlim=(-0.55, length - 0.45), ylim=(len(labels) - 0.5, -0.5), xlabel="Position", ylabel=down
    )
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    unframe(ax)
