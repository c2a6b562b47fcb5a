from itertools import product

import numpy as np
import pandas as pd
import pytest

import rpsanalysis as rps

from . import naive

VERDICT = {"win": "Player 1 wins", "loss": "Player 2 wins", "draw": "Tie"}


def test_all_nine_pairings_one_by_one_and_as_columns():
    pairings = list(product(naive.WORTH, repeat=2))
    expected = [VERDICT[naive.outcome(a, b)] for a, b in pairings]
    assert [rps.play(a, b) for a, b in pairings] == expected
    assert rps.play(*zip(*pairings, strict=True)).tolist() == expected


def test_case_spaces_and_stone():
    assert rps.play("  STONE ", "scissors\n") == "Player 1 wins"


def test_columns_pair_by_position_and_keep_the_index():
    first = pd.Series(["Rock", "paper"], index=[7, 7], dtype="category")
    verdicts = rps.play(first, pd.Series(["paper", "stone"]))
    assert list(verdicts.items()) == [(7, "Player 2 wins"), (7, "Player 1 wins")]
    assert rps.play("rock", np.array(["rock", "scissors"])).tolist() == ["Tie", "Player 1 wins"]
    assert rps.play([], []).empty


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("lizard", "rock", "lizard"),
        ("rock", None, "missing value"),
        (["rock", "Spock"], "rock", r"Spock.*row 1"),
        (pd.Series(["rock", None], dtype="category"), "rock", "missing value"),
        (["rock"], ["rock", "paper"], "differ in length"),
    ],
)
def test_bad_shapes_are_named(first, second, message):
    with pytest.raises(ValueError, match=message):
        rps.play(first, second)


@pytest.mark.parametrize("part", [1, 2])
def test_payoff_matrix(part):
    mine = rps.payoff_matrix(part)
    mine.iloc[0, 0] = 99  # A caller's change must not reach the rules.
    cells = rps.payoff_matrix(part).stack()
    assert {" ".join(pair): points for pair, points in cells.items()} == {
        line: naive.score([line], part) for line in naive.PAIRS
    }


def test_unknown_part():
    with pytest.raises(ValueError, match="1 or 2"):
        rps.payoff_matrix(3)


@pytest.mark.parametrize(
    "bad",
    [(1, 2), (1, 2, 3, 4), (1, 2, 2.5), (1, 2, np.nan), (1, 2, np.inf), (True, 2, 3), "123", 7],
)
def test_points_are_three_whole_numbers(bad):
    for given in ({"shapes": bad}, {"outcomes": bad}, {"shapes": {1, 2, 3}}):
        with pytest.raises(ValueError, match="three whole numbers"):
            rps.Points(**given)


def test_points_from_any_sequence_and_within_bounds():
    assert rps.Points(np.array([1.0, 2, 3]), pd.Series([0, 3, 6])) == rps.Points()
    with pytest.raises(ValueError, match="overflow"):
        rps.Points(shapes=(0, 0, -(10**400)))


def test_points_follow_the_labels_of_a_series():
    labelled = pd.Series({"Win": 6, "draw": 3, "loss": 0})
    assert rps.Points(pd.Series([1, 2, 3]), labelled) == rps.Points()
    for wrong in (labelled.rename({"loss": "lose"}), pd.Series([6, 3, 0], index=[2, 1, 0])):
        with pytest.raises(ValueError, match="labels loss, draw, win"):
            rps.Points(outcomes=wrong)
