from itertools import permutations, product

import numpy as np
import pytest

import rpsanalysis as rps
from rpsanalysis import diagnosis
from rpsanalysis.diagnosis import catalogue, mistakes, outline, revealing

from .. import naive
from .solvers import REAL_BUGS, SOLVERS, row_for

GUIDE = rps.random_guide(2500, seed=7)
LINES = naive.lines_of(GUIDE)


@pytest.mark.parametrize(("name", "part"), SOLVERS)
def test_each_buggy_solver_is_named_and_its_example_exposes_it(name, part):
    solve = SOLVERS[name, part]
    found = rps.diagnose(GUIDE, solve(LINES, part), part)
    assert not found.correct
    assert found.expected == naive.score(LINES, part)
    suspect = row_for(name, found.suspects)
    example = suspect["example"].splitlines()
    assert len(example) <= 2
    assert suspect["example_right"] == naive.score(example, part)
    assert suspect["example_wrong"] == solve(example, part) != suspect["example_right"]


def test_every_named_mistake_has_a_solver_here():
    for part in (1, 2):
        named = [*mistakes.classics(part), *mistakes.loop_faults(part)]
        assert {(mistake.name, part) for mistake in named} <= set(SOLVERS)


def test_four_in_five_real_bugs_are_named():
    named = 0
    for part, table in REAL_BUGS:
        found = rps.diagnose(GUIDE, sum(map(table.get, LINES)), part)
        tests = found.suspects[["example", "example_wrong"]].to_numpy()
        named += any(sum(map(table.get, test.splitlines())) == wrong for test, wrong in tests)
    assert named >= 0.8 * len(REAL_BUGS)


@pytest.mark.parametrize("part", [1, 2])
def test_every_wrong_cell_and_every_other_reading(part):
    right = naive.score(LINES, part)
    for pair, value in product(naive.PAIRS, range(10)):
        answer = right + LINES.count(pair) * (value - naive.score([pair], part))
        names = rps.diagnose(GUIDE, answer, part).suspects["mistake"].tolist()
        assert bool({f"{pair} scored as {value}", "negative remainder"} & {*names}) == (
            answer != right
        )
    for order, read_as in product(permutations("XYZ"), (1, 2)):
        lines = [line.translate(str.maketrans("XYZ", "".join(order))) for line in LINES]
        found = rps.diagnose(GUIDE, naive.score(lines, read_as), part)
        assert found.correct or found.suspects["mistake"].str.contains("read as|answer").any()


def test_ties_are_all_shown_likeliest_first_and_one_table_once():
    names = rps.diagnose(rps.parse_guide("A Y"), 1, part=1).suspects["mistake"].tolist()
    assert names[0] == "columns swapped"
    assert "the opponent scored" not in names
    assert names[-2:] == ["A Y scored as 1", "A Y and B X exchanged"]


def test_tied_suspects_get_tests_that_tell_them_apart():
    lines = ["C Z", *LINES, "C Z"]
    found = rps.diagnose(rps.parse_guide("\n".join(lines)), naive.score(lines[1:], 1)).suspects
    names = ["first round taken as a header", "last round lost"]
    for name in names:
        test = row_for(name, found)["example"].splitlines()
        assert len({naive.score(test, 1), *(SOLVERS[each, 1](test, 1) for each in names)}) == 3


@pytest.mark.parametrize("part", [1, 2])
def test_any_two_mistakes_can_be_told_apart(part):
    known = catalogue.catalogue(part)
    assert revealing.suspects_table(known, part)["mistake"].nunique() == len(known)


def test_a_guide_in_uneven_pieces_has_the_same_outline():
    pairs = np.random.default_rng(1).integers(9, size=101, dtype=np.int8)
    pieces = outline.outline_of(np.split(pairs, [0, 3, 3, 10, 11, 101]))
    assert np.array_equal(pieces, np.squeeze(outline.outlines_of_rows(pairs[None])))


def test_a_right_answer_has_no_suspects_even_where_mistakes_hide():
    found = rps.diagnose(rps.parse_guide("A Y\nB X\nC Z"), 15, part=1)
    assert found.correct
    assert found.suspects.empty
    assert str(found) == "15 is right for part 1."


def test_no_match_says_so_and_gives_the_nine_guides():
    text = str(rps.diagnose(GUIDE, 10**20, part=2))
    assert "too high" in text
    assert "No known mistake" in text
    assert "--part 2 --run" in text
    assert all(f"{pair} scores {naive.score([pair], 2)}" in text for pair in naive.PAIRS)
    assert "too low" in str(rps.diagnose(GUIDE, -1, part=2))


@pytest.mark.parametrize("seed", range(20))
def test_arbitrary_totals_rarely_draw_a_suspect(seed):
    totals = diagnosis.mistake_totals(rps.random_guide(seed=seed), everything=True)
    gaps = (totals["wrong"] - totals["right"]).loc[lambda gap: gap.abs().between(1, 3000)]
    assert gaps.groupby("part").nunique().max() <= 0.035 * 6000


def test_the_revealing_guide_exposes_every_mistake():
    guide = diagnosis.revealing_guide()
    lines = naive.lines_of(guide)
    assert len(lines) == 45
    assert all(solve(lines, p) != naive.score(lines, p) for (_, p), solve in SOLVERS.items())
    assert diagnosis.mistake_totals(guide, everything=True).eval("right != wrong").all()


def test_a_teachers_seeds_hide_nothing():
    seeds = diagnosis.revealing_seeds(8, rounds=300)
    for seed in range(1, seeds[-1] + 1):
        totals = diagnosis.mistake_totals(rps.random_guide(300, seed), everything=True)
        assert totals.eval("right != wrong").all() == (seed in seeds)
    with pytest.raises(ValueError, match="too short"):
        diagnosis.revealing_seeds(1, rounds=20)


@pytest.mark.parametrize(("answer", "part"), [("15", 1), (1.5, 1), (None, 1), (15, 3)])
def test_bad_calls(answer, part):
    with pytest.raises(ValueError, match="must be"):
        rps.diagnose(GUIDE, answer, part)
