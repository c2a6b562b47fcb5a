import math
import operator
import random
import re
import traceback
from decimal import Decimal
from functools import cmp_to_key
from itertools import count, pairwise, permutations, product
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rpsanalysis.sorting import check_comparator
from rpsanalysis.sorting.comparators import check


def usual(a, b):
    return (a > b) - (a < b)


def laws(compare, values, kind="compare"):
    return dict(check_comparator(compare, values, kind)[["law", "witness"]].to_numpy())


@pytest.mark.parametrize(
    ("compare", "values", "law", "size"),
    [
        (lambda a, b: 0 if abs(a - b) < 0.1 else a - b, [1, 1.06, 1.12], "ties", 3),
        (usual, [1, float("nan"), 2], "ties", 3),
        (lambda a, b: a - b, [1, float("nan"), 2], "ties", 3),
        (lambda a, b: 0 if None in (a, b) else a - b, [1, None, 2], "ties", 3),
        (lambda a, b: (a - b + 2**31) % 2**32 - 2**31, [-1.5e9, 0, 1.5e9], "cycle", 3),
        (
            lambda a, b: int(a) - int(b) if (a + b).isdigit() else usual(a, b),
            ["8", "11", "5x"],
            "cycle",
            3,
        ),
        (lambda a, b: a > b, [3, 1, 2], "antisymmetry", 2),
        (lambda a, b: 1 if a >= b else -1, [3, 1, 2], "antisymmetry", 1),
    ],
)
def test_everyday_kinds(compare, values, law, size):
    assert {name: len(found) for name, found in laws(compare, values).items()} == {law: size}


def test_a_true_order_with_ties_on_unhashable_values():
    calls = count()

    def by_length(a, b):
        next(calls)
        return (len(a) - len(b)) * 10**400

    found = check_comparator(by_length, ([0] * (n % 7) for n in range(50)))
    assert found.empty
    assert list(found.columns) == ["law", "witness", "where", "explanation"]
    assert found.attrs["exhaustive"]
    assert next(calls) <= 50**2
    assert check_comparator(usual, []).empty


def test_the_shortest_cycle_can_be_long():
    below = {*pairwise([0, 1, 2, 3, 4, 5, 6, 7, 0]), (7, 3)}
    found = laws(lambda a, b: ((b, a) in below) - ((a, b) in below), range(8))
    assert found["cycle"] == (3, 4, 5, 6, 7)


@st.composite
def tables(draw):
    """A true order, with some answers changed in both directions and a few in just one."""
    n = draw(st.integers(1, 6))
    rank = draw(st.lists(st.integers(0, 3), min_size=n, max_size=n))
    table = {(a, b): usual(rank[a], rank[b]) for a, b in product(range(n), repeat=2)}
    changes = st.tuples(st.sampled_from(list(table)), st.integers(-1, 1))
    for (a, b), sign in draw(st.lists(changes, max_size=12)):
        if a != b:
            table[a, b], table[b, a] = sign, -sign
    return range(n), table | dict(draw(st.lists(changes, max_size=1)))


@settings(max_examples=500)
@given(tables())
def test_agrees_with_brute_force(case):
    values, table = case

    def says(sign, a, b):
        return table[a, b] == sign == -table[b, a]

    def breaks_ties(a, b, c):
        chain = says(0, b, c) and not says(0, a, c) and table[a, c] == -table[c, a]
        return says(0, a, b) and (chain or (says(-1, a, c) and says(-1, c, b)))

    tests = {
        "antisymmetry": lambda w: len(w) <= 2 and table[w[0], w[-1]] != -table[w[-1], w[0]],
        "cycle": lambda w: all(says(-1, a, b) for a, b in pairwise((*w, w[0]))),
        "ties": lambda w: len(w) == 3 and breaks_ties(*w),
    }
    candidates = [w for size in range(1, len(values) + 1) for w in permutations(values, size)]
    found = laws(lambda a, b: table[a, b], values)
    for law, broken in tests.items():
        assert len(found.get(law, ())) == len(next(filter(broken, candidates), ()))
        assert law not in found or broken(found[law])
    rank = [sum(table[a, b] for b in values) for a in values]
    assert (not found) == all(table[a, b] == usual(rank[a], rank[b]) for a, b in table)


@pytest.mark.parametrize(
    ("function", "values", "kind", "expected"),
    [
        (lambda a, b: a <= b, [2, 2], "less", {"antisymmetry": 1}),
        (lambda a, b: a[0] < b[0] or a[1] < b[1], [(1, 2), (2, 1)], "less", {"antisymmetry": 2}),
        (lambda a, b: a < b, np.array([2, np.nan, 3]), "less", {"ties": 3}),
        (lambda a, b: a + b in "RPSR", "RPS", "less", {"cycle": 3}),
        (lambda a, b: a < b, [3, 1, 2, 2], "less", {}),
        (float, ["2", "nan", "3"], "key", {"ties": 3}),
        (set, ["a", "b", "ac"], "key", {"ties": 3}),
        (str.lower, ["b", "B", "a"], "key", {}),
    ],
)
def test_predicates_and_keys(function, values, kind, expected):
    assert {law: len(found) for law, found in laws(function, values, kind).items()} == expected


@pytest.mark.parametrize("size", [5, 3000])
def test_answers_that_change_are_called_that(size):
    dice, clock = random.Random(1), count()
    for function, kind in [
        (lambda a, b: dice.choice([-1, 1]), "compare"),
        (lambda a, b: a != b and dice.random() < 0.5, "less"),
        (lambda a: dice.random(), "key"),
        (lambda a: -next(clock), "key"),
    ]:
        assert list(laws(function, range(size), kind)) == ["repeatability"]


@pytest.mark.parametrize(
    ("compare", "values"),
    [
        (lambda a, b: -1 if a < b else 1, [i % 50 for i in range(2001)]),
        (lambda a, b: 0 if a == b else -1 if a < b else 1, [*range(1000), math.nan, *range(1000)]),
    ],
)
def test_a_search_finds_that_ties_never_get_zero(compare, values):
    assert list(laws(compare, values)) == ["antisymmetry"]


@settings(max_examples=400)
@given(tables(), st.sampled_from(["compare", "less"]), st.randoms(use_true_random=True))
def test_a_pure_function_is_repeatable_and_is_quoted_truly(case, kind, dice):
    distinct, table = case
    values = dice.choices(distinct, k=dice.randint(5, 80))

    def function(a, b):
        return table[a, b] if kind == "compare" else table[a, b] < 0

    with mock.patch.object(check, "MAX_EXHAUSTIVE", dice.choice([4, 4, 4, 80])):
        found = check_comparator(function, values, kind)
    assert "repeatability" not in found["law"].tolist()
    for explanation in found["explanation"]:
        quoted = re.findall(r"\((\d), (\d)\) is (-?\w+)( both ways)?", explanation)
        assert quoted
        for a, b, answer, both_ways in quoted:
            assert str(function(int(a), int(b))) == answer
            assert not both_ways or str(function(int(b), int(a))) == answer


def test_a_frame_is_checked_row_by_row_and_located_by_label():
    frame = pd.DataFrame({"x": [0.0, 1, math.nan], "name": "a" * 60}, index=["p", "q", "r"])
    found = check_comparator(lambda a, b: usual(a["x"], b["x"]), frame)
    assert found["where"].tolist() == [("p", "r", "q")]
    assert found["witness"][0][0] == {"x": 0, "name": "a" * 60}
    assert found["explanation"][0].endswith("and compare(row p, row q) is -1.")


ROWS = pd.DataFrame({"x": [0.0, 1, math.nan], "city": ["Oslo", "Lima", "Pune"], "note": "none yet"})


@pytest.mark.parametrize(
    ("rows", "first", "names"),
    [
        (ROWS.set_axis([*"pqr"]), "x", ("row p", "row r", "row q")),
        (ROWS.set_axis([7, 7, 8]), "x", ("values.iloc[0]", "values.iloc[2]", "values.iloc[1]")),
        (list(ROWS.itertuples(index=False)), 0, ("values[0]", "values[2]", "values[1]")),
        (ROWS.to_numpy().tolist(), 0, ("values[0]", "values[2]", "values[1]")),
        (ROWS.to_numpy(), 0, ("values[0]", "values[2]", "values[1]")),
    ],
)
def test_a_long_value_is_printed_once_and_then_goes_by_its_label(rows, first, names):
    found = check_comparator(lambda a, b: usual(a[first], b[first]), rows)
    assert found.attrs["names"] == {"ties": names}
    assert [str(found).count(city) for city in ROWS["city"]] == [1, 1, 1]
    assert max(map(len, str(found).splitlines())) <= 80


def test_the_explanation_shows_values_and_answers_as_they_are():
    (words,) = check_comparator(lambda a, b: 7 * (a != b), [1, "1"])["explanation"]
    assert words.endswith("but compare(1, '1') is 7 and compare('1', 1) is 7.")
    (words,) = check_comparator(lambda a, b: a > b, np.array([1, 2]))["explanation"]
    assert "a bug where a sort expects a number, as in JavaScript" in words
    assert 'kind="less" only for a sort that takes a predicate, as in C++' in words


def as_version(a, b):
    return usual(int(a), int(b)) if a.isdigit() and b.isdigit() else usual(a, b)


RARE = {
    "NaN": (usual, float, [math.nan]),
    "None": (lambda a, b: 0 if None in (a, b) else usual(a, b), int, [None]),
    "version": (as_version, str, ["5x"]),
    "version with one rival": (
        as_version,
        lambda n: str(20_000 + n if n < 9900 else 3_000_000 + n),
        ["100000", "25x"],
    ),
    "overflow that looks usual": (lambda a, b: (a - b + 9000) % 18_000 - 9000, int, [5]),
    "near-tie that looks usual": (
        lambda a, b: 0 if abs(a - b) < 3 else a - b,
        lambda n: n % 900 * 4,
        [402],
    ),
    "near-tie": (lambda a, b: 0 if abs(a - b) < 0.1 else a - b, float, [77.06, 77.12]),
    "near-tie among ties": (lambda a, b: 0 if abs(a - b) < 0.7 else a - b, lambda n: n % 9, [4.5]),
    "overflow": (lambda a, b: (a - b + 2**31) % 2**32 - 2**31, lambda n: n * 9999, [-(2**31) + 9]),
    "duplicate": (lambda a, b: 0 if a is b else 1 if a >= b else -1, float, [77.0]),
    "nothing": (usual, int, []),
    "nothing, with many ties": (usual, lambda n: n % 2, []),
}


@pytest.mark.parametrize("kind", ["compare", "less"])
@pytest.mark.parametrize(("compare", "make", "odd"), RARE.values(), ids=RARE)
def test_a_search_finds_one_odd_value_among_many(compare, make, odd, kind):
    values = [*map(make, range(10_000)), *odd]
    random.Random(2).shuffle(values)
    calls = count()

    def function(a, b):
        next(calls)
        return compare(a, b) if kind == "compare" else compare(b, a) > 0

    found = check_comparator(function, values, kind)
    assert next(calls) <= 80 * len(values)
    assert (found.empty, found.attrs["exhaustive"]) == (not odd, False)
    for law, witness, where, _ in found.to_numpy():
        assert all(values[at] is value for at, value in zip(where, witness, strict=True))
        assert law in laws(function, witness, kind)


def test_refusals():
    with pytest.raises(ValueError, match="2,000,000"):
        check_comparator(usual, count())
    with pytest.raises(ValueError, match="kind must be"):
        check_comparator(usual, [1], "greater")
    with pytest.raises(TypeError, match=r"must return a number.*None for 1 and 1"):
        check_comparator(lambda a, b: None, [1, 2])


@pytest.mark.parametrize("size", [2, 3000])
def test_an_exception_names_the_pair(size):
    with pytest.raises(TypeError) as caught:
        check_comparator(lambda a, b: 0 if a == b else usual(a, b), [*[7] * size, "7"])
    (note,) = caught.value.__notes__
    assert re.fullmatch(rf"This came from comparing 7 and '7', at \(\d+, {size}\)\.", note)


@pytest.mark.parametrize(
    ("function", "missing", "kind"), [(lambda x: x, None, "key"), (operator.lt, pd.NA, "less")]
)
def test_a_missing_value_that_cannot_be_compared_is_named(function, missing, kind):
    with pytest.raises(TypeError) as caught:
        check_comparator(function, [1, missing], kind)
    (note,) = caught.value.__notes__
    assert note.endswith(f" 1 and {missing!r}, at (0, 1).")


@pytest.mark.parametrize(
    ("function", "kind"),
    [
        (lambda a, b: usual(a["name"], b["name"]), "compare"),
        (lambda a, b: 0 if a["name"] == a["name"] else None, "compare"),
        (lambda a, b: a["name"] < b["name"], "less"),
        (lambda row: row["name"], "key"),
        (lambda row: row["name"].lower(), "key"),
    ],
    ids=["compare raises", "no number", "less raises", "keys do not compare", "key raises"],
)
def test_an_exception_names_the_row_and_shortens_its_cells(function, kind):
    names = [None if n == 1234 else f"name {n}" for n in range(2500)]
    rows = pd.DataFrame({"name": names, "note": "long " * 99}).rename(index="id{}".format)
    with pytest.raises((TypeError, AttributeError)) as caught:
        check_comparator(function, rows, kind)
    said = "".join(traceback.format_exception_only(caught.value))
    assert re.search(r"row id1234( and row id\d+)?:\n", said)
    assert re.search(r"^name .*\bnan\b", said, re.MULTILINE)
    assert "long " * 20 not in said


@pytest.mark.parametrize("tie", [1, -1])
def test_a_key_whose_less_than_is_broken_is_not_called_unrepeatable(tie):
    key = cmp_to_key(lambda a, b: 1 if a > b else -1 if a < b else tie)
    assert check_comparator(key, [1, 2], "key")["law"].tolist() == ["antisymmetry"] * (tie < 0)


def test_a_search_that_finds_nothing_does_not_say_that_no_law_is_broken():
    said = str(check_comparator(usual, range(2001)))
    assert said.startswith("No broken law was found")
    assert "can miss" in said


def test_a_missing_value_in_a_frame_arrives_as_it_is():
    seen = []
    frame = pd.DataFrame({"n": pd.array([1, None], "Int64"), "x": [0.5, 1.5]})
    check_comparator(lambda row: seen.append(row["n"]) or 0, frame, "key")
    assert (type(seen[0]), seen[1] is pd.NA) == (int, True)


@pytest.mark.parametrize(
    ("function", "kind"),
    [(lambda a: {"n": a}, "key"), (lambda a, b: Decimal("NaN"), "compare")],
)
def test_an_answer_that_cannot_be_used_names_the_pair(function, kind):
    with pytest.raises(TypeError, match=r"'one' (with|and) 'one'"):
        check_comparator(function, ["one", "two"], kind)


@pytest.mark.parametrize("size", [2000, 2001])
def test_every_pair_is_tried_up_to_exactly_2000_values(size):
    calls = count()
    found = check_comparator(lambda a, b: (next(calls), a - b)[1], range(size))
    assert (next(calls) >= size**2) == found.attrs["exhaustive"] == (size == 2000)


@pytest.mark.parametrize(
    ("function", "kind"), [(lambda x: x, "compare"), (abs, "less"), (usual, "key")]
)
def test_a_function_of_another_kind_is_told_so(function, kind):
    with pytest.raises(TypeError, match='Check kind: a "key" takes one value'):
        check_comparator(function, [1, 2], kind)
