"""The look that all charts share."""

import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.typing import ColorType

from .figure import Chart

# Rock, paper, scissors: Okabe-Ito blue, yellow (darkened) and green. Only shapes get these.
SHAPE_COLOURS = ("#0072B2", "#F0C442", "#009E73")
INK, GREY, PALE = "#1F2328", "#6E7781", "#E6E8EB"
ACCENT, LIGHT_ACCENT, ALERT = "#5B3F9E", "#BFB1E0", "#C2410C"
WIDTH = 7.4  # Inches. Narrow enough for the text to stay legible on a phone.

_STYLE: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 11,
    "text.color": INK,
    "text.parse_math": False,  # Users' labels stay text, dollar signs and all.
    "axes.titlesize": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.formatter.limits": (-6, 12),
    "axes.formatter.useoffset": False,
    "grid.color": PALE,
    "legend.frameon": False,
    "legend.fontsize": 10.5,
}


@contextmanager
def panels(
    given: Sequence[Axes] | None, title: str, caption: str, height: float, count: int
) -> Iterator[list[Axes]]:
    """Axes to draw on in the shared style: the caller's, or those of a new, captioned figure."""
    with plt.rc_context(_STYLE):
        if given is not None:
            if len(given) != count:
                raise ValueError(f"this chart needs {count} Axes, not {len(given)}")
            yield list(given)
            for ax in given:  # Their first ticks were made before the style applied.
                plt.setp(ax.get_xticklabels() + ax.get_yticklabels(), parse_math=False)
            return
        figure = plt.figure(FigureClass=Chart, figsize=(WIDTH, height), dpi=110)
        assert isinstance(figure, Chart)
        figure.set_layout_engine("constrained", h_pad=0.07, wspace=0.05)
        figure.description = f"{title}. {caption}"
        figure.suptitle(title, fontsize=13, fontweight="bold")
        figure.supxlabel(textwrap.fill(caption, 92), fontsize=10.5, color="#4B535C")
        yield list(figure.subplots(1, count, squeeze=False)[0])


@contextmanager
def panel(given: Axes | None, title: str, caption: str, height: float) -> Iterator[Axes]:
    """`panels` for a chart with one. The caller's Axes gets the title."""
    with panels(None if given is None else [given], title, caption, height, 1) as (ax,):
        if given is not None:
            ax.set_title(title)
        yield ax


def ink_on(colour: ColorType) -> str:
    """The text colour that reads best on this background."""
    red, green, blue = to_rgb(colour)
    return "white" if 0.299 * red + 0.587 * green + 0.114 * blue < 0.55 else INK


def in_cell(ax: Axes, x: float, y: float, words: str, **style: Any) -> None:
    """Centred text that stays inside the Axes, so the layout need not measure it."""
    ax.text(x, y, words, ha="center", va="center", in_layout=False, **style)


def unframe(ax: Axes) -> None:
    """Drop the frame and the tick marks, and keep the labels."""
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)


def legend_above(ax: Axes, columns: int) -> None:
    """A legend that cannot cover the data."""
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=columns, borderaxespad=0.2)
