"""A short text that changes with what a figure shows.

nbval compares an output's text and ignores its picture, so this is what catches a stale chart.
"""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator

from .contents import axes_of, contents

# These are irrational, so that no round number lies on the edge between two steps.
_STEP = np.pi * 1e-8  # As a share of a number's own size, or of the spread of all, if that is less.
_NOISE = np.pi * 1e-14  # As a share of the largest.
_OFF_ROUND = np.e / 2
_AT_ONCE = 1 << 14  # Numbers. So many stay in the processor's cache.


def as_output(figure: Figure, include: object = None, exclude: object = None) -> tuple[Any, Any]:
    """A `_repr_mimebundle_` for any figure: its title and fingerprint, and the title as alt text.

    It follows only the words and the data, since the rest changes with a user's own settings.
    """
    title = " ".join(_title_of(figure).split()) or "A chart"
    text = title
    with suppress(Exception):  # It may hold any kind of artist, and the picture must still show.
        text = f"{title} [{_digest(contents(figure))}]"
    return {"text/plain": text}, {"alt": title}


def fingerprint(figure: Figure) -> str:
    """Twelve characters that follow the words, data, layout and colours of a chart of ours."""
    looks = (item for ax in axes_of(figure) for item in _look_of(ax))
    return _digest(chain(contents(figure), [figure.get_size_inches()], looks))


def _digest(items: Iterable[Any]) -> str:
    digest = hashlib.sha256()
    for item in items:
        for piece in [item.encode(errors="replace")] if isinstance(item, str) else _rounded(item):
            digest.update(piece)
        digest.update(b"\0")
    return digest.hexdigest()[:12]


def _rounded(values: Any) -> Iterator[bytes]:
    """Numbers without their last digits, which differ between builds of NumPy.

    The rounding is finer for a small number, and for numbers that lie close together.
    """
    if isinstance(values, np.ndarray) and values.dtype == np.uint8:  # A photograph is exact.
        yield values.tobytes()
        return
    numbers = np.asarray(values, float).ravel()
    is_drawn = np.isfinite(numbers) & ~np.ravel(np.ma.getmask(values))
    yield np.packbits(is_drawn).tobytes()
    numbers = numbers[is_drawn]
    noise = _NOISE * np.abs(numbers).max(initial=0)
    not_zero = numbers[np.abs(numbers) > noise]  # A baseline would hide how close the rest are.
    spread = np.ptp(not_zero) if len(not_zero) else 0
    for start in range(0, len(numbers), _AT_ONCE):
        piece = numbers[start : start + _AT_ONCE]
        sizes = np.minimum(np.abs(piece), spread if spread > noise else np.inf)
        # Round to a power of two, which does not move with the last digits.
        _, powers = np.frexp(np.maximum(_STEP * sizes, noise))
        steps = np.rint(np.ldexp(piece * _OFF_ROUND, -powers))
        yield from (powers.astype(np.int16).tobytes(), steps.astype(np.int64).tobytes())


def _title_of(figure: Figure) -> str:
    titles = [figure.get_suptitle(), *(_heading(ax) for ax in figure.axes)]
    return next(filter(None, titles), "")


def _heading(ax: Axes) -> str:
    return ax.get_title("left") + ax.get_title() + ax.get_title("right")


def _look_of(ax: Axes) -> Iterator[Any]:
    """Limits, positions and colours, which in a chart of ours no setting changes."""
    yield from (ax.get_xlim(), ax.get_ylim())
    for axis in (ax.xaxis, ax.yaxis):
        locator, ends = axis.get_major_locator(), np.round(axis.get_view_interval(), 4)
        ticks = locator() if isinstance(locator, FixedLocator) else ends
        yield from axis.get_major_formatter().format_ticks(list(ticks))
    yield [text.get_unitless_position() for text in ax.texts]
    yield from (to_hex(text.get_color()) for text in ax.texts)
    yield from (to_hex(line.get_color()) for line in ax.lines)
    yield [(patch.get_facecolor(), patch.get_edgecolor()) for patch in ax.patches]
    yield from (image.to_rgba(np.asarray(image.get_array())) for image in ax.images)
    for collection in ax.collections:
        yield from (collection.get_facecolor(), collection.get_edgecolor())
