"""What the notebooks' prose says, checked against the notebooks' own variables."""

import json
import re
from functools import cmp_to_key
from itertools import permutations, product
from pathlib import Path
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rpsanalysis as rps
from rpsanalysis import narration, pasting
from rpsanalysis.report import notebooks
from rpsanalysis.sorting import (
    all_hands,
    check_comparator,
    measure,
    random_hands,
    sort_hand,
    sort_hands,
)

from . import naive, unedited


@pytest.fixture
def run(monkeypatch):
    """Run a notebook here, with these parameters and this code typed in. Gives its variables."""

    def variables(number, typed="", **parameters):
        names = {}
        monkeypatch.setattr(pasting, "get_ipython", lambda: SimpleNamespace(user_ns=names))
        monkeypatch.setattr(narration, "say", print)
        monkeypatch.setattr("IPython.display.display", print)
        monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
        for cell in unedited.load(notebooks.OURS[number - 1], typed, **parameters).code_cells:
            if cell.source.startswith("%%check"):
                pasting.check(*cell.source.removeprefix("%%check").split("\n", 1))
            else:
                exec(cell.source, names)
        return SimpleNamespace(**names)

    return variables


GUIDES = {
    "the example": ["A Y", "B X", "C Z"],
    "one round": ["B Y"],
    "lopsided": ["A Y"] * 299 + ["C X"],
}


@pytest.mark.parametrize("lines", GUIDES.values(), ids=GUIDES)
def test_the_walk_through_and_the_questions_hold_on_any_guide(run, lines):
    Path("mine.txt").write_text("\n".join(lines))
    one, two = run(2, GUIDE="mine.txt"), run(3, GUIDE="mine.txt")
    assert one.scores.tolist() == [naive.score([line], 1) for line in lines]
    assert (one.total, two.total) == (naive.score(lines, 1), naive.score(lines, 2))
    asked = run(10, "PART = 2", GUIDE="mine.txt")
    assert asked.scored["lead"].equals(rps.running_lead(asked.guide, 2))
    assert asked.by_shape.to_numpy().sum() == naive.score(lines, 2)


def test_2_introduces_the_sample_only_when_it_is_the_guide(run, capsys):
    for guide in (None, str(rps.SAMPLE)):
        run(2, GUIDE=guide)
        assert ("was generated" in capsys.readouterr().out) == (guide is None)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["A Y"] * 299 + ["C X"], "most on `A Y` (-1196)."),
        (["A Z", "C X", "A X"], "most on `A Z` (+5) and `C X` (-5)."),
        (
            ["A X", "C Z"],
            "equal.**\nFrom part 1 to part 2, the points change most on `A X` (-1) and",
        ),
        (["B Z"] * 500, "equal.**\nEvery round of this guide is against paper."),
    ],
)
def test_3_names_the_pairs_that_matter_most(run, capsys, lines, said):
    Path("mine.txt").write_text("\n".join(lines))
    run(3, GUIDE="mine.txt")
    out = capsys.readouterr().out
    assert said in out
    assert ("are equal" in out) == (naive.score(lines, 1) == naive.score(lines, 2))


@pytest.mark.parametrize(
    "lines", [["A Y"] * 3 + ["C Y"] * 2 + ["A Z"], ["C X", "A Z", "C Y"] * 9, ["A Y"]]
)
def test_3_gives_the_net_difference_before_any_pair(run, capsys, lines):
    Path("mine.txt").write_text("\n".join(lines))
    run(3, GUIDE="mine.txt")
    net = naive.score(lines, 2) - naive.score(lines, 1)
    words = f"{net} higher" if net > 0 else f"{-net} lower"
    assert f"Part 2 is {words} than part 1.**\nFrom part 1" in capsys.readouterr().out


def test_3_both_parts_score_alike_against_paper():
    alike = [pair for pair in naive.PAIRS if naive.score([pair], 1) == naive.score([pair], 2)]
    assert {pair: naive.score([pair], 1) for pair in alike} == {"B X": 1, "B Y": 5, "B Z": 9}


def test_10_five_points_hold_only_against_that_opponent_and_under_those_points():
    payoff = np.reshape([naive.score([pair], 1) for pair in naive.PAIRS], (3, 3))
    assert (payoff.mean(axis=1) == 5).all()
    assert (np.array([4, 1, 4]) @ payoff == 5 * 9).all()
    assert (payoff.max(axis=1) > 5).all()  # Against one who keeps to a shape, I can do better.
    assert rps.payoff_matrix(points=rps.Points((0, 0, 0), (0, 1, 3))).to_numpy().max() < 5


def test_10_chance_bends_a_random_guides_line_and_a_change_of_play_bends_it_more():
    def bend(guide):
        lead = rps.running_lead(guide, 1).to_numpy()
        return np.abs(lead - np.linspace(lead[0], lead[-1], len(lead))).max()

    by_chance = [bend(rps.random_guide(2500, seed)) for seed in range(20)]
    changed = bend(rps.parse_guide("A Y\n" * 1250 + "B X\n" * 1250))
    assert 50 < min(by_chance) <= max(by_chance) < changed / 10


def test_10_a_guide_can_score_less_than_its_shuffles():
    totals = rps.shuffled_hints(rps.parse_guide("A Z\nB X\nC Y\n" * 100)).loc[1]
    assert totals["score"] < totals["mean"] - 3 * totals["std"]


def test_10_several_guides_compare_from_the_notebooks_folder(monkeypatch):
    for folder in ("guides", "notebooks"):
        Path(folder).mkdir()
    for name, lines in GUIDES.items():
        Path("guides", f"{name}.txt").write_text("\n".join(lines))
    monkeypatch.chdir("notebooks")
    prose = unedited.load("10_your_own_questions").cells[-1].source
    imports, call = re.search(r"```python\n(.*)\n\n(.*)\n```", prose).groups()
    exec(imports, names := {"rps": rps})
    scores = eval(call, names).pivot(index="file", columns="part", values="score")
    assert scores[2].tolist() == [naive.score(GUIDES[name], 2) for name in sorted(GUIDES)]
    assert plt.imshow(scores).get_array().dtype.kind == "i"
    assert "background-color" in scores.style.background_gradient().to_html()


def test_4_what_each_input_hides(run, capsys):
    nb = run(4)
    out = capsys.readouterr().out
    assert "this guide" not in out
    assert out.index("A demonstration") < out.index("10954 is wrong") < out.index("remainder")
    assert nb.swapped.sum() == nb.scored["score"].sum() == 15
    classics = rps.diagnosis.mistake_totals(nb.each_once).xs(1)
    assert (classics["right"] == classics["wrong"]).sum() >= 3
    everything = rps.diagnosis.mistake_totals(nb.revealing, everything=True)
    assert (everything["right"] != everything["wrong"]).all()
    assert everything.groupby("part").size().between(240, 270).all()
    assert len(nb.revealing) == 45


def test_4_an_answer_is_judged_only_against_a_guide_that_was_named(run, capsys):
    run(4, PART1=12646)
    assert "12646" not in capsys.readouterr().out
    run(4, PART1=12646, GUIDE=str(rps.SAMPLE))
    out = capsys.readouterr().out
    assert "12646 is wrong for part 1" in out
    assert "demonstration" not in out


def test_4_only_the_demonstration_is_called_one_and_next_to_its_verdict(run, capsys):
    run(4, 'def solve(text):\n    "A demonstration."\n    return 0', GUIDE=str(rps.SAMPLE))
    assert "not your solver.**\nThe solver is wrong" in capsys.readouterr().out
    run(4, GUIDE=str(rps.SAMPLE))
    assert "not your solver" not in capsys.readouterr().out


def test_4_tries_the_function_on_the_guide_that_was_named(run, capsys):
    typed = "solve = lambda text: rps.summarize(rps.parse_guide(text[:4096])).loc[1, 'score']"
    run(4, typed, GUIDE=str(rps.SAMPLE))
    assert "Your guide should score 13420" in capsys.readouterr().out


def test_5_the_seven_hands(run):
    nb = run(5)
    assert [nb.compare(*pair) for pair in ("RP", "PS", "SR")] == [-1, -1, -1]
    assert nb.cards == list("PSRP")
    asked = sort_hand("SPRP", "insertion").trace[["left", "right"]].to_numpy().tolist()
    assert asked == [[0, 1], [0, 2], [2, 3]]  # Never 1 and 2, which end up first and third.
    assert [r.order for r in nb.results[:6]] == [[*range(9)]] * 3 + [[*range(9)][::-1]] * 3
    trace = nb.seventh.trace
    assert trace.groupby("left")["right"].first()[[6, 8]].tolist() == [3, 3]
    assert trace.query("left == 0 or right == 0").index.tolist() == [0]
    assert nb.measures.loc["after", "inverted_pairs"] == nb.measures.loc["after", "least_inverted"]


def test_5_every_mix_has_an_adjacent_sorted_order_and_meets_the_bound():
    nine = all_hands(9)
    mixes = measure(nine).groupby([(nine == 0).sum(axis=1), (nine == 1).sum(axis=1)])
    assert mixes["adjacent_sorted"].any().all()
    for (r, p), fewest in mixes["inverted_pairs"].min().items():
        assert fewest == min(r * p, p * (9 - r - p), (9 - r - p) * r)


def test_6_the_eight_sorts(run):
    nb = run(6)
    assert len({result.output for result in nb.results}) == 7  # As the README says.
    assert (len(nb.deals), nb.control) == (1680, {"RRRPPPSSS"})
    assert (nb.different["A true order"] == 1).all()
    assert nb.different["The cycle"].tolist() == [66, 66, 9, 12, 3, 87, 81, 66]
    assert nb.done.loc["insertion"].iloc[:, 2:].equals(nb.done.loc["bubble"].iloc[:, 2:])
    assert set(nb.shares.query("adjacent_sorted < 1").index) == {"heap", "selection"}
    assert nb.shares["optimal"].max() < 1
    for name, hand in {"selection": "RPSP", "heap": "RPRS"}.items():
        assert not sort_hands(hand, name)["adjacent_sorted"].item()
    assert sort_hand("RSPR").order == [3, 2, 1, 0]
    assert naive.inverted_pairs(nb.worse.output) > naive.inverted_pairs(nb.worse.hand)

    laps, share = (
        nb.table.pivot(index="length", columns="order", values=column).astype(float)
        for column in ("laps", "inverted_share")
    )
    assert laps.loc[10_000, "insertion"] == pytest.approx(10_000 / 9, rel=0.02)
    assert share.loc[10_000, "insertion"] > 0.49
    assert 8 < laps.loc[10_000, "selection"] / laps.loc[100, "selection"] < 12
    assert laps.loc[[100, 1000, 10_000], ["merge", "heap"]].diff()[1:].stack().between(0.5, 1).all()
    assert laps[["binary_insertion", "quick"]].stack().between(0.9, 1.3).all()
    uneven = sort_hands(5 * "R" + 50 * "P" + 45 * "S", "quick").iloc[0]
    assert uneven["inverted_pairs"] > 0.8 * uneven["unlike_pairs"]
    assert np.allclose(nb.even["inverted_share"], 1 / 2 - 1 / (6 * nb.even["laps"]))


@pytest.mark.parametrize(
    ("hand", "count"), [("r", 1), ("rock, paper", 1), ("RP" * 20, 1), ("RSP", 3)]
)
def test_6_takes_any_hand_and_saves_its_chart(capsys, monkeypatch, hand, count):
    monkeypatch.setattr(narration, "say", print)
    notebook, names = unedited.load("06_eight_sorts", f"hand = {hand!r}"), {}
    for cell in notebook.code_cells[:3]:
        exec(cell.source, names)
    assert capsys.readouterr().out == f"Different results: {count}.\n"
    assert names["ax"].get_xlim()[1] == len(names["sorting"].spell(hand)) - 0.45
    prose = " ".join(cell.source for cell in notebook.cells)
    exec(re.search("`(ax.figure.savefig.*?)`", prose)[1], names)
    assert plt.imread("sorts.png").shape[1] > 1000


def test_7_throws_and_broken_comparators(run):
    nb = run(7)
    assert nb.done["adjacent_sorted"].dropna().all()
    assert not sort_hands(random_hands(100_000, 31, seed=1))["threw"].any()
    assert nb.whole.threw
    assert (nb.steps[0], nb.steps[-1], len(nb.steps)) == ("R17 < P2", "R0 = R17", 21)
    ours = ["".join(sorted(hand, key=cmp_to_key(nb.compare))) for hand in ["RRSP", "PSSRPRPSPSRR"]]
    assert ours == ["PSRR", "RPSSSRRRPPPS"]
    assert nb.broken["law"].tolist() == ["ties"] * 3 + ["cycle"] * 2 + ["antisymmetry"] * 3
    assert nb.broken["witness"].iloc[0] == (1, 1.06, 1.12)
    for name, (_, before, after, broken_laws) in nb.rows.items():
        assert before != after == repr(sorted(nb.everyday[name][1], key=nb.fixes[name][1]))
        assert broken_laws == 0
    assert round(1.12 / 0.1) == round(1.06 / 0.1)
    assert max(nb.wins, key=nb.wins.get) == "R"


def test_7_the_last_two_laws_make_up_transitivity():
    for ab, bc, ac in product((-1, 0, 1), repeat=3):
        signs = np.array([[0, ab, ac], [-ab, 0, bc], [-ac, -bc, 0]])
        is_transitive = all(
            signs[a, c] <= 0
            for a, b, c in permutations(range(3))
            if signs[a, b] <= 0 and signs[b, c] <= 0
        )
        assert check_comparator(lambda *pair, s=signs: s[pair], range(3)).empty == is_transitive


def test_8_the_record(run):
    nb = run(8)
    outputs, table = nb.record.sorts["output"], nb.record.by_length
    assert (len(outputs), outputs.nunique()) == (11, 5)
    assert outputs["Java"] == outputs["JavaScript"] == outputs["Python 3.11"]
    assert outputs.mode().item() == sort_hand("PSSRPRPSPSRR", "insertion").output
    complaints = table.pivot(index="length", columns="sort", values="complained")
    rust = ["Rust stable", "Rust unstable"]
    assert list(complaints.columns[complaints.any()]) == ["Java", *rust]
    assert not complaints.loc[:20].to_numpy().any()
    assert complaints["Java"].is_monotonic_increasing
    assert complaints.loc[21, rust].min() > 500
    assert not complaints.loc[100:, rust].to_numpy().any()
    jumbled = table.query("hands > complained + adjacent_sorted")["sort"]
    assert set(jumbled) == {"Python 3.15", "Rust unstable"}
    assert (nb.with_nan.loc[["NumPy", "pandas"]] == "1, 2, 3, nan").all(axis=None)
    assert (nb.with_nan.loc["Python 3.11"] != nb.with_nan.loc["Python 3.15"]).any()


def titles():
    return [plt.figure(number).get_suptitle() for number in plt.get_fignums()]


@pytest.mark.parametrize("hand", ["rock paper", "R", "RSPRRPP", "RSP" * 5 + "R", "RSP" * 6])
def test_9_a_short_hand_also_gets_javas_comparisons_and_its_pairs(run, capsys, hand):
    nb = run(9, HAND=hand)
    cards = nb.sorting.spell(hand)
    more = ["Java sorts", "Inverted p"] if 2 <= len(cards) <= 16 else []
    assert [title[:10] for title in titles()] == ["What each ", *more]
    r, p, s = map(cards.count, "RPS")
    out = capsys.readouterr().out
    assert f"{naive.inverted_pairs(cards)} as dealt, and {min(r * p, p * s, s * r)} in the" in out
    assert "Java throws on this hand" not in out


def test_9_the_line_on_saving_a_chart_gives_a_picture_of_it(run):
    cells = unedited.load("09_your_own_sort").code_cells
    source = next(cell.source for cell in cells if "def show_sort(" in cell.source)
    nb = run(9, HAND="RPS")
    plt.close("all")
    names = vars(nb)
    exec(re.sub(r"( +)plots\.(\w+).*", r"\g<0>\n\1plt.savefig('\2.png')", source), names)
    names["show_sort"](lambda cards, compare: cards.reverse())
    for chart in ("strips", "comparisons", "pairwise"):
        assert plt.imread(f"{chart}.png").std() > 0.05


def test_9_a_throw_is_named_where_its_row_would_be(run, capsys):
    run(9, HAND="RS" + 15 * "P" + 15 * "R")
    out = capsys.readouterr().out
    assert "Java throws on this hand" in out
    assert "\njava " not in out


def test_9_a_sorts_own_bug_is_told_from_the_cycle(run, capsys):
    run(9, HAND="RPS")
    assert "trial lists right" in capsys.readouterr().out
    run(9, "my_sort = lambda cards, compare: cards", HAND="RPS")
    assert "a bug of its own. Under a true order, [1, 0] becomes [1, 0]" in capsys.readouterr().out
    with pytest.raises(pasting.PasteError, match="IndexError") as caught:
        run(9, "my_sort = lambda cards, compare: cards[len(cards)]", HAND="RPS")
    assert "its own bug, on [0, 0] under a true order" in caught.value._render_traceback_()[-1]


LATE_NAN = "kind, values = 'less', [*range(40), float('nan')]; function = lambda a, b: a < b"
WIDE_ROWS = """
import pandas as pd
values = pd.DataFrame({f"column_{n}": [f"{row}-{n}" for row in "abcd"] for n in range(8)})
values = values.assign(price=[1, None, 2, 3]).set_axis(["tea", "jam", "oil", "rye"])
kind, function = "key", lambda row: row["price"]
"""


def test_9_the_sorts_differ_on_a_witness_that_comes_late(run, capsys):
    nb = run(9, LATE_NAN, HAND="RPS")
    out = capsys.readouterr().out
    assert "The sorts differ" in out
    assert len(set(re.findall(r"^ +(\[.*nan.*\]) with", out, re.MULTILINE))) > 1
    positions = json.loads(out.partition("Keep them as a test.")[2])
    values = [float("nan") if at == 40 else at for at in positions]
    assert nb.sorting.sort_with(lambda a, b: a < b, values, kind="less").threw


def test_9_a_witness_of_one_value_is_sorted_with_a_copy_of_itself(run, capsys):
    run(9, "values, function = [7, 3], lambda a, b: -1 if a < b else 1", HAND="RPS")
    out = capsys.readouterr().out
    assert "[first 7, second 7] becomes" in out
    assert re.search(r"\[second 7, first 7\] with .*\binsertion", out)


def test_9_wide_rows_are_shown_once(run, capsys):
    run(9, WIDE_ROWS, HAND="RPS")
    out = capsys.readouterr().out.partition("Checking function")[2]
    assert out.count("b-7") == 1
    assert re.search(r"\[.*row jam.*\] with", out)
    assert len(out) < 1500


@pytest.mark.parametrize(
    ("typed", "last_words"),
    [
        ("function, kind, values = str.upper, 'key', 'ba'", "Every pair was tried."),
        ("import random; function = lambda a, b: random.random() - 0.5", "so no sort was tried."),
        ("function = lambda a, b: a > b", "so test with the witness."),
    ],
)
def test_9_says_whether_a_list_that_throws_was_looked_for(run, capsys, typed, last_words):
    run(9, f"values = range(12)\n{typed}", HAND="RPS")
    assert capsys.readouterr().out.rstrip().endswith(last_words)
