import json
import math
import random
import subprocess
from functools import cmp_to_key
from pathlib import Path

import pandas as pd
import pytest

from rpsanalysis import sorting

from ...processes import needs_java
from .test_check import as_version, usual

STABLE = ["java", "insertion", "binary_insertion", "merge", "bubble"]


def on_the_jvm(cases):
    """[order or None, comparisons] for each comparator and list of values."""
    tables = (
        "".join("<=>"[usual(compare(a, b), 0) + 1] for a in values for b in values)
        for compare, values in cases
    )
    call = ["java", Path(__file__).with_name("SortByTable.java")]
    output = subprocess.check_output(call, input="\n".join(tables) + "\n", text=True)
    return list(map(json.loads, output.splitlines()))


@pytest.mark.parametrize("algorithm", sorting.ALGORITHMS)
def test_under_a_true_order_every_algorithm_sorts(algorithm):
    dice = random.Random(1)
    for length in [*range(40), 64, 65, 400]:
        mixed = dice.choices(range(dice.choice([3, 10**6])), k=length)
        for values in (mixed, sorted(mixed), sorted(mixed)[::-1]):
            result = sorting.sort_with(usual, values, algorithm)
            assert result.output == sorted(values)
            if algorithm in STABLE:
                assert result.order == sorted(range(length), key=values.__getitem__)


@pytest.mark.parametrize("algorithm", sorting.ALGORITHMS)
def test_under_the_cycle_it_is_sort_hand(algorithm):
    hand = "RS" + 15 * "P" + 15 * "R"
    ours = sorting.sort_with(lambda a, b: a + b in "RPSR", hand, algorithm, kind="less")
    theirs = sorting.sort_hand(hand, algorithm)
    assert (ours.order, ours.threw, ours.comparisons) == (
        theirs.order,
        theirs.threw,
        theirs.comparisons,
    )
    assert ours.trace.equals(theirs.trace)


@pytest.mark.parametrize("algorithm", sorting.ALGORITHMS)
def test_random_answers_lose_no_value(algorithm):
    dice = random.Random(3)
    result = sorting.sort_with(lambda a, b: dice.randint(-1, 1), range(300), algorithm)
    assert result.threw or sorted(result.output) == list(range(300))


def test_a_frame_sorts_by_a_key():
    frame = pd.DataFrame({"name": ["b", "a"]})
    assert sorting.sort_with(lambda row: row["name"], frame, kind="key").output[0] == {"name": "a"}


def close_enough(a, b):
    return 0 if abs(a - b) < 0.1 else a - b


def never_zero(a, b):
    return 1 if int(a) >= int(b) else -1


@needs_java
def test_java_against_the_live_jvm_on_other_comparators():
    dice = random.Random(5)
    comparators = [
        usual,
        close_enough,
        never_zero,
        lambda a, b: a > b,
        lambda a, b: -1 if int(a) <= int(b) else 1,
        lambda a, b: (a - b + 5) % 10 - 5,
        lambda a, b: hash((a, b)) % 3 - 1,
        lambda a, b: usual(a, b) * (1 if hash(a + b) % 20 else -1),
    ]
    cases = [
        (compare, [dice.uniform(0, 9) for _ in range(length)])
        for compare in comparators
        for length in (20, 32, 33, 70, 100, 150, 200, 400)
    ]
    results = [sorting.sort_with(*case) for case in cases]
    assert [[result.order, result.comparisons] for result in results] == on_the_jvm(cases)
    assert 5 < sum(result.threw for result in results) < 40


@needs_java
def test_throwing_inputs_throw_on_the_live_jvm():
    cases = [
        (lambda a, b: (a - b + 1) % 3 - 1, [0, 1, 2]),
        (as_version, [*map(str, range(3000)), "5x"]),
        (close_enough, [1, 1.06, 1.12]),
        (usual, [1, math.nan, 2]),
        (never_zero, [1, 2, 3]),
        (lambda a, b: -1 if a <= b else 1, range(50)),
        (lambda a, b: 0 if a == b else never_zero(a, b), [n / 20 for n in range(100)]),
    ]
    found = [(compare, sorting.throwing_input(compare, values)) for compare, values in cases]
    for (_, values), (_, hand) in zip(cases, found, strict=True):
        assert 32 <= len(hand) <= 64
        assert set(hand) <= set(values)
    assert [order for order, _ in on_the_jvm(found)] == [None] * len(cases)


def test_no_throwing_input():
    assert sorting.throwing_input(usual, range(100)) is None
    assert sorting.throwing_input(lambda a, b: a > b, range(100)) is None
    assert sorting.throwing_input(usual, []) is None


@needs_java
def test_java_throws_on_a_key_whose_less_than_is_broken():
    def compare(a, b):
        return 1 if a > b else -1

    hand = sorting.throwing_input(cmp_to_key(compare), [1, 2, 3], "key")
    assert on_the_jvm([(compare, hand)])[0][0] is None


def test_a_throwing_input_as_positions():
    values = [5, 1, 1.06, 1.12]
    positions = sorting.throwing_input(close_enough, values, positions=True)
    assert [values[at] for at in positions] == sorting.throwing_input(close_enough, values)
