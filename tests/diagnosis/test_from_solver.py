import io
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rpsanalysis as rps

from .. import naive
from .solvers import SOLVERS, row_for

GUIDE = rps.random_guide(2500, seed=7)


def right(text, part=1):
    return naive.score(text.splitlines(), part)


def words(found):
    return " ".join(str(found).split())


@pytest.mark.parametrize("kind", [int, float, np.int32, np.array, Decimal, Fraction])
@pytest.mark.parametrize("part", [1, 2])
def test_a_right_solver_is_never_accused(part, kind, capsys):
    found = rps.check_solver(lambda text: print(text) or kind(right(text, part)), part, GUIDE)
    assert (found.correct, found.example, len(found.suspects)) == (True, None, 0)
    assert found.table.equals(rps.payoff_matrix(part))
    assert words(found).startswith(f"The solver is right for part {part}")
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("name", "part"), SOLVERS)
def test_each_known_bug_is_named_alone_with_a_shortest_guide(name, part):
    def solve(text):
        return SOLVERS[name, part](text.splitlines(), part)

    found = rps.check_solver(solve, part)
    assert len(found.suspects) == 1
    assert row_for(name, found.suspects)
    assert found.example_result == solve(found.example) != right(found.example, part)
    assert found.example_right == right(found.example, part)
    passes_one_line = all(solve(line) == right(line, part) for line in naive.PAIRS)
    assert len(found.example.splitlines()) == 1 + passes_one_line


@settings(max_examples=30)
@given(st.lists(st.integers(-20, 20), min_size=9, max_size=9))
def test_any_table_is_recovered(points):
    table = dict(zip(naive.PAIRS, points, strict=True))
    found = rps.check_solver(lambda text: sum(map(table.get, text.splitlines())))
    assert found.table.to_numpy().ravel().tolist() == points
    assert found.correct == all(table[line] == right(line) for line in table)


@pytest.mark.parametrize(
    ("solve", "lines", "said"),
    [
        (lambda t: right(t) + 11 * t.count("B"), 1, "every line with B, each time by +11"),
        (lambda t: right(t) + 11 * t.count("Z"), 1, "every line with Z"),
        (lambda t: right(t) + 20 * t.count(" "), 1, "every line, each time by +20"),
        (lambda t: right(t) + 0.5 * t.count("C Y"), 1, "1 of the nine lines: C Y gets 2.5"),
        (lambda t: right(t) + 1, 1, "Every total is off by +1, however long"),
        (lambda t: print(right(t)), 1, "returns None, which is no number"),
        (lambda t: 13420, 1, "gives 13420 for every guide, so it seems to ignore its argument"),
        (open, 1, "called with the whole text"),
        (lambda t: float("nan"), 1, "returns nan"),
        (lambda t: exit(3), 1, "raises SystemExit: 3"),
        (lambda t: right(t) - ("C Z\nA Y" in t), 2, "each line right on its own"),
        (lambda t: right(t) % 256, 29, '"B Z" 29 times'),
        (lambda t: naive.score(t.splitlines()[:1000], 1), 1001, "Your guide should score"),
    ],
)
def test_faults_outside_the_catalogue_are_described(solve, lines, said):
    found = rps.check_solver(solve, 1, GUIDE)
    assert said in words(found)
    assert len(found.example.splitlines()) == lines


def test_a_loop_fault_and_a_wrong_table_together():
    higher_wins = SOLVERS["the higher shape always wins", 1]
    found = rps.check_solver(lambda text: higher_wins(text.splitlines()[1:], 1))
    assert found.suspects["mistake"].tolist() == [
        "first round taken as a header",
        "the higher shape always wins",
    ]


def test_a_total_that_is_carried_over():
    scores = []

    def solve(text):
        scores.append(right(text))
        return sum(scores)

    found = rps.check_solver(solve)
    assert found.suspects["mistake"].tolist() == ["total carried over from the call before"]
    assert (found.example_right, found.example_result) == (4, 8)
    assert found.table.equals(rps.payoff_matrix(1))
    assert "carries over is taken away" in words(found)
    chart, plain = (
        rps.plots.solver_table(each)[0].figure for each in (found, rps.check_solver(right))
    )
    assert "without the carried total" in chart.get_suptitle()
    assert "less the total" in chart.caption.get_text()
    assert "carri" not in plain.get_suptitle() + plain.caption.get_text()


def test_a_function_that_ignores_its_argument_is_accused_of_nothing_else():
    assert rps.check_solver(lambda text: 13420).suspects.empty


def test_bad_calls():
    with pytest.raises(TypeError, match="function"):
        rps.check_solver(15)
    with pytest.raises(ValueError, match="1 or 2"):
        rps.check_solver(right, part=3)


def test_a_class_is_told_that_it_gives_no_number_and_not_that_it_keeps_something():
    made = []

    class Solver:
        def __init__(self, text):
            made.append(self)  # So that no two have the same address.

    Solver.__qualname__, Solver.__module__ = "Solver", "mine"
    said = " ".join(str(rps.check_solver(Solver)).split())
    assert "returns <mine.Solver object>, which is no number" in said
    assert "between calls" not in said


@pytest.mark.parametrize(
    ("solve", "said"),
    [
        (lambda text: right(input("Guide: ")), "Use the function's argument"),
        (lambda text: right(sys.stdin.read()), "seems to ignore its argument"),
        (lambda text: right(sys.stdin.buffer.read().decode()), "seems to ignore its argument"),
    ],
    ids=["input", "text", "bytes"],
)
def test_a_solver_that_reads_the_keyboard_is_pointed_to_its_argument(solve, said, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("typed\n"))
    assert said in words(rps.check_solver(solve))
    assert input() == "typed"
