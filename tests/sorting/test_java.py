import json
import random
import subprocess
from pathlib import Path

import pytest

from rpsanalysis import sorting

from ..processes import needs_java

HERE = Path(__file__).parent
RECORDED = (HERE.parent / "data" / "java_vectors.jsonl").read_text().splitlines()


@pytest.mark.parametrize("vector", list(map(json.loads, RECORDED)))
def test_recorded_results(vector):
    result = sorting.sort_hand(vector["hand"], "java")
    assert {name: getattr(result, name) for name in vector} == vector


def in_runs(*lengths):
    return "".join("R" * (n // 2) + "P" * (n - n // 2) for n in lengths)


# In each, one test of Java's rule for merging meets runs that are exactly as long as each other.
# The numbers of comparisons are from Java 17.
EQUAL_RUNS = {
    in_runs(250, 160, 50, 40, 60, 33): 808,
    in_runs(100, 60, 40, 33): 351,
    in_runs(200, 50, 50, 33): 451,
}


@pytest.mark.parametrize(("hand", "comparisons"), EQUAL_RUNS.items(), ids=range(3))
def test_the_rule_for_merging_on_equal_lengths(hand, comparisons):
    assert sorting.sort_hand(hand).comparisons == comparisons


def fresh_hands(rng):
    yield from EQUAL_RUNS
    for _ in range(1500):
        weights = [rng.random() ** rng.choice([0, 1, 6]) for _ in range(3)]
        yield "".join(rng.choices("RPS", weights, k=rng.randint(0, rng.choice([40, 130, 1200]))))
    # Long ready-made runs of uneven lengths exercise galloping and the rules of the merge stack.
    for _ in range(500):
        pairs = rng.choice([["RP"], ["RP", "PS", "SR"]])
        runs = (rng.choice(pairs) for _ in range(rng.randint(2, 14)))
        yield "".join(c * rng.randint(1, rng.choice([30, 150])) for run in runs for c in run)


@needs_java
def test_against_the_live_jvm(tmp_path):
    hands = list(fresh_hands(random.Random(17)))
    (tmp_path / "hands").write_text("".join(f"{hand}\n" for hand in hands))
    output = subprocess.check_output(["java", HERE / "SortHands.java", tmp_path / "hands"])
    results = [sorting.sort_hand(hand) for hand in hands]
    assert [[r.order, r.comparisons] for r in results] == list(map(json.loads, output.splitlines()))
    assert 200 < sum(r.threw for r in results) < 1800
