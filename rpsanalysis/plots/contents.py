"""What a figure shows, as words and arrays of numbers that no personal setting changes.

Numbers are in data units, since pixels would differ between machines.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.category import StrCategoryLocator
from matplotlib.collections import Collection, PathCollection, QuadMesh
from matplotlib.colors import to_rgba_array
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import AxLine, Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.quiver import Quiver
from matplotlib.text import Text
from matplotlib.ticker import FixedFormatter, FixedLocator, ScalarFormatter

# Where mplot3d keeps an artist's points. What its methods give is only a view of them.
_IN_3D = ("_verts3d", "_offsets3d", "_segments3d", "_segment3d", "_3dverts_codes", "_faces")
type _Labels = Mapping[Hashable, str]  # What the legends call each colour.


def contents(figure: Figure) -> Iterator[Any]:
    """All the words, and then the data of each Axes."""
    artists = list(_family(figure))
    for artist in artists:
        yield from _words(artist)
    labels = dict(entry for each in artists if isinstance(each, Legend) for entry in _key(each))
    for ax in axes_of(figure):
        yield from _data_on(ax, labels)


def axes_of(figure: Figure) -> list[Axes]:
    """Every Axes, insets included. A secondary axis is not one."""
    return [artist for artist in _family(figure) if isinstance(artist, Axes)]


def _family(artist: Artist) -> Iterator[Artist]:
    """This artist and all within it, but for ticks, whose number depends on the fonts."""
    yield artist
    for child in () if isinstance(artist, Axis) else artist.get_children():
        yield from _family(child)


def _words(artist: Artist) -> Iterator[Any]:
    if isinstance(artist, Axis):
        yield from (artist.get_label_text(), artist.get_scale(), artist.get_inverted())
        yield from _given_tick_labels(artist)
    elif not artist.get_children():
        # Some, such as a table's cell, draw a text that they do not list as a child.
        texts = [each for each in (artist, *vars(artist).values()) if isinstance(each, Text)]
        yield from filter(None, (text.get_text() for text in texts))


def _given_tick_labels(axis: Axis) -> Iterator[str]:
    for ticks in (axis.major, axis.minor):
        locator, formatter = ticks.locator, ticks.formatter
        is_given = isinstance(locator, FixedLocator | StrCategoryLocator)
        if isinstance(formatter, FixedFormatter):  # Labels that were given without their ticks.
            yield from map(str, formatter.seq)
        elif is_given and locator and formatter and not isinstance(formatter, ScalarFormatter):
            yield from filter(None, formatter.format_ticks(list(locator())))


def _key(legend: Legend) -> Iterator[tuple[Hashable, str]]:
    """Each colour in a legend, with its label."""
    handle: Any
    for handle, text in zip(legend.legend_handles, legend.get_texts(), strict=False):
        if isinstance(handle, Line2D):
            yield from ((rgb, text.get_text()) for rgb in _rgb(handle.get_markerfacecolor()))
        elif hasattr(handle, "get_facecolor"):
            yield from ((rgb, text.get_text()) for rgb in _rgb(handle.get_facecolor()))


def _data_on(ax: Axes, labels: _Labels) -> Iterator[Any]:
    for line in ax.lines:
        yield line.get_drawstyle()
        yield from _in_3d(line) or _points(ax, [line.get_xydata()])
        if isinstance(line, AxLine):  # Its data is only a stand-in.
            yield from (
                line.get_xy1(),
                line.get_slope() if line.get_xy2() is None else line.get_xy2(),
            )
    outlines = []
    for patch in ax.patches:
        yield from (points := _in_3d(patch))
        if not points and not isinstance(patch, FancyArrowPatch):  # That one depends on pixels.
            outlines.append(patch.get_patch_transform().transform(patch.get_path().vertices))
    yield from _points(ax, outlines)
    for bars in ax.containers:
        if isinstance(bars, BarContainer):
            yield from _groups(_rgb([Patch.get_facecolor(bar) for bar in bars]), labels)
    for image in ax.images:
        yield from (image.get_array(), image.get_size(), image.get_extent())
    for collection in ax.collections:
        yield from _in_3d(collection) or _places(ax, collection)
        yield from _marks(collection, labels)


def _in_3d(artist: Artist) -> list[Any]:
    """The points of an artist in three dimensions. Any other has none."""
    return [each for name in _IN_3D if name in vars(artist) for each in _arrays(vars(artist)[name])]


def _arrays(nested: Any) -> Iterator[Any]:
    """The arrays within lists of lists, which may differ in length."""
    if isinstance(nested, list | tuple) and any(map(np.iterable, nested)):
        for part in nested:
            yield from _arrays(part)
    else:
        yield nested


def _places(ax: Axes, collection: Collection) -> Iterator[Any]:
    yield from _points(ax, [collection.get_offsets()])
    if isinstance(collection, QuadMesh):  # It would make a path for each of its cells.
        yield from _points(ax, [np.reshape(collection.get_coordinates(), (-1, 2))])
    elif isinstance(collection, Quiver):
        yield from (collection.U, collection.V)
    elif not isinstance(collection, PathCollection):  # A scatter's paths are its markers.
        yield from _points(ax, [path.vertices for path in collection.get_paths()])


def _points(ax: Axes, outlines: list[Any]) -> Iterator[Any]:
    """All the x values and then all the y values, each on its axis's scale, such as log."""
    points = np.concatenate([np.empty((0, 2)), *(np.ma.filled(xy, np.nan) for xy in outlines)])
    with np.errstate(all="ignore"):
        scaled = ax.transScale.transform(points)
    yield from scaled.T


def _marks(collection: Collection, labels: _Labels) -> Iterator[Any]:
    """What the sizes, markers and colours of a collection's members say about them."""
    is_scatter = isinstance(collection, PathCollection)
    if isinstance(collection, PathCollection):
        sizes = vars(collection).get("_sizes3d", collection.get_sizes())
        yield sizes if len(sizes) > 1 else ""  # One size for all is only a setting.
        yield from _groups([np.asarray(p.vertices).tobytes() for p in collection.get_paths()], {})
    if (values := collection.get_array()) is not None:
        yield values
    elif is_scatter or not _in_3d(collection):  # The colours of a surface are only its shading.
        faces, edges = Collection.get_facecolor(collection), Collection.get_edgecolor(collection)
        yield from _groups(_rgb(faces if _varies(faces) else edges), labels)


def _varies(colours: Any) -> bool:
    return bool((colours != colours[:1]).any())


def _rgb(colours: Any) -> list[Hashable]:
    return list(zip(*to_rgba_array(colours).T[:3].tolist(), strict=True))


def _groups(looks: Iterable[Hashable], labels: _Labels) -> Iterator[Any]:
    """Which members look alike, and what the legend calls them. The look itself is a setting."""
    numbers: dict[Hashable, int] = {}
    group_of_each = [numbers.setdefault(look, len(numbers)) for look in looks]
    if len(numbers) > 1:
        yield group_of_each
        yield from (labels.get(look, "") for look in numbers)
