"""Finding the total in many forms of output. A function stands in for the program."""

import io
import tracemalloc
from itertools import accumulate, count

import pytest

import rpsanalysis as rps
from rpsanalysis.diagnosis.programs.check import Request, check_program
from rpsanalysis.diagnosis.programs.output import read_output

from ... import naive

GUIDE = naive.lines_of(rps.random_guide(700, seed=4))
ONE, TWO = naive.score(GUIDE, 1), naive.score(GUIDE, 2)


def check(form, part=1, bug=0, answer=None):
    """The verdict on a program that prints this form, with `bug` points too many for each A Y."""
    runs = count()

    def run(data):
        lines = data.decode().splitlines()
        totals = {each: naive.score(lines, each) for each in (1, 2)}
        right = totals[part]
        totals[part] += bug * lines.count("A Y")
        scores = [naive.score([line], part) for line in lines]
        text = form.format(
            one=totals[1],
            two=totals[2],
            right=right,
            theirs=sum(naive.points(*naive.shapes(line, 1)[::-1]) for line in lines),
            wins=sum(naive.score([line], 1) > 6 for line in lines),
            rounds=len(lines),
            bytes=len(data),
            s="s" * (totals[part] != 1),
            trace="\n".join(f"{line} scores {n}" for line, n in zip(lines, scores, strict=True)),
            running="\n".join(f"running {total}" for total in accumulate(scores)),
            noise=next(runs) * 7,
        )
        return read_output(io.StringIO(text), len(data) < 400)

    pairs, saved = tuple(map(naive.PAIRS.index, GUIDE)), "\n".join([*GUIDE, ""]).encode()
    correct, text = check_program(run, Request(part, answer, pairs, saved, "Advice."))
    return correct, " ".join(text.split())


FORMS = [
    "{one}\n{two}",
    "{two} {one}",
    "{one},{two}",
    "({one}, {two})",
    "answer {one}\nanswer {two}",
    "Answer 1: {one}\nAnswer 2: {two}",
    "Example: 15\nDay 2, part 1: {one} point{s}\nDay 2, part 2: {two}",
    "--- Part One ---\n{one}\n--- Part Two ---\n{two}",
    "\x1b[32mp1={one:,}\x1b[0m p2={two:>8,} ({noise} ms)",
    "{wins} wins in {rounds} rounds, {bytes} bytes\nTotal: {one}.0\nAgain: {two}\nTook 0.{noise}",
    "{trace}\nI score {one}, and the opponent {theirs}\n{trace}\nsecond: {two}",
    "Advent 2022\n{one}\n{two}\nElapsed: 9{noise}",
    "{one} for part 1, {two} for part 2",
    "{one:_} (part 1) {two:_} (part 2)",
]


@pytest.mark.parametrize("bug", [0, 1], ids=["right", "nearly right"])
@pytest.mark.parametrize("part", [1, 2])
@pytest.mark.parametrize("form", FORMS)
def test_the_total_is_found_whether_or_not_it_is_right(form, part, bug):
    correct, said = check(form, part, bug)
    assert correct == (not bug)
    assert f"taken to be the {naive.score(GUIDE, part) + bug * GUIDE.count('A Y')} in" in said


@pytest.mark.parametrize("form", ["Subtotal: {right}\nFinal score: {one}", "{running}\n{one}"])
def test_a_right_number_beside_a_wrong_one_is_a_doubt_that_answer_settles(form):
    correct, said = check(form, bug=1)
    assert (correct, "Add --answer N" in said) == (False, True)
    given = ONE + GUIDE.count("A Y")
    assert "A Y scored as 9" in check(form, bug=1, answer=given)[1]
    assert "does not give 5" in check(form, bug=1, answer=5)[1]
    assert check(form)[0]


def test_a_line_labelled_as_the_other_part_is_never_taken():
    for answer in (None, ONE):
        correct, said = check("Part 2: {one}", answer=answer)
        assert (correct, "no total for part 1" in said) == (False, True)
    assert "part 2's answer" in check("Part 1: {two}\nPart 2: {one}")[1]
    assert "part 2's answer" in check("Part 1: {two}")[1]
    assert "part 2's answer" in check("{two}")[1]
    assert "--answer" in check("Part 1: {two}\nChecksum {one}")[1]
    assert "--answer" in check("Part 0: {one}\nPart 1: {two}", part=2)[1]


def test_a_program_that_cannot_be_given_a_guide_has_its_total_diagnosed():
    correct, said = check(f"Day 2\nPart 1: {ONE}\nPart 2: {TWO}\n{{noise}}")
    assert (correct, f"{ONE} is right for part 1" in said) == (True, True)
    assert said.startswith("It gives the same total whatever")
    assert "Part 2's answer" in check(f"{{rounds}} lines, total {TWO}")[1]
    assert "--answer" in check(f"{ONE} or 77")[1]


def test_memory_does_not_grow_with_a_line_for_each_round():
    peaks = []
    for rounds in (1000, 30_000):
        file = io.StringIO("".join(f"round {n}: A Y scores 8\n" for n in range(rounds)))
        tracemalloc.start()
        assert len(read_output(file, False).numbers) == 2
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 50_000
