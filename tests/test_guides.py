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


LONG_FORMS = {
    "value_counts": lambda g: g.value_counts().reset_index(),
    "shares": lambda g: g.value_counts(normalize=True).reset_index(),
    "size": lambda g: g.groupby(["opponent", "hint"], observed=True).size().reset_index(),
    "size as a column": lambda g: g.astype(str).groupby(list(g), as_index=False).size(),
    "melted": lambda g: rps.tally(g).reset_index().melt("opponent"),
    "stacked and renamed": lambda g: rps.tally(g).stack().reset_index(name="Anzahl"),
    "renamed otherwise": lambda g: g.value_counts().reset_index(name="k"),
    "renamed n": lambda g: g.value_counts().reset_index(name="n").head(2),
    "in groups, renamed": lambda g: g.assign(t=g.index % 2).value_counts().reset_index(name="n"),
    "by player": lambda g: (
        g.assign(p=g.index % 2).value_counts().sort_index().reset_index(name="games")
    ),
    "summed": lambda g: (
        rps.score_rounds(g).groupby(list(g), observed=True).sum(numeric_only=True).reset_index()
    ),
    "scored afterwards": lambda g: rps.score_rounds(g.value_counts().reset_index()),
    "in groups": lambda g: g.assign(half=g.index % 2).value_counts().reset_index(),
}


@pytest.mark.parametrize("counted", LONG_FORMS.values(), ids=LONG_FORMS)
@pytest.mark.parametrize("function", [rps.summarize, rps.running_lead, rps.tally])
def test_counts_in_long_form_are_refused(function, counted):
    table = counted(rps.random_guide(500, seed=1))
    with pytest.raises(rps.GuideError, match=r"looks like counts.*pivot_table"):
        function(table)
    with pytest.raises(rps.GuideError, match="table of counts"):
        rps.parse_guide(table.to_csv())


@pytest.mark.filterwarnings("ignore:The default value of observed")
def test_the_advice_for_counts_gives_the_right_total():
    guide = rps.random_guide(500, seed=1)
    counts = guide.value_counts()
    pivoted = counts.reset_index().pivot_table("count", "opponent", "hint", "sum", fill_value=0)
    assert rps.summarize(pivoted).equals(rps.summarize(guide))
    assert rps.summarize(counts.unstack(fill_value=0)).equals(rps.summarize(guide))


@pytest.mark.parametrize("lines", [["A Y", "B X", "C Z"], naive.PAIRS, naive.PAIRS * 3])
def test_a_numeric_column_of_the_users_own_still_scores(lines):
    guide = rps.parse_guide("\n".join(lines))
    seconds = [n * n % 7 + 0.5 for n in range(len(lines))]
    timed = (rps.score_rounds(guide) if len(lines) <= 9 else guide).assign(seconds=seconds)
    for mine in (timed, guide.reset_index(), rps.score_rounds(guide)):
        assert naive.lines_of(rps.parse_guide(mine.to_csv())) == lines
        assert rps.summarize(mine).loc[1, "score"] == naive.score(lines, 1)


def test_another_librarys_frame_is_named():
    frame = type("DataFrame", (), {"__module__": "polars.dataframe", "to_pandas": None})()
    with pytest.raises(TypeError, match=r"pandas DataFrame, not a polars DataFrame.*to_pandas"):
        rps.summarize(frame)


def test_each_small_group_scores():
    guide = rps.random_guide(100, seed=1)
    for _, game in guide.assign(game=guide.index // 3).groupby("game"):
        assert rps.summarize(game).loc[1, "score"] == naive.score(naive.lines_of(game), 1)


def test_other_column_names_get_the_rename():
    with pytest.raises(rps.GuideError, match=r"rename.columns=.'x': 'opponent', 'y': 'hint'"):
        rps.summarize(pd.DataFrame({"x": ["A"], "y": ["Z"]}))


@pytest.mark.parametrize("part", [1, 2])
def test_sums_of_scored_rounds_are_refused_even_with_their_outcome(part):
    scored = rps.score_rounds(rps.random_guide(seed=1), part)
    groups = scored.groupby(["opponent", "hint", "outcome"], observed=True)
    with pytest.raises(rps.GuideError, match="looks like counts"):
        rps.summarize(groups.sum(numeric_only=True).reset_index())
    nine = rps.parse_guide("\n".join(naive.PAIRS))
    other_points = rps.score_rounds(nine, part, points=rps.Points((0, 5, 9), (0, 1, 3)))
    assert rps.summarize(other_points)["score"].tolist() == [45, 45]


def test_the_advice_names_the_counts_and_not_the_number_of_their_group():
    guide = rps.random_guide(seed=1)
    groups = guide.assign(player=guide.index % 2).groupby(
        ["player", "opponent", "hint"], observed=True
    )
    with pytest.raises(rps.GuideError, match=r"pivot_table\('games'"):
        rps.summarize(groups.size().reset_index(name="games"))
