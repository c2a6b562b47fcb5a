"""Plain matplotlib and pandas charts, in a notebook that imports `narration`."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.lines import Line2D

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
    "mesh": lambda table: plt.pcolormesh(table),
    "contour": lambda table: plt.contourf(table),
    "errorbar": lambda table: plt.errorbar([1, 2, 3], [1, 2, 3], table["a"]),
    "arrows": lambda table: plt.quiver(table, table),
    "table": lambda table: plt.table(table.to_numpy()),
    "inset": lambda table: plt.gca().inset_axes((0, 0, 0.5, 0.5)).plot(table["a"]),
    "steps": lambda table: plt.step([1, 2], [1, 2], where="pre" if table.a.max() == 3 else "post"),
    "upside down": lambda table: plt.gca().yaxis.set_inverted(table.a.max() == 3),
    "polar": lambda table: plt.polar(table["a"].to_numpy()),
}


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


def test_the_title_is_the_alt_text_even_where_there_is_no_fingerprint(monkeypatch):

    ax = pd.Series(np.arange(3)).plot(title="My\nlead")
    monkeypatch.delattr(Line2D, "get_xydata")
    assert ax.figure._repr_mimebundle_() == ({"text/plain": "My lead"}, {"alt": "My lead"})
