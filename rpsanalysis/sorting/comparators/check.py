"""Test a comparator against the laws of an order."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise, permutations
from typing import Any

import pandas as pd

from .asking import Comparator
from .laws import Fault, broken_laws
from .search import Evidence, search
from .wording import Wording, wrapped

MAX_EXHAUSTIVE = 2_000
_REPEATS = 20  # A coin gives the same answer this often about once in a million times.
_EVERY_PAIR = "Every pair was tried."
_SEARCHED = "There are too many values to try every pair, and a search can miss a fault."


class BrokenLaws(pd.DataFrame):
    """A DataFrame that prints its explanations in full, where pandas would cut them short."""

    def __repr__(self) -> str:
        if list(self.columns) != ["law", "witness", "where", "explanation"]:
            return super().__repr__()
        lines = []
        for law, _, where, explanation in self.to_numpy():
            lines += [f"{law}, at {where}:", wrapped(explanation)]
        if table := self.attrs.get("table"):
            lines += ["", table, ""]
        if self.attrs.get("exhaustive"):
            return "\n".join([*(lines or ["No law is broken on these values."]), _EVERY_PAIR])
        return "\n".join([*(lines or ["No broken law was found."]), _SEARCHED])

    def _repr_html_(self) -> None:
        return None


def check_comparator(
    compare: Callable[..., Any], values: Iterable[Any], kind: str = "compare"
) -> pd.DataFrame:
    """Find values on which a comparator is no true order (no "strict weak ordering").

    Up to 2,000 values, every pair is tried, and each witness is a smallest one. Up to 2 million are
    searched in at most 80 calls a value: every witness is real, but a fault can be missed.

    Parameters
    ----------
    compare : function
        An exception from it is raised, with a note that names the values and where they are.
    values : iterable, Series or DataFrame
        They need not be hashable. A DataFrame gives its rows, each as a dict.
    kind : "compare", "less" or "key"
        "compare": `f(a, b)` is below zero, zero or above, where True is above and NaN is zero.
        "less": `f(a, b)` is true if a comes before b. "key": `f(a)` gives what to sort a by.

    Returns
    -------
    DataFrame
        A row per broken `law`, with its `witness` (a tuple of values), `where` (their positions,
        or index labels) and an `explanation`. `attrs["exhaustive"]` says if every pair was tried.
        An explanation calls a long value by its label, and printing shows each such value once, in
        a table. `attrs["names"][law]` is what it calls the values of that law's witness.

        antisymmetry: (a, b) get answers that are not opposite, or (a,) does not tie with itself.
            Such a pair takes no part in the next two laws, so fix it and check again.
        cycle: (a, b, c, ...) are each below the next, and the last is below the first.
        ties: in (a, b, c), a ties with b and b with c, but a not with c. Or else a ties with b,
            and c lies strictly between them.
        repeatability: asked again, the function answers differently.

    Examples
    --------
    >>> found = rps.sorting.check_comparator(lambda a, b: a <= b, [3, 2, 2], kind="less")
    >>> found
    antisymmetry, at (0,):
        A value must tie with itself, but less(3, 3) is True.
    Every pair was tried.
    >>> found[["law", "witness"]].to_numpy().tolist()
    [['antisymmetry', (3,)]]
    """
    comparator = Comparator(compare, values, kind)
    faults = faults_of(comparator)
    names = comparator.names(index for fault in faults for index in fault.indices)
    wording = Wording(comparator, names)
    rows = [
        (
            fault.law,
            tuple(comparator.values[index] for index in fault.indices),
            names.where(fault.indices),
            wording.explain(fault),
        )
        for fault in faults
    ]
    table = BrokenLaws(rows, columns=["law", "witness", "where", "explanation"])
    table.attrs = {
        "exhaustive": len(comparator) <= MAX_EXHAUSTIVE,
        "names": {fault.law: tuple(map(names.name, fault.indices)) for fault in faults},
        "table": names.table(),
    }
    return table


def faults_of(comparator: Comparator) -> list[Fault]:
    """The laws that this comparator breaks. If its answers change, that is the only one."""
    if comparator.kind == "key" and (changed := comparator.changed_key()):
        index, old, new = changed
        return [Fault("repeatability", (index,), keys=(old, new))]
    given: Evidence = {}
    indices = list(range(len(comparator)))
    if len(indices) > MAX_EXHAUSTIVE:
        given = search(comparator)
        indices = sorted({index for pair in given for index in pair})
    signs, witnesses = comparator.square(indices), {}
    for law, found in broken_laws(signs).items():
        witnesses[law] = tuple(indices[at] for at in found)
        for pair in pairwise([*found, found[0]]):
            for a, b in permutations(pair):
                given.setdefault((indices[a], indices[b]), int(signs[a, b]))
    for (a, b), sign in given.items():
        if fault := _changed_answer(comparator, a, b, sign):
            return [fault]
    return [Fault(law, witness) for law, witness in witnesses.items()]


def _changed_answer(comparator: Comparator, a: int, b: int, first: int) -> Fault | None:
    for _ in range(_REPEATS):
        if (again := comparator.sign(a, b)) != first:
            return Fault("repeatability", tuple(dict.fromkeys((a, b))), signs=(first, again))
    return None
