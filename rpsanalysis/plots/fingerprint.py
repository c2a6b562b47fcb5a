"""A short text that changes with what a figure shows.

nbval compares an output's text and ignores its picture, so this is what catches a stale chart.
"""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator


def fingerprint(figure: Figure) -> str:
    """Twelve characters that follow a figure's words, data and colours."""
    digest = hashlib.sha256()
    drawn = [figure.get_size_inches(), *(text.get_text() for text in figure.texts)]
    for item in (*drawn, *(item for ax in figure.findobj(Axes) for item in _drawn_on(ax))):
        if isinstance(item, str):
            digest.update(item.encode(errors="replace"))
        else:  # Rounded, as the last digits differ between builds of NumPy.
            digest.update((np.round(np.asarray(item, float), 4) + 0.0).tobytes())
    return digest.hexdigest()[:12]


def _drawn_on(ax: Axes) -> Iterator[Any]:
    """Words, numbers and colours, in data units. Pixels would differ between machines."""
    yield from (
        ax.get_title() + ax.get_title("left"),
        ax.get_xlabel(),
        ax.get_ylabel(),
        ax.get_xlim(),
        ax.get_ylim(),
    )
    for axis in (ax.xaxis, ax.yaxis):
        # Where automatic ticks fall depends on the fonts, so the ends are labelled instead.
        locator = axis.get_major_locator()
        ticks = (
            locator()
            if isinstance(locator, FixedLocator)
            else np.round(axis.get_view_interval(), 4)
        )
        yield from (axis.get_scale(), *axis.get_major_formatter().format_ticks(list(ticks)))
    if legend := ax.get_legend():
        yield from (text.get_text() for text in legend.get_texts())
    for text in ax.texts:
        yield from (text.get_text(), text.get_position(), to_hex(text.get_color()))
    for line in ax.lines:
        yield from (line.get_xydata(), to_hex(line.get_color()))
    for patch in ax.patches:
        yield patch.get_patch_transform().transform(patch.get_path().vertices)
        yield from (patch.get_facecolor(), patch.get_edgecolor())
    for image in ax.images:
        yield image.to_rgba(np.asarray(image.get_array()))
    for collection in ax.collections:
        yield from (path.vertices for path in collection.get_paths())
        yield from (
            collection.get_offsets(),
            collection.get_facecolor(),
            collection.get_edgecolor(),
        )
