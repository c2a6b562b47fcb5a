from itertools import count, pairwise, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rpsanalysis.sorting import check_comparator


def usual(a, b):
    return (a > b) - (a < b)


def laws(compare, values):
    return dict(check_comparator(compare, values).to_numpy())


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
    assert list(found.columns) == ["law", "witness"]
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


def test_refusals():
    with pytest.raises(ValueError, match="2,000"):
        check_comparator(usual, count())
    with pytest.raises(TypeError, match="must return a number"):
        check_comparator(lambda a, b: None, [1, 2])
