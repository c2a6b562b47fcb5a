"""A sort of a short hand, replayed from its trace."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..sorting import SortResult
from ..text import counted
from .arguments import require
from .hands import codes_of, draw_strip, frame_strips
from .style import ALERT, GREY, background, ink_on, panel, scaled


class _Step(NamedTuple):
    order: list[int]  # Where the cards lie at this moment.
    in_play: list[int]  # The run so far, or the stretch where the new card may still belong.
    compared: list[int]  # A row of the trace.
    remark: str
    new_card: bool = False
    strands: bool = False  # The answer rules out a card of the new card's own shape.


def comparisons(result: SortResult, *, ax: Axes | None = None) -> Axes:
    """A sort of a short hand, with a row for each comparison.

    Parameters
    ----------
    result : SortResult
        From `sort_hand`, on 2 to 16 cards. For the java algorithm, the rows show the cards moving.
    ax : Axes, optional
        Where to draw, in place of a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = rps.plots.comparisons(rps.sorting.sort_hand("RSPRRPP"))
    """
    require(result, SortResult, "result", "the result of sort_hand")
    if not result.order or len(result.hand) > 16 or not 0 < result.comparisons <= 120:
        raise ValueError("this chart follows a sort of 2 to 16 cards, in 1 to 120 comparisons")
    hand, shapes, trace = result.hand, codes_of(result.hand), result.trace.to_numpy().tolist()
    if result.algorithm == "java":
        name, steps = "Java", list(_replay(hand, result.order, trace))
        caption = (
            "The two outlined cards are compared. After the opening run, each new card halves the "
            "stretch where it may belong, and the cards outside that stretch fade. "
            "A bold remark marks an answer that sends a card away from one of its own shape."
        )
    else:
        name, steps = result.algorithm, [_Step(sorted(result.order), [], row, "") for row in trace]
        caption = "The two outlined cards are compared. Every row shows the hand as it was dealt."
    title = f"{name} sorts {hand} in {counted(result.comparisons, 'comparison')}"
    with panel(ax, title, caption, 1.8 + 0.3 * len(steps)) as ax:
        ink = ink_on(background(ax))
        for row, step in enumerate(steps):
            left, right, sign = step.compared
            faded = set(step.order) - {*step.in_play, left, right}
            draw_strip(ax, row, shapes, step.order, faded, inline=True)
            for card in (left, right):
                corner = (step.order.index(card) - 0.46, row - 0.42)
                ax.add_patch(Rectangle(corner, 0.92, 0.84, fill=False, color=ink, linewidth=1.8))
            answer = f"{hand[left]}{left} {'<=>'[sign + 1]} {hand[right]}{right}"
            ax.text(
                1.02,
                row,
                f"{answer}: {step.remark}" if step.remark else answer,
                transform=ax.get_yaxis_transform(),
                va="center",
                size=scaled(10),
                color=ALERT if step.strands else ink,
                weight="bold" if step.strands else "normal",
            )
            if step.new_card:
                ax.axhline(row - 0.5, color=GREY, linewidth=0.8)
        frame_strips(ax, [str(row + 1) for row in range(len(steps))], len(hand), "Comparison")
    return ax


def _replay(hand: str, final: list[int], trace: list[list[int]]) -> Iterator[_Step]:
    cards, rows = list(range(len(final))), iter(trace)
    falling = trace[0][2] < 0
    for compared in rows:
        card, _, sign = compared
        grows = (sign < 0) == falling
        yield _Step(cards, cards[:card], compared, "run grows" if grows else "run ends")
        if not grows:
            break
    moving = None
    for compared in rows:
        card, other, sign = compared
        if new_card := card != moving:
            # Inserting never reorders the cards already placed, so the result shows their order.
            placed = [earlier for earlier in final if earlier < card]
            moving, in_play = card, placed
        at = in_play.index(other)
        kept, out = (in_play[:at], in_play[at:]) if sign < 0 else (in_play[at + 1 :], in_play[:at])
        strands = sign != 0 and hand[card] in {hand[ruled_out] for ruled_out in out}
        remark = "go left" if sign < 0 else "go right"
        yield _Step(placed + cards[card:], in_play, compared, remark, new_card, strands)
        in_play = kept
