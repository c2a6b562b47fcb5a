from itertools import accumulate, permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rpsanalysis as rps

from . import naive

PUBLISHED = pd.read_csv(Path(__file__).with_name("data") / "published_tallies.csv")
guides = st.lists(st.sampled_from(naive.PAIRS), min_size=1, max_size=60)


def test_the_example():
    assert rps.summarize(rps.parse_guide("A Y\nB X\nC Z"))["score"].tolist() == [15, 12]


@pytest.mark.parametrize("row", PUBLISHED.to_dict("records"), ids=PUBLISHED["github_repository"])
def test_published_answers(row):
    guide = rps.parse_guide("".join(f"{p}\n" * row[p.replace(" ", "")] for p in naive.PAIRS))
    assert rps.summarize(guide)["score"].tolist() == [row["part1"], row["part2"]]


@given(guides, st.sampled_from([1, 2]))
def test_agrees_with_a_naive_scorer(lines, part):
    guide = rps.parse_guide("\n".join(lines))
    played = [naive.shapes(line, part) for line in lines]
    outcomes = [naive.outcome(*shapes) for shapes in played]
    scored = rps.score_rounds(guide, part)
    assert list(zip(scored["my_shape"], scored["opponent_shape"], strict=True)) == played
    assert scored["outcome"].tolist() == outcomes
    assert scored["shape_points"].tolist() == [naive.WORTH[mine] for mine, _ in played]
    assert scored["score"].tolist() == [naive.points(*shapes) for shapes in played]
    assert scored["score"].equals(scored["shape_points"] + scored["outcome_points"])
    assert rps.summarize(guide).loc[part].to_dict() == {
        "rounds": len(lines),
        "wins": outcomes.count("win"),
        "losses": outcomes.count("loss"),
        "draws": outcomes.count("draw"),
        "score": naive.score(lines, part),
        "opponent_score": sum(naive.points(theirs, mine) for mine, theirs in played),
    }
    assert scored["opponent_score"].sum() == rps.summarize(guide).loc[part, "opponent_score"]


def test_readings_agree_with_relabelled_guides():
    guide = rps.random_guide(300, seed=4)
    table = rps.readings(guide)
    assert len(table.drop_duplicates(["X", "Y", "Z"])) == 12
    letter = dict(zip([*naive.WORTH, "loss", "draw", "win"], "XYZXYZ", strict=True))
    for row in table.to_dict("records"):
        lines = [f"{line[0]} {letter[row[line[2]]]}" for line in naive.lines_of(guide)]
        assert row["score"] == naive.score(lines, 1 if row["X"] in naive.WORTH else 2)


triples = st.tuples(*[st.integers(-(10**9), 10**9)] * 3)


@given(guides, st.sampled_from([1, 2]), triples, triples)
def test_other_points_agree_with_a_naive_scorer(lines, part, shapes, outcomes):
    worth = dict(zip([*naive.WORTH, "loss", "draw", "win"], shapes + outcomes, strict=True))
    played = [naive.shapes(line, part) for line in lines]
    mine = [worth[me] + worth[naive.outcome(me, them)] for me, them in played]
    theirs = [worth[them] + worth[naive.outcome(them, me)] for me, them in played]
    guide, points = rps.parse_guide("\n".join(lines)), rps.Points(shapes, outcomes)
    assert rps.score_rounds(guide, part, points=points)["score"].tolist() == mine
    totals = rps.summarize(guide, points=points).loc[part]
    assert (totals["score"], totals["opponent_score"]) == (sum(mine), sum(theirs))
    assert rps.readings(guide, points=points)["score"][6 * (part - 1)] == sum(mine)
    assert rps.payoff_matrix(part, points=points).loc[lines[0][0], lines[0][2]] == mine[0]
    leads = accumulate((a - b for a, b in zip(mine, theirs, strict=True)))
    assert rps.running_lead(guide, part, points=points).tolist() == list(leads)


@pytest.mark.parametrize("function", [rps.summarize, rps.readings, rps.shuffled_hints])
def test_totals_that_could_overflow_are_refused(function):
    huge = rps.tally(rps.parse_guide("A Y")) * 10**15
    assert function(huge)["score"].iloc[0] == 8 * 10**15
    with pytest.raises(ValueError, match="overflow"):
        function(huge, points=rps.Points(outcomes=(-10_000, 0, 1)))
    with pytest.raises(TypeError, match="Points"):
        function(huge, points=[1, 2, 3])


def test_the_lead_lines_up_with_the_guides_rows():
    scored = rps.score_rounds(rps.random_guide(12_345, seed=1).iloc[::-3], 2)
    with_lead = scored.assign(lead=rps.running_lead(scored, 2))
    assert with_lead["lead"].tolist() == list(accumulate(scored.score - scored.opponent_score))


@pytest.mark.parametrize("text", ["A Y", "A X\nA Z", "A Y\nB X\nC Z\nA Y\nA X\nC X"])
def test_shuffled_hints_agree_with_every_real_shuffle(text):
    lines, found = text.splitlines(), rps.shuffled_hints(rps.parse_guide(text))
    for part in (1, 2):
        totals = [
            naive.score([f"{a[0]} {b[2]}" for a, b in zip(lines, order, strict=True)], part)
            for order in permutations(lines)
        ]
        assert found.loc[part].tolist() == pytest.approx(
            [totals[0], np.mean(totals), np.std(totals)]
        )
