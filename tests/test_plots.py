import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import rpsanalysis as rps
from rpsanalysis import plots, sorting

from . import naive

HAND = "PSSRPRPSPSRR"
GUIDE_CHARTS = [plots.points, plots.scores, plots.part_difference, plots.readings]
GUIDES = {"one round": rps.parse_guide("B Y"), "huge": rps.tally(rps.random_guide(seed=1)) * 40_000}


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def words(ax):
    return [text.get_text() for text in ax.texts]


def figure_of(drawn):
    return np.ravel(drawn)[0].figure


def test_points_shows_tally_payoff_and_product():
    tally, payoff, points = plots.points(rps.parse_guide("A Y\nA Y\nC X"), part=2)
    assert words(tally) == list("020000100")
    assert words(payoff) == [str(naive.score([pair], 2)) for pair in naive.PAIRS]
    assert words(points) == list("080000200")


def test_part_difference_adds_up():
    lines = ["A X", "C Y", "C Y", "B Z"]
    ax = plots.part_difference(rps.parse_guide("\n".join(lines)))
    assert sum(bar.get_width() for bar in ax.patches) == naive.score(lines, 2) - naive.score(
        lines, 1
    )


def test_readings_lie_between_worst_and_best_play():
    assert {"Worst play: 4", "Best play: 17"} <= set(
        words(plots.readings(rps.parse_guide("AX\nBX")))
    )


def test_pairwise_marks_each_inverted_pair():
    assert words(plots.pairwise(HAND)).count(">") == naive.inverted_pairs(HAND)


def test_comparisons_shows_where_the_first_paper_is_stranded():
    remarks = [
        text for text in plots.comparisons(sorting.sort_hand(HAND)).texts if ":" in text.get_text()
    ]
    assert len(remarks) == 26
    bold = [text.get_text() for text in remarks if text.get_fontweight() == "bold"]
    assert bold == ["P6 > R3: go right", "P8 > R3: go right"]


def test_the_band_is_wilsons_interval():
    ax = plots.throw_rate(pd.DataFrame({"length": [32, 64], "hands": 100, "threw": [0, 50]}))
    edges = np.unique(ax.collections[0].get_paths()[0].vertices[:, 1].round(3))
    assert edges.tolist() == [0, 0.037, 0.404, 0.596]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("guide", GUIDES.values(), ids=GUIDES)
@pytest.mark.parametrize("chart", GUIDE_CHARTS)
def test_charts_are_labelled_and_nothing_is_clipped(chart, guide):
    figure = figure_of(chart(guide))
    assert all([figure.get_suptitle(), figure.get_supxlabel()])
    assert all([figure.axes[0].get_xlabel(), figure.axes[0].get_ylabel()])
    figure.draw_without_rendering()
    drawn, page = figure.get_tightbbox(), figure.bbox_inches
    assert (drawn.min >= -0.02).all()
    assert (drawn.max <= page.max + 0.02).all()


@pytest.mark.parametrize("chart", GUIDE_CHARTS)
def test_the_fingerprint_follows_the_data(chart):
    first, again, other = (repr(figure_of(chart(rps.random_guide(seed=s)))) for s in (1, 1, 2))
    assert first == again
    assert first[-14:] != other[-14:]


def test_draws_on_the_callers_axes_and_keeps_labels_as_text():
    figure, ax = plt.subplots()
    assert plots.hidden_mistakes({"a$_$b.txt": rps.parse_guide("A Y")}, ax=ax) is ax
    figure.draw_without_rendering()
    assert "hides" in ax.get_title()
    assert plt.get_fignums() == [figure.number]
