"""Tables of counts are refused, and rounds with numbers beside them are not."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rpsanalysis as rps

from . import naive

PAIR = ["opponent", "hint"]
LONG_FORMS = {
    "value_counts": lambda g: g.value_counts().reset_index(),
    "shares": lambda g: g.value_counts(normalize=True).reset_index(),
    "size": lambda g: g.groupby(["opponent", "hint"]).size().reset_index(),
    "size as a column": lambda g: g.astype(str).groupby(list(g), as_index=False).size(),
    "melted": lambda g: rps.tally(g).reset_index().melt("opponent"),
    "stacked and renamed": lambda g: rps.tally(g).stack().reset_index(name="Anzahl"),
    "renamed otherwise": lambda g: g.value_counts().reset_index(name="k"),
    "renamed n": lambda g: g.value_counts().reset_index(name="n").head(2),
    "in groups, renamed": lambda g: g.assign(t=g.index % 2).value_counts().reset_index(name="n"),
    "by player": lambda g: (
        g.assign(p=g.index % 2).value_counts().sort_index().reset_index(name="games")
    ),
    "summed": lambda g: rps.score_rounds(g).groupby(list(g)).sum(numeric_only=True).reset_index(),
    "scored afterwards": lambda g: rps.score_rounds(g.value_counts().reset_index()),
    "named round": lambda g: g.reset_index(names="round").groupby(PAIR, as_index=False).count(),
    "rising": lambda g: g.value_counts(ascending=True).reset_index().assign(count=range(1, 10)),
    "all equal": lambda g: g.drop_duplicates().assign(k=4),
    "percentages": lambda g: (100 * g.value_counts(normalize=True)).reset_index(name="pct"),
    "two tables": lambda g: pd.concat([g.value_counts().reset_index(name="k")] * 2).sort_values(
        "k"
    ),
    "numbered, with each pair's outcome": lambda g: (
        rps.score_rounds(g.assign(game=np.minimum(g.index // 20, 2)))
        .groupby([*PAIR, "outcome", "game"])
        .size()
        .reset_index(name="k")
        .reset_index()
    ),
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


def test_the_advice_for_counts_gives_the_right_total():
    guide = rps.random_guide(500, seed=1)
    counts = guide.value_counts()
    pivoted = counts.reset_index().pivot_table("count", "opponent", "hint", "sum", fill_value=0)
    assert rps.summarize(pivoted).equals(rps.summarize(guide))
    assert rps.summarize(counts.unstack(fill_value=0)).equals(rps.summarize(guide))


def test_each_small_group_scores():
    guide = rps.random_guide(100, seed=1)
    for _, game in guide.assign(game=guide.index // 3).groupby("game"):
        assert rps.summarize(game).loc[1, "score"] == naive.score(naive.lines_of(game), 1)


@pytest.mark.parametrize("part", [1, 2])
def test_sums_of_scored_rounds_are_refused_even_with_their_outcome(part):
    scored = rps.score_rounds(rps.random_guide(seed=1), part)
    groups = scored.groupby(["opponent", "hint", "outcome"])
    with pytest.raises(rps.GuideError, match="looks like counts"):
        rps.summarize(groups.sum(numeric_only=True).reset_index())
    nine = rps.parse_guide("\n".join(naive.PAIRS))
    other_points = rps.score_rounds(nine, part, points=rps.Points((0, 5, 9), (0, 1, 3)))
    assert rps.summarize(other_points)["score"].tolist() == [45, 45]


def test_the_advice_names_the_counts_and_not_the_number_of_their_group():
    guide = rps.random_guide(seed=1)
    groups = guide.assign(player=guide.index % 2).groupby(["player", "opponent", "hint"])
    with pytest.raises(rps.GuideError, match=r"pivot_table\('games'"):
        rps.summarize(groups.size().reset_index(name="games"))


def test_the_advice_does_not_guess_among_several_columns():
    table = rps.random_guide(seed=1).value_counts().reset_index(name="games").assign(won=5)
    with pytest.raises(rps.GuideError, match=r"'games' or 'won' .*pivot_table\(COUNTS"):
        rps.summarize(table)


def is_refused(table, as_file):
    """Whether it is taken for counts. If not, each row must be one round."""
    try:
        summary = rps.summarize(rps.parse_guide(table.to_csv(index=False)) if as_file else table)
    except rps.GuideError as error:
        return "counts" in str(error)
    assert summary.loc[1, "score"] == naive.score(naive.lines_of(table), 1)
    return False


@settings(max_examples=150)
@given(
    st.integers(0, 999),
    st.sampled_from([300, 2500]),
    st.lists(st.sampled_from(["game", "player"]), unique=True).flatmap(
        lambda labels: st.permutations([*PAIR, *labels])
    ),
    st.sampled_from(["round", "id", "played", "k", "score"]),
    st.sampled_from(["in order", "by size", "counts first"]),
    st.booleans(),
)
def test_grouped_tables_are_refused(seed, rounds, keys, name, layout, as_file):
    guide = rps.random_guide(rounds, seed=seed)
    guide = guide.assign(game=guide.index // 100, player=np.where(guide.index % 2, "Jo", "Sam"))
    table = guide.groupby(keys, observed=False).size().reset_index(name=name)
    if layout == "by size":
        table = table.sort_values(name, ascending=False)
    assert is_refused(table[[name, *keys]] if layout == "counts first" else table, as_file)


@pytest.mark.parametrize("as_file", [False, True])
def test_random_rounds_with_random_numbers_are_almost_never_refused(as_file):
    """With every pair equally likely, which is the worst case."""
    random, refused = np.random.default_rng(29), 0
    lengths = [*range(2, 13), 18, 30, 60, 200] * 60
    for rows in lengths:
        guide = pd.DataFrame(map(str.split, random.choice(naive.PAIRS, rows)), columns=PAIR)
        numbers = {
            "player_id": random.integers(1, 5, rows),
            "total": random.integers(1, 10, rows).cumsum(),
            "seconds": random.random(rows).round(2),
            "game": np.arange(rows) // 3,
        }
        names = random.choice(list(numbers), random.integers(1, 4), replace=False)
        table = guide.assign(**{name: numbers[name] for name in names})
        too_short_to_tell = not guide.duplicated().any()
        refused += is_refused(table, as_file) and not too_short_to_tell
    assert refused <= 2  # Of 900.


@pytest.mark.parametrize("lines", [["A Y", "B X", "C Z"], naive.PAIRS, naive.PAIRS * 30])
@pytest.mark.parametrize("as_file", [False, True])
def test_some_numbers_are_never_counts_however_the_rows_fall(lines, as_file):
    guide = rps.parse_guide("\n".join(lines))
    scored = rps.score_rounds(guide, 2)
    for mine in (
        guide.reset_index(),
        guide.assign(left=guide.index[::-1], n=1, change=guide.index % 3 - 1),
        scored.assign(so_far=scored["score"].cumsum()),
        rps.score_rounds(guide, points=rps.Points((0, 5, 9), (0, 1, 3))),
    ):
        assert not is_refused(mine, as_file)


@pytest.mark.parametrize("as_file", [False, True])
def test_a_column_is_no_label_of_its_own_and_sorting_is_no_sign(as_file):
    guide = rps.random_guide(600, seed=2)
    assert not is_refused(guide.assign(game=guide.index // 30).drop_duplicates(), as_file)
    in_twos = rps.parse_guide("A X\n" * 10 + "B Y\n" * 10).assign(game=[*range(10)] * 2, bet=5)
    assert not is_refused(in_twos, as_file)


def test_run_lengths_are_beyond_chance_from_60_rows():
    runs = rps.parse_guide("A X\nB Y\n" * 30).assign(k=3)
    assert (is_refused(runs[:59], False), is_refused(runs, False)) == (False, True)


def test_a_row_names_the_counts_even_if_the_guides_own_cell_is_empty():
    lines = pd.Series(["A Y", "B X", "C Z"] * 4)  # Equal counts, so only the name tells.
    counts, sizes = lines.value_counts().to_csv(), lines.groupby(lines).size().to_csv()
    for text in (counts, sizes, f"Day 2,2022\n{counts}"):
        with pytest.raises(rps.GuideError, match="counts in column 2, as it is named so"):
            rps.parse_guide(text)


def test_the_zero_that_starts_a_running_total_is_not_its_name():
    assert len(rps.parse_guide("round,so far\n,0\nA Y,8\nA Y,16\nB X,17")) == 3


@pytest.mark.parametrize("seed", range(10))
def test_the_counts_of_a_guide_that_lacks_pairs_are_refused_under_any_name_or_none(seed):
    guide = rps.random_guide(20, seed=seed)
    table = guide.astype(str).value_counts().reset_index(name="total")
    assert is_refused(table, as_file=False)
    for text in (table.to_csv(), table.to_csv(index=False, header=False)):
        with pytest.raises(rps.GuideError, match="table of counts"):
            rps.parse_guide(text)
    repeated = table.loc[table.index.repeat(table["total"]), PAIR]  # As the message advises.
    pivoted = table.pivot_table("total", "opponent", "hint", "sum", fill_value=0)
    for mended in (rps.parse_guide(repeated.to_csv(index=False)), pivoted):
        assert rps.summarize(mended).loc[1, "score"] == naive.score(naive.lines_of(guide), 1)


@pytest.mark.parametrize("as_file", [False, True])
def test_a_short_list_is_a_doubt_only_with_one_column_of_unequal_whole_numbers_after_it(as_file):
    guide = rps.parse_guide("C Z\nA Y\nB X").set_axis([1402, 17, 933])
    assert is_refused(guide.assign(bet=[5, 2, 9], seconds=[0.5, 1, 2]).reset_index(), as_file)
    for mine in (
        guide.reset_index(),
        guide.assign(bet=5),
        guide.assign(seconds=[0.5, 1, 2]),
        guide.assign(gain=[5, -2, 9]),
        guide.assign(round=[1, 2, 3], score=[6, 8, 1]),
        guide.assign(bet=[5, 2, 9], table=[7, 7, 4]),
        guide.assign(bet=[5, 2, 9]).iloc[[0, 1, 2, 0]],
    ):
        assert not is_refused(mine, as_file)
