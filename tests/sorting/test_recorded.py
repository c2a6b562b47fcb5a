import subprocess
from pathlib import Path

import pytest

from rpsanalysis import sorting

from ..processes import needs

DRIVER = Path(__file__).parents[2] / "scripts" / "real_sorts" / "sort.js"


def test_the_record_of_java_matches_our_java():
    table = sorting.real_sorts().by_length.query("sort == 'Java'")
    for _, length, hands, complained, adjacent_sorted in table.to_numpy():
        done = sorting.sort_hands(sorting.random_hands(hands, length, seed=length))
        assert (done["threw"].sum(), done["adjacent_sorted"].sum()) == (complained, adjacent_sorted)


@needs("node", "-e", "process.exitCode = +!process.version.startsWith('v26.')")
@pytest.mark.parametrize(("length", "like"), [(7, "binary_insertion"), (8, "java"), (12, "java")])
def test_node_looks_for_an_opening_run_only_from_eight_cards(length, like):
    hands = [sorting.spell(hand) for hand in sorting.random_hands(200, length, seed=1)]
    outputs = subprocess.check_output(["node", DRIVER], input="\n".join(hands), text=True).split()
    assert outputs == [sorting.sort_hand(hand, like).output for hand in hands]
