"""The look that all charts share."""

import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.typing import ColorType
lazy from IPython.display import Markdown, display

from .arguments import require, require_each
from .fingerprint import fingerprint

# Rock, paper, scissors: Okabe-Ito blue, yellow (darkened) and green. Only shapes get these.
SHAPE_COLOURS = ("#0072B2", "#F0C442", "#009E73")
INK, PALE = "#1F2328", "#EEF0F2"
# These show on white and on black.
GREY, ACCENT, LIGHT_ACCENT, ALERT = "#767E89", "#7654C4", "#C4B5E8", "#CF4A10"
WIDTH = 7.4  # Inches. Narrow enough for the text to stay legible on a phone.

_STYLE: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "text.usetex": False,
    "text.parse_math": False,  # Users' labels stay text, dollar signs and all.
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.formatter.limits": (-6, 12),
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
}
# A caller's Axes keeps the caller's sizes.
_SIZES: dict[Any, Any] = {"font.size": 11, "axes.titlesize": 12, "legend.fontsize": 10.5}
# Hinting the letters takes a seventh of a chart's time, and hardly shows at these sizes.
_OWN_STYLE: Any = ["default", _STYLE, _SIZES, {"text.color": INK, "text.hinting": "no_hinting"}]


class Chart(Figure):
    """A figure of ours, which looks the same whatever style is set.

    Its repr is its title and a fingerprint, for nbval to compare.
    """

    caption: Text

    def __init__(self, **options: Any) -> None:
        with plt.style.context(_OWN_STYLE):
            super().__init__(**options)

    def __repr__(self) -> str:
        return f"{self.get_suptitle()} [{fingerprint(self)}]"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> tuple[Any, Any]:
        return {"text/plain": repr(self)}, {"alt": self.get_suptitle()}

    def _ipython_display_(self) -> None:
        """In a notebook the caption is text below the picture, which a phone can wrap."""
        self.caption.set_visible(False)
        self._ipython_display_ = None  # type: ignore[assignment, method-assign]
        try:
            display(self)  # As for any other figure.
        finally:
            del self._ipython_display_
            self.caption.set_visible(True)
        words = " ".join(self.caption.get_text().split())
        display(Markdown(f"*{words}*"), metadata={"caption": True})

    def draw(self, renderer: Any) -> None:
        with plt.style.context(_OWN_STYLE):  # Some ticks are made only now.
            super().draw(renderer)

    def savefig(self, fname: Any, **options: Any) -> None:
        with plt.rc_context({"savefig.facecolor": "auto"}):
            super().savefig(fname, **options)


@contextmanager
def panels(
    given: Sequence[Axes] | None, title: str, caption: str, height: float, count: int
) -> Iterator[list[Axes]]:
    """Axes to draw on in the shared style: the caller's, or those of a new, captioned figure."""
    if given is not None:
        require_each(given, Sequence | np.ndarray, Axes, "ax", f"a list of {count} Axes")
        if len(given) != count:
            raise ValueError(f"this chart needs {count} Axes, not {len(given)}")
        ink = ink_on(background(given[0]))
        with plt.rc_context({**_STYLE, "text.color": ink, "axes.titlecolor": ink}):
            yield list(given)
            for ax in given:  # Their first ticks were made before the style applied.
                plt.setp(ax.get_xticklabels() + ax.get_yticklabels(), parse_math=False)
        _make_room(list(given))
        return
    # Jupyter turns interactive mode on with the first figure. Inside the style's context, that
    # would be undone on leaving it, and no later chart would show.
    figure = plt.figure(FigureClass=Chart, figsize=(WIDTH, height), dpi=110)
    assert isinstance(figure, Chart)
    with plt.style.context(_OWN_STYLE):
        figure.set_layout_engine("constrained", h_pad=0.07, wspace=0.05)
        figure.suptitle(title, fontsize=13, fontweight="bold")
        figure.caption = figure.supxlabel(
            textwrap.fill(caption, 92), fontsize=10.5, color="#4B535C"
        )
        yield list(figure.subplots(1, count, squeeze=False)[0])


@contextmanager
def panel(
    given: Axes | None, title: str, caption: str, height: float, headroom: bool = False
) -> Iterator[Axes]:
    """`panels` for a chart with one. The caller's Axes gets the title.

    `headroom` leaves a line free below that title, for a legend or labels.
    """
    require(given, Axes | None, "ax", "one Axes")
    with panels(None if given is None else [given], title, caption, height, 1) as (ax,):
        if given is not None:
            ax.set_title(title, pad=scaled(28) if headroom else None, wrap=True)
        yield ax


def _make_room(axes: list[Axes]) -> None:
    """Fit the labels on a plain `plt.subplots()`. A figure with its own layout is left alone."""
    figure = axes[0].figure
    if isinstance(figure, Figure) and figure.axes == axes and not figure.get_layout_engine():
        sides = ("left", "right", "bottom", "top")
        usual = plt.rcParams.find_all(r"^figure\.subplot\.")
        margins = {f"figure.subplot.{side}": getattr(figure.subplotpars, side) for side in sides}
        if margins.items() <= dict(usual).items() and all(ax.get_subplotspec() for ax in axes):
            figure.tight_layout()


def scaled(size: float) -> float:
    """A size that suits our own figures, in proportion to the font size in force."""
    return float(size * plt.rcParams["font.size"] / _SIZES["font.size"])


def background(ax: Axes) -> ColorType:
    """The colour behind what is drawn on these Axes."""
    behind = (ax.get_facecolor(), ax.figure.get_facecolor(), "white")
    return next(colour for colour in behind if to_rgba(colour)[3] > 0.5)


def ink_on(colour: ColorType) -> str:
    """The text colour that reads best on this background."""
    red, green, blue = to_rgb(colour)
    return "white" if 0.299 * red + 0.587 * green + 0.114 * blue < 0.55 else INK


def in_cell(ax: Axes, x: float, y: float, words: str, **style: Any) -> None:
    """Centred text that stays inside the Axes, so the layout need not measure it."""
    ax.text(x, y, words, ha="center", va="center", in_layout=False, **style)


def unframe(ax: Axes) -> None:
    """Drop the frame, the grid and the tick marks, and keep the labels."""
    ax.spines[:].set_visible(False)
    ax.grid(False)
    ax.tick_params(length=0)


def rule_lines(ax: Axes, which: Any = "major") -> None:
    """Faint lines across, at the ticks of the y axis."""
    ax.grid(axis="y", which=which, color=GREY, alpha=0.22)


def legend_above(ax: Axes, columns: int) -> None:
    """A legend that cannot cover the data. The panel needs `headroom`."""
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=columns, borderaxespad=0.2)


def signed(number: float) -> str:
    """Write "+3", "−3" or "0"."""
    return f"{number:+}".replace("-", "−") if number else "0"
