"""Test any three-way comparator against the laws of an order."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

MAX_VALUES = 2_000

_T = TypeVar("_T")
_Pairs: TypeAlias = NDArray[np.bool_]
_Witness: TypeAlias = tuple[int, ...]  # Places among the values. Empty if the law holds.


def check_comparator(compare: Callable[[_T, _T], Any], values: Iterable[_T]) -> pd.DataFrame:
    """A row per law that `compare` breaks on these values, with a smallest witness.

    antisymmetry: (a, b) get answers that are not opposite, or (a,) does not tie with itself.
    cycle: (a, b, c, ...) are each below the next, and the last is below the first.
    ties: in (a, b, c), a ties with b and b with c, but a not with c. Or else a ties with b, and
        c lies strictly between them.

    No rows means a true order on these values. A pair that breaks antisymmetry has no one answer,
    so it takes no part in the other two laws. `compare` is called once for each ordered pair.
    """
    items = list(islice(values, MAX_VALUES + 1))
    if len(items) > MAX_VALUES:
        raise ValueError(f"check_comparator takes at most {MAX_VALUES:,} values; pass a sample")
    signs = _signs(compare, items)
    agreed = signs == -signs.T
    below, tied = agreed & (signs < 0), agreed & (signs == 0)
    witnesses = {
        "antisymmetry": _first(~agreed.diagonal()) or _first(~agreed),
        "cycle": _shortest_cycle(below),
        "ties": _triangle(tied, tied, below) or _triangle(tied, below.T, below),
    }
    rows = [(law, tuple(items[i] for i in found)) for law, found in witnesses.items() if found]
    return pd.DataFrame(rows, columns=["law", "witness"])


def _signs(compare: Callable[[_T, _T], Any], items: list[_T]) -> NDArray[np.int8]:
    """Answers count as a sort counts them: True is above zero, and NaN is a tie."""
    signs = np.empty((len(items), len(items)), np.int8)
    for row, a in zip(signs, items, strict=True):
        answers = [compare(a, b) for b in items]
        try:
            row[:] = [1 if answer > 0 else -1 if answer < 0 else 0 for answer in answers]
        except TypeError as error:
            raise TypeError(f"compare must return a number for every pair: {error}") from None
    return signs


def _first(found: _Pairs) -> _Witness:
    if not found.any():
        return ()
    return tuple(int(i) for i in np.unravel_index(found.argmax(), found.shape))


def _triangle(ab: _Pairs, bc: _Pairs, ac: _Pairs) -> _Witness:
    """Some (a, b, c) for which all three relations hold. One matrix product tries every b."""
    ends = _first((ab.astype(np.float32) @ bc.astype(np.float32) > 0) & ac)
    if not ends:
        return ()
    a, c = ends
    return a, int((ab[a] & bc[:, c]).argmax()), c


def _shortest_cycle(below: _Pairs) -> _Witness:
    """Three values if any will do. Among ties, the shortest cycle can be longer."""
    if best := _triangle(below, below, below.T):
        return best
    # Each set of values is the bits of one integer, so a step of the search is a single `|`.
    above = [int.from_bytes(np.packbits(row, bitorder="little"), "little") for row in below]
    for start in range(len(above)):
        # Cycles through earlier values have been tried, so those count as seen.
        rings, seen = [1 << start], (2 << start) - 1
        while rings[-1] and (not best or len(rings) < len(best)):
            reached = 0
            for value in _members(rings[-1]):
                reached |= above[value]
            if reached >> start & 1:
                path = [start]
                for ring in reversed(rings):
                    path.append(next(v for v in _members(ring) if below[v, path[-1]]))
                best = tuple(path[:0:-1])
                break
            rings.append(reached & ~seen)
            seen |= reached
    return best


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (value := bits.bit_length() - 1)
        bits ^= 1 << value
