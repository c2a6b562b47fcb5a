"""Draw a matrix as coloured cells with words in them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import NDArray

from ..rules import HINTS, MEANINGS, OPPONENTS, SHAPES
from .style import ACCENT, background, in_cell, ink_on, scaled, unframe


def shades(values: NDArray[Any], most: float | None = None, colour: str = ACCENT) -> NDArray[Any]:
    """A colour for each value: darker is more, up to `most` or the largest."""
    ramp = LinearSegmentedColormap.from_list("", ["#F4F3F7", colour])
    least = min(values.min(), 0)
    return np.asarray(ramp((values - least) / max((most or values.max()) - least, 1)))[..., :3]


def draw_cells(ax: Axes, colours: NDArray[Any], words: NDArray[Any], size: float) -> None:
    """A cell for each colour, with its word in whichever ink reads best."""
    ax.imshow(colours)
    for (row, column), word in np.ndenumerate(words):
        if word:
            in_cell(
                ax,
                column,
                row,
                word,
                color=ink_on(tuple(colours[row, column, :3])),
                size=scaled(size),
            )
    rows, columns = words.shape
    gaps: Any = {"color": background(ax), "linewidth": 2}
    ax.hlines(np.arange(1, rows) - 0.5, -0.5, columns - 0.5, **gaps)
    ax.vlines(np.arange(1, columns) - 0.5, -0.5, rows - 0.5, **gaps)
    unframe(ax)


def label_cells(
    ax: Axes, rows: Sequence[str], columns: Sequence[str], down: str, across: str, top: bool = False
) -> None:
    """Name the rows and columns. `top` puts the columns' names above them."""
    ax.set_yticks(range(len(rows)), list(rows))
    ax.set_xticks(range(len(columns)), list(columns))
    ax.set(xlabel=across, ylabel=down)
    if top:
        ax.xaxis.set_ticks_position("top")
        ax.xaxis.set_label_position("top")


def draw_nine(
    ax: Axes, name: str, colours: NDArray[Any], words: NDArray[Any], part: int, first: bool
) -> None:
    """A titled panel with a cell for each line of a guide. Only the `first` names its rows."""
    longest = max(len(line) for word in words.flat for line in word.splitlines())
    draw_cells(ax, colours, words, min(12, 58 / longest))  # Long numbers shrink to fit.
    rows = [f"{letter}\n{shape}" for letter, shape in zip(OPPONENTS, SHAPES, strict=True)]
    columns = [f"{letter}\n{word}" for letter, word in zip(HINTS, MEANINGS[part], strict=True)]
    across = "My shape" if part == 1 else "Outcome to reach"
    label_cells(ax, rows if first else [""] * 3, columns, "Opponent" if first else "", across)
    ax.tick_params(labelsize=scaled(9.5))
    ax.set_title(name)
