"""The solvers here are written as people write them, and know nothing of the catalogue."""

import io
import math
from itertools import permutations, product

import pandas as pd
import pytest

import rpsanalysis as rps
from rpsanalysis import diagnosis, mistakes

from . import naive


def numbers(lines):
    return [(ord(line[0]) - 65, ord(line[2]) - 88) for line in lines]


def with_pandas(lines, part):
    table = pd.read_csv(io.StringIO("\n".join(lines)), sep=" ")
    return naive.score([" ".join(row) for row in table.to_numpy()], part)


def each_round(points):
    """A solver that finds the right shapes, as numbers from 0, and scores them its own way."""

    def solve(lines, part):
        shapes = [(o, h if part == 1 else (o + h - 1) % 3) for o, h in numbers(lines)]
        return sum(points(me, them, (me - them + 1) % 3) for them, me in shapes)

    return solve


def in_c(lines, part):
    if part == 1:
        return sum(h + 1 + 3 * int(math.fmod(h - o + 1, 3)) for o, h in numbers(lines))
    return sum(int(math.fmod(o + h - 1, 3)) + 1 + 3 * h for o, h in numbers(lines))


BOTH = {
    "first round taken as a header": with_pandas,
    "last round lost": lambda lines, p: naive.score("\n".join(lines).split("\n")[:-1], p),
    "the example's answer": lambda lines, p: naive.score(["A Y", "B X", "C Z"], p),
    "columns swapped": lambda lines, p: naive.score(
        [f"{'ABC'[h]} {'XYZ'[o]}" for o, h in numbers(lines)], p
    ),
    "the opponent scored": each_round(lambda me, them, result: them + 1 + 6 - 3 * result),
    "win and loss flipped": each_round(lambda me, them, result: me + 1 + [6, 3, 0][result]),
    "win and draw points swapped": each_round(lambda me, them, result: me + 1 + [0, 6, 3][result]),
    "outcome points left out": each_round(lambda me, them, result: me + 1),
    "shape points left out": each_round(lambda me, them, result: 3 * result),
    "shape points counted from zero": each_round(lambda me, them, result: me + 3 * result),
    "scissors worth 0": each_round(lambda me, them, result: (me + 1) % 3 + 3 * result),
    "the higher shape always wins": each_round(
        lambda me, them, result: me + 1 + (6 if me > them else 3 if me == them else 0)
    ),
    "negative remainder": in_c,
    "rock worth 3": each_round(lambda me, them, result: [3, 2, 3][me] + 3 * result),
}
SOLVERS = {(name, part): solver for name, solver in BOTH.items() for part in (1, 2)} | {
    ("part 2's answer", 1): lambda lines, p: naive.score(lines, 2),
    ("part 1's answer", 2): lambda lines, p: naive.score(lines, 1),
    ("no wrap-around", 2): lambda lines, p: sum(o + h + 3 * h for o, h in numbers(lines)),
    ("winning and losing shapes flipped", 2): lambda lines, p: sum(
        (o - h + 1) % 3 + 1 + 3 * h for o, h in numbers(lines)
    ),
}
GUIDE = rps.random_guide(2500, seed=7)
LINES = naive.lines_of(GUIDE)


@pytest.mark.parametrize(("name", "part"), SOLVERS)
def test_each_buggy_solver_is_named_and_its_example_exposes_it(name, part):
    solve = SOLVERS[name, part]
    found = rps.diagnose(GUIDE, solve(LINES, part), part)
    assert not found.correct
    assert found.expected == naive.score(LINES, part)
    suspect = found.suspects.set_index("mistake").loc[name]
    example = suspect["example"].splitlines()
    assert len(example) == 1
    assert suspect["example_right"] == naive.score(example, part)
    assert suspect["example_wrong"] == solve(example, part) != suspect["example_right"]


def test_every_named_mistake_has_a_solver_here():
    assert {(m.name, part) for m in mistakes.NAMED for part in m.parts} <= set(SOLVERS)


@pytest.mark.parametrize("part", [1, 2])
def test_every_wrong_cell_and_every_other_reading(part):
    right = naive.score(LINES, part)
    for pair, value in product(naive.PAIRS, range(10)):
        answer = right + LINES.count(pair) * (value - naive.score([pair], part))
        names = rps.diagnose(GUIDE, answer, part).suspects["mistake"].tolist()
        assert (f"{pair} scored as {value}" in names) == (answer != right)
    for order, read_as in product(permutations("XYZ"), (1, 2)):
        lines = [line.translate(str.maketrans("XYZ", "".join(order))) for line in LINES]
        found = rps.diagnose(GUIDE, naive.score(lines, read_as), part)
        assert found.correct or found.suspects["mistake"].str.contains("read as|answer").any()


def test_ties_are_all_shown_with_named_mistakes_first():
    names = rps.diagnose(rps.parse_guide("A Y"), 1, part=1).suspects["mistake"].tolist()
    assert names[:2] == ["columns swapped", "the opponent scored"]
    assert names[-1] == "A Y scored as 1"


def test_a_right_answer_has_no_suspects_even_where_mistakes_hide():
    found = rps.diagnose(rps.parse_guide("A Y\nB X\nC Z"), 15, part=1)
    assert found.correct
    assert found.suspects.empty
    assert str(found) == "15 is right for part 1."


def test_no_match_says_so_and_gives_the_nine_guides():
    text = str(rps.diagnose(GUIDE, 10**20, part=2))
    assert "too high" in text
    assert "No known mistake" in text
    assert all(f"{pair} scores {naive.score([pair], 2)}" in text for pair in naive.PAIRS)
    assert "too low" in str(rps.diagnose(GUIDE, -1, part=2))


@pytest.mark.parametrize("part", [1, 2])
def test_arbitrary_totals_rarely_draw_a_suspect(part):
    # Each mistake gives one total, so this bounds the share on every guide.
    assert len(mistakes.catalogue(part)) < 0.03 * 6000


def test_the_revealing_guide_exposes_every_named_solver():
    lines = naive.lines_of(diagnosis.revealing_guide())
    assert len(lines) <= 4
    assert all(solve(lines, p) != naive.score(lines, p) for (_, p), solve in SOLVERS.items())


@pytest.mark.parametrize(("answer", "part"), [("15", 1), (1.5, 1), (None, 1), (15, 3)])
def test_bad_calls(answer, part):
    with pytest.raises(ValueError, match="must be"):
        rps.diagnose(GUIDE, answer, part)
