"""What the notebooks' prose says, checked against the notebooks' own variables."""

import re
import sys
from functools import cmp_to_key
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import rpsanalysis as rps
from rpsanalysis import narration
from rpsanalysis.report import notebooks
from rpsanalysis.sorting import all_hands, measure, random_hands, sort_hand, sort_hands

from . import naive, unedited


@pytest.fixture
def run(monkeypatch):
    """Run a notebook here, with these parameters and this code typed in. Gives its variables."""

    def variables(number, typed="", **parameters):
        names = {"In": []}
        monkeypatch.setattr(narration, "get_ipython", lambda: SimpleNamespace(user_ns=names))
        for cell in unedited.load(notebooks.OURS[number - 1], typed, **parameters).code_cells:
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
    for part in (1, 2):
        walk = run(part + 1, GUIDE="mine.txt")
        assert walk.scores.tolist() == [naive.score([line], part) for line in lines]
        assert walk.total == naive.score(lines, part)
    asked = run(10, "PART = 2", GUIDE="mine.txt")
    assert asked.scored["lead"].equals(rps.running_lead(asked.guide, 2))
    assert asked.by_shape.to_numpy().sum() == naive.score(lines, 2)
    assert (asked.payoff.mean(axis=1) == 5).all()
    assert (np.array([4, 1, 4]) @ asked.payoff == 45).all()


def test_4_what_each_input_hides(run, capsys):
    nb = run(4)
    assert "nothing to diagnose" in capsys.readouterr().out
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
    assert "12646 is wrong for part 1" in capsys.readouterr().out


def test_5_the_seven_hands(run):
    nb = run(5)
    assert nb.cards == list("PSRP")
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
    outputs = {"".join(nb.hand[i] for i in order) for order in nb.orders.values()}
    assert (len(outputs), {output[0] for output in outputs}) == (7, {"R", "P"})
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
    assert laps.loc[10_000, "heap"] < laps.loc[10_000, "merge"]
    assert share.loc[10_000, "heap"] > share.loc[10_000, "merge"]
    assert np.allclose(nb.even["inverted_share"], 1 / 2 - 1 / (6 * nb.even["laps"]))
    assert nb.uneven["inverted_pairs"].tolist() == [50 * 45, 5 * 45, 5 * 50]


def test_7_throws_and_broken_comparators(run):
    nb = run(7)
    assert nb.done["adjacent_sorted"].dropna().all()
    assert not sort_hands(random_hands(100_000, 31, seed=1))["threw"].any()
    assert nb.whole.threw
    assert (nb.steps[0], nb.steps[-1], len(nb.steps)) == ("R17 < P2", "R0 = R17", 21)
    by_version = [["SRRP", "PSSSSRRRRPPP"], ["PSRR", "RPSSSRRRPPPS"]]
    ours = ["".join(sorted(hand, key=cmp_to_key(nb.compare))) for hand in ["RRSP", "PSSRPRPSPSRR"]]
    assert ours == by_version[sys.version_info >= (3, 13)]
    assert nb.broken["law"].tolist() == ["ties"] * 3 + ["cycle"] * 2 + ["antisymmetry"] * 3
    for name, (_, key) in nb.fixes.items():
        assert nb.check_comparator(key, nb.everyday[name][1], kind="key").empty
    assert max(nb.wins, key=nb.wins.get) == "R"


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
    assert set(jumbled) == {"Python 3.13", "Rust unstable"}
    assert (nb.with_nan.loc[["NumPy", "pandas"]] == "1, 2, 3, nan").all(axis=None)
    assert (nb.with_nan.loc["Python 3.11"] != nb.with_nan.loc["Python 3.13"]).any()


@pytest.mark.parametrize("hand", [None, "rock paper", "R", "PSSRPRPSPSRR"])
def test_9_the_best_order_is_the_best(run, hand):
    table = run(9, HAND=hand).table
    assert table.loc["best order", "inverted_pairs"] == table["inverted_pairs"].min()


def test_9_a_sound_key_on_long_values(run, capsys):
    run(9, "function, kind, values = str.upper, 'key', ['b' * 50, 'a' * 50]")
    out = capsys.readouterr().out
    assert "no broken law either" in out
    assert re.search(r"\['a{50}',\n +'b{50}'\]", out)
