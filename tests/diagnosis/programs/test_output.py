from itertools import accumulate

import pytest

from rpsanalysis.diagnosis.probes import Probe, standard_probes
from rpsanalysis.diagnosis.programs.output import commas_part_numbers, numbers_in, place_of_total

from ... import naive

PROBES = [*standard_probes(), Probe((1, 5, 5, 3) * 600, True)]
FORMS = [
    "{one}\n{two}",
    "{two} {one}",
    "{one},{two}",
    "({one}, {two})",
    "Day 2, part 1: {one}\nDay 2, part 2: {two}",
    "--- Part One ---\n{one}\n--- Part Two ---\n{two}",
    "\x1b[32mp1={one:,}\x1b[0m p2={two:,} ({noise} ms)",
    "{wins} wins in {rounds} rounds\nTotal: {one}.0\nAgain: {two}\nTook 0.{noise}",
    "{lines}\nI score {one} in the first part, and the opponent {theirs}\n{lines}\nsecond: {two}",
    "opponent {theirs}, me {one}, then {two}",
    "Advent 2022\n{one}\n{two}\nElapsed: 9{noise}",
    "{one} for part 1, {two} for part 2",
    "{one:_} (part 1) {two:_} (part 2)",
]


@pytest.mark.parametrize("bug", [0, 1, 1000], ids=["right", "nearly right", "far out"])
@pytest.mark.parametrize("part", [1, 2])
@pytest.mark.parametrize("form", FORMS)
def test_the_total_is_found_whether_or_not_it_is_right(form, part, bug):
    printed, expected, texts = {}, [], []
    for noise, probe in enumerate(PROBES):
        lines = probe.text.splitlines()
        totals = {each: naive.score(lines, each) for each in (1, 2)}
        totals[part] += bug * (len(lines) if bug > 1 else lines.count("A Y"))
        text = form.format(
            one=totals[1],
            two=totals[2],
            theirs=sum(naive.points(*naive.shapes(line, 1)[::-1]) for line in lines),
            wins=sum(naive.score([line], 1) > 6 for line in lines),
            rounds=len(lines),
            lines="\n".join(f"{line} scores {naive.score([line], 1)}" for line in lines[:50]),
            noise=noise * 7,
        )
        texts.append(text)
        printed[probe] = numbers_in(text, commas_part_numbers(texts[0]))
        expected.append(totals[part])
    place = place_of_total(printed, part)
    assert [numbers[place].value for numbers in printed.values()] == expected


def test_a_label_wins_over_a_number_that_happens_to_be_right():
    printed = {p: numbers_in(f"Part 1: {p.right(2)}\nPart 2: {p.right(1)}") for p in PROBES}
    assert printed[PROBES[0]][place_of_total(printed, 1)].line == "Part 1: 3"


@pytest.mark.parametrize("last_line", ["Total: {}", "Part 1: {}", "{}"])
def test_a_trace_of_right_running_totals_does_not_stand_in_for_the_answer(last_line):
    printed = {}
    for probe in PROBES:
        running = list(accumulate(naive.score([line], 1) for line in probe.text.splitlines()))
        trace = "".join(f"running {total}\n" for total in running)
        printed[probe] = numbers_in(trace + last_line.format(running[-1] + 1))
    place = place_of_total(printed, 1)
    assert all(numbers[place].value == probe.right(1) + 1 for probe, numbers in printed.items())


def test_the_opponents_line_is_not_taken_even_when_it_has_the_right_number():
    printed = {p: numbers_in(f"opponent {p.right(1)}\nMy score: {p.right(2)}") for p in PROBES}
    assert printed[PROBES[0]][place_of_total(printed, 1)].line == "My score: 3"
