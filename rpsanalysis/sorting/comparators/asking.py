"""Call a user's function on their values, which are identified by index."""

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..runs import takes_arguments
from .laws import Signs
from .names import Names, shortened

KINDS = ("compare", "less", "key")
_OTHER_KIND = 'Check kind: a "key" takes one value, and "compare" and "less" take two.'
MAX_VALUES = 2_000_000
_NO_NUMBER = (TypeError, ValueError, ArithmeticError)  # From None, an array or a Decimal NaN.
type Indices = NDArray[np.integer] | Sequence[int]


class Comparator:
    """A three-way comparator, a less-than predicate or a key, with the values to order."""

    def __init__(self, function: Callable[..., Any], values: Iterable[Any], kind: str) -> None:
        if kind not in KINDS:
            raise ValueError(f'kind must be "compare", "less" or "key", not {kind!r}')
        if not callable(function):
            raise TypeError(f"the function comes first, and then the values: got {function!r:.60}")
        self.function, self.kind = function, kind
        self.values = _as_list(values)
        self.labels = values.index if isinstance(values, pd.Series | pd.DataFrame) else None
        self.only_booleans = kind == "compare"  # So far.
        # A key is a less-than predicate on the keys, each worked out once, as in `sorted`.
        self._ask = operator.lt if kind == "key" else function
        self._items = self.keys(range(len(self))) if kind == "key" else self.values
        self._array = np.fromiter(self._items, object, len(self))

    def __len__(self) -> int:
        return len(self.values)

    def names(self, indices: Iterable[int]) -> Names:
        """What a message calls the values at these indices."""
        return Names(self.values, self.labels, indices)

    def keys(self, indices: Iterable[int]) -> list[Any]:
        """Call a key function afresh on the values at these indices."""
        keys = []
        for index in indices:
            try:
                keys.append(self.function(self.values[index]))
            except Exception as error:
                error.add_note(f"This came from the key of {self._described(index)}")
                if not takes_arguments(self.function, 1):
                    error.add_note(_OTHER_KIND)
                raise
        return keys

    def changed_key(self) -> tuple[int, Any, Any] | None:
        """The first index whose key differs when it is worked out again, with the two keys."""
        for index, new in enumerate(self.keys(range(len(self)))):
            old = self._items[index]
            # A key whose `<` is broken may be below itself, and that is another fault.
            if old is not new and not self.answer(index, index) and (old < new or new < old):
                return index, old, new
        return None

    def answer(self, left: int, right: int) -> Any:
        """What the function says of one pair, as it says it."""
        try:
            answer = self._ask(self._items[left], self._items[right])
            return answer if self.kind == "compare" else bool(answer)
        except Exception as error:
            self._name_pair(error, left, right)
            raise

    def sign(self, left: int, right: int) -> int:
        """-1, 0 or 1 for one pair. True counts as above zero and NaN as a tie, as in a sort."""
        answer = self.answer(left, right)
        if self.kind != "compare":  # Subtracting the two answers would hide a `<=`.
            return -1 if answer else 1 if self.answer(right, left) else 0
        try:
            return 1 if answer > 0 else -1 if answer < 0 else 0
        except _NO_NUMBER:
            raise TypeError(
                f"compare must return a number for every pair, but gives {shortened(answer)} for "
                f"{self._described(left, right)}"
            ) from None

    def signs(self, lefts: Indices, rights: Indices) -> Signs:
        """`sign` for many pairs."""
        lefts, rights = np.broadcast_arrays(lefts, rights)
        first = self._call_each(lefts, rights)
        if self.kind == "compare":
            return first
        signs, undecided = -first, first == 0
        signs[undecided] = self._call_each(rights[undecided], lefts[undecided])
        return signs

    def square(self, indices: Indices) -> Signs:
        """The signs for every pair of these indices, with one call for each ordered pair."""
        indices = np.asarray(indices, np.intp)
        found = np.empty((len(indices), len(indices)), np.int8)
        for row, index in zip(found, indices, strict=True):
            row[:] = self._call_each(np.full(len(indices), index), indices)
        return found if self.kind == "compare" else np.where(found, -found, found.T)

    def _call_each(self, lefts: NDArray[np.integer], rights: NDArray[np.integer]) -> Signs:
        """One call for each pair: a comparator's sign, or a predicate's 1 or 0."""
        answers: list[Any] = []
        firsts, seconds = self._array[lefts].tolist(), self._array[rights].tolist()
        asked = map(self._ask, firsts, seconds, strict=True)
        try:
            answers.extend(asked if self.kind == "compare" else map(bool, asked))
        except Exception as error:
            self._name_pair(error, lefts[len(answers)], rights[len(answers)])
            raise
        if self.kind != "compare":
            return np.array(answers, np.int8)
        self.only_booleans &= all(isinstance(answer, bool | np.bool_) for answer in answers)
        try:
            return np.array([1 if x > 0 else -1 if x < 0 else 0 for x in answers], np.int8)
        except _NO_NUMBER:  # Go through them one by one, to name the pair.
            return np.array(list(map(self.sign, lefts, rights, strict=True)), np.int8)

    def _name_pair(self, error: Exception, left: int, right: int) -> None:
        compared = "the keys of " if self.kind == "key" else ""
        error.add_note(f"This came from comparing {compared}{self._described(left, right)}")
        if not takes_arguments(self._ask, 2):
            error.add_note(_OTHER_KIND)

    def _described(self, *positions: int) -> str:
        """The end of a sentence on these values: their names, and then their table or place."""
        indices = list(map(int, positions))
        names = self.names(indices)
        called = " and ".join(map(names.name, indices))
        if table := names.table():
            return f"{called}:\n{table}"
        return f"{called}, at {names.where(indices)}."


def _as_list(values: Iterable[Any]) -> list[Any]:
    if isinstance(values, pd.DataFrame):
        columns = [column.tolist() for _, column in values.head(MAX_VALUES + 1).items()]
        # `to_dict` would turn pd.NA into None.
        values = [dict(zip(values.columns, row, strict=True)) for row in zip(*columns, strict=True)]
    elif hasattr(values, "to_dicts"):  # Polars, whose frames also iterate by column.
        values = values.to_dicts()
    if len(found := list(islice(values, MAX_VALUES + 1))) > MAX_VALUES:
        raise ValueError(f"there may be at most {MAX_VALUES:,} values")
    return found
