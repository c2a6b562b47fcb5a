"""Guides and tallies that users built or changed themselves."""

import pandas as pd
import pytest

import rpsanalysis as rps

from . import naive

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


def test_another_librarys_frame_is_named():
    frame = type("DataFrame", (), {"__module__": "polars.dataframe", "to_pandas": None})()
    with pytest.raises(TypeError, match=r"pandas DataFrame, not a polars DataFrame.*to_pandas"):
        rps.summarize(frame)


def test_other_column_names_get_the_rename():
    with pytest.raises(rps.GuideError, match=r"rename.columns=.'x': 'opponent', 'y': 'hint'"):
        rps.summarize(pd.DataFrame({"x": ["A"], "y": ["Z"]}))
