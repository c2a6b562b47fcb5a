"""Plain matplotlib and pandas charts, in a notebook that imports `narration`."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.offsetbox import AnchoredText

from rpsanalysis import narration  # noqa: F401

PERSONAL = {
    "figure.figsize": (9, 3),
    "figure.dpi": 150,
    "font.size": 14,
    "axes.titlelocation": "left",
    "axes.xmargin": 0,
    "axes.prop_cycle": plt.cycler(color="rgb"),
    "axes.formatter.use_mathtext": True,
    "image.cmap": "gray",
    "lines.markersize": 2,
    "scatter.marker": "x",
}
XY = [1, 2, 3], [6, 4, 5]
XY_GRID = np.transpose(XY)
CHARTS = {
    **{
        kind: lambda table, kind=kind: table.plot(kind=kind)
        for kind in ["line", "bar", "barh", "area", "hist", "box"]
    },
    "pie": lambda table: table["a"].plot.pie(),
    "scatter": lambda table: table.plot.scatter("a", "b", c="b"),
    "bubbles": lambda table: plt.scatter([1, 2, 3], [1, 2, 3], s=table["a"]),
    "hexbin": lambda table: table.plot.hexbin("a", "b", gridsize=5),
    "dates": lambda table: table.set_axis(pd.date_range("2022-12-02", periods=3)).plot(),
    "tiny": lambda table: (table * 1e-9).plot(),
    "gaps": lambda table: table.mask(table == 5).plot(logy=True),
    "text at a category": lambda table: [plt.bar(table.index, 1), plt.text("y", 1, table.a.sum())],
    "image": lambda table: plt.colorbar(plt.imshow(table)),
    "an image's shape": lambda table: plt.imshow(
        np.arange(12).reshape(top(table), -1), extent=(0, 1, 0, 1)
    ),
    "an image's extent": lambda table: plt.imshow(XY_GRID, extent=(0, top(table), 0, 1)),
    "labels without ticks": lambda table: labelled_matrix(["", "won", top(table)]),
    "a line's slope": lambda table: plt.axline((0, 0), slope=top(table)),
    "a line's first point": lambda table: plt.axline((0, top(table)), slope=1),
    "a line's second point": lambda table: plt.axline((0, 0), np.array([1, top(table)])),
    "mesh": lambda table: plt.pcolormesh(table),
    "contour": lambda table: plt.contourf(table),
    "errorbar": lambda table: plt.errorbar([1, 2, 3], [1, 2, 3], table["a"]),
    "arrows": lambda table: plt.quiver(table, table),
    "table": lambda table: plt.table(table.to_numpy()),
    "inset": lambda table: plt.gca().inset_axes((0, 0, 0.5, 0.5)).plot(table["a"]),
    "steps": lambda table: plt.step([1, 2], [1, 2], where="pre" if table.a.max() == 3 else "post"),
    "upside down": lambda table: plt.gca().yaxis.set_inverted(table.a.max() == 3),
    "polar": lambda table: plt.polar(table["a"].to_numpy()),
    "small on a log axis": lambda table: plt.semilogy([1e6, 1, top(table) * 1e-30]),
    "small beside an outlier": lambda table: plt.bar([1, 2], [1e9, top(table)]),
    "large and close": lambda table: (table + 1e12).plot(),
    "large and close bars": lambda table: (table + 1e12).plot.bar(),
    "ten minutes": lambda table: plt.plot(
        pd.to_datetime(["2000-01-01 00:00", f"2022-12-02 05:{top(table)}0"]), [1, 2]
    ),
    "groups by colour": lambda table: plt.scatter(*XY, c=["C0", "C1", f"C{top(table) % 2}"]),
    "groups by edge": lambda table: plt.scatter(
        *XY, marker="o", c="none", edgecolors=["r", "b", "rb"[top(table) % 2]]
    ),
    "groups by marker": lambda table: plt.scatter(*XY).set_paths(
        [MarkerStyle(shape).get_path() for shape in ["o", "s", "os"[top(table) % 2]]]
    ),
    "groups that trade places": lambda table: [
        plt.scatter(*XY, c=[f"C{(n + top(table)) % 2}" for n in range(3)]),
        plt.legend([Line2D([], [], color=colour) for colour in ("C0", "C1")], ["won", "lost"]),
    ],
    "groups of bars": lambda table: plt.bar(*XY, color=["C0", "C1", f"C{top(table) % 2}"]),
    "3-D line": lambda table: in_3d().plot(*XY, table["a"]),
    "3-D scatter": lambda table: in_3d().scatter(*XY, table["a"]),
    "3-D groups": lambda table: in_3d().scatter(*XY, 1, c=["C0", "C1", f"C{top(table) % 2}"]),
    "3-D bars": lambda table: in_3d().bar3d(*XY, 0, 1, 1, table["a"].to_numpy()),
    "3-D flat bars": lambda table: in_3d().bar(*XY, zs=top(table), zdir="y"),
    "3-D surface": lambda table: in_3d().plot_surface(*np.indices((3, 2)), table.to_numpy()),
    "3-D wires": lambda table: in_3d().plot_wireframe(*np.indices((3, 2)), table.to_numpy()),
    "3-D contour": lambda table: in_3d().contour(*np.indices((3, 2)), XY_GRID, offset=top(table)),
    "3-D label": lambda table: in_3d().set_zlabel(top(table)),
    "anchored text": lambda table: plt.gca().add_artist(AnchoredText(top(table), "center")),
    "first of two legends": lambda table: [
        plt.gca().add_artist(plt.legend(plt.plot(*XY), [top(table)])),
        plt.legend(plt.plot(*XY), ["second"]),
    ],
    "a figure's legend": lambda table: plt.figlegend(plt.plot(*XY), "a", title=top(table)),
    "secondary axis": lambda table: plt.gca().secondary_xaxis("top").set_xlabel(top(table)),
    "minor ticks": lambda table: plt.xticks([0.5], [top(table)], minor=True),
    "arrows' key": lambda table: plt.quiverkey(plt.quiver(1, 1), 0, 0, 1, str(top(table))),
}


def top(table):
    """The one number that differs between the two tables: 3 or 4."""
    return table["a"].max()


def labelled_matrix(labels):
    with pytest.warns(UserWarning, match="set_ticks"):
        plt.matshow(XY_GRID).axes.set_xticklabels(labels)


def in_3d():
    return plt.figure().add_subplot(projection="3d")


def text_of(draw, last=3, labels="xyz"):
    plt.close("all")
    draw(pd.DataFrame({"a": [1, 2, last], "b": [6, 5, 4]}, index=list(labels)))
    return plt.gcf()._repr_mimebundle_()[0]["text/plain"]


@pytest.mark.parametrize("draw", CHARTS.values(), ids=CHARTS)
def test_it_follows_the_data_and_no_personal_setting(draw):
    usual = text_of(draw)
    assert re.fullmatch(r"A chart \[[0-9a-f]{12}\]", usual)
    assert text_of(draw, last=4) != usual
    with plt.rc_context(PERSONAL):
        assert text_of(draw) == usual


@pytest.mark.parametrize("kind", ["line", "bar", "pie", "text at a category"])
def test_it_follows_the_labels(kind):
    assert text_of(CHARTS[kind]) != text_of(CHARTS[kind], labels="wyz")


def test_it_overlooks_the_last_digits():
    assert text_of(lambda _: plt.plot([0.3, 0])) == text_of(lambda _: plt.plot([0.1 * 3, -1e-17]))
    waves = np.sin(np.linspace(0, 50, 100_000)) * [[1], [1e-3]] + [[0], [1]]
    assert text_of(lambda _: plt.plot(waves.T)) == text_of(
        lambda _: plt.plot(np.nextafter(waves, 9).T)
    )


@pytest.mark.parametrize("kind", [kind for kind in CHARTS if kind.startswith("3-D")])
def test_drawing_a_chart_in_three_dimensions_does_not_change_it(kind):
    assert text_of(CHARTS[kind]) == text_of(lambda t: [CHARTS[kind](t), plt.gcf().canvas.draw()])


def test_the_title_is_the_alt_text_even_where_there_is_no_fingerprint(monkeypatch):

    ax = pd.Series(np.arange(3)).plot(title="My\nlead")
    monkeypatch.delattr(Line2D, "get_xydata")
    assert ax.figure._repr_mimebundle_() == ({"text/plain": "My lead"}, {"alt": "My lead"})
