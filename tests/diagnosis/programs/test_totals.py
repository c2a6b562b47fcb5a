"""Finding the total in many forms of output. A function stands in for the program."""

import io
import re
import tracemalloc
from itertools import accumulate, count

import pytest

import rpsanalysis as rps
from rpsanalysis.diagnosis.programs.check import check_program
from rpsanalysis.diagnosis.programs.output import read_output
from rpsanalysis.diagnosis.programs.search import Request

from ... import naive

GUIDE = naive.lines_of(rps.random_guide(700, seed=4))
ONE, TWO = naive.score(GUIDE, 1), naive.score(GUIDE, 2)
POINTS = {(line, part): naive.score([line], part) for line in naive.PAIRS for part in (1, 2)}
THEIRS = {line: naive.points(*naive.shapes(line, 1)[::-1]) for line in naive.PAIRS}
OPPONENT = sum(map(THEIRS.get, GUIDE))


def without_a_x(lines):
    known = [line for line in lines if line != "A X"]
    scores = [POINTS[line, 1] for line in known]
    return zip(known, scores, accumulate(scores), strict=True)


def check(form, part=1, bug=0, answer=None, guide=GUIDE, end="\n"):
    """The verdict on a program that prints this form, with `bug` points too many for each A Y."""
    runs = count()

    def run(data):
        lines = data.decode().splitlines()
        totals = {each: sum(POINTS[line, each] for line in lines) for each in (1, 2)}
        right = totals[part]
        totals[part] += bug * lines.count("A Y")
        scores = [POINTS[line, part] for line in lines]
        theirs = sum(map(THEIRS.get, lines))
        text = form.format(
            one=totals[1],
            two=totals[2],
            right=right,
            theirs=theirs,
            won="won" if totals[1] > theirs else "lost",
            size="big" if len(lines) > 100 else "small",
            last=scores[-1],
            mean=right / len(lines),
            wins=sum(POINTS[line, 1] > 6 for line in lines),
            rounds=len(lines),
            bytes=len(data),
            tripped=totals[1] - 5 * (b"\r" in data),
            s="s" * (totals[part] != 1),
            scores=scores,
            bare="\n".join(map(str, scores)),
            trace="\n".join(f"{line} scores {n}" for line, n in zip(lines, scores, strict=True)),
            numbered="\n".join(f"{n}: {score}" for n, score in enumerate(scores, 1)),
            running="\n".join(f"running {total}" for total in accumulate(scores)),
            but_a_x="\n".join(f"{line} {n} {so_far}" for line, n, so_far in without_a_x(lines)),
            joined="0" + "".join(map(str, scores)),
            lettered="0" + "".join(line[2] for line in lines),
            no_a_x="NaN" if "A X" in lines else totals[1],
            no_b_y="NaN" if "B Y" in lines else totals[2],
            one_more=len(lines) + 1,
            one_less=len(lines) - 1,
            noise=next(runs) * 7,
        )
        return read_output(io.StringIO(text), len(data) < 400)

    pairs, saved = tuple(map(naive.PAIRS.index, guide)), end.join([*guide, ""]).encode()
    correct, text = check_program(run, Request(part, answer, pairs, saved, "Advice."))
    return correct, " ".join(text.split())


def choices(verdict):
    """The numbers that a question lists."""
    correct, said = verdict
    assert (correct, "Add --answer N" in said) == (False, True)
    return [int(number) for number in re.findall(r"(\d+) in the line", said)]


FORMS = [
    "{one}\n{two}",
    "Part 2: {two}\nPart 1: {one}",
    "1: {one}\n2: {two}\nNone",
    "{one},{two}",
    "({one}, {two})",
    "answer {one}\nanswer {two}",
    "Answer 1: {one}\nAnswer 2: {two}",
    "Example: 15\nDay 2, part 1: {one} point{s}\nDay 2, part 2: {two}",
    "--- Part One ---\n{one}\n--- Part Two ---\n{two}",
    "\x1b[32mp1={one:,}\x1b[0m p2={two:>8,} ({noise} ms)",
    "{wins} wins in {rounds} rounds, {bytes} bytes\nTotal: {one}.0\nAgain: {two}\nTook 0.{noise}",
    "{trace}\nI score {one}\n{trace}\nsecond: {two}",
    "{numbered}\n{scores}\nTotals {one} and {two}, mean {mean:.2f}\n0:00:00.{noise}",
    "Part 1\n{bare}\n{one}\nPart 2\n{bare}\n{two}",
    "Advent 2022\n{one}\n{two}\nElapsed: 9{noise}",
    "Day 2, {rounds} rounds\nPart 1: {one}\nPart 2: {two} ({noise} ms)",
    "{one_more} lines\n{one}\n{two}",
    "{one}\n{two}\nlast index {one_less}",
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
    given = ONE + GUIDE.count("A Y")
    assert choices(check(form, bug=1)) == [ONE, given]
    assert "A Y scored as 9" in check(form, bug=1, answer=given)[1]
    assert "does not give 5" in check(form, bug=1, answer=5)[1]
    assert check(form)[0]


LAST = POINTS[GUIDE[-1], 1]
DOUBTS = [
    ("My score: {theirs}\nOpponent score: {one}", {OPPONENT: "opponent scored", ONE: "is right"}),
    ("My score: {one}\nOpponent score: {theirs}", {ONE: "is right", OPPONENT: "opponent scored"}),
    ("p1: {theirs}, p2: {one}", {OPPONENT: "opponent scored", ONE: "is right"}),
    ("{two}\n{one}", {TWO: "part 2's answer", ONE: "is right"}),
    ("Part 1: {one}\nPart 1: {two}", {ONE: "is right", TWO: "part 2's answer"}),
    ("Part 1: {two}\nChecksum {one}", {TWO: "part 2's answer", ONE: "is right"}),
    ("{running}\nTotal: {last}", {ONE: "is right", LAST: "only the last round counts"}),
    ("{running}\nTotal: 0", {ONE: "is right", 0: "No round counted"}),
    ("Subtotal: {one}\nTotal: 0", {ONE: "is right", 0: "No round counted"}),
    ("{bare}\n{two}\n{one}", {TWO: "part 2's answer", ONE: "is right"}),
]


@pytest.mark.parametrize(("form", "verdicts"), DOUBTS, ids=[form for form, _ in DOUBTS])
def test_a_question_lists_numbers_of_the_users_guide_and_each_gets_a_verdict(form, verdicts):
    assert choices(check(form)) == list(verdicts)
    for answer, words in verdicts.items():
        correct, said = check(form, answer=answer)
        assert (correct, words in said) == (answer == ONE, True)


@pytest.mark.parametrize(
    "form",
    [
        "{running}\nTotal: 9{noise}",
        "{running}\nTotal: NaN",
        "{running}\nA {size} total: {last}",
        "Subtotal: {one}\nTotal: NaN",
        "{bare}\n{one}\n{bare}\n{two}",
    ],
)
def test_a_question_says_what_to_do_about_a_total_that_it_cannot_list(form):
    verdict = check(form)
    assert len(choices(verdict)) == 1
    assert "If its total is not listed, have it print the total alone" in verdict[1]


def test_a_label_settles_it_where_a_bare_part_2_comes_first():
    correct, said = check("{two}\nPart 1: {one}")
    assert (correct, said.endswith(f'"Part 1: {ONE}".')) == (True, True)


def test_a_guide_that_gets_no_number_is_named_whichever_number_is_the_total():
    given = ONE - 4 * GUIDE.count("A X")
    for options in ({}, {"answer": given}, {"guide": []}):
        correct, said = check("{but_a_x}", **options)
        assert not correct
        assert 'guide found is "A X", with a final newline. It should score 4' in said
        assert "the solver prints nothing" in said
        assert "words around" not in said
    assert choices(check("{but_a_x}"))[-1] == given


@pytest.mark.parametrize("guide", [GUIDE, []], ids=["a guide", "no guide"])
@pytest.mark.parametrize(
    "form", ["Total {one}", "You {won} with {one}", "Part 2: {one}\nPart 2: {two}", "{size} {one}"]
)
def test_a_number_from_a_test_guide_is_called_so(form, guide):
    said = check(form, guide=guide)[1]
    quoted = re.findall(r'"[^"]* (\d+)"(,? for \w+ test guide)?', said)
    assert quoted
    for number, called_so in quoted:
        assert called_so or "On a test guide" in said or (guide and int(number) in (ONE, TWO))


def test_a_trace_counts_if_there_is_nothing_else():
    assert check("{rounds} rounds\n{running}")[0]
    assert "only the last round counts" in check("{trace}")[1]


def test_a_question_lists_what_the_program_gives_on_the_file_as_saved():
    form = "Mine {tripped}, theirs {theirs}"
    assert choices(check(form, end="\r\n")) == [ONE - 5, OPPONENT]
    assert "your file has CRLF" in check(form, answer=ONE - 5, end="\r\n")[1]


def test_no_answer_is_asked_for_that_cannot_settle_the_doubt():
    form, example = "Mine {theirs}, theirs {one}", ["A Y", "B X", "C Z"]  # Both score 15.
    for options, way_out in [
        ({"guide": []}, "Name your guide as GUIDE"),
        ({"guide": example}, "give a longer one"),
        ({"guide": example, "answer": 15}, "Give a longer guide"),
    ]:
        correct, said = check(form, **options)
        assert (correct, way_out in said, "--answer" in said) == (False, True, False)
    assert check("Total: {one}\nExample: 15", guide=example, answer=15)[1].endswith('"Total: 15".')


@pytest.mark.parametrize("answer", [None, ONE])
@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("You {won} with {one}", ["You won with", "You lost with"]),
        ("You {won} with {one} to {theirs}", ["You won with", "You lost with"]),
        ("Advent 2022\nA {size} total: {one}", ["A big total", "A small total"]),
    ],
)
def test_words_that_change_with_the_guide_are_named_as_the_cause(form, words, answer):
    correct, said = check(form, answer=answer)
    assert (correct, said.startswith("The words around its total change")) == (False, True)
    assert all(each in said for each in words)


def test_a_total_that_differs_from_run_to_run_is_named_as_the_cause():
    assert "the numbers differ on the same test guide" in check("Total: 9{noise}")[1]


def test_a_line_labelled_as_the_other_part_is_never_taken():
    for answer in (None, TWO):
        correct, said = check("Advent 2022\nPart 1: {one}\nPart 1: {two}", 2, answer=answer)
        assert (correct, 'print "Part 2:" before its total' in said) == (False, True)
        assert f'{TWO} in the line "Part 1: {TWO}"' in said
    assert "More than one number is labelled as part 1" in check("Part 1: {one}\nPart 1: {two}")[1]
    assert "part 2's answer" in check("Part 1: {two}\nPart 2: {one}")[1]
    assert "part 2's answer" in check("Part 1: {two}")[1]
    assert "part 2's answer" in check("{two}")[1]
    assert "No round counted" in check("Part 1: 0\nPart 2: {two}")[1]


def test_a_program_that_cannot_be_given_a_guide_has_its_total_diagnosed():
    correct, said = check(f"Day 2\nPart 1: {ONE}\nPart 2: {TWO}\n{{noise}}")
    assert (correct, f"{ONE} is right for part 1" in said) == (True, True)
    assert said.startswith("It gives the same total whatever")
    assert "Part 2's answer" in check(f"{{rounds}} lines, total {TWO}")[1]
    assert check(f"{ONE}\n{TWO}")[0]
    assert choices(check(f"{TWO}\n{ONE}")) == [TWO, ONE]
    assert not check(f"Total: {ONE}.5")[0]


@pytest.mark.parametrize("times", [1, 20])  # The second makes a line of 14,000 digits.
@pytest.mark.parametrize("form", ["{joined}\n{two}", "{joined} {two}", "Total {joined}"])
def test_a_total_that_was_joined_as_text_is_quoted(form, times):
    correct, said = check(form, guide=GUIDE * times)
    start = "".join(str(POINTS[line, 1]) for line in GUIDE[:40])
    assert (correct, "part 2" in said, "joined as text" in said) == (False, False, True)
    assert f"0{start}" in said
    assert "It should score 15, and the solver gives 87" in said


@pytest.mark.parametrize("form", ["{two}\n{joined}", "{lettered}\n{two}", "{two}\nNaN"])
def test_the_other_total_is_not_taken_beside_what_may_be_a_damaged_one(form):
    verdict = check(form)
    assert choices(verdict) == [TWO]
    assert "If its total is not listed" in verdict[1]
    assert ("it may be the" in verdict[1]) == ("lettered" not in form)


@pytest.mark.parametrize("guide", [GUIDE, []], ids=["a guide", "no guide"])
@pytest.mark.parametrize(
    "form", ["NaN", "NaN\nNaN", "NaN\n{two}", "Total: NaN", "{no_a_x}\n{two}", "{no_a_x} {no_b_y}"]
)
def test_nan_is_called_nan_and_shows_the_program_to_be_wrong(form, guide):
    correct, said = check(form, guide=guide)
    assert (correct, said.startswith("The solver is wrong for part 1.")) == (False, True)
    assert re.search('the solver prints "[^"]*NaN', said)
    assert not any(words in said for words in ["None", "longer", "Advice", "part 2"])


def test_a_bare_none_is_the_total_only_if_nothing_else_could_be():
    assert check("{one}\nNone")[0]
    assert check("None\n{one}\nundefined")[0]
    assert 'the solver prints "None"' in check("None\n{two}")[1]


def test_memory_does_not_grow_with_a_line_for_each_round():
    peaks = []
    for rounds in (1000, 30_000):
        file = io.StringIO("".join(f"round {n}: A Y scores 8\n" for n in range(rounds)))
        tracemalloc.start()
        assert len(read_output(file, False).numbers) < 30
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 50_000
