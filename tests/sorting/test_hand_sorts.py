import os
import subprocess
import sys
from itertools import combinations, pairwise, permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rpsanalysis as rps
from rpsanalysis import sorting
from rpsanalysis.sorting import hand_sorts, runs

from .. import naive

every_algorithm = pytest.mark.parametrize("algorithm", sorting.ALGORITHMS)
THROWS = "RS" + 15 * "P" + 15 * "R"


@pytest.fixture(params=["plain", "compiled"])
def either_way(request, monkeypatch):
    for module in (hand_sorts, sorting.measures):
        monkeypatch.setattr(module, "worth_compiling", lambda *work: request.param == "compiled")


@every_algorithm
def test_plain_and_compiled_agree(algorithm, monkeypatch):
    hands = [hand[:n] for n, hand in enumerate(sorting.random_hands(70, 70, seed=1))] + [THROWS]
    found = []
    for is_compiled in (False, True):
        monkeypatch.setattr(hand_sorts, "worth_compiling", lambda *work, it=is_compiled: it)
        each = [sorting.sort_hand(hand, algorithm) for hand in hands]
        traces = [result.trace.to_numpy().tolist() for result in each]
        found.append((each, traces, sorting.sort_hands(hands, algorithm).to_csv()))
    assert found[0] == found[1]


@every_algorithm
@given(hand=st.text("RPS", max_size=80))
def test_one_hand_its_trace_and_a_batch_agree(algorithm, hand):
    result, row = sorting.sort_hand(hand, algorithm), sorting.sort_hands([hand], algorithm).iloc[0]
    assert (row["threw"], row["comparisons"]) == (result.threw, len(result.trace))
    for left, right, sign in result.trace.to_numpy():
        assert sign == naive.beats(hand[left], hand[right]) - naive.beats(hand[right], hand[left])
    if not result.threw:
        assert sorted(result.order) == list(range(len(hand)))
        assert result.output == "".join(hand[i] for i in result.order)
        assert row["inverted_pairs"] == naive.inverted_pairs(result.output)


@given(st.lists(st.text("RPS", min_size=2, max_size=7), min_size=1, max_size=3))
def test_measures_agree_with_brute_force(hands):
    for hand, row in zip(hands, sorting.measure(hands).to_dict("records"), strict=True):
        forward = sum(naive.beats(b, a) for a, b in pairwise(hand))
        backward = sum(naive.beats(a, b) for a, b in pairwise(hand))
        assert row == {
            "adjacent_sorted": backward == 0,
            "laps": (forward - backward + 1) / 3,
            "inverted_pairs": naive.inverted_pairs(hand),
            "least_inverted": min(map(naive.inverted_pairs, set(permutations(hand)))),
            "unlike_pairs": sum(a != b for a, b in combinations(hand, 2)),
        }


def test_measures_of_a_long_hand_do_not_overflow(either_way):
    row = sorting.measure("R" * 10**5 + "S" * 10**5).iloc[0]
    assert row["inverted_pairs"] == 10**10


def test_a_throw_is_a_result_with_missing_measures():
    result = sorting.sort_hand(THROWS)
    assert (result.threw, result.order, result.output) == (True, None, None)
    table = sorting.sort_hands([THROWS, "RPS"])
    assert table.iloc[0, 2:].isna().all()
    assert table["laps"].mean() == 1


def test_a_batch_shared_between_threads_keeps_its_order_and_its_input():
    hands = sorting.random_hands(5000, 64, seed=1)
    hands.flags.writeable = False
    pieces = [sorting.sort_hands(piece) for piece in np.split(hands, 50)]
    assert sorting.sort_hands(hands).equals(pd.concat(pieces, ignore_index=True))
    assert (hands == sorting.random_hands(5000, 64, seed=1)).all()


def test_ways_to_give_a_hand():
    scored = rps.score_rounds(rps.parse_guide("C X\nA X\nB X"))
    names = ["Scissors", " stone", "PAPER"]
    ways = ["srp", "S, R, P", " ".join(names), names, [2, 0, 1], np.array([2, 0, 1])]
    for hand in [*ways, scored["opponent_shape"], scored["opponent"]]:
        assert sorting.sort_hand(hand).hand == "SRP"
        assert sorting.measure(hand).equals(sorting.measure([[2, 0, 1]]))


def test_all_hands():
    assert len({sorting.spell(hand) for hand in sorting.all_hands(4)}) == 81
    assert sorting.all_hands(0).shape == (1, 0)
    assert sorting.sort_hands(sorting.random_hands(0, 5)).empty


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sorting.sort_hand("RPX"), "RPX.*R, P, S"),
        (lambda: sorting.sort_hand(["rock", "lizard"]), "lizard.*scissors"),
        (lambda: sorting.sort_hand(["rock", None]), "missing"),
        (lambda: sorting.sort_hand([0, -1]), "-1.*0, 1, 2"),
        (lambda: sorting.sort_hand(sorting.all_hands(2)), "sort_hands"),
        (lambda: sorting.sort_hands(np.array([[0, 256]])), "256.*0, 1, 2"),
        (lambda: sorting.measure(np.array([[0, 1.5]])), "0, 1, 2"),
        (lambda: sorting.sort_hand("RPS", "bogus"), "bogus.*java.*bubble"),
        (lambda: sorting.sort_hand("R" * 20_001, "bubble"), "20,000"),
        (lambda: sorting.sort_hands(np.zeros((51, 20_000), "i1"), "selection"), "squared"),
        (lambda: sorting.sort_hand("R" * 4000, "selection").trace, f"{runs.MAX_TRACE:,}"),
        (lambda: sorting.all_hands(15), "0 to 14"),
        (lambda: sorting.random_hands(10**6, 10**6), "at most"),
    ],
)
def test_refusals_list_the_choices_or_the_limit(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def printed_by(code, **environment):
    call = [sys.executable, "-c", f"import sys; from rpsanalysis import sorting; {code}"]
    return subprocess.check_output(call, text=True, env=os.environ | environment).strip()


def test_small_work_compiles_nothing():
    code = (
        "[sorting.sort_hand('RSP' * 20, name).trace for name in sorting.ALGORITHMS];"
        "sorting.sort_hands(['RPS', 'SP']); sorting.measure('RPS'); print('numba' in sys.modules)"
    )
    assert printed_by(code) == "False"


def test_a_second_process_loads_the_compiled_code():
    sorting.sort_hands(sorting.all_hands(5))
    code = "sorting.sort_hands(sorting.all_hands(5));"
    code += "print(sorting.compiling.sorter_for('java').stats)"
    assert "cache_misses=Counter()" in printed_by(code)


def test_with_no_folder_for_a_cache_it_compiles_without_one():
    code = (
        "from numba.core import caching; caching.CacheImpl._locator_classes = [];"
        "print(sorting.measure(sorting.all_hands(5))['adjacent_sorted'].sum())"
    )
    assert printed_by(code) == str(3 * 2**4)
