"""One rule on line ends, for a function and for a program that run the same code."""

import io
import json
from pathlib import Path

import pytest

import rpsanalysis as rps
from rpsanalysis.diagnosis.programs.check import check_program
from rpsanalysis.diagnosis.programs.output import Output, read_output
from rpsanalysis.diagnosis.programs.search import Request
from rpsanalysis.errors import CommandError

from .. import naive
from .solvers import SOLVERS

LINES = naive.lines_of(rps.random_guide(300, seed=2))
RIGHT = naive.score(LINES, 1)
BUG = "the higher shape always wins"
POINTS = {line: naive.score([line], 1) for line in naive.PAIRS}
WITH_THE_BUG = {line: SOLVERS[BUG, 1]([line], 1) for line in naive.PAIRS}
WRONG = sum(map(WITH_THE_BUG.get, LINES))


def solver(newline, dropped=0, points=POINTS):
    """A solver that works only on files with this newline, and this many after the last round."""
    return lambda text: sum(points[line] for line in text.split(newline)[: -dropped or None])


def saved(newline, at_the_end):
    return (newline.join(LINES) + newline * at_the_end).encode()


def as_a_function(solve, data):
    found = rps.check_solver(solve, 1, rps.read_guide(io.BytesIO(data)) if data else None)
    return found.correct, " ".join(str(found).split())


def as_a_program(solve, data):
    def run(given):
        try:
            return read_output(io.StringIO(str(solve(given.decode()))), False)
        except KeyError:
            return Output({}, "", "exits with status 1")

    pairs = tuple(map(naive.PAIRS.index, LINES)) if data else ()
    correct, said = check_program(run, Request(1, None, pairs, data, "Advice."))
    return correct, " ".join(said.split())


both_checkers = pytest.mark.parametrize("check", [as_a_function, as_a_program])
each_ending = pytest.mark.parametrize("ends", [(n, k) for n in ("\n", "\r\n") for k in (0, 1, 2)])


@both_checkers
@each_ending
def test_code_that_is_right_on_its_owners_file_is_right(check, ends):
    assert solver(*ends)(saved(*ends).decode()) == RIGHT
    correct, said = check(solver(*ends), saved(*ends))
    assert (correct, "like your file. It fails on guides with" in said) == (True, True)


@both_checkers
@each_ending
def test_a_bug_is_named_and_the_total_on_the_guide_is_the_one_its_owner_sees(check, ends):
    correct, said = check(solver(*ends, WITH_THE_BUG), saved(*ends))
    assert (correct, BUG in said, "raises" in said, "exits" in said) == (False, True, False, False)
    assert f"Your guide should score {RIGHT}, and the solver gives {WRONG}." in said


@both_checkers
def test_code_that_takes_any_ending_gets_no_remark(check):
    correct, said = check(lambda text: naive.score(text.strip().splitlines(), 1), saved("\r\n", 2))
    assert (correct, "guides with" in said) == (True, False)


@both_checkers
@pytest.mark.parametrize(
    ("works_on", "file_has", "remark"),
    [
        (0, 1, "no final newline, but your file has a final newline. Look for an empty last"),
        (1, 2, "a final newline, but your file has a blank last line. Look for an empty last"),
        (1, 0, "a final newline, but your file has no final newline."),
    ],
)
def test_an_ending_that_trips_right_code_is_the_only_cause_named(check, works_on, file_has, remark):
    correct, said = check(solver("\n", works_on), saved("\n", file_has))
    assert (correct, f"It is right on guides with {remark}" in said) == (False, True)
    assert said.count("this mistake") == said.count("last round lost") == (file_has == 0)
    assert "Advice." not in said
    assert check(solver("\n", works_on), saved("\n", works_on))[0]


@both_checkers
def test_an_ending_that_hides_a_bug_is_named_first(check):
    said = check(solver("\n", 0, WITH_THE_BUG), saved("\n", 1))[1]
    assert "It gets further on guides with no final newline, but your file has a final" in said


@both_checkers
def test_an_ending_is_not_blamed_for_a_fault_that_needs_a_long_guide(check):
    said = check(lambda text: naive.score(text.splitlines(), 1) % 1024, saved("\n", 1))[1]
    assert ("overflows" in said, "guides with" in said) == (True, False)


@both_checkers
@pytest.mark.parametrize("dropped", [0, 1])
def test_with_no_file_either_ending_will_do(check, dropped):
    correct, said = check(solver("\n", dropped), b"")
    assert (correct, "It fails on guides with" in said, "your" in said) == (True, True, False)
    assert BUG in check(solver("\n", dropped, WITH_THE_BUG), b"")[1]


def test_a_function_gets_crlf_as_open_gives_it_and_a_program_as_it_is():
    assert as_a_function(solver("\n", 1), saved("\r\n", 1))[0]
    for points, fares in [(POINTS, "is right"), (WITH_THE_BUG, "gets further")]:
        correct, said = as_a_program(
            lambda text, points=points: sum(points.get(line, 0) for line in text.split("\n")),
            saved("\r\n", 1),
        )
        assert (correct, "Advice." in said, "ignore" in said) == (False, False, False)
        assert f"It {fares} on guides with LF line ends, but your file has CRLF line ends" in said


@both_checkers
@pytest.mark.parametrize(
    "data",
    [b"\xef\xbb\xbf" + saved("\n", 1), saved("\n", 1).lower(), b"them me\n" + saved("\n", 1)],
    ids=["a byte-order mark", "small letters", "a heading"],
)
def test_a_plain_copy_is_not_called_your_guide(check, data):
    said = check(solver("\n", 1, WITH_THE_BUG), data)[1]
    assert f"A plain copy of your guide should score {RIGHT}" in said
    assert said.lower().count("your guide") == said.lower().count("copy of your guide")


def test_a_program_that_hangs_on_another_ending_is_still_right():
    def solve(text):
        if not text.endswith("\n"):
            raise CommandError("It does not finish.")
        return naive.score(text.splitlines(), 1)

    correct, said = as_a_program(solve, saved("\n", 1))
    assert (correct, "It fails on guides with no final newline" in said) == (True, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_ends_of_a_long_file_are_noted_and_can_be_saved_with_the_guide(encoding):
    Path("long.txt").write_bytes("\r\n".join(LINES * 1000).encode(encoding))
    attrs = json.loads(json.dumps(rps.read_guide("long.txt").attrs))
    assert attrs["saved_as"]["line_ends"] == ["\r\n", 0]


@both_checkers
@pytest.mark.parametrize(
    "points",
    [
        lambda line: POINTS.get(line, 0),
        lambda line: POINTS.get(line[:3], 0),
        lambda line: POINTS[line] if line else 0,
    ],
    ids=["no round", "the first round", "a crash"],
)
def test_a_split_at_crlf_is_named_for_a_file_with_lf_and_its_advice_works(check, points):
    correct, said = check(lambda text: sum(map(points, text.split("\r\n"))), saved("\n", 1))
    assert (correct, "mistake" in said, "Advice." in said) == (False, False, False)
    assert 'CRLF line ends, but your file has LF line ends. Split the text at "\\n"' in said

    def mended(text):
        return sum(points(line.strip("\r")) for line in text.split("\n"))

    assert all(check(mended, saved(newline, 1))[0] for newline in ("\n", "\r\n"))


@both_checkers
def test_a_file_with_crlf_is_never_said_to_have_lf(check):
    said = check(solver("\r\n", 0), saved("\r\n", 1))[1]
    assert "right on guides with no final newline, but your file has a final newline." in said


@both_checkers
@pytest.mark.parametrize("at_the_end", [0, 1])
def test_lines_that_keep_their_newline_are_pointed_to_it(check, at_the_end):
    def solve(text):
        return sum(POINTS.get(line, 0) for line in io.StringIO(text))

    said = check(solve, saved("\n", at_the_end))[1]
    assert "stripped of its newline" in said or "a newline left on" in said


def test_a_function_that_needs_crlf_is_told_that_open_takes_it_away():
    assert 'newline=""' in as_a_function(solver("\r\n", 1), saved("\r\n", 1))[1]
    assert 'newline=""' not in as_a_function(solver("\n", 1), saved("\r\n", 1))[1]
