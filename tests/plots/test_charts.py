from functools import partial
from itertools import permutations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.text import Text
from matplotlib.ticker import PercentFormatter

import rpsanalysis as rps
from rpsanalysis import plots, sorting

from .. import naive
from .examples import PANELS, arguments_for

HAND = "PSSRPRPSPSRR"
GUIDE_CHARTS = [plots.points, plots.scores, plots.part_difference, plots.readings]
GUIDES = {"one round": rps.parse_guide("B Y"), "huge": rps.tally(rps.random_guide(seed=1)) * 40_000}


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


@pytest.mark.parametrize("chart", GUIDE_CHARTS)
def test_other_points_reach_the_chart(chart):
    guide = rps.random_guide(seed=1)
    usual, other = (chart(guide, points=p) for p in (rps.Points(), rps.Points(outcomes=(-5, 0, 9))))
    assert words(np.ravel(usual)[-1]) != words(np.ravel(other)[-1])


def test_match_shows_the_lead_and_each_round_score():
    left, right = plots.match(rps.parse_guide("A Y\nA Y\nB X"))
    assert left.lines[-1].get_ydata().tolist() == [0, 7, 14, 7]
    assert [bar.get_height() for bar in right.patches] == [1, 0, 0, 0, 0, 0, 0, 2, 0]
    assert right.get_title() == "How often each score occurs"


def test_point_systems_shows_the_lead_under_each():
    systems = {"Puzzle": rps.Points(), "Stakes": rps.Points((0, 0, 0), (1, 0, -1))}
    assert words(plots.point_systems(rps.parse_guide("A Y\nA X"), systems)) == [
        "+3.5",
        "−1.0",
        "−2.0",
        "+1.0",
    ]


def test_solver_table_marks_what_differs():
    found = rps.check_solver(lambda text: {"A": 4, "B": 5}[text[0]])
    solver, rules = plots.solver_table(found)
    assert words(solver) == ["4", "4 ✗", "4 ✗", "5 ✗", "5", "5 ✗", *["fails ✗"] * 3]
    assert words(rules) == list("483159726")


def test_the_fingerprint_follows_automatic_tick_labels():
    ax = plots.throw_rate(*arguments_for("throw_rate"))
    before = repr(ax.figure)
    ax.figure.draw_without_rendering()
    assert repr(ax.figure) == before
    ax.yaxis.set_major_formatter(PercentFormatter(100))
    assert repr(ax.figure) != before


@pytest.mark.parametrize("name", plots.__all__)
def test_on_plain_dark_axes_text_shows_and_nothing_meets_the_title(name):
    with plt.style.context("dark_background"):
        figure, given = plt.subplots(1, PANELS.get(name, 1))
        ax = np.ravel(getattr(plots, name)(*arguments_for(name), ax=given))[0]
        figure.draw_without_rendering()
    assert (figure.get_tightbbox().min >= -0.02).all()
    assert ax.title.get_window_extent().x1 <= figure.bbox.x1
    on_black = [text for text in figure.findobj(Text) if text.get_text() and text.get_in_layout()]
    assert all(sum(to_rgb(text.get_color())) > 1 for text in on_black)
    others = [*ax.texts, *filter(None, [ax.get_legend()])]
    assert not ax.title.get_window_extent().count_overlaps([o.get_window_extent() for o in others])


def test_our_own_figures_look_the_same_under_any_style():
    pictures = []
    for style in ("default", ["dark_background", {"text.usetex": True, "font.size": 30}]):
        with plt.style.context(style):
            plots.readings(GUIDES["huge"]).figure.savefig("chart.png")
        pictures.append(plt.imread("chart.png"))
    assert np.array_equal(*pictures)


@pytest.mark.parametrize("name", plots.__all__)
def test_a_wrong_argument_gets_a_sentence_of_ours_and_no_figure(name):
    chart, good = getattr(plots, name), arguments_for(name)
    wrong = [7.5, None, "input.txt", pd.DataFrame({"a": [1]}), {"a": 1}, [], [None], len]
    calls = [partial(chart, *good, ax=ax) for ax in (plt.Figure(), [1, 2], "left")]
    for position in range(len(good)):
        calls += [partial(chart, *good[:position], bad, *good[position + 1 :]) for bad in wrong]
    for call in calls:
        with pytest.raises((TypeError, ValueError)) as caught:
            call()
        assert "rpsanalysis" in caught.traceback[-1].path.parts[-3:]
        assert str(caught.traceback[-1].statement).strip().startswith("raise")
    assert not plt.get_fignums()


def test_match_thins_a_long_guide_to_points_that_are_exact():
    guide = rps.random_guide(12_345, seed=1)
    played, leads = plots.match(guide)[0].lines[-1].get_data()
    assert (len(played), played[-1]) == (1001, 12_345)
    assert leads[1:].tolist() == rps.running_lead(guide)[played[1:] - 1].tolist()


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        (["A Y", "B X", "C Z"], "within the range of chance"),
        (["A Y"] * 299 + ["C X"], "within the range of chance"),  # One shuffle in 300 does that.
        (["A Y"] * 298 + ["C X"] * 2, "more than chance"),
        (["A Y"] * 200 + ["B Z"] * 50 + ["C Y", "A X"], "more than chance"),
        (naive.PAIRS * 9, "within the range of chance"),
        (["A Y", "B Y"] * 200, "every shuffle"),
        (naive.PAIRS * 20, "within the range of chance"),
        (naive.PAIRS * 20 + ["A Y", "B Z", "C X"] * 30, "more than chance"),
        (naive.PAIRS * 20 + ["A Z", "B X", "C Y"] * 30, "less than chance"),
    ],
)
def test_a_shuffle_gets_a_band_and_a_verdict_only_where_they_hold(lines, verdict):
    part_1, _ = plots.shuffled(rps.parse_guide("\n".join(lines))).child_axes
    assert verdict in part_1.get_title("left")
    assert bool(part_1.patches) == ("chance" in verdict)


def test_a_throw_does_not_count_as_an_unsorted_result():
    table = pd.DataFrame({"sort": "Java", "length": [1, 2], "hands": 10, "complained": [6, 10]})
    ax = plots.real_sort_rates(table.assign(adjacent_sorted=[4, 0]), "adjacent_sorted")
    assert words(ax) == ["100%", "–"]


@pytest.mark.parametrize("name", plots.__all__)
def test_on_the_callers_axes_all_text_follows_their_font_size(name):
    sizes = []
    for size in (10, 20):
        with plt.rc_context({"font.size": size}):
            figure, given = plt.subplots(1, PANELS.get(name, 1), figsize=(size, size * 0.6))
            getattr(plots, name)(*arguments_for(name), ax=given)
        sizes.append({t.get_fontsize() / size for t in figure.findobj(Text) if t.get_text()})
    assert sorted(sizes[0]) == pytest.approx(sorted(sizes[1]))


def test_the_picture_of_laps_ends_where_the_measure_does():
    walk = plots.laps(HAND).lines[0].get_ydata()
    assert walk[-1] == sorting.measure(HAND)["laps"].item() == 2


@pytest.mark.parametrize("repeats", [(9, 2, 1), (60, 12, 3), (90, 90, 90)])
def test_the_band_holds_the_share_of_real_shuffles_that_its_caption_says(repeats):
    pairs = np.repeat([0, 1, 2], repeats)
    guide = rps.parse_guide("\n".join(["A Y", "B Z", "C X"][pair] for pair in pairs))
    ax = plots.shuffled(guide)
    band = ax.child_axes[0].patches[0].get_bbox()
    payoff = np.reshape([naive.score([pair], 1) for pair in naive.PAIRS], (3, 3))
    hints = np.random.default_rng(0).permuted(np.tile((pairs + 1) % 3, (20_000, 1)), axis=1)
    totals = payoff[pairs, hints].sum(axis=1)
    assert "997 shuffles in 1,000" in " ".join(ax.figure.get_supxlabel().split())
    assert ((band.x0 <= totals) & (totals <= band.x1)).mean() > 0.995
    assert totals.min() <= band.x0 < band.x1 <= totals.max()


def test_a_shuffles_caption_tells_of_no_band_where_there_is_none():
    assert "band" not in plots.shuffled(rps.parse_guide("B Z\n" * 500)).figure.get_supxlabel()


@pytest.mark.parametrize(("win", "label"), [(-312, "−62.4"), (3, "+0.60"), (6173, "+1,234.6")])
def test_a_lead_is_labelled_with_no_digit_that_is_false(win, label):
    one_win_in_five = rps.parse_guide("A Y" + "\nA X" * 4)
    ax = plots.point_systems(one_win_in_five, {"Mine": rps.Points((0, 0, 0), (0, 0, win))})
    assert words(ax)[0] == label


def test_the_long_charts_caption_counts_laps_as_the_measure_does():
    ax = plots.long_strips([sorting.sort_hand("RPS")])
    assert "each step down takes a third" in " ".join(ax.figure.get_supxlabel().split())
    climbs_twice = sorting.measure(["RPSPRPS", "RPSRPS"])
    assert climbs_twice["laps"].tolist() == [1, 2]


def test_where_every_shuffle_scores_the_same_the_spread_is_exactly_zero():
    opponents, hints = "BBC", "YZY"  # Unrounded, their variance comes to 1e-31.
    deals = [[f"{a} {b}" for a, b in zip(opponents, d, strict=True)] for d in permutations(hints)]
    assert len({naive.score(lines, 1) for lines in deals}) == 1
    guide = rps.parse_guide("\n".join(deals[0]))
    assert rps.shuffled_hints(guide).loc[1, "std"] == 0
    assert "every shuffle" in plots.shuffled(guide).child_axes[0].get_title("left")


@pytest.mark.parametrize("length", [1, 5, 32, 33, 400])
def test_strips_draw_every_card_of_any_hand(length):
    hand = ("RSP" * length)[:length]
    ax = plots.strips(hand, {"unsorted": range(length), "java": None})
    assert ax.get_xlim() == (-0.55, length - 0.45)
    assert len(ax.images) == (length > 32)
    assert "".join(word for word in words(ax) if word in "RPS") == hand * (length <= 32)
