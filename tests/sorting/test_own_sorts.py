"""Users' own sorting functions."""

import random
from functools import cmp_to_key
from itertools import combinations, pairwise

import pytest

from rpsanalysis import plots, sorting
from rpsanalysis.sorting import runs

HAND = "PSSRPRPSPSRR"


def insertion(cards, compare):
    for i in range(1, len(cards)):
        while i > 0 and compare(cards[i - 1], cards[i]) > 0:
            cards[i - 1], cards[i] = cards[i], cards[i - 1]
            i -= 1


def random_quick(cards, compare):
    if len(cards) < 2:
        return cards
    pivot = random.choice(cards)
    below = [card for card in cards if card != pivot and compare(card, pivot) < 0]
    above = [card for card in cards if card != pivot and card not in below]
    return [*random_quick(below, compare), pivot, *random_quick(above, compare)]


def test_a_function_does_what_the_same_algorithm_of_ours_does():
    mine, ours = (sorting.sort_hand(HAND, sort) for sort in (insertion, "insertion"))
    assert (mine.algorithm, mine.output, mine.order) == ("your insertion", ours.output, ours.order)
    assert mine.trace.equals(ours.trace)
    hands = sorting.all_hands(5)
    assert sorting.sort_hands(hands, insertion).equals(sorting.sort_hands(hands, "insertion"))
    assert sorting.sort_hand("", insertion).trace.empty


def test_the_trace_is_that_of_the_run_that_gave_the_result():
    for _ in range(20):
        result = sorting.sort_hand(HAND, random_quick)
        assert len(result.trace) == result.comparisons


def test_own_values_with_an_own_sort():
    def builtin(cards, compare):
        return sorted(cards, key=cmp_to_key(compare))

    for sort in (builtin, insertion, random_quick):
        assert sorting.sort_with(len, ["ccc", "a", "bb"], sort, "key").output == ["a", "bb", "ccc"]


def test_in_the_charts():
    result = sorting.sort_hand("SPR", insertion)
    assert "your insertion" in plots.long_strips([result]).get_yticklabels()[1].get_text()
    remarks = [
        text.get_text() for text in plots.comparisons(result).texts if " " in text.get_text()
    ]
    assert remarks == ["S0 > P1", "S0 < R2"]


def never_done(cards, compare):
    while any(compare(a, b) > 0 for a, b in combinations(cards, 2)):
        random.shuffle(cards)


@pytest.mark.parametrize(
    ("sort", "message"),
    [
        (lambda cards, compare: cards[1:], "lost 1, and it repeated or invented 0"),
        (lambda cards, compare: cards + cards[:2], "lost 0, and it repeated or invented 2"),
        (lambda cards, compare: [*cards[1:], "R"], "lost 1, and it repeated or invented 1"),
        (lambda cards, compare: cards.clear(), "of 3 cards it lost 3"),
        (lambda cards, compare: len(cards), "must return a list"),
        (lambda cards, compare: compare(0, 1), "takes two of the cards"),
        (lambda cards, compare: sorted(cards), "no < or > of their own: use compare"),
        (lambda cards, compare: cards[0] >= cards[1], "no < or > of their own"),
        (lambda cards: cards, "must take the two arguments .*, and use compare"),
        (sorted, "must take the two arguments .*, and use compare"),
        (never_done, "never_done has not finished"),
    ],
)
def test_a_sort_that_goes_wrong_is_told_how(sort, message, monkeypatch):
    monkeypatch.setattr(runs, "MAX_TRACE", 1000)
    with pytest.raises((ValueError, TypeError), match=message):
        sorting.sort_hand("RPS", sort)


def swaps_ties(cards, compare):
    while any(pairs := [compare(a, b) >= 0 for a, b in pairwise(cards)]):
        at = pairs.index(True)
        cards[at], cards[at + 1] = cards[at + 1], cards[at]


def forgets_to_swap(cards, compare):
    while compare(cards[0], cards[1]) > 0:
        pass


@pytest.mark.parametrize(
    ("sort", "hand", "cause"),
    [
        (never_done, "RRPS", "never ends under a cycle"),
        (swaps_ties, "RR", "cards that tie"),
        (swaps_ties, "RRPS", "cards that tie"),
        (forgets_to_swap, "PR", "makes no progress"),
    ],
)
def test_a_sort_that_never_ends_is_told_of_a_cycle_only_if_it_met_one(
    sort, hand, cause, monkeypatch
):
    monkeypatch.setattr(runs, "MAX_TRACE", 1000)
    with pytest.raises(ValueError, match=cause):
        sorting.sort_hand(hand, sort)
