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
from matplotlib.axis import Axis
from matplotlib.category import StrCategoryLocator
from matplotlib.collections import Collection, PathCollection, QuadMesh
from matplotlib.colors import to_hex
from matplotlib.figure import Figure, FigureBase
from matplotlib.patches import FancyArrowPatch
from matplotlib.quiver import Quiver
from matplotlib.ticker import FixedLocator, ScalarFormatter

# Numbers are rounded to this many steps. It is irrational, so that no round number is on an edge.
_STEPS = 100_000 * np.pi


def as_output(figure: Figure, include: object = None, exclude: object = None) -> tuple[Any, Any]:
    """A `_repr_mimebundle_` for any figure: its title and fingerprint, and the title as alt text.

    It follows only the words and the data, since the rest changes with a user's own settings.
    """
    title = " ".join(_title_of(figure).split()) or "A chart"
    text = title
    with suppress(Exception):  # It may hold any kind of artist, and the picture must still show.
        text = f"{title} [{_digest(_content(figure))}]"
    return {"text/plain": text}, {"alt": title}


def fingerprint(figure: Figure) -> str:
    """Twelve characters that follow the words, data, layout and colours of a chart of ours."""
    looks = (item for ax in _axes_of(figure) for item in _look_of(ax))
    return _digest(chain(_content(figure), [figure.get_size_inches()], looks))


def _digest(items: Iterable[Any]) -> str:
    digest = hashlib.sha256()
    for item in items:
        if isinstance(item, str):
            digest.update(item.encode(errors="replace") + b"\0")
        else:
            digest.update(_rounded(item))
    return digest.hexdigest()[:12]


def _rounded(values: Any) -> bytes:
    """Numbers in proportion to the largest, as the last digits differ between builds of NumPy."""
    if isinstance(values, np.ndarray) and values.dtype == np.uint8:  # A photograph is exact.
        return values.tobytes()
    numbers: Any = np.ma.filled(np.ma.asarray(values, float), np.nan)
    is_finite = np.isfinite(numbers)
    largest = np.abs(numbers).max(initial=0, where=is_finite) or 1
    steps = np.where(is_finite, numbers * (_STEPS / largest), 2 * _STEPS)
    return f"{largest:.7g}".encode() + np.rint(steps).astype(np.int32).tobytes()


def _title_of(figure: Figure) -> str:
    titles = [figure.get_suptitle(), *(_heading(ax) for ax in figure.axes)]
    return next(filter(None, titles), "")


def _heading(ax: Axes) -> str:
    return ax.get_title("left") + ax.get_title() + ax.get_title("right")


def _axes_of(parent: Figure | Axes) -> Iterator[Axes]:
    """Every Axes, insets included."""
    for ax in parent.axes if isinstance(parent, Figure) else parent.child_axes:
        if isinstance(ax, Axes):  # A secondary axis is not one.
            yield ax
            yield from _axes_of(ax)


def _content(figure: Figure) -> Iterator[Any]:
    """Words, and numbers in data units. Pixels would differ between machines."""
    yield from _words_around(figure)
    for ax in _axes_of(figure):
        yield from (_heading(ax), ax.get_xlabel(), ax.get_ylabel())
        for axis in (ax.xaxis, ax.yaxis):
            yield from (axis.get_scale(), axis.get_inverted(), *_categories(axis))
        if legend := ax.get_legend():
            yield from (text.get_text() for text in (legend.get_title(), *legend.get_texts()))
        yield from (text.get_text() for text in ax.texts)
        for table in ax.tables:
            yield from (cell.get_text().get_text() for cell in table.get_celld().values())
        for line in ax.lines:
            yield from (line.get_drawstyle(), *np.transpose(line.get_xydata()))
        yield from _points(
            patch.get_patch_transform().transform(patch.get_path().vertices)
            for patch in ax.patches
            if not isinstance(patch, FancyArrowPatch)  # Its outline depends on the pixels.
        )
        yield from (image.get_array() for image in ax.images)
        for collection in ax.collections:
            yield from _data_in(collection)


def _words_around(figure: FigureBase) -> Iterator[str]:
    in_legends = (text for legend in figure.legends for text in legend.get_texts())
    yield from (text.get_text() for text in chain(figure.texts, in_legends))
    for part in figure.subfigs:
        yield from _words_around(part)


def _categories(axis: Axis) -> list[str]:
    """The tick labels, if they were given. Where automatic ones fall depends on the fonts."""
    locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
    is_given = isinstance(locator, FixedLocator | StrCategoryLocator)
    if not is_given or isinstance(formatter, ScalarFormatter):
        return []
    return [label for label in formatter.format_ticks(list(locator())) if label]


def _data_in(collection: Collection) -> Iterator[Any]:
    yield from np.transpose(collection.get_offsets())
    if (values := collection.get_array()) is not None:
        yield values
    if isinstance(collection, QuadMesh):  # It would make a path for each of its cells.
        yield from np.transpose(collection.get_coordinates())
    elif isinstance(collection, Quiver):
        yield from (collection.U, collection.V)
    elif isinstance(collection, PathCollection):  # A scatter. One size for all is only a setting.
        yield collection.get_sizes() if len(collection.get_sizes()) > 1 else ""
    else:
        yield from _points(path.vertices for path in collection.get_paths())


def _points(outlines: Iterable[Any]) -> Iterator[Any]:
    """All the x values of these outlines, and then all the y values."""
    yield from np.concatenate([np.empty((0, 2)), *outlines]).T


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
