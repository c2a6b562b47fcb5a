from pathlib import Path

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


CHANGES = {
    "strings": lambda g: g.astype(str),
    "objects": lambda g: g.astype(object),
    "reordered": lambda g: g.assign(hint=g["hint"].cat.reorder_categories(list("ZXY"))),
    "unused category": lambda g: g.assign(hint=g["hint"].cat.add_categories("Q")),
    "fewer categories": lambda g: g[g["hint"] != "X"].astype(str).astype("category"),
    "every third row": lambda g: g.iloc[::-3],
    "repeated index": lambda g: pd.concat([g, g]),
    "scored before": lambda g: rps.score_rounds(g, 1),
    "a column called x": lambda g: g.assign(x=1)[["x", "hint", "opponent"]],
    "no rows": lambda g: g.iloc[:0],
    "no rows, by hand": lambda g: pd.DataFrame({"opponent": [], "hint": []}),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_frames_that_users_changed(change):
    guide = change(rps.random_guide(50, seed=1))
    before, lines = guide.copy(), naive.lines_of(guide)
    scored = rps.score_rounds(guide, 2)
    assert scored["score"].tolist() == [naive.score([line], 2) for line in lines]
    assert scored["score"].dtype == "int64"
    assert scored.index.equals(guide.index)
    assert rps.summarize(guide).loc[2, "score"] == naive.score(lines, 2)
    pd.testing.assert_frame_equal(guide, before)


@pytest.mark.parametrize("dtype", [object, "str", "category"])
@pytest.mark.parametrize(("bad", "message"), [("Q", '"Q" is not X'), (None, "missing")])
@pytest.mark.parametrize("function", [rps.score_rounds, rps.summarize, rps.readings, rps.tally])
def test_a_bad_letter_is_never_a_score(function, bad, message, dtype):
    guide = pd.DataFrame({"opponent": ["A", "B"], "hint": ["X", bad]}, dtype=dtype)
    with pytest.raises(rps.GuideError, match=message):
        function(guide)


def test_tallies_that_users_made():
    guide = rps.parse_guide("C Z\nA Y\nC Z").astype(str)
    crosstab = pd.crosstab(guide["opponent"], guide["hint"])
    for tally in (crosstab, crosstab.iloc[::-1, ::-1], rps.tally(guide).astype(float)):
        assert rps.summarize(tally).equals(rps.summarize(guide))
    good = rps.tally(guide)
    for bad in (good.T, good - 1, good / 3, good.where(good > 0), good.rename({"A": "D"})):
        with pytest.raises(rps.GuideError):
            rps.summarize(bad)
